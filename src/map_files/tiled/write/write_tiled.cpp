#include <algorithm>
#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/map/object_query.hpp>

#include "tiled/tiled.hpp"
#include "tiled/write/parts.hpp"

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

json::Object write_place(const Map& map, const std::string& path, Entry entry) {
    const Rect cells = Rect::at({}, map.size());
    const Size size = map.frame.value_or(enclosing_rect(map.projection().bounds(cells))).size();
    entry.set("fileName", entry.writing().saving.reference_to(path));
    entry.set("x", map.place.position.x);
    entry.set("y", map.place.position.y);
    entry.default_to("width", size.width);
    entry.default_to("height", size.height);
    return entry.finish();
}

Companions::Writer level_writer(const Map& map, const std::filesystem::path& path, Syntax syntax,
                                Writing& world) {
    return [&map, path, syntax, &world](const ByteSink& sink) {
        Saving& saving = world.saving;
        SaveOptions options = saving.options;
        options.open = [&](const std::filesystem::path&) { return sink; };
        Saving part(path, options, saving.companions);
        Writing writing(part, syntax);
        writing.saved_images = world.saved_images;
        writing.made_images = world.made_images;
        Status written = write_map({&map, 1}, writing);
        saving.add_losses_of(part);
        return written;
    };
}

/// Whether the world is saved over its own file, with the maps that it listed there.
bool is_in_place(std::span<const Map> maps, const WorldNotes& notes, const Saving& saving) {
    const auto is_listed = [](const Map& map, const WorldNotes::Place& place) {
        const auto* origin = notes_as<MapNotes>(map.notes);
        return origin != nullptr && origin->path == place.path;
    };
    std::error_code ignored;
    return equivalent(path_from_utf8(notes.path), saving.path, ignored) &&
           std::equal(maps.begin(), maps.end(), notes.places.begin(), is_listed);
}

/// Whether the world can list the maps' own files, which it rewrites if it is saved in place.
Result<bool> keep_level_files(std::span<const Map> maps, const WorldNotes* notes, Writing& world) {
    if (world.saving.options.link_maps) return true;
    if (notes == nullptr || !is_in_place(maps, *notes, world.saving)) return false;
    std::set<std::string> written;
    for (const Map& map : maps) {
        const MapNotes& origin = *notes_as<MapNotes>(map.notes);
        if (!written.insert(origin.path).second) continue;
        const std::filesystem::path path = path_from_utf8(origin.path);
        const auto saved =
            world.saving.companions.replace(path, level_writer(map, path, origin.syntax, world));
        if (!saved) return saved.error();
    }
    return true;
}

/// Each map goes beside the world as WORLD.NAME.tmx, unless it can be linked or rewritten.
Status write_world(std::span<const Map> maps, const Notes& file_notes, Writing& writing) {
    Saving& saving = writing.saving;
    const auto* notes = notes_as<WorldNotes>(file_notes);
    if (notes != nullptr && notes->places.size() != maps.size()) notes = nullptr;
    const Result<bool> links = keep_level_files(maps, notes, writing);
    if (!links) return links.error();
    // Patterns only find maps in the world's own folder.
    const bool patterns_hold = notes != nullptr && *links &&
                               saving.reference_to(notes->path).find('/') == std::string::npos;

    json::Array places;
    std::set<std::string> taken;
    for (const std::size_t i : order_by_depth(maps)) {
        const Notes listed = notes ? notes->places[i].entry : nullptr;
        if (patterns_hold && !listed) continue;
        const auto* origin = notes_as<MapNotes>(maps[i].notes);
        std::string path = origin != nullptr && *links ? origin->path : "";
        if (path.empty()) {
            // Under its own name, the copy would match the pattern that found the original.
            const std::string name =
                notes != nullptr && !listed ? "map" + std::to_string(i + 1) : maps[i].name;
            const auto wanted = free_sibling_of(saving.path, name, ".tmx", taken);
            const auto saved = saving.companions.save_level(
                wanted, saving.path, level_writer(maps[i], wanted, Syntax::xml, writing));
            if (!saved) return saved.error();
            path = to_utf8(*saved);
        }
        places.emplace_back(
            write_place(maps[i], path, {writing, listed, "level " + in_quotes(maps[i].name)}));
    }

    Entry entry(writing, file_notes, "the project");
    entry.set("type", "world");
    entry.set("maps", std::move(places));
    writing.leaves_out_defaults = notes != nullptr && writing.stays_within(notes->project_reach);
    if (notes) entry.set_properties(notes->properties, {});
    json::Object root = entry.finish();
    if (!patterns_hold) json::erase(root, "patterns");
    return writing.print(std::move(root));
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
