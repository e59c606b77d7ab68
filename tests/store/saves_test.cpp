#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST_F(WorldFiles, AHoleIsStillThereTheNextDayAndTheCoinIsStillGone) {
    Pool pool(3);
    for (int day = 0; day < 3; ++day) {
        map = empty_map();
        TileLayer& ground = *map.find_layer("ground")->tiles();
        WorldFile file = open();
        EXPECT_TRUE(file.warnings().empty());
        Streamer streamer =
            *Streamer::create(map, meadow, {.launch = pool.launcher(), .store = &file});
        settle(streamer, view_of({-1, 0}));
        for (int y = 0; y < 4; ++y)
            EXPECT_EQ(ground.tile_at({-1, y}), y < day ? Tile{} : ground_at({-1, y}));
        EXPECT_EQ(streamer.entities({-1, 0}).empty(), day > 0);
        EXPECT_EQ(streamer.entities({0, 0}).size(), 1U);

        ASSERT_TRUE(ground.set_tile({-1, day}, {}));
        streamer.remove_entity(coin_at({-4, 0}));
        settle(streamer, view_of({90, 0}));
    }
    EXPECT_EQ(scratch.names(), std::set<std::string>{"world.sqlite"});
}

TEST_F(WorldFiles, AnEntityIsInOnePlaceUntilItIsRemovedAndMayComeBack) {
    WorldFile file = open();
    const MapObject coin{.source_id = "coin", .tile = tile(2), .properties = {{"worth", 2.5}}};
    const auto count_at = [&](Point cell) {
        const WorldEdits edits = *file.load(Rect::at(cell, {1, 1}), {&coin, 1});
        EXPECT_EQ(edits.removed_entities, std::vector<std::string>{"coin"});
        for (const EntityEdit& edit : edits.entities) {
            EXPECT_EQ(edit.entity.tile, coin.tile);
            EXPECT_EQ(edit.entity.properties, coin.properties);
        }
        return edits.entities.size();
    };
    ASSERT_TRUE(file.save({.entities = {{{1, 1}, coin}}}));
    EXPECT_EQ(count_at({1, 1}), 1U);
    EXPECT_EQ(count_at({2, 1}), 0U);
    ASSERT_TRUE(file.save({.entities = {{{-90, 1}, coin}}}));
    EXPECT_EQ(count_at({1, 1}), 0U);
    ASSERT_TRUE(file.save({.removed_entities = {"coin"}}));
    EXPECT_EQ(count_at({-90, 1}), 0U);
    ASSERT_TRUE(file.save({.entities = {{{2, 1}, coin}}}));
    EXPECT_EQ(count_at({2, 1}), 1U);
}

TEST_F(WorldFiles, AnAreaGivesTheLastEditOfEachOfItsCellsAndNoOther) {
    WorldFile file = open();
    const CellEdit first{"ground", {INT32_MIN, INT32_MIN}, tile(1)};
    const CellEdit last{"roofs", {INT32_MAX, INT32_MAX}, Tile::from_word(0xf0000002)};
    ASSERT_TRUE(
        file.save({{first, last, {"ground", {-1, 5}, tile(2)}, {"ground", {1, 5}, tile(3)}}}));
    ASSERT_TRUE(file.save({{{"ground", {-1, 5}, {}}, {"roofs", {0, 5}, tile(4)}}}));
    EXPECT_EQ(file.load({-40, 0, 41, 6}, {})->cells,
              (Edits{{"ground", {-1, 5}, {}}, {"roofs", {0, 5}, tile(4)}}));
    for (const CellEdit& edit : {first, last})
        EXPECT_EQ(file.load(Rect::at(edit.cell, {1, 1}), {})->cells, Edits{edit});
    EXPECT_TRUE(contains(file.load(Rect::at(last.cell, {2, 1}), {}).error().message, "last cell"));
    EXPECT_TRUE(contains(file.load({0, 0, 1 << 30, 1 << 30}, {}).error().message, "too many"));
}

TEST_F(WorldFiles, OpeningWithAnotherOriginSaysSoAndLeavesTheFileAsItWas) {
    const Edits edits{{"ground", {1, 2}, tile(3)}};
    ASSERT_TRUE(open().save({edits}));
    const std::string before = contents_of(path);

    origin = {.seed = 7, .rules_hash = "second", .generator_version = 99};
    const std::vector<Diagnostic> warnings = open().warnings();
    ASSERT_EQ(warnings.size(), 3U);
    EXPECT_EQ(warnings[0].message, "the seed has changed from 18446744073709551614 to 7");
    EXPECT_TRUE(contains(warnings[1].message, "generator version has changed"));
    EXPECT_EQ(warnings[2].message,
              R"(the recipe has changed: its hash was "first", and is "second")");
    EXPECT_EQ(saved_cells(), edits);
    EXPECT_EQ(contents_of(path), before);
}

TEST_F(WorldFiles, EditsFollowTheirTilesNamesAndWaitForThoseThatAreGone) {
    const auto turned = [](std::uint32_t id) {
        return *Tile::pack(id, 0, Orientation::quarter_turns(1));
    };
    origin.tile_names = {{"door", tile(1)}, {"lava", tile(2)}};
    const WorldOrigin first = origin;
    Edits edits{
        {"ground", {0, 0}, tile(1)}, {"ground", {1, 0}, tile(2)}, {"ground", {2, 0}, turned(1)}};
    ASSERT_TRUE(open().save({edits}));

    origin.tile_names = {{"bridge", tile(1)}, {"door", tile(2)}};
    EXPECT_EQ(open().warnings().at(0).message, R"(the tile "lava" is gone)");
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(2)}, {"ground", {2, 0}, turned(2)}}));
    ASSERT_TRUE(open().save({{{"ground", {3, 0}, tile(2)}}}));
    EXPECT_EQ(open().warnings().at(0).message, R"(the tile "lava" is gone)");

    origin = first;
    edits.push_back({"ground", {3, 0}, tile(1)});
    EXPECT_EQ(saved_cells(), edits);
}

TEST_F(WorldFiles, UnnamedTilesFollowTheirTilesetsName) {
    ASSERT_TRUE(map.add_tileset(sheet("props")));
    ASSERT_TRUE(
        open().save({{{"ground", {0, 0}, *Tile::pack(5, 1)}, {"ground", {1, 0}, tile(5)}}}));
    map = *Map::create({.projection = map.projection(), .infinite = true});
    ASSERT_TRUE(map.add_tileset(sheet("props")));
    ASSERT_TRUE(map.add_tile_layer({"ground"}));
    EXPECT_EQ(open().warnings().at(0).message, R"(the layer "roofs" is gone)");
    EXPECT_EQ(open().warnings().at(1).message, R"(the tileset "sheet" is gone)");
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(5)}}));
}

TEST_F(WorldFiles, EditsAndBakedCellsFollowALayerThatIsRenamed) {
    const auto use = [&](std::initializer_list<const char*> layers) {
        map = *Map::create({.projection = {.cell_size = {8, 8}}, .infinite = true});
        ASSERT_TRUE(map.add_tileset(sheet()));
        for (const char* name : layers) ASSERT_TRUE(map.add_tile_layer({name}));
    };
    const auto expect_on = [&](const char* layer, Tile second) {
        EXPECT_EQ(saved_cells(), (Edits{{layer, {0, 0}, tile(1)}, {layer, {1, 0}, second}}));
        EXPECT_TRUE(open().source()({0, 0, 1, 1}, {})->layers.contains(layer));
    };
    ASSERT_TRUE(open().bake({0, 0, 1, 1}, {{{"ground", {tile(7)}}}}));
    ASSERT_TRUE(open().save({{{"ground", {0, 0}, tile(1)}, {"ground", {1, 0}, tile(2)}}}));
    use({"roofs", "sky", "ground"});
    expect_on("ground", tile(2));

    use({"floor", "roofs"});
    EXPECT_EQ(open().warnings().at(0).message,
              R"(the layer "floor" has taken the place and the edits of "ground")");
    expect_on("floor", tile(2));
    ASSERT_TRUE(open().save({{{"floor", {1, 0}, tile(3)}}}));
    use({"cellar", "floor", "roofs"});
    expect_on("floor", tile(3));
    use({"ground", "roofs"});
    expect_on("ground", tile(3));
    ASSERT_TRUE(open().save({{{"ground", {1, 0}, tile(4)}}}));
    use({"floor", "roofs"});
    expect_on("floor", tile(4));
}

TEST_F(WorldFiles, ALayerIsNotTakenForOneElsewhereInTheStackOrOneThatItStoodBeside) {
    const auto layer_after = [&](std::initializer_list<const char*> layers) {
        map = *Map::create({.projection = {.cell_size = {8, 8}}, .infinite = true});
        EXPECT_TRUE(map.add_tileset(sheet()));
        for (const char* name : layers) EXPECT_TRUE(map.add_tile_layer({name}));
        return saved_cells().at(0).layer;
    };
    ASSERT_TRUE(open().save({{{"roofs", {0, 0}, tile(1)}}}));
    EXPECT_EQ(layer_after({"cellar", "ground"}), "roofs");
    EXPECT_EQ(layer_after({"ground", "fog"}), "fog");
    ASSERT_TRUE(open().save({}));
    EXPECT_EQ(layer_after({"ground", "roofs", "fog"}), "roofs");
    ASSERT_TRUE(open().save({}));
    EXPECT_EQ(layer_after({"ground", "fog"}), "roofs");
}

TEST_F(WorldFiles, AnEntityKeepsItsCellWhenCellsChangeTheirSize) {
    const MapObject fence{.source_id = "fence",
                          .shape = {ShapeKind::polyline, {20, 4}, {8, 0}, 0, {}, {{0, 0}, {8, 0}}}};
    ASSERT_TRUE(open().save({.entities = {{{3, 0}, fence}}}));
    ASSERT_TRUE(open().bake({0, 0, 4, 4}, {.entities = {fence}}));
    map = empty_map({}, {.cell_size = {32, 16}});
    const Shape scaled{ShapeKind::polyline, {80, 8}, {32, 0}, 0, {}, {{0, 0}, {32, 0}}};
    const EntityEdit edit = open().load({0, 0, 4, 4}, {})->entities.at(0);
    EXPECT_EQ(edit.entity.shape, scaled);
    EXPECT_EQ(open().source()({0, 0, 4, 4}, {})->entities.at(0).shape, scaled);
    EXPECT_FALSE(open().bake({4, 0, 4, 4}, {}));
    ASSERT_TRUE(open().save({.entities = {edit}}));
    map = empty_map();
    EXPECT_EQ(open().load({0, 0, 4, 4}, {})->entities.at(0).entity.shape, fence.shape);
}

TEST_F(WorldFiles, AnEntityWhoseTileTheGameTookAwayStaysWithout) {
    for (const Tile worn : {tile(2), Tile{}}) {
        origin.rules_hash += '+';
        const MapObject ghost{.source_id = "ghost", .shape = {ShapeKind::tile}, .tile = worn};
        ASSERT_TRUE(open().save({.entities = {{{}, ghost}}}));
        EXPECT_EQ(open().load({0, 0, 1, 1}, {})->entities.at(0).entity.tile, worn);
    }
}

TEST_F(WorldFiles, AnEditOutlivesARecipeThatHappensToAgreeWithIt) {
    const auto play = [&](Tile generated, Point cell) {
        origin.rules_hash = std::to_string(generated.word());
        WorldFile file = open();
        Streamer streamer = *Streamer::create(
            map, sampled_source("ground", [=](Point) { return generated; }), {.store = &file});
        settle(streamer, view_of({0, 0}));
        ASSERT_TRUE(map.find_layer("ground")->tiles()->set_tile(cell, tile(generated.id() + 1)));
    };
    play(tile(1), {0, 0});
    play(tile(2), {1, 0});
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(2)}, {"ground", {1, 0}, tile(3)}}));
}

TEST_F(WorldFiles, AWriteWaitsForAReaderOnceAndBeforeItStarts) {
    WorldFile file = open();
    sqlite3* reader = nullptr;
    sqlite3_open(path.c_str(), &reader);
    sqlite3_exec(reader, "BEGIN; SELECT * FROM world", nullptr, nullptr, nullptr);
    const Status baked = file.bake_together([](const WorldFile::Baker&) {
        ADD_FAILURE() << "it started without the lock";
        return Status();
    });
    sqlite3_close(reader);
    EXPECT_TRUE(contains(baked.error().message, "in use"));
}

}  // namespace
}  // namespace tileloom::testing::endless
