#include <tileloom/tools/learn.hpp>

#include <algorithm>

#include <tileloom/map_files/saving.hpp>

#include "shared.hpp"

namespace tileloom::learn {

Result<ImportedSheet> import_file(const std::filesystem::path& image, ImportOptions options,
                                  OutputBatch& batch, const FileReader& read, const Job& job) {
    auto pixels = load_image(image, batch.guard(read));
    if (!pixels) return pixels.error();
    ImageSource sheet{.path = to_utf8(image), .size = pixels->size()};
    sheet.pixels = std::make_shared<const Image>(*std::move(pixels));
    if (options.name.empty()) options.name = to_utf8(image.stem());
    auto imported = import_sheet(sheet, options);
    if (!imported || batch.outputs().empty()) return imported;

    auto holder = Map::create({{1, 1}, imported->preview.projection()});
    const auto added = holder ? holder->add_tileset(imported->tileset) : holder.error();
    if (!added) return added.error();
    for (const std::filesystem::path& path : batch.outputs()) {
        const Map& map = tools::is_picture(path) ? imported->preview : *holder;
        const auto saved = tools::write_output({&map, 1}, nullptr, path, {}, batch, job);
        if (!saved) return saved.error();
        imported->warnings.insert(imported->warnings.end(), saved->warnings.begin(),
                                  saved->warnings.end());
    }
    if (std::ranges::any_of(batch.outputs(), tools::is_picture)) return imported;
    const auto saved = batch.companions().save_preview(
        formats::sibling_of(batch.outputs().front(), "preview", ".png"), [&](const ByteSink& sink) {
            const auto drawn = write_picture({&imported->preview, 1}, {}, sink, job);
            return drawn ? Status() : drawn.error();
        });
    if (!saved) return saved.error();
    return imported;
}

}  // namespace tileloom::learn
