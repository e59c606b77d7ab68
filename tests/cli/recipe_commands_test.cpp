#include <nlohmann/json.hpp>

#include <tileloom/formats/images.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

class RecipeCommands : public Shell {
protected:
    void SetUp() override {
        folder.write("Room.YML", R"(tileloom: 1
size: 6x4
parameters: {wall: 1, least: 0}
tilesets: {colors: {floor: "#c0b090", stone: "#404050"}, tile_size: 4}
steps:
  - {set: walkable, where: border >= wall}
  - {paint: ground, tile: floor}
  - {paint: walls, tile: stone, where: not walkable}
  - {pick: start, where: walkable, min: x + y, properties: {name: "<Zo\u00eb \"&\">"}}
require:
  - count(walkable) > least
)");
    }

    Image picture(const std::string& name) const {
        return *decode_image(contents_of(folder / name));
    }
};

TEST_F(RecipeCommands, OneRunWritesEveryFormat) {
    ASSERT_TRUE(
        generates("Room.YML --seed 3 -o a.json -o a.tmx -o a.tmj -o a.ldtk -o a.png -o a.csv"));
    const auto grid = nlohmann::json::parse(contents_of(folder / "a.json"));
    EXPECT_EQ(grid["tiles"], nlohmann::json({"floor", "stone"}));
    EXPECT_EQ(grid["layers"][1]["rows"][1], nlohmann::json({1, -1, -1, -1, -1, 1}));
    EXPECT_EQ(grid["walkable"][1], nlohmann::json({0, 1, 1, 1, 1, 0}));
    EXPECT_EQ(
        grid["entities"],
        nlohmann::json::parse(
            R"([{"id": "start-1-1", "class": "start", "x": 1.5, "y": 1.5, "properties": {"name": "<Zo\u00eb \"&\">"}}])"));
    EXPECT_TRUE(contains(contents_of(folder / "a.walls.csv"), "1,-1,-1,-1,-1,1\n"));
    EXPECT_EQ((picture("a.png")[{5, 5}]), (Color{0xc0, 0xb0, 0x90, 255}));
    for (const std::string map : {"a.tmx", "a.tmj", "a.ldtk"}) {
        ASSERT_EQ(tileloom("render " + map + " -o again.png").status, 0) << map;
        EXPECT_TRUE(picture("again.png") == picture("a.png")) << map;
    }
}

TEST_F(RecipeCommands, SizeAndParametersComeFromFlags) {
    const Ended ended = tileloom("generate Room.YML --size 3x2 --set wall=0 -o a.json");
    EXPECT_EQ(nlohmann::json::parse(contents_of(folder / "a.json"))["walkable"],
              nlohmann::json({{1, 1, 1}, {1, 1, 1}}));
    EXPECT_TRUE(contains(ended.err,
                         "Room.YML:8:5: warning: the step \"paint walls stone\" matched nothing"));
    EXPECT_EQ(tileloom("generate Room.YML --set wal=0 -o a.json").status, 1);
    EXPECT_EQ(tileloom("generate Room.YML --set wall -o a.json").status, 2);
    EXPECT_EQ(tileloom("generate Room.YML --rooms fill -o a.json").status, 1);
}

TEST_F(RecipeCommands, AnUnmetRequirementExitsWith4AndKeepsTheOldFile) {
    folder.write("a.tmx", "old");
    const Ended ended = tileloom("generate Room.YML --set least=50 -o a.tmx");
    EXPECT_EQ(ended.status, 4);
    EXPECT_TRUE(
        contains(ended.err, "Room.YML:11:5: error: \"count(walkable) > least\" does not hold"));
    EXPECT_EQ(contents_of(folder / "a.tmx"), "old");
}

TEST_F(RecipeCommands, CheckListsFaultsWithoutGenerating) {
    EXPECT_EQ(tileloom("check Room.YML --size 16000").out,
              "Room.YML: 4 steps, 0 errors, 0 warnings\n");
    const Ended ended =
        sh("sed 's/not walkable/not walkabel/; s/x + y/x \\/ y/' Room.YML > b.yaml && $T check "
           "b.yaml");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.out, "b.yaml:8:44: error: unknown name \"walkabel\""));
    EXPECT_TRUE(contains(ended.out, "b.yaml: 2 errors, 0 warnings"));
}

TEST_F(RecipeCommands, InspectCountsExplainsAndDraws) {
    EXPECT_TRUE(
        contains(tileloom("inspect Room.YML").out, "   3     8         16  \"paint walls stone\""));
    EXPECT_TRUE(contains(tileloom("inspect Room.YML --why 1,1").out,
                         "Room.YML:9: \"pick start\"\n  adds marker \"start\""));
    ASSERT_EQ(tileloom("inspect Room.YML --set least=50 --show 'x / 5' --zoom 2 -o x.png").status,
              0);
    EXPECT_EQ(picture("x.png").size(), (Size{12, 8}));
    EXPECT_EQ((picture("x.png")[{3, 0}]), (Color{51, 51, 51, 255}));
    ASSERT_EQ(tileloom("inspect Room.YML --step 'set walkable' -o s.png").status, 0);
    EXPECT_NE((picture("s.png")[{1, 1}]), (picture("s.png")[{0, 0}]));
    EXPECT_TRUE(
        contains(tileloom("inspect Room.YML --step 'set walkabel' -o s.png").err, "did you mean"));
}

TEST_F(RecipeCommands, InspectSaysWhenWhatItShowsHasFailed) {
    EXPECT_TRUE(contains(tileloom("inspect Room.YML --set least=50 --why 1,1").err,
                         "what follows is the first attempt"));
    EXPECT_FALSE(contains(tileloom("inspect Room.YML --why 1,1").err, "warning"));
    const Ended stuck = tileloom("inspect Room.YML --set wall=9");
    EXPECT_EQ(stuck.status, 4);
    EXPECT_TRUE(contains(stuck.err, "Room.YML:9:5: error: \"pick start\" finds no cell"));
    EXPECT_FALSE(contains(stuck.err, "what follows"));
}

TEST_F(RecipeCommands, ATableNeedsATileLayer) {
    folder.write("bare.yaml", "tileloom: 1\nsteps: {set: walkable}\n");
    EXPECT_TRUE(contains(tileloom("generate bare.yaml -o a.csv").err,
                         "a.csv: error: there is no tile layer"));
}

TEST_F(RecipeCommands, SweepListsTheFailuresAndDrawsTheRest) {
    folder.write("coin.yaml", contents_of(folder / "Room.YML") +
                                  "  - count(chance(0.5) and x + y == 0) == 1\nretries: 0\n");
    const Ended ended = tileloom("sweep coin.yaml --runs 16 -o sheet.png");
    EXPECT_EQ(ended.status, 4);
    int failures = 0;
    for (int seed = 0; seed < 16; ++seed) {
        const bool fails =
            tileloom("generate coin.yaml -o a.json --seed " + std::to_string(seed)).status == 4;
        EXPECT_EQ(static_cast<bool>(
                      contains(ended.out, "seed " + std::to_string(seed) + ": coin.yaml:12:5")),
                  fails);
        failures += fails ? 1 : 0;
    }
    const Image sheet = picture("sheet.png");
    EXPECT_EQ(std::ranges::count(sheet.cells(), Color{0xc0, 0xb0, 0x90, 255}),
              (16 - failures) * 8 * 16);
}

TEST_F(RecipeCommands, ARegionIsAPartOfAnyLargerOne) {
    folder.write("wild.yaml",
                 "tileloom: 1\nsteps:\n  - {automaton: walkable, fill: 0.6}\n  - {scatter: tree, "
                 "spacing: 3}\n");
    ASSERT_TRUE(generates("wild.yaml --seed 1 --region -20,-9,30x12 -o whole.json"));
    ASSERT_TRUE(generates("wild.yaml --seed 1 --region -20,-5,30x4 -o part.json -o part.tmj"));
    const auto whole = nlohmann::json::parse(contents_of(folder / "whole.json"));
    const auto part = nlohmann::json::parse(contents_of(folder / "part.json"));
    EXPECT_EQ(part["y"], -5);
    EXPECT_EQ(part["walkable"][0], whole["walkable"][4]);
    const auto& tree = part["entities"].at(0);
    EXPECT_EQ(std::count(whole["entities"].begin(), whole["entities"].end(), tree), 1);
    const auto object =
        nlohmann::json::parse(contents_of(folder / "part.tmj"))["layers"][0]["objects"][0];
    EXPECT_EQ(object["x"], (tree["x"].get<double>() + 20) * 16);

    const Ended refused = tileloom("generate Room.YML --region 0,0,8x8 -o a.json");
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(contains(refused.err, "an endless map has no size or edges"));
}

TEST_F(RecipeCommands, TheSchemaIsJson) {
    EXPECT_TRUE(nlohmann::json::parse(tileloom("schema").out).at("properties").contains("steps"));
}

}  // namespace
}  // namespace tileloom::testing
