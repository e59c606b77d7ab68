#include <benchmark/benchmark.h>

#include <functional>
#include <utility>
#include <vector>

#include <tileloom/rules/automaton.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/distance.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/join.hpp>
#include <tileloom/rules/locks.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/pick.hpp>
#include <tileloom/rules/prune.hpp>
#include <tileloom/rules/regions.hpp>

namespace tileloom::rules {
namespace {

constexpr Tag cave{0};
constexpr Field depth{0};

Stage dig_caves() {
    return run_automaton("caves", {.tag = cave, .fill = 0.57, .rounds = 6});
}

Stage pick_corner(const char* type, double direction) {
    return pick_cells(type, {{type}, cave, (position_x() + position_y()) * direction});
}

/// Times `work` on a square of caves, fresh each time, after the stages in `before`.
void on_caves(benchmark::State& state, std::vector<Stage> before,
              const std::function<bool(Board&)>& work) {
    const auto side = static_cast<std::int32_t>(state.range(0));
    before.insert(before.begin(), dig_caves());
    Board board = *Board::create({{"cave"}, {"depth"}}, {0, 0, side, side}, 1);
    bool sound = run_stages(board, before).has_value();
    const Mask cells = board[cave].copy();
    const Markers markers = board.markers;
    while (state.KeepRunning()) {
        sound = work(board) && sound;
        state.PauseTiming();
        board[cave].write(board.area(), cells.cells());
        board.markers = markers;
        state.ResumeTiming();
    }
    if (!sound) state.SkipWithError("a stage failed");
    state.SetItemsProcessed(state.iterations() * side * side);
}

void regions_stage(benchmark::State& state, const Stage& stage, std::vector<Stage> before = {}) {
    on_caves(state, std::move(before),
             [&](Board& board) { return run_stages(board, {&stage, 1}).has_value(); });
}

std::size_t count_by_flooding(Mask left) {
    std::size_t count = 0;
    std::vector<Point> stack;
    for (std::size_t index = 0; index < left.cells().size(); ++index) {
        if (left.cells()[index] == 0) continue;
        ++count;
        for (stack = {left.cell_at(index)}; !stack.empty();) {
            const Point cell = stack.back();
            stack.pop_back();
            for (const Side side : all_sides) {
                const Point next = cell + step(side);
                if (left.area().contains(next) && std::exchange(left[next], 0) != 0)
                    stack.push_back(next);
            }
        }
    }
    return count;
}

void regions_baseline_flood_fill(benchmark::State& state) {
    on_caves(state, {}, [](Board& board) { return count_by_flooding(board[cave].copy()) > 0; });
}

void regions_count(benchmark::State& state) {
    on_caves(state, {}, [](Board& board) { return count_regions(board[cave]) > 0; });
}

/// Runs of cells are far longer here than in caves.
void regions_count_islands(benchmark::State& state) {
    on_caves(state, {clear_tag("", cave, {}), set_tag("", cave, noise({.octaves = 3}) > 0.5)},
             [](Board& board) { return count_regions(board[cave]) > 0; });
}

void cave_sizes(benchmark::internal::Benchmark* scene) {
    scene->Arg(64)->Arg(256)->Arg(2048)->Unit(benchmark::kMillisecond);
}

BENCHMARK(regions_baseline_flood_fill)->Apply(cave_sizes);
BENCHMARK(regions_count)->Apply(cave_sizes);
BENCHMARK(regions_count_islands)->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, automaton, dig_caves())->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, prune, prune_regions("", {cave, 30}))->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, straight, straight_distance("", {depth, cave, 8}))
    ->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, walk, walking_distance("", {depth, within({0, 0, 1, 1})}))
    ->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, join, join_regions("", {cave}))->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, pick, pick_cells("", {.where = cave}))->Apply(cave_sizes);
BENCHMARK_CAPTURE(regions_stage, lock, place_locks("", {of_type("start"), of_type("goal"), cave}),
                  {join_regions("", {cave}), pick_corner("start", -1), pick_corner("goal", 1)})
    ->Apply(cave_sizes);

}  // namespace
}  // namespace tileloom::rules
