// `generate --into`, which adds a level to an LDtk project.
#include <tileloom/formats/map_file.hpp>

#include "shell.hpp"

namespace tileloom::testing {
namespace {

/// The recipe stamps the project's only level, so the project is one of its inputs.
class IntoAProject : public Shell {
protected:
    void SetUp() override {
        folder.write("hut.yaml", recipe("3x2", ""));
        ASSERT_TRUE(generates("hut.yaml --seed 1 -o world.ldtk"));
        folder.write(
            "town.yaml",
            recipe(
                "8x6",
                "  - {pick: hut, where: x == 3 and y == 3}\n  - {stamp: world.ldtk, at: hut}\n"));
        before = contents_of(folder / "world.ldtk");
    }

    static std::string recipe(const std::string& size, const std::string& more) {
        return "tileloom: 1\nsize: " + size + "\ntilesets: " + example("caves/tiles.tsx").string() +
               "\nsteps:\n  - {paint: ground, tile: 1}\n" + more;
    }

    std::vector<std::string> levels_of(const std::string& project) const {
        std::vector<std::string> names;
        const Result<MapFile> file = load_map_file(folder / project);
        for (const Map& level : file->maps) names.push_back(level.name);
        return names;
    }

    using Names = std::vector<std::string>;
    std::string before;
};

TEST_F(IntoAProject, AddsALevelAndASecondRunChangesNothing) {
    for (const char* name : {" --level Town", ""}) {
        ASSERT_TRUE(generates(std::string("town.yaml --seed 2 --into world.ldtk") + name));
        const std::string once = contents_of(folder / "world.ldtk");
        ASSERT_TRUE(generates(std::string("town.yaml --seed 2 --into world.ldtk") + name));
        EXPECT_TRUE(contents_of(folder / "world.ldtk") == once) << name;
    }
    EXPECT_EQ(levels_of("world.ldtk"), (Names{"Level_0", "Town", "Seed_2"}));
}

TEST_F(IntoAProject, AnotherProjectAmongTheOutputsTakesItsPlace) {
    ASSERT_TRUE(generates("town.yaml --seed 2 --into world.ldtk -o copy.ldtk -o town.tmx"));
    EXPECT_EQ(levels_of("copy.ldtk"), (Names{"Level_0", "Seed_2"}));
    EXPECT_EQ(levels_of("town.tmx").size(), 1U);
    EXPECT_TRUE(contents_of(folder / "world.ldtk") == before);
}

TEST_F(IntoAProject, AFailureLeavesTheProjectAsItWas) {
    const std::set<std::string> names = folder.names();
    EXPECT_TRUE(contains(tileloom("generate town.yaml -o world.ldtk").err, "--into"));
    EXPECT_EQ(tileloom("generate town.yaml --into world.ldtk --level ''").status, 1);
    EXPECT_EQ(tileloom("generate town.yaml --into none.ldtk").status, 1);
    EXPECT_EQ(tileloom("generate town.yaml --level Town -o a.ldtk").status, 2);
    EXPECT_EQ(tileloom("generate town.yaml").status, 2);
    EXPECT_TRUE(contents_of(folder / "world.ldtk") == before);
    EXPECT_EQ(folder.names(), names);
}

}  // namespace
}  // namespace tileloom::testing
