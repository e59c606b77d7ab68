#include <gtest/gtest.h>

#include <vector>

#include "render/scenes.hpp"

namespace tileloom::testing {
namespace {

constexpr Box everywhere{-1e15, -1e15, 2e15, 2e15};

/// Fills the 3x3 cells around the origin with tiles 1 to 9, in four chunks, and lists them as
/// drawn.
std::string painter_order(Projection grid, RenderOrder order = RenderOrder::right_down) {
    Map map = endless_map(grid);
    map.render_order = order;
    const Tile first = add_sheet(map, numbered({9, 1}), {.tile_size = {1, 1}});
    TileLayer& layer = *(*map.add_tile_layer({}))->tiles();
    for (int i = 0; i < 9; ++i)
        EXPECT_TRUE(layer.set_tile({i % 3 - 1, i / 3 - 1}, first.with_id(i)));
    std::string digits;
    for (const Quad& quad : build_draw_list(map, {-99, -99, 200, 200}).quads)
        digits += std::to_string(quad.source.x + 1);
    return digits;
}

TEST(DrawList, PainterOrderHoldsAcrossChunksOnEveryGrid) {
    EXPECT_EQ(painter_order({}), "123456789");
    EXPECT_EQ(painter_order({}, RenderOrder::right_up), "789456123");
    EXPECT_EQ(painter_order({}, RenderOrder::left_down), "321654987");
    EXPECT_EQ(painter_order({}, RenderOrder::left_up), "987654321");
    EXPECT_EQ(painter_order({.kind = GridKind::oblique, .skew = {4, 0}}), "123456789");
    EXPECT_EQ(painter_order({GridKind::isometric}, RenderOrder::left_up), "142753869");
    EXPECT_EQ(painter_order({GridKind::staggered}, RenderOrder::left_up), "123456789");
    EXPECT_EQ(painter_order({.kind = GridKind::hexagonal, .stagger_columns = true}), "213546879");
    EXPECT_EQ(
        painter_order({.kind = GridKind::staggered, .stagger_columns = true, .stagger_even = true}),
        "132465798");
}

TEST(DrawList, BatchesJoinOnlyNeighboursWithOneImage) {
    Map map = endless_map();
    const Tile a = add_sheet(map, numbered({2, 2}));
    const Tile b = add_sheet(map, numbered({2, 2}));
    Layer& layer = layer_with(map, {99, 0}, a);
    ASSERT_TRUE(layer.tiles()->write({0, 0, 4, 1}, std::vector{a, a, b, a}));

    const DrawList list = build_draw_list(map, {0, 0, 50, 50});
    ASSERT_EQ(list.batches.size(), 3);
    EXPECT_EQ(list.quads.size(), 4);
    EXPECT_EQ(list.batches[0].quad_count, 2);
    EXPECT_EQ(list.batches[0].image, list.batches[2].image);
    EXPECT_EQ(list.batches[1].image, &*map.tilesets()[1]->settings().sheet);
    EXPECT_EQ(list.batches[1].layer, &layer);
    EXPECT_EQ(list.quads_of(list.batches[1])[0].transform, Affine::translation({4, 0}));
}

TEST(DrawList, AViewOfEverythingFindsScatteredTiles) {
    for (const GridKind kind : {GridKind::orthogonal, GridKind::isometric, GridKind::hexagonal}) {
        Map map = endless_map({kind});
        const Tile tile = add_sheet(map, numbered({2, 2}));
        Layer& layer = layer_with(map, {-2'000'000'000, 7}, tile);
        ASSERT_TRUE(layer.tiles()->set_tile({2'000'000'000, 2'000'000'000}, tile));
        EXPECT_EQ(build_draw_list(map, everywhere).quads.size(), 2);
        EXPECT_EQ(build_draw_list(map, {-1e9, -1e9, 2e9, 2e9}).quads.size(), 0);
    }
}

TEST(DrawList, AHiddenGroupHidesItsMembersByFlagOrByName) {
    Map map = endless_map();
    const Tile tile = add_sheet(map, numbered({2, 2}));
    Layer& outer = **map.add_group({"outer"});
    layer_with(map, {0, 0}, tile, {"twin", *map.add_group({"inner", &outer})});
    layer_with(map, {0, 0}, tile, {"twin"});
    const auto count = [&](std::vector<std::string> hidden) {
        return build_draw_list(map, everywhere, {.hidden_layers = std::move(hidden)}).quads.size();
    };
    EXPECT_EQ(count({"other"}), 2);
    EXPECT_EQ(count({"outer"}), 1);
    EXPECT_EQ(count({"twin"}), 0);
    outer.style.visible = false;
    EXPECT_EQ(count({}), 1);
}

TEST(DrawList, ParallaxNeedsACameraAndZoomsAboutTheLayersOrigin) {
    Map map = endless_map();
    map.parallax_origin = {20, 0};
    layer_with(map, {1, 0}, add_sheet(map, numbered({2, 2}))).style = {
        .offset = {1, 1}, .parallax = {0.5, 0}, .parallax_scale = 2};
    EXPECT_EQ(reds(map, {3, 1, 2, 2}), "12 34");
    EXPECT_EQ(reds(map, {45, 11, 4, 3}, {.camera = Vec2{100, 10}}), "1122 1122 3344");
}

TEST(DrawList, TimeChoosesTheFrameAndKeepsTheFlips) {
    Map map = endless_map({.cell_size = {2, 1}});
    TilesetSettings settings{.tile_size = {2, 1}};
    settings.tiles[0].animation = {{1, 100}, {2, 50}};
    const Tile tile = turned(add_sheet(map, numbered({6, 1}), settings), {.flip_x = true});
    layer_with(map, {0, 0}, tile);
    (*map.add_object_layer({}))->objects()->objects = {
        {.shape = {ShapeKind::tile, {2, 0}, {2, 1}}, .tile = tile}};
    EXPECT_EQ(reds(map, {0, 0, 4, 1}), "4343");
    EXPECT_EQ(reds(map, {0, 0, 4, 1}, {.milliseconds = 100}), "6565");
    EXPECT_EQ(reds(map, {0, 0, 4, 1}, {.milliseconds = 150}), "4343");
}

TEST(DrawList, ALayerMayHaveItsOwnCellSize) {
    Map map = endless_map();
    const Tile tile = add_sheet(map, numbered({1, 1}));
    Layer& layer = **map.add_tile_layer({}, {.cell_size = Size{1, 1}});
    ASSERT_TRUE(layer.tiles()->set_tile({3, 0}, tile));
    EXPECT_EQ(reds(map, {0, 0, 5, 1}), "00010");
}

TEST(DrawList, TheMapsOfAWorldLieAtTheirPlacesWithLowerDepthsFirst) {
    std::vector<Map> world;
    for (const WorldPlace& place : {WorldPlace{"", {-1, 0}, 1}, {"", {0, 0}, 0}, {"", {1, 0}, 0}}) {
        Map& map = world.emplace_back(endless_map());
        map.place = place;
        layer_with(map, {0, 0}, add_sheet(map, numbered({2, 2})));
    }
    EXPECT_EQ(reds(render_on_cpu(build_draw_list(world, {-1, 0, 4, 1}))), "1212");
    EXPECT_EQ(reds(world[0], {-1, 0, 4, 1}), "0120");
}

TEST(DrawList, SourcesAreExactAndSkipTheMarginAndTheSpacing) {
    Map map = endless_map();
    const Tile first =
        add_sheet(map, numbered({7, 7}), {.tile_size = {2, 2}, .margin = 1, .spacing = 1});
    layer_with(map, {0, 0}, first.with_id(3));
    EXPECT_EQ(build_draw_list(map, everywhere).quads.at(0).source, (Rect{4, 4, 2, 2}));
}

TEST(DrawList, ImageAndTileLayersInterleaveInTheMapsOrder) {
    Map map = endless_map();
    layer_with(map, {0, 0}, add_sheet(map, numbered({2, 2})), {"a"});
    layer_with(map, {0, 0}, *Tile::pack(0), {"b"});
    (*map.add_image_layer({"i"}))->image()->image = numbered({2, 2});
    ASSERT_TRUE(map.set_layer_order(std::array{2U, 3U, 1U}));
    std::string names;
    for (const DrawBatch& batch : build_draw_list(map, {0, 0, 2, 2}).batches)
        names += batch.layer->name;
    EXPECT_EQ(names, "bia");
}

}  // namespace
}  // namespace tileloom::testing
