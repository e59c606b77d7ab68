#include <tileloom/render/saved_node.hpp>

#include <algorithm>
#include <array>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

constexpr std::array<std::string_view, 3> snap_names{"none", "position", "geometry"};

}  // namespace

Result<SavedNode> save_node(const MapNode& node) {
    if (node.asset_key.empty())
        return Error(ErrorCode::invalid_input, "the map node has no asset key to find its map by");
    SavedNode saved{{"map", node.asset_key}};
    if (node.snap) saved["snap"] = snap_names[static_cast<std::size_t>(*node.snap)];
    return saved;
}

Result<std::unique_ptr<MapNode>> restore_node(const SavedNode& saved, const MapFinder& find_map) {
    const auto key = saved.find("map");
    if (key == saved.end()) return Error(ErrorCode::invalid_input, "the saved node names no map");
    const Map* map = find_map(key->second);
    if (map == nullptr)
        return Error(ErrorCode::invalid_input,
                     "the map " + in_quotes(key->second) + " is not loaded");
    auto node = std::make_unique<MapNode>(*map, key->second);
    const auto snap = saved.find("snap");
    if (snap == saved.end()) return node;
    const auto name = std::ranges::find(snap_names, snap->second);
    if (name == snap_names.end())
        return Error(ErrorCode::invalid_input,
                     "the snap is none, position or geometry, not " + in_quotes(snap->second));
    node->snap = static_cast<PixelSnap>(name - snap_names.begin());
    return node;
}

}  // namespace tileloom
