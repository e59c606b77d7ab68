#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include <tileloom/core/random.hpp>

#include "blocks/block_layout.hpp"
#include "blocks/block_scales.hpp"
#include "cell_limits.hpp"
#include "endless/section.hpp"

namespace tileloom::wfc {

/// Solves section after section with the same working memory. For one thread at a time.
class SectionSolver {
public:
    /// The arguments must outlive the solver.
    SectionSolver(const Adjacency& adjacency, const Background& background,
                  const EndlessOptions& options)
        : adjacency_(adjacency),
          background_(background),
          options_(options),
          own_tables_(adjacency),
          solver_(PatchSolver::create(adjacency, own_tables_)),
          numbers_({endless_chunk_side + 1, endless_chunk_side + 1}) {}

    /// Solves the shape at `place` again, within the tiles that `section` has around the shape.
    /// `limits` cover the section's area, and may be null. After a request to stop, the result must
    /// not be used.
    void solve(SectionPlace place, const CellLimits* limits, const std::stop_token& stop,
               Section& section) {
        Task task{place.shape(), place.core(), limits, stop, section.tiles};
        task.shape.middle = task.core.middle = task.shape.middle - section.area.origin();
        const auto [width, height] = section.area.size();
        const Block whole{{1, width - 1, 1, width - 1}, {1, height - 1, 1, height - 1}};
        const std::uint64_t seed = derive_seed(derive_seed(options_.seed, "endless"), place.index);

        if (limits) solver_->use(limits->tables());
        section.flawed |= solve_or_subdivide(whole, scales_for(background_), seed, stop,
                                             std::bind_front(&SectionSolver::solve_part, this,
                                                             std::cref(task))) != 0;
        if (limits) solver_->use(own_tables_);
    }

private:
    /// The arguments of one `solve`, with cells counted from the corner of the section's area.
    struct Task {
        Octagon shape;
        Octagon core;
        const CellLimits* limits;
        const std::stop_token& stop;
        TileGrid& tiles;
    };

    bool solve_part(const Task& task, const Block& part, const Scale& scale, std::uint64_t seed) {
        lay_out(task, part);
        if (rows_.empty()) return true;
        if (task.limits) add_limits(task, part);
        if (!scale.solve(*solver_, patch_, adjacency_, options_.order, options_.effort, seed,
                         task.stop))
            return false;
        for (const Rect& row : rows_)
            solver_->read(numbers_[row.origin()], task.tiles.row(row.y).subspan(row.x, row.width));
        return true;
    }

    void lay_out(const Task& task, const Block& part) {
        constexpr CellIndex outside = UINT32_MAX;
        std::ranges::fill(numbers_.cells(), outside);
        rows_.clear();
        CellIndex count = 0;
        for (std::int32_t y = part.y.begin; y < part.y.end; ++y) {
            const Rect row = intersection(task.shape.row(y), {part.x.begin, y, part.x.length(), 1});
            if (row.empty()) continue;
            rows_.push_back(row);
            for (CellIndex& number : numbers_.row(y).subspan(row.x, row.width)) number = count++;
        }

        patch_.reset(count);
        CellIndex index = 0;
        for (const Rect& row : rows_) {
            for (Point cell = row.origin(); cell.x < row.right(); ++cell.x, ++index) {
                for (const Side side : all_sides) {
                    const CellIndex neighbour = numbers_[cell + step(side)];
                    patch_.neighbours[index][side] = std::min(neighbour, count);
                    if (neighbour == outside)
                        patch_.anchors.push_back({index, side, task.tiles[cell + step(side)]});
                }
            }
        }
    }

    /// As with the blocks of a finite map, an unmet limit outside the core waits for a later
    /// section.
    void add_limits(const Task& task, const Block& part) {
        for (const Rect& row : rows_) {
            const Rect core = part.y.owns(row.y) ? task.core.row(row.y) : Rect{};
            for (Point cell = row.origin(); cell.x < row.right(); ++cell.x) {
                if ((core.contains(cell) && part.x.owns(cell.x)) ||
                    task.limits->allows(cell, task.tiles[cell])) {
                    task.limits->apply(cell, patch_, numbers_[cell]);
                }
            }
        }
    }

    const Adjacency& adjacency_;
    const Background& background_;
    const EndlessOptions& options_;
    TileTables own_tables_;
    std::unique_ptr<PatchSolver> solver_;
    Patch patch_;
    std::vector<Rect> rows_;   ///< The cells of the patch, in its order.
    Grid<CellIndex> numbers_;  ///< Each cell's place in the patch.
};

}  // namespace tileloom::wfc
