#include <tileloom/collision/geometry.hpp>
#include <tileloom/recipe/inspect.hpp>

#include "recipes/support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

const std::string meadow = R"(size: 6x3
tilesets: {colors: {grass: "#44aa44", wall: "#888888", hero: "#ff0000"}, tile_size: 8}
steps:
  - {set: walkable, where: x > 1}
  - {paint: ground, tile: grass}
  - {paint: ground, tile: wall, where: not walkable}
  - {pick: start, where: x == 3 and y == 1, properties: {team: red}}
  - {pick: exit, where: x == 5 and y == 0}
entities:
  start: {class: player, tile: hero, properties: {team: blue, lives: 3}, computed: {column: x, safe: walkable, half: x / 2}}
  exit:
)";

TEST(Requirements, AreMetByRetryingAndAlwaysTheSameWay) {
    const Recipe recipe = recipe_of(
        "size: 8\nsteps: {set: walkable, where: chance(0.5)}\nrequire: count(walkable) >= "
        "36\nretries: 200\n");
    std::uint32_t retries = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_GE(std::ranges::count(level.walkable.value().cells(), 1), 36);
        Threads threads(3);
        EXPECT_EQ(checked(generate(recipe, seed, {&threads})).walkable, level.walkable);
        retries += level.retries;
    }
    EXPECT_GT(retries, 20U);
}

TEST(Requirements, ThatCannotBeMetNameTheirLine) {
    const auto level = generate(recipe_of("size: 4\nsteps: {set: a}\nretries: 2\nrequire:\n  - "
                                          "connected(a)\n  - count(a) > 99\n"),
                                1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
    EXPECT_TRUE(contains(to_string(level.error()),
                         "recipe.yaml:7:5: error: \"count(a) > 99\" does not hold\n  count(a) was "
                         "16\n  this ended 3 of 3 attempts"));
}

TEST(Requirements, MeasureTheFinishedLevel) {
    const auto holds = [](const std::string& line) {
        return generate(recipe_of("size: 7x3\nretries: 0\nsteps:\n  - set: floor\n  - {pick: a, "
                                  "where: x + y == 0}\n  - {pick: b, where: x == 2 and y == 0}\n"
                                  "  - {pick: c, where: x == 6 and y == 0}\n  - {clear: floor, "
                                  "where: x == 4 or x == 1 and y < 2}\nrequire:\n  - " +
                                  line),
                        1)
            .has_value();
    };
    for (const char* line :
         {"not connected(floor)", "connected(a or b, floor)", "distance(a, b, floor) == 6",
          "count(a or c) == 2", "highest(x, not floor) == 4", "lowest(x - 2) == -2",
          "count(c and reachable(a, floor)) == 0", "count(a) / count(a or b) == 0.5",
          "distance(a, b, floor) != 5"})
        EXPECT_TRUE(holds(line)) << line;
    for (const char* line :
         {"connected(a or c, floor)", "distance(a, c, floor) >= 0", "distance(a, c, floor) < 1000",
          "connected(x < 0)", "distance(a, c, floor) != 5", "distance(a, b, floor) != 6",
          "count(a) / count(x < 0) > 0"})
        EXPECT_FALSE(holds(line)) << line;
}

TEST(RandomStreams, AStepDoesNotChangeTheOthers) {
    const std::string walls =
        "  - {set: wall, where: noise(5) > 0.5 or chance(0.1)}\n  - {scatter: rock, spacing: 4}\n";
    const Level plain = level_of("steps:\n" + walls, {"wall", "rock"});
    const Level rich = level_of(
        "steps:\n  - {set: gold, where: chance(0.3)}\n  - {scatter: coin, spacing: 3}\n" + walls,
        {"wall", "rock"});
    EXPECT_EQ(plain.probes, rich.probes);
    EXPECT_NE(plain.probes[0], level_of("steps:\n" + walls, {"wall"}, 2).probes[0]);
}

TEST(Paint, FollowsItsWeightsAndSparesEarlierTilesIfAsked) {
    const Recipe recipe = recipe_of(R"(size: 100
tilesets: {colors: {a: "#000000", b: "#111111", c: "#222222"}}
steps:
  - {paint: ground, tile: c, where: y == 0}
  - {paint: ground, tile: {a: 3, b: x < 50}, overwrite: false}
  - {paint: ground, tile: none, where: y == 99}
)");
    const Level level = checked(generate(recipe, 1));
    std::map<std::string, int> counts;
    for (const std::uint16_t label : level.layers[0].cells())
        ++counts[label == 0 ? "" : recipe.sprites()[label - 1].name];
    EXPECT_EQ(counts["c"], 100);
    EXPECT_EQ(counts[""], 100);
    EXPECT_NEAR(counts["b"], 98 * 50 / 4.0, 120);
}

/// Which of the eight places round each cell its tile shows in the first colour, from the tileset
/// itself.
TerrainPattern pattern_at(const Recipe& recipe, const Level& level, Point cell) {
    const std::uint16_t label = level.layers[0][cell];
    for (const TerrainTile& tile : recipe.tilesets()[0]->settings().terrain_sets[0].tiles) {
        if (label == 0 || tile.id != recipe.sprites()[label - 1].sheet_id) continue;
        TerrainPattern pattern = tile.pattern;
        std::ranges::replace(pattern, 2, 0);
        return pattern;
    }
    return {};
}

TEST(Autotile, GivesEachCellTheTileThatFitsItsNeighbours) {
    const Recipe recipe = checked(
        load_recipe(TILELOOM_SOURCE_DIR "/examples/dig/r.yaml", {.probes = {"it"}},
                    [](const fs::path& path, std::size_t most) -> Result<std::string> {
                        if (path.extension() != ".yaml") return read_file(path, most);
                        return std::string(
                            "tileloom: 1\nsize: 300x20\ntilesets: cave.tsx\nsteps:\n  - {set: it, "
                            "where: chance(0.7)}\n  - {autotile: a, terrain: cave, where: it}");
                    }));
    const Level level = checked(generate(recipe, 1));
    const auto is_it = [&](int x, int y) { return level.probes[0].clamped({x, y}) > 0; };
    constexpr std::array<Point, 8> places{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    for (int y = 0; y < 20; ++y) {
        for (int x = 0; x < 300; ++x) {
            ASSERT_EQ((level.layers[0][{x, y}] != 0), is_it(x, y));
            TerrainPattern expected{};
            for (std::size_t place = 0; place < 8; ++place) {
                const auto [right, down] = places[place];
                expected[place] = is_it(x, y) && is_it(x + right, y) && is_it(x, y + down) &&
                                          is_it(x + right, y + down)
                                      ? 1
                                      : 0;
            }
            ASSERT_EQ(pattern_at(recipe, level, {x, y}), expected) << x << ' ' << y;
        }
    }
}

TEST(Autotile, ACornerSetPutsItsTransitionsAroundTheCells) {
    std::string tiles;
    for (int mask = 1; mask < 16; ++mask) {
        tiles += "<wangtile tileid='" + std::to_string(mask) + "' wangid='";
        for (int corner = 0; corner < 4; ++corner)
            tiles += "0," + std::to_string(mask >> corner & 1) + (corner < 3 ? "," : "'/>");
    }
    const std::string tileset =
        "<tileset name='t' tilewidth='16' tileheight='16' tilecount='16' columns='8'><image "
        "source='" TILELOOM_SOURCE_DIR
        "/examples/dig/tiles.png'/><wangsets><wangset name='s' type='corner'><wangcolor "
        "name='mud'/>" +
        tiles + "</wangset></wangsets></tileset>";
    const Recipe recipe = recipe_of(
        "size: 5x3\ntilesets: t.tsx\nsteps: {autotile: a, terrain: mud, where: x == 1 and y == 1}",
        {},
        {{"t.tsx", tileset},
         {TILELOOM_SOURCE_DIR "/examples/dig/tiles.png",
          contents_of(TILELOOM_SOURCE_DIR "/examples/dig/tiles.png")}});
    const Level level = checked(generate(recipe, 1));
    EXPECT_EQ(drawn(level.layers[0]), "###..\n###..\n###..\n");
    EXPECT_EQ(pattern_at(recipe, level, {1, 1}), (TerrainPattern{0, 1, 0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(pattern_at(recipe, level, {0, 0}), (TerrainPattern{0, 0, 0, 1, 0, 0, 0, 0}));
    EXPECT_EQ(pattern_at(recipe, level, {2, 1}), (TerrainPattern{0, 0, 0, 0, 0, 1, 0, 1}));
}

TEST(Pool, FillsHollowsOnlyAsFarAsNothingRunsOff) {
    const std::string rock =
        "size: 12x5\nsteps:\n  - {set: rock, where: 'y == 4 or x == 1 or x == 4 and y > 1 or x == "
        "9 and y > 2'}\n";
    const auto pools = [&](const std::string& keys) {
        return drawn(
            level_of(rock + "  - {pool: water, over: not rock" + keys + "}", {"water"}).probes[0]);
    };
    EXPECT_EQ(pools(""), "............\n............\n..##........\n..##.####...\n............\n");
    EXPECT_EQ(pools(", depth: 1, width: 3"),
              "............\n............\n............\n..##........\n............\n");
    EXPECT_EQ(pools(", where: x != 3"),
              "............\n............\n............\n.....####...\n............\n");
}

TEST(Entities, TakeTheirClassTileAndPropertiesFromTheRecipe) {
    const Recipe recipe = recipe_of(meadow);
    const Level level = checked(generate(recipe, 1));
    ASSERT_EQ(level.entities.size(), 2U);
    EXPECT_EQ(level.entities[0].id, "exit-5-0");
    const LevelEntity& player = level.entities[1];
    EXPECT_EQ(player.id, "player-3-1");
    EXPECT_EQ(recipe.sprites().at(player.sprite).name, "hero");
    EXPECT_EQ(player.properties, (rules::Attributes{{"team", std::string("red")},
                                                    {"lives", std::int64_t{3}},
                                                    {"column", std::int64_t{3}},
                                                    {"safe", true},
                                                    {"half", 1.5}}));
}

TEST(Entities, ComputedValuesHaveSevenDigitsAtAnyMagnitude) {
    const Level level = level_of(
        "size: 1\nsteps: {pick: it}\nentities: {it: {computed: {large: 123.4 + x, small: 2.5e-8 + "
        "x}}}");
    EXPECT_EQ(level.entities.at(0).properties,
              (rules::Attributes{{"large", 123.4}, {"small", 2.5e-8}}));
}

TEST(Entities, HaveAHeadingOfZeroIfTheyAreDoorsOrAskForIt) {
    const Level level = level_of(R"(size: 9x1
steps:
  - {pick: start, where: x == 0}
  - {pick: goal, where: x == 8}
  - {lock: door, from: start, to: goal, over: true}
  - {place: sign, where: x < 2, turn_by: 90 * x}
entities: {start: , door: , sign: {properties: {heading: 0.0}}}
)");
    const auto heading = [&](const std::string& type, std::size_t index) {
        return std::get<double>(entities_of(level, type).at(index).properties.at("heading"));
    };
    EXPECT_EQ(heading("door", 0), 0);
    EXPECT_EQ(heading("sign", 0), 0);
    EXPECT_EQ(heading("sign", 1), 90);
    EXPECT_TRUE(entities_of(level, "start").at(0).properties.empty());
}

TEST(Tilesets, OneImageMayBeListedAgainWithOtherNames) {
    const std::string first = "  - {image: a.png, tiles: {rock: [1, 2]}}\n";
    const Recipe recipe = recipe_of(
        "tilesets:\n" + first + first +
            "  - {image: a.png, tiles: {moss: 3, rock: 4}}\nsteps: {paint: a, tile: [rock, moss]}",
        {}, {{"a.png", contents_of(TILELOOM_SOURCE_DIR "/examples/dig/tiles.png")}});
    EXPECT_EQ(recipe.tilesets().size(), 2U);
    std::vector<std::uint32_t> ids(recipe.sprites().size());
    std::ranges::transform(recipe.sprites(), ids.begin(), &Sprite::sheet_id);
    EXPECT_EQ(ids, (std::vector<std::uint32_t>{1, 2, 3}));
}

TEST(Tilesets, ColoursAreSpeltAsInTiled) {
    const Recipe recipe =
        recipe_of("tilesets: {colors: {a: olive, b: '#f80', c: '#80102030'}, tile_size: 1}");
    const Image& sheet = *recipe.tilesets()[0]->settings().sheet.value().pixels;
    EXPECT_TRUE(std::ranges::equal(
        sheet.cells(),
        std::array<Color, 3>{{{128, 128, 0, 255}, {255, 136, 0, 255}, {16, 32, 48, 128}}}));
}

TEST(LevelMap, HoldsTilesEntitiesWalkabilityAndCollision) {
    const Recipe recipe = recipe_of(meadow);
    const Map map = checked(to_map(recipe, checked(generate(recipe, 9))));
    EXPECT_EQ(map.properties.get<std::string>("seed"), "9");
    EXPECT_EQ(map.tilesets().data(map.find_layer("ground")->tiles()->tile_at({1, 2}))->class_name,
              "wall");
    EXPECT_EQ(map.find_layer("blocked")->tiles()->used_area(), (Rect{0, 0, 2, 3}));

    const auto& entities = map.find_layer("entities")->objects()->objects;
    EXPECT_EQ(entities.at(0).shape.position, (Vec2{44, 4}));
    EXPECT_EQ(entities.at(1).shape.bounds(), (Box{24, 8, 8, 8}));
    EXPECT_EQ(entities.at(1).properties.get<std::int64_t>("lives"), 3);

    const auto& boxes = map.find_layer("collision")->objects()->objects;
    ASSERT_EQ(boxes.size(), 1U);
    EXPECT_EQ(boxes[0].shape.bounds(), (Box{0, 0, 16, 24}));
    EXPECT_EQ(checked(extract_collision(map)).rects.at(0).box, boxes[0].shape.bounds());
}

TEST(Inspection, CountsWhatEachStepMatched) {
    EXPECT_EQ(checked(generate(recipe_of(meadow), 1)).counts,
              (std::vector<std::uint64_t>{12, 18, 6, 1, 1}));
}

TEST(Inspection, ExplainsACellStepByStep) {
    const auto causes = checked(explain_cell(recipe_of(meadow), 1, {0, 1})).shown;
    ASSERT_EQ(causes.size(), 2U);
    EXPECT_EQ(causes[1].step, 2U);
    EXPECT_EQ(causes[1].changes, std::vector<std::string>{"tile in \"ground\" becomes \"wall\""});
    EXPECT_EQ(checked(explain_cell(recipe_of(meadow), 1, {3, 1})).shown.back().changes,
              std::vector<std::string>{"adds marker \"start\""});
}

TEST(Inspection, DoesNotBlameAStepForAFormulaThatItReads) {
    const auto causes =
        checked(
            explain_cell(recipe_of("fields: {h: x / 2}\nsteps: {set: a, where: h > 9}"), 1, {3, 0}))
            .shown;
    EXPECT_EQ(causes.at(0).changes, std::vector<std::string>{"formula \"h\" is 1.5"});
}

TEST(Inspection, ShowsTheAttemptThatSucceeded) {
    const Recipe recipe = recipe_of(
        "size: 8\nsteps: {set: walkable, where: chance(0.5)}\nrequire: count(walkable) >= "
        "40\nretries: 999\n");
    const Level level = checked(generate(recipe, 1));
    ASSERT_GT(level.retries, 0U);
    const Image picture = checked(picture_of_step(recipe, 1, 0)).shown;
    for (std::size_t cell = 0; cell < 64; ++cell)
        EXPECT_EQ(picture.cells()[cell].g > 0, level.walkable.value().cells()[cell] != 0);
}

TEST(Manual, TheSchemaAndTheReferencePageAreCurrent) {
    EXPECT_TRUE(recipe_schema() == contents_of(TILELOOM_SOURCE_DIR "/docs/recipe.schema.json"))
        << "run: tileloom schema > docs/recipe.schema.json";
    EXPECT_TRUE(recipe_reference() == contents_of(TILELOOM_SOURCE_DIR "/docs/recipe-reference.md"))
        << "run: tileloom schema --reference > docs/recipe-reference.md";
}

TEST(Recipes, NameTheTilesOfAnotherFileAndRefuseKeysThatDoNothing) {
    const MemoryFiles art{{"cave.tsx", contents_of(example("dig/cave.tsx"))},
                          {"tiles.png", contents_of(example("dig/tiles.png"))}};
    const Recipe recipe = recipe_of(
        "tilesets: {from: cave.tsx, tiles: {bush: 9}}\nsteps: [{paint: g, tile: bush}]", {}, art);
    EXPECT_EQ(recipe.sprites().at(0).sheet_id, 9U);
    EXPECT_TRUE(contains(findings_of("tilesets: {from: cave.tsx, margin: 1}", art),
                         R"("margin" does nothing beside "from")"));
}

TEST(Recipes, CannotSetThePropertiesThatRecordTheirOrigin) {
    EXPECT_TRUE(contains(findings_of("properties: {seed: wheat}"), R"(property "seed" itself)"));
    EXPECT_TRUE(contains(findings_of(R"(properties: {"tileloom:x": 1})"), "another name"));
}

TEST(Recipes, WithAnExpressionCutAtItsCommasGetOneError) {
    const std::string findings = findings_of("steps: [{set: a, where: within(0, 1, 2, 3)}]");
    EXPECT_TRUE(contains(findings, "put the expression in quotes"));
    EXPECT_FALSE(contains(findings, R"(no key "2")"));
}

TEST(Recipes, MayNameTheirGenerator) {
    const std::string text = "endless: true\nsteps: [{set: a, where: chance(0.5)}]\n";
    EXPECT_EQ(recipe_of(text + "generator: 1").rules_hash(), recipe_of(text).rules_hash());
    EXPECT_TRUE(contains(findings_of(text + "generator: 2"), "a newer Tileloom may have it"));
}

}  // namespace
}  // namespace tileloom::testing
