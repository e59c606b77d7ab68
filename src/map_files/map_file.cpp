#include <tileloom/formats/map_file.hpp>

#include <algorithm>
#include <array>

#include <tileloom/files/disk/extension.hpp>

#include "document.hpp"
#include "grid/map_grid.hpp"
#include "ldtk/ldtk.hpp"
#include "tiled/notes.hpp"
#include "tiled/tiled.hpp"

namespace tileloom {
namespace {

Status write(MapFormat format, std::span<const Map> maps, const Notes& notes,
             formats::Saving& saving) {
    if (format == MapFormat::ldtk) return formats::write_ldtk(maps, notes, saving);
    if (format == MapFormat::csv || format == MapFormat::grid)
        return formats::write_map_grid(format, maps, saving);
    return formats::write_tiled(format, maps, notes, saving);
}

/// Tiled's maps may be named ".json" or ".xml". One that is saved over itself stays what it is.
std::optional<MapFormat> format_for(std::span<const Map> maps, const std::filesystem::path& path) {
    namespace tiled = formats::tiled;
    const std::optional<MapFormat> named = map_format_of(path);
    if (named.value_or(MapFormat::grid) != MapFormat::grid || maps.size() != 1) return named;
    const auto* origin = tiled::notes_as<tiled::MapNotes>(maps.front().notes);
    std::error_code ignored;
    if (origin == nullptr || !equivalent(path_from_utf8(origin->path), path, ignored)) return named;
    return origin->syntax == tiled::Syntax::xml ? MapFormat::tmx : MapFormat::tmj;
}

Result<Losses> save(std::span<const Map> maps, const Notes& notes,
                    const std::filesystem::path& path, SaveOptions options) {
    OutputFiles files;
    if (!options.open) options.open = files.opener(path);
    formats::Companions companions(options.open);
    auto losses = formats::save_maps(maps, notes, path, options, companions);
    if (const Status replaced = losses ? files.commit() : Status(); !replaced)
        return replaced.error();
    return losses;
}

}  // namespace

Result<Losses> formats::save_maps(std::span<const Map> maps, const Notes& notes,
                                  const std::filesystem::path& path, const SaveOptions& options,
                                  Companions& companions) {
    const auto refusal = [&](std::string cause, std::string remedy = {}) {
        return Error(ErrorCode::invalid_input, std::move(cause), std::move(remedy),
                     {to_utf8(path)});
    };
    const auto format = options.format ? options.format : format_for(maps, path);
    if (!format)
        return refusal("cannot tell the format", "end the name in .tmx, .tmj, .world or .ldtk");
    if (maps.empty() && format != MapFormat::world && format != MapFormat::ldtk)
        return refusal("there is no map to write");

    for (const Map& map : maps) {
        for (const auto& tileset : map.tilesets()) {
            if (const auto& sheet = tileset->settings().sheet; sheet && !sheet->path.empty())
                companions.keep(path_from_utf8(sheet->path));
        }
    }
    Saving saving(path, options, companions);
    const Status written = write(*format, maps, notes, saving);
    if (written) return saving.losses();
    Error error = written.error();
    if (error.where.file.empty()) error.where.file = to_utf8(path);
    return error;
}

std::optional<MapFormat> map_format_of(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 10> extensions{
        ".tmx", ".tmj", ".world", ".ldtk", ".tsx", ".tsj", ".tx", ".tj", ".csv", ".json"};
    const std::string extension = extension_of(path);

    const auto found = std::ranges::find(extensions, extension);
    if (found == extensions.end()) return {};
    return static_cast<MapFormat>(found - extensions.begin());
}

Result<MapFile> load_map_file(const std::filesystem::path& path, const LoadOptions& options) {
    formats::Loading loading(options);
    const auto source = loading.read_text(path);
    if (!source) return source.error();
    auto root = formats::parse_document(*source);
    if (!root) return root.error();
    auto file = formats::is_ldtk(*root) ? formats::read_ldtk(*root, *source, loading)
                                        : formats::read_tiled(*std::move(root), *source, loading);
    if (!file) return file;
    file->warnings.insert(file->warnings.end(), loading.warnings.begin(), loading.warnings.end());
    return file;
}

Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options) {
    auto file = load_map_file(path, options);
    if (!file) return file.error();
    if (file->maps.empty())
        return Error(ErrorCode::invalid_input, "the file holds no map", {}, {to_utf8(path)});
    return std::move(file->maps.front());
}

Result<Losses> save_map(const Map& map, const std::filesystem::path& path,
                        const SaveOptions& options) {
    return save({&map, 1}, nullptr, path, options);
}

Result<Losses> save_map_file(const MapFile& file, const std::filesystem::path& path,
                             const SaveOptions& options) {
    return save(file.maps, file.notes, path, options);
}

}  // namespace tileloom
