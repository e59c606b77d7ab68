#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/autotile/terrain_sheet.hpp>
#include <tileloom/core/grid.hpp>

#include "missing_cases.hpp"

namespace tileloom::detail {

/// One call of `TerrainBrush::paint`: the cells around the painted one, addressed in steps from it.
class Stroke {
public:
    struct Cell {
        std::optional<Point> position;  ///< Nothing outside the layer.
        bool empty = false;
        std::optional<TerrainPattern> pattern;  ///< Nothing if the tile is not in the set.
    };

    Stroke(TileLayer& layer, const TerrainSheet& sheet, Point centre, std::int32_t radius,
           std::uint64_t seed);

    const TerrainSheet& sheet() const { return sheet_; }
    const Cell& operator[](Point steps) const { return cells_[steps + Point{radius_, radius_}]; }

    /// Gives the cell a tile of that pattern, or empties it if there is none. Apart from the
    /// centre, a cell that has the pattern already keeps its tile.
    void place(Point steps, const std::optional<TerrainPattern>& pattern);

    /// The sheet's patterns that pass `allowed`, the nearest to `wanted` first, then the likeliest.
    std::vector<TerrainPattern> similar(
        const TerrainPattern& wanted,
        const std::function<bool(const TerrainPattern&)>& allowed) const;

    void note_missing(Point steps, const TerrainPattern& pattern, const std::string& description);
    AutotileReport report() const { return {changed_, missing_.list()}; }

private:
    TileLayer& layer_;
    const TerrainSheet& sheet_;
    std::int32_t radius_;
    std::uint64_t seed_;
    Grid<Cell> cells_;
    std::uint64_t changed_ = 0;
    MissingCases missing_;
};

/// Fills the centre with the colour, and moves the terrain around it as far as the sheet requires.
/// The stroke's radius must be `TerrainBrush::reach`.
void spread_color(Stroke& stroke, std::uint8_t color, std::uint8_t background);

inline constexpr std::int32_t join_radius = 2;

/// Links the centre to the neighbours that show its colour, and parts it from the others.
/// The stroke's radius must be `join_radius`.
void join_color(Stroke& stroke, std::uint8_t color, std::uint8_t background, bool outside_is_same);

}  // namespace tileloom::detail
