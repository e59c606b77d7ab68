#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <tileloom/autotile/terrain_sheet.hpp>
#include <tileloom/map/projection.hpp>

// From the colours of cells to the tiles of a corner set, for layers and for recipes alike.
namespace tileloom::detail {

/// The places of a `TerrainPattern` that a corner set marks.
struct Corner {
    enum Place : std::uint8_t { top_right = 1, bottom_right = 3, bottom_left = 5, top_left = 7 };
};

struct CornerCell {
    std::uint8_t color = 0;  ///< The terrain that the cell belongs to.
    bool is_new = false;     ///< The cell is being given the terrain; `color` is already set.
    TerrainPattern shown{};  ///< The pattern of the cell's current tile.
};

struct CornerFitSettings {
    std::uint8_t terrain = 1;
    /// The colour of a cell of which nothing is known.
    std::uint8_t background = 0;
    /// The terrain borders on the background even where another colour lies beside it.
    bool keeps_to_background = false;
    /// The transitions lie around the terrain's cells. Otherwise they lie on its outermost cells.
    bool spreads = false;
    /// The colours that may lie beside the terrain. Tiles with other colours are not used.
    std::bitset<256> neighbours = std::bitset<256>().set();
};

/// Four cells share each vertex of the grid, and a corner set shows one colour there. This class
/// chooses the colours so that every cell shows its own, as does the side between two cells of one
/// colour. No stroke, gap or passage is lost, however thin.
///
/// Immutable, so threads share it.
class CornerFit {
public:
    /// How far away, in cells, anything can bear on a cell's pattern.
    static constexpr std::int32_t reach = 3;

    struct Case {
        TerrainPattern pattern;
        TerrainSheet::Case tiles;
    };

    CornerFit(TerrainSheet sheet, const CornerFitSettings& settings);

    const TerrainSheet& sheet() const { return sheet_; }
    const CornerFitSettings& settings() const { return settings_; }
    /// The usable patterns, in rising order. Never empty.
    const std::vector<Case>& cases() const { return cases_; }

    /// The pattern for each cell, except those within `reach` of the border. A cell more than two
    /// steps from any new cell keeps its pattern.
    Grid<TerrainPattern> fit(const Grid<CornerCell>& cells) const;

    bool has(const TerrainPattern& pattern) const;
    /// An index into `cases`: the pattern itself, or the most similar one that shows `own`.
    std::size_t nearest(const TerrainPattern& pattern, std::uint8_t own) const;
    /// The colour that the terrain borders on next to `color`: that colour, or one that links the
    /// two.
    std::uint8_t shore_towards(std::uint8_t color) const { return shores_[color]; }

private:
    std::uint8_t find_shore(std::uint8_t color) const;

    TerrainSheet sheet_;
    CornerFitSettings settings_;
    std::array<std::uint8_t, 256> shores_{};
    std::vector<Case> cases_;
    std::unordered_map<std::uint64_t, std::size_t> indices_;  ///< By the bits of a pattern.
};

/// On the dual grid, a tile lies over the top left corner of its cell, and so over four cells.
template <typename ColorAt>
TerrainPattern dual_pattern(ColorAt color_at_offset) {
    TerrainPattern pattern{};
    pattern[Corner::top_left] = color_at_offset(Point{-1, -1});
    pattern[Corner::top_right] = color_at_offset(Point{0, -1});
    pattern[Corner::bottom_left] = color_at_offset(Point{-1, 0});
    pattern[Corner::bottom_right] = color_at_offset(Point{0, 0});
    return pattern;
}

/// The offset of a layer on the dual grid, in display pixels.
inline Vec2 dual_offset(const Projection& grid) {
    return grid.logical_to_display().apply_to_vector(to_vec2(grid.logical_cell_size()) * -0.5);
}

}  // namespace tileloom::detail
