#include <set>

#include <tileloom/core/random.hpp>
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

/// A square of chunks, `side` wide, moves a chunk at a time and asks for those that it newly
/// covers. With `turn_every`, it then turns left or right. Its first place is not counted.
void walk(const Recipe& recipe, std::uint64_t seed, std::int32_t side, std::int32_t turn_every,
          Meter& meter) {
    const EndlessWorld world = *EndlessWorld::create(recipe, seed);
    Random random(seed);
    std::set<std::pair<std::int32_t, std::int32_t>> asked;
    Point corner;
    Side heading = all_sides[seed % 4];
    Meter first;
    for (std::int32_t steps = 0; asked.size() < 600; ++steps, corner = corner + step(heading)) {
        for (std::int32_t index = 0; index < side * side; ++index) {
            const Point position = corner + Point{index % side, index / side};
            if (!asked.emplace(position.x, position.y).second) continue;
            (steps == 0 ? first : meter).run(chunk, [&] {
                return world.generate(chunk_at(position));
            });
        }
        if (turn_every > 0 && steps % turn_every == 0)
            heading = all_sides[(heading + 1 + 2 * random.below(2)) % 4];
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
    Meter turning;
    std::uint64_t seed = 0;
    while (state.KeepRunning()) {
        ++seed;
        window.run(large.size(), [&] { return generate(recipe, seed, large); });
        walk(recipe, seed, 1, 0, single_file);
        walk(recipe, seed, 5, 0, five_abreast);
        walk(recipe, seed, 5, 8, turning);
        for (std::int32_t step = 0; step < chunks_a_side; ++step)
            cold.run(chunk, [&] { return generate(recipe, seed, chunk_at({step, step})); });
    }
    const double share = window.ns_per_cell();
    state.counters = {{"window_ns", share},
                      {"cold", cold.ns_per_cell() / share},
                      {"walk_single_file", single_file.ns_per_cell() / share},
                      {"walk_five_abreast", five_abreast.ns_per_cell() / share},
                      {"walk_turning", turning.ns_per_cell() / share}};
}

BENCHMARK(endless_recipe)->Iterations(8)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tileloom::endless_recipe_bench
