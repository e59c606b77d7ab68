#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/map/object.hpp>

#include "catalog.hpp"

// The blobs of a world file. A change to their bytes needs a new `WorldFile::format_version`.
namespace tileloom::store {

using LayerTiles = std::map<std::string, std::vector<Tile>>;

/// What the numbers in a tile stand for, and the layers that tiles are in.
struct Names {
    std::vector<std::string> layers;
    std::vector<std::string> tilesets;
    std::map<std::string, Tile> tiles;

    friend bool operator==(const Names&, const Names&) = default;
};

std::string encode(const Names& names);
std::string encode(const Catalog& catalog);
/// Compressed, with a checksum. Nothing if it is too large to be read back.
std::optional<std::string> encode(const LayerTiles& layers);
/// Without its notes. Nothing if its properties nest over 64 deep.
std::optional<std::string> encode(const MapObject& object);

/// Each returns false unless the bytes are exactly one such value.
bool decode(std::string_view bytes, Names& names);
bool decode(std::string_view bytes, Catalog& catalog);
bool decode(std::string_view bytes, LayerTiles& layers);
bool decode(std::string_view bytes, MapObject& object);

}  // namespace tileloom::store
