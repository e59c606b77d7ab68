#include <benchmark/benchmark.h>

#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/formats/dress_rules.hpp>

// The rules of LDtk's platformer sample, on its first level repeated.
namespace tileloom::dress_ldtk_bench {
namespace {

struct Scene {
    Map map;
    DressRules rules;
};

Result<Scene> platformer(std::int32_t side) {
    const auto level =
        load_map(TILELOOM_SOURCE_DIR "/../shared/corpus/ldtk/Typical_2D_platformer_example.ldtk");
    const auto rules = level ? dress_rules_of(*level) : level.error();
    if (!rules) return rules.error();
    Result<Map> map = Map::create({{side, side}, level->projection()});
    const auto layer = map ? map->add_value_layer({"Collisions"}) : map.error();
    if (!layer) return layer.error();
    const Grid<std::int32_t>& sample = level->find_layer("Collisions values")->values()->values;
    Grid<std::int32_t>& values = (*layer)->values()->values = Grid<std::int32_t>({side, side});
    for (const Point cell : CellsIn(values.size()))
        values[cell] = sample[wrapped(cell, sample.size())];
    return Scene{*std::move(map), rules->value()};
}

/// From a map of values alone, so that making the planes and their chunks counts.
void dress_ldtk(benchmark::State& state) {
    const auto side = static_cast<std::int32_t>(state.range(0));
    Result<Scene> scene = platformer(side);
    if (!scene) {
        state.SkipWithError(scene.error().message.c_str());
        return;
    }
    Map& map = scene->map;
    while (state.KeepRunning()) {
        if (!dress(map, scene->rules)) state.SkipWithError("dressing failed");
        state.PauseTiming();
        state.counters["layers"] = static_cast<double>(map.layers().size());
        while (map.layers().size() > 1) map.remove_layer(map.layers().back().id());
        state.ResumeTiming();
    }
    state.SetItemsProcessed(state.iterations() * side * side);
}

/// Digs or fills a cell anywhere in the map, and then puts it back.
void dress_ldtk_edit(benchmark::State& state) {
    const auto side = static_cast<std::int32_t>(state.range(0));
    Result<Scene> scene = platformer(side);
    auto dresser = scene ? Dresser::create(scene->map, scene->rules) : scene.error();
    if (!dresser) {
        state.SkipWithError(dresser.error().message.c_str());
        return;
    }
    Layer& layer = *scene->map.find_layer(1U);
    std::int32_t former = 0;
    for (std::uint64_t edit = 0; state.KeepRunning(); ++edit) {
        const std::uint64_t place = derive_seed(1, edit / 2);
        const Point cell{static_cast<std::int32_t>(place % side),
                         static_cast<std::int32_t>(place / side % side)};
        std::int32_t& value = layer.values()->values[cell];
        former = std::exchange(value, edit % 2 == 1 ? former : static_cast<int>(value == 0));
        if (!dresser->update(layer, Rect::at(cell, {1, 1}))) state.SkipWithError("the edit failed");
    }
}

// 810 squared is ten times 256 squared.
BENCHMARK(dress_ldtk)->Arg(256)->Arg(810)->Unit(benchmark::kMillisecond);
BENCHMARK(dress_ldtk_edit)->Arg(256)->Arg(2048)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace tileloom::dress_ldtk_bench
