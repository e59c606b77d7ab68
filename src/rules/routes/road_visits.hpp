#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <tileloom/core/grid.hpp>

namespace tileloom::rules::routes {

/// What a search knows of entering a cell along one axis.
struct RoadVisit {
    std::uint32_t cost = 0;  ///< 0 until the cell is reached.
    std::uint32_t parent : 31 = 0;
    std::uint32_t is_closed : 1 = 0;
};

/// The visits of a box, allocated page by page, since a long search sees little of its box.
class RoadVisits {
public:
    /// The horizontal visit, then the vertical one.
    using Pair = std::array<RoadVisit, 2>;

    explicit RoadVisits(Rect box)
        : origin_(box.origin()),
          pages_({(box.width + side - 1) / side, (box.height + side - 1) / side}) {}

    /// `cell` must lie in the box.
    Pair& operator[](Point cell) {
        const Point local = cell - origin_;
        Page*& page = pages_[{local.x >> side_bits, local.y >> side_bits}];
        if (page == nullptr) [[unlikely]]
            page = made_.emplace_back(std::make_unique<Page>()).get();
        return (*page)[(local.y & (side - 1)) * side + (local.x & (side - 1))];
    }

private:
    static constexpr std::int32_t side_bits = 3;
    static constexpr std::int32_t side = 1 << side_bits;
    using Page = std::array<Pair, std::size_t{side} * side>;

    Point origin_;
    Grid<Page*> pages_;
    std::vector<std::unique_ptr<Page>> made_;
};

}  // namespace tileloom::rules::routes
