#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include <tileloom/render/map_nodes.hpp>

namespace tileloom {

/// Text for the game's own save file: a map node's "map" key and its "snap", and never tiles.
using SavedNode = std::map<std::string, std::string>;

/// Gives the loaded map of an asset key, or null.
using MapFinder = std::function<const Map*(const std::string& asset_key)>;

/// Fails if it has no asset key.
Result<SavedNode> save_node(const MapNode& node);
Result<std::unique_ptr<MapNode>> restore_node(const SavedNode& saved, const MapFinder& find_map);

}  // namespace tileloom
