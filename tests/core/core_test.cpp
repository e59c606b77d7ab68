#include <gtest/gtest.h>

#include <set>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom {
namespace {

TEST(Geometry, NegativeCoordinatesFloor) {
    EXPECT_EQ(floor_div(-1, 32), -1);
    EXPECT_EQ(floor_mod(-1, 32), 31);
    EXPECT_EQ(floor_div(-32, 32), -1);
    EXPECT_EQ(floor_mod(-32, 32), 0);
    EXPECT_EQ(floor_div(33, 32), 1);
}

TEST(Geometry, RectanglesThatOnlyTouchDoNotIntersect) {
    EXPECT_TRUE(intersection({0, 0, 4, 4}, {4, 0, 4, 4}).empty());
    EXPECT_EQ(intersection({-2, -2, 4, 4}, {1, 0, INT32_MAX, 9}), (Rect{1, 0, 1, 2}));
}

TEST(Random, MatchesThePublishedSplitMix64Sequence) {
    Random random(1234567);
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Random, NearbySeedsAndPositionsGiveDistinctStreams) {
    std::set<std::uint64_t> seeds;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        for (int y = -8; y < 8; ++y) {
            for (int x = -8; x < 8; ++x) seeds.insert(derive_seed(seed, Point{x, y}));
        }
    }
    EXPECT_EQ(seeds.size(), 16U * 16 * 16);
}

TEST(Diagnostic, GivesPlaceCauseAndRemedy) {
    Error error(ErrorCode::invalid_input, "cause", "remedy", {"crypt.json", 41, 18});
    error.details = {"detail"};
    EXPECT_EQ(to_string(error), "crypt.json:41:18: error: cause\n  detail\n  hint: remedy");
    EXPECT_EQ(to_string({.message = "cause", .severity = Severity::warning}), "warning: cause");
}

}  // namespace
}  // namespace tileloom
