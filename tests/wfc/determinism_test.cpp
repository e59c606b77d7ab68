#include <gtest/gtest.h>

#include <tileloom/wfc/solve.hpp>

#include "search/patch_solver.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

struct Scene {
    TestRules rules;
    wfc::SolveOptions options;
    std::uint64_t hash;
};

// A change to any of these changes users' maps, and needs a new generator version.
TEST(Determinism, MapsKeepTheirHashesOnAnyNumberOfThreads) {
    const std::vector<Scene> scenes{
        {caves(), {{40, 30}, 1, true}, 0x0dd0f4783dd4282e},
        {caves(), {{40, 30}, 1, false, wfc::Order::scanline}, 0xeb6124fa3da7464f},
        {caves(), {{400, 300}, 2, true}, 0x4b3cbb73e7855e6e},
        {contours(), {{270, 250}, 3, true}, 0x1976f368bdae0b41},
        {colouring(3), {{300, 240}, 4, false}, 0x0d55336d96576a28},
        {corners(3), {{50, 50}, 5, true}, 0x1dd885d6c1013b97},
        {corners(5), {{300, 230}, UINT64_MAX, false}, 0x46893ddfe5da744f},
    };
    for (const Scene& scene : scenes) {
        for (const std::size_t count : {1, 2, 7}) {
            Threads threads(count);
            const auto solved = solve(scene.rules.build(), scene.options, {.executor = &threads});
            EXPECT_EQ(hash_of(solved->tiles), scene.hash) << count << " threads";
        }
    }
}

TEST(Determinism, RoomsKeepTheirHashesOnAnyNumberOfThreads) {
    const wfc::RuleSet set = caves().build();
    const wfc::SolveOptions options{{600, 530}, 8, true};
    const Cells solved = solve(set, options)->tiles;
    const std::vector<std::pair<wfc::RoomHandling, std::uint64_t>> hashes{
        {wfc::RoomHandling::fill, 0x0d2596c7bcd87c27},
        {wfc::RoomHandling::open, 0x4d32d8033be2ba88}};
    for (const auto& [handling, hash] : hashes) {
        for (const std::size_t count : {1, 5}) {
            Threads threads(count);
            Cells tiles = solved;
            ASSERT_TRUE(
                handle_rooms(set, options, {handling, {0}, 15}, tiles, {.executor = &threads}));
            EXPECT_EQ(hash_of(tiles), hash) << count << " threads";
        }
    }
}

TEST(Determinism, EarlierMapsFromTheSameRulesLeaveNoTrace) {
    for (const TestRules& rules : {contours(), corners(5)}) {
        const wfc::RuleSet used = rules.build();
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            wfc::SolveOptions options{
                {20 + 9 * static_cast<int>(seed % 5), 30}, seed, seed % 2 == 0};
            std::vector<double> weights = rules.weights;
            weights[seed] = 50;
            if (seed % 3 != 0) options.constraints.weights = {{{0, 0, 15, 15}, weights}};
            EXPECT_EQ(solve(used, options)->tiles, solve(rules.build(), options)->tiles) << seed;
        }
    }
}

TEST(Determinism, ThreadsMayShareARuleSet) {
    const wfc::RuleSet shared = caves().build();
    const auto options_of = [](std::size_t i) {
        return wfc::SolveOptions{{i < 2 ? 300 : 60, 250}, i};
    };
    std::vector<std::uint64_t> hashes(6);
    Threads(6).run(
        6, [&](std::size_t i) { hashes[i] = hash_of(solve(shared, options_of(i))->tiles); });
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        EXPECT_EQ(hashes[i], hash_of(solve(caves().build(), options_of(i))->tiles));
    }
}

TEST(Determinism, FastPathsMatchTheGeneralOne) {
    for (const TestRules& rules : {caves(), contours(), corners(3, 32), corners(3, 40),
                                   corners(3, 64), corners(3, 65), corners(4, 128), corners(4)}) {
        SCOPED_TRACE(rules.size());
        const wfc::RuleSet set = rules.build();
        const auto& adjacency = wfc::Adjacency::of(set);
        const wfc::TileTables tables(adjacency);
        wfc::Patch patch;
        patch.reset({24, 24}, {.x = true});
        const auto tiles_from = [&](wfc::PatchSolver& solver) {
            EXPECT_EQ(solver.solve(patch, {.seed = 3, .budget = {1'000'000}}),
                      wfc::Outcome::solved);
            std::vector<wfc::TileIndex> tiles(patch.size());
            solver.read(0, tiles);
            return tiles;
        };
        const auto expected = tiles_from(*wfc::PatchSolver::create(adjacency, tables));
        EXPECT_EQ(tiles_from(*wfc::PatchSolver::create_pooled(adjacency, tables, 1 << 30)),
                  expected);
        // With no room, the pool is compacted in the middle of the search.
        EXPECT_EQ(tiles_from(*wfc::PatchSolver::create_pooled(adjacency, tables, 0)), expected);
    }
}

}  // namespace
}  // namespace tileloom::testing
