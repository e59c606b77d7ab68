#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST(SampledSource, LayersShareOneSampleACellAndEmptyOnesAreLeftOut) {
    int samples = 0;
    const auto height = [&](Point cell) {
        ++samples;
        return cell.x + 10.0 * cell.y;
    };
    const ChunkSource source = sampled_source(
        height,
        {{"ground", [](double value, Point) { return tile(static_cast<std::uint32_t>(value)); }},
         {"roofs", [](double, Point) { return Tile{}; }}});
    const ChunkContent content = *source({-1, 1, 2, 2}, {});
    EXPECT_EQ(samples, 4);
    EXPECT_EQ(content.layers.size(), 1U);
    EXPECT_EQ(content.layers.at("ground"), (std::vector{tile(9), tile(10), tile(19), tile(20)}));
}

TEST(SampledSource, StopsWithinARowOfARequest) {
    std::stop_source stop;
    int samples = 0;
    const ChunkSource source = sampled_source("ground", [&](Point) {
        if (++samples == 40) stop.request_stop();
        return tile(1);
    });
    EXPECT_EQ(source({0, 0, 32, 32}, stop.get_token()).error().code, ErrorCode::cancelled);
    EXPECT_EQ(samples, 64);
}

Tile island_at(Point cell) {
    return derive_seed(2, cell) % 4 == 0 ? Tile{} : tile(0);
}

/// Each mask has the tile of its own number.
WangSet numbered_set(WangKind kind) {
    WangSetSettings settings{.kind = kind};
    for (std::uint8_t mask = 0; mask < 16; ++mask) settings.tiles.push_back({mask, mask});
    return *WangSet::create(settings);
}

TEST_F(Streaming, AutotiledBordersAreRightBeforeTheirNeighboursLoad) {
    source = autotiled_source(sampled_source("ground", island_at), *map.find_layer("ground"),
                              numbered_set(WangKind::edge));
    for (const Point chunk : {Point{0, 0}, Point{-1, 0}, Point{250'000'000, -250'000'000}}) {
        look_at(chunk);
        for (const Point cell : points_in(ground().chunk_area(chunk))) {
            std::uint32_t mask = 0;
            for (const Side side : all_sides)
                mask |= island_at(cell + step(side)).empty() ? 0 : 1U << side;
            EXPECT_EQ(ground().tile_at(cell), island_at(cell).empty() ? Tile{} : tile(mask));
        }
    }
}

TEST_F(Streaming, AutotiledChunksEqualALayerAutotiledWhole) {
    const WangSet set = numbered_set(WangKind::corner);
    for (const GridKind kind : {GridKind::orthogonal, GridKind::staggered}) {
        for (const Rect bounds : {Rect{-7, -7, 14, 14}, Rect{INT32_MAX - 9, INT32_MIN, 10, 10}}) {
            Map whole = empty_map(bounds, {kind, {8, 8}});
            TileLayer& expected = *whole.find_layer("ground")->tiles();
            for (const Point cell : points_in(bounds))
                ASSERT_TRUE(expected.set_tile(cell, island_at(cell)));
            ASSERT_TRUE(autotile(expected, set));

            streamer.reset();
            map = empty_map(bounds, {kind, {8, 8}});
            source = autotiled_source(sampled_source("ground", island_at),
                                      *map.find_layer("ground"), set);
            start();
            const ChunkPin pin = streamer->pin(bounds);
            look({});
            for (const Point cell : points_in(bounds))
                ASSERT_EQ(ground().tile_at(cell), expected.tile_at(cell));
        }
    }
}

}  // namespace
}  // namespace tileloom::testing::endless
