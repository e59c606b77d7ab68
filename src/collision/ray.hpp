#pragma once

#include <algorithm>
#include <cmath>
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

    Ray(Vec2 from, Vec2 to, const ChunkGrid& grid) : from_(from), way_(to - from) {
        const Vec2 corner = grid.pixel_of(grid.spot_of({}, {}));
        const Vec2 size =
            grid.pixel_of({.y = grid.chunk_size().height, .x = grid.chunk_size().width});
        from_in_chunks_ = (from - corner) / size;
        way_in_chunks_ = way_ / size;
    }

    Range rows() const {
        return chunks_between(from_in_chunks_.y, from_in_chunks_.y + way_in_chunks_.y);
    }

    Range columns_in(std::int32_t row) const {
        const Vec2 from = from_in_chunks_;
        const Vec2 way = way_in_chunks_;
        if (way.y == 0) return chunks_between(from.x, from.x + way.x);
        const auto x_at = [&](double y) {
            return from.x + way.x * std::clamp((y - from.y) / way.y, 0.0, 1.0);
        };
        return chunks_between(x_at(row - border_margin), x_at(row + 1.0 + border_margin));
    }

    void test(const CollisionChunk& chunk, const ChainFilter& filter) {
        for (const CollisionChain& chain : chunk.chains) {
            if (filter && !filter(chain)) continue;
            const std::vector<Vec2>& points = chain.points;
            for (std::size_t i = 1; i < points.size(); ++i)
                test_edge(points[i - 1], points[i], chain);
            if (chain.closed) test_edge(points.back(), points.front(), chain);
        }
    }

    const std::optional<RayHit>& hit() const { return hit_; }

private:
    /// In chunks. An edge on a border may belong to the chunk on either side.
    static constexpr double border_margin = 1e-4;

    static Range chunks_between(double a, double b) {
        const Point ends =
            floor_to_point({std::min(a, b) - border_margin, std::max(a, b) + border_margin});
        return {ends.x, ends.y};
    }

    void test_edge(Vec2 start, Vec2 end, const CollisionChain& chain) {
        // Two edges judge the corner between them alike, so no ray slips through it.
        const double start_side = cross(way_, start - from_);
        const double end_side = cross(way_, end - from_);
        const bool enters = start_side >= 0 && end_side <= 0 && start_side != end_side;
        if (!enters) return;
        const Vec2 along = end - start;
        const double fraction = cross(along, start - from_) / cross(along, way_);
        const bool is_nearest = fraction >= 0 && (hit_ ? fraction < hit_->fraction : fraction <= 1);
        if (!is_nearest) return;
        const double length = std::sqrt(dot(along, along));
        hit_ = {from_ + way_ * fraction, {along.y / length, -along.x / length}, fraction, &chain};
    }

    Vec2 from_;
    Vec2 way_;
    Vec2 from_in_chunks_;
    Vec2 way_in_chunks_;
    std::optional<RayHit> hit_;
};

}  // namespace tileloom::collision
