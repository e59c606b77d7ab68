#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "edge_field.hpp"

namespace tileloom::collision {

struct Corner {
    Spot spot;
    bool is_junction = false;  ///< The outline passes here more than once.
};

/// The part of an outline that lies in one chunk.
struct Path {
    std::vector<Corner> corners;  ///< A closed one ends where it starts.
    Surface surface = no_surface;
    bool closed = false;
    /// Directions, in lowest terms: into its start, out of its start, and on from its end.
    Point arrival;
    Point departure;
    Point onward;
};

/// Drops the chunk's border edges where its neighbours are solid too, and links the rest.
/// Paths of one surface are in an order that depends only on their geometry.
std::vector<Path> paths_in(const EdgeField& field, Point chunk);

inline constexpr std::size_t no_link = SIZE_MAX;

/// Follows `next` from each item that none leads to, and then round each cycle.
std::vector<std::vector<std::size_t>> walks_of(std::span<const std::size_t> next);

/// The corners where the line turns by more than `slack` steps. A closed one, which is given with
/// its start repeated, comes back from its top left corner without the repeat.
std::vector<Vec2> turning_points(std::span<const Corner> corners, bool closed, double slack,
                                 const ChunkGrid& grid);

}  // namespace tileloom::collision
