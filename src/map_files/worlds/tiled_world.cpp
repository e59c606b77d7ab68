#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>

#include "tiled/read/worlds.hpp"
#include "worlds/listing.hpp"

namespace tileloom::formats::worlds {
namespace {

/// By text alone, so that it is the same wherever the game is installed.
std::string id_of_map(const std::string& path, const std::filesystem::path& folder) {
    if (is_foreign_path(path)) return path;
    return to_utf8(path_from_utf8(path).lexically_proximate(folder.lexically_normal()));
}

}  // namespace

ListedWorld list_tiled_world(const Outline& file, Loading& loading) {
    json::Fields root(file.root, file.source, loading.fault);
    tiled::Reading listing(loading);
    const std::filesystem::path path = path_from_utf8(file.source.file());
    ListedWorld world{to_utf8(path.stem())};
    std::set<std::string> ids;
    for (const tiled::ListedMap& map : tiled::list_maps(root, listing)) {
        std::string id = id_of_map(map.place.path, path.parent_path());
        if (!ids.insert(id).second) {
            // A pattern may find a map that already has a place.
            if (map.place.entry)
                root.nested(*map.entry).fail("fileName", in_quotes(id) + " is listed twice");
            continue;
        }
        world.levels.push_back(
            {.id = std::move(id), .name = map.name(), .bounds = map.bounds, .external = true});
        world.readers.emplace_back([&file, map](Loading& later) {
            tiled::Reading reading(later);
            return tiled::read_listed_map(map, {file.root, file.source, later.fault}, reading);
        });
    }
    if (const Status linked = link_touching(world.levels); !linked)
        root.fail("maps", linked.error());
    return world;
}

}  // namespace tileloom::formats::worlds
