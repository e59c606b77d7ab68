#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/map/map.hpp>

#include "text/text_output.hpp"

// What the TMX and TMJ writers share.
namespace tileloom::formats {

/// Tiled 1.9 alone spells a class "class"; every version reads "type", as 1.8 wrote it.
inline constexpr std::string_view tiled_format_version = "1.8";

struct PlacedTileset {
    const Tileset& tileset;
    std::uint32_t first_gid;
    std::string image;  ///< From the map's folder.
};

/// Fails on a tileset whose image has no path, or a tile layer that is not the map's size.
Result<std::vector<PlacedTileset>> place_tilesets(const Map& map,
                                                  const std::filesystem::path& folder);

/// Writes the layer's global ids with commas between them, a row a line.
void write_gids(TextOutput& out, const TileLayer& layer,
                const std::vector<PlacedTileset>& tilesets);

std::uint32_t next_layer_id(const Map& map);
std::uint32_t next_object_id(const Map& map);

struct SpelledProperty {
    std::string_view type;
    std::string value;  ///< Not yet quoted or escaped.
};

SpelledProperty spell(const PropertyValue& value);

}  // namespace tileloom::formats
