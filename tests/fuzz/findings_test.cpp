#include "support/files.hpp"
#include "targets.hpp"

namespace tileloom::testing {
namespace {

TEST(Fuzzing, NoInputThatWasFoundBreaksAPromiseAgain) {
    int count = 0;
    for (const auto& entry :
         fs::directory_iterator(fs::path(TILELOOM_SOURCE_DIR) / "tests/fuzz/findings")) {
        const std::string name = entry.path().filename().string();
        EXPECT_EQ(try_input(name.substr(0, name.find('-')), contents_of(entry.path())), "") << name;
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST(Fuzzing, NoFixtureBreaksAPromise) {
    int count = 0;
    for (const auto& entry : fs::directory_iterator(example("../tests/fixtures/cases"))) {
        const fs::path kind = entry.path().extension();
        if (kind != ".tmx" && kind != ".ldtk") continue;
        EXPECT_EQ(try_input("tiled", contents_of(entry.path())), "") << entry.path();
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST(Fuzzing, NoFileThatIsCutShortBreaksAPromise) {
    const std::vector<std::pair<const char*, fs::path>> files{
        {"recipe", example("dungeon/recipe.yaml")},
        {"rules", example("crypt/rules.js")},
        {"rules", example("pipes/pipes.xml")},
        {"tiled", example("../tests/fixtures/tiled/everything.tmx")},
        {"ldtk", example("../tests/fixtures/cases/ldtk-stacked-tiles.ldtk")}};
    for (const auto& [target, path] : files) {
        const std::string bytes = contents_of(path);
        ASSERT_FALSE(bytes.empty()) << path;
        for (std::size_t part = 0; part <= 60; ++part)
            EXPECT_EQ(try_input(target, bytes.substr(0, bytes.size() * part / 60)), "")
                << path << part;
    }
}

}  // namespace
}  // namespace tileloom::testing
