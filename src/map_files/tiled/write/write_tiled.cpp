#include <tileloom/map/object_query.hpp>

#include "tiled/tiled.hpp"
#include "tiled/write/maps.hpp"
#include "tiled/write/tilesets.hpp"
#include "tiled/write/worlds.hpp"

namespace tileloom::formats {
namespace tiled {
namespace {

Status write_tileset_file(std::span<const Map> maps, Writing& writing) {
    const Map& map = maps.front();
    if (map.tilesets().empty())
        return Error(ErrorCode::invalid_input, "there is no tileset to write");
    if (maps.size() > 1 || map.tilesets().size() > 1 || !map.layers().empty())
        writing.saving.lose("a tileset file holds only the first tileset");
    writing.start_document(map);
    return writing.print(write_tileset(*map.tilesets()[0], {}, writing));
}

Status write_template_file(std::span<const Map> maps, Writing& writing) {
    const Map& map = maps.front();
    const auto objects = find_objects(map);
    if (objects.empty()) return Error(ErrorCode::invalid_input, "there is no object to write");
    const bool is_whole = maps.size() == 1 && objects.size() == 1 && map.layers().size() == 1;
    if (!is_whole) writing.saving.lose("a template holds only the first object");

    writing.start_document(map);
    Entry entry(writing, is_whole ? map.notes : nullptr, "the template");
    entry.set("type", "template");
    Numbering numbering;
    const json::Array tilesets = write_tileset_list(maps.first(1), {&numbering, 1}, writing);
    const Tile tile = objects.front()->tile;
    if (!tile.empty() && tile.tileset() < tilesets.size()) {
        if (!json::find(*tilesets[tile.tileset()].as<json::Object>(), "source"))
            return Error(ErrorCode::invalid_input,
                         "Tiled's templates need a tileset in a file of its own");
        entry.set("tileset", tilesets[tile.tileset()]);
    }
    json::Object object = write_object(*objects.front(), &map, numbering, writing);
    for (const std::string_view placing : {"id", "x", "y"}) json::erase(object, placing);
    entry.set("object", std::move(object));
    return writing.print(entry.finish());
}

}  // namespace
}  // namespace tiled

Status write_tiled(const Format& format, std::span<const Map> maps, const Notes& file_notes,
                   Saving& saving) {
    tiled::Writing writing(saving, format.syntax);
    if (format.holds == MapContents::world) return tiled::write_world(maps, file_notes, writing);
    if (file_notes) {
        for (const std::string& content : file_notes->contents)
            saving.lose("a Tiled map has no place for " + content);
    }
    if (format.holds == MapContents::tileset) return tiled::write_tileset_file(maps, writing);
    if (format.holds == MapContents::object) return tiled::write_template_file(maps, writing);
    return tiled::write_map(maps, writing);
}

}  // namespace tileloom::formats
