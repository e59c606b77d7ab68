#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/collision/geometry.hpp>

namespace tileloom {

/// The part of an outline that lies in one chunk, with the solid on its right.
struct CollisionChain {
    std::vector<Vec2> points;
    std::string class_name;
    bool one_way = false;
    bool closed = false;  ///< The last point joins the first.
    /// The ghost vertices of an open chain. They show the way that the outline comes from and goes
    /// on in other chunks, which is straight on at the end of a one-way edge.
    Vec2 before;
    Vec2 after;

    friend bool operator==(const CollisionChain&, const CollisionChain&) = default;
};

/// Two forms of the same collision. A game takes one of them for each class.
struct CollisionChunk {
    Point position;              ///< In chunks.
    CollisionGeometry geometry;  ///< Of its own cells.
    std::vector<CollisionChain> chains;

    friend bool operator==(const CollisionChunk&, const CollisionChunk&) = default;
};

struct RayHit {
    Vec2 point;
    Vec2 normal;                            ///< Of length 1, and out of the solid.
    double fraction = 0;                    ///< Of the way from the ray's start to its end.
    const CollisionChain* chain = nullptr;  ///< Valid until the next update.
};

/// Whether a chain stops a ray.
using ChainFilter = std::function<bool(const CollisionChain&)>;

/// Keeps a map's collision in step with its edits, chunk by chunk.
///
/// Its chunks are those of the lowest tile layer, but from 4 to 256 cells a side. Where layers
/// differ in their cells, the largest count.
class CollisionTracker {
public:
    explicit CollisionTracker(CollisionOptions options = {});
    CollisionTracker(CollisionTracker&& other) noexcept;
    CollisionTracker& operator=(CollisionTracker&& other) noexcept;
    CollisionTracker(const CollisionTracker&) = delete;
    CollisionTracker& operator=(const CollisionTracker&) = delete;
    ~CollisionTracker();

    /// Returns the positions of the chunks that came, went or changed, by row and then column.
    /// `map` must be the same each time. The first call reads all of it, as does one after layers
    /// were added, removed or moved, or a chosen object changed. The others read only the chunks
    /// that were edited, after comparing value layers and objects with a copy.
    ///
    /// Fails as `trace_outlines` does. A bad shape is then left out, and the next call that
    /// succeeds reports the changes.
    Result<std::vector<Point>> update(const Map& map);
    /// Has the next update read those cells again. It is needed only when the cell source or the
    /// filter changes its answer.
    void invalidate(Rect cells);

    /// Null if it has no collision. A chunk is valid until the next update.
    const CollisionChunk* find_chunk(Point position) const;
    /// By row, then column.
    std::vector<const CollisionChunk*> chunks() const;

    /// Where the line from `from` to `to` first enters a solid, or meets a one-way edge from above,
    /// as of the last update. It leaves the solid that it starts in freely.
    std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, const ChainFilter& filter = {}) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tileloom
