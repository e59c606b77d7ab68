#include "ray.hpp"

#include <algorithm>
#include <cmath>

namespace tileloom::collision {
namespace {

/// In chunks. An edge on a border may belong to the chunk on either side.
constexpr double border_margin = 1e-4;

Ray::Range chunks_between(double a, double b) {
    const Point ends =
        floor_to_point({std::min(a, b) - border_margin, std::max(a, b) + border_margin});
    return {ends.x, ends.y};
}

}  // namespace

Ray::Ray(Vec2 from, Vec2 to, const ChunkGrid& grid) : from_(from), way_(to - from) {
    const Vec2 corner = grid.pixel_of(grid.spot_of({}, {}));
    const Vec2 size = grid.pixel_of({.y = grid.chunk_size().height, .x = grid.chunk_size().width});
    from_in_chunks_ = (from - corner) / size;
    way_in_chunks_ = way_ / size;
}

Ray::Range Ray::rows() const {
    return chunks_between(from_in_chunks_.y, from_in_chunks_.y + way_in_chunks_.y);
}

Ray::Range Ray::columns_in(std::int32_t row) const {
    const Vec2 from = from_in_chunks_;
    const Vec2 way = way_in_chunks_;
    if (way.y == 0) return chunks_between(from.x, from.x + way.x);
    const auto x_at = [&](double y) {
        return from.x + way.x * std::clamp((y - from.y) / way.y, 0.0, 1.0);
    };
    return chunks_between(x_at(row - border_margin), x_at(row + 1.0 + border_margin));
}

void Ray::test(const CollisionChunk& chunk, const ChainFilter& filter) {
    for (const CollisionChain& chain : chunk.chains) {
        if (filter && !filter(chain)) continue;
        const std::vector<Vec2>& points = chain.points;
        for (std::size_t i = 1; i < points.size(); ++i) test_edge(points[i - 1], points[i], chain);
        if (chain.closed) test_edge(points.back(), points.front(), chain);
    }
}

void Ray::test_edge(Vec2 start, Vec2 end, const CollisionChain& chain) {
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

}  // namespace tileloom::collision
