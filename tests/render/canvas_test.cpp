#include <tileloom/render/canvas.hpp>

#include <gtest/gtest.h>

#include <vector>

#include "render/scenes.hpp"

namespace tileloom::testing {
namespace {

Box canvas_for(Size cells, Projection grid) {
    return canvas_of(*Map::create({cells, grid}));
}

TEST(Canvas, IsTheBoxAroundTheCells) {
    EXPECT_EQ(canvas_for({3, 2}, {.cell_size = {8, 5}}), (Box{0, 0, 24, 10}));
    EXPECT_EQ(canvas_for({3, 4}, {GridKind::isometric, {64, 32}, {128, 0}}), (Box{0, 0, 224, 112}));
    EXPECT_EQ(canvas_for({2, 3}, {GridKind::isometric, {7, 3}, {10, 0}}), (Box{0, 0, 17, 7}));
    EXPECT_EQ(canvas_for({3, 2}, {GridKind::staggered, {9, 4}}), (Box{0, 0, 28, 6}));
    EXPECT_EQ(canvas_for({3, 1}, {GridKind::staggered, {8, 4}, {}, false, true}),
              (Box{4, 0, 24, 4}));
    EXPECT_EQ(canvas_for({3, 2}, {GridKind::hexagonal, {12, 8}, {}, true, false, 5}),
              (Box{0, 0, 27, 20}));
    EXPECT_EQ(canvas_for({3, 2}, {.kind = GridKind::oblique, .skew = {-4, 0}}),
              (Box{-8, 0, 56, 32}));
}

TEST(Canvas, SummedOffsetsWidenItEvenWhenHiddenButAFrameIsTakenAsItIs) {
    Map map = *Map::create({{1, 1}});
    Layer& group = **map.add_group({});
    group.style.offset = {-50, 3};
    (*map.add_tile_layer({"", &group}))->style = {.visible = false, .offset = {47.5, 1.1}};
    (*map.add_object_layer({}))->style.offset = {99, 99};
    EXPECT_EQ(canvas_of(map), (Box{-3, 0, 19, 21}));
    map.frame = {1, 2, 3, 4};
    EXPECT_EQ(canvas_of(map), (Box{1, 2, 3, 4}));
}

TEST(Canvas, AnInfiniteMapCoversWholeBlocksHoweverFarAway) {
    Map map = endless_map();
    EXPECT_EQ(canvas_of(map), (Box{0, 0, 2, 2}));
    const Tile tile = add_sheet(map, numbered({2, 2}));
    layer_with(map, {-1, 16}, tile);
    EXPECT_EQ(canvas_of(map), (Box{-32, 32, 32, 32}));
    layer_with(map, {2'000'000'000, 16}, tile);
    EXPECT_EQ(canvas_of(map), (Box{-32, 32, 4'000'000'064, 32}));
}

TEST(Canvas, AnInfiniteIsometricMapCoversTheDiamondOfItsBlocks) {
    Map map = endless_map({GridKind::isometric, {4, 2}, {8, 0}});
    layer_with(map, {0, 0}, add_sheet(map, numbered({4, 2})));
    EXPECT_EQ(canvas_of(map), (Box{-24, 0, 64, 32}));
}

TEST(Canvas, AnImageWidensItExceptAlongTheAxisOnWhichItRepeats) {
    Map map = *Map::create({{1, 1}});
    Layer& sky = **map.add_image_layer({});
    sky.image()->image = numbered({30, 20});
    sky.style.offset = {-2.5, 3};
    EXPECT_EQ(canvas_of(map), (Box{-3, 0, 31, 23}));
    sky.image()->repeat_x = true;
    EXPECT_EQ(canvas_of(map), (Box{0, 0, 16, 23}));
}

TEST(Canvas, AWorldCoversItsMapsAtTheirPlaces) {
    std::vector<Map> world;
    world.emplace_back(*Map::create({{1, 1}})).place.position = {100, -20};
    world.emplace_back(*Map::create({{2, 1}})).place.position = {40, 30};
    EXPECT_EQ(canvas_of(world), (Box{40, -20, 76, 66}));
}

}  // namespace
}  // namespace tileloom::testing
