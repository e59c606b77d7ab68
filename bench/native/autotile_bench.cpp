#include <benchmark/benchmark.h>

#include <cstring>
#include <vector>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom {
namespace {

/// A layer with half of its cells, at random, holding a placeholder.
class BlobField {
public:
    explicit BlobField(std::int32_t side)
        : map_(*Map::create({.size = {side, side}})), area_{0, 0, side, side} {
        static_cast<void>(map_.add_tileset(
            *Tileset::create({.sheet = ImageSource{.size = {512, 512}}, .tile_size = {16, 16}})));
        layer_ = (*map_.add_tile_layer({"ground"}))->tiles();
        Random random(1);
        tiles_.resize(static_cast<std::size_t>(area_.size().area()));
        for (Tile& tile : tiles_) tile = random.below(2) == 0 ? Tile{} : placeholder;
        reset();
    }

    static constexpr Tile placeholder = *Tile::pack(1023);

    static WangSet set(std::int64_t variants) {
        WangSetSettings settings{.members = {placeholder.id()}};
        for (const std::uint8_t mask : WangSet::create({})->missing_masks()) {
            for (std::uint32_t variant = 0; variant < variants; ++variant)
                settings.tiles.push_back({mask, variant * 256 + mask});
        }
        return *WangSet::create(settings);
    }

    void reset() { static_cast<void>(layer_->write(area_, tiles_)); }
    TileLayer& layer() { return *layer_; }

private:
    Map map_;
    Rect area_;
    TileLayer* layer_;
    std::vector<Tile> tiles_;
};

void autotile_baseline_memcpy(benchmark::State& state) {
    const std::vector<Tile> from(std::size_t{1024} * 1024, BlobField::placeholder);
    std::vector<Tile> to(from.size());
    while (state.KeepRunning()) {
        std::memcpy(to.data(), from.data(), from.size() * sizeof(Tile));
        benchmark::DoNotOptimize(to.data());
        benchmark::ClobberMemory();
    }
}
BENCHMARK(autotile_baseline_memcpy)->Unit(benchmark::kMillisecond);

/// Every run starts from placeholders, so every terrain cell is rewritten.
void autotile_whole_layer(benchmark::State& state) {
    BlobField field(1024);
    const WangSet set = BlobField::set(state.range(0));
    while (state.KeepRunning()) {
        state.PauseTiming();
        field.reset();
        state.ResumeTiming();
        benchmark::DoNotOptimize(autotile(field.layer(), set));
    }
}
BENCHMARK(autotile_whole_layer)->ArgName("variants")->Arg(1)->Arg(3)->Unit(benchmark::kMillisecond);

/// Toggles random cells in a square of side `spread`. A wide one misses the cache every time.
void autotile_edit_and_refresh(benchmark::State& state) {
    BlobField field(static_cast<std::int32_t>(state.range(0)));
    const auto spread = static_cast<std::uint32_t>(state.range(1));
    TileLayer& layer = field.layer();
    const WangSet set = BlobField::set(1);
    static_cast<void>(autotile(layer, set));
    Random random(2);
    const auto coordinate = [&] { return static_cast<std::int32_t>(random.below(spread)); };
    while (state.KeepRunning()) {
        const Point cell{coordinate(), coordinate()};
        const Tile tile = layer.tile_at(cell).empty() ? BlobField::placeholder : Tile{};
        static_cast<void>(layer.set_tile(cell, tile));
        benchmark::DoNotOptimize(refresh_cell(layer, cell, set));
    }
}
BENCHMARK(autotile_edit_and_refresh)
    ->ArgNames({"side", "spread"})
    ->Args({256, 256})
    ->Args({4096, 256})
    ->Args({4096, 4096});

}  // namespace
}  // namespace tileloom
