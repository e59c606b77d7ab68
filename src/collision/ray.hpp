#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <tileloom/collision/tracker.hpp>

#include "chunk_grid.hpp"

namespace tileloom::collision {

/// Says which chunks a ray crosses, and keeps its nearest hit among the chains that it is shown.
class Ray {
public:
    /// The first and the last, in chunks.
    using Range = std::pair<std::int32_t, std::int32_t>;

    Ray(Vec2 from, Vec2 to, const ChunkGrid& grid);

    Range rows() const;
    Range columns_in(std::int32_t row) const;

    void test(const CollisionChunk& chunk, const ChainFilter& filter);
    const std::optional<RayHit>& hit() const { return hit_; }

private:
    void test_edge(Vec2 start, Vec2 end, const CollisionChain& chain);

    Vec2 from_;
    Vec2 way_;
    Vec2 from_in_chunks_;
    Vec2 way_in_chunks_;
    std::optional<RayHit> hit_;
};

}  // namespace tileloom::collision
