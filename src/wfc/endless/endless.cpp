#include <tileloom/wfc/endless.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

#include "blocks/worker_pool.hpp"
#include "endless/chunk_maker.hpp"
#include "problem.hpp"

namespace tileloom::wfc {
namespace {

/// A row of chunks that one thread solves from left to right, and how that went.
struct ChunkRun {
    Point first;
    std::int32_t length = 0;
    std::uint32_t flawed = 0;
    std::optional<Point> unmet;
    Status status;
};

/// Orders the chunks in narrow columns, top to bottom, so that the row above is still cached.
std::vector<ChunkRun> runs_over(Rect window) {
    constexpr std::int32_t longest = 16;
    const auto chunk_of = [](Point cell) {
        return Point{floor_div(cell.x, endless_chunk_side), floor_div(cell.y, endless_chunk_side)};
    };
    const Point first = chunk_of(window.origin());
    const Point last = chunk_of(window.origin() + Point{window.width - 1, window.height - 1});
    std::vector<ChunkRun> runs;
    for (std::int32_t x = first.x; x <= last.x; x += longest) {
        for (std::int32_t y = first.y; y <= last.y; ++y)
            runs.push_back({{x, y}, std::min(longest, last.x + 1 - x)});
    }
    return runs;
}

Status check_window(Rect window) {
    if (Status fits = check_size(window.size()); !fits) return fits;
    if (std::min(window.x, window.y) >= -max_endless_coordinate &&
        std::max(window.right(), window.bottom()) <= max_endless_coordinate) {
        return {};
    }
    return Error(ErrorCode::invalid_input,
                 "the " + to_string(window.size()) + " window at " + to_string(window.origin()) +
                     " is too far out",
                 "keep it within " + std::to_string(max_endless_coordinate) +
                     " cells of (0, 0) on both axes");
}

Status find_unmet(const EndlessPlane& plane, const Section& chunk, Rect part, ChunkRun& run) {
    const auto limits = plane.limits_in(part);
    if (!limits) return limits.error();
    TileGrid tiles(part.size());
    copy_cells(chunk, part, part, tiles);
    if (const auto cell = limits->first_unmet(tiles)) run.unmet = part.origin() + *cell;
    return {};
}

Status solve_run(const EndlessPlane& plane, ChunkMaker& maker, ChunkRun& run, Rect window,
                 TileGrid& tiles) {
    for (Point chunk = run.first; chunk.x < run.first.x + run.length; ++chunk.x) {
        const ChunkMaker::Made made = maker.make(chunk);
        if (!made) return made.error();
        const Section& section = **made;
        const Rect part = intersection(
            window, Rect::at(section.area.origin(), {endless_chunk_side, endless_chunk_side}));
        copy_cells(section, part, window, tiles);
        if (!section.flawed) continue;
        ++run.flawed;
        if (!plane.options.steer || run.unmet) continue;
        if (Status checked = find_unmet(plane, section, part, run); !checked) return checked;
    }
    return {};
}

template <typename Numbers>
std::uint64_t hash_numbers(std::uint64_t hash, const Numbers& numbers) {
    for (const std::uint64_t number : numbers) hash = derive_seed(hash, number);
    return derive_seed(hash, numbers.size());
}

}  // namespace

Result<EndlessSolver> EndlessSolver::create(const RuleSet& rules, EndlessOptions options) {
    if (const Status sound = check_effort(options.effort); !sound) return sound.error();
    std::optional<Background> background = find_background(Adjacency::of(rules), std::nullopt);
    if (!background) {
        return Error(ErrorCode::invalid_input,
                     "an endless map needs a uniform or periodic background, and none was found in "
                     "these rules",
                     "add a plain tile that fits itself on all four sides, or make a finite map");
    }
    return EndlessSolver(
        std::make_shared<EndlessPlane>(rules, *std::move(background), std::move(options)));
}

Result<Window> EndlessSolver::solve(Rect window, const Job& job) const {
    if (const Status sound = check_window(window); !sound) return sound.error();
    Window result{TileGrid(window.size())};
    std::vector<ChunkRun> runs = runs_over(window);
    const auto work = [&](ChunkMaker& maker, ChunkRun& run) {
        run.status = solve_run(*plane_, maker, run, window, result.tiles);
    };
    WorkerPool<ChunkMaker>(job, "solving", runs.size()).for_each(runs, work, *plane_, job.stop);

    if (job.stop.stop_requested()) return cancellation();
    for (const ChunkRun& run : runs) {
        if (!run.status) return run.status.error();
        result.unsolved_blocks += run.flawed;
        if (!result.unmet) result.unmet = run.unmet;
    }
    return result;
}

std::uint64_t EndlessSolver::rules_hash() const {
    const Adjacency& adjacency = plane_->adjacency();
    const EndlessOptions& options = plane_->options;
    std::uint64_t hash = derive_seed(static_cast<std::uint64_t>(options.order), options.effort);
    hash = hash_numbers(hash, adjacency.weights);
    for (const SideTable& side : adjacency.sides) {
        hash = hash_numbers(hash, side.face_of_tile);
        for (const auto& partners : side.partners_of_face) hash = hash_numbers(hash, partners);
    }
    return hash;
}

}  // namespace tileloom::wfc
