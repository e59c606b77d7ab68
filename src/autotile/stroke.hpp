#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/autotile/terrain_sheet.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/grid.hpp>

#include "lattice.hpp"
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
           std::uint64_t seed)
        : layer_(layer),
          sheet_(sheet),
          radius_(radius),
          seed_(seed),
          cells_({2 * radius + 1, 2 * radius + 1}) {
        for (const Point steps : CellsIn(grown({0, 0, 1, 1}, radius))) {
            const Point offset = lattice_offset(layer.projection(), centre, steps);
            const std::optional<Point> position = offset_within(layer, centre, offset);
            if (!position) continue;
            const Tile tile = layer.tile_at(*position);
            cells_[steps + Point{radius, radius}] = {position, tile.empty(),
                                                     sheet.pattern_of(tile)};
        }
    }

    const TerrainSheet& sheet() const { return sheet_; }
    const Cell& operator[](Point steps) const { return cells_[steps + Point{radius_, radius_}]; }

    /// Gives the cell a tile of that pattern, or empties it if there is none. Apart from the
    /// centre, a cell that has the pattern already keeps its tile.
    void place(Point steps, const std::optional<TerrainPattern>& pattern) {
        const Cell& cell = (*this)[steps];
        if (steps != Point{} && pattern == cell.pattern) return;
        const auto found = pattern ? sheet_.cases().find(*pattern) : sheet_.cases().end();
        const Tile tile = found == sheet_.cases().end()
                              ? Tile{}
                              : found->second.variants.pick(*cell.position, seed_);
        const bool differs = tile != layer_.tile_at(*cell.position);
        // The centre is always written, so that a streamed layer saves it even if it is the same.
        if (!differs && steps != Point{}) return;
        // The sheet holds only tiles of this layer's tilesets.
        static_cast<void>(layer_.set_tile(*cell.position, tile));
        if (differs) ++changed_;
    }

    /// The sheet's patterns that pass `allowed`, the nearest to `wanted` first, then the likeliest.
    std::vector<TerrainPattern> similar(
        const TerrainPattern& wanted,
        const std::function<bool(const TerrainPattern&)>& allowed) const {
        std::vector<std::tuple<std::int32_t, double, TerrainPattern>> ranked;
        for (const auto& [pattern, entry] : sheet_.cases()) {
            if (allowed(pattern))
                ranked.emplace_back(sheet_.distance(wanted, pattern), -entry.likelihood, pattern);
        }
        std::ranges::sort(ranked);
        return mapped(ranked, [](const auto& entry) { return std::get<TerrainPattern>(entry); });
    }

    void note_missing(Point steps, const TerrainPattern& pattern, const std::string& description) {
        missing_.add(pattern, *(*this)[steps].position, [&] { return description; });
    }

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
