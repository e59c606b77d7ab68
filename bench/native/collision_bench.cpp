#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include <tileloom/collision/outlines.hpp>
#include <tileloom/collision/tracker.hpp>
#include <tileloom/core/random.hpp>

namespace tileloom::collision_bench {
namespace {

enum class Walls : std::uint8_t { square, sloped };

/// Half noise, then four passes of "rock if five of the nine are". Outside is rock.
Grid<std::uint8_t> cave_rock(std::int32_t side) {
    Grid<std::uint8_t> rock({side + 2, side + 2}, 1);
    for (int pass = 0; pass <= 4; ++pass) {
        const Grid<std::uint8_t> before = rock;
        for (Point cell{1, 1}; cell.y <= side; ++cell.y) {
            for (cell.x = 1; cell.x <= side; ++cell.x) {
                int count = 0;
                for (int i = 0; i < 9; ++i) count += before[cell + Point{i % 3 - 1, i / 3 - 1}];
                const bool is_rock = pass == 0 ? derive_seed(1, cell) % 2 == 0 : count >= 5;
                rock[cell] = is_rock ? 1 : 0;
            }
        }
    }
    return rock;
}

/// With sloped walls, a triangle fills each inner corner.
Tile cave_tile(const Grid<std::uint8_t>& rock, Point cell, Walls walls) {
    const auto beside = [&](Side side) { return rock[cell + step(side)] != 0; };
    if (rock[cell] != 0) return *Tile::pack(0);
    const bool is_corner =
        beside(Side::left) != beside(Side::right) && beside(Side::up) != beside(Side::down);
    if (walls == Walls::square || !is_corner) return {};
    return *Tile::pack(1, 0, {.flip_x = beside(Side::left), .flip_y = beside(Side::up)});
}

Map cave_map(std::int64_t cells_a_side, Walls walls) {
    const auto side = static_cast<std::int32_t>(cells_a_side);
    TilesetSettings tileset{.name = "cave", .sheet = ImageSource{}, .tile_size = {16, 16}};
    tileset.tiles[0].collision = {{.shape = {.size = {16, 16}}}};
    tileset.tiles[1].collision = {
        {.shape = {.kind = ShapeKind::polygon, .points = {{0, 16}, {16, 0}, {16, 16}}}}};
    Map map = *Map::create({.size = {side, side}});
    static_cast<void>(map.add_tileset(*Tileset::create(tileset)));
    TileLayer& layer = *(*map.add_tile_layer({"rock"}))->tiles();

    const Grid<std::uint8_t> rock = cave_rock(side);
    for (Point cell; cell.y < side; ++cell.y) {
        for (cell.x = 0; cell.x < side; ++cell.x)
            static_cast<void>(layer.set_tile(cell, cave_tile(rock, cell + Point{1, 1}, walls)));
    }
    return map;
}

/// Toggles a cell anywhere and updates. Then it puts the cell back, so that the cave stays a cave.
/// The small map is the baseline for the large one.
void collision_update(benchmark::State& state, Walls walls) {
    Map map = cave_map(state.range(0), walls);
    TileLayer& layer = *map.find_layer("rock")->tiles();
    CollisionTracker tracker;
    static_cast<void>(tracker.update(map));

    Random random(7);
    const auto coordinate = [&] {
        return static_cast<std::int32_t>(random.below(map.size().width));
    };
    Point cell;
    Tile original;
    bool is_edited = false;
    double changed_chunks = 0;
    for ([[maybe_unused]] auto iteration : state) {
        Tile tile = original;
        if (!is_edited) {
            cell = {coordinate(), coordinate()};
            original = layer.tile_at(cell);
            tile = original.empty() ? *Tile::pack(0) : Tile{};
        }
        is_edited = !is_edited;
        static_cast<void>(layer.set_tile(cell, tile));
        changed_chunks += static_cast<double>(tracker.update(map)->size());
    }
    state.counters["chunks"] = {changed_chunks, benchmark::Counter::kAvgIterations};
}

void collision_rectangles(benchmark::State& state, Walls walls) {
    const Map map = cave_map(state.range(0), walls);
    for ([[maybe_unused]] auto iteration : state)
        state.counters["rects"] = static_cast<double>(extract_collision(map)->rects.size());
}

void collision_outlines(benchmark::State& state, Walls walls) {
    const Map map = cave_map(state.range(0), walls);
    for ([[maybe_unused]] auto iteration : state)
        state.counters["loops"] = static_cast<double>(trace_outlines(map)->loops.size());
}

/// A fixed count, or the large map would be built again for each trial run.
void at_two_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(256)->Arg(4096)->Iterations(4000)->Unit(benchmark::kMicrosecond);
}

void whole_map(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(2048)->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(collision_update, square, Walls::square)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(collision_update, sloped, Walls::sloped)->Apply(at_two_sizes);
BENCHMARK_CAPTURE(collision_rectangles, square, Walls::square)->Apply(whole_map);
BENCHMARK_CAPTURE(collision_outlines, square, Walls::square)->Apply(whole_map);
BENCHMARK_CAPTURE(collision_outlines, sloped, Walls::sloped)->Apply(whole_map);

}  // namespace
}  // namespace tileloom::collision_bench
