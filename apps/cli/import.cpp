#include <algorithm>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/learn/import.hpp>
#include <tileloom/map_files/saving.hpp>

#include "commands.hpp"
#include "picture.hpp"

namespace tileloom::cli {
namespace {

Status draw_preview(const Invocation& invocation, const learn::ImportedSheet& imported,
                    const ByteSink& sink) {
    const auto drawn = write_picture({&imported.preview, 1}, {}, sink, invocation.job);
    return drawn ? Status() : drawn.error();
}

Status write_imported(Invocation& invocation, const learn::ImportedSheet& imported,
                      const std::filesystem::path& path) {
    if (extension_of(path) == ".png") {
        const auto sink = invocation.open(path);
        return sink ? draw_preview(invocation, imported, *sink) : sink.error();
    }
    auto holder = Map::create({{1, 1}, imported.preview.projection()});
    const auto added = holder ? holder->add_tileset(imported.tileset) : holder.error();
    return added ? invocation.save({&*holder, 1}, nullptr, path, {}) : added.error();
}

Status import_sheet(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    auto pixels = read_picture(invocation, arguments.input);
    if (!pixels) return pixels.error();
    ImageSource sheet{.path = to_utf8(arguments.input), .size = pixels->size()};
    sheet.pixels = std::make_shared<const Image>(*std::move(pixels));
    const auto imported =
        learn::import_sheet(sheet, {sheet_grid_of(arguments), arguments.learning.layout,
                                    arguments.learning.extrude, to_utf8(arguments.input.stem())});
    if (!imported) return imported.error();

    for (const std::filesystem::path& path : arguments.outputs) {
        if (Status written = write_imported(invocation, *imported, path); !written) return written;
    }
    if (std::ranges::count(arguments.outputs, ".png", extension_of) == 0) {
        const auto saved = invocation.companions.save_preview(
            formats::sibling_of(arguments.outputs.front(), "preview", ".png"),
            [&](const ByteSink& sink) { return draw_preview(invocation, *imported, sink); });
        if (!saved) return saved.error();
    }
    for (const Diagnostic& warning : imported->warnings) invocation.terminal.say(warning);
    return invocation.commit(imported->summary);
}

}  // namespace

Exit run_import(Invocation& invocation) {
    const Status status = import_sheet(invocation);
    return status ? Exit::done : invocation.fail(status.error());
}

}  // namespace tileloom::cli
