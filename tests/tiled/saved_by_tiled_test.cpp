#include <cmath>
#include <cstdlib>
#include <limits>

#include <tileloom/formats/generate_map.hpp>

#include "support/tiled_programs.hpp"
#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

/// Its classes and enumerations have the names that our values have, and mean other things.
constexpr const char* clashing_project = R"({"folders": ["."], "propertyTypes": [
{"id": 1, "name": "Point", "type": "class", "useAs": ["property"], "members": [{"name": "x", "type": "string", "value": ""}]},
{"id": 2, "name": "List", "type": "enum", "storageType": "int", "values": ["a"]},
{"id": 3, "name": "Item", "type": "class", "useAs": ["property"], "members": []},
{"id": 4, "name": "Mood", "type": "enum", "storageType": "int", "values": ["calm", "grim"]},
{"id": 5, "name": "Loot", "type": "enum", "storageType": "string", "values": ["gold"]}]})";

Properties every_kind_of_value(const fs::path& folder) {
    const auto list = [](std::vector<PropertyValue> values, const std::string& type_name = {}) {
        PropertyList items;
        for (PropertyValue& value : values) items.push_back({{}, std::move(value), type_name});
        return items;
    };
    const Properties inner{{"at", Point{1, 2}}, {"mood", "grim", "Mood"}, {"none"}};
    const Properties loot{{"gold", std::int64_t{5}},   {"icon", FileRef{folder / "art/gold.png"}},
                          {"tint", Color{1, 2, 3, 4}}, {"owner", ObjectRef{1, "first"}},
                          {"inner", inner, "Inner"},   {"drops", list({"a", 2.0})}};
    return {{"flag", true},
            {"whole", std::int64_t{INT32_MIN}},
            {"wide", std::int64_t{INT64_MAX}},
            {"just too wide", std::int64_t{INT32_MAX} + 1},
            {"round", 2.0},
            {"third", 1.0 / 3},
            {"sum", 0.1 + 0.2},
            {"tiny", 1e-300},
            {"vast", 1.2345678901234567e300},
            {"long", 1234567890123456.0},
            {"endless", -std::numeric_limits<double>::infinity()},
            {"empty", ""},
            {"digits", "007"},
            {"spaces", "  "},
            {"tabs", "\ta\t"},
            {"lines", " one\n\n  <two> & ]]> \"Ω\" 🐉 \\n \n"},
            {"windows", "one\r\ntwo\r\n"},
            {"return", "a\rb"},
            {"blank lines", "\n \n"},
            {"wide blank lines", "\xc2\xa0\n\xe2\x80\x83"},
            {"separators", "a\xc2\x85z\xe2\x80\xa8z"},
            {"controls", std::string("\a\0\x1b\xef\xbf\xbf", 6)},
            {" odd: name ", "a"},
            {"clear", Color{}},
            {"no file", FileRef{}},
            {"cell", Point{-3, 4}},
            {"tile", TileRef{"a, b", {16, 32, 16, 48}}},
            {"near", ObjectRef{1, "first"}},
            {"far", ObjectRef{0, "in-another-level"}},
            {"nobody", ObjectRef{}},
            {"null"},
            {"no item", std::monostate(), "Item"},
            {"item", "Sword", "Item"},
            {"mood", "grim", "Mood"},
            {"items", list({"Sword", std::monostate(), "Bow"}, "Item"), "Item"},
            {"no items", PropertyList(), "Item"},
            {"none", PropertyList()},
            {"path", list({std::monostate(), Point{1, 2}, Point{3, 4}})},
            {"mixed", list({"", "\n", Point{1, 2}, "1,2", std::int64_t{1} << 40, 1.0 / 3, loot})},
            {"nested", list({list({}), list({list({Point{5, 6}})}), list({"a\nb"})})},
            {"targets", list({ObjectRef{1, "first"}, ObjectRef{0, "elsewhere"}})},
            {"loot", loot, "Loot"},
            {"hollow", Properties(), "Point"}};
}

Map map_with(const Properties& values) {
    Map map = *Map::create({{2, 2}, {.cell_size = {16, 16}}});
    map.source_id = "level";
    map.place.depth = -2;
    map.properties = values;
    TilesetSettings tileset{.name = "sheet", .tile_size = {16, 16}, .properties = values};
    tileset.sheet = {.size = {16, 16}, .pixels = std::make_shared<Image>(Size{16, 16}, white)};
    tileset.tiles[0].properties = {{"cell", Point{7, 8}}};
    EXPECT_TRUE(map.add_tileset(*Tileset::create(tileset)));
    Layer& things = **map.add_object_layer({"things"});
    things.properties = values;
    things.style.parallax_scale = 0.75;
    things.objects()->objects = {{.id = 1, .source_id = "first", .properties = values}};
    ValueLayer& walls = *(*map.add_value_layer({"walls"}))->values();
    walls = {{8, 8}, Grid<std::int32_t>({3, 2}, 7), {{7, {"rock", white}}, {-1, {"", Color{}}}}};
    walls.values[{2, 0}] = INT32_MIN;
    return map;
}

void expect_equal(const Properties& found, const Properties& expected, const std::string& owner) {
    EXPECT_EQ(found.size(), expected.size()) << owner;
    for (const Property& property : expected) {
        const Property* twin = found.find(property.name);
        EXPECT_TRUE(twin != nullptr && *twin == property) << property.name << " of " << owner;
    }
}

void expect_same_values(const Map& found, const Map& expected) {
    EXPECT_EQ(found.source_id, expected.source_id);
    EXPECT_EQ(found.place.depth, expected.place.depth);
    expect_equal(found.properties, expected.properties, "the map");
    for (const auto& tileset : expected.tilesets()) {
        const auto index = found.tilesets().index_of(tileset->name());
        ASSERT_TRUE(index) << tileset->name();
        const Tileset& twin = *found.tilesets()[*index];
        expect_equal(twin.settings().properties, tileset->settings().properties, tileset->name());
        for (const auto& [id, tile] : tileset->settings().tiles)
            expect_equal(twin.data(id) ? twin.data(id)->properties : Properties(), tile.properties,
                         "a tile");
    }
    for (const Layer& layer : expected.layers()) {
        const Layer* twin = found.find_layer(layer.id());
        ASSERT_NE(twin, nullptr) << layer.name;
        expect_equal(twin->properties, layer.properties, layer.name);
        EXPECT_EQ(twin->style.parallax_scale, layer.style.parallax_scale);
        if (!layer.values()) continue;
        ASSERT_NE(twin->values(), nullptr) << layer.name;
        EXPECT_EQ(twin->values()->values, layer.values()->values);
        for (const auto& [value, meaning] : layer.values()->legend) {
            EXPECT_EQ(twin->values()->legend.at(value).name, meaning.name);
            EXPECT_EQ(twin->values()->legend.at(value).color, meaning.color);
        }
    }
    for (const MapObject* object : find_objects(expected)) {
        const MapObject* twin = find_object(found, object->id);
        ASSERT_NE(twin, nullptr) << object->id;
        EXPECT_EQ(twin->source_id, object->source_id);
        expect_equal(twin->properties, object->properties, object->class_name);
    }
}

class SavedByTiled : public TiledFiles {
protected:
    void SetUp() override {
        if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
    }

    /// Has Tiled open the map and write it again, in place.
    static void save_with_tiled(const fs::path& map, const std::string& options = {}) {
        const std::string format = map.extension() == ".tmx" ? "tmx" : "json";
        const std::string command = tiled_command() + options + " --export-map " + format + " '" +
                                    map.string() + "' '" + map.string() + "'";
        ASSERT_EQ(std::system(command.c_str()), 0) << command;
        ASSERT_TRUE(contains(contents_of(map), "tiledversion"));
    }
};

TEST_F(TiledFiles, EveryKindOfValueIsReadAsItWasWritten) {
    const Map map = map_with(every_kind_of_value(folder.path()));
    for (const char* name : {"map.tmx", "map.tmj"}) {
        must_save(map, folder / name);
        const std::string first = contents_of(folder / name);
        EXPECT_FALSE(contains(first, "propertytype"));
        const Map copy = must_load(folder / name);
        expect_same_values(copy, map);
        EXPECT_EQ(copy.properties.get<ObjectRef>("near")->source_id, "first");
        must_save(copy, folder / name);
        expect_same_values(must_load(folder / name), map);
    }
    must_save(map_with({{"nan", std::nan("")}}), folder / "nan.tmj");
    EXPECT_TRUE(std::isnan(*must_load(folder / "nan.tmj").properties.get<double>("nan")));
}

TEST_F(SavedByTiled, EveryKindOfValueSurvivesWithAndWithoutAProject) {
    const Map map = map_with(every_kind_of_value(folder.path()));
    for (const char* name : {"map.tmx", "map.tmj"}) {
        SCOPED_TRACE(name);
        must_save(map, folder / name);
        save_with_tiled(folder / name);
        expect_same_values(must_load(folder / name), map);

        folder.write("game.tiled-project", clashing_project);
        save_with_tiled(folder / name,
                        "--project '" + (folder / "game.tiled-project").string() + "'");
        expect_same_values(must_load(folder / name), map);
        fs::remove(folder / "game.tiled-project");
    }
}

TEST_F(SavedByTiled, AGeneratedMapKeepsItsValuesAndTiles) {
    const auto map = generate_map(example("dungeon/recipe.yaml"), {.seed = 7});
    ASSERT_TRUE(map) << to_string(map.error());
    ASSERT_FALSE(find_objects(*map).empty());
    for (const char* name : {"map.tmx", "map.tmj"}) {
        must_save(*map, folder / name);
        save_with_tiled(folder / name);
        const Map saved = must_load(folder / name);
        expect_same_values(saved, *map);
        EXPECT_EQ(tiles_in(saved), tiles_in(*map));
    }
}

TEST_F(SavedByTiled, TheLevelsOfAnLdtkProjectKeepTheirValues) {
    const fs::path project = corpus("../ldtk/Entities.ldtk");
    SKIP_WITHOUT(project);
    const auto file = load_map_file(project, {.images = false});
    ASSERT_TRUE(file) << to_string(file.error());
    ASSERT_TRUE(save_map_file(*file, folder / "all.world"));
    for (const std::string& name : folder.names()) {
        if (name.ends_with(".tmx")) save_with_tiled(folder / name);
    }
    const auto world = load_map_file(folder / "all.world", {.images = false});
    ASSERT_TRUE(world) << to_string(world.error());
    ASSERT_EQ(world->maps.size(), file->maps.size());
    for (std::size_t i = 0; i < world->maps.size(); ++i)
        expect_same_values(world->maps[i], file->maps[i]);
}

using TerrainTiles = std::vector<std::map<std::uint32_t, TerrainPattern>>;

TerrainTiles terrain_tiles_of(const Map& map) {
    TerrainTiles sets;
    for (const TerrainSet& set : map.tilesets()[0]->settings().terrain_sets) {
        EXPECT_TRUE(set.properties.empty()) << set.name;
        sets.emplace_back();
        for (const TerrainTile& tile : set.tiles) sets.back()[tile.id] = tile.pattern;
    }
    return sets;
}

TEST_F(SavedByTiled, TerrainSetsKeepTheirLoneTiles) {
    const auto saved_by_tiled = [&](const fs::path& tileset) {
        const std::string command = tiled_command() + "--export-tileset tsx '" + tileset.string() +
                                    "' '" + (folder / "saved.tsx").string() + "'";
        EXPECT_EQ(std::system(command.c_str()), 0) << command;
        return must_load(folder / "saved.tsx");
    };
    for (const char* name :
         {"caves/tiles.tsx", "dungeon/tiles.tsx", "endless/ruins.tsx", "island/tiles.tsx"}) {
        const Map original = must_load(example(name));
        EXPECT_EQ(terrain_tiles_of(saved_by_tiled(example(name))), terrain_tiles_of(original))
            << name;
    }

    Map map = *Map::create({{1, 1}});
    TilesetSettings tileset{.name = "sheet", .tile_size = {16, 16}};
    tileset.sheet = {.size = {48, 32}, .pixels = std::make_shared<Image>(Size{48, 32}, white)};
    tileset.terrain_sets = {{.colors = {{"rock"}}, .tiles = {{0, {1}}, {2}, {4}}}};
    ASSERT_TRUE(map.add_tileset(*Tileset::create(tileset)));
    for (const char* name : {"new.tsx", "new.tsj"}) {
        must_save(map, folder / name);
        EXPECT_EQ(terrain_tiles_of(saved_by_tiled(folder / name)), terrain_tiles_of(map)) << name;
    }
}

TEST_F(TiledFiles, ALoneTileKeepsItsPlaceInAWiderSheetUnlessItWasColoured) {
    const Map map = from_text(
        R"(<tileset tilewidth="8" tileheight="8"><image source="a.png" width="40" height="16"/>
        <wangsets><wangset><properties><property name="tileloom:colorless_tiles" value="2,0 1,1"/></properties>
        <wangcolor/><wangtile tileid="2" wangid="1,0,0,0,0,0,0,0"/></wangset></wangsets></tileset>)");
    EXPECT_EQ(terrain_tiles_of(map), (TerrainTiles{{{2, {1}}, {6, {}}}}));
}

TEST_F(TiledFiles, AColourThatIsNotSetIsNoLossToAnotherFormat) {
    const Map map = from_text(
        tmx_around(R"(<properties><property name="tint" type="color" value=""/></properties>)"));
    EXPECT_EQ(map.properties, (Properties{{"tint"}}));
    EXPECT_EQ(must_save(map, folder / "map.ldtk"), "");
}

TEST_F(TiledFiles, ADesignersEditToAStandInCounts) {
    const Map map = from_text(tmx_around(R"(<properties>
        <property name="path" type="list"><item value="1,2"/><item value=" 9, -9 "/><item value="?"/></property>
        <property name="tileloom:type:path" value='{"each": {"is": "point"}}'/>
        <property name="third" type="float" value="0.5"/>
        <property name="tileloom:type:third" value='{"exact": 0.3333333333333333}'/>
        <property name="note" value="new"/>
        <property name="tileloom:type:note" value='{"exact": "old\r\n"}'/>
        <property name="tileloom:type:deleted" value='{"is": "point"}'/></properties>)"));
    EXPECT_EQ(map.properties,
              (Properties{{"path", PropertyList{{"", Point{1, 2}}, {"", Point{9, -9}}, {"", "?"}}},
                          {"third", 0.5},
                          {"note", "new"}}));
}

TEST_F(TiledFiles, TheClassesThatRelease1WroteLoadAsBeforeAndAreWrittenSafely) {
    const Map map = from_text(tmx_around(R"(<properties>
        <property name="path" type="class" propertytype="List"><properties>
         <property name="0" type="class" propertytype="Point"><properties>
          <property name="x" type="int" value="3"/><property name="y" type="int" value="4"/>
        </properties></property></properties></property></properties>)",
                                         R"(version="1.8")"));
    const Properties cell{{"x", std::int64_t{3}}, {"y", std::int64_t{4}}};
    const Properties expected{{"path", Properties{{"0", cell, "Point"}}, "List"}};
    EXPECT_EQ(map.properties, expected);
    must_save(map, folder / "copy.tmx");
    EXPECT_FALSE(contains(contents_of(folder / "copy.tmx"), "propertytype"));
    EXPECT_EQ(must_load(folder / "copy.tmx").properties, expected);
}

}  // namespace
}  // namespace tileloom::testing
