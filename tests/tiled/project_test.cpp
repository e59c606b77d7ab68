#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

constexpr const char* game_project = R"({"folders": ["maps"], "propertyTypes": [
{"name": "Chest", "type": "class", "useAs": ["object", "tile"], "members": [
  {"name": "a", "type": "string", "value": "class"}, {"name": "b", "type": "string", "value": "class"},
  {"name": "c", "type": "string", "value": "class"}, {"name": "d", "type": "string", "value": "class"}]},
{"name": "Rock", "type": "class", "useAs": ["tile"], "members": [{"name": "hard", "type": "bool", "value": true}]},
{"name": "Safe", "type": "class", "useAs": ["object"], "members": [
  {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"weight": 3, "icon": "art/safe.png"}},
  {"name": "spare", "type": "list", "value": [{"type": "class", "propertyType": "Loot", "value": {}}]}]},
{"name": "Loot", "type": "class", "useAs": ["property"], "members": [
  {"name": "weight", "type": "float", "value": 1.5}, {"name": "icon", "type": "file", "value": "art/coin.png"},
  {"name": "tint", "type": "color", "value": ""}, {"name": "owner", "type": "object", "value": 0},
  {"name": "way", "type": "string", "propertyType": "Way", "value": "north"}]},
{"name": "Way", "type": "enum", "storageType": "string", "values": ["north", "south"]},
{"name": "Any", "type": "class", "useAs": ["map", "layer", "tileset", "wangset", "wangcolor", "object"],
 "members": [{"name": "n", "type": "int", "value": 5}]}]})";

std::string project_giving(int value) {
    return R"({"propertyTypes": [{"name": "Any", "type": "class", "useAs": ["map"], "members": [{"name": "n", "type": "int", "value": )" +
           std::to_string(value) + "}]}]}";
}

class TiledProject : public TiledFiles {
protected:
    void SetUp() override {
        folder.write("game.tiled-project", game_project);
        folder.write("maps/set.tsx",
                     R"(<tileset name="set" class="Any" tilewidth="8" tileheight="8">
            <image source="set.png" width="16" height="16"/>
            <tile id="0" type="Chest"><properties><property name="b" value="tile"/><property name="c" value="tile"/><property name="d" value="tile"/></properties></tile>
            <tile id="1" type="Rock"><objectgroup><object type="Any"/></objectgroup></tile>
            <wangsets><wangset name="w" class="Any"><wangcolor name="c" class="Any"/></wangset></wangsets></tileset>)");
        folder.write("maps/chest.tx", R"(<template><tileset firstgid="1" source="set.tsx"/>
            <object gid="1"><properties><property name="c" value="template"/><property name="d" value="template"/></properties></object></template>)");
        folder.write("maps/deep/map.tmx",
                     R"(<map class="Any" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="../set.tsx"/><objectgroup name="things" class="Any">
            <object id="1" template="../chest.tx"><properties><property name="d" value="own"/></properties></object>
            <object id="2" gid="1" type="Any"/><object id="3" gid="2"/><object id="4" type="Safe"/>
            <object id="5"><properties><property name="prize" type="class" propertytype="Loot"><properties>
             <property name="weight" type="float" value="2"/><property name="icon" type="file" value="gem.png"/>
             <property name="tint" type="color" value="#ff010203"/><property name="owner" type="object" value="4"/>
            </properties></property></properties></object></objectgroup></map>)");
    }

    Map load() const { return must_load(folder / "maps/deep/map.tmx"); }

    Properties loot(double weight, const std::string& icon) const {
        return {{"weight", weight},
                {"icon", FileRef{folder / icon}},
                {"tint"},
                {"owner", ObjectRef{}},
                {"way", "north", "Way"}};
    }

    const Properties five{{"n", std::int64_t{5}}};
};

TEST_F(TiledProject, EveryPartTakesTheDefaultsOfItsClass) {
    const Map map = load();
    const TilesetSettings& tileset = map.tilesets()[0]->settings();
    EXPECT_EQ(map.properties, five);
    EXPECT_EQ(map.find_layer("things")->properties, five);
    EXPECT_EQ(tileset.properties, five);
    EXPECT_EQ(tileset.terrain_sets.at(0).properties, five);
    EXPECT_EQ(tileset.terrain_sets.at(0).colors.at(0).properties, five);
    EXPECT_EQ(tileset.tiles.at(1).properties, (Properties{{"hard", true}}));
    EXPECT_EQ(tileset.tiles.at(1).collision.at(0).properties, five);
}

TEST_F(TiledProject, AnObjectComesBeforeItsTemplateItsTileAndItsClass) {
    const Map map = load();
    EXPECT_EQ(find_object(map, 1)->properties,
              (Properties{{"a", "class"}, {"b", "tile"}, {"c", "template"}, {"d", "own"}}));
    // Its own class takes the place of its tile's, and a class that is only for tiles gives
    // nothing.
    EXPECT_EQ(find_object(map, 2)->properties,
              (Properties{{"n", std::int64_t{5}}, {"b", "tile"}, {"c", "tile"}, {"d", "tile"}}));
    EXPECT_TRUE(find_object(map, 3)->properties.empty());
}

TEST_F(TiledProject, NestedClassesAreWholeWithPathsFromTheProject) {
    const Map map = load();
    EXPECT_EQ(find_object(map, 4)->properties,
              (Properties{{"loot", loot(3, "art/safe.png"), "Loot"},
                          {"spare", PropertyList{{"", loot(1.5, "art/coin.png"), "Loot"}}}}));
}

TEST_F(TiledProject, MembersKeepTheirTypesThroughJson) {
    Properties prize = loot(2, "maps/deep/gem.png");
    prize.set({"tint", Color{1, 2, 3, 255}});
    prize.set({"owner", ObjectRef{4}});
    EXPECT_EQ(must_save(load(), folder / "copy.tmj"), "");
    for (const char* name : {"maps/deep/map.tmx", "copy.tmj"}) {
        const Map map = must_load(folder / name);
        EXPECT_EQ(find_object(map, 5)->properties, (Properties{{"prize", prize, "Loot"}})) << name;
    }
}

TEST_F(TiledProject, ARoundTripWritesOnlyTheDefaultsThatChanged) {
    Map map = load();
    must_save(map, folder / "copy.tmx");
    must_save(must_load(folder / "maps/set.tsx"), folder / "copy.tsx");
    for (const char* name : {"copy.tmx", "copy.tsx"}) {
        for (const char* member : {"\"n\"", "\"a\"", "\"loot\"", "\"way\"", "\"hard\""})
            EXPECT_FALSE(contains(contents_of(folder / name), std::string("name=") + member));
    }

    Property changed = *map.properties.find("n");
    changed.value = std::int64_t{6};
    map.properties.set(changed);
    map.properties.set({"way", "south", "Way"});
    map.find_layer("things")->class_name = "Other";
    must_save(map, folder / "copy.tmx");
    EXPECT_TRUE(contains(contents_of(folder / "copy.tmx"), R"(value="south" propertytype="Way")"));
    const Map copy = must_load(folder / "copy.tmx");
    EXPECT_EQ(copy.properties, map.properties);
    EXPECT_EQ(copy.find_layer("things")->properties, five);
}

TEST_F(TiledProject, AMapThatLeavesTheProjectTakesItsDefaultsAlong) {
    const Map map = load();
    const decltype(folder) elsewhere;
    for (const char* name : {"copy.tmx", "copy.tmj"}) {
        must_save(map, elsewhere / name);
        const Map copy = must_load(elsewhere / name);
        EXPECT_EQ(copy.properties, five) << name;
        for (const std::uint32_t id : {1U, 2U, 3U})
            EXPECT_EQ(find_object(copy, id)->properties, find_object(map, id)->properties) << id;
    }
}

TEST_F(TiledProject, AnEmbeddedMapNeedsNoProject) {
    const Map map = load();
    must_save(map, folder / "copy.tmx", {.embed = true});
    fs::remove(folder / "game.tiled-project");
    const Map copy = must_load(folder / "copy.tmx");
    for (const std::uint32_t id : {1U, 4U, 5U})
        EXPECT_EQ(find_object(copy, id)->properties, find_object(map, id)->properties) << id;
    EXPECT_EQ(copy.tilesets()[0]->data(1)->properties.get<bool>("hard"), true);
}

TEST_F(TiledProject, TheNearestProjectCountsAndTwoThatDisagreeAreNamed) {
    folder.write("maps/a.tiled-project", project_giving(1));
    folder.write("maps/b.tiled-project", project_giving(1));
    auto file = load_map_file(folder / "maps/deep/map.tmx", {.images = false});
    EXPECT_EQ(file->maps[0].properties.get<std::int64_t>("n"), 1);
    EXPECT_TRUE(file->warnings.empty());

    folder.write("maps/b.tiled-project", project_giving(2));
    file = load_map_file(folder / "maps/deep/map.tmx", {.images = false});
    EXPECT_TRUE(file->maps[0].properties.empty());
    ASSERT_EQ(file->warnings.size(), 1U);
    EXPECT_TRUE(contains(file->warnings[0].message,
                         R"("a.tiled-project" and "b.tiled-project" disagree about "Any")"));

    folder.write("maps/c.tiled-project", R"({"folders": ["deep"], )" + project_giving(3).substr(1));
    file = load_map_file(folder / "maps/deep/map.tmx", {.images = false});
    EXPECT_EQ(file->maps[0].properties.get<std::int64_t>("n"), 3);
    EXPECT_TRUE(file->warnings.empty());
}

TEST_F(TiledProject, OneInAFolderOfItsOwnCountsIfItHoldsTheMap) {
    const auto holding = [](const std::string& folders, int value) {
        return R"({"folders": [)" + folders + "], " + project_giving(value).substr(1);
    };
    fs::remove(folder / "game.tiled-project");
    folder.write("projects/other.tiled-project", holding(R"(".")", 1));
    EXPECT_TRUE(load().properties.empty());

    folder.write("Tiled/game.tiled-project", holding(R"(".", "../maps")", 2));
    EXPECT_EQ(load().properties.get<std::int64_t>("n"), 2);
}

TEST_F(TiledProject, AnOlderProjectKeepsItsClassesInAFileOfObjectTypes) {
    folder.write("game.tiled-project", R"({"objectTypesFile": "types/all"})");
    for (const char* types :
         {R"(<objecttypes><objecttype name="Safe"><property name="n" type="int" default="5"/>
             <property name="icon" type="file" default="a.png"/></objecttype></objecttypes>)",
          R"([{"name": "Safe", "properties": [{"name": "n", "type": "int", "value": 5},
             {"name": "icon", "type": "file", "value": "a.png"}]}])"}) {
        folder.write("types/all", types);
        const Map map = load();
        EXPECT_EQ(find_object(map, 4)->properties,
                  (Properties{{"n", std::int64_t{5}}, {"icon", FileRef{folder / "types/a.png"}}}));
    }
}

TEST_F(TiledProject, ABrokenProjectIsAWarningWithItsCause) {
    for (
        const auto& [text, cause] : std::map<std::string, std::string>{
            {"{\n\"propertyTypes\": [}", "not valid JSON"},
            {R"({"propertyTypes": 3})", "must be a list"},
            {R"({"propertyTypes": [{"name": "A", "type": "class", "members": [{"name": "a", "type": "class", "propertyType": "A"}]}]})",
             R"(the class "A" contains itself)"}}) {
        folder.write("game.tiled-project", text);
        const auto file = load_map_file(folder / "maps/deep/map.tmx", {.images = false});
        ASSERT_TRUE(file) << to_string(file.error());
        ASSERT_EQ(file->warnings.size(), 1U);
        EXPECT_TRUE(contains(to_string(file->warnings[0]), "game.tiled-project:"));
        EXPECT_TRUE(contains(file->warnings[0].message, cause));
    }
}

TEST_F(TiledProject, ALoadFromMemoryLooksOnlyThroughItsOwnLister) {
    const auto read = [&](const fs::path& path, std::size_t) -> Result<std::string> {
        EXPECT_NE(path.filename(), "game.tiled-project");
        return path.extension() == ".tmx" ? tmx_around("", R"(class="Any")") : project_giving(9);
    };
    EXPECT_TRUE(must_load(folder / "map.tmx", {.images = false, .read = read}).properties.empty());

    const auto list = [](const fs::path& where) {
        return std::vector<std::string>{where.empty() ? "packed.tiled-project" : "map.tmx"};
    };
    const Map map = must_load("maps/map.tmx", {.images = false, .read = read, .list = list});
    EXPECT_EQ(map.properties.get<std::int64_t>("n"), 9);
}

}  // namespace
}  // namespace tileloom::testing
