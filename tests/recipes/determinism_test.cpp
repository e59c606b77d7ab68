#include <tileloom/core/random.hpp>
#include <tileloom/formats/plain_grid.hpp>

#include "recipes/support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// Of the plain grid, which has every tile, the walkability and every entity.
std::uint64_t hash_of_level(const Recipe& recipe, const Job& job) {
    std::uint64_t hash = 0;
    const Status written =
        write_plain_grid(recipe, checked(generate(recipe, 7, job)), [&](std::string_view bytes) {
            for (const char byte : bytes)
                hash = derive_seed(hash, static_cast<unsigned char>(byte));
            return Status();
        });
    EXPECT_TRUE(written);
    return hash;
}

// A change here changes users' maps, unless an example itself was edited.
TEST(Examples, GiveThePinnedLevelOnAnyNumberOfThreads) {
    const std::vector<std::pair<std::string, std::uint64_t>> pinned{{"caves", 0x7e9c5d26e5a7664c},
                                                                    {"dungeon", 0xaa5330c47cbc253b},
                                                                    {"endless", 0x9c4d179d128f2cce},
                                                                    {"island", 0x1212438866c24ac6}};
    Threads threads(3);
    for (const auto& [name, hash] : pinned) {
        const Recipe recipe = example_recipe(name, {.size = {{272, 72}}});
        EXPECT_EQ(hash_of_level(recipe, {}), hash) << name;
        EXPECT_EQ(hash_of_level(recipe, {&threads}), hash) << name;
    }
}

}  // namespace
}  // namespace tileloom::testing
