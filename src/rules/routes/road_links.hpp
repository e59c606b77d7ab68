#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "routes/road_search.hpp"

namespace tileloom::rules::routes {

/// Two sites that a road might join.
struct Link {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::int64_t length_squared = 0;
    /// Some third site is nearer to each end than they are to each other.
    bool has_detour = false;
    std::int32_t failures = 0;
};

std::int64_t distance_squared(const Site& a, const Site& b);

/// The Gabriel graph: pairs at most `radius` apart with no other site in the circle between them,
/// each from the lower site to the higher. A detour counts only within `margin` of the pair's box.
std::vector<Link> find_neighbours(std::span<const Site> sites, std::int32_t radius,
                                  std::int32_t margin, const Job& job);

/// Whether to build a link that the network does not need. Only the link's position decides.
bool is_chosen_loop(std::span<const Site> sites, const Link& link, double share,
                    std::uint64_t seed);

/// Lays roads on `ground` until all the sites are joined, and returns the roads.
Result<std::vector<Path>> lay_network(Ground& ground, const Roads& settings,
                                      std::span<const Site> sites, std::uint64_t seed,
                                      const Job& job);

/// For settings with a `reach`: lays the links that may touch the board's focus, reading only the
/// ground that they need. The sites must be in reading order.
std::vector<Path> lay_lone_links(Ground& ground, const Roads& settings, const Board& board,
                                 std::span<const Site> sites, std::uint64_t seed, const Job& job);

}  // namespace tileloom::rules::routes
