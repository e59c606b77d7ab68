#include <map>
#include <string>

#include <tileloom/formats/map_file.hpp>

#include "tables.hpp"

namespace tileloom::store {
namespace {

/// No file has this path. It makes the map's images relative to the world file's folder.
std::filesystem::path blank_map_path(const Database& database) {
    return database.path().parent_path() / "tileloom-world.tmj";
}

}  // namespace

Result<Map> blank_copy(const Map& map, const formats::ImageTest& has_no_file) {
    return formats::blank_copy(map, {map.size(), map.projection(), true}, {has_no_file});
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
