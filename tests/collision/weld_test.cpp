#include "scene.hpp"

namespace tileloom::testing {
namespace {

using Loops = std::vector<Points>;

Loops loop_round(Box box) {
    return {Shape{.position = box.origin(), .size = box.size()}.outline()};
}

/// Up to `most` either way, with six digits as Tiled writes them.
double tremor(Random& random, double most) {
    return most * (static_cast<double>(random.below(2'000'001)) / 1e6 - 1);
}

TEST(Welding, BoxesThatJustMissTheirCellsAreOneRectangleAndOneOutline) {
    const Scene scene(tileset_of({{box_shape({0.090909, 0, 15.8182, 16})}}));
    scene.draw({"########"}, {0, 1});
    EXPECT_EQ(scene.loops(), loop_round({0, 16, 128, 16}));
    EXPECT_EQ(scene.geometry(), (CollisionGeometry{{{{0, 16, 128, 16}}}}));
    EXPECT_EQ(scene.loops({.weld = false}).size(), 8U);

    CollisionTracker tracker;
    ASSERT_TRUE(tracker.update(scene.map));
    const auto hit = tracker.cast_ray({16.01, 0}, {16.01, 40});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.y, 16, 1e-9);
}

TEST(Welding, AWallOfShakyBoxesAndPolygonsInAnyOrientationHasOneOutline) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto near = [&](Vec2 corner) {
            return corner + Vec2{tremor(random, 0.9), tremor(random, 0.9)};
        };
        const Vec2 low = near({0, 0});
        const Scene scene(tileset_of(
            {{box_shape(Box::at(low, near({16, 16}) - low))},
             {polygon_shape({near({0, 0}), near({16, 0}), near({16, 16}), near({0, 16})})}}));
        for (int cell = 0; cell < 18; ++cell)
            scene.put({cell % 6, cell / 6},
                      tile_of(random.below(2), nth_orientation(random.below(8))));
        EXPECT_EQ(scene.loops(), loop_round({0, 0, 96, 48}));
    }
}

TEST(Welding, FreehandSlabsAndSlopesMeetWithoutAStep) {
    const Scene scene(tileset_of({{box_shape({0.18, 8.09, 15.73, 7.82})},
                                  {box_shape({-0.09, 7.91, 15.91, 8.18})},
                                  {polygon_shape({{0.18, 15.91}, {15.82, 0.27}, {15.91, 15.82}})},
                                  {box_shape({0, 0, 16, 16})}}));
    scene.draw({"#~#"});
    scene.draw({"/\\", "\\\\"}, {0, 2});
    EXPECT_EQ(scene.loops(), (Loops{loop_round({0, 8, 48, 8})[0],
                                    {{16, 32}, {32, 32}, {32, 64}, {0, 64}, {0, 48}}}));
}

TEST(Welding, ClosesACrackBetweenTwoShapesOfOneTile) {
    const Scene scene(tileset_of({{box_shape({0, 0, 7.82, 16}), box_shape({8.18, 0, 7.82, 16})}}));
    scene.draw({"##"});
    EXPECT_EQ(scene.loops(), loop_round({0, 0, 32, 16}));
}

TEST(Welding, LeavesGapsThatWereMeant) {
    for (const Box box :
         {Box{1, 0, 14, 16}, {0.5, 0, 15, 16}, {0, 0, 15, 16}, {1.25, 0, 13.5, 16}}) {
        const Scene scene(tileset_of({{box_shape(box)}}));
        scene.draw({"##"});
        EXPECT_EQ(scene.loops(), (Loops{loop_round(box)[0], loop_round(box.moved({16, 0}))[0]}));
    }
}

TEST(Welding, LeavesCurvesAndTheShapesThatAreReturnedOneByOne) {
    MapObject ball = box_shape({0.2, 0.2, 15.6, 15.6});
    ball.shape.kind = ShapeKind::ellipse;
    const MapObject slab = box_shape({0.25, 8.25, 15.5, 7.5});
    const Scene scene(tileset_of({{ball}, {slab}}));
    scene.draw({"##"});
    EXPECT_EQ(scene.loops(), scene.loops({.weld = false}));
    scene.draw({"~ "});
    EXPECT_EQ(scene.geometry().shapes.at(0).shape, slab.shape);
}

TEST(Welding, JoinsFreehandObjectsOffTheGrid) {
    Scene scene;
    (*scene.map.add_object_layer({"walls"}))->objects()->objects = {
        box_shape({5, 5, 35.75, 20}), box_shape({41.125, 5, 33.875, 20}),
        box_shape({77.25, 5, 10, 20})};
    EXPECT_EQ(scene.loops({.layer_names = {"walls"}}),
              (Loops{loop_round({5, 5, 70, 20})[0], loop_round({77.25, 5, 10, 20})[0]}));
}

}  // namespace
}  // namespace tileloom::testing
