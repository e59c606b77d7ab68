#include <benchmark/benchmark.h>

#include <array>
#include <vector>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/placement.hpp>
#include <tileloom/rules/themes.hpp>

namespace tileloom::rules {
namespace {

constexpr Tag dry_land{3};

Stage plant_trees() {
    return place_by_rules("trees", {{{dry_land, place_marker({"tree"}), 0.05, Rotations::none}}});
}

/// Three themes, each with a terrain layer of its own and one that they share.
std::vector<Stage> biome_stages() {
    const auto becoming = [](const char* type) {
        return sequence({set_type(type), replace_marker()});
    };
    const Action kinds = choose_evenly({becoming("oak"), becoming("pine"), remove_marker()});
    std::vector<Theme> themes(3);
    for (std::uint32_t index = 0; index < 3; ++index) {
        themes[index] = {std::to_string(index),
                         Tag{index},
                         {{{Field{index}}, 3}, {{Field{3}}, 1}},
                         {{.markers = of_type("tree"), .action = kinds}}};
    }
    return theme_stages("biomes", themes, Blend::across(6));
}

/// Times a stage on a square with biomes some 60 cells across, and trees in one cell of twenty.
void themes_stage(benchmark::State& state, const Stage& stage) {
    const auto side = static_cast<std::int32_t>(state.range(0));
    Board board = *Board::create({{"a", "b", "c", "land", "x", "y"}, {"a", "b", "c", "d"}},
                                 {0, 0, side, side}, 1);
    const Filter wet = noise({60});
    const std::vector before{
        set_tag("a", Tag{0}, wet < 0.4),  set_tag("b", Tag{1}, wet >= 0.4 && wet < 0.6),
        set_tag("c", Tag{2}, wet >= 0.6), set_tag("land", dry_land, {}),
        biome_stages().front(),           plant_trees()};
    bool sound = run_stages(board, before).has_value();
    const Markers trees = board.markers;
    while (state.KeepRunning()) {
        sound = run_stages(board, {&stage, 1}).has_value() && sound;
        state.PauseTiming();
        board.markers = trees;
        std::ranges::fill(board[dry_land].cells(), 1);
        state.ResumeTiming();
    }
    if (!sound) state.SkipWithError("a stage failed");
    state.SetItemsProcessed(state.iterations() * side * side);
}

/// The baseline for terrain: the same shares, with a search for the edge around each cell.
Stage blend_cell_by_cell() {
    return {"blend", {}, [](Board& board, std::uint64_t, const Job& job) {
                const AreaIndex index(board, {Tag{0}, Tag{1}, Tag{2}}, Blend::across(6), job);
                for (std::size_t at = 0; at < board[dry_land].cells().size(); ++at) {
                    const Point cell = board[dry_land].cell_at(at);
                    const std::array parts{index.influence(0, cell), index.influence(1, cell),
                                           index.influence(2, cell)};
                    for (std::uint32_t layer = 0; layer < 3; ++layer)
                        board[Field{layer}][cell] =
                            0.75F * parts[layer] / (parts[0] + parts[1] + parts[2]);
                    board[Field{3}][cell] = 0.25F;
                }
                return std::uint64_t{0};
            }};
}

void small_and_large_boards(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(256)->Arg(2048)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(themes_stage, terrain, biome_stages().front())->Apply(small_and_large_boards);
BENCHMARK_CAPTURE(themes_stage, terrain_baseline, blend_cell_by_cell())
    ->Apply(small_and_large_boards);
BENCHMARK_CAPTURE(themes_stage, markers, biome_stages().back())->Apply(small_and_large_boards);
BENCHMARK_CAPTURE(themes_stage, leading,
                  tag_leading("lead", {{Tag{4}, Field{0}}, {Tag{5}, Field{1}}}, {0.7}))
    ->Apply(small_and_large_boards);
BENCHMARK_CAPTURE(themes_stage, place, plant_trees())->Apply(small_and_large_boards);
BENCHMARK_CAPTURE(themes_stage, block, block_under_markers("block", of_type("tree"), {dry_land}))
    ->Apply(small_and_large_boards);

}  // namespace
}  // namespace tileloom::rules
