#include "ldtk/editor.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

Project stacked_project(const std::string& type) {
    Project project;
    project.add_layer(type, "Walls");
    for (const int id : {0, 1}) project.add_tile({16, 0}, id, id);
    return project;
}

TEST(LdtkRoundTrip, RulesTheirTilesAndUnknownMembersStay) {
    Project project = stacked_project("IntGrid");
    project.add_tile({-3, 5}, 2, 0, 0.25);
    project.root["mine"] = 1;
    project.level()["ours"] = {2, 3};
    project.root["defs"]["layers"][0]["autoRuleGroups"] = {
        {{"uid", 76}, {"rules", {{{"uid", 77}}}}}};
    project.level()["fieldInstances"] = Json::array({field("music", "FilePath", "a.ogg")});
    MapFile file = project.load();
    file.maps[0].find_layer("Walls values")->values()->values[{1, 0}] = 9;
    EXPECT_TRUE(
        project.disk.save(file, "out/deep/q.ldtk")
            .starts_with("an auto-layer keeps its old tiles, since its rules cannot be run"));

    const Json written = project.disk.json("out/deep/q.ldtk");
    expect_sound_project(written);
    const Json& level = written["levels"][0];
    EXPECT_EQ(level["layerInstances"][0]["autoLayerTiles"],
              project.level()["layerInstances"][0]["autoLayerTiles"]);
    EXPECT_EQ(level["layerInstances"][0]["intGridCsv"][1], 9);
    EXPECT_EQ(written["defs"]["layers"][0]["autoRuleGroups"][0]["rules"][0]["uid"], 77);
    EXPECT_EQ(Json({written["mine"], level["ours"]}), Json({1, {2, 3}}));
    EXPECT_EQ(written["defs"]["tilesets"][0]["relPath"], "../../game/art/sheet.png");
    EXPECT_EQ(level["fieldInstances"][0]["realEditorValues"][0]["params"][0], "../../game/a.ogg");
}

TEST(LdtkRoundTrip, EditedPlanesOfATileLayerAreStackedAgain) {
    Project project = stacked_project("Tiles");
    MapFile file = project.load();
    ASSERT_TRUE(
        file.maps[0].find_layer("Walls tiles 2")->tiles()->set_tile({3, 2}, *Tile::pack(7)));
    EXPECT_EQ(project.disk.save(file.maps[0], "game/q.ldtk"), "");
    const Json written = project.disk.json("game/q.ldtk");
    expect_sound_project(written);
    ASSERT_EQ(written["defs"]["layers"].size(), 1U);
    EXPECT_EQ(written["levels"][0]["layerInstances"][0]["gridTiles"].size(), 3U);
    EXPECT_TRUE(look_alike(editor_picture(project.disk, "game/q.ldtk"),
                           picture_of(file.maps[0], {0, 0, 64, 48})));
}

TEST(LdtkRoundTrip, AnEditedAutoLayerKeepsItsPictureAsPlainTiles) {
    Project project = stacked_project("AutoLayer");
    MapFile file = project.load();
    ASSERT_TRUE(file.maps[0].find_layer("Walls tiles")->tiles()->set_tile({0, 1}, *Tile::pack(7)));
    EXPECT_TRUE(contains(project.disk.save(file, "game/q.ldtk"), "auto-layer that was edited"));
    expect_sound_project(project.disk.json("game/q.ldtk"));
    EXPECT_TRUE(look_alike(editor_picture(project.disk, "game/q.ldtk"),
                           picture_of(file.maps[0], {0, 0, 64, 48})));
}

TEST(LdtkRoundTrip, OnlyAChangedFieldStopsFollowingItsDefault) {
    Project project;
    project.add_layer("Entities", "Things");
    Json fields;
    for (const auto& [name, uid] : {std::pair("gold", 40), std::pair("keys", 41)}) {
        project.root["defs"]["entities"][0]["fieldDefs"].push_back(
            {{"identifier", name}, {"uid", uid}, {"type", "F_Int"}, {"__type", "Int"}});
        fields.emplace_back(field(name, "Int", 5))
            .update({{"defUid", uid}, {"realEditorValues", Json::array({nullptr})}});
    }
    project.add_entity("first", fields);
    MapFile file = project.load();
    file.maps[0].find_layer("Things")->objects()->objects[0].properties.set(
        {"keys", std::int64_t{6}});
    EXPECT_EQ(project.disk.save(file, "game/q.ldtk"), "");
    const Json entity =
        project.disk.json("game/q.ldtk")["levels"][0]["layerInstances"][0]["entityInstances"][0];
    EXPECT_EQ(entity["iid"], "first");
    EXPECT_EQ(entity["px"], Json({20, 32}));
    EXPECT_EQ(entity["fieldInstances"][0]["realEditorValues"], Json::array({nullptr}));
    EXPECT_EQ(entity["fieldInstances"][1]["realEditorValues"][0]["params"][0], 6);
}

TEST(LdtkRoundTrip, ABackgroundKeepsItsModeUntilItIsMoved) {
    Project project;
    project.level().update(Json::parse(R"({"bgRelPath": "art/sheet.png", "bgPos": "Contain",
        "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 64, 32]}})"));
    MapFile file = project.load();
    EXPECT_EQ(project.disk.save(file, "q.ldtk"), "");
    EXPECT_EQ(project.disk.json("q.ldtk")["levels"][0]["bgPos"], "Contain");

    file.maps[0].find_layer("Background image")->style.offset = {0, 4};
    EXPECT_EQ(project.disk.save(file, "q.ldtk"), "");
    const Json level = project.disk.json("q.ldtk")["levels"][0];
    EXPECT_EQ(Json({level["bgPos"], level["bgPivotY"], level["bgRelPath"]}),
              Json({"Unscaled", 0.25, "game/art/sheet.png"}));
}

TEST(LdtkRoundTrip, AnOlderProjectIsBroughtUpToDate) {
    Project project = stacked_project("IntGrid");
    project.root["jsonVersion"] = "1.1.3";
    project.root["defs"]["layers"][0].update(Json::parse(R"({"tilesetDefUid": null,
        "autoTilesetDefUid": 1, "autoRuleGroups": [{"uid": 75, "collapsed": true, "rules": [
            {"uid": 76, "tileIds": [1, 2], "tileMode": "Stamp"}, {"uid": 77, "tileIds": [1, 2]}]}]})"));
    project.root["defs"]["entities"][0].update({{"tilesetId", 1}, {"tileRect", {{"x", 0}}}});
    EXPECT_EQ(project.disk.save(project.load(), "game/q.ldtk"), "");
    const Json written = project.disk.json("game/q.ldtk");
    const Json& layer = written["defs"]["layers"][0];
    EXPECT_EQ(written["jsonVersion"], "1.5.3");
    EXPECT_EQ(layer["tilesetDefUid"], 1);
    EXPECT_EQ(written["defs"]["entities"][0]["tileRect"]["tilesetUid"], 1);
    const Json& rules = layer["autoRuleGroups"][0]["rules"];
    EXPECT_EQ(rules[0]["tileRectsIds"].dump(), "[[1,2]]");
    EXPECT_EQ(rules[1]["tileRectsIds"].dump(), "[[1],[2]]");
    EXPECT_FALSE(rules[0].contains("tileIds"));
}

TEST(LdtkRoundTrip, AProjectFromBeforeVersionOneKeepsItsRulesAndIcons) {
    Project project = stacked_project("IntGrid");
    project.root["jsonVersion"] = "0.9.3";
    project.root["defs"]["layers"][0].update(Json::parse(R"({
        "intGridValues": [{"identifier": "rock"}, {"identifier": "sand"}],
        "autoRuleGroups": [{"uid": 76, "rules": [{"uid": 77, "tileIds": [1]}]}]})"));
    project.root["defs"]["entities"][0].update({{"tilesetId", 1}, {"tileId", 5}});
    EXPECT_EQ(project.disk.save(project.load(), "game/q.ldtk"), "");
    const Json written = project.disk.json("game/q.ldtk");
    expect_sound_project(written);
    const Json& layer = written["defs"]["layers"][0];
    EXPECT_EQ(layer["autoRuleGroups"][0]["rules"][0]["tileRectsIds"].dump(), "[[1]]");
    EXPECT_EQ(layer["intGridValues"][1]["value"], 2);
    EXPECT_EQ(written["defs"]["entities"][0]["tileRect"],
              Json({{"tilesetUid", 1}, {"x", 16}, {"y", 16}, {"w", 16}, {"h", 16}}));
    EXPECT_EQ(written["levels"][0]["layerInstances"][0]["autoLayerTiles"].size(), 2U);
}

TEST(LdtkRoundTrip, AProjectFromTheFirstPreviewsSaysThatItsRulesAreLost) {
    Project project = stacked_project("IntGrid");
    project.root["jsonVersion"] = "0.5.2";
    project.root["defs"]["layers"][0]["autoRuleGroups"] = {{{"uid", 76}}};
    const MapFile file = project.load();
    EXPECT_TRUE(contains(project.disk.save(file, "game/q.ldtk"), "without auto-layer rules"));
    expect_sound_project(project.disk.json("game/q.ldtk"));
    EXPECT_TRUE(look_alike(editor_picture(project.disk, "game/q.ldtk"),
                           editor_picture(project.disk, "game/p.ldtk")));
}

TEST(LdtkRoundTrip, AFieldDefinitionThatIsNoObjectIsDropped) {
    Project project;
    project.root["defs"]["entities"][0]["fieldDefs"] = Json::parse(R"([null, "x"])");
    project.add_layer("Entities", "Things");
    project.add_entity("chest", Json::array({field("gold", "Int", 3)}));
    project.disk.save(project.load(), "game/q.ldtk");
    const Json fields = project.disk.json("game/q.ldtk")["defs"]["entities"][0]["fieldDefs"];
    ASSERT_EQ(fields.size(), 1U);
    EXPECT_EQ(fields[0]["identifier"], "gold");
}

TEST(LdtkRoundTrip, EachWorldHasItsOwnLevelNames) {
    Project project;
    Json other = project.level();
    other.update({{"uid", 4}, {"iid", "level-b"}});
    project.root["worlds"] = {{{"identifier", "Sky"}, {"levels", Json::array({project.level()})}},
                              {{"identifier", "Mine"}, {"levels", Json::array({other})}}};
    project.root["levels"] = Json::array();
    EXPECT_EQ(project.load({.level = "A"}).maps.at(0).source_id, "level-a");
    EXPECT_EQ(project.load({.level = "Mine/A"}).maps.at(0).source_id, "level-b");

    const MapFile file = project.load();
    EXPECT_EQ(file.format, MapFormat::ldtk);
    EXPECT_EQ(project.disk.save(file, "game/q.ldtk"), "");
    EXPECT_EQ(project.disk.json("game/q.ldtk")["worlds"][1]["levels"][0]["identifier"], "A");
}

}  // namespace
}  // namespace tileloom::testing
