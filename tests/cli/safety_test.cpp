// Files from strangers, and writes that go wrong.
#include <unistd.h>

#include <csignal>

#include "shell.hpp"

namespace tileloom::testing {
namespace {

class Safety : public Shell {
protected:
    void SetUp() override { fs::create_directory(folder / "out"); }

    void write_map(const std::string& layer, const std::string& image) const {
        const std::string cells = R"(" width="1" height="1"><data encoding="csv">1</data></layer>)";
        folder.write("map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name=")" +
                                    layer + R"(" tilewidth="8" tileheight="8">
            <image width="8" height="8" source=")" +
                                    image + R"("/></tileset>
            <layer name="ground)" + cells +
                                    R"(<layer name=")" + layer + cells + "</map>");
    }

    const std::string coast = word(example("coast/rules.js"));
};

TEST_F(Safety, NamesInAFileLeadNoOutputOutOfItsFolder) {
    for (const char* name : {"../up", "/../../up", R"(..\up)", "$(touch up)"}) {
        write_map(name, example("coast/tiles.png").string());
        for (const char* output : {"a.csv", "a.ldtk", "a.world", "a.tmj"})
            EXPECT_EQ(tileloom(std::string("convert map.tmx out/") + output).status, 0) << output;
        EXPECT_EQ(folder.names(), (std::set<std::string>{"map.tmx", "out"})) << name;
    }
    EXPECT_TRUE(fs::exists(folder / "out/a..._up.csv"));
}

TEST_F(Safety, ALinkWhereACompanionFileGoesIsReplacedAndNotFollowed) {
    write_map("top", "none.png");
    folder.write("precious", "old");
    fs::create_symlink("../precious", folder / "out/a.top.csv");
    EXPECT_EQ(tileloom("convert map.tmx out/a.csv").status, 0);
    EXPECT_EQ(contents_of(folder / "precious"), "old");
    EXPECT_EQ(contents_of(folder / "out/a.top.csv"), "0\n");
}

TEST_F(Safety, AFileCannotMakeItWaitForAPipeOrReadADevice) {
    ASSERT_EQ(sh("mkfifo pipe").status, 0);
    for (const char* image : {"pipe", "/dev/zero"}) {
        write_map("top", image);
        const Ended ended = sh("timeout -s KILL 60 \"$T\" render map.tmx -o a.png");
        EXPECT_EQ(ended.status, 1);
        EXPECT_TRUE(contains(ended.err, "it is a pipe or a device"));
    }
}

TEST_F(Safety, AKillDuringAWriteLeavesTheEarlierOutput) {
    folder.write("map.csv", "old");
    const Ended ended = sh("\"$T\" generate " + coast + " --size 16384 -o map.csv & " +
                           "until ls .tileloom-* || ! kill -0 $!; do sleep 0.02; done; " +
                           "kill -KILL $!; wait $!");
    EXPECT_EQ(ended.status, 128 + SIGKILL);
    EXPECT_EQ(contents_of(folder / "map.csv"), "old");
}

TEST_F(Safety, AFullDiskIsNamed) {
    fs::create_symlink("/dev/full", folder / "full.tmj");
    folder.write("map.csv", "old");
    const Ended ended = tileloom("generate " + coast + " -o map.csv -o full.tmj");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.err, "full.tmj: error: cannot write the file: No space left"));
    EXPECT_EQ(contents_of(folder / "map.csv"), "old");
}

TEST_F(Safety, AReadOnlyFolderIsNamed) {
    folder.write("out/map.csv", "old");
    // Root would write there regardless.
    const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
    if (sh(as_user + "true").status != 0) GTEST_SKIP() << "root cannot give up its powers here";
    const Ended ended = sh("chmod a-w out; " + as_user + "\"$T\" generate " + coast +
                           " -o out/map.csv; status=$?; chmod u+w out; exit $status");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.err, "map.csv: error: cannot write the file: Permission denied"));
    EXPECT_EQ(contents_of(folder / "out/map.csv"), "old");
}

}  // namespace
}  // namespace tileloom::testing
