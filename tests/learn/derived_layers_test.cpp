// The layers "blocked" and "collision" of a generated map, when its tiles are changed afterwards.
#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>
#include <tileloom/collision/derived_layers.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/recipe/sketch.hpp>

#include "learn/support.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

Map level_map(const Recipe& recipe, std::uint64_t seed) {
    return checked(to_map(recipe, checked(generate(recipe, seed))));
}

std::vector<MapObject>& collision_in(Map& map) {
    return map.find_layer("collision")->objects()->objects;
}

bool is_blocked(const Map& map, Point cell) {
    return !map.find_layer("blocked")->tiles()->tile_at(cell).empty();
}

/// By the even-odd rule, which suits both rectangles and outlines with holes.
bool collides(Map& map, Point cell, std::size_t users_objects = 0) {
    const Vec2 point = (to_vec2(cell) + Vec2{0.5, 0.5}) * to_vec2(map.projection().cell_size);
    bool inside = false;
    for (const MapObject& object :
         std::span(collision_in(map)).first(collision_in(map).size() - users_objects)) {
        const std::vector<Vec2> corners = object.shape.outline();
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2 from = corners[index];
            const Vec2 to = corners[(index + 1) % corners.size()];
            if ((from.y > point.y) != (to.y > point.y) && from.x > point.x) inside = !inside;
        }
    }
    return inside;
}

void expect_collision_of_blocked(Map& map, std::size_t users_objects = 0) {
    for (const Point cell : CellsIn(map.size()))
        ASSERT_EQ(collides(map, cell, users_objects), is_blocked(map, cell)) << to_string(cell);
}

/// Grass, with a river in column 4 that a bridge crosses in row 2, a tree at (1, 1), and at (7, 4)
/// a blocked cell that nothing shows.
class Meadow : public ::testing::Test {
protected:
    static Map made(const std::string& more = "") {
        return level_map(recipe_of(R"yaml(size: 10x8
layers: [ground, things]
tilesets: {colors: {grass: "#00ff00", river: "#0000ff", bridge: "#804000", tree: "#004000"}}
steps:
  - {set: water, where: x == 4}
  - {set: crossing, where: water and y == 2}
  - {set: wood, where: x == 1 and y == 1}
  - {set: walkable, where: (crossing or not water) and not wood and not (x == 7 and y == 4)}
  - {paint: ground, tile: {river: water, grass: not water}}
  - {paint: things, tile: {bridge: crossing, tree: wood}, where: crossing or wood}
)yaml" + more),
                         1);
    }

    /// Gives `to` the tile that `from` has on that layer.
    static void copy_tile(Map& map, DerivedLayers& derived, const std::string& layer, Point from,
                          Point to) {
        TileLayer& tiles = *map.find_layer(layer)->tiles();
        ASSERT_TRUE(derived.edit(Rect::at({}, map.size()),
                                 [&] { return tiles.set_tile(to, tiles.tile_at(from)); }));
    }

    static void expect_painting_to_be_followed(Map map) {
        DerivedLayers derived(map);
        const ShapeKind kind = collision_in(map).front().shape.kind;
        copy_tile(map, derived, "ground", {4, 0}, {8, 0});
        copy_tile(map, derived, "ground", {0, 0}, {4, 7});
        copy_tile(map, derived, "things", {4, 2}, {4, 5});
        copy_tile(map, derived, "things", {1, 1}, {2, 6});
        copy_tile(map, derived, "things", {0, 0}, {1, 1});
        copy_tile(map, derived, "things", {0, 0}, {4, 2});
        copy_tile(map, derived, "things", {4, 5}, {7, 4});
        std::string rows;
        for (const Point cell : CellsIn(map.size()))
            rows += std::string(is_blocked(map, cell) ? "#" : ".") + (cell.x == 9 ? "\n" : "");
        EXPECT_EQ(rows,
                  "....#...#.\n"
                  "....#.....\n"
                  "....#.....\n"
                  "....#.....\n"
                  "....#..#..\n"
                  "..........\n"
                  "..#.#.....\n"
                  "..........\n");
        ASSERT_TRUE(derived.renew_collision());
        expect_collision_of_blocked(map);
        for (const MapObject& object : collision_in(map)) EXPECT_EQ(object.shape.kind, kind);
    }
};

TEST_F(Meadow, PaintingIsFollowedInRectanglesAndInOutlines) {
    expect_painting_to_be_followed(made());
    expect_painting_to_be_followed(made("collision: {as: outlines}"));
}

TEST_F(Meadow, PaintingIsFollowedAfterSavingAndLoading) {
    const Scratch folder;
    for (const char* name : {"a.tmx", "a.tmj", "a.ldtk"}) {
        SCOPED_TRACE(name);
        ASSERT_TRUE(save_map(made(), folder / name));
        expect_painting_to_be_followed(checked(load_map(folder / name)));
    }
}

TEST_F(Meadow, AMapThatWasNotGeneratedIsLeftAlone) {
    Map map = made();
    map.properties.erase("generator_version");
    EXPECT_FALSE(BlockedLayer::of(map));
    EXPECT_FALSE(CollisionLayer::of(map));
}

TEST_F(Meadow, ATileThatTheMapDoesNotShowIsLearnedFromASample) {
    Map map = made();
    TileLayer& things = *map.find_layer("things")->tiles();
    const Tile tree = things.tile_at({1, 1});
    things.clear({1, 1, 1, 1});
    map.find_layer("blocked")->tiles()->clear({1, 1, 1, 1});
    int samples = 0;
    DerivedLayers derived(map, [&](std::int32_t) {
        ++samples;
        return made();
    });
    derived.learn({&tree, 1});
    EXPECT_EQ(samples, 1);
    ASSERT_TRUE(derived.edit({2, 6, 1, 1}, [&] { return things.set_tile({2, 6}, tree); }));
    EXPECT_TRUE(is_blocked(map, {2, 6}));
}

TEST_F(Meadow, AnEntityGoesOnBlockingWhateverIsPaintedUnderIt) {
    Map map = made();
    checked(map.add_object_layer({"entities"}))->objects()->objects = {
        {.class_name = "crate", .shape = {.kind = ShapeKind::point, .position = {120, 72}}},
        {.class_name = "coin", .shape = {.kind = ShapeKind::point, .position = {136, 72}}}};
    DerivedLayers derived(map);
    for (const Point ground : {Point{4, 0}, Point{0, 0}}) {
        copy_tile(map, derived, "ground", ground, {7, 4});
        copy_tile(map, derived, "ground", ground, {8, 4});
    }
    EXPECT_TRUE(is_blocked(map, {7, 4}));
    EXPECT_FALSE(is_blocked(map, {8, 4}));
}

TEST(CollisionLayer, OneThatTheUserMadeIsLeftAlone) {
    const Recipe recipe = example_recipe("caves");
    Map map = level_map(recipe, 1);
    MapObject drawn = collision_in(map).front();
    drawn.shape = {.position = {32, 32}, .size = {16, 16}};
    collision_in(map) = {drawn};
    EXPECT_FALSE(CollisionLayer::of(map));
}

TEST(BlockedLayer, OneExampleMapExplainsAnother) {
    for (const char* name : {"island", "dungeon", "caves"}) {
        const Recipe recipe = example_recipe(name);
        Map sample = level_map(recipe, 1);
        Map map = level_map(recipe, 2);
        auto blocked = BlockedLayer::of(map);
        blocked->learn_from(*BlockedLayer::of(sample));
        // An entity may block its cell, and no tile shows that.
        const Level level = checked(generate(recipe, 2));
        std::set<std::pair<int, int>> occupied;
        for (const LevelEntity& entity : level.entities)
            occupied.emplace(entity.cell.x, entity.cell.y);
        std::int64_t wrong = 0;
        for (const Point cell : CellsIn(map.size())) {
            if (occupied.contains({cell.x, cell.y}) || !blocked->is_outdated(cell)) continue;
            ++wrong;
            const auto is_unseen = [&](const Layer& layer) {
                const Tile tile = layer.tiles() ? layer.tiles()->tile_at(cell) : Tile();
                return layer.style.visible && !tile.empty() && !blocked->knows(tile);
            };
            EXPECT_TRUE(std::ranges::any_of(map.layers(), is_unseen)) << name << to_string(cell);
        }
        EXPECT_LT(wrong, map.size().area() / 200) << name;
    }
}

class FilledMaze : public ::testing::Test {
protected:
    static constexpr const char* maze = R"yaml(size: 12x10
tilesets: {colors: {floor: "#ffffff", wall: "#000000"}}
steps:
  - wfc:
      floor: {edges: any}
      wall: {edges: any}
    layer: ground
    tags: {walkable: floor}
)yaml";

    void reroll(std::uint64_t seed) {
        const SketchOptions options{seed, Rect{1, 1, 10, 9}};
        checked(fill_sketch(map, recipe_of(maze, settings_for_sketch(map, options)), options));
    }

    /// As in an editor, at the end.
    void add_object(MapObject object) {
        object.id = collision_in(map).back().id + 1;
        collision_in(map).push_back(object);
        added.push_back(std::move(object));
    }

    void expect_added_objects_and_fresh_collision() {
        const auto last = std::span(collision_in(map)).last(added.size());
        for (std::size_t index = 0; index < added.size(); ++index) {
            EXPECT_EQ(last[index].shape, added[index].shape);
            EXPECT_EQ(last[index].id, added[index].id);
        }
        expect_collision_of_blocked(map, added.size());
        std::set<std::uint32_t> ids;
        for (const MapObject& object : collision_in(map)) EXPECT_TRUE(ids.insert(object.id).second);
    }

    Map map = level_map(recipe_of(maze), 1);
    std::vector<MapObject> added;
};

TEST_F(FilledMaze, KeepsWhatTheUserAddedToTheCollision) {
    add_object({.class_name = "blocked", .shape = {.position = {32, 144}, .size = {64, 16}}});
    add_object({.shape = {.position = {32, 32}, .size = {16, 16}}});
    add_object({.shape = {.kind = ShapeKind::ellipse, .position = {3, 5}, .size = {20, 9}}});
    add_object(collision_in(map).front());
    for (std::uint64_t seed = 2; seed < 6; ++seed) {
        reroll(seed);
        expect_added_objects_and_fresh_collision();
    }
}

TEST_F(FilledMaze, TellsThemFromCollisionThatAnEditorLeftOutOfDate) {
    add_object({.shape = {.position = {32, 144}, .size = {16, 16}}});
    add_object({.class_name = "blocked", .shape = {.position = {32, 32}, .size = {48, 48}}});
    map.find_layer("blocked")->tiles()->clear({0, 4, 12, 6});
    reroll(2);
    expect_added_objects_and_fresh_collision();
}

TEST_F(FilledMaze, TheEntitiesOfTheMapStillBlockAndThoseLeftOutDoNot) {
    const std::string crates = R"yaml(size: 12x10
tilesets: {colors: {floor: "#ffffff"}}
steps:
  - wfc: {floor: {edges: any}}
    layer: ground
    tags: {walkable: floor}
  - {scatter: crate, spacing: 4}
  - {block: crate}
entities: {crate: {}}
)yaml";
    map = level_map(recipe_of(crates), 1);
    const Map before = level_map(recipe_of(crates), 1);
    ASSERT_GT(before.find_layer("blocked")->tiles()->tile_count(), 0U);
    const SketchOptions options{2, Rect{0, 0, 12, 10}};
    checked(fill_sketch(map, recipe_of(crates, settings_for_sketch(map, options)), options));
    for (const Point cell : CellsIn(map.size()))
        EXPECT_EQ(is_blocked(map, cell), is_blocked(before, cell)) << to_string(cell);
}

TEST_F(FilledMaze, ARecipeThatKnowsNothingOfWalkingStillRenewsBothLayers) {
    std::string text = maze;
    const std::string tag = "    tags: {walkable: floor}\n";
    text.erase(text.find(tag), tag.size());
    const TileLayer& ground = *map.find_layer("ground")->tiles();
    const Tile first = ground.tile_at({0, 0});
    const bool first_blocks = is_blocked(map, {0, 0});
    const SketchOptions options{2, Rect{1, 1, 10, 9}};
    checked(fill_sketch(map, recipe_of(text, settings_for_sketch(map, options)), options));
    for (const Point cell : CellsIn(map.size()))
        EXPECT_EQ(is_blocked(map, cell), (ground.tile_at(cell) == first) == first_blocks);
    expect_collision_of_blocked(map);
}

}  // namespace
}  // namespace tileloom::testing
