#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>

#include "tiled/read/parts.hpp"
#include "worlds/footprints.hpp"
#include "worlds/listing.hpp"

namespace tileloom::formats::worlds {
namespace {

/// By text alone, so that it is the same wherever the game is installed.
std::string id_of_map(const std::string& path, const std::filesystem::path& folder) {
    if (is_foreign_path(path)) return path;
    return to_utf8(path_from_utf8(path).lexically_proximate(folder.lexically_normal()));
}

Status link_neighbours(std::vector<LevelInfo>& levels) {
    // Levels in one heap are all neighbours, so a small file could ask for endless memory.
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    std::vector<Footprint> footprints;
    footprints.reserve(levels.size());
    for (const LevelInfo& level : levels) footprints.push_back({level.bounds});
    const FootprintIndex index(std::move(footprints));
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const auto& [other, side] : index.neighbours_of(i)) {
            bytes += sizeof(LevelInfo::Neighbour) + levels[other].id.size();
            if (bytes > most_bytes) {
                return Error(ErrorCode::invalid_input, "too many of the maps overlap each other",
                             "give each map its own x and y");
            }
            levels[i].neighbours.push_back({levels[other].id, side});
        }
    }
    return {};
}

}  // namespace

std::vector<ListedWorld> list_tiled_world(const Document& file, Loading& loading) {
    json::Fields root(file.root, file.source, loading.fault);
    tiled::Reading listing(loading);
    const std::filesystem::path path = path_from_utf8(file.source.file());
    std::vector<ListedWorld> one{{to_utf8(path.stem())}};
    ListedWorld& world = one.front();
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
    root.check("maps", link_neighbours(world.levels));
    return one;
}

}  // namespace tileloom::formats::worlds
