#include <tileloom/collision/geometry.hpp>

#include "scene.hpp"

namespace tileloom::testing {
namespace {

using Loops = std::vector<Points>;

CollisionOptions only(std::string layer) {
    return {.layer_names = {std::move(layer)}};
}

Shapes& add_objects(Scene& scene, Shapes objects) {
    return (*scene.map.add_object_layer({"walls"}))->objects()->objects = std::move(objects);
}

TEST(MarkerLayers, EveryPaintedCellOfAChosenLayerWithNoShapesIsSolid) {
    const Scene scene(tileset_of({{}, {}}));
    scene.draw({"##~#", "#  #", "~###"});
    EXPECT_EQ(scene.loops(only("ground")), (Loops{{{0, 0}, {64, 0}, {64, 48}, {0, 48}},
                                                  {{16, 16}, {16, 32}, {48, 32}, {48, 16}}}));
    EXPECT_EQ(scene.geometry({.layer_ids = {scene.layer->id()}, .region = Rect{0, 1, 2, 1}}).rects,
              (Rects{{{0, 16, 16, 16}}}));
    EXPECT_EQ(scene.geometry(), CollisionGeometry{});
}

TEST(MarkerLayers, MayShareATilesetWithArtThatHasShapes) {
    Scene scene(tileset_of(standard_tiles()), {}, {.bounds = Rect{0, 0, 4, 1}});
    scene.draw({"..#"});
    scene.add_layer({}, {.bounds = Rect{0, 0, 4, 1}});
    scene.draw({" . ."});
    EXPECT_EQ(scene.geometry(only("ground")).rects, (Rects{{{32, 0, 16, 16}}}));
    EXPECT_EQ(scene.geometry(only("more")).rects, (Rects{{{16, 0, 16, 16}}, {{48, 0, 16, 16}}}));
}

TEST(MarkerLayers, TheMeadowOfAStreamedLayerIsNotOne) {
    const Scene scene;
    scene.draw({"..."});
    EXPECT_EQ(scene.geometry(only("ground")), CollisionGeometry{});
    CollisionTracker tracker(only("ground"));
    ASSERT_TRUE(tracker.update(scene.map));
    EXPECT_TRUE(tracker.chunks().empty());
}

TEST(MarkerLayers, DiggingOutTheLastRockLeavesTheGrassOpen) {
    const Scene scene(tileset_of(standard_tiles()), {}, {.bounds = Rect{0, 0, 3, 1}});
    scene.draw({".#."});
    CollisionTracker tracker(only("ground"));
    ASSERT_TRUE(tracker.update(scene.map));
    EXPECT_EQ(tracker.chunks().size(), 1U);
    scene.draw({"..."});
    ASSERT_TRUE(tracker.update(scene.map));
    EXPECT_TRUE(tracker.chunks().empty());
}

TEST(MarkerLayers, TakeClassesFromTilesAndOneWayFromTheLayer) {
    TilesetSettings tileset = tileset_of({{}, {}});
    tileset.tiles[1].class_name = "ice";
    const Scene scene(tileset);
    scene.draw({"#~"});
    scene.layer->properties.set({"one_way", true});
    EXPECT_EQ(scene.geometry(only("ground")).rects,
              (Rects{{{0, 0, 16, 16}, "", true}, {{16, 0, 16, 16}, "ice", true}}));
}

TEST(MarkerLayers, WhereTilesSayThatTheyCollideOnlyThoseDo) {
    TilesetSettings tileset = tileset_of({{}, {}, {}});
    tileset.tiles[0].properties.set({"collides", true});
    tileset.tiles[1].properties.set({"collides", false});
    const Scene scene(tileset);
    scene.draw({"/#~"});
    EXPECT_EQ(scene.geometry(only("ground")).rects, (Rects{{{16, 0, 16, 16}}}));
    EXPECT_EQ(scene.geometry(), CollisionGeometry{});
}

TEST(ObjectLayers, GiveTheirShapesOnlyWhenChosen) {
    Scene scene;
    MapObject turned = box_shape({100, 0, 20, 10}, "ice");
    turned.shape.rotation = 90;
    const Shapes& objects = add_objects(
        scene, {box_shape({0, 0, 40, 10}),
                box_shape({30, 0, 20, 10}),
                turned,
                marked_one_way(polygon_shape({{0, 50}, {900, 50}}, ShapeKind::polyline)),
                {.shape = {.kind = ShapeKind::text, .size = {9, 9}}}});
    scene.map.find_layer("walls")->style.offset = {1, 2};
    EXPECT_EQ(scene.geometry(), CollisionGeometry{});

    const CollisionGeometry geometry = scene.geometry(only("walls"));
    ASSERT_EQ(geometry.shapes.size(), 4U);
    EXPECT_EQ(geometry.shapes[1].source, &objects[1]);
    EXPECT_EQ(geometry.shapes[1].shape.bounds(), (Box{31, 2, 20, 10}));
    EXPECT_EQ(geometry.shapes[2].class_name, "ice");
    EXPECT_EQ(scene.loops(only("walls")), (Loops{{{1, 2}, {51, 2}, {51, 12}, {1, 12}},
                                                 {{91, 2}, {101, 2}, {101, 22}, {91, 22}}}));
    EXPECT_EQ(scene.one_way_edges(only("walls")), (Loops{{{1, 52}, {901, 52}}}));
    EXPECT_EQ(scene.geometry({.layer_names = {"walls"}, .region = Rect{30, 3, 1, 1}}).shapes.size(),
              1U);
}

TEST(ObjectLayers, ATileObjectHasItsTilesShapesOrElseItsBox) {
    Scene scene;
    const auto doubled = [](Vec2 corner, std::uint32_t id) {
        return MapObject{.shape = {ShapeKind::tile, corner, {32, 32}}, .tile = tile_of(id)};
    };
    add_objects(scene, {doubled({0, 0}, 2), doubled({64, 0}, 8)});
    EXPECT_EQ(scene.loops(only("walls")),
              (Loops{{{32, 0}, {32, 32}, {0, 32}}, {{64, 0}, {96, 0}, {96, 32}, {64, 32}}}));
}

TEST(ObjectLayers, AnObjectMayBeAsLargeAsTheLevel) {
    Scene scene;
    add_objects(scene, {polygon_shape({{0, 0}, {0, 8000}, {16000, 8000}})});
    EXPECT_EQ(scene.loops(only("walls")), (Loops{{{0, 0}, {16000, 8000}, {0, 8000}}}));
}

TEST(ObjectLayers, CollideOnHexagons) {
    Scene scene(tileset_of({}), {GridKind::hexagonal});
    add_objects(scene, {box_shape({3, 4, 50, 60})});
    EXPECT_EQ(area_of(scene.loops(only("walls"))), 3000);
}

TEST(ObjectLayers, AGeneratedLayerGivesBackTheOutlinesThatItWasMadeFrom) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Scene scene;
        for (int count = 0; count < 2500; ++count)
            scene.put(random_cell(random, {-5, -5, 45, 40}), tile_of(random.below(6) == 0 ? 2 : 0));
        ASSERT_TRUE(add_collision_layer(scene.map, {.outlines = seed % 2 == 0}));
        ASSERT_TRUE(std::ranges::any_of(scene.loops(),
                                        [](const Points& loop) { return area_of(loop) < 0; }));
        EXPECT_EQ(scene.loops(only("collision")), scene.loops());
    }
}

TEST(ObjectLayers, ABadObjectIsNamed) {
    Scene scene;
    Shapes& objects = add_objects(scene, {box_shape({0, 0, 1e8, 16})});
    objects[0].id = 7;
    EXPECT_EQ(message_of(trace_outlines(scene.map, only("walls"))),
              "layer \"walls\": object 7 spans over 65536 cells a side, or 16384x16384 in all");
    objects[0].shape.position.x = 1e300;
    EXPECT_EQ(message_of(extract_collision(scene.map, only("walls"))),
              "layer \"walls\": object 7 is not within a billion pixels");
}

TEST(ObjectLayers, ATrackerFollowsAnObjectThatMoves) {
    Scene scene;
    Shapes& objects = add_objects(scene, {box_shape({100, 0, 10, 10})});
    CollisionTracker tracker(only("walls"));
    for (const double x : {100, 2000}) {
        objects[0].shape.position.x = x;
        EXPECT_FALSE(tracker.update(scene.map)->empty());
        EXPECT_TRUE(tracker.update(scene.map)->empty());
        const auto hit = tracker.cast_ray({0, 5}, {4000, 5});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->point.x, x, 1e-9);
    }
}

}  // namespace
}  // namespace tileloom::testing
