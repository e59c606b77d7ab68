#include "level_file/shelf.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

constexpr std::string_view ldtk_definitions = R"({"defs": {"tilesets": [{"uid": 1,
 "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 32, "pxHei": 16}]},
)";

std::string ldtk_layers(const std::string& tile) {
    return R"("layerInstances": [{"__identifier": "Ground", "__type": "Tiles", "__gridSize": 16,
 "__cWid": 2, "__cHei": 1, "__tilesetDefUid": 1, "gridTiles": [)" +
           tile + R"(]}, {"__identifier": "Things", "__type": "Entities", "__gridSize": 16,
 "entityInstances": [{"__identifier": "Door", "iid": "door-1", "px": [8, 4]}]}] )";
}

struct LdtkWorld : Shelf {
    LdtkWorld() {
        const std::string layers = ldtk_layers(R"({"px": [0, 0], "src": [16, 0], "t": 1})");
        files["sheet.png"] = blank_png({32, 16});
        files["p/Cellar.ldtkl"] = R"({"iid": "c", "pxWid": 32, "pxHei": 16, )" + layers + "}";
        write_project(R"("levels": [
 {"iid": "h", "identifier": "Hall", "worldX": -8, "worldY": 4, "pxWid": 32, "pxHei": 16,
  "__neighbours": [{"levelIid": "c", "dir": "<"}, {"levelIid": "gone", "dir": "?"}],
  "fieldInstances": [{"__identifier": "music", "__type": "String", "__value": "harp"},
   {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "w": 16, "h": 16}}],)" +
                      layers + R"(},
 {"iid": "c", "identifier": "Cellar", "worldX": 0, "worldY": 0, "worldDepth": -1, "pxWid": 32,
  "pxHei": 16, "layerInstances": null, "externalRelPath": "p/Cellar.ldtkl"}])");
    }

    void write_project(const std::string& members) {
        files["p.ldtk"] = std::string(ldtk_definitions) + members + "}";
    }
};

TEST_F(LdtkWorld, ListsLevelsFromTheProjectAlone) {
    const auto provider = open("p.ldtk");
    EXPECT_EQ(take_reads(), Paths{"p.ldtk"});
    const LevelInfo& hall = *provider->layout().find("h");
    EXPECT_EQ(hall.name, "Hall");
    EXPECT_EQ(hall.bounds, (Rect{-8, 4, 32, 16}));
    EXPECT_FALSE(hall.external);
    EXPECT_EQ(hall.neighbours, (Neighbours{{"c", LevelSide::below}, {"gone", LevelSide::unknown}}));
    EXPECT_EQ(hall.properties.get<std::string>("music"), "harp");
    EXPECT_EQ(hall.properties.get<TileRef>("icon"), (TileRef{"Sheet", {0, 0, 16, 16}}));
    EXPECT_TRUE(provider->layout().find("c")->external);
    EXPECT_EQ(provider->layout().find("c")->depth, -1);
}

TEST_F(LdtkWorld, LoadsInnerAndExternalLevelsWithOneTileset) {
    WorldRuntime world(open("p.ldtk"));
    take_reads();
    const Map& hall = map_of(world, "h");
    EXPECT_EQ(hall.find_layer("Ground")->tiles()->tile_at({0, 0}).id(), 1U);
    EXPECT_EQ(hall.place.position, (Point{-8, 4}));
    EXPECT_EQ(map_of(world, "c").tilesets()[0], hall.tilesets()[0]);
    EXPECT_EQ(take_reads(), (Paths{"sheet.png", "p/Cellar.ldtkl"}));

    const std::weak_ptr<const Image> pixels = pixels_of(hall);
    EXPECT_FALSE(pixels.expired());
    world.unload("h");
    world.unload("c");
    EXPECT_TRUE(pixels.expired());
}

TEST_F(LdtkWorld, EntitiesSpawnUnderTheirIids) {
    Spawner spawner;
    spawner.factories["Door"] = [](const auto&, const auto&) {
        return std::make_unique<Spawned>();
    };
    WorldRuntime world(open("p.ldtk"));
    EXPECT_NE((*world.load("c", {&spawner}))->objects().find("door-1"), nullptr);
}

TEST_F(LdtkWorld, ThreadsGetMapsOfTheirOwnAndOneTileset) {
    const auto provider = open("p.ldtk");
    std::vector<std::optional<Map>> maps(6);
    Threads(6).run(6, [&](std::size_t i) {
        ResourceScope scope;
        maps[i] = *provider->load(provider->layout().levels()[i % 2], scope, {});
    });
    for (const auto& map : maps) EXPECT_EQ(map->tilesets()[0], maps[0]->tilesets()[0]);
}

TEST_F(LdtkWorld, TilesAreNotEvenParsedUntilTheirLevelIsLoaded) {
    write_project(R"("levels": [{"iid": "bad", "pxWid": 32, "pxHei": 16, )" + ldtk_layers("\n1x") +
                  R"(}, {"iid": "good", "pxWid": 8, "pxHei": 8, "layerInstances": []},
{"iid": "odd", "pxWid": 8, "pxHei": 8, "layerInstances": 5}])");
    WorldRuntime world(open("p.ldtk"));
    EXPECT_EQ(error_in(world.load("bad")), "p.ldtk:5:1: error: this is not valid JSON");
    EXPECT_TRUE(contains(error_in(world.load("odd")), "must be a list, not 5"));
    EXPECT_TRUE(world.load("good"));
}

TEST_F(LdtkWorld, AnImageThatTurnsUpLaterIsUsed) {
    const std::string png = std::exchange(files["sheet.png"], "broken");
    WorldRuntime world(open("p.ldtk", {.require_images = false}));
    EXPECT_EQ(pixels_of(map_of(world, "h")), nullptr);
    files["sheet.png"] = png;
    EXPECT_NE(pixels_of(map_of(world, "c")), nullptr);
}

TEST_F(LdtkWorld, PassesWarningsOn) {
    std::string& project = files["p.ldtk"];
    project.replace(project.find("relPath"), 7, "nothing");
    std::string warnings;
    WorldRuntime world(open("p.ldtk", {.warn = [&](const auto& one) { warnings += one.message; }}));
    EXPECT_TRUE(world.load("h"));
    EXPECT_TRUE(contains(warnings, R"(tileset "Sheet" has no image file)"));
}

TEST_F(LdtkWorld, EachWorldOfAProjectHasItsOwnLayout) {
    const std::string rest = R"("pxWid": 32, "pxHei": 16, )" + ldtk_layers("") + "}";
    write_project(R"("worlds": [{"identifier": "Day", "worldLayout": "LinearVertical", "levels": [
 {"iid": "a", )" + rest +
                  R"(, {"iid": "b", )" + rest +
                  R"(]}, {"identifier": "Night", "levels": [{"iid": "c", )" + rest + "]}]");
    const auto worlds = *try_open("p.ldtk");
    ASSERT_EQ(worlds.size(), 2U);
    WorldRuntime day(worlds[0]);
    WorldRuntime night(worlds[1]);
    EXPECT_EQ(day.layout().find("b")->bounds, (Rect{0, 64, 32, 16}));
    EXPECT_EQ(night.layout().name(), "Night");
    EXPECT_EQ(map_of(night, "c").tilesets()[0], map_of(day, "b").tilesets()[0]);
    ResourceScope scope;
    EXPECT_TRUE(
        contains(error_in(worlds[1]->load(*day.layout().find("a"), scope, {})), "no level"));
}

TEST_F(LdtkWorld, OldProjectsGoByUids) {
    write_project(R"("levels": [{"uid": 7, "pxWid": 8, "pxHei": 8, "layerInstances": [],
 "__neighbours": [{"levelUid": 9, "dir": "e"}]}])");
    EXPECT_EQ(open("p.ldtk")->layout().find("7")->neighbours, (Neighbours{{"9", LevelSide::east}}));
}

TEST_F(LdtkWorld, AProjectWithNoLevelsIsAnEmptyWorld) {
    write_project(R"("levels": [])");
    EXPECT_TRUE(open("p.ldtk")->layout().levels().empty());
}

TEST_F(LdtkWorld, BadProjectsAreRefusedWithTheirPlace) {
    EXPECT_TRUE(contains(error_in(try_open("p/Cellar.ldtkl")), "neither a Tiled world nor"));
    write_project(R"("levels": [{"iid": "a", "pxWid": 8, "pxHei": 8},
{"iid": "a", "pxWid": 8, "pxHei": 8}])");
    EXPECT_EQ(error_in(try_open("p.ldtk")),
              R"(p.ldtk:4:9: error: an earlier level also has the id "a")");
    write_project(R"("levels": [5])");
    EXPECT_TRUE(contains(error_in(try_open("p.ldtk")), "p.ldtk:3:12: error"));
}

TEST_F(LdtkWorld, AProjectCutAnywhereIsRefused) {
    const std::string whole = files["p.ldtk"];
    for (std::size_t length = 0; length < whole.size(); ++length) {
        files["p.ldtk"] = whole.substr(0, length);
        EXPECT_FALSE(try_open("p.ldtk")) << length;
    }
}

}  // namespace
}  // namespace tileloom::testing
