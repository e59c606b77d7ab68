#include <cmath>
#include <set>

#include "scene.hpp"

// Random scenes, checked against point-in-polygon tests on the shapes that went in.
namespace tileloom::testing {
namespace {

using Polygons = std::vector<Points>;

int winding_at(Vec2 point, const Points& loop) {
    int winding = 0;
    Vec2 a = loop.back();
    for (const Vec2 b : loop) {
        if ((a.y <= point.y) != (b.y <= point.y) &&
            a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x)
            winding += b.y > a.y ? 1 : -1;
        a = b;
    }
    return winding;
}

bool any_covers(const Polygons& polygons, Vec2 point) {
    return std::ranges::any_of(polygons,
                               [&](const Points& p) { return winding_at(point, p) != 0; });
}

int total_winding(const Polygons& loops, Vec2 point) {
    int winding = 0;
    for (const Points& loop : loops) winding += winding_at(point, loop);
    return winding;
}

/// Scatters tiles over the scene's layer, and adds their polygons as the test itself places them.
void scatter(const Scene& scene, Random& random, std::uint32_t count, Polygons& placed) {
    const auto& tiles = scene.map.tilesets()[0]->settings().tiles;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Point cell = random_cell(random, {-3, -3, 6, 6});
        if (!scene.layer->tiles()->tile_at(cell).empty()) continue;
        const std::uint32_t id = random.below(static_cast<std::uint32_t>(tiles.size()));
        const Orientation turn = nth_orientation(random.below(8));
        scene.put(cell, tile_of(id, turn));
        Points points = tiles.at(id).collision[0].shape.outline();
        for (Vec2& point : points) {
            if (turn.transpose) std::swap(point.x, point.y);
            point = {turn.flip_x ? 16 - point.x : point.x, turn.flip_y ? 16 - point.y : point.y};
            point = point + to_vec2(cell) * 16 + scene.layer->style.offset;
        }
        placed.push_back(points);
    }
}

void expect_simple_with_solid_on_the_right(const Points& loop, const Polygons& placed) {
    std::set<std::pair<double, double>> seen;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 from = loop[i];
        const Vec2 way = loop[(i + 1) % loop.size()] - from;
        EXPECT_TRUE(seen.emplace(from.x, from.y).second) << "repeats " << from;
        EXPECT_NE(cross(way, loop[(i + 2) % loop.size()] - from), 0) << "straight after " << from;
        const Vec2 right = Vec2{-way.y, way.x} * (0.01 / std::hypot(way.x, way.y));
        EXPECT_TRUE(any_covers(placed, from + way * 0.377 + right)) << from;
        EXPECT_FALSE(any_covers(placed, from + way * 0.377 - right)) << "a seam at " << from;
    }
}

/// All edges lie on the sides and diagonals of 8-pixel squares, so each quarter of such a square
/// is wholly in or out.
double area_by_quarters(const Polygons& placed) {
    double area = 0;
    for (Point square{0, -9}; square.y < 9; ++square.y) {
        for (square.x = -9; square.x < 9; ++square.x) {
            for (const Vec2 inside : {Vec2{4, 1}, Vec2{7, 4}, Vec2{4, 7}, Vec2{1, 4}})
                area += any_covers(placed, to_vec2(square) * 8 + inside) ? 16 : 0;
        }
    }
    return area;
}

TEST(Union, HasTheExactAreaAndNoSeamWhereEdgesOverlapAndTouch) {
    const TilesetSettings tileset = tileset_of({{box_shape({0, 0, 16, 16})},
                                                {box_shape({0, 8, 16, 8})},
                                                {box_shape({-8, 8, 32, 16})},
                                                {polygon_shape({{0, 16}, {16, 0}, {16, 16}})},
                                                {polygon_shape({{0, 16}, {8, 8}, {16, 16}})},
                                                {polygon_shape({{8, -8}, {24, 8}, {8, 24}})}});
    for (std::uint32_t seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Scene scene(tileset);
        Polygons placed;
        scatter(scene, random, 8 + seed % 40, placed);
        scene.add_layer(to_vec2(random_cell(random, {-1, -1, 3, 3})) * 8);
        scatter(scene, random, seed % 23, placed);

        const Polygons loops = scene.loops();
        ASSERT_FALSE(loops.empty());
        EXPECT_EQ(area_of(loops), area_by_quarters(placed));
        for (const Points& loop : loops) expect_simple_with_solid_on_the_right(loop, placed);
    }
}

std::vector<Shapes> freehand_tiles(Random& random) {
    const auto anywhere = [&] {
        return to_vec2(random_cell(random, {-50, -50, 220, 220})) * 0.137;
    };
    std::vector<Shapes> tiles{{box_shape({0, 0, 16, 16})}};
    for (const ShapeKind kind : {ShapeKind::rectangle, ShapeKind::ellipse, ShapeKind::capsule})
        tiles.push_back({{.shape = {kind, anywhere(), {19, 7}, random.below(3600) * 0.1}}});
    for (const std::size_t corners : {3, 4, 7}) {
        Points scribble(corners);
        std::ranges::generate(scribble, anywhere);
        tiles.push_back({polygon_shape(scribble)});
    }
    return tiles;
}

/// Whether points that far apart round `point` agree about being covered.
bool is_clear_of_edges(const Polygons& placed, Vec2 point, double distance) {
    const bool covered = any_covers(placed, point);
    return std::ranges::all_of(all_sides, [&](Side side) {
        return any_covers(placed, point + to_vec2(step(side)) * distance) == covered;
    });
}

TEST(Union, CoversWhatFreehandShapesCoverExactlyOnce) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Scene scene(tileset_of(freehand_tiles(random)));
        Polygons placed;
        scatter(scene, random, 30, placed);
        scene.add_layer({random.below(1000) * 0.017, random.below(1000) * -0.013});
        scatter(scene, random, 15, placed);

        const Polygons loops = scene.loops({.weld = false});
        const Polygons rough = scene.loops({.steps_per_pixel = 1});
        EXPECT_NEAR(area_of(rough), area_of(loops), area_of(loops) * 0.06);
        for (int i = 0; i < 300; ++i) {
            const Vec2 point = to_vec2(random_cell(random, {-600, -600, 1200, 1200})) * 0.10007;
            const int rough_winding = total_winding(rough, point);
            EXPECT_TRUE(rough_winding == 0 || rough_winding == 1) << point;
            if (total_winding(loops, point) == (any_covers(placed, point) ? 1 : 0)) continue;
            EXPECT_FALSE(is_clear_of_edges(placed, point, 0.002)) << point;
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
