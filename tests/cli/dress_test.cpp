// The command `dress`.
#include <algorithm>

#include <nlohmann/json.hpp>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/map_file.hpp>

#include "shell.hpp"
#include "support/cliff.hpp"
#include "support/row_maps.hpp"

namespace tileloom::testing {
namespace {

class DressCommand : public Shell {
protected:
    void SetUp() override {
        folder.write("map.tmx", row_map(3, {{"plan", "1,2,1"}}));
        folder.write("swap.tmx", swap_rule("5"));
    }

    /// The ids of the first three cells.
    std::string art_in(const std::string& file) const {
        const Map map = *load_map(folder / file);
        std::string ids;
        for (const Point cell : CellsIn(Size{3, 1})) {
            const Tile tile = map.find_layer("art")->tiles()->tile_at(cell);
            ids += tile.empty() ? "." : std::to_string(tile.id());
        }
        return ids;
    }

    nlohmann::json json_in(const std::string& file) const {
        return nlohmann::json::parse(contents_of(folder / file));
    }
};

TEST_F(DressCommand, DrawsAWipedProjectAgainAndLeavesTheLevelsThatWereNotNamed) {
    folder.write("tiles.png", contents_of(example("grotto/tiles.png")));
    auto project = nlohmann::json::parse(contents_of(example("grotto/world.ldtk")));
    const nlohmann::json drawn = project["levels"][0]["layerInstances"];
    for (auto& layer : project["levels"][0]["layerInstances"]) layer["autoLayerTiles"].clear();
    project["levels"].push_back(project["levels"][0]);
    project["levels"][1].update({{"identifier", "Other"}, {"iid", "2"}, {"uid", 999}});
    folder.write("p.ldtk", project.dump());

    ASSERT_EQ(tileloom("dress p.ldtk --level Entrance -o p.ldtk").status, 0);
    ASSERT_EQ(tileloom("dress p.ldtk -o all.ldtk").status, 0);
    ASSERT_EQ(tileloom("dress p.ldtk --seed 5 -o other.ldtk").status, 0);
    ASSERT_EQ(tileloom("dress all.ldtk -o again.ldtk --rules \"$PWD/p.ldtk\"").status, 0);
    EXPECT_TRUE(json_in("again.ldtk") == json_in("all.ldtk"));
    const auto details = [&](const std::string& file, std::size_t level) {
        return json_in(file)["levels"][level]["layerInstances"][0]["autoLayerTiles"];
    };
    ASSERT_FALSE(drawn[0]["autoLayerTiles"].empty());
    EXPECT_TRUE(json_in("p.ldtk")["levels"][0]["layerInstances"] == drawn);
    EXPECT_TRUE(details("p.ldtk", 1).empty());
    EXPECT_TRUE(details("all.ldtk", 1) == drawn[0]["autoLayerTiles"]);
    EXPECT_FALSE(details("other.ldtk", 0) == drawn[0]["autoLayerTiles"]);
}

TEST_F(DressCommand, AnotherProjectsRulesHideALevelsOwnArtAndKeepItsValues) {
    folder.write("tiles.png", contents_of(example("grotto/tiles.png")));
    auto project = nlohmann::json::parse(contents_of(example("grotto/world.ldtk")));
    folder.write("own.ldtk", project.dump());
    const nlohmann::json values = project["levels"][0]["layerInstances"][1]["intGridCsv"];
    project["defs"]["layers"][0]["autoRuleGroups"].erase(0);
    folder.write("other.ldtk", project.dump());
    EXPECT_EQ(tileloom("dress own.ldtk --level Nowhere -o own.ldtk").status, 1);
    ASSERT_EQ(tileloom("dress own.ldtk --rules other.ldtk -o own.ldtk").status, 0);
    const nlohmann::json layers = json_in("own.ldtk")["levels"][0]["layerInstances"];
    for (const nlohmann::json& layer : layers)
        EXPECT_EQ(layer["visible"], layer["__type"] == "Tiles") << layer["__identifier"];
    const auto is_walls = [](const nlohmann::json& one) { return one["__identifier"] == "Walls"; };
    const auto walls = std::ranges::find_if(layers, is_walls);
    ASSERT_TRUE(walls != layers.end());
    EXPECT_TRUE(walls->at("intGridCsv") == values);
}

TEST_F(DressCommand, AnotherProjectsArtKeepsItsPlaceAmongTheLayersAndIsShownOnce) {
    folder.write("tiles.png", contents_of(example("grotto/tiles.png")));
    auto project = nlohmann::json::parse(contents_of(example("grotto/world.ldtk")));
    project["defs"]["layers"][0]["autoRuleGroups"].erase(0);
    folder.write("other.ldtk", project.dump());
    Map level = *load_map(example("grotto/world.ldtk"));
    ASSERT_TRUE(
        (*level.add_tile_layer({"Signs"}))->tiles()->set_tile({1, 1}, *Tile::pack(3, 0, {})));
    ASSERT_TRUE(save_map(level, folder / "own.ldtk"));
    const auto shown_after_dressing = [&] {
        EXPECT_EQ(tileloom("dress own.ldtk --rules other.ldtk -o own.ldtk").status, 0);
        const Map map = *load_map(folder / "own.ldtk");
        std::vector<std::string> names;
        for (const Layer& layer : map.layers()) {
            if (layer.tiles() && layer.effective_style().visible) names.push_back(layer.name);
        }
        return names;
    };
    const std::vector<std::string> shown = shown_after_dressing();
    ASSERT_GT(shown.size(), 2U);
    EXPECT_EQ(shown.back(), "Signs");
    EXPECT_EQ(shown_after_dressing(), shown);
}

TEST_F(DressCommand, OneLevelIsAllThatOtherOutputsAndInspectShow) {
    folder.write("tiles.png", contents_of(example("grotto/tiles.png")));
    auto project = nlohmann::json::parse(contents_of(example("grotto/world.ldtk")));
    project["levels"].push_back(project["levels"][0]);
    project["levels"][1].update({{"identifier", "Other"}, {"iid", "2"}, {"uid", 999}});
    folder.write("p.ldtk", project.dump());
    ASSERT_EQ(tileloom("dress p.ldtk --level Other -o alone.json").status, 0);
    ASSERT_EQ(tileloom("dress p.ldtk --level Other -o p.ldtk -o beside.json").status, 0);
    EXPECT_TRUE(json_in("beside.json") == json_in("alone.json"));
    EXPECT_EQ(json_in("p.ldtk")["levels"].size(), 2U);

    const std::string why = tileloom("inspect p.ldtk --level Other --why 0,0").out;
    EXPECT_TRUE(contains(why, "draws tile"));
    EXPECT_FALSE(contains(why, "Entrance"));
    EXPECT_TRUE(contains(tileloom("inspect p.ldtk").err, "--why"));
}

TEST_F(DressCommand, TakesAnIntGridOfFloatsAndNamesALostSheetOnce) {
    auto project = nlohmann::json::parse(contents_of(example("grotto/world.ldtk")));
    const nlohmann::json drawn = project["levels"][0]["layerInstances"];
    for (auto& value : project["levels"][0]["layerInstances"][1]["intGridCsv"])
        value = value.get<double>();
    folder.write("p.ldtk", project.dump());
    const Ended ended = tileloom("dress p.ldtk -o out.ldtk");
    ASSERT_EQ(ended.status, 0);
    EXPECT_TRUE(json_in("out.ldtk")["levels"][0]["layerInstances"] == drawn);
    EXPECT_TRUE(contains(ended.err, R"(warning: cannot read "tiles.png")"));
    EXPECT_EQ(ended.err.find("warning"), ended.err.rfind("warning"));
}

TEST_F(DressCommand, AWorldIsDressedInItsOwnFiles) {
    folder.write("rules.txt", "swap.tmx");
    ASSERT_EQ(tileloom("convert map.tmx m1_0.tmj").status, 0);
    folder.write("w.world", R"json({"maps": [{"fileName": "map.tmx", "x": 0, "y": 0}],
        "patterns": [{"regexp": "m(\\d)_(\\d)", "multiplierX": 48, "multiplierY": 16}]})json");
    const std::set<std::string> names = folder.names();
    ASSERT_EQ(tileloom("dress w.world -o w.world").status, 0);
    EXPECT_EQ(folder.names(), names);
    EXPECT_EQ(art_in("map.tmx"), "4.4");
    EXPECT_EQ(art_in("m1_0.tmj"), "4.4");
    EXPECT_EQ(json_in("m1_0.tmj")["type"], "map");
    EXPECT_EQ(json_in("w.world")["maps"].size(), 1U);
    EXPECT_EQ(json_in("w.world")["patterns"].size(), 1U);
}

TEST_F(DressCommand, FindsTheRulesWhereTiledDoes) {
    const Ended none = tileloom("dress map.tmx -o out.tmx");
    EXPECT_EQ(none.status, 1);
    EXPECT_TRUE(contains(none.err, "--rules"));

    folder.write("game.tiled-project", R"({"automappingRulesFile": "swap.tmx"})");
    ASSERT_EQ(tileloom("dress map.tmx -o out.tmx").status, 0);
    EXPECT_EQ(art_in("out.tmx"), "4.4");

    folder.write("near.tmx", swap_rule("7"));
    folder.write("rules.txt", "near.tmx");
    ASSERT_EQ(tileloom("dress map.tmx -o out.tmx").status, 0);
    EXPECT_EQ(art_in("out.tmx"), "6.6");
    ASSERT_EQ(tileloom("dress map.tmx --rules swap.tmx -o map.tmx").status, 0);
    EXPECT_EQ(art_in("map.tmx"), "4.4");
}

TEST_F(DressCommand, NamesIdleRulesAndThoseThatDrewACell) {
    folder.write("rules.txt", "swap.tmx");
    EXPECT_EQ(tileloom("dress map.tmx --unmatched").out, "swap.tmx: swap.tmx at (2, 0)\n");
    const std::string why = tileloom("inspect map.tmx --why 2,0").out;
    EXPECT_TRUE(contains(why, "swap.tmx at (0, 0)\n  draws tile 4"));
    EXPECT_EQ(tileloom("dress map.tmx --why 1,0").out, "No rule drew cell (1, 0).\n");
    EXPECT_EQ(tileloom("dress map.tmx").status, 2);
}

TEST_F(DressCommand, AFailureWritesNothing) {
    folder.write("rules.txt", "swap.tmx\nlost.tmx");
    const std::set<std::string> names = folder.names();
    const Ended lost = tileloom("dress map.tmx -o out.tmx -o out.png");
    EXPECT_EQ(lost.status, 1);
    EXPECT_TRUE(contains(lost.err, "rules.txt:2"));
    EXPECT_EQ(tileloom("dress map.tmx --rules swap.tmx -o swap.tmx").status, 1);
    EXPECT_EQ(contents_of(folder / "swap.tmx"), swap_rule("5"));
    EXPECT_EQ(folder.names(), names);
}

TEST_F(DressCommand, BlockedAndCollisionFollowOnlyTilesThatLeaveNoDoubt) {
    folder.write("cliff.yaml", cliff_recipe("") + "collision: {from: walkable}");
    ASSERT_TRUE(generates("cliff.yaml --seed 1 -o cliff.tmx"));
    const Map before = *load_map(folder / "cliff.tmx");
    const auto gid = [&](const char* layer, Point cell) {
        return std::to_string(before.find_layer(layer)->tiles()->tile_at(cell).id() + 1);
    };
    const auto blocked_after = [&](const std::string& input, const std::string& from,
                                   const std::string& output, const std::string& to) {
        folder.write("rule.tmx", row_map(1, {{"input_" + input, from}, {"output_" + output, to}}));
        EXPECT_TRUE(
            contains(tileloom("dress cliff.tmx --rules rule.tmx -o out.tmx").err, "1 of 1"));
        const Map after = *load_map(folder / "out.tmx");
        double area = 0;
        for (const MapObject& box : after.find_layer("collision")->objects()->objects)
            area += box.shape.bounds().width * box.shape.bounds().height;
        std::string row;
        for (const Point cell : CellsIn(after.size())) {
            const bool is_open = after.find_layer("blocked")->tiles()->tile_at(cell).empty();
            area -= is_open ? 0 : 16 * 16;
            if (cell.y == 5) row += is_open ? '.' : '#';
        }
        EXPECT_EQ(area, 0);
        return row;
    };
    const std::string rock = gid("cliff", {5, 5});
    const std::string backdrop = gid("backdrop", {15, 5});
    EXPECT_EQ(blocked_after("cliff", rock, "moss", backdrop), "############..........#.");
    EXPECT_EQ(blocked_after("backdrop", backdrop, "cliff", rock)[15], '#');
    EXPECT_EQ(blocked_after("backdrop", backdrop, "boulders", rock)[15], '#');
}

}  // namespace
}  // namespace tileloom::testing
