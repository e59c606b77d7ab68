#include <algorithm>
#include <map>
#include <thread>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/generate_map.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "handles.hpp"

namespace tileloom::testing {
namespace {

TEST(CApi, GivesTheLevelThatCppDoes) {
    const Recipe recipe = example_recipe("dungeon", {{{40, 30}}, {{"locks", "2"}}});
    const Level wanted = checked(generate(recipe, 7));
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_size(options, 40, 30);
    tileloom_options_set_parameter(options, "locks", "2");
    OwnedLevel level;
    {
        OwnedRules rules;
        ASSERT_DONE(
            tileloom_rules_load(example("dungeon/recipe.yaml").c_str(), options, &rules.handle));
        ASSERT_DONE(tileloom_generate(rules, 7, nullptr, nullptr, &level.handle));
        tileloom_options_set_size(options, 50, 30);
        OwnedLevel wider;
        EXPECT_TRUE(contains(outcome(tileloom_generate(rules, 7, nullptr, options, &wider.handle)),
                             "loaded with another size"));
    }
    const tileloom_level_info& info = *tileloom_level_describe(level);
    ASSERT_EQ(info.layer_count, std::ssize(wanted.layers));
    EXPECT_EQ(info.layer_names[1], recipe.layer_names()[1]);
    EXPECT_EQ(info.tile_names[info.tile_count - 1], recipe.sprites().back().name);
    Grid<std::int32_t> cells({40, 30});
    Grid<std::uint8_t> walkable({40, 30});
    ASSERT_DONE(tileloom_level_read_layer(level, 1, cells.cells().data(), 1200));
    ASSERT_DONE(tileloom_level_read_walkable(level, walkable.cells().data(), 1200));
    for (const Point cell : CellsIn(Size{40, 30})) {
        ASSERT_EQ(cells[cell] + 1, wanted.layers[1][cell]);
        ASSERT_EQ(walkable[cell], (*wanted.walkable)[cell]);
    }
    OwnedObjects entities;
    ASSERT_DONE(tileloom_level_entities(level, &entities.handle));
    ASSERT_EQ(listed(entities).size(), wanted.entities.size());
    const auto key =
        std::ranges::find(listed(entities), std::string_view("key"), &tileloom_object::class_name);
    EXPECT_EQ(key->id, entities_of(wanted, "key").at(0).id);
    EXPECT_NE(tileloom_object_property(&*key, "lock"), nullptr);
    EXPECT_EQ(tileloom_object_property(&*key, "lok"), nullptr);
    EXPECT_TRUE(contains(outcome(tileloom_level_read_layer(level, 1, cells.cells().data(), 5)),
                         "1200 are needed"));
}

TEST(CApi, ReadsAndWritesThroughTheGamesOwnFiles) {
    MemoryFiles files{{"pack/rules.js", contents_of(example("crypt/rules.js"))},
                      {"pack/tiles.png", contents_of(example("crypt/tiles.png"))}};
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_reader(options, read_from_memory, &files);
    tileloom_options_set_writer(options, write_to_memory, &files);
    OwnedMap made;
    OwnedMap loaded;
    ASSERT_DONE(tileloom_generate_map("pack/rules.js", 3, options, &made.handle));
    ASSERT_DONE(tileloom_map_save(made, "out/a.tmj", options));
    ASSERT_DONE(tileloom_map_save(made, "a.png", options));
    EXPECT_TRUE(files["a.png"].starts_with("\x89PNG"));
    ASSERT_DONE(tileloom_map_load("out/a.tmj", options, &loaded.handle));

    const Map wanted = checked(generate_map(example("crypt/rules.js"), {.seed = 3}));
    const tileloom_rect view{5, 9, 200, 100};
    Image picture({200, 100});
    ASSERT_DONE(tileloom_map_draw(loaded, &view, 0, nullptr, &picture.cells().data()->r, 80'000));
    EXPECT_TRUE(picture == checked(render_on_cpu(wanted, {5, 9, 200, 100})));
    const tileloom_tile tile = tileloom_map_tile(loaded, 0, 3, 4);
    EXPECT_EQ(TILELOOM_TILE_ID(tile), wanted.layers().front().tiles()->tile_at({3, 4}).id());
    EXPECT_EQ(TILELOOM_TILE(9, 2) | TILELOOM_FLIP_Y, Tile::pack(9, 2, {.flip_y = true})->word());
}

TEST(CApi, TheDualGridIsDrawnInALayerOfItsOwn) {
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(TILELOOM_SOURCE_DIR "/tests/fixtures/cases/wang-legacy-ids.tmx",
                                  nullptr, &map.handle));
    const tileloom_rect area{0, 0, 5, 4};
    std::vector<tileloom_tile> tiles(20);
    tiles[6] = TILELOOM_TILE(15, 0);
    ASSERT_DONE(tileloom_map_write_tiles(map, 0, &area, tiles.data(), 20));
    for (int run = 0; run < 2; ++run)
        ASSERT_DONE(tileloom_map_autotile_dual(map, 0, "shore", "water", 0, nullptr));
    const tileloom_map_info& info = *tileloom_map_describe(map);
    ASSERT_EQ(info.layer_count, 2);
    EXPECT_EQ(info.layers[0].visible, 0);
    EXPECT_EQ(info.layers[1].visible, 1);
    EXPECT_EQ(info.layers[1].offset_x, -8);
    EXPECT_EQ(tileloom_map_find_layer(map, "ground dual"), 1);
    EXPECT_EQ(tileloom_map_tile(map, 1, 1, 1), TILELOOM_TILE(2, 0));
    EXPECT_EQ(tileloom_map_tile(map, 1, 2, 2), TILELOOM_TILE(8, 0));
}

TEST(CApi, EditsMendTheirNeighboursAndTheCollision) {
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(example("dig/cave.tmx").c_str(), nullptr, &map.handle));
    const std::int32_t rock = tileloom_map_find_layer(map, "rock");
    const tileloom_rect area{0, 0, 5, 5};
    std::vector<tileloom_tile> tiles(25, TILELOOM_TILE(0, 0));
    ASSERT_DONE(tileloom_map_write_tiles(map, rock, &area, tiles.data(), 25));
    ASSERT_DONE(tileloom_map_autotile(map, rock, "cave", nullptr, 1, nullptr));
    ASSERT_DONE(tileloom_map_read_tiles(map, rock, &area, tiles.data(), 25));
    const auto count_outlines = [&] {
        OwnedObjects outlines;
        const tileloom_rect middle{1, 1, 3, 3};
        EXPECT_EQ(outcome(tileloom_map_outlines(map, rock, &middle, nullptr, &outlines.handle)),
                  "0 ");
        return listed(outlines).size();
    };
    EXPECT_EQ(count_outlines(), 1U);

    ASSERT_DONE(tileloom_map_dig(map, rock, 2, 2, "cave", nullptr));
    EXPECT_EQ(tileloom_map_tile(map, rock, 2, 2), 0U);
    EXPECT_NE(tileloom_map_tile(map, rock, 2, 1), tiles[7]);
    EXPECT_EQ(count_outlines(), 2U);
    ASSERT_DONE(tileloom_map_paint(map, rock, 2, 2, "cave", nullptr, nullptr));
    EXPECT_EQ(count_outlines(), 1U);

    const Scratch folder;
    ASSERT_DONE(tileloom_map_set_tile(map, rock, 0, 0, 0));
    ASSERT_DONE(tileloom_map_save(map, (folder / "a.tmx").c_str(), nullptr));
    const Map saved = checked(load_map(folder / "a.tmx"));
    const CollisionGeometry wanted = checked(extract_collision(saved));
    OwnedObjects shapes;
    ASSERT_DONE(tileloom_map_collision(map, -1, nullptr, nullptr, &shapes.handle));
    ASSERT_EQ(listed(shapes).size(), wanted.rects.size() + wanted.shapes.size());
    EXPECT_EQ(listed(shapes)[0].box.x, 16);
    EXPECT_EQ(listed(shapes)[0].box.width, wanted.rects[0].box.width);
}

TEST(CApi, ObjectsHaveTheirPropertiesFlat) {
    MemoryFiles files{
        {"a.tmx",
         R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
<objectgroup name="things" offsetx="100"><object id="4" type="sign" x="3" y="5"><properties>
<property name="tint" type="color" value="#80ff0001"/>
<property name="loot" type="class"><properties><property name="coins" type="int" value="12"/></properties></property>
</properties><polygon points="0,0 4,0 0,6"/></object></objectgroup></map>)"}};
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_reader(options, read_from_memory, &files);
    OwnedMap map;
    OwnedObjects objects;
    ASSERT_DONE(tileloom_map_load("a.tmx", options, &map.handle));
    ASSERT_DONE(tileloom_map_objects(map, -1, &objects.handle));
    const tileloom_object& sign = listed(objects)[0];
    EXPECT_STREQ(sign.id, "4");
    EXPECT_EQ(sign.shape, TILELOOM_SHAPE_POLYGON);
    EXPECT_EQ(sign.box.x + sign.points[2], 107);
    EXPECT_STREQ(tileloom_object_property(&sign, "tint")->text, "#80ff0001");
    EXPECT_EQ(tileloom_object_property(&sign, "loot.coins")->integer, 12);
}

TEST(CApi, AWorldKeepsItsEditsInItsFile) {
    const Scratch folder;
    OwnedRules rules;
    ASSERT_DONE(
        tileloom_rules_load(example("endless/recipe.yaml").c_str(), nullptr, &rules.handle));
    const OwnedOptions options = tileloom_options_new();
    std::vector<std::jthread> workers;
    tileloom_options_set_launcher(
        options,
        [](void* user, tileloom_task* task) {
            static_cast<std::vector<std::jthread>*>(user)->emplace_back(tileloom_task_run, task);
        },
        &workers);
    std::vector<std::size_t> entity_counts;
    for (const bool again : {false, true}) {
        OwnedWorld world;
        ASSERT_DONE(
            tileloom_world_open(rules, 1, (folder / "save.db").c_str(), options, &world.handle));
        const tileloom_box view{10, 10, 20, 20};
        const tileloom_changes* changes = nullptr;
        int loaded = 0;
        do {
            workers.clear();
            ASSERT_DONE(tileloom_world_update(world, &view, 1, &changes));
            ASSERT_EQ(changes->failure_count, 0);
            loaded += changes->loaded_count;
        } while (changes->missing > 0);
        EXPECT_EQ(loaded, 9);
        tileloom_map* map = tileloom_world_map(world);
        tileloom_map_free(map);
        OwnedObjects entities;
        ASSERT_DONE(tileloom_map_objects(map, -1, &entities.handle));
        entity_counts.push_back(listed(entities).size());
        EXPECT_EQ(tileloom_map_tile(map, 0, -3, 2) == TILELOOM_TILE(30, 0), again);
        ASSERT_DONE(tileloom_map_set_tile(map, 0, -3, 2, TILELOOM_TILE(30, 0)));
        ASSERT_DONE(tileloom_world_remove_entity(world, listed(entities)[0].id));
        ASSERT_DONE(tileloom_world_save(world));
    }
    EXPECT_EQ(entity_counts[1] + 1, entity_counts[0]);
}

/// A recipe that places no entity, and a camera that sees one spot.
class CWorld : public ::testing::Test {
protected:
    void SetUp() override {
        folder.write("recipe.yaml",
                     "tileloom: 1\nendless: true\ntilesets: {colors: {grass: green, wall: gray}}\n"
                     "steps: [{paint: ground, tile: grass}]\n");
        ASSERT_DONE(tileloom_rules_load((folder / "recipe.yaml").c_str(), nullptr, &rules.handle));
    }

    static void look_at(tileloom_world* world, double x) {
        const tileloom_box view{x, 0, 1, 1};
        const tileloom_changes* changes = nullptr;
        do {
            ASSERT_DONE(tileloom_world_update(world, &view, 1, &changes));
            ASSERT_EQ(changes->failure_count, 0);
        } while (changes->missing > 0);
    }

    static constexpr tileloom_tile grass = TILELOOM_TILE(0, 0);
    static constexpr tileloom_tile wall = TILELOOM_TILE(1, 0);
    Scratch folder;
    OwnedRules rules;
};

TEST_F(CWorld, AnEditWhereNothingIsLoadedLiesOnGeneratedGround) {
    for (const bool again : {false, true}) {
        OwnedWorld world;
        ASSERT_DONE(
            tileloom_world_open(rules, 1, (folder / "save.db").c_str(), nullptr, &world.handle));
        tileloom_map* map = tileloom_world_map(world);
        if (!again) {
            ASSERT_DONE(tileloom_map_set_tile(map, 0, 1000, 0, wall));
            ASSERT_DONE(tileloom_map_set_tile(map, 0, 1001, 0, 0));
            ASSERT_DONE(tileloom_world_save(world));
        }
        const tileloom_rect around{1000, 0, 3, 1};
        ASSERT_DONE(tileloom_map_fetch_tiles(map, 0, &around));
        EXPECT_EQ(tileloom_map_tile(map, 0, 1002, 0), grass);
        look_at(world, 1000.0 * tileloom_map_describe(map)->cell_width);
        EXPECT_EQ(tileloom_map_tile(map, 0, 1000, 0), wall);
        EXPECT_EQ(tileloom_map_tile(map, 0, 1001, 0), 0U);
        EXPECT_EQ(tileloom_map_tile(map, 0, 1002, 0), grass);
    }
}

TEST_F(CWorld, EntitiesAndTilesTravelInAWorldsBytes) {
    OwnedWorld first;
    ASSERT_DONE(tileloom_world_open_bytes(rules, 77, nullptr, 0, nullptr, &first.handle));
    look_at(first, 0);
    ASSERT_DONE(tileloom_map_set_tile(tileloom_world_map(first), 0, 1, 1, wall));
    const tileloom_property lives{.integer = 9, .name = "lives", .kind = TILELOOM_PROPERTY_INTEGER};
    const tileloom_property mood{.name = "mood", .text = "sly", .kind = TILELOOM_PROPERTY_TEXT};
    tileloom_object cat{.box = {4, 4, 16, 8},
                        .rotation = 90,
                        .class_name = "cat",
                        .properties = &lives,
                        .property_count = 1,
                        .shape = TILELOOM_SHAPE_TILE,
                        .tile = wall};
    const char* given = nullptr;
    ASSERT_DONE(tileloom_world_put_entity(first, &cat, &given));
    const std::string id = given;
    ASSERT_DONE(tileloom_world_set_entity_property(first, given, &mood));
    ASSERT_DONE(tileloom_world_move_entity(first, given, 50'000, 8));
    EXPECT_TRUE(contains(outcome(tileloom_world_move_entity(first, "dog", 0, 0)), "no loaded"));
    cat.property_count = -1;
    EXPECT_TRUE(contains(outcome(tileloom_world_put_entity(first, &cat, nullptr)), "counts"));

    const void* bytes = nullptr;
    std::size_t size = 0;
    std::uint64_t seed = 0;
    ASSERT_DONE(tileloom_world_bytes(first, &size, &bytes));
    ASSERT_DONE(tileloom_world_seed_in(bytes, size, &seed));
    EXPECT_EQ(seed, 77U);
    folder.write("copy.db", {static_cast<const char*>(bytes), size});
    OwnedWorld from_bytes;
    OwnedWorld from_file;
    ASSERT_DONE(tileloom_world_open_bytes(rules, seed, bytes, size, nullptr, &from_bytes.handle));
    ASSERT_DONE(
        tileloom_world_open(rules, seed, (folder / "copy.db").c_str(), nullptr, &from_file.handle));
    for (tileloom_world* world : {from_bytes.handle, from_file.handle}) {
        look_at(world, 0);
        EXPECT_EQ(tileloom_map_tile(tileloom_world_map(world), 0, 1, 1), wall);
        look_at(world, 50'000);
        OwnedObjects entities;
        ASSERT_DONE(tileloom_map_objects(tileloom_world_map(world), -1, &entities.handle));
        ASSERT_EQ(listed(entities).size(), 1U);
        const tileloom_object& back = listed(entities)[0];
        EXPECT_EQ(back.id, id);
        EXPECT_EQ(std::tuple(back.box.x, back.box.y, back.box.width, back.rotation, back.tile),
                  std::tuple(50'000, 8, 16, 90, wall));
        ASSERT_EQ(back.property_count, 2);
        EXPECT_EQ(tileloom_object_property(&back, "lives")->integer, 9);
        EXPECT_STREQ(tileloom_object_property(&back, "mood")->text, "sly");
    }
}

TEST(CApi, WhatAFormatLosesIsToldToTheWarner) {
    std::string heard;
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_warner(
        options,
        [](void* user, const tileloom_finding* warning) {
            *static_cast<std::string*>(user) += warning->message;
        },
        &heard);
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(example("dig/cave.tmx").c_str(), options, &map.handle));
    EXPECT_EQ(heard, "");
    const Scratch folder;
    ASSERT_DONE(tileloom_map_save(map, (folder / "a.ldtk").c_str(), options));
    EXPECT_TRUE(contains(heard, "no collision shapes"));
}

TEST(CApi, AListerFindsAFileInOtherLetterCase) {
    MemoryFiles files{{"map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="sets/a.tsx"/><layer><data encoding="csv">1</data></layer></map>)"},
                      {"Sets/A.tsx", R"(<tileset name="a"><tile id="0"/></tileset>)"},
                      {"./", "map.tmx\nSets/\n"},
                      {"Sets/", "A.tsx"}};
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_reader(options, read_from_memory, &files);
    OwnedMap map;
    EXPECT_TRUE(contains(outcome(tileloom_map_load("map.tmx", options, &map.handle)), "not found"));
    tileloom_options_set_lister(options, read_from_memory, &files);
    ASSERT_DONE(tileloom_map_load("map.tmx", options, &map.handle));
}

TEST(CApi, FaultsComeBackAsErrors) {
    MemoryFiles files{
        {"a.yaml", "tileloom: 1\nsteps: [{set: a, where: b},\n  {set: c, where: d}]\n"}};
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_reader(options, read_from_memory, &files);
    OwnedRules rules;
    tileloom_error* error = tileloom_rules_load("a.yaml", options, &rules.handle);
    std::size_t count = 0;
    const tileloom_finding* findings = tileloom_error_findings(error, &count);
    ASSERT_GE(count, 2U);
    EXPECT_EQ(findings[0].line + findings[1].line, 5);
    EXPECT_TRUE(contains(outcome(error), "1 a.yaml:"));
    EXPECT_TRUE(
        contains(outcome(tileloom_rules_load("b.yaml", options, &rules.handle)), "2 b.yaml"));
    EXPECT_TRUE(contains(outcome(tileloom_rules_load(nullptr, options, &rules.handle)), "NULL"));
    EXPECT_TRUE(contains(outcome(tileloom_map_set_tile(nullptr, 0, 0, 0, 0)), "NULL"));

    tileloom_options_set_reader(
        options,
        [](void*, const char*, std::size_t*) -> const void* { throw std::runtime_error("mine"); },
        nullptr);
    EXPECT_EQ(outcome(tileloom_rules_load("a.yaml", options, &rules.handle)), "7 error: mine");
    tileloom_options_set_rooms(options, "shut");
    EXPECT_TRUE(contains(outcome(tileloom_rules_load("a.js", options, &rules.handle)),
                         "fill, open or keep"));
    EXPECT_EQ(rules.handle, nullptr);
}

TEST(CApi, ProgressCanCancel) {
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_size(options, 400, 400);
    tileloom_options_set_progress(options, [](void*, const char*, double) { return 1; }, nullptr);
    OwnedMap map;
    EXPECT_TRUE(contains(
        outcome(tileloom_generate_map(example("crypt/rules.js").c_str(), 1, options, &map.handle)),
        "5 "));
}

}  // namespace
}  // namespace tileloom::testing
