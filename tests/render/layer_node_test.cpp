#include <tileloom/render/map_nodes.hpp>

#include "render/busy_maps.hpp"

namespace tileloom::testing {
namespace {

/// A scene of a map whose layers are complete.
struct Shown {
    explicit Shown(const Map& map) : node(map) { scene.add(node); }

    DrawList quads(const Camera& camera, double milliseconds = 0) {
        return to_draw_list(scene.draw(camera, milliseconds));
    }

    MapNode node;
    Scene scene;
};

TEST(NodesOfLayers, HaveBoundsThatHoldTallArtAndEveryOffset) {
    Map map = endless_map({GridKind::isometric, {8, 4}});
    const Tile tower = add_sheet(map, numbered({8, 20}), {.draw_offset = {1, -2}});
    Layer& layer = layer_with(map, {0, 0}, tower);
    layer.style.offset = {100, 0};
    const MapNode node(map);
    EXPECT_EQ(node.bounds(), (Box{97, -18, 8, 20}));
    layer.tiles()->clear({0, 0, 1, 1});
    EXPECT_FALSE(node.bounds());
}

TEST(NodesOfLayers, LagByParallaxAndZoomAboutTheirOrigin) {
    Map map = endless_map();
    Layer& layer = layer_with(map, {1, 0}, add_sheet(map, numbered({2, 2})));
    layer.style = {.offset = {1, 1}, .parallax = {0.5, 0}, .parallax_scale = 2};
    Shown shown(map);
    const Camera camera{{100, 10}, 1, {200, 20}};
    EXPECT_EQ(shown.quads(camera).quads.at(0).bounds(), (Box{55, 11, 4, 4}));
    layer.style.visible = false;
    EXPECT_TRUE(shown.quads(camera).quads.empty());
}

TEST(NodesOfLayers, RepeatAnImageFromWhereParallaxPutsIt) {
    Map map = endless_map();
    Layer& sky = **map.add_image_layer({});
    *sky.image() = {numbered({3, 1}), true, false};
    sky.style.parallax = {0.5, 1};
    // Its origin is at 1001, and the view starts 333 periods further on.
    EXPECT_EQ(reds(render_on_cpu(Shown(map).quads({{2002, 1}, 1, {4, 2}}))), "1231 0000");
}

TEST(NodesOfLayers, SnapTheirCornersUnlessANodeAboveSaysOtherwise) {
    Map map = endless_map();
    Layer& layer = layer_with(map, {1, 0}, add_sheet(map, numbered({2, 2})));
    layer.style.offset = {0.25, 0};
    Shown shown(map);
    const auto left = [&] { return shown.quads({{}, 1.125, {20, 20}}).quads.at(0).bounds().x; };
    EXPECT_EQ(left(), 12);
    shown.node.snap = PixelSnap::position;
    EXPECT_NEAR(left(), 12.25, 1e-6);
    shown.node.layer_node(1)->snap = PixelSnap::none;
    EXPECT_NEAR(left(), 12.53125, 1e-6);
    EXPECT_EQ(layer.style.offset, (Vec2{0.25, 0}));
}

TEST(NodesOfLayers, DrawOverhangingTilesInRowsWhicheverChunkCameFirst) {
    Map map = endless_map();
    const Tile first = add_sheet(map, numbered({16, 4}), {.tile_size = {4, 4}});
    TileLayer& layer = *(*map.add_tile_layer({}, {.chunk_size = {1, 2}}))->tiles();
    Shown shown(map);
    const Camera camera{{}, 1, {20, 20}};
    for (const int id : {3, 1, 2, 0}) {
        ASSERT_TRUE(layer.set_tile({id % 2, id / 2}, first.with_id(id)));
        shown.scene.draw(camera);
    }
    std::string order;
    for (const Quad& quad : shown.quads(camera).quads) order += std::to_string(quad.source.x / 4);
    EXPECT_EQ(order, "0123");
}

TEST(NodesOfLayers, KeepIsometricGeometryUntilItsChunkIsEdited) {
    Map map = endless_map({GridKind::isometric, {16, 8}});
    const std::vector tiles{add_animated_sheet(map, {16, 19}), add_animated_sheet(map, {16, 8})};
    Layer& layer = scatter(map, {0, 0, 8, 8}, tiles, false);
    Shown shown(map);
    const auto built_at = [&](double x) {
        return shown.scene.draw({{x, 32}, 1, {300, 200}}, x).stats.chunks_built;
    };
    EXPECT_EQ(built_at(0), 4U);
    EXPECT_EQ(built_at(30), 0U);
    ASSERT_TRUE(layer.tiles()->set_tile({5, 5}, Tile{}));
    EXPECT_EQ(built_at(30), 1U);
}

TEST(NodesOfLayers, AnimateWithoutWritingCellsOnOneClock) {
    Map map = endless_map();
    const Tile water = add_animated_sheet(map, {2, 2});
    TileLayer& layer = *layer_with(map, {0, 0}, water).tiles();
    Shown shown(map);
    const auto frames_at = [&](double milliseconds) {
        std::string frames;
        for (const Quad& quad : shown.quads({{}, 1, {20, 20}}, milliseconds).quads)
            frames += std::to_string(quad.source.x / 2);
        return frames;
    };
    EXPECT_EQ(frames_at(150), "1");
    EXPECT_EQ(layer.tile_at({0, 0}), water);
    EXPECT_EQ(layer.revision(), 1U);

    ASSERT_TRUE(layer.set_tile({-1, 0}, water));
    EXPECT_EQ(frames_at(160), "11");
    ASSERT_TRUE(layer.set_tile({0, 0}, Tile{}));
    EXPECT_EQ(frames_at(350), "1");
    EXPECT_EQ(frames_at(0), "0");
}

}  // namespace
}  // namespace tileloom::testing
