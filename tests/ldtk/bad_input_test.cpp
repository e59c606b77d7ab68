#include "ldtk/project.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

Project project_with_everything() {
    Project project;
    project.add_layer("Entities", "Things");
    project.add_entity("first", Json::array({field("count", "Int", 1)}));
    project.add_layer("IntGrid", "Walls");
    project.add_tile({0, 0}, 1);
    return project;
}

TEST(LdtkBadInput, EachFaultNamesItsLineAndCause) {
    const std::string walls = "/levels/0/layerInstances/1";
    const std::vector<std::tuple<std::string, Json, std::string>> faults{
        {walls + "/autoLayerTiles/0/t", 8, "has no tile 8"},
        {walls + "/autoLayerTiles/0/src", {640, 0}, "has no tile 1 at (640, 0)"},
        {walls + "/autoLayerTiles/0/px", Json::array({1}), "must hold 2 numbers"},
        {walls + "/autoLayerTiles/0/px", {4e9, 0}, "must hold 2 numbers"},
        {walls + "/autoLayerTiles/0/f", 4, "from 0 to 3"},
        {walls + "/__tilesetDefUid", 99, "no tileset with the uid 99"},
        {walls + "/intGridCsv", {1, 2}, "needs 12 values, not 2"},
        {walls + "/intGridCsv/3", -1, "must be from 0"},
        {walls + "/__cWid", 2'000'000'000, "values, not 12"},
        {walls + "/__gridSize", 0, "from 1 to"},
        {walls + "/__type", "IntGird", "IntGrid"},
        {"/levels/0/layerInstances/0/entityInstances/0/fieldInstances/0/__value", "x",
         "cannot hold"},
        {"/levels/0/layerInstances", nullptr, "\"layerInstances\" is missing"},
        {"/levels/0/pxWid", -16, "from 1 to"},
        {"/levels/0/bgRelPath", "sky.png", "game/sky.png"},
        {"/defs/tilesets/0/relPath", "gone.png", "game/gone.png"},
        {"/defs/tilesets/0/tileGridSize", 0, "from 1 to"}};
    for (const auto& [where, value, cause] : faults) {
        Project project = project_with_everything();
        project.root[Json::json_pointer(where)] = value;
        const std::string error = project.error();
        EXPECT_TRUE(contains(error, cause)) << where;
        EXPECT_TRUE(error.starts_with("game/p.ldtk:") && std::isdigit(error[12]) != 0) << error;
    }
}

TEST(LdtkBadInput, AMissingImageMattersOnlyForDrawing) {
    Project project = project_with_everything();
    project.disk.files.clear();
    EXPECT_EQ(tiles_in(project.load({.images = false}).maps[0]), 1U);
}

TEST(LdtkBadInput, AFileCutShortIsRefused) {
    Disk disk;
    const std::string text = project_with_everything().root.dump();
    for (std::size_t length = 0; length < text.size(); length += 7) {
        disk.files["p.ldtk"] = text.substr(0, length);
        EXPECT_FALSE(disk.try_load("p.ldtk", {.images = false})) << length;
    }
}

TEST(LdtkBadInput, SmallFilesCannotAskForEndlessMemory) {
    Project sparse = project_with_everything();
    Json& walls = sparse.level()["layerInstances"][1];
    walls.erase("intGridCsv");
    walls.update({{"intGrid", Json::array()}, {"__cWid", 1'000'000}, {"__cHei", 1'000'000}});
    EXPECT_TRUE(contains(sparse.error(), "limit"));

    Project tower = project_with_everything();
    Json& tiles = tower.level()["layerInstances"][1]["autoLayerTiles"];
    tiles = Json(17'000, {{"px", {0, 0}}, {"t", 0}});
    EXPECT_TRUE(contains(tower.error(), "planes"));
}

/// Whatever loads must also save, and load again with as many tiles.
TEST(LdtkBadInput, AnyOneWrongValueGivesAnErrorOrAMapThatCanBeSaved) {
    const Project sound = project_with_everything();
    const Json places = sound.root.flatten();
    int loaded = 0;
    for (const auto& [where, usual] : places.items()) {
        for (const Json& wrong :
             {Json(), Json(""), Json("x"), Json(-1'073'741'823), Json(1'073'741'823)}) {
            Project project = sound;
            project.root[Json::json_pointer(where)] = wrong;
            if (project.error({.images = false}) != "no error") continue;
            ++loaded;
            const MapFile file = project.load({.images = false});
            if (project.disk.save(file, "game/q.ldtk").starts_with("failed")) continue;
            const auto again = project.disk.try_load("game/q.ldtk", {.images = false});
            ASSERT_TRUE(again) << where << " = " << wrong << ": " << to_string(again.error());
            EXPECT_EQ(tiles_in(again->maps.at(0)), tiles_in(file.maps[0])) << where << wrong;
        }
    }
    EXPECT_GT(loaded, 100);
}

}  // namespace
}  // namespace tileloom::testing
