#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/board.hpp>
#include <tileloom/rules/placement.hpp>

namespace tileloom::rules {

/// An area's influence on a cell is the distance from the cell's centre to the area's edge, in a
/// straight line and negative outside, plus `spill`, held between 0 and `depth`.
struct Blend {
    double depth = 8;  ///< From 1 to 64 cells.
    double spill = 0;  ///< From 0 to `depth`. With none, only areas that overlap blend.

    /// Areas that merely meet fade into each other over `width` cells.
    static Blend across(double width) { return {width, width / 2}; }
    bool valid() const { return depth >= 1 && depth <= 64 && spill >= 0 && spill <= depth; }
    /// How far from a cell its influences are decided.
    std::int32_t reach() const;
};

/// Finds the areas at a cell without testing every area. An area is known by its index in `masks`.
/// The board must outlive the index, and the masks must not change. The board's edge does not count
/// as an area's edge.
class AreaIndex {
public:
    /// A `blend` that is not valid is replaced by the default.
    AreaIndex(const Board& board, std::vector<Tag> masks, Blend blend, const Job& job = {});
    AreaIndex(const Board&&, std::vector<Tag>, Blend, const Job& = {}) = delete;

    /// The areas whose masks hold the cell, in rising order.
    std::vector<std::size_t> areas_at(Point cell) const;
    /// The area's influence on the cell, which is 0 off the board.
    float influence(std::size_t area, Point cell) const;
    /// The influence on each cell of `block`, row by row. `block` must lie on the board.
    void fill(std::size_t area, Rect block, std::span<float> out) const;
    /// Draws an area, weighted by influence. Nothing if no mask holds the cell.
    std::optional<std::size_t> draw(Point cell, std::uint64_t seed) const;

private:
    friend class SquareBlender;

    /// The index cuts the board into squares of this side, from its top left corner.
    static constexpr std::int32_t square_side = 64;

    struct Presence {
        std::size_t area = 0;
        bool full = false;  ///< The area's influence is `depth` all over the square.
    };

    /// The areas that may have influence in the square that holds `cell`, in rising order.
    std::span<const Presence> areas_near(Point cell) const;
    static std::size_t squares_along(std::int32_t cells);
    void index_square(Rect square);
    std::size_t square_of(Point cell) const;

    const Board* board_;
    std::vector<Tag> masks_;
    std::int32_t reach_ = 0;
    /// The influence by signed squared distance to an area's edge, with 0 in the table's middle.
    std::vector<float> influences_;
    std::size_t columns_;
    std::vector<std::vector<Presence>> squares_;
};

struct TerrainTexture {
    std::string path;
    Vec2 size{1, 1};  ///< The cells that one repeat covers.

    friend bool operator==(const TerrainTexture&, const TerrainTexture&) = default;
};

struct TerrainMaterial {
    std::string name;
    Attributes parameters;

    friend bool operator==(const TerrainMaterial&, const TerrainMaterial&) = default;
};

/// One channel of a splat map.
struct TerrainLayer {
    Field weights;  ///< Receives the layer's share of each cell.
    /// For the game's renderer. Rules that name one field must agree on it.
    std::variant<TerrainTexture, TerrainMaterial> surface;
};

struct TerrainRule {
    TerrainLayer layer;
    Filter weight = 1.0;  ///< Skipped where it is 0 or less, or not a number.
};

struct Theme {
    std::string name;  ///< Unique among the themes. It seeds the cell rules.
    Tag area;          ///< Set by an earlier stage, or painted on the board.
    std::vector<TerrainRule> terrain;
    std::vector<ProcessingRule> markers;
    PlacementRules cells;
};

/// Each layer once, in the order they are first named.
std::vector<TerrainLayer> terrain_layers(const std::vector<Theme>& themes);

/// The stages for terrain, then markers, then each theme's cells, leaving out any that has no
/// rules. Cells and markers that lie in no area get no theme, whatever the blend's spill.
///
/// - A layer's share is the sum of its rules' weights, each times its area's influence. The shares
///   of a cell add up to 1, or are all 0.
/// - A marker draws one theme, weighted by influence, and meets only that theme's rules.
/// - A cell meets the rules of every theme whose area holds it.
std::vector<Stage> theme_stages(const std::string& name, std::vector<Theme> themes,
                                Blend blend = {});

struct WeightedTag {
    Tag tag;
    Filter weight;
};

/// How the line wanders where one weight overtakes another.
struct Border {
    double roughness = 0;  ///< From 0 to 1: the most that noise changes a weight, as a share of it.
    double scale = 6;      ///< The noise's scale, from 1 to 4096 cells. 1 dithers the line.
};

/// Gives each cell the tag with the greatest weight above 0, or the first of equals, and takes
/// the others away. Counts the cells that got one. No weight may read one of the tags.
Stage tag_leading(std::string name, std::vector<WeightedTag> choices, Border border = {});

}  // namespace tileloom::rules
