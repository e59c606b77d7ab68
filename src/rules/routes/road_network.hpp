#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "routes/road_search.hpp"

namespace tileloom::rules::routes {

/// Lays roads on `ground` until all the sites are joined, and returns the roads.
Result<std::vector<Path>> lay_network(Ground& ground, const Roads& settings,
                                      std::span<const Site> sites, std::uint64_t seed,
                                      const Job& job);

/// For settings with a `reach`: lays the links that may touch the board's focus, reading only the
/// ground that they need. The sites must be in reading order.
std::vector<Path> lay_lone_links(Ground& ground, const Roads& settings, const Board& board,
                                 std::span<const Site> sites, std::uint64_t seed, const Job& job);

}  // namespace tileloom::rules::routes
