#include "desktop/desktop.hpp"

namespace tileloom::testing {
namespace {

using Offscreen = Desktop;

TEST_F(Offscreen, AsksForTheThreadThatAWindowHoldsAndLeavesItsTexturesAlone) {
    const Ended ended =
        sh("xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' " + word(TILELOOM_BESIDE_WINDOW));
    EXPECT_EQ(ended.status, 0) << ended.err;
    EXPECT_EQ(ended.out,
              "another OpenGL context is current on this thread\n"
              "another OpenGL context is current on this thread\n"
              "done\n"
              "the game's texture is there\n");
}

}  // namespace
}  // namespace tileloom::testing
