#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tileloom/dress/ldtk/auto_layer.hpp>

// An auto-layer stacks, shifts and fades tiles. A tile layer has one tile a cell, one offset and
// one opacity, so it takes several: the planes. Their order is fixed by the rules, and a tile's
// plane by its surroundings, so edits and windows agree with a whole map.
//
// The rules, from the lowest drawn, fall into bands. A band has a plane for each of its heights and
// offsets.
namespace tileloom::dressing::ldtk {

struct PlaneStyle {
    std::string suffix;  ///< Of its name, after the layer's.
    Point offset;
    double opacity = 1;
    bool outside = false;    ///< It holds the tiles whose cells lie beyond the level.
    bool scattered = false;  ///< It shares its tiles with the planes of other offsets.
};

/// One tile of a rule, flipped.
struct Piece {
    Tile tile;
    Point step;       ///< From the cell that matched to the one that holds it.
    Footing footing;  ///< From the corner of the cell that holds it.
};

struct Band {
    std::size_t top_rule = 0;
    std::size_t bottom_rule = 0;
    /// If so, a tile can cover only those of its own cell, and its height is its place in that
    /// stack. Otherwise the band has one rule, and a tile lies one above those that it overlaps,
    bool is_stacked = true;
    std::int32_t overlap_heights = 0;  ///< up to this height.
    std::int32_t overlap_reach = 0;    ///< In cells, between matches whose tiles can overlap.
    std::vector<Point> offsets;        ///< In drawing order.
    /// By height, then offset. The next plane is its twin for cells outside, if tiles can get
    /// there.
    std::vector<std::uint32_t> planes;
};

/// Whether the plane of offset `a` is drawn before that of `b`. Where tiles overlap, the earlier
/// has mostly been moved further towards the later.
constexpr bool is_drawn_before(Point a, Point b) {
    return a.x != b.x ? a.x > b.x : a.y > b.y;
}

struct PlaneLayout {
    static constexpr std::size_t max_planes = 1 << 16;

    /// The error is the index of the rule that takes it past `max_planes`.
    static Result<PlaneLayout, std::size_t> of(const AutoLayer& layer);

    std::vector<PlaneStyle> planes;  ///< From the bottom up, as are `bands`.
    std::vector<Band> bands;
    /// For each rule, by `4 * choice + flips`.
    std::vector<std::vector<std::vector<Piece>>> pieces;
    /// Around the steps from a match to the cells whose planes it can change.
    Rect influence{0, 0, 1, 1};
    std::int32_t spill = 0;  ///< How many cells beyond the level tiles can lie.
};

/// Whether it is as the reader and `dress` name the planes of some layer, or of that one.
bool is_plane_name(std::string_view name);
bool is_plane_name(std::string_view name, std::string_view layer);

}  // namespace tileloom::dressing::ldtk
