#include <tileloom/core/random.hpp>
#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/merge.hpp>
#include <tileloom/generator/inspect.hpp>
#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/tools/save_level.hpp>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

/// Rock is tile 0, and half of its tops get a faint, shifted tile 1. Moss and snow add 2 and 3.
constexpr std::string_view ruled_project = R"json({
"jsonVersion": "1.5.3", "iid": "p", "defaultGridSize": 16, "worldLayout": "Free", "worlds": [],
"defs": {"entities": [], "externalEnums": [],
  "enums": [{"uid": 5, "identifier": "Biome", "values": [{"id": "Snow"}, {"id": "Sand"}]}],
  "levelFields": [{"uid": 6, "identifier": "biome", "__type": "LocalEnum.Biome",
                   "type": "F_Enum(5)", "canBeNull": true}],
  "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "tiles.png", "tileGridSize": 16,
                "pxWid": 64, "pxHei": 32, "padding": 0, "spacing": 0}],
  "layers": [{"uid": 10, "identifier": "Walls", "type": "IntGrid", "gridSize": 16,
    "tilesetDefUid": 1, "biomeFieldUid": 6,
    "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "ice"}],
    "autoRuleGroups": [
      {"uid": 52, "name": "Moss", "isOptional": true, "rules": [
        {"uid": 103, "size": 1, "pattern": [1], "tileRectsIds": [[2]], "breakOnMatch": false}]},
      {"uid": 51, "name": "Cold", "requiredBiomeValues": ["Snow"], "rules": [
        {"uid": 102, "size": 1, "pattern": [1], "tileRectsIds": [[3]], "breakOnMatch": false}]},
      {"uid": 50, "name": "Main", "rules": [
        {"uid": 104, "size": 1, "pattern": [2], "tileRectsIds": [[4]], "alpha": 0.25},
        {"uid": 101, "size": 3, "pattern": [0, -1, 0, 0, 1, 0, 0, 0, 0], "tileRectsIds": [[1]],
         "chance": 0.5, "alpha": 0.5, "tileYOffset": -19, "breakOnMatch": false},
        {"uid": 100, "size": 1, "pattern": [1], "tileRectsIds": [[0]]}]}]}]},
"levels": [{"uid": 3, "iid": "a", "identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 32,
  "pxHei": 16,
  "fieldInstances": [{"__identifier": "biome", "__type": "LocalEnum.Biome", "__value": null,
                      "defUid": 6}],
  "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2,
    "__cHei": 1, "__tilesetDefUid": 1, "layerDefUid": 10, "intGridCsv": [1, 0], "seed": 4,
    "autoLayerTiles": [{"px": [16, 0], "src": [48, 16], "t": 7, "f": 0, "a": 1, "d": [100, 1]}]}]}]
})json";

/// Half of the pairs of tile 0 in "set" get tile 1 to their right in "top", a lamp and its switch.
constexpr std::string_view rule_map = R"(
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<properties><property name="Probability" type="float" value="0.5"/></properties>
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
<layer name="input_set" width="2" height="1"><data encoding="csv">1,1</data></layer>
<layer name="output_top" width="2" height="1"><data encoding="csv">0,2</data></layer>
<objectgroup name="output_lights">
<object id="1" type="lamp" x="2" y="3" width="9" height="5"/>
<object id="2" type="switch" gid="3" x="16" y="16" width="16" height="16">
<properties><property name="lights" type="object" value="1"/></properties></object>
</objectgroup></map>)";

class DressStep : public ::testing::Test {
protected:
    DressStep() {
        Image sheet({64, 32});
        for (std::int32_t index = 0; index < 64 * 32; ++index)
            sheet.cells()[index] = {static_cast<std::uint8_t>(index),
                                    static_cast<std::uint8_t>(index / 8), 9, 200};
        std::string png;
        EXPECT_TRUE(write_png(sheet, [&](std::string_view bytes) {
            png += bytes;
            return Status();
        }));
        folder.write("tiles.png", png);
        write_rules();
    }

    /// With one part of either file replaced.
    void write_rules(const std::string& part = {}, const std::string& other = {}) const {
        for (auto [name, text] : {std::pair("world.ldtk", std::string(ruled_project)),
                                  std::pair("rule.tmx", std::string(rule_map))}) {
            if (const std::size_t at = text.find(part); at != std::string::npos)
                text.replace(at, part.size(), other);
            folder.write(name, text);
        }
    }

    Result<Rules, RecipeError> load(const std::string& text) const {
        folder.write("recipe.yaml", "tileloom: 1\nsize: 12x9\n" + text);
        return load_rules(folder / "recipe.yaml");
    }

    Map map_of(const std::string& text, std::uint64_t seed = 1) const {
        return checked(checked(checked(load(text)).generate(seed)).to_map());
    }

    std::string faults_of(const std::string& text) const {
        const auto rules = load(text);
        return joined(rules ? rules->check() : rules.error().findings);
    }

    /// By tile layer that has any: each tile's cell and id.
    static std::map<std::string, std::string> art_of(const Map& map, Rect area = {0, 0, 12, 9}) {
        std::map<std::string, std::string> art;
        for (const Layer& layer : map.layers()) {
            for (Point cell; layer.tiles() != nullptr && cell.y < area.height; ++cell.y) {
                for (cell.x = 0; cell.x < area.width; ++cell.x) {
                    const Tile tile = layer.tiles()->tile_at(area.origin() + cell);
                    if (!tile.empty())
                        art[layer.name] += to_string(cell) + std::to_string(tile.id());
                }
            }
        }
        return art;
    }

    static std::set<std::uint32_t> ids_in(const Map& map) {
        std::set<std::uint32_t> ids;
        for (const Layer& layer : map.layers()) {
            if (layer.tiles())
                layer.tiles()->for_each_tile(layer.tiles()->used_area(),
                                             [&](Point, Tile tile) { ids.insert(tile.id()); });
        }
        return ids;
    }

    static Image picture_of(const Map& map) {
        return checked(render_on_cpu(map, {0, 0, 192, 144}));
    }

    Scratch folder;
    const std::string ldtk =
        "steps:\n- dress: world.ldtk\n  paint: {Walls: {rock: noise(3) > 0.5}}\n";
    const std::string tiled =
        "steps:\n- dress: rule.tmx\n  paint: {set: {art.0: noise(3) > 0.4}}\n";
};

TEST_F(DressStep, ALevelAndItsMapShowTheSamePlanes) {
    const GeneratedLevel level = checked(checked(load(ldtk)).generate(1));
    const Map map = checked(level.to_map());
    std::size_t left_out = 0;
    for (std::size_t index = 1; index < level.rules().layer_names.size(); ++index) {
        const Layer* plane = map.find_layer(level.rules().layer_names[index]);
        left_out += plane ? 0 : 1;
        std::vector<SpriteIndex> row(12);
        for (std::int32_t y = 0; y < 9; ++y) {
            level.read_row(index, y, row);
            for (std::int32_t x = 0; x < 12; ++x) {
                const Tile tile = plane ? plane->tiles()->tile_at({x, y}) : Tile();
                ASSERT_EQ(tile.empty(), row[x] == no_sprite);
                if (tile.empty()) continue;
                EXPECT_EQ(tile.id(), level.rules().sprites[row[x]].sheet_id);
                EXPECT_EQ(plane->style.opacity, tile.id() == 1 ? 0.5 : 1);
                EXPECT_EQ(plane->style.offset.y, tile.id() == 1 ? -3 : 0);
            }
        }
    }
    EXPECT_EQ(left_out, 1U);
    EXPECT_EQ(ids_in(map), (std::set<std::uint32_t>{0, 1}));
}

TEST_F(DressStep, AnEmptyPlaneGetsATableOnlyToReplaceOne) {
    const auto save = [&](const std::string& steps) {
        checked(save_level(checked(checked(load(steps)).generate(1)), folder / "a.csv"));
        return contents_of(folder / "a.Walls tiles.csv");
    };
    const std::size_t before = folder.names().size();
    const std::string bare = "steps: {dress: world.ldtk}";
    EXPECT_EQ(save(bare), "");
    EXPECT_EQ(folder.names().size(), before + 2);  // The recipe, and the values.
    EXPECT_LT(std::ranges::count(save(ldtk), '-'), 12 * 9);
    EXPECT_TRUE(folder.names().contains("a.Walls tiles.csv"));
    EXPECT_EQ(std::ranges::count(save(bare), '-'), 12 * 9);
}

TEST_F(DressStep, APlainGridHasTheSameLayersForEverySeed) {
    const Rules rules = checked(
        load("steps:\n- dress: world.ldtk\n  paint: {Walls: {ice: x + y == 0 and chance(0.5)}}"));
    std::set<std::size_t> layers_in_maps;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const GeneratedLevel level = checked(rules.generate(seed));
        layers_in_maps.insert(checked(level.to_map()).layers().size());
        checked(save_level(level, folder / "a.json"));
        const std::string grid = contents_of(folder / "a.json");
        for (const std::string& name : rules.info().layer_names)
            EXPECT_TRUE(contains(grid, R"("name": ")" + name + '"')) << name << seed;
    }
    EXPECT_EQ(layers_in_maps.size(), 2U);
}

TEST_F(DressStep, AWindowDoesNotGoIntoAProject) {
    const GeneratedLevel window = checked(checked(load("endless: true\n" + ldtk)).generate(1));
    const fs::path project = folder / "world.ldtk";
    EXPECT_FALSE(save_level(window, project, {.into = IntoProject{project, "B"}}));
    EXPECT_EQ(contents_of(project), ruled_project);
}

TEST_F(DressStep, LaterEntriesWinAndTheSeedDecidesTheArt) {
    const std::string text =
        "steps:\n- dress: world.ldtk\n  paint: {Walls: {1: y > 3, ice: x == 0, none: x == 1}}";
    const Map map = map_of(text);
    const auto row = map.find_layer("Walls values")->values()->values.row(4);
    EXPECT_EQ(std::vector(row.begin(), row.begin() + 3), (std::vector{2, 0, 1}));
    EXPECT_EQ(art_of(map), art_of(map_of(text)));
    EXPECT_NE(art_of(map), art_of(map_of(text, 2)));
}

TEST_F(DressStep, ASavedProjectDrawsTheSameWhenItsRulesRunAgain) {
    const Map map = map_of(ldtk + "  optional: Moss\n  biome: Snow\n");
    EXPECT_EQ(ids_in(map), (std::set<std::uint32_t>{0, 1, 2, 3}));
    checked(save_map(map, folder / "new.ldtk"));
    checked(
        save_map(map, folder / "world.ldtk", {.into = IntoProject{folder / "world.ldtk", "B"}}));
    for (const auto& [file, level] : {std::pair("new.ldtk", "Level_0"), {"world.ldtk", "B"}}) {
        Map saved = checked(load_map(folder / file, {.level = level}));
        checked(dress(saved, checked(dress_rules_of(saved)).value()));
        EXPECT_TRUE(picture_of(saved) == picture_of(map)) << file;
    }
}

TEST_F(DressStep, LdtksArtFollowsTheFinishedValuesOfOtherSteps) {
    const std::string stamped =
        "steps:\n- {stamp: world.ldtk, where: 'within(4, 4, 2, 1)'}\n- dress: world.ldtk\n";
    // The piece's own tile 7 is stale.
    EXPECT_EQ(ids_in(map_of(stamped)).count(7), 0U);
    EXPECT_EQ(ids_in(map_of(stamped)).count(0), 1U);
    EXPECT_EQ(ids_in(map_of(ldtk + "- {paint: Walls, tile: ice}")), std::set<std::uint32_t>{4});
    EXPECT_EQ(ids_in(map_of("layers: [{name: Walls, values: {2: {name: ice}}}]\n"
                            "steps: [{paint: Walls, tile: ice}, {dress: world.ldtk}]")),
              std::set<std::uint32_t>{4});
}

TEST_F(DressStep, TiledsRulesDrawTilesAndPlaceEntities) {
    write_rules("\"0.5\"", "\"1\"");
    const Map map = map_of(
        "steps:\n- dress: rule.tmx\n  paint: {set: {art 0: 'within(3, 2, 2, 1)'}}\n"
        "require: count(lamp) == 1");
    EXPECT_EQ(art_of(map),
              (std::map<std::string, std::string>{{"set", "(3, 2)0(4, 2)0"}, {"top", "(4, 2)1"}}));
    const std::vector<MapObject>& lights = map.find_layer("lights")->objects()->objects;
    ASSERT_EQ(lights.size(), 2U);
    EXPECT_EQ(lights[0].shape.bounds(), (Box{50, 35, 9, 5}));
    EXPECT_EQ(lights[1].shape.bounds(), (Box{64, 32, 16, 16}));
    EXPECT_EQ(lights[1].tile.id(), 2U);
    EXPECT_EQ(lights[1].properties.get<std::string>("lights"), lights[0].name);
}

TEST_F(DressStep, WindowsAgreeAndMerge) {
    for (const std::string& steps : {ldtk, tiled}) {
        const Rules rules = checked(load("endless: true\n" + steps));
        const StreamedWorld world = checked(rules.stream(3));
        const GeneratedLevel whole = checked(rules.generate(3, {-20, -20, 40, 40}));
        const Map all = checked(whole.to_map());
        ASSERT_TRUE(ids_in(all).contains(1));
        Random random(7);
        const auto below = [&](double most) {
            return static_cast<std::int32_t>(random.share() * most);
        };
        for (int trial = 0; trial < 16; ++trial) {
            const Rect area{below(30) - 20, below(30) - 20, below(10) + 1, below(10) + 1};
            const GeneratedLevel part = trial % 2 == 0 ? checked(rules.generate(3, area))
                                                       : checked(world.generate(area, {}));
            EXPECT_EQ(art_of(checked(part.to_map()), Rect::at({}, area.size())),
                      art_of(all, Rect::at(area.origin() + Point{20, 20}, area.size())));
            std::vector<LevelEntity> inside = whole.entities();
            std::erase_if(inside,
                          [&](const LevelEntity& entity) { return !area.contains(entity.cell); });
            EXPECT_TRUE(part.entities() == inside);
        }
        const std::array shards{folder / "a.tmj", folder / "b.tmj"};
        checked(
            save_map(checked(checked(rules.generate(3, {-20, -20, 3, 9})).to_map()), shards[0]));
        checked(
            save_map(checked(checked(rules.generate(3, {-18, -20, 10, 9})).to_map()), shards[1]));
        const Map merged = checked(checked(MergedShards::load(shards)).to_map());
        EXPECT_TRUE(picture_of(merged) ==
                    picture_of(checked(checked(rules.generate(3, {-20, -20, 12, 9})).to_map())));

        const ChunkContent chunk = checked(world.source({-20, -20, 40, 40}, {}));
        EXPECT_EQ(chunk.layers.size(), art_of(all, {0, 0, 40, 40}).size());
    }
}

TEST_F(DressStep, TheHashFollowsTheRulesAndNotTheLevels) {
    const auto hash_of = [&](const std::string& steps) {
        return checked(checked(load("endless: true\n" + steps)).stream(0)).origin.rules_hash;
    };
    const std::array before{hash_of(ldtk), hash_of(tiled)};
    write_rules("[1, 0], \"seed\": 4", "[0, 1], \"seed\": 5");
    EXPECT_EQ(hash_of(ldtk), before[0]);
    write_rules("0.5", "0.6");
    EXPECT_NE(hash_of(ldtk), before[0]);
    EXPECT_NE(hash_of(tiled), before[1]);
}

TEST_F(DressStep, NamesTheRulesThatDrewACellAndThoseThatMatchedNothing) {
    write_rules("\"0.5\"", "\"1\"");
    for (const auto& [steps, rule] :
         {std::pair("steps: {dress: world.ldtk, paint: {Walls: {rock: true}}}", "(uid 100)"),
          {"steps: {dress: rule.tmx, paint: {set: {0: true}}}", "rule.tmx at (0, 0)"}}) {
        const Explanation why = checked(explain_cell(checked(load(steps)), 1, {4, 4}));
        EXPECT_TRUE(contains(why.steps.at(0).changes.back(), rule));
    }
    const Rules rules = checked(load(ldtk));
    EXPECT_TRUE(checked(sweep(rules, {.runs = 2})).warnings.empty());
    const auto unmatched = checked(sweep(rules, {.runs = 2, .unmatched_rules = true})).warnings;
    ASSERT_EQ(unmatched.size(), 1U);
    EXPECT_TRUE(contains(unmatched[0].message, "(uid 104) matched nothing"));
}

TEST_F(DressStep, AFaultHasItsPlace) {
    for (const auto& [keys, place, remedy] :
         {std::tuple("paint: {Wall: {rock: true}}", ":5:11", "\"Walls\"?"),
          {"paint: {Walls: {rocks: true}}", ":5:19", "\"rock\"?"},
          {"optional: Mos", ":5:13", "\"Moss\"?"},
          {"biome: Snov", ":5:10", "\"Snow\"?"},
          {"paint: {Walls: {1: true}}\ntile_size: 8", ":4:10", "tile_size"}}) {
        const std::string faults = faults_of(std::string("steps:\n- dress: world.ldtk\n  ") + keys);
        EXPECT_TRUE(contains(faults, std::string("recipe.yaml") + place));
        EXPECT_TRUE(contains(faults, remedy));
    }
    EXPECT_TRUE(
        contains(faults_of("steps: {dress: rule.tmx, paint: {set: {arts.0: true}}}"), "\"art\"?"));
    write_rules("<properties>",
                R"(<properties><property name="WrapBorder" type="bool" value="true"/>)");
    EXPECT_EQ(faults_of(tiled), "");
    const std::string faults = faults_of("endless: true\n" + tiled);
    EXPECT_TRUE(contains(faults, "recipe.yaml:5:10"));
    EXPECT_TRUE(contains(faults, "rule.tmx at (0, 0)"));
}

}  // namespace
}  // namespace tileloom::testing
