#include <tileloom/render/still_scene.hpp>

#include "render/busy_maps.hpp"

namespace tileloom::testing {
namespace {

Image picture_of(const MeshList& list) {
    return *render_on_cpu(to_draw_list(list));
}

/// 256 x 256 cells of 8 pixels, from two sheets, in 64 chunks.
class WideScene : public ::testing::Test {
protected:
    WideScene() {
        std::vector<Tile> tiles(std::size_t{256} * 256, grass);
        for (std::size_t index = 0; index < tiles.size(); index += 3) tiles[index] = water;
        EXPECT_TRUE(layer.tiles()->write({0, 0, 256, 256}, tiles));
        scene.add(node);
    }

    Map map = endless_map({.cell_size = {8, 8}});
    Tile grass = add_sheet(map, source_of(Image({8, 8}, {0, 200, 0, 255})));
    Tile water = add_animated_sheet(map, {8, 8});
    Layer& layer = **map.add_tile_layer({"ground"});
    MapNode node{map};
    Scene scene;
    Camera camera{{512, 512}, 1, {400, 300}};
};

TEST(Scenes, ShowWhatADrawListDoesOnEveryGridNearAndFar) {
    for (const Point corner : {Point{-6, -6}, Point{1'000'000'000, -1'000'000'000}}) {
        for (const Map& map : busy_maps(corner)) {
            const DrawOptions options{.milliseconds = 150};
            const Box view = middle_of(map, corner);
            EXPECT_TRUE(picture_of(StillScene({&map, 1}, options).draw(view)) ==
                        *render_on_cpu(build_draw_list(map, view, options)))
                << name_of(map.projection().kind) << static_cast<int>(map.render_order);
        }
    }
}

TEST_F(WideScene, DrawsEachVisibleChunkOnceForEachTexture) {
    const MeshList& list = scene.draw(camera);
    EXPECT_EQ(list.stats.visible_chunks, 4U);
    EXPECT_EQ(list.stats.chunks_built, 4U);
    EXPECT_EQ(list.calls.size(), 8U);
    EXPECT_EQ(list.stats.instances, 4096U);
}

TEST_F(WideScene, APanAndTimeRebuildNothingAndAnEditOneChunk) {
    const Image before = picture_of(scene.draw(camera));
    Camera east = camera;
    east.center.x += 256;
    EXPECT_EQ(scene.draw(east).stats.chunks_built, 2U);
    const MeshList& later = scene.draw(camera, 150);
    EXPECT_EQ(later.stats.chunks_built, 0U);
    EXPECT_FALSE(picture_of(later) == before);

    ASSERT_TRUE(layer.tiles()->set_tile({64, 64}, Tile{}));
    const MeshList& dug = scene.draw(camera);
    EXPECT_EQ(dug.stats.chunks_built, 1U);
    EXPECT_EQ((picture_of(dug)[{203, 153}].a), 0);
}

TEST_F(WideScene, NewChunksAppearAndEvictedOnesAreFreed) {
    camera.center = {-500, -500};
    EXPECT_TRUE(scene.draw(camera).calls.empty());
    ASSERT_TRUE(layer.tiles()->set_tile({-60, -60}, grass));
    const std::weak_ptr<const Mesh> mesh = scene.draw(camera).calls.at(0).mesh;
    EXPECT_EQ(node.layer_nodes()[0]->chunks().front().mesh, mesh.lock());
    layer.tiles()->clear({-64, -64, 32, 32});
    EXPECT_TRUE(scene.draw(camera).calls.empty());
    EXPECT_TRUE(mesh.expired());
}

TEST_F(WideScene, KeepsGeometryWithinItsBudget) {
    scene.options.cached_tiles = 8192;
    for (int step = 1; step < 8; ++step) {
        camera.center = {256.0 * step, 256.0 * step};
        EXPECT_EQ(scene.draw(camera).stats.visible_chunks, 4U);
    }
    const auto chunks = node.layer_nodes()[0]->chunks();
    EXPECT_LE(
        std::ranges::count_if(chunks, [](const ChunkNode& chunk) { return chunk.mesh != nullptr; }),
        8);
    EXPECT_EQ(scene.draw(camera).stats.chunks_built, 0U);
}

TEST_F(WideScene, FromFarAwayItDrawsMeanColoursAndRepaintsOnlyWhatChanged) {
    ASSERT_TRUE(layer.tiles()->fill({0, 0, 512, 256}, grass));
    camera = {{2048, 1024}, 0.125, {600, 300}};
    const MeshList& list = scene.draw(camera);
    EXPECT_EQ(list.stats.chunks_built, 0U);
    EXPECT_EQ(list.stats.instances, 2U);
    const Image picture = picture_of(list);
    EXPECT_EQ((picture[{44, 22}]), (Color{0, 200, 0, 255}));
    EXPECT_EQ((picture[{43, 22}].a), 0);
    EXPECT_EQ(scene.draw(camera).stats.pages_painted, 0U);

    ASSERT_TRUE(layer.tiles()->set_tile({0, 0}, Tile{}));
    const MeshList& dug = scene.draw(camera);
    EXPECT_EQ(dug.stats.pages_painted, 1U);
    EXPECT_EQ((picture_of(dug)[{44, 22}].a), 0);

    for (const double zoom : {1e-3, 1e-12, 1e-300, 1e300, 0.0, std::nan("")}) {
        camera.zoom = zoom;
        EXPECT_LE(scene.draw(camera).calls.size(), 8U) << zoom;
    }
}

TEST_F(WideScene, SnappingRoundsTheOriginAndThenTheCorners) {
    camera = {{512.3, 512}, 1.3, {400, 300}};
    const auto corners = [&](PixelSnap snap) {
        scene.snap = snap;
        std::vector<double> fractions;
        for (const Quad& quad : to_draw_list(scene.draw(camera)).quads)
            fractions.push_back(std::abs(std::remainder(quad.transform.origin.x, 1)));
        return std::ranges::minmax(fractions);
    };
    EXPECT_GT(corners(PixelSnap::none).min, 0.005);
    EXPECT_LT(corners(PixelSnap::position).min, 1e-6);
    EXPECT_GT(corners(PixelSnap::position).max, 0.1);
    EXPECT_EQ(corners(PixelSnap::geometry).max, 0);
}

TEST_F(WideScene, NodesMoveFadeAndHideWhatIsInThemAndLayersLagByParallax) {
    const auto first_tile = [&] {
        return to_draw_list(scene.draw({{}, 1, {100, 100}})).quads.at(0).transform.origin;
    };
    node.position = {3, 4};
    EXPECT_EQ(first_tile(), (Vec2{53, 54}));
    layer.style.parallax = {0, 1};
    EXPECT_EQ(first_tile(), (Vec2{50, 54}));
    EXPECT_EQ(node.bounds(), (Box{3, 4, 2048, 2048}));
    node.opacity = layer.style.opacity = 0.5;
    EXPECT_EQ(scene.draw(camera).calls.at(0).opacity, 0.25);
    node.visible = false;
    EXPECT_TRUE(scene.draw(camera).calls.empty());
}

TEST(Scenes, AnActorWalksBehindATreeAndThenInFrontOfIt) {
    const ImageSource hero = source_of(Image({2, 6}, {9, 0, 0, 255}));
    for (const bool as_object : {false, true}) {
        Map map = endless_map();
        const Tile tree = add_sheet(map, source_of(Image({2, 6}, {1, 0, 0, 255})));
        if (as_object) {
            (*map.add_object_layer({}))->objects()->objects = {{.shape = {.kind = ShapeKind::tile,
                                                                          .position = {0, 59},
                                                                          .size = {2, 6},
                                                                          .anchor = {0, 1}},
                                                                .tile = tree}};
        } else {
            layer_with(map, {0, 32}, tree);
        }
        MapNode node(map);
        Scene scene;
        scene.add(node);
        const auto seen_with_feet_at = [&](double y) {
            node.layer_nodes()[0]->actors = {{.image = &hero, .position = {1, y}}};
            return picture_of(scene.draw({{1, 63}, 1, {2, 2}}))[{0, 0}].r;
        };
        EXPECT_EQ(seen_with_feet_at(64), 1);
        EXPECT_EQ(seen_with_feet_at(67), 9);
    }
}

TEST(Scenes, ActorsBetweenLayersAreSortedAndKeepTheirMeshWhileStill) {
    const ImageSource near = source_of(Image({2, 4}, {1, 0, 0, 255}));
    const ImageSource far = source_of(Image({2, 4}, {2, 0, 0, 255}));
    ActorNode crowd;
    crowd.actors = {{.image = &near, .position = {1, 6}}, {.image = &far, .position = {1, 4}}, {}};
    Scene scene;
    scene.add(crowd);
    const Camera camera{{1, 3}, 1, {2, 6}};
    EXPECT_EQ(reds(picture_of(scene.draw(camera))), "22 22 11 11 11 11");
    const auto mesh = scene.draw(camera).calls.at(0).mesh;
    EXPECT_EQ(scene.draw({{1.5, 4}, 1, {2, 6}}).calls.at(0).mesh, mesh);
}

TEST(Scenes, ATileOfACollectionChangesItsImageWithNoRebuild) {
    Map map = endless_map();
    const auto index = map.add_tileset(*Tileset::create(
        {.tiles = {{0, {.animation = {{0, 10}, {1, 10}}, .image = numbered({2, 2})}},
                   {1, {.image = numbered({1, 1})}}}}));
    layer_with(map, {0, 0}, *Tile::pack(0, *index));
    MapNode node(map);
    Scene scene;
    scene.add(node);
    EXPECT_EQ(reds(picture_of(scene.draw({{1, 1}, 1, {2, 2}}))), "12 34");
    const MeshList& later = scene.draw({{1, 1}, 1, {2, 2}}, 15);
    EXPECT_EQ(later.stats.chunks_built, 0U);
    EXPECT_EQ(reds(picture_of(later)), "11 11");
}

}  // namespace
}  // namespace tileloom::testing
