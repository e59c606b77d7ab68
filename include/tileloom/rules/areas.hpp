#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/board.hpp>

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

namespace detail {
class SquareBlender;
}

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
    friend class detail::SquareBlender;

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

}  // namespace tileloom::rules
