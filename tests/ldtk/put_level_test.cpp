#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/formats/put_level.hpp>

#include "ldtk/editor.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

constexpr const char* artists_path = "game/p.ldtk";

/// A project as the editor saves it, with one level "A" and these layers from the top down:
/// Triggers, Things, Decor, Walls (whose rules draw tile 1 or 2 on rock) and Water.
struct Artist : Project {
    explicit Artist(const Json& settings = Json::object()) {
        root.update({{"iid", "project"}, {"identifierStyle", "Capitalize"}, {"nextUid", 100}});
        add_layer("Entities", "Triggers");
        add_layer("Entities", "Things");
        add_entity("chest-a");
        add_layer("Tiles", "Decor");
        add_layer("IntGrid", "Walls");
        add_layer("IntGrid", "Water", 8)["__tilesetDefUid"] = nullptr;
        Json& layers = root["defs"]["layers"];
        layers[0]["requiredTags"] = {"trigger"};
        layers[1]["excludedTags"] = {"trigger"};
        layers[3].update(Json::parse(R"({
            "intGridValues": [{"value": 1, "identifier": "ladder"}, {"value": 2, "identifier": "rock"}],
            "autoRuleGroups": [{"uid": 20, "name": "Rock", "active": true, "rules": [
                {"uid": 21, "active": true, "size": 1, "pattern": [2], "tileRectsIds": [[1], [2]],
                 "chance": 1, "breakOnMatch": true}]}]})"));
        layers[4].update({{"tilesetDefUid", nullptr}, {"intGridValues", {{{"value", 1}}}}});
        root["defs"].update(Json::parse(R"json({
            "enums": [{"uid": 30, "identifier": "Item", "iconTilesetUid": 1, "values": [
                {"id": "Red_key", "tileRect": {"tilesetUid": 1, "x": 32, "y": 16, "w": 16, "h": 16}},
                {"id": "Gold"}]}],
            "levelFields": [{"uid": 31, "identifier": "danger", "__type": "Int", "type": "F_Int",
                             "canBeNull": false, "defaultOverride": {"id": "V_Int", "params": [4]}}],
            "entities": [
              {"uid": 2, "identifier": "Chest", "width": 8, "height": 6, "pivotX": 0.5, "pivotY": 1,
               "exportToToc": true, "color": "#AA5500", "tilesetId": 1,
               "tileRect": {"tilesetUid": 1, "x": 0, "y": 16, "w": 16, "h": 16}, "fieldDefs": [
                {"uid": 32, "identifier": "content", "__type": "LocalEnum.Item", "type": "F_Enum(30)",
                 "canBeNull": true, "editorDisplayMode": "EntityTile"},
                {"uid": 33, "identifier": "maxWeight", "__type": "Float", "type": "F_Float", "max": 9,
                 "canBeNull": false, "defaultOverride": {"id": "V_Float", "params": [2.5]}}]},
              {"uid": 34, "identifier": "Lever", "width": 16, "height": 16, "resizableX": true,
               "tags": ["trigger"], "maxCount": 1, "limitScope": "PerWorld", "fieldDefs": [
                {"uid": 35, "identifier": "targets", "__type": "Array<EntityRef>",
                 "type": "F_EntityRef", "isArray": true, "canBeNull": false}]}]})json"));
        root.merge_patch(settings);
        if (settings.contains("worlds")) {
            root["worlds"][0]["levels"] = root["levels"];
            root["levels"] = Json::array();
        }
        MapFile file = load();
        // As the editor would, this gives the first level its default fields.
        EXPECT_TRUE(put_level(file, file.maps[0], {.level = "A", .read = disk.reader()}));
        EXPECT_EQ(disk.save(file, artists_path), "");
    }

    /// Loads, puts and saves. Returns the warnings or the error.
    std::string put(const Map& map, std::optional<std::string> name) {
        MapFile file = disk.load(artists_path);
        const auto report = put_level(file, map, {.level = std::move(name), .read = disk.reader()});
        if (!report) return to_string(report.error());
        std::string said;
        for (const Diagnostic& warning : report->warnings) said += warning.message + '\n';
        return said + disk.save(file, artists_path);
    }

    Json saved() const { return disk.json(artists_path); }
};

MapObject marker(const std::string& class_name, Point cell, Properties properties = {}) {
    return {.name = class_name + "-" + std::to_string(cell.x),
            .class_name = class_name,
            .shape = {.kind = ShapeKind::point, .position = (to_vec2(cell) + Vec2{0.5, 0.5}) * 16},
            .properties = std::move(properties)};
}

void add_sheet(Map& map, const std::string& name, const std::string& path, std::uint8_t blue) {
    const auto pixels = std::make_shared<const Image>(numbered_pixels({64, 32}, blue));
    ASSERT_TRUE(map.add_tileset(*Tileset::create(
        {.name = name, .sheet = ImageSource{path, {64, 32}, {}, pixels}, .tile_size = {16, 16}})));
}

/// As a recipe makes it: rock along the bottom, its objects, and the hidden helpers.
Map generated_cave(std::vector<MapObject> objects = {}, Size size = {5, 3}) {
    Map map = *Map::create({size, {.cell_size = {16, 16}}});
    map.properties = {{"seed", std::string("7")}, {"generator_version", std::int64_t{1}}};
    ValueLayer& walls = *(*map.add_value_layer({"walls"}))->values();
    walls = {{16, 16}, Grid<std::int32_t>(size), {{1, {"Rock", white}}}};
    for (int x = 0; x < size.width; ++x) walls.values[{x, size.height - 1}] = 1;
    (*map.add_object_layer({"entities"}))->objects()->objects = std::move(objects);
    add_sheet(map, "blocked", "", 9);
    Layer& blocked = **map.add_tile_layer({"blocked"});
    EXPECT_TRUE(blocked.tiles()->set_tile({0, 1}, *Tile::pack(0)));
    Layer& collision = **map.add_object_layer({"collision"});
    collision.objects()->objects.push_back({.class_name = "blocked", .shape = {.size = {16, 16}}});
    blocked.style.visible = collision.style.visible = false;
    return map;
}

Json layer_in(const Json& level, const std::string& identifier) {
    for (const Json& layer : level.at("layerInstances")) {
        if (layer["__identifier"] == identifier) return layer;
    }
    throw std::runtime_error("there is no layer " + identifier);
}

Json column_of(const Json& list, const char* key) {
    Json values = Json::array();
    for (const Json& item : list) values.push_back(item.at(key));
    return values;
}

TEST(LdtkPutLevel, UsesTheProjectsDefinitionsAndChangesNothingElse) {
    Artist artist;
    const Json before = artist.saved();
    const Map cave =
        generated_cave({marker("chest", {1, 1}, {{"content", std::string("red key")}}),
                        marker("chest", {2, 1}, {{"max_weight", std::int64_t{3}}}),
                        marker("lever", {3, 0}, {{"targets", std::string("chest-2")}})});
    EXPECT_EQ(artist.put(cave, "deep cave"), "");

    Json after = artist.saved();
    const Json level = after["levels"].at(1);
    expect_sound_project(after);
    expect_editable_level(after, level);
    EXPECT_EQ(saved_by_editor(after)["levels"][1], level);
    EXPECT_EQ(level["identifier"], "Deep_cave");
    EXPECT_EQ(level["fieldInstances"][0]["__value"], 4);
    const Json walls = layer_in(level, "Walls");
    EXPECT_EQ(walls["intGridCsv"], Json({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2}));
    EXPECT_EQ(column_of(walls["autoLayerTiles"], "d"),
              Json({{21, 10}, {21, 11}, {21, 12}, {21, 13}, {21, 14}}));

    const Json chests = layer_in(level, "Things")["entityInstances"];
    EXPECT_EQ(column_of(chests, "px"), Json({{24, 32}, {40, 32}}));
    EXPECT_EQ(column_of(chests[0]["fieldInstances"], "__value"), Json({"Red_key", 2.5}));
    EXPECT_EQ(column_of(chests[1]["fieldInstances"], "__value"), Json({nullptr, 3.0}));
    // A field that was not given goes on following its default.
    EXPECT_TRUE(chests[0]["fieldInstances"][1]["realEditorValues"].empty());
    EXPECT_EQ(Json({chests[0]["__tile"]["x"], chests[1]["__tile"]["x"]}), Json({32, 0}));
    const Json lever = layer_in(level, "Triggers")["entityInstances"].at(0);
    EXPECT_EQ(lever["px"], Json({48, 0}));
    EXPECT_EQ(lever["fieldInstances"][0]["__value"][0]["entityIid"], chests[1]["iid"]);

    EXPECT_EQ(after["toc"][0]["instancesData"].size(), 3U);
    after["levels"].erase(1);
    after.update({{"toc", before["toc"]}, {"nextUid", before["nextUid"]}});
    EXPECT_EQ(after, before);
}

TEST(LdtkPutLevel, AddsWhatTheProjectLacksOnlyOnce) {
    Artist artist;
    Map cave = generated_cave({marker("torch", {0, 0}, {{"lit", true}}), marker("torch", {1, 0}),
                               marker("chest", {2, 1}, {{"cursed", true}})});
    add_sheet(cave, "same image", "game/art/sheet.png", 0);
    add_sheet(cave, "moss", "", 50);
    TileLayer& decor = *(*cave.add_tile_layer({"decor"}))->tiles();
    ASSERT_TRUE(decor.set_tile({0, 0}, *Tile::pack(5, 1, {.flip_x = true})));
    ASSERT_TRUE(decor.set_tile({1, 0}, *Tile::pack(6, 2)));
    ASSERT_TRUE(decor.set_tile({2, 0}, *Tile::pack(6, 1, Orientation::quarter_turns(1))));
    cave.find_layer("walls")->values()->legend[2] = {"lava", white};
    cave.find_layer("walls")->values()->values[{4, 0}] = 2;

    const std::string said = artist.put(cave, "Cave");
    for (const char* gain :
         {"class \"Torch\"", "field \"cursed\"", "layer \"Decor_2\"", "\"lava\""})
        EXPECT_NE(said.find(gain), std::string::npos) << said;
    const Json project = artist.saved();
    expect_sound_project(project);
    expect_editable_level(project, project["levels"][1]);
    EXPECT_EQ(column_of(project["defs"]["layers"], "identifier"),
              Json({"Triggers", "Things", "Decor_3", "Decor_2", "Decor", "Walls", "Water"}));
    EXPECT_EQ(column_of(project["defs"]["tilesets"], "identifier"),
              Json({"Sheet", "Same_image_turned", "Moss"}));
    EXPECT_EQ(layer_in(project["levels"][1], "Decor")["__tilesetDefUid"], 1);
    const Image drawn = editor_picture(artist.disk, artists_path, 1);
    const Image wanted = picture_of(cave, {0, 0, 48, 16});
    for (const Point pixel : {Point{3, 5}, Point{19, 5}, Point{35, 5}, Point{47, 0}})
        EXPECT_EQ(drawn[pixel], wanted[pixel]) << pixel.x;

    const auto once = artist.disk.files;
    EXPECT_EQ(artist.put(cave, "Cave").find("gains"), std::string::npos);
    EXPECT_EQ(Json::diff(project, artist.saved()), Json::array());
    EXPECT_TRUE(artist.disk.files == once);
}

TEST(LdtkPutLevel, TilesThatMustBePackedAreDefinedOnlyOnce) {
    Artist artist;
    const Scratch scratch;
    const fs::path path = scratch / "p.ldtk";
    ASSERT_TRUE(save_map_file(artist.disk.load(artists_path), path));
    Map cave = generated_cave();
    const ImageSource tall{.size = {16, 40},
                           .pixels = std::make_shared<const Image>(numbered_pixels({16, 40}))};
    ASSERT_TRUE(
        cave.add_tileset(*Tileset::create({.name = "trees", .tiles = {{0, {.image = tall}}}})));
    ASSERT_TRUE((*cave.add_tile_layer({"trees"}))->tiles()->set_tile({1, 2}, *Tile::pack(0, 1)));
    const SaveOptions options{.into = IntoProject{path, "Cave"}};
    ASSERT_TRUE(save_map(cave, path, options));
    const Json once = Json::parse(contents_of(path));
    ASSERT_TRUE(save_map(cave, path, options));
    EXPECT_EQ(Json::diff(once, Json::parse(contents_of(path))), Json::array());
}

TEST(LdtkPutLevel, ValuesGoCellForCellIntoAGridOfAnotherSize) {
    Artist artist;
    Map cave = generated_cave({marker("chest", {4, 1})});
    cave.find_layer("walls")->name = "water";
    EXPECT_EQ(artist.put(cave, "Pond"), "");
    const Json level = artist.saved()["levels"][1];
    EXPECT_EQ(Json({level["pxWid"], level["pxHei"]}), Json({40, 24}));
    EXPECT_EQ(layer_in(level, "Water")["intGridCsv"],
              Json({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1}));
    EXPECT_EQ(layer_in(level, "Things")["entityInstances"][0]["px"], Json({36, 16}));
}

TEST(LdtkPutLevel, RefusesAValueThatItsFieldCannotHold) {
    Artist artist;
    const auto before = artist.disk.files;
    const auto refusal = [&](Properties properties) {
        return artist.put(generated_cave({marker("chest", {1, 2}, std::move(properties))}), "A");
    };
    EXPECT_EQ(refusal({{"content", std::string("Gould")}}),
              "game/p.ldtk: error: \"content\" of the \"chest\" at (1, 2) is \"Gould\", which the "
              "enum \"Item\" lacks\n  hint: did you mean \"Gold\"?");
    EXPECT_TRUE(refusal({{"maxWeight", true}}).ends_with("its type in the project is Float"));
    EXPECT_TRUE(refusal({{"maxWeight", 9.5}}).ends_with("over the project's maximum of 9"));
    EXPECT_NE(refusal({{"maxWeight", 1.0}, {"max_weight", 2.0}}).find("both mean"),
              std::string::npos);
    EXPECT_TRUE(artist.disk.files == before);

    MapFile part = artist.disk.load(artists_path, {.level = "A"});
    EXPECT_FALSE(put_level(part, generated_cave()));
    EXPECT_EQ(part.maps.size(), 1U);
}

TEST(LdtkPutLevel, AReplacedLevelKeepsItsIdentityAndLosesOnlyDeadReferences) {
    Artist artist;
    Map first = generated_cave({marker("chest", {1, 1}), marker("chest", {2, 1})});
    first.properties.set({"danger", std::int64_t{9}});
    artist.put(first, "Cave");
    const Json old = artist.saved()["levels"][1];
    const Json iids = column_of(layer_in(old, "Things")["entityInstances"], "iid");
    const PropertyList targets{{{}, ObjectRef{0, iids[0]}}, {{}, ObjectRef{0, iids[1]}}};
    EXPECT_EQ(artist.put(generated_cave({marker("lever", {0, 0}, {{"targets", targets}})}), "Hall"),
              "");

    EXPECT_EQ(
        artist.put(generated_cave({marker("chest", {2, 1}), marker("lever", {0, 0})}, {9, 3}),
                   "cave"),
        "\"targets\" of a \"Lever\" in level \"Hall\" loses its reference to an entity of the "
        "level that is replaced\nlevel \"Cave\" overlaps level \"Hall\"\n"
        "the project allows 1 \"Lever\" in a world, and there are 2\n");
    const Json project = artist.saved();
    expect_sound_project(project);
    for (const char* key : {"identifier", "iid", "uid", "worldX", "worldY", "fieldInstances"})
        EXPECT_EQ(project["levels"][1][key], old[key]) << key;
    const Json lever = layer_in(project["levels"][2], "Triggers")["entityInstances"][0];
    EXPECT_EQ(column_of(lever["fieldInstances"][0]["__value"], "entityIid"),
              Json::array({iids[1]}));
}

TEST(LdtkPutLevel, AnOldProjectIsUpgradedOnce) {
    Artist artist;
    Json old = artist.saved();
    old["jsonVersion"] = "0.9.3";
    old.erase("dummyWorldIid");
    old["defs"]["entities"][0].erase("tileRect");
    old["defs"]["entities"][0]["tileId"] = 5;
    artist.disk.files[artists_path] = old.dump();
    const Map cave = generated_cave({marker("chest", {1, 1})});
    artist.put(cave, "Cave");
    const std::string once = artist.disk.files[artists_path];
    const Json things = layer_in(artist.saved()["levels"].at(1), "Things");
    EXPECT_EQ(things["entityInstances"][0]["__tile"]["x"], 16);
    artist.put(cave, "Cave");
    EXPECT_TRUE(artist.disk.files[artists_path] == once);
}

TEST(LdtkPutLevel, WithoutANameNothingIsReplaced) {
    Artist artist;
    const Json handmade = artist.saved()["levels"][0];
    Map cave = generated_cave();
    cave.name = "A";
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(artist.put(cave, {}), "another level is named \"A\", so this one is \"A_2\"\n");
    EXPECT_EQ(column_of(artist.saved()["levels"], "identifier"), Json({"A", "A_2"}));
    EXPECT_EQ(artist.saved()["levels"][0], handmade);
}

TEST(LdtkPutLevel, FindsAFreePlaceInEachLayout) {
    for (const auto& [layout, x] :
         {std::pair("Free", 112), std::pair("GridVania", 200), std::pair("LinearVertical", -1)}) {
        Artist artist({{"worldLayout", layout}, {"worldGridWidth", 100}, {"worldGridHeight", 100}});
        EXPECT_EQ(artist.put(generated_cave({marker("chest", {0, 0})}), "Cave"), "");
        const Json project = artist.saved();
        EXPECT_EQ(project["worldLayout"], layout);
        EXPECT_EQ(project["levels"][1]["worldX"], x);
        EXPECT_TRUE(project["levels"][1]["__neighbours"].empty());

        // A linear world closes up, which the table of contents shows.
        artist.put(generated_cave({}, {2, 2}), "A");
        const Json entry = artist.saved()["toc"][0]["instancesData"].at(0);
        EXPECT_EQ(Json({entry["worldX"], entry["worldY"]}),
                  x < 0 ? Json({8, 32 + 48 + 16}) : Json({x + 8, 16}));
    }
}

TEST(LdtkPutLevel, GoesIntoTheNamedWorldAndAFileOfItsOwn) {
    Artist artist({{"externalLevels", true},
                   {"worlds",
                    {{{"identifier", "Upper"}, {"iid", "upper"}},
                     {{"identifier", "Lower"}, {"iid", "lower"}, {"levels", Json::array()}}}}});
    EXPECT_EQ(artist.put(generated_cave(), "lower/Cave"), "");
    EXPECT_EQ(artist.put(generated_cave(), "Hall"), "");
    EXPECT_NE(artist.put(generated_cave(), "Lowr/Cave").find("\"Lower\"?"), std::string::npos);
    const Json project = artist.saved();
    EXPECT_EQ(column_of(project["worlds"][0]["levels"], "externalRelPath"),
              Json({"p/A.ldtkl", "p/Hall.ldtkl"}));
    EXPECT_EQ(column_of(project["worlds"][1]["levels"], "identifier"), Json::array({"Cave"}));
    expect_editable_level(project, artist.disk.json("game/p/Cave.ldtkl"));
}

/// A cave that the artist's rules have dressed, with a chest.
Map dressed_cave(Artist& artist, const std::string& path = artists_path) {
    const auto rules = load_dress_rules(path, {.read = artist.disk.reader()});
    if (!rules) throw std::runtime_error(to_string(rules.error()));
    Map map = *rules->blank_map({6, 4});
    for (const Layer& layer : map.layers()) {
        if (layer.values() != nullptr && layer.name.starts_with("Walls"))
            std::ranges::fill(map.find_layer(layer.id())->values()->values.cells().first(18), 2);
    }
    EXPECT_TRUE(dress(map, *rules, {.seed = 5}));
    (*map.add_object_layer({"entities"}))->objects()->objects = {{.class_name = "chest"}};
    return map;
}

TEST(LdtkNewProject, CarriesTheRulesThatDressedTheMap) {
    Artist artist;
    const Map cave = dressed_cave(artist);
    EXPECT_EQ(artist.disk.save(cave, "out/new.ldtk"), "");
    const Json project = artist.disk.json("out/new.ldtk");
    expect_sound_project(project);
    expect_editable_level(project, project["levels"].at(0));
    Json definitions = artist.saved()["defs"];
    definitions["tilesets"][0]["relPath"] = "../game/art/sheet.png";
    EXPECT_EQ(project["defs"], definitions);
    EXPECT_EQ(layer_in(project["levels"][0], "Things")["entityInstances"].at(0)["defUid"], 2);
    const Image picture = picture_of(cave, {0, 0, 96, 64});
    EXPECT_TRUE(look_alike(editor_picture(artist.disk, "out/new.ldtk"), picture));

    MapFile again = artist.disk.load("out/new.ldtk");
    ASSERT_TRUE(dress(again.maps[0], **dress_rules_of(again.maps[0])));
    EXPECT_TRUE(look_alike(picture_of(again.maps[0], {0, 0, 96, 64}), picture));

    EXPECT_EQ(artist.put(cave, "Cave"), "");
    EXPECT_TRUE(look_alike(editor_picture(artist.disk, artists_path, 1), picture));
}

TEST(LdtkNewProject, AGeneratedMapKeepsItsOwnLayersBesideThoseOfTheRules) {
    Artist artist;
    Map cave = generated_cave({marker("torch", {1, 1})});
    Layer& values = *cave.find_layer("walls");
    values.name = "solid";
    std::ranges::replace(values.values()->values.cells(), 1, 2);
    ASSERT_TRUE(dress(cave, *load_dress_rules(artists_path, {.read = artist.disk.reader()})));
    artist.disk.save(cave, "game/new.ldtk");
    expect_sound_project(artist.disk.json("game/new.ldtk"));
    const MapFile again = artist.disk.load("game/new.ldtk");
    EXPECT_EQ(layer_names(again.maps.at(0)),
              (std::vector<std::string>{"Water", "Walls", "Walls values", "Walls tiles", "blocked",
                                        "Decor", "Things", "Triggers"}));
    EXPECT_EQ(again.maps[0].properties.get<std::string>("seed"), "7");
    EXPECT_TRUE(
        look_alike(editor_picture(artist.disk, "game/new.ldtk"), picture_of(cave, {0, 0, 80, 48})));
}

TEST(LdtkNewProject, KeepsTilesThatWerePaintedOverTheRules) {
    Artist artist;
    Map cave = dressed_cave(artist);
    ASSERT_TRUE(cave.find_layer("Walls tiles")->tiles()->set_tile({0, 0}, *Tile::pack(7)));
    artist.disk.save(cave, "game/new.ldtk");
    EXPECT_TRUE(
        look_alike(editor_picture(artist.disk, "game/new.ldtk"), picture_of(cave, {0, 0, 96, 64})));
}

TEST(LdtkNewProject, NeverReplacesTheProjectOfItsRules) {
    Artist artist;
    const Scratch scratch;
    const std::string path = to_utf8(scratch / "p.ldtk");
    ASSERT_TRUE(save_map_file(artist.disk.load(artists_path), path));
    const std::string before = contents_of(path);
    artist.disk.files[to_utf8(fs::absolute("game/art/sheet.png"))] =
        artist.disk.files["game/art/sheet.png"];
    EXPECT_FALSE(save_map(dressed_cave(artist, path), path));
    EXPECT_EQ(contents_of(path), before);
}

}  // namespace
}  // namespace tileloom::testing
