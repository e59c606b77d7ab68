#pragma once

#include <array>
#include <map>
#include <span>
#include <unordered_map>

#include "chunk_grid.hpp"

namespace tileloom::collision {

inline constexpr std::array<Point, 9> chunk_and_neighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// The boundary of the runs of one chunk, from that chunk's corner. It needs no `unite`.
/// There must be a run.
Edges silhouette_of(std::span<const Run> runs, const LayerGrid& layer, Point chunk,
                    const ChunkGrid& grid);

/// The edges of one shape, from its cell's corner. Fails if it is too large or too intricate.
Result<Edges> silhouette_of(const Part& part, const Layer& layer, const ChunkGrid& grid);

/// For each chunk, the boundary of all that is solid within its square, as if nothing lay beyond.
/// Where a solid goes on in the next chunk, both have an edge along their border; see `paths_in`.
///
/// A shape that overhangs is cut up and handed to the chunks that it reaches, so a chunk never has
/// to search its surroundings.
class EdgeField {
public:
    /// From the chunk's corner.
    struct Boundary {
        Edges inner;
        Edges rim;  ///< Those with an end on the chunk's border.

        /// What of the rim touches the chunk that lies `way` from this one, from that one's corner.
        Edges rim_towards(Point way, Size chunk_size) const;
    };

    EdgeField(std::vector<LayerReader> readers, const ChunkGrid& grid, Context& context)
        : readers_(std::move(readers)), grid_(grid), context_(&context) {}

    const ChunkGrid& grid() const { return grid_; }
    std::span<LayerReader> readers() { return readers_; }

    /// The chunks that have cells to read.
    ChunkSet occupied_chunks() const;
    /// Reads those chunks again, and returns the ones whose paths may have changed.
    ChunkSet refresh(const ChunkSet& chunks);
    /// The same for all that are occupied, in a field that is new. Each chunk is read only from
    /// the layers that reach it, as a world has many.
    ChunkSet read_all();
    /// Null if it has no edges.
    const Boundary* find(Point chunk) const;

private:
    using EdgesByChunk = std::map<Point, Edges, ReadingOrder>;

    /// What the cells of one chunk give to it and to others.
    struct Yield {
        EdgesByChunk edges;
        bool may_overlap = false;
    };

    void refresh_chunk(Point chunk, ChunkSet& overhung, ChunkSet& changed);
    Yield read_chunk(Point chunk);
    void read_layer(LayerReader& reader, Point chunk, Yield& yield);
    const Edges& silhouette(const Part& part, const LayerReader& reader);
    void share_out(const Edges& edges, Point shift, Point chunk, EdgesByChunk& shares) const;
    void hand_over(Point chunk, EdgesByChunk shares, ChunkSet& overhung);
    void store(Point chunk, const Edges& edges, ChunkSet& changed);

    std::vector<LayerReader> readers_;
    ChunkGrid grid_;
    Context* context_;
    std::map<Point, std::vector<LayerReader*>, ReadingOrder> readers_by_chunk_;  ///< In `read_all`.
    std::unordered_map<const Part*, Edges> silhouettes_;
    std::map<Point, Boundary, ReadingOrder> boundaries_;
    std::map<Point, EdgesByChunk, ReadingOrder> overhangs_;  ///< By the chunk that they come from.
    std::map<Point, ChunkSet, ReadingOrder> givers_;         ///< By the chunk that they reach.
};

}  // namespace tileloom::collision
