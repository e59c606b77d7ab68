#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <tileloom/formats/merge.hpp>
#include <tileloom/formats/world_file.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

/// Quick to make, with autotiles, tile objects, points and collision that run across borders.
class Merge : public Shell {
protected:
    void SetUp() override {
        std::ofstream(folder / "world.yaml") << R"yaml(tileloom: 1
endless: true
tilesets: [")yaml" TILELOOM_SOURCE_DIR R"yaml(/examples/island/tiles.tsx"]
parameters: {level: 0.45}
steps:
  - {set: walkable, where: noise(7) > level}
  - {paint: sea, tile: sea}
  - {autotile: sand, terrain: sand, where: walkable}
  - {place: sheep, where: walkable, probability: 0.1, quiet: true}
  - {place: spring, where: walkable, probability: 0.1, quiet: true}
entities:
  sheep: {tile: sheep, computed: {weight: random()}}
  spring:
)yaml";
    }

    /// Of -20,-10,40x24: a, b and c cover it, and d overlaps them all.
    void make_shards(const std::string& extension, const std::string& rules = "world.yaml") const {
        for (const auto& [name, region] : {std::pair{"a", "-20,-10,17x24"},
                                           {"b", "-3,-10,23x9"},
                                           {"c", "-3,-1,23x15"},
                                           {"d", "-8,-6,12x12"},
                                           {"whole", "-20,-10,40x24"}}) {
            ASSERT_TRUE(generates(fmt::format("{} --seed {} --region={} -o {}{}", rules, UINT64_MAX,
                                              region, name, extension)));
        }
    }

    void expect_refusal(const std::string& arguments, const std::string& words) const {
        const Ended ended = tileloom("merge " + arguments);
        EXPECT_EQ(ended.status, 1) << arguments;
        EXPECT_NE(ended.err.find(words), std::string::npos) << ended.err;
    }

    /// Moves the single run's outputs aside, so that merged ones can take the same names.
    void set_aside_whole() const {
        ASSERT_EQ(sh("for f in whole*; do mv $f single.$f; done").status, 0);
    }
    void expect_as_single(const std::string& name) const {
        EXPECT_FALSE(contents_of(folder / name).empty()) << name;
        EXPECT_TRUE(contents_of(folder / name) == contents_of(folder / ("single." + name))) << name;
    }

    nlohmann::json content_of_world(const std::string& name) const {
        EXPECT_EQ(tileloom("convert " + name + " world.json").status, 0);
        return nlohmann::json::parse(contents_of(folder / "world.json"));
    }
};

TEST_F(Merge, GivesTheBytesOfASingleRunInAnyOrder) {
    for (const std::string extension : {".json", ".tmj", ".tmx"}) {
        make_shards(extension);
        set_aside_whole();
        for (const std::string order : {"abc", "dcba", "cadbb"}) {
            std::string names;
            for (const char name : order) names += name + extension + ' ';
            const Ended ended = tileloom(fmt::format("merge {}-o whole{}", names, extension));
            ASSERT_EQ(ended.status, 0) << ended.err;
            expect_as_single("whole" + extension);
        }
    }
    expect_as_single("whole.image1.png");
}

TEST_F(Merge, AMapGrowsWhenItIsBothAShardAndTheOutput) {
    make_shards(".tmj");
    set_aside_whole();
    ASSERT_EQ(sh("$T merge a.tmj -o whole.tmj && rm a.* d.* && mv single.whole.tmj single").status,
              0);
    ASSERT_EQ(sh("$T merge . -o whole.tmj && mv single single.whole.tmj").status, 0);
    expect_as_single("whole.tmj");
}

TEST_F(Merge, ObjectsThatWereAddedByHandKeepWhatTheyReferTo) {
    make_shards(".tmj");
    const auto entities_in = [](nlohmann::json& map) -> nlohmann::json& {
        return map["layers"][2]["objects"];
    };
    auto shard = nlohmann::json::parse(contents_of(folder / "c.tmj"));
    const nlohmann::json target = entities_in(shard).back();
    const nlohmann::json reference{{"type", "object"}, {"value", target["id"]}};
    for (const int id : {9000, 9001}) {
        entities_in(shard).push_back(
            {{"id", id},
             {"x", 1},
             {"y", 1},
             {"point", true},
             {"properties",
              {{{"name", "friend"}, {"type", "object"}, {"value", target["id"]}},
               {{"name", "friends"},
                {"type", "list"},
                {"value", nlohmann::json::array({reference})}}}}});
    }
    folder.write("c.tmj", shard.dump());
    EXPECT_EQ(tileloom("merge ?.tmj -o world.db").status, 0);
    ASSERT_EQ(tileloom("merge ?.tmj -o out.tmj").status, 0);
    auto merged = nlohmann::json::parse(contents_of(folder / "out.tmj"));
    std::vector<nlohmann::json> friends;
    for (const auto& object : entities_in(merged)) {
        if (!object["name"].get<std::string>().empty()) continue;
        const auto& properties = object["properties"];
        for (const int id :
             {properties[0]["value"].get<int>(), properties[1]["value"][0]["value"].get<int>()})
            friends.push_back(entities_in(merged).at(id - 1)["name"]);
    }
    EXPECT_EQ(friends, std::vector<nlohmann::json>(4, target["name"]));
}

TEST_F(Merge, TracesOutlinesAcrossTheBorders) {
    std::ofstream(folder / "world.yaml", std::ios::app) << "collision: {as: outlines}\n";
    make_shards(".tmj");
    set_aside_whole();
    ASSERT_EQ(tileloom("merge a.tmj b.tmj c.tmj -o whole.tmj").status, 0);
    expect_as_single("whole.tmj");
    EXPECT_NE(contents_of(folder / "whole.tmj").find("polygon"), std::string::npos);
}

TEST_F(Merge, JoinsTheWindowsOfARuleFileIntoEveryFormat) {
    const std::string rules = word(TILELOOM_SOURCE_DIR "/examples/pipes/pipes.xml");
    make_shards(".json", rules);
    make_shards(".tmx", rules);
    ASSERT_TRUE(generates(
        rules + " --seed 18446744073709551615 --region=-20,-10,40x24 -o whole.csv -o whole.png"));
    set_aside_whole();
    ASSERT_EQ(tileloom("merge ?.json -o whole.json -o whole.csv").status, 0);
    ASSERT_EQ(tileloom("merge ?.tmx -o whole.png -o whole.tmj -o whole.ldtk").status, 0);
    for (const char* name : {"whole.json", "whole.csv", "whole.png"}) expect_as_single(name);
    EXPECT_EQ(sh("rm ?.* && $T render whole.tmj -o 1.png && $T render whole.ldtk -o 2.png && cmp "
                 "1.png 2.png")
                  .status,
              0);
}

TEST_F(Merge, RefusesShardsOfAnotherWorld) {
    for (const std::string extension : {".json", ".tmj"}) {
        ASSERT_TRUE(generates("world.yaml --seed 1 --region 0,0,8x8 -o a" + extension));
        const auto refuse = [&](const std::string& flags, const std::string& words) {
            ASSERT_TRUE(generates(fmt::format("{} -o b{}", flags, extension)));
            expect_refusal(fmt::format("a{0} b{0} -o out{0}", extension), words);
        };
        refuse("world.yaml --seed 2 --region 8,0,8x8",
               "its seed is 2, but that of a" + extension + " is 1");
        refuse("world.yaml --seed 1 --region 8,0,8x8 --set level=0.5", "hash of the recipe");
        refuse(word(TILELOOM_SOURCE_DIR "/examples/pipes/pipes.xml") + " --size 8", "not a window");
        EXPECT_FALSE(fs::exists(folder / ("out" + extension)));
    }
    ASSERT_EQ(sh("sed 's/\"generator_version\": /&9/' a.json > b.json").status, 0);
    expect_refusal("a.json b.json -o out.json", "its generator version is 9");
    expect_refusal("a.json a.tmj -o out.json", "cannot be mixed");
    expect_refusal("a.json -o out.tmj", "has no art");
    expect_refusal("a.json -o out.db", "has no art");
    expect_refusal("a.tmj -o out.json", "make the shards as .json");
}

TEST_F(Merge, NamesGapsAsTheRegionsThatFillThem) {
    make_shards(".json");
    expect_refusal("a.json c.json -o out.json", "--region -3,-10,23x9");
    expect_refusal("a.json --expect=-20,-10,17x30 -o out.json", "--region -20,14,17x6");

    const Ended ended = tileloom("merge a.json c.json --allow-gaps -o out.json");
    ASSERT_EQ(ended.status, 0);
    EXPECT_NE(ended.err.find("warning: the shards leave a gap"), std::string::npos) << ended.err;
    const auto grid = nlohmann::json::parse(contents_of(folder / "out.json"));
    EXPECT_EQ(grid["layers"][0]["rows"][0][17], -1);
    EXPECT_NE(grid["layers"][0]["rows"][0][16], -1);
    EXPECT_EQ(grid["walkable"][0][17], 0);
}

TEST_F(Merge, ReadsAGridAsOtherToolsSaveItAndNamesWhatWasSpoilt) {
    make_shards(".json");
    set_aside_whole();
    auto grid = nlohmann::ordered_json::parse(contents_of(folder / "b.json"));
    const auto save = [&] {
        std::ofstream(folder / "b.json") << "\xEF\xBB\xBF" << grid.dump(1, '\t') << "\r\n";
    };
    save();
    ASSERT_EQ(tileloom("merge a.json b.json c.json -o whole.json").status, 0);
    expect_as_single("whole.json");

    auto& row = grid["layers"][0]["rows"][8];
    row[1] = -1;
    save();
    expect_refusal("?.json -o out.json", "in layer \"sea\" at cell (-2, -2)");
    row[1] = 9999;
    save();
    expect_refusal("b.json -o out.json", "9999 is not from -1 to");
    row.erase(1);
    save();
    expect_refusal("b.json -o out.json", "expected 9 rows of 23 whole numbers");
}

TEST_F(Merge, BakesAWorldFileThatNeedsNoShardAndKeepsItsEdits) {
    make_shards(".tmj");
    ASSERT_EQ(tileloom("merge whole.tmj -o single.db").status, 0);
    ASSERT_EQ(sh("mkdir shards && mv ?.* shards && sed -i 's|\"\\.\\./|&../|' shards/*.tmj").status,
              0);
    ASSERT_EQ(tileloom("merge shards -o world.db").status, 0);
    EXPECT_EQ(content_of_world("world.db"), content_of_world("single.db"));
    EXPECT_GT(content_of_world("world.db")["entities"].size(), 50U);

    const WorldEdits hole{{{"sea", {-20, -10}, Tile{}}}};
    ASSERT_TRUE(WorldFile::open(folder / "world.db")->save(hole));
    ASSERT_EQ(tileloom("merge shards -o world.db").status, 0);
    EXPECT_EQ(content_of_world("world.db")["layers"][0]["rows"][0][0], -1);

    EXPECT_EQ(sh("rm -r shards && $T render single.db --region=-20,-10,40x24 -o 1.png && "
                 "$T render whole.tmj -o 2.png && cmp 1.png 2.png")
                  .status,
              0);
    EXPECT_EQ(sh("$T render single.db -o 1.png && cmp 1.png 2.png").status, 0);
    const Ended converted = sh("$T convert world.db again.tmx && $T render again.tmx -o 3.png");
    EXPECT_EQ(converted.status, 0) << converted.err;
    EXPECT_NE(tileloom("info world.db").err.find("40x24 at (-20, -10)"), std::string::npos);
}

TEST_F(Merge, LeavesAWorldFileAsItWasAfterAFailure) {
    make_shards(".tmj");
    expect_refusal("b.tmj a.tmj -o world.db", "gap");
    EXPECT_EQ(sh("ls -A | grep -e world.db -e .tmp").status, 1);
    expect_refusal("a.tmj -o nowhere/world.db", "nowhere/world.db");
    ASSERT_EQ(sh("echo stale > world.db-journal").status, 0);
    expect_refusal("b.tmj a.tmj -o world.db", "gap");
    EXPECT_FALSE(fs::exists(folder / "world.db"));
    ASSERT_EQ(sh("touch world.db && ln -s world.db link.db").status, 0);
    expect_refusal("b.tmj a.tmj -o link.db", "gap");
    EXPECT_EQ(fs::file_size(folder / "world.db"), 0U);

    ASSERT_EQ(tileloom("merge d.tmj -o world.db").status, 0);
    const std::string before = contents_of(folder / "world.db");
    expect_refusal("b.tmj a.tmj -o world.db", "gap");
    ASSERT_TRUE(generates("world.yaml --seed 1 --region 0,0,8x8 -o other.tmj"));
    expect_refusal("other.tmj -o world.db", "another seed");
    EXPECT_TRUE(contents_of(folder / "world.db") == before);
}

TEST_F(Merge, KeepsTheWorldThatAnotherMergeMadeMeanwhile) {
    make_shards(".tmj");
    const auto area_after = [&](const char* second, bool succeeds) {
        fs::remove(folder / "world.db");
        const auto read = [&](const fs::path& path, std::size_t most_bytes) {
            if (!fs::exists(folder / "world.db")) {
                EXPECT_EQ(tileloom("merge c.tmj -o world.db").status, 0);
            }
            return read_file(path, most_bytes);
        };
        const std::array shards{folder / "b.tmj", folder / second};
        EXPECT_EQ(bake_shards(shards, folder / "world.db", {.read = read}).has_value(), succeeds);
        return *WorldFile::open(folder / "world.db")->baked_area();
    };
    EXPECT_EQ(area_after("missing.tmj", false), (Rect{-3, -1, 23, 15}));
    EXPECT_EQ(area_after("b.tmj", true), (Rect{-3, -10, 23, 24}));
}

TEST_F(Merge, TheBakeScriptResumesAfterAWorkerIsKilled) {
    ASSERT_TRUE(generates("world.yaml --seed 5 --region=-20,-10,40x24 -o whole.tmj"));
    set_aside_whole();
    // The first run of one shard is killed with its output begun.
    std::ofstream(folder / "worker") << R"sh(#!/bin/sh
echo "$5" >> runs
if [ "$5" = --region=-4,-10,16x16 ] && mkdir killed 2>/dev/null; then
    "$T" "$1" "$2" "$3" "$4" --region=-4,-10,4000x4000 "$9" &
    until [ -n "$(ls -A whole.tmj.shards/2)" ]; do sleep 0.01; done
    kill -KILL $! $$
fi
exec "$T" "$@"
)sh";
    const auto run = [&](const std::string& seed) {
        return sh("chmod +x worker; TILELOOM=./worker SHARD_SIZE=16 " +
                  word(TILELOOM_SOURCE_DIR "/scripts/bake") + " world.yaml " + seed +
                  " -20,-10,40x24 whole.tmj --jobs 2");
    };
    const Ended first = run("5");
    EXPECT_EQ(first.status, 1) << first.err;
    EXPECT_FALSE(fs::exists(folder / "whole.tmj"));
    EXPECT_NE(run("6").err.find("other rules or settings"), std::string::npos);
    ASSERT_EQ(sh("sed -i s/0.45/0.46/ world.yaml").status, 0);
    EXPECT_NE(run("5").err.find("other rules or settings"), std::string::npos);
    ASSERT_EQ(sh("sed -i s/0.46/0.45/ world.yaml && rm -r whole.tmj.shards/5").status, 0);

    const Ended second = run("5");
    ASSERT_EQ(second.status, 0) << second.err;
    expect_as_single("whole.tmj");
    EXPECT_EQ(sh("grep region runs | grep -vc 1x1$").out, "8\n");
    EXPECT_FALSE(fs::exists(folder / "whole.tmj.shards"));
}

}  // namespace
}  // namespace tileloom::testing
