#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>
#include <vector>

#include "regions/disjoint_sets.hpp"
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
        bool operator<(const Link& other) const;
    };

    /// `prices` has a border of one cell around the regions' area, and is 0 in every cell that
    /// cannot be dug or need not be.
    TunnelSearch(const RegionMap& regions, const Raster<std::uint16_t>& prices,
                 std::uint32_t turn_price, std::uint64_t seed);

    /// Cheapest first. Unless `all` are wanted, it may leave out those that no spanning tree needs.
    std::vector<Link> find_links(bool all, const Job& job);

    /// The link's cells, with the one at each end that is in a region.
    std::vector<Point> cells_of(const Link& link) const;

private:
    struct Approach {
        Point cell;
        Side heading;
    };

    void start(const Job& job);
    void offer(Approach approach, std::uint64_t price);
    void settle(Approach approach, std::uint64_t price);
    void meet(Point cell, Side side);
    std::uint32_t price_to_turn(Point cell, Side heading) const;

    const RegionMap& regions_;
    const Raster<std::uint16_t>& prices_;
    std::uint32_t turn_price_;
    std::uint64_t seed_;

    Raster<std::uint32_t> owners_;  ///< A region's number plus 1.
    Raster<std::uint32_t> spent_;   ///< 0 only inside regions.
    Raster<std::uint8_t> headings_;

    /// By price, in a ring that is longer than the dearest step.
    std::vector<std::vector<Approach>> waiting_;
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> waiting_prices_;

    std::unordered_map<std::uint64_t, Link> links_;
    DisjointSets joined_;
    std::uint32_t groups_;
    std::uint64_t dearest_needed_ = 0;
};

}  // namespace tileloom::rules
