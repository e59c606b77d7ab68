#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/recipe/endless_world.hpp>

#include "meter.hpp"

namespace tileloom::endless_recipe_bench {
namespace {

constexpr Size chunk{32, 32};
constexpr std::int32_t chunks_a_side = 32;

Rect chunk_at(Point position) {
    return Rect::at({position.x * chunk.width, position.y * chunk.height}, chunk);
}

/// East across the large window, with that many chunks abreast. The first column is not counted.
void walk(const Recipe& recipe, std::uint64_t seed, std::int32_t abreast, Meter& meter) {
    for (std::int32_t top = 0; top + abreast <= chunks_a_side; top += 8) {
        const EndlessWorld world = *EndlessWorld::create(recipe, seed);
        Meter first;
        for (std::int32_t x = -1; x < chunks_a_side; ++x) {
            for (std::int32_t y = top; y < top + abreast; ++y)
                (x < 0 ? first : meter).run(chunk, [&] {
                    return world.generate(chunk_at({x, y}));
                });
        }
    }
}

/// The requests take turns, so that the machine's noise falls on all alike. `window_ns` is what a
/// cell of a large window costs, and the other counters are multiples of that.
void endless_recipe(benchmark::State& state) {
    const Recipe recipe = *load_recipe(TILELOOM_SOURCE_DIR "/examples/endless/recipe.yaml");
    const Rect large{0, 0, chunks_a_side * chunk.width, chunks_a_side * chunk.height};
    Meter window;
    Meter cold;
    Meter single_file;
    Meter five_abreast;
    std::uint64_t seed = 0;
    while (state.KeepRunning()) {
        ++seed;
        window.run(large.size(), [&] { return generate(recipe, seed, large); });
        walk(recipe, seed, 1, single_file);
        walk(recipe, seed, 5, five_abreast);
        for (std::int32_t step = 0; step < chunks_a_side; ++step)
            cold.run(chunk, [&] { return generate(recipe, seed, chunk_at({step, step})); });
    }
    const double share = window.ns_per_cell();
    state.counters = {{"window_ns", share},
                      {"cold", cold.ns_per_cell() / share},
                      {"walk_single_file", single_file.ns_per_cell() / share},
                      {"walk_five_abreast", five_abreast.ns_per_cell() / share}};
}

BENCHMARK(endless_recipe)->Iterations(6)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tileloom::endless_recipe_bench
