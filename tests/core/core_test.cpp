#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/portable_math.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const double degrees = i * 0.37;
        const Vec2 unit = portable::direction(degrees);
        EXPECT_NEAR(unit.x, std::cos(degrees * std::numbers::pi / 180), 1e-14);
        EXPECT_NEAR(unit.y, std::sin(degrees * std::numbers::pi / 180), 1e-14);
        EXPECT_NEAR(portable::degrees_of(unit * 3), std::remainder(degrees, 360), 1e-12);
        const double power = std::exp(i * 0.013);
        EXPECT_NEAR(portable::exp(i * 0.013) / power, 1, 1e-13);
        EXPECT_NEAR(portable::log(power), i * 0.013, 1e-13);
        EXPECT_NEAR(portable::pow(power, 1.7) / std::pow(power, 1.7), 1, 1e-13);
    }
    EXPECT_EQ(portable::direction(-270), (Vec2{0, 1}));
    EXPECT_EQ(portable::pow(-2, 3), -8);
    EXPECT_EQ(portable::pow(0, 0.5), 0);
    EXPECT_TRUE(std::isnan(portable::pow(-2, 0.5)));
}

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
