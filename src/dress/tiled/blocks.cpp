#include "tiled/blocks.hpp"

#include <set>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

/// With a usual margin, a row of it fills eight words. Both sides are whole chunks.
constexpr Size least_block{480, 160};
constexpr std::int64_t most_dense_cells = std::int64_t{1} << 28;
/// A few far tiles can give an infinite map any size.
constexpr std::int64_t most_dense_infinite_cells = std::int64_t{1} << 26;

}  // namespace

Result<std::vector<Rect>> blocks_of(const Scene& scene, Rect area,
                                    const std::vector<const TileLayer*>& also) {
    const Plan& plan = *scene.plan;
    const bool is_unbounded = plan.reach.unbounded_rule.has_value();
    const bool is_dense = is_unbounded || plan.matches_emptiness;
    const std::int64_t limit =
        plan.binding.is_infinite ? most_dense_infinite_cells : most_dense_cells;
    const std::int32_t scale = 1 + plan.reach.margin / 32;
    const auto [width, height] = Size{least_block.width * scale, least_block.height * scale};
    const bool is_one_block = is_unbounded || (area.width <= width && area.height <= height);
    if (is_dense && area.size().area() > limit) {
        return Error(ErrorCode::invalid_input,
                     "these rules must try every cell, and the map spans " +
                         to_string(area.size()) + ", more than the limit of " +
                         count_of(static_cast<std::uint64_t>(limit), "cell"));
    }
    if (area.empty()) return std::vector<Rect>();
    if (is_one_block) return std::vector{area};

    std::set<Point, ReadingOrder> positions;
    const auto add = [&](Rect cells) {
        cells = intersection(cells, area);
        if (cells.empty()) return;
        const Point first{floor_div(cells.x, width), floor_div(cells.y, height)};
        const Point last{floor_div(cells.x + cells.width - 1, width),
                         floor_div(cells.y + cells.height - 1, height)};
        for (const Point position : CellsIn(enclosing(cell_rect(first), cell_rect(last))))
            positions.insert(position);
    };
    if (is_dense) add(area);
    for (const auto* layers : {&scene.layers, &also}) {
        for (const TileLayer* layer : *layers) {
            if (layer == nullptr || is_dense) continue;
            for (const Chunk* chunk : layer->chunks_touching(grown(area, plan.reach.margin)))
                add(grown(chunk->area, plan.reach.margin));
        }
    }
    std::vector<Rect> blocks;
    blocks.reserve(positions.size());
    for (const Point position : positions)
        blocks.push_back(
            intersection({position.x * width, position.y * height, width, height}, area));
    return blocks;
}

Status draw_blocks(const Scene& scene, std::span<const Rect> blocks, const Job& job, Canvas& canvas,
                   std::span<Piece> pieces) {
    const std::size_t threads = std::min(
        blocks.size(), job.executor ? std::max<std::size_t>(job.executor->concurrency(), 1) : 1);
    job.for_each(threads, [&](std::size_t thread) {
        Canvas own;
        for (std::size_t index = thread; index < blocks.size(); index += threads) {
            if (job.stop.stop_requested()) return;
            (thread == 0 ? canvas : own).draw(scene, blocks[index], pieces[index], job.stop);
        }
    });
    if (job.stop.stop_requested()) return cancellation();
    for (const auto& [outcome, error] : scene.plan->missing_art) {
        for (const Piece& piece : pieces) {
            if (piece.uses[outcome] > 0) return *error;
        }
    }
    return {};
}

}  // namespace tileloom::dressing::automap
