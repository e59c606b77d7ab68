#include <benchmark/benchmark.h>
#include <malloc.h>

#include <utility>

#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::map_bench {
namespace {

constexpr std::int32_t map_side = 1024;

/// Empty half of the time.
Tile tile_from(std::uint64_t bits) {
    return Tile::from_word(static_cast<std::uint32_t>((bits >> 40 & 255) * (bits >> 50 & 1)));
}

class FlatCells {
public:
    Tile read(Point cell) const { return tiles_[cell]; }
    void write(Point cell, Tile tile) { tiles_[cell] = tile; }

private:
    Grid<Tile> tiles_{{map_side, map_side}};
};

/// As a flat array must write if it is to have a revision, as a layer does.
class CountedFlatCells {
public:
    Tile read(Point cell) const { return Tile::from_word(tiles_[cell].word() + revision_); }
    void write(Point cell, Tile tile) {
        revision_ += std::exchange(tiles_[cell], tile) != tile ? 1 : 0;
    }

private:
    Grid<Tile> tiles_{{map_side, map_side}};
    std::uint32_t revision_ = 0;
};

class LayerCells {
public:
    LayerCells() : map_(*Map::create({.size = {map_side, map_side}})) {
        static_cast<void>(map_.add_tileset(
            *Tileset::create({.sheet = ImageSource{.size = {256, 256}}, .tile_size = {16, 16}})));
        layer_ = (*map_.add_tile_layer({"ground"}))->tiles();
    }

    Tile read(Point cell) const { return layer_->tile_at(cell); }
    void write(Point cell, Tile tile) { static_cast<void>(layer_->set_tile(cell, tile)); }

private:
    Map map_;
    TileLayer* layer_;
};

template <typename Cells>
void fill_at_random(Cells& cells) {
    Random random(1);
    for (std::int32_t i = 0; i < map_side * map_side; ++i)
        cells.write({i % map_side, i / map_side}, tile_from(random.next()));
}

/// Both sides pay for one random number an access.
template <typename Access>
void access_at_random(benchmark::State& state, Access access) {
    constexpr std::int64_t batch = 1 << 20;
    Random random(2);
    while (state.KeepRunningBatch(batch)) {
        for (std::int64_t i = 0; i < batch; ++i) {
            const std::uint64_t bits = random.next();
            access(Point{static_cast<std::int32_t>(bits % map_side),
                         static_cast<std::int32_t>((bits >> 16) % map_side)},
                   bits);
        }
        benchmark::ClobberMemory();
    }
}

template <typename Cells>
void tile_reads(benchmark::State& state) {
    Cells cells;
    fill_at_random(cells);
    std::uint32_t sum = 0;
    access_at_random(state, [&](Point cell, std::uint64_t) { sum += cells.read(cell).word(); });
    benchmark::DoNotOptimize(sum);
}

template <typename Cells>
void tile_writes(benchmark::State& state) {
    Cells cells;
    fill_at_random(cells);
    access_at_random(state,
                     [&](Point cell, std::uint64_t bits) { cells.write(cell, tile_from(bits)); });
    benchmark::DoNotOptimize(cells.read({}));
}

/// What the allocator has handed out, its own headers included, for a full layer and an empty one.
void layer_memory(benchmark::State& state) {
    const auto in_use = [] {
        return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    while (state.KeepRunning()) {
        const double before = in_use();
        LayerCells cells;
        state.counters["empty_bytes"] = in_use() - before;
        fill_at_random(cells);
        state.counters["bytes_a_cell"] = (in_use() - before) / (map_side * map_side);
    }
}

BENCHMARK(tile_reads<FlatCells>);
BENCHMARK(tile_reads<LayerCells>);
BENCHMARK(tile_writes<FlatCells>);
BENCHMARK(tile_writes<CountedFlatCells>);
BENCHMARK(tile_writes<LayerCells>);
BENCHMARK(layer_memory)->Iterations(1);

}  // namespace
}  // namespace tileloom::map_bench
