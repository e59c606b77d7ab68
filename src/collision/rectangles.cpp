#include "layer_reader.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "context.hpp"

namespace tileloom {
namespace collision {
namespace {

struct CellBlock {
    Run top;
    std::int64_t bottom = 0;
};

std::pair<std::int64_t, std::int64_t> start_of(const Run& run) {
    return {run.y, run.left};
}

bool is_claimed(const std::vector<Run>& runs, const Run& cell) {
    const auto later = std::ranges::upper_bound(runs, start_of(cell), {}, start_of);
    return later != runs.begin() && later[-1].y == cell.y && later[-1].right > cell.left;
}

/// A tall tile or a draw offset can put a whole-cell box on another cell, which it takes if free.
void settle_displaced_boxes(Reading& reading, const Context& context) {
    std::vector<Run> settled;
    std::set<std::pair<std::int64_t, std::int64_t>> taken;
    std::erase_if(reading.loose, [&](const PlacedPart& placed) {
        const std::optional<Point>& way = placed.part->fills;
        if (!way || context.is_stopped()) return false;
        const std::int64_t x = std::int64_t{placed.cell.x} + way->x;
        const Run cell{std::int64_t{placed.cell.y} + way->y, x, x + 1, placed.part->surface};
        if (is_claimed(reading.runs, cell) || !taken.insert(start_of(cell)).second) return false;
        settled.push_back(cell);
        return true;
    });
    if (settled.empty()) return;
    settled.insert(settled.end(), reading.runs.begin(), reading.runs.end());
    sort_until_stopped(settled, context,
                       [](const Run& a, const Run& b) { return start_of(a) < start_of(b); });
    reading.runs.clear();
    for (const Run& run : settled) append(reading.runs, run);
}

/// Gives what a scan gives that grows each free cell right and then down, but needs no grid: a
/// block grows into a row just when one run lies under all of it, and the rest starts new blocks.
std::vector<CellBlock> merge_greedily(const std::vector<Run>& runs) {
    std::vector<CellBlock> blocks;
    std::vector<std::size_t> above;  // The blocks that reach the row before, from the left.
    std::vector<std::size_t> here;
    std::size_t next = 0;
    const auto start_block = [&](Run run, std::int64_t right) {
        if (run.left == right) return;
        run.right = right;
        here.push_back(blocks.size());
        blocks.push_back({run, run.y + 1});
    };
    std::int64_t row = 0;
    for (Run run : runs) {
        if (std::exchange(row, run.y) != run.y) {
            above.swap(here);
            here.clear();
            next = 0;
        }
        for (; next < above.size() && blocks[above[next]].top.right <= run.right; ++next) {
            const auto [top, bottom] = blocks[above[next]];
            if (bottom != run.y || top.left < run.left || top.surface != run.surface) continue;
            if (is_one_way(run.surface)) continue;
            start_block(run, top.left);
            ++blocks[above[next]].bottom;
            here.push_back(above[next]);
            run.left = top.right;
        }
        start_block(run, run.right);
    }
    return blocks;
}

std::vector<CellBlock> single_cells(const std::vector<Run>& runs) {
    std::vector<CellBlock> blocks;
    for (const Run& run : runs) {
        for (std::int64_t x = run.left; x < run.right; ++x)
            blocks.push_back({{run.y, x, x + 1, run.surface}, run.y + 1});
    }
    return blocks;
}

Vec2 pixels_of(const LayerGrid& grid, std::int64_t columns, std::int64_t rows) {
    return Vec2{static_cast<double>(columns), static_cast<double>(rows)} * to_vec2(grid.cell_size);
}

}  // namespace

void add_geometry(LayerReader& reader, std::optional<Rect> area, const Context& context,
                  CollisionGeometry& geometry) {
    const LayerGrid& grid = reader.grid();
    Reading reading = reader.read(area);
    settle_displaced_boxes(reading, context);

    const std::vector<CellBlock> blocks =
        context.options().merge ? merge_greedily(reading.runs) : single_cells(reading.runs);
    if (geometry.rects.empty()) geometry.rects.reserve(blocks.size());
    for (const auto& [top, bottom] : blocks) {
        if (context.is_stopped()) return;
        geometry.rects.push_back({Box::at(grid.offset + pixels_of(grid, top.left, top.y),
                                          pixels_of(grid, top.right - top.left, bottom - top.y)),
                                  context.class_of(top.surface), is_one_way(top.surface)});
    }
    if (geometry.shapes.empty()) geometry.shapes.reserve(reading.loose.size());
    for (const auto& [part, cell] : reading.loose) {
        if (context.is_stopped()) return;
        if (part->is_piece) continue;
        Shape shape = part->shape;
        shape.position = shape.position + grid.offset;
        if (reader.layer().tiles())
            shape.position = shape.position + pixels_of(grid, cell.x, cell.y);
        geometry.shapes.push_back({std::move(shape), context.class_of(part->surface),
                                   is_one_way(part->surface), reader.layer().id(), cell,
                                   part->source});
    }
}

}  // namespace collision

Result<CollisionGeometry> extract_collision(const Map& map, const CollisionOptions& options,
                                            const Job& job) {
    collision::Context context(options, collision::Product::shapes, job.stop);
    auto readers = open_layers(map, context);
    if (!readers) return readers.error();
    CollisionGeometry geometry;
    for (collision::LayerReader& reader : *readers) add_geometry(reader, {}, context, geometry);
    if (const Status shapes = context.take_status(); !shapes) return shapes.error();
    return geometry;
}

}  // namespace tileloom
