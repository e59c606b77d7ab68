#include "support/files.hpp"

#include <tileloom/formats/files.hpp>

namespace tileloom::testing {
namespace {

TEST(OutputFiles, NothingChangesUntilTheCommit) {
    const Scratch folder;
    folder.write("old.txt", "before");
    {
        OutputFiles files;
        ASSERT_TRUE((*files.open(folder / "old.txt"))("after"));
        ASSERT_TRUE((*files.open(folder / "new.txt"))("after"));
    }
    EXPECT_EQ(folder.names(), std::set<std::string>{"old.txt"});
    EXPECT_EQ(contents_of(folder / "old.txt"), "before");
}

TEST(OutputFiles, ACommitKeepsLinksAndPermissions) {
    const Scratch folder;
    folder.write("real.txt", "before");
    constexpr auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder / "real.txt", owner_only);
    fs::create_symlink("real.txt", folder / "link.txt");

    OutputFiles files;
    ASSERT_TRUE((*files.open(folder / "link.txt"))("after"));
    ASSERT_TRUE(files.commit());
    EXPECT_TRUE(fs::is_symlink(folder / "link.txt"));
    EXPECT_EQ(contents_of(folder / "real.txt"), "after");
    EXPECT_EQ(fs::status(folder / "real.txt").permissions(), owner_only);
    EXPECT_EQ(folder.names().size(), 2U);
}

TEST(OutputFiles, ACompanionDoesNotReplaceWhatCameMeanwhile) {
    const Scratch folder;
    for (const std::string theirs : {"ours", "theirs"}) {
        OutputFiles files;
        ASSERT_TRUE((*files.open_companion(folder / theirs))("ours"));
        folder.write(theirs, theirs);
        EXPECT_EQ(files.commit().has_value(), theirs == "ours");
        EXPECT_EQ(contents_of(folder / theirs), theirs);
    }
}

/// Both names are free when the commit checks them, as they are for two runs that race.
TEST(OutputFiles, ACompanionDoesNotReplaceWhatCameDuringTheCommit) {
    const Scratch folder;
    OutputFiles files;
    ASSERT_TRUE((*files.open_companion(folder / "sheet"))("first"));
    ASSERT_TRUE((*files.open_companion(folder / "sheet"))("second"));
    EXPECT_FALSE(files.commit());
    EXPECT_EQ(contents_of(folder / "sheet"), "first");
}

TEST(OutputFiles, TheFolderOfAProjectsLevelsComesWithTheCommit) {
    const Scratch folder;
    OutputFiles files;
    ASSERT_TRUE(files.open(folder / "cave.ldtk"));
    ASSERT_TRUE((*files.open_companion(folder / "cave/one.ldtkl"))("one"));
    EXPECT_FALSE(fs::exists(folder / "cave"));
    ASSERT_TRUE(files.commit());
    EXPECT_EQ(contents_of(folder / "cave/one.ldtkl"), "one");
}

TEST(OutputFiles, ThereMayBeMoreThanCanBeOpenAtOnce) {
    const Scratch folder;
    OutputFiles files;
    std::vector<ByteSink> sinks;
    for (int index = 0; index < 100; ++index) {
        sinks.push_back(*files.open(folder / std::to_string(index)));
        ASSERT_TRUE(sinks.back()("first "));
    }
    ASSERT_TRUE(sinks.front()("second"));
    ASSERT_TRUE(files.commit());
    EXPECT_EQ(contents_of(folder / "0"), "first second");
    EXPECT_EQ(contents_of(folder / "99"), "first ");
    EXPECT_EQ(folder.names().size(), 100U);
}

TEST(OutputFiles, AFolderOrAMissingOneIsRefusedAtOnce) {
    const Scratch folder;
    OutputFiles files;
    EXPECT_TRUE(contains(files.open(folder.path()).error().message, "it is a folder"));
    EXPECT_TRUE(contains(files.open(folder / "no/map.csv").error().message, "there is no folder"));
}

TEST(ReadFile, TellsAMissingFileFromOneTooLarge) {
    const Scratch folder;
    folder.write("five", "12345");
    EXPECT_EQ(*read_file(folder / "five", 5), "12345");
    EXPECT_EQ(read_file(folder / "five", 4).error().code, ErrorCode::invalid_input);
    EXPECT_EQ(read_file(folder / "none", 4).error().code, ErrorCode::io);
    EXPECT_EQ(read_file(folder.path(), 4).error().code, ErrorCode::io);
}

}  // namespace
}  // namespace tileloom::testing
