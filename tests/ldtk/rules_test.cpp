#include "ldtk/auto_layers.hpp"

namespace tileloom::testing {
namespace {

std::string cells_of_rule(const std::vector<std::string>& rows, const std::string& rule) {
    return RuledProject(rows).add_rule(rule).dressed_cells();
}

/// Those members of each tile.
std::string listed(const Json& tiles, const std::vector<std::string>& keys) {
    std::string text;
    for (const Json& tile : tiles) {
        for (const std::string& key : keys) text += tile[key].dump();
        text += ' ';
    }
    return text;
}

TEST(LdtkRules, PatternsDemandAndForbidValuesAndGroups) {
    for (const auto& [value, cells] : std::map<std::string, std::string>{{"2", "..0. "},
                                                                         {"-2", "00.0 "},
                                                                         {"1000001", ".000 "},
                                                                         {"-1000001", "0... "},
                                                                         {"2000", "..00 "},
                                                                         {"-2000", "00.. "},
                                                                         {"1000", ".0.. "},
                                                                         {"0", "0000 "}})
        EXPECT_EQ(cells_of_rule({"0123"}, R"("pattern": [)" + value + "]"), cells) << value;
}

TEST(LdtkRules, AConditionOutsideFailsUnlessTheRuleGivesAValue) {
    const std::string no_rock_at_left = R"("size": 3, "pattern": [0,0,0, -1,0,0, 0,0,0])";
    EXPECT_EQ(cells_of_rule({"010"}, no_rock_at_left), ".0. ");
    EXPECT_EQ(cells_of_rule({"010"}, no_rock_at_left + R"(, "outOfBoundsValue": 0)"), "00. ");
    EXPECT_EQ(cells_of_rule({"010"}, no_rock_at_left + R"(, "outOfBoundsValue": 1)"), ".0. ");
    EXPECT_EQ(cells_of_rule({"010"}, no_rock_at_left + R"(, "outOfBoundsValue": 9)"), ".0. ");
}

TEST(LdtkRules, TheValueOutsideMeetsADemandOnlyNearThatValue) {
    RuledProject project({"00000000000000", "00000000000001"});
    project.add_rule(R"("size": 3, "pattern": [0,1,0, 0,0,0, 0,0,0], "outOfBoundsValue": 1)");
    EXPECT_EQ(project.dressed_cells(), ".........00000 .............. ");
    project.root["jsonVersion"] = "1.4.1";
    EXPECT_EQ(project.dressed_cells(), "00000000000000 .............. ");
}

TEST(LdtkRules, ModuloHasOffsetsAndCheckers) {
    const std::vector<std::string> rock(4, "111111");
    const std::string modulo = R"("xModulo": 3, "yModulo": 2, "xOffset": 1, "yOffset": 1)";
    EXPECT_EQ(cells_of_rule(rock, modulo), "...... .0..0. ...... .0..0. ");
    EXPECT_EQ(cells_of_rule(rock, modulo + R"(, "checker": "Vertical")"),
              ".0.... ....0. .0.... ....0. ");
    EXPECT_EQ(cells_of_rule(rock, modulo + R"(, "checker": "Horizontal")"),
              "...... 0..0.. ...... ..0..0 ");
    EXPECT_EQ(cells_of_rule({std::string(72, '1')}, R"("xModulo": 70, "xOffset": 1)"),
              ".0" + std::string(69, '.') + "0 ");
}

TEST(LdtkRules, FlipsAddUpUnlessTheRuleBreaks) {
    const std::string rule =
        R"("size": 3, "pattern": [2,0,0, 0,1,0, 0,0,0], "flipX": true, "flipY": true)";
    const auto flips = [](const std::string& members) {
        return listed(RuledProject({"002", "010", "202"}).add_rule(members).dressed_tiles(), {"f"});
    };
    EXPECT_EQ(flips(rule), "1 2 3 ");
    EXPECT_EQ(flips(rule + R"(, "breakOnMatch": true)"), "1 ");
    EXPECT_EQ(flips(R"("flipX": true)"), "0 ");
}

TEST(LdtkRules, BreaksAndOpaqueTilesCloseACell) {
    const auto stack = [](const std::string& first) {
        RuledProject project({"1"});
        project.add_rule(first).add_rule(R"("tileRectsIds": [[1]])");
        return listed(project.dressed_tiles(), {"t", "d"});
    };
    EXPECT_EQ(stack(""), "1[101,0] 0[100,0] ");
    EXPECT_EQ(stack(R"("breakOnMatch": true)"), "0[100,0] ");
    EXPECT_EQ(stack(R"("tileRectsIds": [[7]])"), "7[100,0] ");
    EXPECT_EQ(stack(R"("tileRectsIds": [[7]], "alpha": 0.5)"), "1[101,0] 7[100,0] ");
    EXPECT_EQ(stack(R"("tileRectsIds": [[7]], "tileXOffset": 1)"), "1[101,0] 7[100,0] ");
    EXPECT_EQ(stack(R"("active": false)"), "1[101,0] ");
    EXPECT_EQ(stack(R"("tileRectsIds": [], "breakOnMatch": true)"), "1[101,0] ");
}

TEST(LdtkRules, WithoutTheProjectsCachePixelsSayWhatIsOpaque) {
    RuledProject project({"1"});
    project.tileset().erase("cachedPixelData");
    EXPECT_EQ(listed(project.add_rule().add_rule().dressed_tiles(), {"d"}), "[100,0] ");
}

TEST(LdtkRules, StampsGoByBothPivotsAndMirror) {
    RuledProject project({"000", "012", "000"});
    project.add_rule(R"("size": 3, "pattern": [0,0,0, 2,1,0, 0,0,0], "flipX": true,
        "tileMode": "Stamp", "tileRectsIds": [[1, 2, 6]], "pivotX": 0.5, "pivotY": 1,
        "tileXOffset": 3)");
    EXPECT_EQ(listed(project.dressed_tiles(), {"px", "src"}),
              "[21,0][16,0] [5,0][32,0] [5,16][32,16] ");
    project.definition().update({{"tilePivotX", 0.5}, {"tilePivotY", 1}});
    EXPECT_EQ(listed(project.dressed_tiles(), {"px"}), "[13,16] [-3,16] [-3,32] ");
}

TEST(LdtkRules, ChanceIsTheEditors) {
    std::vector<std::string> rows(21, "00000000000");
    rows[20][10] = '1';
    // The editor rolls 53 of 100 there, for the seed 1234467 and the uid 100.
    EXPECT_EQ(RuledProject(rows).add_rule(R"("chance": 0.53)").dressed_tiles().size(), 0);
    EXPECT_EQ(RuledProject(rows).add_rule(R"("chance": 0.54)").dressed_tiles().size(), 1);
}

TEST(LdtkRules, NoiseAndChoicesAreTheEditors) {
    EXPECT_EQ(cells_of_rule(std::vector<std::string>(3, "111111111111"),
                            R"("perlinActive": true, "perlinSeed": 77, "perlinScale": 0.3,
                               "perlinOctaves": 2, "tileRectsIds": [[0], [1], [2]])"),
              "2...110.020. 0..2210211.. 2....20100.. ");
}

TEST(LdtkRules, OptionalGroupsAndBiomesDecideWhichRun) {
    RuledProject project({"1"});
    project.add_rule();
    project.definition()["autoRuleGroups"][0]["isOptional"] = true;
    EXPECT_EQ(project.dressed_cells(), ". ");
    project.instance()["optionalRules"] = {50};
    EXPECT_EQ(project.dressed_cells(), "0 ");

    project.root["defs"].update(Json::parse(R"J({
        "enums": [{"uid": 6, "identifier": "Land", "values": [{"id": "Ice"}, {"id": "Cave"}]}],
        "levelFields": [{"uid": 7, "identifier": "Biome", "type": "F_Enum(6)", "isArray": true,
                         "__type": "Array<LocalEnum.Land>"}]})J"));
    project.definition()["biomeFieldUid"] = 7;
    const auto cells = [&](int mode, const std::vector<std::string>& biomes) {
        project.definition()["autoRuleGroups"][0].update(
            {{"requiredBiomeValues", {"Ice", "Cave"}}, {"biomeRequirementMode", mode}});
        project.level()["fieldInstances"] =
            Json::array({field("Biome", "Array<LocalEnum.Land>", biomes)});
        return project.dressed_cells();
    };
    EXPECT_EQ(cells(0, {}), ". ");
    EXPECT_EQ(cells(0, {"Cave"}), "0 ");
    EXPECT_EQ(cells(1, {"Cave"}), ". ");
    EXPECT_EQ(cells(1, {"Cave", "Ice"}), "0 ");
}

TEST(LdtkRules, TilesOfAnotherLayerHideCells) {
    RuledProject project({"111"});
    project.add_rule().add_layer("Tiles", "Hand");
    project.add_tile({16, 0}, 5);
    project.definition()["autoTilesKilledByOtherLayerUid"] = 11;
    Map map = project.map();
    Dresser dresser = must(Dresser::create(map, own_rules(map)));
    EXPECT_EQ(listed(project.saved_layer(map)["autoLayerTiles"], {"d"}), "[100,0] [100,2] ");

    Layer& hand = *map.find_layer("Hand");
    hand.tiles()->clear({1, 0, 1, 1});
    EXPECT_EQ(must(dresser.update(hand, {1, 0, 1, 1})), (Rect{1, 0, 1, 1}));
    EXPECT_EQ(tiles_in(map), 3);
}

TEST(LdtkRules, ShiftedFadedAndLargeTilesKeepTheEditorsOrder) {
    for (const int side : {8, 16, 24}) {
        for (
            const std::string rule :
            {R"("tileRandomXMin": -9, "tileRandomXMax": 9)", R"("tileRandomYMax": 20)",
             R"("tileRandomXMax": 5, "tileRandomYMin": -5, "chance": 0.4)",
             R"("tileMode": "Stamp", "tileRectsIds": [[0, 1, 5]], "pivotX": 0.5, "chance": 0.3)"}) {
            SCOPED_TRACE(std::to_string(side) + rule);
            // Large tiles all overlap, and their order is kept only in chains of four.
            RuledProject project(side > 16 ? std::vector<std::string>{"1100011", "1100011"}
                                           : std::vector<std::string>(3, "11111"),
                                 side);
            project.add_rule(R"("alpha": 0.5, "chance": 0.5, "tileRectsIds": [[2], [3]])");
            EXPECT_GT(project.add_rule(rule).add_rule().dressed_tiles().size(), 8);
        }
    }
}

TEST(LdtkRules, TilesThatTheSheetCutsOffOrLacks) {
    RuledProject project({"12"});
    project.tileset()["pxWid"] = 56;
    project.disk.files["game/art/sheet.png"] = png_of(numbered_pixels({56, 32}));
    project.add_rule(R"("tileRectsIds": [[3]])")
        .add_rule(R"("pattern": [2], "tileRectsIds": [[8]])");
    EXPECT_EQ(project.dressed_cells(), "3. ");
    EXPECT_EQ(
        must(project.try_rules()).warnings().at(0).message,
        R"(layer "Walls", group "Main", rule 2 (uid 101): its tileset has no tile 8, which is left out)");
}

TEST(LdtkRules, OlderProjectsRunOrSayThatTheyAreTooOld) {
    RuledProject project({"10"});
    project.root["jsonVersion"] = "0.9.3";
    project.add_rule(R"("tileRectsIds": null, "tileIds": [1, 2], "tileMode": "Stamp")");
    Map map = project.map();
    must(dress(map, own_rules(map)));
    EXPECT_EQ(map.find_layer("Walls tiles")->tiles()->tile_at({1, 0}), Tile::pack(2));

    project.root["jsonVersion"] = "0.5.2";
    EXPECT_EQ(dress_rules_of(project.map()).error().message,
              "the project is from LDtk 0.5, too old for its rules to be run");
}

TEST(LdtkRules, ABadRuleIsNamedAndItsProjectStillConverts) {
    for (const auto& [rule, cause] : std::map<std::string, std::string>{
             {R"("size": 3)", "needs 9 values, not 1"},
             {R"("size": 2)", "must be odd"},
             {R"("pattern": ["x"])", "whole numbers"},
             {R"("xModulo": 0)", "xModulo"},
             {R"("checker": "Round")", "checker"},
             {R"("tileRandomXMin": 1)", "above the greatest"},
             {R"("tileXOffset": 99999)", "tileXOffset"},
             {R"("tileRandomXMax": 300, "tileRandomYMax": 300)", "over 65536 planes"}}) {
        RuledProject project({"1"});
        const Error error = project.add_rule(rule).try_rules().error();
        EXPECT_TRUE(
            error.message.starts_with(R"(layer "Walls", group "Main", rule 1 (uid 100): )"));
        EXPECT_NE(error.message.find(cause), std::string::npos) << error.message;
        EXPECT_GT(error.where.line, 1);
        EXPECT_EQ(project.disk.save(project.load(), "game/out.ldtk"), "");
    }
    RuledProject project({"1"});
    project.add_rule().disk.files.erase("game/art/sheet.png");
    EXPECT_NE(to_string(project.try_rules().error()).find("sheet.png"), std::string::npos);
    EXPECT_FALSE(must(dress_rules_of(Project().load().maps[0])));
}

}  // namespace
}  // namespace tileloom::testing
