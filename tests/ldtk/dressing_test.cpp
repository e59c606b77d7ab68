#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

#include "ldtk/auto_layers.hpp"

namespace tileloom::testing {
namespace {

/// Rules of most kinds, in "Walls" and in the auto-layer "Floor".
RuledProject varied_project() {
    RuledProject project({"0110", "2110"});
    project
        .add_rule(R"("size": 3, "pattern": [0,-1,0, 0,1,0, 0,0,0], "tileRandomXMin": -1,
                     "tileRandomXMax": 1, "tileRandomYMax": 1, "tileRectsIds": [[1], [2]])")
        .add_rule(R"("size": 3, "pattern": [0,0,0, 2,1,0, 0,0,0], "flipX": true, "alpha": 0.5,
                     "tileMode": "Stamp", "tileRectsIds": [[2, 3, 6]], "pivotY": 1)")
        .add_rule(R"("size": 3, "pattern": [0,3,0, 0,0,0, 0,0,0], "outOfBoundsValue": 3,
                     "flipY": true, "breakOnMatch": true, "tileRectsIds": [[4]])")
        .add_rule(R"("xModulo": 2, "yModulo": 3, "checker": "Vertical", "chance": 0.7)")
        .add_rule(R"("perlinActive": true, "tileRectsIds": [[5], [7]])")
        .add_rule()
        .add_auto_layer("Floor");
    project.add_rule(R"("pattern": [-1], "tileRectsIds": [[0], [3]])", 1);
    return project;
}

Grid<std::int32_t>& walls_of(Map& map) {
    return map.find_layer("Walls values")->values()->values;
}

Map painted(const DressRules& rules, Rect window) {
    Map map = must(rules.blank_map(window.size()));
    for (const Point cell : CellsIn(window.size()))
        walls_of(map)[cell] = static_cast<std::int32_t>(derive_seed(1, cell + window.origin()) % 3);
    return map;
}

/// A line for each tile, from the lowest layer up.
std::string art_of(const Map& map, Rect area = {-9, -9, 999, 999}) {
    std::string art;
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr || layer.tiles()->tile_count() == 0) continue;
        std::map<std::pair<int, int>, Tile> by_cell;
        layer.tiles()->for_each_tile(area, [&](Point cell, Tile tile) {
            by_cell[{cell.y - area.y, cell.x - area.x}] = tile;
        });
        for (const auto& [cell, tile] : by_cell) {
            art += layer.name + ' ' + to_string(Point{cell.second, cell.first}) +
                   std::to_string(tile.word()) + '\n';
        }
    }
    return art;
}

Map plain_map(const std::string& layer_name, Size cell = {16, 16}) {
    Map map = must(Map::create({{3, 2}, {.cell_size = cell}}));
    must(map.add_value_layer({layer_name}))->values()->values = Grid<std::int32_t>({3, 2}, 1);
    must(map.add_object_layer({"things"}));
    return map;
}

using Names = std::vector<std::string>;

TEST(LdtkDressing, EditsEqualDressingTheWholeMap) {
    const DressRules rules = must(varied_project().try_rules());
    Map map = plain_map("Walls values");
    walls_of(map) = Grid<std::int32_t>({23, 7});
    Dresser dresser = must(Dresser::create(map, rules, {.seed = 4}));
    for (std::uint64_t edit = 0; edit < 120; ++edit) {
        const auto pick = [&](std::uint64_t what, std::uint64_t count) {
            return static_cast<std::int32_t>(derive_seed(edit, what) % count);
        };
        const Rect cell{pick(0, 23), pick(1, 7), 1, 1};
        walls_of(map)[cell.origin()] = edit % 30 == 0 ? 3 : std::max(1, pick(2, 3));
        must(dresser.update(*map.find_layer("Walls values"), cell));
        if (edit % 15 != 0) continue;
        Map whole = plain_map("Walls values");
        walls_of(whole) = walls_of(map);
        must(dress(whole, rules, {.seed = 4}));
        ASSERT_EQ(art_of(map), art_of(whole)) << edit;
    }
}

TEST(LdtkDressing, WindowsAndBlocksAgree) {
    const DressRules rules = must(varied_project().try_rules());
    const std::int32_t reach = must(rules.reach());
    const Rect world{-140, -9, 200, 2 * reach + 5};
    const Rect window{-30, -8, 2 * reach + 30, 2 * reach + 3};
    Map large = painted(rules, world);
    Map small = painted(rules, window);
    const Names planes = layer_names(large);
    must(dress(large, rules, {.origin = world.origin()}));
    must(dress(small, rules, {.origin = window.origin()}));
    const Rect shared = grown(Rect::at({}, window.size()), -reach);
    EXPECT_NE(art_of(small, shared), "");
    EXPECT_EQ(
        art_of(small, shared),
        art_of(large, Rect::at(shared.origin() + window.origin() - world.origin(), shared.size())));
    EXPECT_EQ(layer_names(large), planes);
    EXPECT_EQ(layer_names(small), planes);
    EXPECT_EQ(rules.inputs(), Names{"Walls values"});
}

TEST(LdtkDressing, DressingTwiceEqualsOnceAndKeepsStyles) {
    RuledProject project = varied_project();
    project.add_tile({0, 0}, 6);
    project.definition(1)["displayOpacity"] = 0.5;
    Map map = project.map();
    must(dress(map, own_rules(map)));
    const std::pair once(layer_names(map), art_of(map));
    must(dress(map, own_rules(map), {.seed = 9}));
    EXPECT_NE(art_of(map), once.second);
    const Json seed = project.saved_layer(map)["seed"];
    EXPECT_NE(seed, 1234467);
    const std::pair reseeded(layer_names(map), art_of(map));
    must(dress(map, must(project.try_rules())));
    EXPECT_EQ(std::pair(layer_names(map), art_of(map)), reseeded);
    EXPECT_EQ(project.saved_layer(map)["seed"], seed);
    EXPECT_EQ(Names(once.first.begin(), once.first.begin() + 4),
              (Names{"Floor", "Walls", "Walls values", "Walls tiles"}));
    EXPECT_EQ(map.find_layer("Floor")->style, LayerStyle{.opacity = 0.5});
}

TEST(LdtkDressing, AnotherMapIsDressedByItsOnlyValueLayer) {
    RuledProject project({"1"});
    const DressRules rules = must(project.add_rule().add_rule(R"("pattern": [2])").try_rules());
    Map map = plain_map("cave");
    EXPECT_EQ(must(dress(map, rules)).matches, (std::vector<std::uint64_t>{6, 0}));
    EXPECT_EQ(layer_names(map), (Names{"cave", "Walls", "Walls tiles", "things"}));

    // As a map that has been through another format.
    map.find_layer("Walls")->notes = nullptr;
    must(dress(map, rules));
    EXPECT_EQ(layer_names(map), (Names{"cave", "Walls", "Walls tiles", "things"}));
    map.find_layer("cave")->values()->values[{0, 0}] = 0;
    EXPECT_TRUE(must(refresh_dressing(map)));
    EXPECT_EQ(tiles_in(map), 5);
}

TEST(LdtkDressing, AnotherMapIsSavedAmongTheProjectsLevels) {
    RuledProject project = varied_project();
    MapFile file = project.load();
    Map& map = file.maps.emplace_back(plain_map("cave"));
    map.find_layer("cave")->values()->legend[1] = {"wall", white};
    must(dress(map, own_rules(file.maps[0]), {.seed = 3}));
    EXPECT_EQ(project.disk.save(file, "game/out.ldtk"), "");
    const Json written = project.disk.json("game/out.ldtk");
    expect_sound_project(written);
    ASSERT_EQ(written["defs"]["layers"].size(), 3);
    EXPECT_EQ(written["defs"]["layers"][1]["intGridValues"][0]["identifier"], "rock");

    Map saved = std::move(project.disk.load("game/out.ldtk").maps.at(1));
    const Image picture = picture_of(map, {0, 0, 48, 32});
    EXPECT_TRUE(look_alike(picture_of(saved, *saved.frame), picture));
    must(dress(saved, own_rules(saved)));
    EXPECT_TRUE(look_alike(picture_of(saved, *saved.frame), picture));
}

TEST(LdtkDressing, AMapThatDoesNotSuitTheRulesIsLeftAlone) {
    const DressRules rules = must(RuledProject({"1"}).add_rule().try_rules());
    Map map = plain_map("cave");
    must(map.add_value_layer({"water"}));
    const std::uint64_t revision = map.revision();
    EXPECT_EQ(
        dress(map, rules).error().message,
        R"(the rules of layer "Walls" read the IntGrid "Walls", and the map has only "cave", "water")");
    EXPECT_EQ(map.revision(), revision);
    Map fine = plain_map("Walls", {8, 8});
    EXPECT_EQ(dress(fine, rules).error().message,
              R"(layer "Walls" has cells of 8x8 pixels, and the IntGrid "Walls" has 16x16)");
}

TEST(LdtkDressing, ArtIsNeverStale) {
    RuledProject project({"10"});
    project.add_rule().add_tile({0, 0}, 3);
    Map map = project.map();
    EXPECT_FALSE(must(refresh_dressing(map)));
    EXPECT_EQ(project.saved_layer(map)["autoLayerTiles"].at(0)["t"], 3);

    walls_of(map)[{1, 0}] = 1;
    const Json tiles = project.saved_layer(map)["autoLayerTiles"];
    EXPECT_EQ(tiles, Json::parse(R"([
        {"px": [0, 0], "src": [0, 0], "f": 0, "t": 0, "d": [100, 0], "a": 1},
        {"px": [16, 0], "src": [0, 0], "f": 0, "t": 0, "d": [100, 1], "a": 1}])"));
    EXPECT_TRUE(must(refresh_dressing(map)));
    EXPECT_FALSE(must(refresh_dressing(map)));
    EXPECT_EQ(tiles_in(map), 2);
    EXPECT_EQ(project.saved_layer(map)["autoLayerTiles"], tiles);
}

TEST(LdtkDressing, TilesPaintedOverDressedOnesAreSaved) {
    RuledProject project({"11"});
    Map map = project.add_rule().map();
    must(dress(map, own_rules(map)));
    ASSERT_TRUE(map.find_layer("Walls tiles")->tiles()->set_tile({0, 0}, *Tile::pack(5)));
    EXPECT_NE(project.disk.save(map, "game/out.ldtk").find("plain tile layers"), std::string::npos);
    EXPECT_TRUE(
        look_alike(picture_of(map, *map.frame), editor_picture(project.disk, "game/out.ldtk")));
}

TEST(LdtkDressing, ADresserNamesTheRulesOfACellAndOutlivesItsPlanes) {
    RuledProject project({"10"});
    project.add_rule(R"("tileMode": "Stamp", "tileRectsIds": [[1, 2]])")
        .add_rule(R"("pattern": [0])");
    Map map = project.map();
    Dresser dresser = must(Dresser::create(map, own_rules(map)));
    const std::vector<Dresser::Cause> causes = dresser.why({1, 0});
    ASSERT_EQ(causes.size(), 2);
    EXPECT_EQ(std::tuple(causes[0].rule, causes[0].matched_at, causes[0].layer->name),
              std::tuple(1U, Point{1, 0}, "Walls tiles"));
    EXPECT_EQ(std::tuple(causes[1].rule, causes[1].matched_at, causes[1].tile),
              std::tuple(0U, Point{0, 0}, *Tile::pack(2)));

    const std::string art = art_of(map);
    map.remove_layer(causes[1].layer->id());
    must(dresser.update(*map.find_layer("Walls values"), {0, 0, 1, 1}));
    EXPECT_EQ(art_of(map), art);
}

}  // namespace
}  // namespace tileloom::testing
