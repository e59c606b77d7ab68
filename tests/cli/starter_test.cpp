#include <fmt/core.h>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

using Starter = Shell;

TEST_F(Starter, MakesTheMapOfItsExample) {
    for (const std::string name : {"caves", "dungeon", "island"}) {
        ASSERT_EQ(tileloom(fmt::format("new 'my games'/{0} --example {0}", name)).status, 0);
        EXPECT_TRUE(generates("'my games'/" + name + "/recipe.yaml --seed 1 -o ours.png"));
        EXPECT_TRUE(generates(word(example(name + "/recipe.yaml")) + " --seed 1 -o theirs.png"));
        EXPECT_TRUE(contents_of(folder / "ours.png") == contents_of(folder / "theirs.png"));
        EXPECT_FALSE(
            contains(contents_of(folder / ("my games/" + name + "/recipe.yaml")), "examples/"));
    }
}

TEST_F(Starter, NeverWritesOverWork) {
    folder.write("game/recipe.yaml", "mine");
    EXPECT_EQ(tileloom("new game").status, 1);
    EXPECT_EQ(tileloom("new game/recipe.yaml").status, 1);
    EXPECT_EQ(contents_of(folder / "game/recipe.yaml"), "mine");
}

TEST_F(Starter, BashCompletesCommandsFlagsAndChoices) {
    folder.write("try", R"(source <("$T" completions bash)
COMP_WORDS=(tileloom "$@") COMP_CWORD=$#
_tileloom tileloom "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo -n "${COMPREPLY[*]}")");
    EXPECT_EQ(sh("bash try gen").out, "generate");
    EXPECT_EQ(sh("bash try generate a.yaml --no").out, "--no-wrap");
    EXPECT_EQ(sh("bash try render --backend w").out, "webgpu");
    EXPECT_EQ(sh("bash try completions z").out, "zsh");
    EXPECT_EQ(sh("bash try render ma").out, "");
}

TEST_F(Starter, TheManualHasEveryCommand) {
    const std::string page = tileloom("manual").out;
    for (const char* part :
         {".SS generate", ".SS new", R"(\-\-reroll\fR \fI\&X,Y,WxH)", "Exit status"})
        EXPECT_TRUE(contains(page, part));
}

}  // namespace
}  // namespace tileloom::testing
