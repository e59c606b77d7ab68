#include <cmath>

#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/map/object_query.hpp>

#include "map/layers.hpp"

namespace tileloom::testing {
namespace {

TEST(Shape, TurnsAboutItsAnchor) {
    const Shape shape{.position = {10, 10}, .size = {4, 2}, .rotation = 90, .anchor = {0, 1}};
    EXPECT_EQ(shape.pivot(), (Vec2{10, 12}));
    EXPECT_EQ(shape.bounds(), (Box{10, 12, 2, 4}));
    EXPECT_EQ(transformed(shape, {}), (Shape{.position = {10, 12}, .size = {2, 4}}));
}

TEST(Shape, AMirrorKeepsTheWindingOfPointsAndTheCornersOfBoxes) {
    const Affine mirror = Affine::scaling({-1, 1});
    const Shape triangle{
        .kind = ShapeKind::polygon, .position = {1, 0}, .points = {{0, 0}, {4, 0}, {0, 3}}};
    EXPECT_EQ(transformed(triangle, mirror).outline(),
              (std::vector<Vec2>{{-1, 3}, {-5, 0}, {-1, 0}}));

    const Shape box{.position = {5, 5}, .size = {4, 2}, .rotation = 30};
    const Shape mirrored = transformed(box, mirror);
    EXPECT_EQ(mirrored.rotation, 330);
    EXPECT_NEAR(mirrored.outline()[1].x, -5, 1e-9);
    EXPECT_NEAR(mirrored.outline()[3].y, box.outline()[2].y, 1e-9);
}

TEST(Shape, AShearedEllipseStaysExact) {
    const Shape ellipse{
        .kind = ShapeKind::ellipse, .position = {3, 4}, .size = {20, 6}, .rotation = 17};
    const Affine shear = Projection{GridKind::isometric, {64, 32}}.logical_to_display();
    const Shape result = transformed(ellipse, shear);
    ASSERT_EQ(result.kind, ShapeKind::ellipse);
    for (const Vec2 point : ellipse.outline()) {
        const Vec2 own = result.placement().undo(shear.apply(point)) / result.size * 2 - Vec2{1, 1};
        EXPECT_NEAR(dot(own, own), 1, 1e-7);
    }
}

TEST(Shape, OnAnIsometricMapABoxShowsAsADiamondAndATileStandsUpright) {
    Map map = *Map::create({{3, 4}, {GridKind::isometric, {64, 32}, {128, 0}}});
    Layer& layer = **map.add_object_layer({});
    layer.style.offset = {0, 100};
    const Shape diamond = display_shape(map, layer, {.shape = {.size = {32, 32}}});
    EXPECT_EQ(diamond.outline(),
              (std::vector<Vec2>{{128, 100}, {160, 116}, {128, 132}, {96, 116}}));
    EXPECT_EQ(display_shape(map, layer, {.shape = {.size = {32, 32}, .rotation = 90}}).outline(),
              (std::vector<Vec2>{{128, 100}, {112, 132}, {96, 100}, {112, 68}}));
    const Shape tile{
        .kind = ShapeKind::tile, .position = {27, 12}, .size = {10, 20}, .anchor = {0.5, 1}};
    EXPECT_EQ(display_shape(map, layer, {.shape = tile}).bounds(), (Box{123, 112, 10, 20}));
}

std::string ids_of(const std::vector<const MapObject*>& objects) {
    std::string ids;
    for (const MapObject* object : objects) ids += std::to_string(object->id);
    return ids;
}

TEST_F(Layers, QueriesCombineTheirConditions) {
    (*map.add_object_layer({}))->objects()->objects = {{.id = 1,
                                                        .name = "a",
                                                        .class_name = "door",
                                                        .shape = {.size = {8, 8}},
                                                        .properties = {{"lock", std::int64_t{2}}}},
                                                       {.id = 2,
                                                        .name = "a",
                                                        .class_name = "key",
                                                        .shape = {ShapeKind::point, {8, 0}},
                                                        .properties = {{"opens", ObjectRef{1}}}}};
    (*map.add_object_layer({}))->objects()->objects = {
        {.id = 3, .class_name = "door", .shape = {.position = {16, 0}, .size = {8, 8}}}};
    EXPECT_EQ(ids_of(find_objects(map, {.class_name = "door"})), "13");
    EXPECT_EQ(ids_of(find_objects(map, {.name = "a", .kind = ShapeKind::point})), "2");
    EXPECT_EQ(ids_of(find_objects(map, {.property = "lock"})), "1");
    EXPECT_EQ(ids_of(find_objects(map, {.property = "lock", .value = 2.0})), "1");
    EXPECT_EQ(ids_of(find_objects(map, {.property = "lock", .value = "2"})), "");
    EXPECT_EQ(ids_of(find_objects(map, {.property = "opens", .value = ObjectRef{1}})), "2");
    EXPECT_EQ(ids_of(find_objects(map, {.area = Box{8, 0, 8, 8}})), "2");
    EXPECT_EQ(find_object(map, "a")->id, 1U);
    EXPECT_EQ(find_object(map, 4), nullptr);
}

TEST(ObjectIndex, FindsWhatASearchOfEveryObjectFinds) {
    Random random(5);
    const auto below = [&](std::uint32_t bound) {
        return static_cast<double>(random.below(bound));
    };
    ObjectLayer layer;
    for (int i = 0; i < 500; ++i)
        layer.objects.push_back({.shape = {.position = {below(300), below(300)},
                                           .size = {below(20), below(3)},
                                           .rotation = 45 * below(8)}});
    const ObjectIndex index(find_objects(layer));
    std::size_t found = 0;
    for (int i = 0; i < 60; ++i) {
        const ObjectQuery query{.area = Box{below(300), below(300), below(60), below(60)}};
        ASSERT_EQ(index.find(query), find_objects(layer, query));
        found += index.find(query).size();
    }
    EXPECT_GT(found, 200U);
}

TEST(Shape, OnAnIsometricMapAnEllipseIsProjectedAndATextKeepsItsSize) {
    Map map = *Map::create({{3, 4}, {GridKind::isometric, {64, 32}, {128, 0}}});
    const Layer& layer = **map.add_object_layer({});
    const auto shown = [&](ShapeKind kind) {
        return display_shape(map, layer, {.shape = {kind, {32, 0}, {32, 32}}});
    };
    EXPECT_EQ(shown(ShapeKind::text).bounds(), (Box{160, 16, 32, 32}));

    // The circle within a cell becomes the ellipse within its diamond.
    const Shape ellipse = shown(ShapeKind::ellipse);
    const Box box = ellipse.bounds();
    EXPECT_EQ(ellipse.kind, ShapeKind::ellipse);
    EXPECT_NEAR(box.x + box.width / 2, 160, 1e-6);
    EXPECT_NEAR(box.y + box.height / 2, 32, 1e-6);
    EXPECT_NEAR(box.width, 64 / std::sqrt(2), 1e-6);
    EXPECT_NEAR(box.height, 32 / std::sqrt(2), 1e-6);
}

TEST_F(Layers, ObjectsAreFoundAndReferredToByTheirIds) {
    (*map.add_object_layer({}))->objects()->objects = {
        {.id = 5, .name = "first", .properties = {{"to", ObjectRef{6, "gate"}}}}};
    (*map.add_object_layer({}))->objects()->objects = {{.id = 5, .name = "second"}, {.id = 6}};
    EXPECT_EQ(find_object(map, 5)->name, "first");
    EXPECT_EQ(find_object(map, "second")->id, 5U);

    const auto referring_to = [&](const ObjectRef& target) {
        return ids_of(find_objects(map, {.property = "to", .value = target}));
    };
    EXPECT_EQ(referring_to({6}), "5");
    EXPECT_EQ(referring_to({0, "gate"}), "5");
    EXPECT_EQ(referring_to({7}), "");
    EXPECT_EQ(referring_to({6, "door"}), "");
}

}  // namespace
}  // namespace tileloom::testing
