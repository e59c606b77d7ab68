#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include <tileloom/core/geometry.hpp>

// What the reader and the writer must agree on.
namespace tileloom::formats::ldtk {

using Uid = std::int64_t;

/// The sum of two positions, or of a position and a size, still fits 32 bits.
inline constexpr std::int32_t max_pixel = (1 << 30) - 1;
/// The editor's own seeds of layers are under this.
inline constexpr std::uint32_t seed_limit = 9'999'999;

enum class LayerKind : std::uint8_t { tiles, auto_layer, int_grid, entities };
inline constexpr std::array<std::string_view, 4> layer_kinds{"Tiles", "AutoLayer", "IntGrid",
                                                             "Entities"};

/// In the order of `LevelSide`, without its last value, `unknown`.
inline constexpr std::array<std::string_view, 11> level_sides{"n",  "s",  "e", "w", "ne", "nw",
                                                              "se", "sw", "o", ">", "<"};

/// Properties that stand for something other than a field. LDtk allows no field two underscores.
inline constexpr std::string_view tags_property = "__tags";
inline constexpr std::string_view tile_property = "__tile";
inline constexpr std::string_view custom_data_property = "custom_data";
/// The fields for what an object has and an entity lacks.
inline constexpr std::string_view words_field = "_text";
inline constexpr std::string_view picture_field = "_tile";
inline constexpr std::string_view name_field = "_name";
/// The level field whose documentation is the `Annex`.
inline constexpr std::string_view annex_field = "_tileloom";

/// Rounds up, and is never negative.
constexpr std::int32_t cells_across(std::int64_t pixels, std::int64_t cell) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>((pixels + cell - 1) / cell, 0, INT32_MAX));
}

constexpr Size cells_in(Size pixels, std::int32_t cell) {
    return {cells_across(pixels.width, cell), cells_across(pixels.height, cell)};
}

/// How LDtk cuts a sheet. Unlike a `Tileset`, it counts a last column or row that is cut off.
struct SheetGrid {
    Size image;
    std::int32_t side = 1;
    std::int32_t padding = 0;
    std::int32_t spacing = 0;

    constexpr std::int64_t pitch() const { return std::int64_t{side} + spacing; }
    constexpr Size cells() const {
        return {cells_across(image.width - std::int64_t{2} * padding, pitch()),
                cells_across(image.height - std::int64_t{2} * padding, pitch())};
    }
    /// `id` must be under `cells().area()`.
    constexpr Point cell_of(std::int64_t id) const {
        const std::int32_t columns = std::max(1, cells().width);
        return {static_cast<std::int32_t>(id % columns), static_cast<std::int32_t>(id / columns)};
    }
    constexpr Point corner_of(Point cell) const {
        return {static_cast<std::int32_t>(padding + cell.x * pitch()),
                static_cast<std::int32_t>(padding + cell.y * pitch())};
    }
    /// Nothing unless a column and a row start at that pixel. They may lie past the image.
    constexpr std::optional<Point> cell_at(Point corner) const {
        const std::int64_t x = std::int64_t{corner.x} - padding;
        const std::int64_t y = std::int64_t{corner.y} - padding;
        if (x < 0 || y < 0 || x % pitch() != 0 || y % pitch() != 0) return {};
        return Point{static_cast<std::int32_t>(x / pitch()),
                     static_cast<std::int32_t>(y / pitch())};
    }
};

/// An entry of `gridTiles` or `autoLayerTiles`.
struct LayerTile {
    Point pixel;
    Point source;
    std::int32_t id = 0;
    bool flip_x = false;
    bool flip_y = false;
    double alpha = 1;
    Uid rule = 0;           ///< The auto-layer rule that placed the tile.
    std::int64_t cell = 0;  ///< The index of the cell that the editor files it under.
};

}  // namespace tileloom::formats::ldtk
