#include "strategy.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include <tileloom/core/random.hpp>

#include "blocks/block_layout.hpp"
#include "blocks/block_scales.hpp"
#include "blocks/worker_pool.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {
namespace {

class BlockSolver {
public:
    BlockSolver(const Problem& problem, TileGrid& tiles)
        : problem_(problem),
          tiles_(tiles),
          solver_(PatchSolver::create(problem.adjacency, problem.limits.tables())) {}

    bool solve(const Block& block, const Scale& scale, std::uint64_t seed) {
        patch_.reset(block.size(), {block.x.loops, block.y.loops});
        add_ring(block);
        if (!problem_.limits.empty()) add_limits(block);
        const bool solved = scale.solve(*solver_, patch_, problem_.adjacency, problem_.order,
                                        problem_.effort, seed, problem_.job.stop);
        if (solved) store(block);
        return solved;
    }

private:
    void add_ring(const Block& block) {
        const Size size = block.size();
        const auto anchor = [&](Point inside, Side side) {
            const Point outside = Point{block.x.begin, block.y.begin} + inside + step(side);
            if (!problem_.wrap && !tiles_.bounds().contains(outside)) return;
            const auto cell = static_cast<CellIndex>(inside.y * size.width + inside.x);
            patch_.anchors.push_back({cell, side, tiles_[wrapped(outside, problem_.size)]});
        };
        for (std::int32_t x = 0; x < size.width && !block.y.loops; ++x) {
            anchor({x, 0}, Side::up);
            anchor({x, size.height - 1}, Side::down);
        }
        for (std::int32_t y = 0; y < size.height && !block.x.loops; ++y) {
            anchor({0, y}, Side::left);
            anchor({size.width - 1, y}, Side::right);
        }
    }

    /// An unmet limit in the margin is left to the block that owns the cell. Here the cell could
    /// lie right against the background, with no room for a transition.
    void add_limits(const Block& block) {
        CellIndex index = 0;
        for (std::int32_t y = block.y.begin; y < block.y.end; ++y) {
            for (std::int32_t x = block.x.begin; x < block.x.end; ++x, ++index) {
                const Point cell = wrapped({x, y}, problem_.size);
                const bool owned = block.x.owns(x) && block.y.owns(y);
                if (owned || problem_.limits.allows(cell, tiles_[cell])) {
                    problem_.limits.apply(cell, patch_, index);
                }
            }
        }
    }

    void store(const Block& block) {
        const auto width = static_cast<CellIndex>(block.x.length());
        CellIndex first = 0;
        for (std::int32_t y = block.y.begin; y < block.y.end; ++y, first += width) {
            const Point start = wrapped({block.x.begin, y}, problem_.size);
            const std::span row = tiles_.row(start.y);
            const CellIndex before_edge = std::min<CellIndex>(width, problem_.size.width - start.x);
            solver_->read(first, row.subspan(start.x, before_edge));
            solver_->read(first + before_edge, row.first(width - before_edge));
        }
    }

    const Problem& problem_;
    TileGrid& tiles_;
    std::unique_ptr<PatchSolver> solver_;
    Patch patch_;
};

std::uint32_t count_plain_blocks(const Phases& phases, const TileGrid& tiles,
                                 const Background& background) {
    const auto is_plain = [&](const Block& block) {
        return background.is_shown(tiles, block.core(), {});
    };
    std::ptrdiff_t count = 0;
    for (const auto& phase : phases) count += std::ranges::count_if(phase, is_plain);
    return static_cast<std::uint32_t>(count);
}

}  // namespace

Solution solve_in_blocks(const Problem& problem, const Background& background) {
    TileGrid tiles = background.tiles_in(Rect::at({}, problem.size));
    const Scales scales = scales_for(background);
    const auto phases = cut_into_phases(whole_map_block(problem.size, problem.wrap),
                                        scales.front().length, scales.front().margin);
    std::size_t total = 0;
    for (const auto& phase : phases) total += phase.size();

    const std::uint64_t seed = derive_seed(problem.seed, "blocks");
    std::atomic<std::uint32_t> unsolved = 0;
    const auto solve = [&](BlockSolver& solver, const Block& block) {
        unsolved += solve_or_subdivide(block, scales, seed, problem.job.stop,
                                       std::bind_front(&BlockSolver::solve, &solver));
    };
    WorkerPool<BlockSolver> workers(problem.job, "solving", total);
    for (const auto& phase : phases) workers.for_each(phase, solve, problem, tiles);
    // A block can count as solved and still hold nothing but background.
    if (!background.mixes_well || (background.is_uniform() && !background.admits_all_tiles))
        unsolved = count_plain_blocks(phases, tiles, background);
    return {std::move(tiles), unsolved};
}

}  // namespace tileloom::wfc
