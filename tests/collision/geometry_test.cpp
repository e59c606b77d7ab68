#include <cmath>

#include "scene.hpp"

namespace tileloom::testing {
namespace {

TEST(Rectangles, ASolidSquareIsOneAcrossAllItsChunks) {
    const Scene scene(tileset_of(standard_tiles()), {}, {});
    ASSERT_TRUE(scene.layer->tiles()->fill({-70, -3, 200, 200}, tile_of(0)));
    EXPECT_EQ(scene.geometry(), (CollisionGeometry{{{{-1120, -48, 3200, 3200}}}}));
}

/// The scan as the specification words it, over a grid of 0 (empty), 1 (plain) and 2 (water).
Rects scan_greedily(Grid<int> cells, Point origin) {
    Rects rects;
    const auto all_are = [&](int kind, Point first, int width) {
        for (Point cell = first; cell.x < first.x + width; ++cell.x) {
            if (!cells.bounds().contains(cell) || cells[cell] != kind) return false;
        }
        return true;
    };
    for (int index = 0; index < cells.size().area(); ++index) {
        Rect rect{index % cells.size().width, index / cells.size().width, 1, 0};
        const int kind = cells[rect.origin()];
        if (kind == 0) continue;
        while (all_are(kind, rect.origin(), rect.width + 1)) ++rect.width;
        for (; all_are(kind, {rect.x, rect.y + rect.height}, rect.width); ++rect.height)
            std::fill_n(&cells[{rect.x, rect.y + rect.height}], rect.width, 0);
        rects.push_back({Box::at(to_vec2(origin + rect.origin()) * 16, to_vec2(rect.size()) * 16),
                         kind == 2 ? "water" : ""});
    }
    return rects;
}

TEST(Rectangles, GrowRightAndThenDownWithinAClass) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Scene scene;
        Grid<int> cells({19, 17});
        const Point origin{-9, -6};
        for (std::uint64_t i = 0; i < 5 + seed * 20; ++i) {
            const Point cell = random_cell(random, cells.bounds());
            cells[cell] = random.below(6) == 0 ? 2 : 1;
            scene.put(origin + cell, tile_of(cells[cell] - 1, nth_orientation(random.below(8))));
        }
        EXPECT_EQ(scene.geometry().rects, scan_greedily(cells, origin)) << seed;
    }
}

TEST(Rectangles, FollowTheRegionTheFilterAndTheMergeOption) {
    const Scene scene;
    scene.draw({"###", "##~"});
    EXPECT_EQ(scene.geometry({.region = Rect{1, 0, 1, 9}}).rects, (Rects{{{16, 0, 16, 32}}}));
    EXPECT_EQ(scene.geometry({.region = Rect{1, 0, 0, 9}}).rects, Rects{});
    EXPECT_EQ(scene.geometry({.region = Rect{0, 0, 2, 1}, .merge = false}).rects,
              (Rects{{{0, 0, 16, 16}}, {{16, 0, 16, 16}}}));
    const auto dry_and_low = [](const MapObject& shape, Point cell) {
        return shape.class_name != "water" && cell.y == 1;
    };
    EXPECT_EQ(scene.geometry({.filter = dry_and_low}).rects, (Rects{{{0, 16, 32, 16}}}));
}

TEST(Rectangles, OneWayRowsStayApart) {
    const Scene scene;
    scene.draw({"==#", "==#"});
    EXPECT_EQ(scene.geometry().rects,
              (Rects{{{0, 0, 32, 16}, "", true}, {{32, 0, 16, 32}}, {{0, 16, 32, 16}, "", true}}));
}

TEST(Rectangles, AShapesOwnMarkOutranksItsTilesAndThatItsClass) {
    const MapObject box = box_shape({0, 0, 16, 16}, "ledge");
    TilesetSettings tileset = tileset_of({{box}, {marked_one_way(box, false)}, {box}});
    tileset.tiles[0].properties = tileset.tiles[1].properties = {{"one_way", true}};
    const Scene scene(tileset);
    for (int id = 0; id < 3; ++id) scene.put({id * 2, 0}, tile_of(id));
    const auto marks = [&](const CollisionOptions& options) {
        std::string text;
        for (const auto& rect : scene.geometry(options).rects) text += rect.one_way ? 'y' : 'n';
        return text;
    };
    EXPECT_EQ(marks({}), "ynn");
    EXPECT_EQ(marks({.one_way_classes = {"ledge"}}), "yny");
}

TEST(Rectangles, AQuarterTurnedBoxMergesAndASecondOnePassesThrough) {
    MapObject turned = box_shape({16, 0, 16, 16});
    turned.shape.rotation = 90;
    const MapObject text{.shape = {.kind = ShapeKind::text, .size = {16, 16}}};
    const Scene scene(tileset_of({{text, turned, box_shape({0, 0, 16, 16}, "second")}}));
    scene.draw({"##"});
    const CollisionGeometry geometry = scene.geometry();
    EXPECT_EQ(geometry.rects, (Rects{{{0, 0, 32, 16}}}));
    ASSERT_EQ(geometry.shapes.size(), 2U);
    EXPECT_EQ(geometry.shapes[1],
              (CollisionShape{box_shape({16, 0, 16, 16}).shape, "second", false, scene.layer->id(),
                              Point{1, 0}, &scene.map.tilesets()[0]->data(0)->collision[2]}));
}

TEST(Rectangles, ATallTileFillsTheCellAboveIfThatIsFree) {
    const Scene scene(
        tileset_of({{box_shape({0, 0, 16, 16}), box_shape({0, 16, 16, 16})}}, {16, 32}));
    scene.draw({"  #", "###"});
    const CollisionGeometry geometry = scene.geometry();
    EXPECT_EQ(geometry.rects, (Rects{{{32, -16, 16, 48}}, {{0, 0, 32, 32}}}));
    ASSERT_EQ(geometry.shapes.size(), 1U);
    EXPECT_EQ(geometry.shapes[0].shape.bounds(), (Box{32, 0, 16, 16}));
}

TEST(Rectangles, AnimationChangesNothing) {
    TilesetSettings tileset = tileset_of({{box_shape({0, 0, 16, 16})}, {}, {}});
    tileset.tiles[0].animation = {{1, 100}, {2, 100}};
    const Scene scene(tileset);
    scene.draw({"#"});
    EXPECT_EQ(scene.geometry().rects, (Rects{{{0, 0, 16, 16}}}));
}

TEST(Shapes, LandOnTheirPixelInEveryOrientationUnderAllOffsets) {
    const Size picture{16, 32};
    TilesetSettings tileset = tileset_of({{box_shape({3, 5, 1, 1})}}, picture);
    tileset.draw_offset = {2, -1};
    Scene scene(tileset);
    Layer* group = *scene.map.add_group({"group"});
    group->style = {.visible = false, .offset = {100, 200}};
    scene.layer = *scene.map.add_tile_layer({"inner", group});
    scene.layer->style.offset = {0.5, 7};

    for (std::uint32_t n = 0; n < 8; ++n) {
        const Orientation turn = nth_orientation(n);
        scene.put({-2, 3}, tile_of(0, turn));
        const Vec2 top_left{-32 + 2 + 100.5, 64.0 - turn.apply(picture).height - 1 + 207};
        const Box pixel = Box::at(top_left + to_vec2(turn.apply({3, 5}, picture)), {1, 1});
        EXPECT_EQ(scene.geometry({.layer_ids = {group->id()}}).shapes.at(0).shape,
                  box_shape(pixel).shape)
            << n;
    }
}

TEST(Shapes, KeepTheirKindAndWindingWhenMirrored) {
    MapObject egg{.shape = {ShapeKind::ellipse, {4, 2}, {8, 4}, 30}};
    const Scene scene(tileset_of(
        {{standard_tiles()[2][0], egg, polygon_shape({{0, 0}, {16, 0}, {16, 16}, {0, 16}})}}));
    scene.put({1, 0}, tile_of(0, {.flip_x = true}));
    const std::vector<CollisionShape> shapes = scene.geometry().shapes;
    ASSERT_EQ(shapes.size(), 3U);
    EXPECT_EQ(shapes[0].shape.outline(), (Points{{16, 16}, {16, 0}, {32, 16}}));
    EXPECT_EQ(shapes[1].shape.kind, ShapeKind::ellipse);
    EXPECT_EQ(shapes[1].shape.rotation, 330);
    EXPECT_NEAR(shapes[1].shape.bounds().x, 32 - egg.shape.bounds().right(), 1e-9);
    EXPECT_EQ(shapes[2].shape.kind, ShapeKind::polygon);
}

TEST(CellSource, ComesFirstAndCoversABoundedLayerThatDrawsNothing) {
    const Scene scene(tileset_of(standard_tiles()), {}, {.bounds = Rect{0, 0, 40, 2}});
    const CollisionOptions options{.cells = [](Point cell) -> std::optional<std::string> {
        return cell.y == 1 ? std::optional("lava") : std::nullopt;
    }};
    const CollisionRect lava{{0, 16, 640, 16}, "lava"};
    EXPECT_EQ(scene.geometry(options), (CollisionGeometry{{lava}}));

    scene.draw({"#", "#"});
    const CollisionGeometry geometry = scene.geometry(options);
    EXPECT_EQ(geometry.rects, (Rects{{{0, 0, 16, 16}}, lava}));
    ASSERT_EQ(geometry.shapes.size(), 1U);
    EXPECT_EQ(geometry.shapes[0].cell, (Point{0, 1}));
}

TEST(CellSource, CoversTheBoxAroundTheChunksOfAnUnboundedLayer) {
    const Scene scene;
    const CollisionOptions options{.cells = [](Point) { return std::optional<std::string>(""); }};
    EXPECT_EQ(scene.geometry(options), CollisionGeometry{});
    scene.draw({"."}, {-1, 0});
    scene.draw({"."}, {9, 9});
    EXPECT_EQ(scene.geometry(options).rects, (Rects{{{-64, 0, 256, 192}}}));
    EXPECT_EQ(area_of(scene.loops(options)), 256 * 192);

    CollisionTracker tracker(options);
    EXPECT_EQ(*tracker.update(scene.map), (std::vector<Point>{{-1, 0}, {2, 2}}));
}

TEST(CellSource, NeedsARegionWhereChunksAreFarApart) {
    const Scene scene(tileset_of(standard_tiles()), {}, {.chunk_size = {1, 1}});
    scene.draw({"."}, {INT32_MIN, 0});
    scene.draw({"."}, {INT32_MAX, 0});
    CollisionOptions options{.cells = [](Point) { return std::optional<std::string>(""); }};
    EXPECT_EQ(extract_collision(scene.map, options).error().hint, "give a smaller region");
    options.region = Rect{INT32_MAX - 1, 0, 100, 1};
    EXPECT_EQ(scene.geometry(options).rects, (Rects{{{16.0 * 2147483646, 0, 32, 16}}}));
}

TEST(LayerNames, PassOverANamesakeWithNoCells) {
    Scene scene;
    scene.draw({"#"});
    (*scene.map.add_object_layer({"ground"}))->objects()->objects = {box_shape({40, 0, 9, 9})};
    EXPECT_EQ(scene.geometry({.layer_names = {"ground", "absent"}}),
              (CollisionGeometry{{{{0, 0, 16, 16}}}}));
}

TEST(ValueLayers, CollideByThemselvesAndAsASource) {
    Scene scene;
    Layer* layer = *scene.map.add_value_layer({"values"});
    ValueLayer& values = *layer->values();
    values.values = Grid<std::int32_t>({5, 1});
    std::ranges::copy(std::array{1, 1, 0, 7, 2}, values.values.cells().begin());
    values.legend = {{1, {"wall"}}, {2, {"one_way"}}, {7, {""}}};

    const Rects expected{
        {{0, 0, 32, 16}, "wall"}, {{48, 0, 16, 16}, "7"}, {{64, 0, 16, 16}, "one_way", true}};
    EXPECT_EQ(scene.geometry().rects, expected);
    const CollisionOptions as_source{.layer_ids = {scene.layer->id()},
                                     .region = Rect{-2, -2, 9, 9},
                                     .cells = cell_source(values)};
    EXPECT_EQ(scene.geometry(as_source).rects, expected);
    values.cell_size = {8, 8};
    EXPECT_EQ(scene.one_way_edges(), (std::vector<Points>{{{32, 0}, {40, 0}}}));
}

TEST(Isometric, ADiamondIsASquareInLogicalSpace) {
    const Projection grid{GridKind::isometric, {62, 30}, {128, 0}};
    const TilesetSettings drawn =
        tileset_of({{polygon_shape({{31, 20}, {62, 35}, {31, 50}, {0, 35}})}}, {62, 50});
    TilesetSettings logical = tileset_of({{box_shape({0, 0, 30, 30})}}, {62, 50});
    logical.isometric_grid = grid.cell_size;
    for (const TilesetSettings& tileset : {drawn, logical}) {
        const Scene scene(tileset, grid);
        scene.draw({"##"}, {2, 1});
        scene.put({4, 1}, tile_of(0, {.flip_x = true}));
        EXPECT_EQ(scene.geometry(), (CollisionGeometry{{{{60, 30, 90, 30}}}}));
        scene.layer->style.offset = {31, 15};  // One cell along the x axis.
        EXPECT_EQ(scene.loops(), (std::vector<Points>{{{90, 30}, {180, 30}, {180, 60}, {90, 60}}}));
    }
}

TEST(Isometric, AShapeOnATilesOwnDiamondIsTurnedOnTheScreen) {
    const Projection grid{GridKind::isometric, {64, 32}};
    MapObject line = polygon_shape({{0, 0}, {16, 0}}, ShapeKind::polyline);
    line.shape.position = {16, 16};
    line.shape.rotation = 90;
    TilesetSettings tileset = tileset_of({{line}}, grid.cell_size);
    tileset.isometric_grid = grid.cell_size;
    const Scene scene(tileset, grid);
    scene.draw({"#"});
    // On the screen it runs (16, 8) from the cell's middle, and (-8, 16) once it is turned.
    const Shape placed = scene.geometry().shapes.at(0).shape;
    EXPECT_EQ(transformed(placed, grid.logical_to_display()).outline(),
              (Points{{0, 16}, {-8, 32}}));
}

TEST(Refusals, NameTheirCause) {
    const auto refusal = [](const Scene& scene, const CollisionOptions& options = {}) {
        const std::string message = message_of(extract_collision(scene.map, options));
        EXPECT_EQ(message_of(trace_outlines(scene.map, options)), message);
        EXPECT_EQ(message_of(CollisionTracker(options).update(scene.map)), message);
        return message;
    };
    EXPECT_EQ(refusal(Scene(tileset_of({}), {GridKind::hexagonal})),
              "tile collision does not work on a hexagonal grid");
    EXPECT_EQ(refusal(Scene(tileset_of({}), {GridKind::staggered})),
              "tile collision does not work on a staggered grid");

    Scene scene(tileset_of({{box_shape({0, std::nan(""), 1, 1})}}));
    EXPECT_EQ(refusal(scene, {.layer_ids = {9}}), "the map has no layer 9");
    EXPECT_EQ(refusal(scene, {.layer_ids = {(*scene.map.add_image_layer({"sky"}))->id()}}),
              "layer \"sky\" has no cells to collide with");
    EXPECT_EQ(refusal(scene, {.region = Rect{0, 0, 1 << 30, 8},
                              .cells = [](Point) { return std::optional<std::string>(); }}),
              "layer \"ground\": 1073741824x8 cells are too many for a cell source");
    scene.draw({"#"});
    EXPECT_EQ(refusal(scene),
              "tileset \"test\": a collision shape of tile 0 has a number that is not finite");
    scene.layer->style.offset.x = 1e300;
    EXPECT_EQ(refusal(scene), "layer \"ground\" has an offset that is not within a billion pixels");
}

TEST(Shapes, OfACollectionAnchorToTheirOwnImage) {
    TilesetSettings tileset{.name = "props"};
    tileset.tiles[0] = {.collision = {box_shape({1, 2, 3, 4})},
                        .image = ImageSource{.size = {8, 40}}};
    tileset.tiles[5] = {.collision = {box_shape({1, 2, 3, 4})},
                        .image = ImageSource{.size = {8, 10}}};
    const Scene scene(tileset);
    scene.put({0, 0}, tile_of(0));
    scene.put({1, 0}, tile_of(5));
    const std::vector<CollisionShape> shapes = scene.geometry().shapes;
    ASSERT_EQ(shapes.size(), 2U);
    EXPECT_EQ(shapes[0].shape.bounds(), (Box{1, -22, 3, 4}));
    EXPECT_EQ(shapes[1].shape.bounds(), (Box{17, 8, 3, 4}));
}

TEST(Shapes, PassThroughWithTheirRotationBakedInOrMadePositiveButNoTileObjectDoes) {
    MapObject wedge = polygon_shape({{0, 0}, {4, 0}, {0, 2}});
    wedge.shape.position = {8, 8};
    wedge.shape.rotation = 90;
    const Scene scene(tileset_of({{{.shape = {ShapeKind::tile, {}, {16, 16}}},
                                   wedge,
                                   {.shape = {ShapeKind::rectangle, {2, 3}, {4, 2}, -30}},
                                   {.shape = {ShapeKind::point, {5, 6}}},
                                   polygon_shape({{0, 0}, {9, 1}}, ShapeKind::polyline)}}));
    scene.put({1, 0}, tile_of(0));
    const CollisionGeometry geometry = scene.geometry();
    EXPECT_EQ(geometry.rects, Rects{});
    ASSERT_EQ(geometry.shapes.size(), 4U);
    EXPECT_EQ(geometry.shapes[0].shape, (Shape{.kind = ShapeKind::polygon,
                                               .position = {24, 8},
                                               .size = {2, 4},
                                               .points = {{0, 0}, {0, 4}, {-2, 0}}}));
    EXPECT_EQ(geometry.shapes[1].shape.position, (Vec2{18, 3}));
    EXPECT_NEAR(geometry.shapes[1].shape.rotation, 330, 1e-9);
    EXPECT_EQ(geometry.shapes[2].shape, (Shape{ShapeKind::point, {21, 6}}));
    EXPECT_EQ(geometry.shapes[3].shape.kind, ShapeKind::polyline);
    EXPECT_EQ(geometry.shapes[3].shape.outline(), (Points{{16, 0}, {25, 1}}));
}

}  // namespace
}  // namespace tileloom::testing
