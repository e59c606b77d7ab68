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

/// Of the cells that have the tag `way`.
std::uint32_t hash_of_ways(const std::string& steps) {
    const Level level = level_of(
        "size: 200x160\ntilesets: {colors: {floor: red, wall: blue}}\nsteps:" + steps, {"way"});
    std::uint32_t hash = 0;
    for (const float cell : level.probes[0].cells()) hash = hash * 31 + (cell > 0 ? 1 : 0);
    return hash;
}

// These are large enough for the searches to take their short cuts. The pins are those of 1.0,
// which takes none.
TEST(LongSearches, GiveThePinnedWays) {
    EXPECT_EQ(hash_of_ways(R"(
  - {automaton: open, fill: 0.55, where: border > 0}
  - {join: open, where: border > 0}
  - {scatter: town, where: open, spacing: 10}
  - {roads: way, between: town, over: open})"),
              957550436U);
    EXPECT_EQ(hash_of_ways(R"(
  - {automaton: open, fill: 0.55, where: border > 0}
  - {join: open, where: border > 0, width: 3, loops: 0.02}
  - {scatter: town, where: open, spacing: 7}
  - {roads: way, between: town, over: open, cost: 1 + 30 * noise(6)})"),
              140097892U);
    EXPECT_EQ(hash_of_ways(R"(
  - {set: way, where: chance(0.1)}
  - {join: way, loops: 1, width: 2, turn_cost: 4, cost: 1 + 9 * noise(5)})"),
              746703094U);
    EXPECT_EQ(hash_of_ways(R"(
  - wfc: {floor: {edges: any}, wall: {edges: any}}
    layer: ground
    tags: {way: floor}
    path: {on: way, at: x % 50 == 3 and y % 50 == 3})"),
              2721496682U);
}

TEST(Examples, AreNotMadeIntoMapsAfterARequestToStop) {
    const Recipe recipe = example_recipe("dungeon");
    const Level level = checked(generate(recipe, 7));
    std::stop_source source;
    source.request_stop();
    EXPECT_EQ(to_map(recipe, level, {.stop = source.get_token()}).error().code,
              ErrorCode::cancelled);
}

}  // namespace
}  // namespace tileloom::testing
