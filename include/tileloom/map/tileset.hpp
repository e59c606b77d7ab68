#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>
#include <tileloom/map/properties.hpp>

namespace tileloom {

/// What a tileset says about one tile.
struct TileData {
    std::string class_name;
    Properties properties;
};

struct TilesetSettings {
    std::string name;
    Size tile_size;            ///< In pixels, as are the margin and the spacing.
    std::int32_t margin = 0;   ///< Before the first row and column.
    std::int32_t spacing = 0;  ///< Between tiles.
    /// UTF-8; absolute, or from the working directory. Empty for a sheet that was never saved.
    std::string image_path;
    Size image_size;
    std::shared_ptr<const Image> image;       ///< Needed only for drawing.
    std::map<std::uint32_t, TileData> tiles;  ///< By id; most tiles need no entry.
};

/// A sheet cut into a grid of tiles, numbered row by row from 0. Immutable, so maps share it.
class Tileset {
public:
    /// Fails unless the image holds at least one tile, and no more than a `Tile` can name.
    static Result<std::shared_ptr<const Tileset>> create(TilesetSettings settings);

    const TilesetSettings& settings() const { return settings_; }
    std::int32_t columns() const { return grid_.width; }
    std::uint32_t tile_count() const { return static_cast<std::uint32_t>(grid_.area()); }

    /// The tile's pixels in the image. `id` must be below `tile_count()`.
    Rect source_of(std::uint32_t id) const;

private:
    Tileset(TilesetSettings settings, Size grid) : settings_(std::move(settings)), grid_(grid) {}

    TilesetSettings settings_;
    Size grid_;
};

}  // namespace tileloom
