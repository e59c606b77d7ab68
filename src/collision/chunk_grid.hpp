#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <span>

#include <tileloom/core/reading_order.hpp>

#include "edge.hpp"
#include "layer_reader.hpp"

namespace tileloom::collision {

/// A place anywhere in the world, in steps. They sort row by row.
struct Spot {
    std::int64_t y = 0;
    std::int64_t x = 0;

    friend auto operator<=>(const Spot&, const Spot&) = default;
};

using ChunkSet = std::set<Point, ReadingOrder>;

/// Cuts the plane into chunks, and each pixel into steps. All the layers share it.
/// A cell belongs to the chunk that has its top left corner.
class ChunkGrid {
public:
    /// Neither a chunk nor a shape spans more cells from its corner, so `Edge` keeps its limit.
    static constexpr std::int32_t max_cells = 256;

    static Result<ChunkGrid> create(std::span<const LayerReader> readers,
                                    std::int32_t steps_per_pixel);

    std::int32_t steps_per_pixel() const { return steps_per_pixel_; }
    /// Both in steps.
    Size cell_size() const { return cell_size_; }
    Size chunk_size() const { return chunk_size_; }

    Spot spot_of(Point chunk, Point within) const;
    Vec2 pixel_of(Spot spot) const;
    /// The corner of a layer's cell, from the corner of a chunk that is near it.
    Point corner_in(Point chunk, const LayerGrid& layer, std::int64_t x, std::int64_t y) const;

    Rect cells_of(Point chunk, const LayerGrid& layer) const;
    /// The first and the last of the chunks that have those cells.
    std::pair<Point, Point> chunks_of(Rect cells, const LayerGrid& layer) const;
    /// Adds the chunks in which the layer may hold something within `area`.
    void add_chunks(const LayerReader& reader, std::optional<Rect> area, ChunkSet& chunks) const;

private:
    Spot corner_of(const LayerGrid& layer, std::int64_t x, std::int64_t y) const;

    std::int32_t steps_per_pixel_ = 1;
    Size cell_size_;
    Size chunk_size_;
    Spot origin_;
};

}  // namespace tileloom::collision
