#include "blank_map.hpp"

#include <map>
#include <string>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/map_files/layerless_copy.hpp>

namespace tileloom::store {
namespace {

/// It is never on the disk. Images are found from its folder, which is that of the world file.
std::filesystem::path blank_map_path(const Database& database) {
    return database.path().parent_path() / "tileloom-world.tmj";
}

Result<Layer*> add_blank_layer(Map& blank, const Layer& layer) {
    const NewLayer place{.name = layer.name, .id = layer.id()};
    if (!layer.tiles()) return blank.add_object_layer(place);
    return blank.add_tile_layer(place, {.chunk_size = layer.tiles()->chunk_size(),
                                        .cell_size = layer.tiles()->projection().cell_size});
}

Result<Map> blank_copy(const Map& map, const formats::ImageTest& has_no_file) {
    auto blank = formats::layerless_copy(map, {map.size(), map.projection(), true}, has_no_file);
    if (!blank) return blank;
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr && layer.objects() == nullptr) continue;
        const Result<Layer*> copy = add_blank_layer(*blank, layer);
        if (!copy) return copy.error();
        (*copy)->class_name = layer.class_name;
        (*copy)->style = layer.effective_style();
        (*copy)->properties = layer.properties;
    }
    return blank;
}

}  // namespace

Result<Map> blank_copy(const Map& map) {
    return blank_copy(map, {});
}

Status write_blank_map(Database& database, std::int64_t edition, const Map& blank) {
    std::map<std::string, std::string> files;
    const auto open = [&](const std::filesystem::path& path) -> Result<ByteSink> {
        return ByteSink([&bytes = files[to_utf8(path.filename())]](std::string_view more) {
            bytes += more;
            return Status();
        });
    };
    const auto saved = save_map(blank, blank_map_path(database), {.embed = true, .open = open});
    if (!saved) return database.fault("cannot keep the map's tilesets: " + saved.error().message);
    for (const auto& [name, bytes] : files) {
        Status added =
            database.run("INSERT INTO files VALUES (?, ?, ?)", {edition, name, Blob{bytes}});
        if (!added) return added;
    }
    return {};
}

Result<std::string> read_no_file(const std::filesystem::path& path, std::size_t /*most_bytes*/) {
    return Error(ErrorCode::io, "the file is not read", {}, {to_utf8(path)});
}

Result<Map> read_blank_map(Database& database, std::int64_t edition, const FileReader& read,
                           std::vector<Diagnostic>& warnings) {
    std::map<std::string, std::string> files;
    const Status listed =
        database.run("SELECT name, bytes FROM files WHERE edition = ?", {edition}, [&](Row row) {
            files.emplace(row.bytes(0), row.bytes(1));
            return Status();
        });
    if (!listed) return listed.error();
    const auto read_either = [&](const std::filesystem::path& path, std::size_t most_bytes) {
        const auto kept = files.find(to_utf8(path.filename()));
        return kept == files.end() ? read(path, most_bytes) : Result<std::string>(kept->second);
    };
    auto file =
        load_map_file(blank_map_path(database), {.read = read_either, .require_images = false});
    if (!file || file->maps.size() != 1) return database.damage("its tilesets cannot be read");
    warnings.insert(warnings.end(), file->warnings.begin(), file->warnings.end());
    return blank_copy(file->maps.front(), [&](const ImageSource& image) {
        return files.contains(to_utf8(path_from_utf8(image.path).filename()));
    });
}

}  // namespace tileloom::store
