// Runs that are interrupted or killed. Most are held up by a pipe that nobody opens, so that they
// could never end by looking out for a request to stop.
#include <csignal>

#include "shell.hpp"

namespace tileloom::testing {
namespace {

class Interrupts : public Shell {
protected:
    void SetUp() override {
        folder.write("land.yaml", R"yaml(tileloom: 1
endless: true
size: 8x8
tilesets: {colors: {sea: "#0000ff", land: "#00ff00"}}
steps:
  - {paint: ground, tile: {land: noise(5) > 0.5, sea: noise(5) <= 0.5}}
)yaml");
        ASSERT_TRUE(generates("land.yaml --seed 1 --region 0,0,64x64 -o west.tmj"));
        ASSERT_TRUE(generates("land.yaml --seed 1 --region 64,0,64x64 -o east.tmj"));
        ASSERT_EQ(sh("mkfifo stuck.png stuck.json").status, 0);
        folder.write("old.png", "old");
        folder.write("old.json", "old");
    }

    /// Starts the program, and runs `then` with its id in $p once a file matches `sign`.
    Ended while_running(const std::string& arguments, const std::string& sign,
                        const std::string& then) const {
        return sh("env --default-signal $T " + arguments + " & p=$!; until ls " + sign +
                  " || ! kill -0 $p; do sleep 0.01; done 2>/dev/null; " + then);
    }

    /// It reads one shard again and again, and so stays in its transaction.
    Ended signal_merge(const std::string& journal, const std::string& signal) const {
        return while_running("merge $(yes east.tmj | head -20000) -o world.db", journal,
                             "kill -" + signal + " $p; wait $p");
    }
};

TEST_F(Interrupts, EveryCommandEndsByTheSignalAndLeavesAllAsItWas) {
    const std::set<std::string> names = folder.names();
    const std::string pictures = " -o old.png -o stuck.png";
    for (const std::string& command :
         {"generate land.yaml" + pictures, "render west.tmj" + pictures,
          "convert west.tmj -o new.ldtk" + pictures, "merge west.tmj east.tmj" + pictures,
          "sweep land.yaml --runs 2" + pictures, "inspect land.yaml --show x" + pictures,
          "import " + word(example("dig/tiles.png")) + " --tile-size 16 --layout plain" + pictures,
          std::string("collide west.tmj -o old.json -o stuck.json")}) {
        // `timeout` sends its signal twice.
        const Ended ended =
            while_running(command, ".tileloom-*-1.tmp", "kill -INT $p; kill -INT $p; wait $p");
        EXPECT_EQ(ended.status, 128 + SIGINT) << command << "\n" << ended.err;
        EXPECT_EQ(folder.names(), names) << command;
        EXPECT_EQ(contents_of(folder / "old.png") + contents_of(folder / "old.json"), "oldold");
    }
}

TEST_F(Interrupts, TheNextRunRemovesWhatAKillLeft) {
    const std::set<std::string> names = folder.names();
    while_running("generate land.yaml -o old.png -o stuck.png", ".tileloom-*-1.tmp",
                  "kill -KILL $p; wait $p");
    ASSERT_NE(folder.names(), names);
    // As version 1.0 named them.
    folder.write(".tileloom-0123abcd.tmp", "");
    folder.write(".tileloom-0123abcd.tmp-journal", "");
    folder.write(".tileloom-notes.tmp", "mine");
    ASSERT_TRUE(generates("land.yaml -o old.json"));
    EXPECT_TRUE(fs::remove(folder / ".tileloom-notes.tmp"));
    EXPECT_EQ(folder.names(), names);
}

TEST_F(Interrupts, ARunLeavesTheFilesOfOneThatIsStillGoing) {
    const Ended ended =
        while_running("generate land.yaml --seed 1 -o old.png -o stuck.png", ".tileloom-*-1.tmp",
                      "$T generate land.yaml -o old.json; cat stuck.png > piped.png; wait $p");
    EXPECT_EQ(ended.status, 0) << ended.err;
    EXPECT_EQ(contents_of(folder / "old.png"), contents_of(folder / "piped.png"));
}

TEST_F(Interrupts, AMergeIntoANewWorldLeavesNothing) {
    std::set<std::string> names = folder.names();
    EXPECT_EQ(signal_merge(".tileloom-*-journal", "INT").status, 128 + SIGINT);
    EXPECT_EQ(folder.names(), names);

    EXPECT_EQ(signal_merge(".tileloom-*-journal", "KILL").status, 128 + SIGKILL);
    ASSERT_EQ(tileloom("merge west.tmj -o world.db").status, 0);
    names.insert("world.db");
    EXPECT_EQ(folder.names(), names);
}

TEST_F(Interrupts, AMergeIntoAWorldThatExistsIsRolledBack) {
    ASSERT_EQ(tileloom("merge west.tmj -o world.db").status, 0);
    const std::set<std::string> names = folder.names();
    const std::string world = contents_of(folder / "world.db");
    EXPECT_EQ(signal_merge("world.db-journal", "INT").status, 128 + SIGINT);
    EXPECT_EQ(folder.names(), names);
    EXPECT_TRUE(contents_of(folder / "world.db") == world);

    EXPECT_EQ(signal_merge("world.db-journal", "KILL").status, 128 + SIGKILL);
    ASSERT_EQ(tileloom("render world.db -o old.png").status, 0);
    EXPECT_EQ(folder.names(), names);
    EXPECT_TRUE(contents_of(folder / "world.db") == world);
}

}  // namespace
}  // namespace tileloom::testing
