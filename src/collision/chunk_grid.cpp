#include "chunk_grid.hpp"

#include <algorithm>

namespace tileloom::collision {
namespace {

constexpr std::int32_t max_steps_per_pixel = 2000;
constexpr std::int32_t max_steps_per_cell = 1 << 20;
/// This leaves room in a `Point` for the chunks past the last cell that shapes reach.
constexpr std::int32_t min_chunk_cells = 4;

/// The first and the count of the cells, `side` long from 0, that start in [start, start + length).
std::pair<std::int32_t, std::int32_t> cells_starting_in(std::int64_t start, std::int64_t length,
                                                        std::int64_t side) {
    const std::int64_t first = std::max<std::int64_t>(divide_down(start - 1, side) + 1, INT32_MIN);
    const std::int64_t last =
        std::min<std::int64_t>(divide_down(start + length - 1, side), INT32_MAX);
    if (last < first) return {};
    return {static_cast<std::int32_t>(first), static_cast<std::int32_t>(last - first + 1)};
}

}  // namespace

Result<ChunkGrid> ChunkGrid::create(std::span<const LayerReader> readers,
                                    std::int32_t steps_per_pixel) {
    if (steps_per_pixel < 1 || steps_per_pixel > max_steps_per_pixel) {
        return Error(ErrorCode::invalid_input, "steps_per_pixel must be from 1 to " +
                                                   std::to_string(max_steps_per_pixel) + ", not " +
                                                   std::to_string(steps_per_pixel));
    }
    Size cell{1, 1};
    for (const LayerReader& reader : readers) {
        const Size own = reader.grid().cell_size;
        cell = {std::max(cell.width, own.width), std::max(cell.height, own.height)};
    }
    ChunkGrid grid;
    grid.steps_per_pixel_ =
        std::min(steps_per_pixel, max_steps_per_cell / std::max(cell.width, cell.height));
    grid.cell_size_ = {cell.width * grid.steps_per_pixel_, cell.height * grid.steps_per_pixel_};

    const auto tiled = std::ranges::find_if(
        readers, [](const LayerReader& reader) { return reader.layer().tiles() != nullptr; });
    const bool has_tiles = tiled != readers.end();
    const Size cells =
        has_tiles ? tiled->layer().tiles()->chunk_size() : TileLayerSettings{}.chunk_size;
    grid.chunk_size_ = {
        grid.cell_size_.width * std::clamp(cells.width, min_chunk_cells, max_cells),
        grid.cell_size_.height * std::clamp(cells.height, min_chunk_cells, max_cells)};
    if (!readers.empty())
        grid.origin_ = grid.corner_of((has_tiles ? *tiled : readers.front()).grid(), 0, 0);
    return grid;
}

Spot ChunkGrid::corner_of(const LayerGrid& layer, std::int64_t x, std::int64_t y) const {
    const auto steps = [&](std::int64_t pixels, double offset) {
        return pixels * steps_per_pixel_ + nearest_step(offset * steps_per_pixel_);
    };
    return {.y = steps(y * layer.cell_size.height, layer.offset.y),
            .x = steps(x * layer.cell_size.width, layer.offset.x)};
}

Spot ChunkGrid::spot_of(Point chunk, Point within) const {
    return {.y = origin_.y + std::int64_t{chunk.y} * chunk_size_.height + within.y,
            .x = origin_.x + std::int64_t{chunk.x} * chunk_size_.width + within.x};
}

Vec2 ChunkGrid::pixel_of(Spot spot) const {
    return {static_cast<double>(spot.x) / steps_per_pixel_,
            static_cast<double>(spot.y) / steps_per_pixel_};
}

Point ChunkGrid::corner_in(Point chunk, const LayerGrid& layer, std::int64_t x,
                           std::int64_t y) const {
    const Spot corner = corner_of(layer, x, y);
    const Spot base = spot_of(chunk, {});
    return {static_cast<std::int32_t>(corner.x - base.x),
            static_cast<std::int32_t>(corner.y - base.y)};
}

Rect ChunkGrid::cells_of(Point chunk, const LayerGrid& layer) const {
    const Spot base = spot_of(chunk, {});
    const Spot zero = corner_of(layer, 0, 0);
    const auto [x, width] = cells_starting_in(base.x - zero.x, chunk_size_.width,
                                              layer.cell_size.width * steps_per_pixel_);
    const auto [y, height] = cells_starting_in(base.y - zero.y, chunk_size_.height,
                                               layer.cell_size.height * steps_per_pixel_);
    return {x, y, width, height};
}

std::pair<Point, Point> ChunkGrid::chunks_of(Rect cells, const LayerGrid& layer) const {
    const auto chunk_at = [&](std::int64_t x, std::int64_t y) {
        const Spot spot = corner_of(layer, x, y);
        return Point{
            static_cast<std::int32_t>(divide_down(spot.x - origin_.x, chunk_size_.width)),
            static_cast<std::int32_t>(divide_down(spot.y - origin_.y, chunk_size_.height))};
    };
    return {chunk_at(cells.x, cells.y), chunk_at(cells.right() - 1, cells.bottom() - 1)};
}

void ChunkGrid::add_chunks(const LayerReader& reader, std::optional<Rect> area,
                           ChunkSet& chunks) const {
    for (const Rect block : reader.blocks(area)) {
        const auto [first, last] = chunks_of(block, reader.grid());
        for (Point chunk = first; chunk.y <= last.y; ++chunk.y) {
            for (chunk.x = first.x; chunk.x <= last.x; ++chunk.x) chunks.insert(chunk);
        }
    }
}

}  // namespace tileloom::collision
