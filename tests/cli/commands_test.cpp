#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

const std::string crypt = word(example("crypt/rules.js"));
const std::string pipes = word(example("pipes/pipes.xml"));
const std::string chequerboard =
    "{ tiles: [{ name: 'black', edges: ['a', 'a', 'b', 'b'] }, { name: 'white', edges: ['b', 'b', "
    "'a', 'a'] }] }";
const std::string dominoes = "{ tiles: [{ edges: ['o', 'x', 'o', 'o'], symmetry: 'rotate' }] }";

using Commands = Shell;

TEST_F(Commands, BadUsageIsExit2) {
    for (const char* flags :
         {"", "-o map.gif", "-o a.csv --size 0", "-o a.csv --size 3x", "-o a.csv --size 2.5",
          "-o a.csv --size 99999", "-o a.csv --seed -1", "-o a.csv --seed 18446744073709551616",
          "-o a.csv --wrap --no-wrap", "-o a.csv --rooms shut", "-o a.csv --threads 0",
          "-o a.csv --colour red", "-o a.csv extra.js"}) {
        const Ended ended = tileloom("generate " + pipes + " " + flags);
        EXPECT_EQ(ended.status, 2) << flags;
        EXPECT_TRUE(contains(ended.err, "error: "));
    }
    EXPECT_EQ(tileloom("").status, 2);
    EXPECT_EQ(tileloom("generat x").status, 2);
    EXPECT_TRUE(contains(tileloom("generate --help").out, "--tile-size"));
    EXPECT_TRUE(contains(tileloom("--version").out, "generator 1"));
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(Commands, EachFailureHasItsStatusAndLeavesTheOldFile) {
    folder.write("map.csv", "old");
    folder.write("broken.js", "{ tiles: [}");
    folder.write("board.js", chequerboard);
    folder.write("dominoes.js", dominoes);
    const auto names = folder.names();
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"missing.js", 1, "missing.js: error: cannot read"},
        {"broken.js", 1, "broken.js:1:11: error"},
        {"board.js -o nowhere/map.png", 1, "there is no folder"},
        {"board.js --size 9000 -o map.png", 1, "would pass the limit"},
        {"board.js --size 5", 3, "wrapping at this size is the cause"},
        {"dominoes.js --size 25", 4, "within the budget"},
    };
    for (const auto& [arguments, status, message] : cases) {
        const Ended ended = tileloom("generate -o map.csv " + arguments);
        EXPECT_EQ(ended.status, status) << arguments;
        EXPECT_TRUE(contains(ended.err, message));
        EXPECT_TRUE(contains(ended.err, "map.csv was left unchanged."));
        EXPECT_EQ(contents_of(folder / "map.csv"), "old");
        EXPECT_EQ(folder.names(), names);
    }
    EXPECT_TRUE(generates("board.js --size 5 --no-wrap -o map.csv"));
}

TEST_F(Commands, AFlagThatWouldDoNothingIsRefused) {
    const std::string cave = word(example("dig/cave.tmx"));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"view " + cave + " --size 9", "--size is only for rules"},
        {"generate " + word(example("caves/recipe.yaml")) + " --rooms fill -o a.csv",
         "has no parameter \"rooms\""},
        {"generate " + pipes + " --tile-size 5 -o a.png", "leave out the tile size"},
        {"learn " + cave + " --wangset cave --layer rock -o a.yaml", "--layer"}};
    for (const auto& [arguments, message] : cases) {
        const Ended ended = tileloom(arguments);
        EXPECT_NE(ended.status, 0);
        EXPECT_TRUE(contains(ended.err, message));
    }
}

TEST_F(Commands, AWriteThatFailsHalfwayReplacesNoFile) {
    folder.write("small.csv", "old");
    const Ended ended =
        sh("ulimit -f 64 && \"$T\" generate " + pipes + " --size 80 -o small.csv -o large.png");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.err, "large.png: error: cannot write"));
    EXPECT_EQ(contents_of(folder / "small.csv"), "old");
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_F(Commands, ATerminatedRunLeavesNothingBehind) {
    const auto expect_clean_end = [&](int number) {
        const Ended ended =
            sh("env --default-signal \"$T\" generate " + pipes + " --size 16384 -o map.csv & " +
               "until ls .tileloom-* || ! kill -0 $!; do sleep 0.02; done; kill -" +
               std::to_string(number) + " $!; wait $!");
        EXPECT_EQ(ended.status, 128 + number);
        EXPECT_TRUE(folder.names().empty());
    };
    expect_clean_end(SIGTERM);
    expect_clean_end(SIGHUP);
}

TEST_F(Commands, AnOutputNeverReplacesAnInput) {
    folder.write("rules.json", chequerboard);
    fs::copy(example("crypt/tiles.png"), folder / "tiles.png");
    EXPECT_EQ(tileloom("generate rules.json -o ./rules.json").status, 1);
    EXPECT_EQ(
        tileloom("generate rules.json --tileset tiles.png --tile-size 16 -o tiles.png").status, 1);
    EXPECT_EQ(contents_of(folder / "rules.json"), chequerboard);
    EXPECT_EQ(contents_of(folder / "tiles.png"), contents_of(example("crypt/tiles.png")));
}

TEST_F(Commands, ThePrintedSeedMakesTheSameFilesOnAnyThreadCount) {
    const std::string job = "generate " + crypt + " --size=300x280 -o map.json -o map.tmx -q";
    const Ended first = tileloom(job + " --threads 1");
    ASSERT_TRUE(first.err.starts_with("seed "));
    const std::string files = contents_of(folder / "map.json") + contents_of(folder / "map.tmx");
    ASSERT_EQ(
        tileloom(job + " --threads 5 --seed=" + std::to_string(std::stoull(first.err.substr(5))))
            .err,
        "");
    EXPECT_TRUE(contents_of(folder / "map.json") + contents_of(folder / "map.tmx") == files);
}

TEST_F(Commands, BenchPrintsOneNumberAndWritesNothing) {
    const Ended ended = tileloom("bench " + crypt + " --runs 3 --seed 1");
    EXPECT_GT(nlohmann::json::parse(ended.out).get<double>(), 0);
    EXPECT_EQ(nlohmann::json::parse(tileloom("bench " + crypt + " --runs 3 --json").out)["runs"],
              3);
    EXPECT_TRUE(folder.names().empty());
    folder.write("board.js", chequerboard);
    EXPECT_EQ(tileloom("bench board.js --size 3").status, 3);
}

TEST_F(Commands, CheckFailsOnErrorsAndOnWarningsOnlyWhenStrict) {
    folder.write("dead.js", "{ tiles: [{ edges: ['a', 'b', 'a', 'a'] }] }");
    folder.write("typo.js",
                 "{ tiles: [{ edges: ['a', 'a', 'a', 'a'], exceptions: { up: ['x'] } }] }");
    EXPECT_EQ(tileloom("check --strict " + crypt).status, 0);
    EXPECT_EQ(tileloom("check dead.js").status, 1);
    EXPECT_TRUE(contains(tileloom("check dead.js").out, "dead.js: 1 tile, 2 errors, 0 warnings"));
    EXPECT_EQ(tileloom("check typo.js").status, 0);
    EXPECT_EQ(tileloom("check typo.js --strict").status, 1);
    EXPECT_TRUE(
        contains(tileloom("generate dead.js -o a.csv").err, "dead.js:1:11: error: nothing fits"));
}

TEST_F(Commands, LongWorkShowsProgressOnATerminalOnly) {
    if (sh("command -v script").status != 0) GTEST_SKIP() << "script is not installed";
    // The rules arrive late through a pipe, so the run counts as long on any machine.
    const std::string slow =
        "(sleep 1; cat " + pipes + ") | \"$T\" generate /dev/stdin --size 300 -o a.csv";
    folder.write("slow.sh", slow);
    EXPECT_TRUE(contains(sh("script -qec 'sh slow.sh' /dev/null").out, "% solving"));
    EXPECT_EQ(sh(slow).err.find('%'), std::string::npos);
}

TEST_F(Commands, AMapThatLacksAMistypedTileComesWithAWarning) {
    folder.write("typo.js",
                 "{ tiles: [{ edges: ['a', 'a', 'a', 'a'] }, { edges: ['a', 'b', 'a', 'a'] }] }");
    const Ended ended = tileloom("generate typo.js -o v1:a.tmx");
    EXPECT_EQ(ended.status, 0);
    EXPECT_TRUE(contains(ended.err, "typo.js:1:44: warning: nothing fits"));
    EXPECT_TRUE(contains(contents_of(folder / "v1:a.tmx"), "./v1:a.tiles.png"));
}

}  // namespace
}  // namespace tileloom::testing
