#include <nlohmann/json.hpp>

#include <tileloom/formats/map_file.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

class RegionFlag : public Shell {
protected:
    nlohmann::json grid_of(const std::string& arguments) const {
        EXPECT_TRUE(generates(arguments + " -o grid.json"));
        return nlohmann::json::parse(contents_of(folder / "grid.json"));
    }

    void expect_refusal(const std::string& arguments, const std::string& cause,
                        const std::string& remedy) const {
        const Ended ended = tileloom("generate " + arguments + " --region 0,0,8x8 -o no.json");
        EXPECT_EQ(ended.status, 1);
        EXPECT_TRUE(contains(ended.err, cause));
        EXPECT_TRUE(contains(ended.err, remedy));
        EXPECT_FALSE(fs::exists(folder / "no.json"));
    }

    std::string crypt = word(example("crypt/rules.js"));
    std::string pipes = word(example("pipes/pipes.xml"));
};

TEST_F(RegionFlag, AWindowsGridIsPartOfALargerOnes) {
    const std::string rules = crypt + " --rooms keep --seed 4";
    const auto large = grid_of(rules + " --threads 3 --region -1000000040,-20,90x70");
    const auto small = grid_of(rules + " --no-wrap --region=-1000000003,-1,37x5");
    EXPECT_EQ(small["x"], -1'000'000'003);
    EXPECT_EQ(small["y"], -1);
    EXPECT_EQ(small["wrap"], false);
    EXPECT_EQ(small["entities"].size(), 0U);
    EXPECT_EQ(small.at("rules_hash"), large.at("rules_hash"));
    for (const std::string rows : {"/layers/0/rows", "/layers/1/rows", "/walkable"}) {
        const nlohmann::json::json_pointer pointer(rows);
        ASSERT_EQ(small.at(pointer).size(), 5U);
        for (int y = 0; y < 5; ++y) {
            const auto row = large.at(pointer)[y + 19].get<std::vector<int>>();
            EXPECT_EQ(small.at(pointer)[y].get<std::vector<int>>(),
                      std::vector(row.begin() + 37, row.begin() + 74));
        }
    }
    EXPECT_NE(grid_of(pipes + " --region 0,0,2x2")["rules_hash"], large["rules_hash"]);
    EXPECT_FALSE(grid_of(pipes + " --size 2").contains("rules_hash"));
}

TEST_F(RegionFlag, MapFilesAreFiniteAndRecordWhereTheyLie) {
    const auto grid = grid_of(pipes + " --region -2000000000,77,9x6 -o a.tmx -o a.tmj -o a.ldtk");
    for (const std::string name : {"a.tmx", "a.tmj", "a.ldtk"}) {
        SCOPED_TRACE(name);
        const auto map = load_map(folder / name);
        ASSERT_TRUE(map) << to_string(map.error());
        EXPECT_FALSE(map->settings().infinite);
        EXPECT_EQ(map->find_layer("ground")->tiles()->used_area(), (Rect{0, 0, 9, 6}));
        EXPECT_EQ(map->properties.get<std::int64_t>("region_x"), -2'000'000'000);
        EXPECT_EQ(map->properties.get<std::int64_t>("region_y"), 77);
        EXPECT_EQ(map->properties.get<std::string>("rules_hash"),
                  grid["rules_hash"].get<std::string>());
    }
}

TEST_F(RegionFlag, BenchTakesItAndSizeAndWrapExcludeIt) {
    EXPECT_GT(std::stod(tileloom("bench " + pipes + " --region -5,5,32x32 --runs 2").out), 0);
    for (const std::string flag : {"--size 8", "--wrap"}) {
        const Ended ended = tileloom("bench " + pipes + " --region 0,0,8x8 " + flag);
        EXPECT_EQ(ended.status, 2);
        EXPECT_TRUE(contains(ended.err, "excludes"));
    }
}

TEST_F(RegionFlag, WhatNeedsAFiniteMapIsRefused) {
    expect_refusal(crypt, "room filling", "--rooms keep");
    expect_refusal(crypt + " --rooms open", "room opening", "--rooms keep");
    folder.write("start.js",
                 "export default { tiles: [{ edges: ['A', 'A', 'A', 'A'] }],\n"
                 "  options: { startCell: { cell: 'topLeft' } } }");
    expect_refusal("start.js", "start.js:2:", "the start cell \"topLeft\"");
    folder.write("row.js", "export default { tiles: [{ edges: ['A', 'B', 'C', 'B'] }] }");
    expect_refusal("row.js", "uniform or periodic background", "add a plain tile");
}

}  // namespace
}  // namespace tileloom::testing
