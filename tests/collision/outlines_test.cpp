#include "scene.hpp"

namespace tileloom::testing {
namespace {

using Loops = std::vector<Points>;

Points clockwise(Box box) {
    return {box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

TEST(Outlines, DifferentTilesOfOneClassLeaveNoSeam) {
    const Shapes solid{box_shape({0, 0, 16, 16})};
    const Scene scene(tileset_of({solid, solid, solid}));
    scene.draw({"#       /#", "~   /     ", "/  /#~  ~ ", "#       / ", "~/#~/#~/#~"});
    const Loops loops = scene.loops();
    ASSERT_EQ(loops.size(), 3U);
    EXPECT_EQ(area_of(loops), 22 * 256);
    EXPECT_EQ(loops[0], (Points{{0, 0},
                                {16, 0},
                                {16, 64},
                                {128, 64},
                                {128, 32},
                                {144, 32},
                                {144, 64},
                                {160, 64},
                                {160, 80},
                                {0, 80}}));
    EXPECT_EQ(loops[1], clockwise({128, 0, 32, 16}));
}

TEST(Outlines, SlopesAndHalfBoxesJoinAcrossChunks) {
    const Scene scene;
    scene.draw({"  /\\", " /##\\", "/####__"}, {2, 2});
    EXPECT_EQ(scene.loops(),
              (Loops{{{80, 32}, {112, 64}, {112, 72}, {144, 72}, {144, 80}, {32, 80}}}));
}

TEST(Outlines, HolesRunTheOtherWayAndCornersDoNotJoinWhereverTheBordersFall) {
    for (int shift = 0; shift < 16; ++shift) {
        const Point origin{shift % 4 - 4, shift / 4 - 4};
        const Scene scene;
        scene.layer->style.offset = to_vec2(origin) * -16;
        scene.draw({"###", "# #", "##", "  #"}, origin);
        EXPECT_EQ(scene.loops(), (Loops{{{0, 0}, {48, 0}, {48, 32}, {32, 32}, {32, 48}, {0, 48}},
                                        {{16, 16}, {16, 32}, {32, 32}, {32, 16}},
                                        clockwise({32, 48, 16, 16})}))
            << shift;
    }
}

TEST(Outlines, ClassesStayApartUnlessAliased) {
    const Scene scene;
    scene.draw({"#~"});
    EXPECT_EQ((*trace_outlines(scene.map)).loops,
              (std::vector<Outline>{{clockwise({0, 0, 16, 16}), ""},
                                    {clockwise({16, 0, 16, 16}), "water"}}));
    EXPECT_EQ(scene.loops({.aliases = {{"water", ""}}}), Loops{clockwise({0, 0, 32, 16})});
}

TEST(Outlines, LayersJoinWhateverTheirCellsAndOffsets) {
    Scene scene;
    scene.draw({"###"});
    scene.add_layer({7.1, 0});
    scene.draw({"###"}, {2, 0});
    Layer* fine = *scene.map.add_value_layer({"fine"});
    *fine->values() = {{4, 4}, Grid<std::int32_t>({30, 2}, 1), {{1, {"low"}}}};
    fine->style.offset = {0, 16};

    EXPECT_EQ(scene.loops({.aliases = {{"low", ""}}}),
              (Loops{{{0, 0}, {87.1, 0}, {87.1, 16}, {120, 16}, {120, 24}, {0, 24}}}));
    EXPECT_EQ(scene.loops({.layer_ids = {scene.layer->id()}}),
              (Loops{{{39.1, 0}, {87.1, 0}, {87.1, 16}, {39.1, 16}}}));
}

TEST(Outlines, ALongSlopeKeepsNoPointWhereChunksCutIt) {
    const Points wedge{{3, -50}, {214, 147}, {-100, 31}};
    const Scene scene(tileset_of({{polygon_shape(wedge)}}));
    scene.draw({"#"});
    EXPECT_EQ(scene.loops(), Loops{wedge});
}

TEST(Outlines, APolygonThatCrossesItselfCoversBothLobes) {
    const Scene scene(tileset_of({{polygon_shape({{0, 0}, {16, 16}, {16, 0}, {0, 16}})}}));
    scene.draw({"#"});
    EXPECT_EQ(scene.loops(), (Loops{{{0, 0}, {8, 8}, {0, 16}}, {{16, 0}, {16, 16}, {8, 8}}}));
}

TEST(Outlines, CornersAreRoundedToTheSteps) {
    const Scene scene(tileset_of({{box_shape({0.18, -0.09, 15.7, 16.2})}}));
    scene.draw({"######"});
    EXPECT_EQ(scene.loops({.weld = false}).size(), 6U);
    EXPECT_EQ(scene.loops({.steps_per_pixel = 1, .weld = false}), Loops{clockwise({0, 0, 96, 16})});
}

TEST(Outlines, ShapesWithNoAreaGiveNone) {
    const Scene scene(tileset_of(
        {{box_shape({4, 4, 0, 8}), polygon_shape({}), polygon_shape({}, ShapeKind::point),
          polygon_shape({{0, 0}, {9, 0}, {9, 9}}, ShapeKind::polyline)}}));
    scene.draw({"#"});
    EXPECT_EQ(*trace_outlines(scene.map), CollisionOutlines{});
    EXPECT_EQ(scene.geometry().shapes.size(), 4U);
}

TEST(Outlines, TheLargestCellsWorkAtTheLastCoordinates) {
    constexpr double side = 65536;
    const Scene scene(
        tileset_of({{polygon_shape({{0, 0}, {side * 2, 0}, {0, side * 2}})}}, {65536, 65536}),
        {.cell_size = {65536, 65536}}, {.chunk_size = {1000, 1}});
    scene.draw({"#"}, {INT32_MIN, INT32_MIN});
    scene.draw({"##"}, {INT32_MAX - 1, INT32_MAX});
    EXPECT_EQ(area_of(scene.loops()), (2 + 3.5) * side * side);
}

TEST(Outlines, RefuseWhatTheyCannotTraceQuickly) {
    const Scene scene(tileset_of({{box_shape({0, 0, 1e9, 1})}, {polygon_shape(Points(3000))}}));
    EXPECT_EQ(message_of(trace_outlines(scene.map, {.steps_per_pixel = 0})),
              "steps_per_pixel must be from 1 to 2000, not 0");
    scene.draw({"#"});
    EXPECT_EQ(message_of(trace_outlines(scene.map)),
              "tileset \"test\": a collision shape of tile 0 reaches over 255 cells");
    scene.draw({"~"});
    EXPECT_EQ(message_of(trace_outlines(scene.map)),
              "tileset \"test\": a collision shape of tile 1 has over 2048 points");
}

TEST(Collision, EndsWithinARowOfARequestToStop) {
    const Scene scene;
    ASSERT_TRUE(scene.layer->tiles()->fill({0, 0, 64, 64}, tile_of(0)));
    std::stop_source source;
    int cells_read = 0;
    const CollisionOptions options{.filter = [&](const MapObject&, Point) {
        source.request_stop();
        ++cells_read;
        return true;
    }};
    EXPECT_EQ(extract_collision(scene.map, options, {.stop = source.get_token()}).error().code,
              ErrorCode::cancelled);
    source = {};
    EXPECT_EQ(trace_outlines(scene.map, options, {.stop = source.get_token()}).error().code,
              ErrorCode::cancelled);
    EXPECT_LE(cells_read, 2 * 64);
}

TEST(OneWayEdges, AreTheTopsOfCellsAndShapesJoinedAcrossChunks) {
    const Scene scene;
    scene.draw({"==--==", "  =  #"}, {1, 4});
    EXPECT_EQ(scene.one_way_edges(), (Loops{{{16, 64}, {112, 64}}, {{48, 80}, {64, 80}}}));
    EXPECT_EQ(scene.loops(), Loops{clockwise({96, 80, 16, 16})});
}

TEST(OneWayEdges, FollowSlopesAndPolylinesAndLoseTheirOverlaps) {
    Scene scene(
        tileset_of({{marked_one_way(polygon_shape({{16, 0}, {0, 16}, {16, 16}}))},
                    {marked_one_way(polygon_shape({{24, 16}, {0, 16}}, ShapeKind::polyline))}}));
    scene.draw({"  ~~~", " #", "#"}, {1, 3});
    EXPECT_EQ(scene.one_way_edges(), (Loops{{{16, 96}, {48, 64}, {104, 64}}}));
}

}  // namespace
}  // namespace tileloom::testing
