#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/map/tile_layer.hpp>

// LDtk's auto-layers, apart from its files.
namespace tileloom::dressing::ldtk {

/// In a pattern: any value but 0.
inline constexpr std::int32_t any_value = 1'000'001;
/// In a pattern, the group g of values is `(g + 1) * group_step`.
inline constexpr std::int32_t group_step = 1000;
/// In cells, how far a rule may move a tile from the cell that matched.
inline constexpr std::int32_t max_move = 64;

/// Bit 0 mirrors left and right, and bit 1 top and bottom.
using Flips = std::uint8_t;

constexpr Point mirrored(Point move, Flips flips) {
    return {(flips & 1) != 0 ? -move.x : move.x, (flips & 2) != 0 ? -move.y : move.y};
}

struct RuleTile {
    std::int32_t id = 0;  ///< As LDtk counts them.
    Point source;         ///< Its corner in the sheet.
    Point move;           ///< In pixels: its place in the stamp, and the rule's fixed offset.
    Tile tile;            ///< Of tileset 1 if the sheet's edge cuts it off, and otherwise of 0.
    Size size;            ///< In pixels.
};

struct TileChoice {
    std::vector<RuleTile> tiles;
    bool closes_cell = false;  ///< Later rules leave the cell alone.
};

struct Perlin {
    std::uint32_t seed = 0;
    double scale = 0;
    std::int32_t octaves = 0;
};

enum class Checker : std::uint8_t { none, horizontal, vertical };

struct Rule {
    /// A positive `value` is demanded, and a negative one forbidden.
    struct Condition {
        Point step;
        std::int32_t value = 0;
    };

    std::int64_t uid = 0;
    std::vector<Condition> pattern;
    std::int32_t radius = 0;
    std::optional<std::int32_t> value_outside;  ///< Without it, a condition fails there.
    std::vector<Flips> flips;                   ///< Those that are tried, in order.
    bool stops_at_first_flip = false;
    Point modulo{1, 1};
    Point phase;
    Checker checker = Checker::none;
    double chance = 1;
    std::optional<Perlin> perlin;
    std::vector<TileChoice> choices;
    Rect jitter{0, 0, 1, 1};  ///< The random offsets, in pixels.
    double alpha = 1;
};

struct AutoLayer {
    std::int32_t grid = 16;
    std::int32_t tile_side = 16;
    Vec2 tile_pivot;
    std::vector<Rule> rules;  ///< In the order in which they run. The first is drawn on top.
    std::map<std::int32_t, std::int32_t> groups;  ///< Of the source's values.
    /// Since LDtk 1.5, `value_outside` meets a demand only where the level has that value nearby.
    bool demands_nearby_values = true;
};

/// What the rules of one layer run on.
struct RuleInput {
    const Grid<std::int32_t>* values = nullptr;
    Size cells;                             ///< Of the auto-layer, which may differ from `values`.
    std::vector<const TileLayer*> killers;  ///< Nothing matches where they have a tile.
    std::uint32_t seed = 0;
    Point origin;
};

/// LDtk sets a tile in its cell by the layer's pivot, and mirrors it about the cell's middle.
/// A tile layer stands it on the cell's bottom left corner. Both points are from the tile's pixel.
struct Footing {
    Point corner;  ///< Of the square of pixels that the tile may cover.
    Point offset;  ///< That a tile layer needs, to draw it there.
};

Footing footing_of(std::int32_t grid, Vec2 pivot, std::int32_t side, Size size, Orientation turn);

}  // namespace tileloom::dressing::ldtk
