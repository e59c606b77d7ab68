#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <tuple>
#include <vector>

#include <tileloom/core/disjoint_sets.hpp>

#include "regions/region_map.hpp"

namespace tileloom::rules {

/// Grows all regions at once, cheapest cell first, and notes where they meet. The cheapest of those
/// meetings hold a minimum spanning tree of the regions (Mehlhorn, 1988).
///
/// A cell keeps only its cheapest approach, so with a price on bends a tunnel may cost a bend or
/// two more than the best.
class TunnelSearch {
public:
    static constexpr std::uint32_t max_price = 4096;

    /// The cheapest tunnel between two regions, which passes from `cell` to its neighbour.
    struct Link {
        std::uint64_t price = 0;
        std::uint64_t draw = 0;  ///< Settles ties, so that tunnels do not all hug one corner.
        std::uint64_t pair = 0;  ///< The two regions' numbers.
        Point cell;
        Side side = Side::up;

        std::uint32_t first() const { return static_cast<std::uint32_t>(pair >> 32); }
        std::uint32_t second() const { return static_cast<std::uint32_t>(pair); }
        bool operator<(const Link& other) const {
            return std::tie(price, draw, pair) < std::tie(other.price, other.draw, other.pair);
        }
    };

    /// `prices` has a border of one cell around the regions' area, and is 0 in every cell that
    /// cannot be dug or need not be.
    TunnelSearch(const RegionMap& regions, const Raster<std::uint16_t>& prices,
                 std::uint32_t turn_price, std::uint64_t seed);

    /// Returns links, cheapest first. Unless `all`, links that no spanning tree needs may be left
    /// out.
    std::vector<Link> find_links(bool all, const Job& job);

    /// Sets `cells` to the link's tunnel, including one cell of the region at each end.
    void trace(const Link& link, std::vector<Point>& cells) const;

private:
    /// A cell's index in `cells_`, times 4, plus the side towards which the cell is entered.
    using Approach = std::uint32_t;

    /// All that a step reads lies together, since each price sweeps the whole board anew.
    struct Cell {
        std::uint32_t owner : 30 = 0;  ///< A region's number plus 1.
        std::uint32_t heading : 2 = 0;
        /// For an owned cell, the price paid to reach it, which is 0 only inside regions.
        /// Otherwise, the price of digging the cell.
        std::uint32_t price = 0;
    };

    struct Meeting {
        Link link;
        std::uint32_t next = 0;  ///< The previous meeting in the chain, counted from 1.
    };

    void start(const Job& job);
    void offer(std::size_t place, Side heading, std::uint64_t price);
    void settle_all(std::span<const Approach> approaches, std::uint64_t price, const Job& job);
    void settle(std::size_t place, Side heading, std::uint64_t price);
    void meet(std::size_t place, Side side);
    std::uint32_t price_to_turn(Cell cell, Side heading) const;
    std::size_t beside(std::size_t place, Side side) const { return place + strides_[side]; }

    const RegionMap& regions_;
    const Raster<std::uint16_t>& prices_;
    std::uint32_t turn_price_;
    std::uint64_t seed_;

    std::array<std::size_t, 4> strides_;  ///< By side. Negative strides wrap round.
    std::vector<Cell> cells_;             ///< In the order of `prices_`.

    /// By price, in a ring that is longer than the dearest step.
    std::vector<std::vector<Approach>> waiting_;
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> waiting_prices_;

    std::vector<Meeting> meetings_;
    /// The last meeting of each hash chain, counted from 1. Two regions hash to the sum of their
    /// numbers, so regions that are near on the board are near in memory.
    std::vector<std::uint32_t> chains_;
    DisjointSets joined_;
    std::uint64_t dearest_needed_ = 0;
};

}  // namespace tileloom::rules
