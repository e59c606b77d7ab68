#include <algorithm>

#include <tileloom/formats/extension.hpp>
#include <tileloom/learn/import.hpp>

#include "commands.hpp"
#include "maps/saving.hpp"
#include "picture.hpp"

namespace tileloom::cli {
namespace {

Status write_imported(Invocation& invocation, const learn::ImportedSheet& imported,
                      const std::filesystem::path& path) {
    if (extension_of(path) == ".png") {
        const auto sink = invocation.open(path);
        const auto drawn =
            sink ? write_picture({&imported.preview, 1}, {}, *sink, invocation.job) : sink.error();
        return drawn ? Status() : drawn.error();
    }
    auto holder = Map::create({{1, 1}, imported.preview.projection()});
    const auto added = holder ? holder->add_tileset(imported.tileset) : holder.error();
    const auto losses =
        added ? save_map(*holder, path, {.open = invocation.opener()}) : added.error();
    return losses ? Status() : losses.error();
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

    std::vector<std::filesystem::path> paths = arguments.outputs;
    if (std::ranges::count(paths, ".png", extension_of) == 0)
        paths.push_back(formats::sibling_of(paths.front(), "preview", ".png"));
    for (const std::filesystem::path& path : paths) {
        if (Status written = write_imported(invocation, *imported, path); !written) return written;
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
