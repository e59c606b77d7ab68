#include "ldtk/editor.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

const std::vector<std::string> hard_names{
    "Земля",     "Стены",     "1 ground", "2 ground", "max hp",      "max-hp", "max_hp",
    "max_hp_2",  "max__hp",   "地図",     "café",     "cafe",        "_",      "?",
    " x ",       "x",         "X",        "1f",       "_name",       "_text",  "_tile",
    "_tileloom", "__proto__", "a\\nb",    "a\\\\b",   "tab\t\"q\"\n"};

const std::vector<std::string> hard_texts{
    "C:\\new\\table", R"(\\server\n)", "ends\\", "a\nb\r\n", "\ttab", "bell\a",  "1f",
    "-2.5f",          "\\\n",          "",       " pad ",    "\\\"",  "\u2064n", "\\\u2064\u2064",
    "\u2409\u29f5"};

const std::vector<MapObject>& objects_of(const Map& map, std::string_view layer = "things") {
    return map.find_layer(layer)->objects()->objects;
}

class LdtkTidying : public ::testing::Test {
protected:
    Map& add_map() {
        Map& map = file.maps.emplace_back(*Map::create({{4, 3}, {.cell_size = {8, 8}}}));
        EXPECT_TRUE(map.add_object_layer({"things"}));
        return map;
    }

    static MapObject& add_object(Map& map, const std::string& class_name, Properties properties) {
        return map.find_layer("things")->objects()->objects.emplace_back(
            MapObject{.class_name = class_name,
                      .shape = {.size = {8, 8}},
                      .properties = std::move(properties)});
    }

    /// As written, after the editor has saved that, and after we and the editor have saved it
    /// again.
    std::vector<MapFile> each_generation() {
        std::vector<MapFile> generations;
        for (int round = 0; round < 2; ++round) {
            const std::string losses = disk.save(round == 0 ? file : generations.back(), "p.ldtk");
            EXPECT_FALSE(losses.starts_with("failed")) << losses;
            written = disk.json("p.ldtk");
            expect_sound_project(written);
            generations.push_back(disk.load("p.ldtk", {.images = false}));
            disk.files["p.ldtk"] = saved_by_editor(saved_by_editor(written)).dump();
            generations.push_back(disk.load("p.ldtk", {.images = false}));
        }
        return generations;
    }

    void expect_objects_to_survive() {
        const auto parts_of = [](const MapObject& object) {
            return std::tie(object.name, object.class_name, object.properties);
        };
        const std::vector<MapObject>& wanted = objects_of(file.maps.at(0));
        for (const MapFile& read : each_generation()) {
            const std::vector<MapObject>& objects = objects_of(read.maps.at(0));
            ASSERT_EQ(objects.size(), wanted.size());
            for (std::size_t i = 0; i < wanted.size(); ++i)
                EXPECT_TRUE(parts_of(objects[i]) == parts_of(wanted[i])) << "object " << i;
            EXPECT_EQ(read.maps[0].properties, file.maps[0].properties);
        }
    }

    void start_from(Project& project) {
        project.add_layer("Entities", "Things");
        file = project.load({.images = false});
        file.maps[0].find_layer("Things")->name = "things";
    }

    MapFile file;
    Disk disk;
    Json written;
};

TEST_F(LdtkTidying, ClassesFieldsEnumsAndTagsKeepTheirNames) {
    Map& map = add_map();
    for (const std::string& name : hard_names) map.properties.set({name, name, name});
    for (const std::string& name : hard_names) {
        MapObject& object = add_object(map, name, {{name, name}, {"kind", name, "Key Kind"}});
        object.name = "named " + name;
        object.properties.set({"__tags", PropertyList{{"", name}}});
    }
    add_object(map, "", map.properties);
    add_object(map, "Entity", {{"", std::string(), "Key Kind"}});
    expect_objects_to_survive();
}

TEST_F(LdtkTidying, LayersTilesetsAndGridValuesKeepTheirNames) {
    Map& map = add_map();
    for (const std::string& name : hard_names) {
        const auto index = map.add_tileset(*Tileset::create(
            {.name = name, .sheet = ImageSource{"t.png", {8, 8}}, .tile_size = {8, 8}}));
        ASSERT_TRUE((*map.add_tile_layer({name}))->tiles()->set_tile({}, *Tile::pack(0, *index)));
    }
    ValueLayer& values = *(*map.add_value_layer({"x"}))->values();
    for (const std::string& name : hard_names)
        values.legend[static_cast<int>(values.legend.size()) + 1] = {name, white};
    for (const MapFile& read : each_generation()) {
        const Map& copy = read.maps.at(0);
        ASSERT_EQ(layer_names(copy), layer_names(map));
        for (std::uint32_t i = 0; i < hard_names.size(); ++i) {
            EXPECT_EQ(copy.tilesets()[i]->name(), hard_names[i]);
            EXPECT_EQ(copy.layers().back().values()->legend.at(static_cast<int>(i) + 1).name,
                      hard_names[i]);
        }
    }
}

TEST_F(LdtkTidying, LevelsAndWorldsKeepTheirNames) {
    for (const std::string& name : hard_names) {
        for (const std::string& world : {name, std::string()}) {
            Map& map = add_map();
            map.name = name;
            map.place = {world, {100 * static_cast<int>(file.maps.size()), 0}};
        }
    }
    const auto names_in = [](const MapFile& held) {
        std::multiset<std::pair<std::string, std::string>> names;
        for (const Map& map : held.maps) names.emplace(map.place.world, map.name);
        return names;
    };
    for (const MapFile& read : each_generation()) EXPECT_EQ(names_in(read), names_in(file));
    EXPECT_EQ(disk.load("p.ldtk", {.level = "Стены/Стены"}).maps.at(0).place.world, "Стены");
}

TEST_F(LdtkTidying, AValidNameIsItsOwnIdentifierAndOthersStayReadable) {
    Map& map = add_map();
    for (const char* name : {"max hp", "max_hp", "Ключ", "1 café"}) add_object(map, name, {});
    each_generation();
    Json identifiers;
    for (const Json& entity : written["defs"]["entities"])
        identifiers.push_back(entity["identifier"]);
    EXPECT_EQ(identifiers, Json({"max_hp_2", "max_hp", "Klyuch", "_1_cafe"}));
}

TEST_F(LdtkTidying, ValidNamesNeedNoAnnex) {
    add_object(add_map(), "Door", {{"locked", true}});
    each_generation();
    EXPECT_EQ(written["defs"]["levelFields"], Json::array());
}

TEST_F(LdtkTidying, NewNamesFollowTheCaseStyleOfAProject) {
    for (const auto& [style, chest] :
         {std::pair("Capitalize", "Chest"), {"Uppercase", "CHEST"}, {"Lowercase", "chest"}}) {
        Project project;
        project.root["identifierStyle"] = style;
        project.root["defs"]["entities"][0]["identifier"] = chest;
        project.root["defs"]["tilesets"] = Json::array();
        project.level()["identifier"] = chest;
        start_from(project);
        for (const std::string name : {"chest", "Chest", "CHEST"})
            add_object(file.maps[0], name, {{name, name, name}});
        expect_objects_to_survive();
        EXPECT_EQ(written["defs"]["entities"][0]["identifier"], chest);
    }
}

TEST_F(LdtkTidying, WhatTheDesignerRenamesKeepsItsNewName) {
    add_object(add_map(), "red door", {});
    disk.save(file, "p.ldtk");
    Json project = disk.json("p.ldtk");
    project["defs"]["entities"][0]["identifier"] = "Gate";
    disk.files["p.ldtk"] = saved_by_editor(project).dump();
    EXPECT_EQ(objects_of(disk.load("p.ldtk").maps.at(0)).at(0).class_name, "Gate");
}

TEST_F(LdtkTidying, ADamagedAnnexIsAWarning) {
    add_object(add_map(), "red door", {});
    disk.save(file, "p.ldtk");
    Json project = disk.json("p.ldtk");
    project["defs"]["levelFields"][0]["doc"].get_ref<std::string&>().pop_back();
    disk.files["p.ldtk"] = project.dump();
    const MapFile read = disk.load("p.ldtk");
    EXPECT_EQ(objects_of(read.maps.at(0)).at(0).class_name, "red_door");
    EXPECT_TRUE(contains(read.warnings.at(0).message, "damaged"));
}

TEST_F(LdtkTidying, AbsentNullAndEmptyStayApart) {
    Map& map = add_map();
    add_object(map, "door",
               {{"locked", true},
                {"tint", Color{255, 0, 0, 255}},
                {"hp", std::int64_t{3}},
                {"keys", PropertyList{{"", 1.5}}}})
        .name = "front";
    add_object(map, "door", {});
    add_object(map, "door", {{"locked"}, {"hp", std::string("many")}, {"keys", PropertyList()}});
    add_object(map, "door", {{"locked", false}, {"hp", std::int64_t{0}}});
    expect_objects_to_survive();
    const Json saved = saved_by_editor(written);
    const Json& bare = saved["levels"][0]["layerInstances"][0]["entityInstances"][1];
    EXPECT_EQ(bare["fieldInstances"][0]["__value"], nullptr);
    EXPECT_EQ(bare["fieldInstances"][1]["__value"], nullptr);
}

TEST_F(LdtkTidying, TextAndNumbersSurvive) {
    Map& map = add_map();
    for (const std::string& text : hard_texts)
        add_object(map, "sign", {{"says", text}, {"lines", PropertyList{{"", text}}}}).name = text;
    for (const double number : {0.00012345, -1.23456789, 5e9 + 0.25})
        add_object(map, "dial", {{"at", number}, {"stops", PropertyList{{"", number}}}});
    expect_objects_to_survive();
}

TEST_F(LdtkTidying, GamesReadTextAsItIs) {
    add_object(add_map(), "sign", {{"says", hard_texts[0]}});
    disk.save(file, "p.ldtk");
    const Json layer = disk.json("p.ldtk")["levels"][0]["layerInstances"][0];
    EXPECT_EQ(layer["entityInstances"][0]["fieldInstances"][0]["__value"], hard_texts[0]);
}

TEST_F(LdtkTidying, TextSurvivesInAFieldOfOneLine) {
    Project project;
    project.root["defs"]["entities"][0]["fieldDefs"].push_back(
        {{"identifier", "says"}, {"uid", 40}, {"type", "F_String"}, {"__type", "String"}});
    start_from(project);
    for (const std::string& text : hard_texts) add_object(file.maps[0], "Chest", {{"says", text}});
    expect_objects_to_survive();
    EXPECT_EQ(written["defs"]["entities"][0]["fieldDefs"].size(), 1U);
}

TEST_F(LdtkTidying, TheCustomDataOfTilesSurvives) {
    TilesetSettings tiles{
        .name = "t", .sheet = ImageSource{"t.png", {64, 64}}, .tile_size = {8, 8}};
    for (std::uint32_t i = 0; i < hard_texts.size(); ++i) {
        tiles.tiles[2 * i].properties = {{"custom_data", hard_texts[i]}};
        tiles.tiles[2 * i + 1].properties = {{"p", hard_texts[i]}};
    }
    Map& map = add_map();
    ASSERT_TRUE(map.add_tileset(*Tileset::create(tiles)));
    ASSERT_TRUE((*map.add_tile_layer({"ground"}))->tiles()->set_tile({}, *Tile::pack(0)));
    for (const MapFile& read : each_generation()) {
        const auto data_of = [&](std::uint32_t id) {
            return *read.maps.at(0).tilesets()[0]->data(id)->properties.get<std::string>(
                "custom_data");
        };
        for (std::uint32_t i = 0; i < hard_texts.size(); ++i) {
            EXPECT_EQ(data_of(2 * i), hard_texts[i]);
            EXPECT_EQ(Json::parse(data_of(2 * i + 1))["p"], hard_texts[i]);
        }
    }
}

TEST_F(LdtkTidying, AnEnumValueThatTheEditorMatchesByTidyingIsLeftAlone) {
    Project project;
    project.root["defs"]["enums"] =
        Json::parse(R"([{"uid": 30, "identifier": "Item", "values": [{"id": "Red_key"}]}])");
    project.root["defs"]["entities"][0]["fieldDefs"] = Json::parse(
        R"j([{"identifier": "loot", "uid": 40, "type": "F_Enum(30)", "__type": "LocalEnum.Item"}])j");
    project.add_layer("Entities", "things");
    Json loot = field("loot", "LocalEnum.Item", "Red key");
    loot["defUid"] = 40;
    project.add_entity("first", Json::array({loot}));
    disk.save(project.load({.images = false}), "p.ldtk");
    EXPECT_EQ(disk.json("p.ldtk")["defs"]["enums"][0]["values"].size(), 1U);
    EXPECT_EQ(objects_of(disk.load("p.ldtk", {.images = false}).maps.at(0))
                  .at(0)
                  .properties.get<std::string>("loot"),
              "Red key");
}

/// Tileloom 1.0 wrote names as they were.
TEST_F(LdtkTidying, NamesThatTheEditorWouldChangeAreReadAsTheyAreAndThenMended) {
    Project project;
    project.root["defs"]["enums"] =
        Json::parse(R"([{"uid": 30, "identifier": "Key Kind", "values": [{"id": "Red Key"}]}])");
    project.root["defs"]["entities"][0].update(Json::parse(R"j({"identifier": "Ключ", "fieldDefs": [
        {"identifier": "key kind", "uid": 40, "type": "F_Enum(30)", "__type": "LocalEnum.Key Kind"}]})j"));
    project.add_layer("Entities", "things");
    Json kind = field("key kind", "LocalEnum.Key Kind", "Red Key");
    kind["defUid"] = 40;
    project.add_entity("first", Json::array({kind}));
    file = project.load();
    EXPECT_EQ(objects_of(file.maps[0]).at(0).class_name, "Ключ");
    EXPECT_EQ(objects_of(file.maps[0])[0].properties,
              (Properties{{"key kind", std::string("Red Key"), "Key Kind"}}));
    expect_objects_to_survive();
    EXPECT_EQ(written["defs"]["enums"][0]["values"].size(), 1U);
}

}  // namespace
}  // namespace tileloom::testing
