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

}  // namespace
}  // namespace tileloom::testing
