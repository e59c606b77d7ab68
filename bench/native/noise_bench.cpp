#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <cstdint>
#include <vector>

#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

namespace tileloom::rules::noise_bench {
namespace {

constexpr Rect area{0, 0, 1024, 1024};
constexpr Noise three_octaves{.scale = 40, .octaves = 3};
constexpr Field height{0};
constexpr Tag land{0};
constexpr Labels tiles{0};

void report_cells(benchmark::State& state) {
    state.SetItemsProcessed(state.iterations() * area.size().area());
}

/// Hills, land where they are high, and a marker every 64 cells.
Board hilly_board() {
    Board board = *Board::create({{"land"}, {"height"}, {"tiles"}}, area, 1);
    board[height] = noise(three_octaves).evaluate(board);
    board[land] = (Filter(height) > 0.5).evaluate(board);
    for (std::int32_t i = 0; i < 256; ++i)
        board.markers.add({"village", {center_of({i % 16 * 64, i / 16 * 64})}, 3});
    return board;
}

void fill_blocks(benchmark::State& state, const Filter& filter) {
    const Board board = hilly_board();
    std::vector<float> values(block_cells);
    for ([[maybe_unused]] auto round : state) {
        for_each_block(area, {}, [&](Rect block) {
            filter.fill(board, block, values);
            benchmark::DoNotOptimize(values.data());
            return std::uint64_t{0};
        });
    }
    report_cells(state);
}

/// A `target` of 0 stands for the best that the processor has.
void simplex(benchmark::State& state, std::int64_t target) {
    if (target != 0 && (hwy::SupportedTargets() & target) == 0) {
        state.SkipWithError("this processor lacks the instruction set");
        return;
    }
    hwy::SetSupportedTargetsForTest(target);
    fill_blocks(state, noise(three_octaves));
    hwy::SetSupportedTargetsForTest(0);
}
BENCHMARK_CAPTURE(simplex, best, 0);
BENCHMARK_CAPTURE(simplex, avx2, HWY_AVX2);
BENCHMARK_CAPTURE(simplex, sse4, HWY_SSE4);
BENCHMARK_CAPTURE(simplex, scalar, HWY_BASELINE_SCALAR);

/// Writes blocks of the same size as `fill_blocks` does.
template <typename Sample>
void sample_cells(benchmark::State& state, const Sample& sample) {
    std::vector<float> values(block_cells);
    for ([[maybe_unused]] auto round : state) {
        std::size_t next = 0;
        for (std::int32_t y = 0; y < area.height; ++y) {
            for (std::int32_t x = 0; x < area.width; ++x)
                values[next++ % block_cells] = sample(Point{x, y});
        }
        benchmark::DoNotOptimize(values.data());
    }
    report_cells(state);
}

void ask_cells(benchmark::State& state, const Filter& filter) {
    const Board board = hilly_board();
    sample_cells(state, [&](Point cell) { return filter.at(board, cell); });
}

Filter island() {
    return Filter(height) * (1.0 - smoothstep(0.6, 1.0, position_x() / 1024.0)) + 0.1;
}

BENCHMARK_CAPTURE(fill_blocks, random, random(1));
BENCHMARK_CAPTURE(fill_blocks, arithmetic, island());
BENCHMARK_CAPTURE(fill_blocks, select, select(land&& Filter(height) < 0.7, height, 0.0));
BENCHMARK_CAPTURE(fill_blocks, checked, select(land, checked(height, cancellation()), 0.0));
BENCHMARK_CAPTURE(fill_blocks, pow, pow(height, 1.5));
BENCHMARK_CAPTURE(fill_blocks, sin, sin(height));
BENCHMARK_CAPTURE(fill_blocks, modulo, modulo(height, 0.1));
BENCHMARK_CAPTURE(fill_blocks, curve, curve(height, {{0, 0}, {0.4, 0.1}, {0.6, 0.8}, {1, 1}}));
BENCHMARK_CAPTURE(fill_blocks, slope_angle, slope_angle(height));
BENCHMARK_CAPTURE(fill_blocks, antialias, antialias(height));
BENCHMARK_CAPTURE(fill_blocks, blur_4, blur(height, 4));
BENCHMARK_CAPTURE(fill_blocks, dilate_4, dilate(height, 4));
BENCHMARK_CAPTURE(fill_blocks, near_3, indicator(near_cells(land, 3)));
BENCHMARK_CAPTURE(fill_blocks, neighbours, count_neighbours(land));
BENCHMARK_CAPTURE(fill_blocks, markers, count_markers(any_marker(), 8));
BENCHMARK_CAPTURE(ask_cells, simplex, noise(three_octaves));
BENCHMARK_CAPTURE(ask_cells, arithmetic, island());
BENCHMARK_CAPTURE(ask_cells, slope, slope(height));
BENCHMARK_CAPTURE(ask_cells, removal, indicator(removal_preserves_connectivity(land)));

void paint(benchmark::State& state, const Filter& first_weight) {
    Board board = hilly_board();
    const std::vector stages{
        paint_labels("grass", tiles, {{1, first_weight}, {2, 0.3}, {3, 0.1}, {4, 0.1}}, land)};
    for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(run_stages(board, stages));
    report_cells(state);
}
BENCHMARK_CAPTURE(paint, constant_weights, 1.0);
BENCHMARK_CAPTURE(paint, varying_weights, height);

}  // namespace
}  // namespace tileloom::rules::noise_bench
