#include <tileloom/formats/map_file.hpp>

#include <algorithm>
#include <array>

#include <tileloom/formats/extension.hpp>

#include "grid/map_grid.hpp"
#include "ldtk/ldtk.hpp"
#include "maps/document.hpp"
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

Result<Losses> save(std::span<const Map> maps, const Notes& notes,
                    const std::filesystem::path& path, SaveOptions options) {
    const auto refusal = [&](std::string cause, std::string remedy = {}) {
        return Error(ErrorCode::invalid_input, std::move(cause), std::move(remedy),
                     {to_utf8(path)});
    };
    const auto format = options.format ? options.format : map_format_of(path);
    if (!format)
        return refusal("cannot tell the format", "end the name in .tmx, .tmj, .world or .ldtk");
    if (maps.empty() && format != MapFormat::world && format != MapFormat::ldtk)
        return refusal("there is no map to write");

    OutputFiles files;
    if (!options.open) options.open = files.opener(path);
    formats::Saving saving(path, options);

    Status written = write(*format, maps, notes, saving);
    if (written) written = files.commit();
    if (written) return saving.losses();
    Error error = written.error();
    if (error.where.file.empty()) error.where.file = to_utf8(path);
    return error;
}

}  // namespace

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
