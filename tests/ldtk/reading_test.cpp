#include <tileloom/core/random.hpp>

#include "ldtk/editor.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

using Names = std::vector<std::string>;

::testing::AssertionResult draws_as_the_editor(Project& project, int tolerance = 0) {
    const MapFile file = project.load();
    return look_alike(picture_of(file.maps[0], *file.maps[0].frame),
                      editor_picture(project.disk, "game/p.ldtk"), tolerance);
}

TEST(LdtkReading, ALevelIsAMapWithItsPlaceAndPixels) {
    Project project;
    project.level().update({{"pxWid", 70}, {"worldX", -256}, {"worldY", 32}, {"worldDepth", 2}});
    project.add_layer("Entities", "Things", 4);
    project.add_layer("Tiles", "Ground", 8).update({{"__opacity", 0.5}, {"visible", false}});
    project.root["defs"]["layers"][1].update({{"pxOffsetX", 3}, {"parallaxFactorX", 0.25}});
    const MapFile file = project.load();
    const Map& map = file.maps.at(0);
    EXPECT_EQ(map.name, "A");
    EXPECT_EQ(map.source_id, "level-a");
    EXPECT_EQ(map.frame, (Rect{0, 0, 70, 48}));
    EXPECT_EQ(map.size(), (Size{9, 6}));
    EXPECT_EQ(map.place.position, (Point{-256, 32}));
    EXPECT_EQ(map.place.depth, 2);
    EXPECT_EQ(map.background, (Color{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(layer_names(map), (Names{"Ground", "Things"}));
    const LayerStyle& style = map.layers().front().style;
    EXPECT_FALSE(style.visible);
    EXPECT_EQ(Json({style.opacity, style.offset.x, style.parallax.x, style.parallax_scale}),
              Json({0.5, 3, 0.75, 0.75}));
}

TEST(LdtkReading, AStackNeedsAsManyPlanesAsItIsDeep) {
    Project project;
    Json& layer = project.add_layer("IntGrid", "Walls");
    layer["intGridCsv"][6] = 2;
    project.root["defs"]["layers"][0]["intGridValues"] = {
        {{"value", 2}, {"identifier", "water"}, {"color", "#0000FF"}}};
    for (const int id : {0, 1, 2}) project.add_tile({16, 0}, id);
    for (const int id : {3, 4}) project.add_tile({0, 0}, id);
    const MapFile file = project.load();
    const Map& map = file.maps[0];
    ASSERT_EQ(layer_names(map),
              (Names{"Walls", "Walls values", "Walls tiles", "Walls tiles 2", "Walls tiles 3"}));
    EXPECT_EQ(map.find_layer("Walls tiles 2")->tiles()->tile_at({0, 0}).id(), 4U);
    EXPECT_EQ(map.find_layer("Walls tiles 3")->tiles()->tile_at({1, 0}).id(), 2U);
    const ValueLayer& values = *map.find_layer("Walls values")->values();
    EXPECT_EQ((values.values[{2, 1}]), 2);
    EXPECT_EQ(values.legend.at(2).name, "water");
}

TEST(LdtkReading, ScatteredTilesOfAnySizeKeepTheirOrderAndCount) {
    for (const int grid : {5, 8, 16, 24}) {
        SCOPED_TRACE(grid);
        Project project({70, 40}, 16, 1, 2);  // The last column and row are cut off.
        project.add_layer("AutoLayer", "Decor", grid);
        Random random(grid);
        const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
        for (int i = 0; i < 120; ++i) {
            const Point nudge = i % 3 == 0 ? Point{below(7) - 3, below(7) - 3} : Point();
            project.add_tile(
                Point{(below(90 / grid) - 1) * grid, (below(70 / grid) - 1) * grid} + nudge,
                below(12), below(4), i % 10 == 0 ? 0.5 : 1);
        }
        EXPECT_TRUE(draws_as_the_editor(project, 2));
        EXPECT_EQ(tiles_in(project.load().maps[0]), 120U);
    }
}

TEST(LdtkReading, LargeTilesInRowOrderStayOneLayer) {
    Project project;
    project.add_layer("Tiles", "Trees", 8);
    for (const Point pixel : {Point{0, 0}, Point{8, 0}, Point{0, 8}}) project.add_tile(pixel, 5);
    EXPECT_TRUE(draws_as_the_editor(project));
    EXPECT_EQ(layer_names(project.load().maps[0]), Names{"Trees"});
}

TEST(LdtkReading, ThePivotSetsATileInItsCell) {
    Project project;
    project.add_layer("Tiles", "Trees", 8);
    project.root["defs"]["layers"][0].update({{"tilePivotX", 0.5}, {"tilePivotY", 1}});
    project.add_tile({16, 16}, 0);
    const Image picture = picture_of(project.load().maps[0], {12, 8, 16, 16});
    EXPECT_TRUE(look_alike(picture, numbered_pixels({16, 16})));
}

TEST(LdtkReading, FieldsBecomeTypedProperties) {
    Project project;
    project.add_layer("Entities", "Things");
    const Json rect{{"tilesetUid", 1}, {"x", 16}, {"y", 0}, {"w", 32}, {"h", 16}};
    project
        .add_entity(
            "first",
            {field("int", "Int", -3), field("float", "Float", 2), field("bool", "Bool", true),
             field("text", "Multilines", "a\nb"), field("color", "Color", "#FF8000"),
             field("none", "Int", nullptr), field("cell", "Point", {{"cx", 2}, {"cy", 1}}),
             field("file", "FilePath", "..\\notes.txt"), field("tile", "Tile", rect),
             field("next", "EntityRef", {{"entityIid", "second"}}),
             field("far", "EntityRef", {{"entityIid", "elsewhere"}}),
             field("loot", "Array<LocalEnum.Item>", {"Key", nullptr})})
        .update({{"__tags", {"solid"}}});
    project.add_entity("second").update({{"width", 20}});
    const MapFile file = project.load();
    const std::vector<MapObject>& objects = file.maps[0].layers().front().objects()->objects;
    const Properties expected{
        {"int", std::int64_t{-3}},
        {"float", 2.0},
        {"bool", true},
        {"text", std::string("a\nb")},
        {"color", Color{255, 128, 0, 255}},
        {"none"},
        {"cell", Point{2, 1}},
        {"file", FileRef{"notes.txt"}},
        {"tile", TileRef{"Sheet", {16, 0, 32, 16}}},
        {"next", ObjectRef{2}},
        {"far", ObjectRef{0, "elsewhere"}},
        {"loot", PropertyList{{"", std::string("Key"), "Item"}, {"", {}, "Item"}}, "Item"},
        {"__tags", PropertyList{{"", std::string("solid")}}}};
    EXPECT_EQ(objects.at(0).properties, expected);
    EXPECT_EQ(objects[0].class_name, "Chest");
    EXPECT_EQ(objects[0].shape.bounds(), (Box{16, 26, 8, 6}));
    EXPECT_EQ(objects.at(1).shape.bounds(), (Box{10, 26, 20, 6}));
    EXPECT_EQ(objects[1].shape.pivot(), (Vec2{20, 32}));
    EXPECT_EQ(objects[1].id, 2U);
}

TEST(LdtkReading, TagsFollowATileWhoseIdCountsACutOffColumn) {
    Project project({40, 32});
    project.root["defs"]["enums"] = {{{"uid", 5}, {"identifier", "Kind"}}};
    project.tileset().update({{"tagsSourceEnumUid", 5},
                              {"enumTags", {{{"enumValueId", "Solid"}, {"tileIds", {4, 900}}}}},
                              {"customData", {{{"tileId", 4}, {"data", "hello"}}}}});
    project.add_layer("Tiles", "Ground");
    project.add_tile({0, 0}, 4);
    const MapFile file = project.load();
    const Map& map = file.maps[0];
    const TileData* data = map.tilesets().data(map.layers().front().tiles()->tile_at({0, 0}));
    ASSERT_NE(data, nullptr);
    EXPECT_EQ(data->properties,
              (Properties{{"Kind", PropertyList{{"", std::string("Solid"), "Kind"}}, "Kind"},
                          {"custom_data", std::string("hello")}}));
}

TEST(LdtkReading, TheBackgroundImageIsCroppedAndScaled) {
    Project project;
    project.level().update(
        {{"bgRelPath", "art/sheet.png"},
         {"__bgPos", {{"topLeftPx", {4, 0}}, {"scale", {2, 2}}, {"cropRect", {10, 3, 16, 24}}}}});
    const Image picture = picture_of(project.load().maps[0], {0, 0, 64, 48});
    EXPECT_EQ((picture[{3, 0}].a), 0);
    EXPECT_EQ((picture[{9, 6}]), (Color{12, 6, 0, 255}));
}

TEST(LdtkReading, LinearWorldsAreLaidOutEachOnItsOwn) {
    Project project;
    project.level().update({{"worldX", -1}, {"worldY", -1}});
    const Json levels{project.level(), project.level()};
    project.root["levels"] = Json::array();
    project.root["worlds"] = {
        {{"identifier", "Sky"}, {"worldLayout", "LinearHorizontal"}, {"levels", levels}},
        {{"identifier", "Mine"}, {"worldLayout", "LinearVertical"}, {"levels", levels}}};
    Json places;
    for (const Map& map : project.load().maps)
        places.push_back({map.place.world, map.place.position.x, map.place.position.y});
    EXPECT_EQ(places, Json::parse(R"([["Sky",0,0], ["Sky",112,0], ["Mine",0,0], ["Mine",0,96]])"));
}

TEST(LdtkReading, OneLevelNeedsOnlyItsOwnFileAndImages) {
    Project project;
    project.root["defs"]["tilesets"].push_back({{"uid", 7}, {"relPath", "unused.png"}});
    project.add_layer("Tiles", "Ground");
    project.add_tile({0, 0}, 1);
    project.disk.files["game/p/A.ldtkl"] = "\xEF\xBB\xBF" + project.level().dump();
    project.level().update({{"layerInstances", nullptr}, {"externalRelPath", "p\\A.ldtkl"}});
    project.root["levels"].push_back({{"identifier", "B"}, {"externalRelPath", "p/B.ldtkl"}});

    EXPECT_EQ(tiles_in(project.load({.level = "level-a"}).maps.at(0)), 1U);
    EXPECT_EQ(project.disk.reads, (Names{"game/p.ldtk", "game/p/A.ldtkl", "game/art/sheet.png"}));
    EXPECT_EQ(tiles_in(project.disk.load("game/p/A.ldtkl").maps.at(0)), 1U);
    EXPECT_TRUE(contains(project.error(), "game/p/B.ldtkl"));
    EXPECT_TRUE(contains(project.error({.level = "C"}), "no level \"C\""));
}

TEST(LdtkReading, TilesWithNoImageFileCountAndDoNotStopThePicture) {
    for (const int width : {512, 0}) {
        Project project;
        project.add_layer("Tiles", "Icons")["__tilesetDefUid"] = 7;
        project.add_tile({0, 0}, 1);
        project.add_layer("Tiles", "Ground");
        project.add_tile({0, 0}, 0);
        project.root["defs"]["tilesets"].push_back(
            {{"uid", 7}, {"embedAtlas", "LdtkIcons"}, {"pxWid", width}, {"pxHei", width}});
        const MapFile file = project.load();
        EXPECT_EQ(tiles_in(file.maps[0]), 2U);
        EXPECT_TRUE(
            look_alike(picture_of(file.maps[0], {0, 0, 16, 16}), numbered_pixels({16, 16})));
        ASSERT_EQ(file.warnings.size(), 1U);
        EXPECT_TRUE(contains(file.warnings[0].message, "no image file"));
    }
}

TEST(LdtkReading, OldFilesCountValuesFromZeroAndHaveNoTileIds) {
    Project project;
    project.root["jsonVersion"] = "0.5.2";
    project.root["defs"]["layers"] = Json::parse(R"([{"uid": 9, "identifier": "Walls",
        "type": "IntGrid", "autoTilesetDefUid": 1, "intGridValues": [{"identifier": "rock"}]}])");
    project.level()["layerInstances"] = Json::parse(R"([{"layerDefUid": 9,
        "intGrid": [{"coordId": 5, "v": 0}],
        "autoLayerTiles": [{"px": [16, 16], "src": [32, 16], "f": 1, "d": [1, 5, 6]}]}])");
    const MapFile file = project.load();
    const ValueLayer& values = *file.maps[0].find_layer("Walls values")->values();
    EXPECT_EQ(values.legend.at(values.values[{1, 1}]).name, "rock");
    EXPECT_EQ(file.maps[0].find_layer("Walls tiles")->tiles()->tile_at({1, 1}),
              Tile::pack(6, 0, {.flip_x = true}));
}

}  // namespace
}  // namespace tileloom::testing
