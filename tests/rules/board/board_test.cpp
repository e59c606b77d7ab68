#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/board.hpp>

namespace tileloom::rules {
namespace {

TEST(Raster, ReadingOffItsAreaRepeatsTheBorder) {
    Raster<int> raster({-2, 5, 3, 2});
    std::iota(raster.cells().begin(), raster.cells().end(), 1);
    std::vector<int> block(15);
    raster.read({-3, 4, 5, 3}, block);
    EXPECT_EQ(block, (std::vector{1, 1, 2, 3, 3, 1, 1, 2, 3, 3, 4, 4, 5, 6, 6}));
    block.resize(2);
    raster.read({100, 100, 2, 1}, block);
    EXPECT_EQ(block, (std::vector{6, 6}));
    raster.read({-100, 100, 2, 1}, block);
    EXPECT_EQ(block, (std::vector{4, 4}));
    EXPECT_EQ(raster.clamped({-9, 0}), 1);
}

TEST(Board, RefusesAreasPastItsLimits) {
    EXPECT_FALSE(Board::create({}, {0, 0, 0, 4}, 0));
    EXPECT_FALSE(Board::create({}, {0, 0, 20'000, 20'000}, 0));
    EXPECT_FALSE(Board::create({}, {INT32_MAX - 8, 0, 4, 4}, 0));
    EXPECT_TRUE(Board::create({}, {-1'000'000'000, 1'000'000'000, 4, 4}, 0));
}

TEST(Transform, AppliesALocalOneInItsTurnedAndScaledFrame) {
    const Transform parent{.position = {10, 20}, .heading = 90, .scale = 2, .elevation = 1};
    EXPECT_EQ(parent.apply({.position = {3, 1}, .heading = 45, .scale = 3, .elevation = 4}),
              (Transform{{8, 26}, 135, 6, 9}));
}

TEST(MarkerMatchers, CombineAsTheirNamesSay) {
    const Marker oak{.type = "tree", .tags = {"old"}};
    EXPECT_TRUE(both(of_type("tree"), with_tag("old"))(oak));
    EXPECT_FALSE(both(of_type("tree"), with_tag("young"))(oak));
    EXPECT_TRUE(either(no_marker(), of_types({"rock", "tree"}))(oak));
    EXPECT_FALSE(either(no_marker(), except(any_marker()))(oak));
}

TEST(Markers, TheIndexFindsWhatASearchOfAllWould) {
    Random random(1);
    const auto position = [&] {
        return Vec2{random.share() * 300 - 150, random.share() * 300 - 150};
    };
    const auto marker = [&] {
        return Marker{random.below(2) == 0 ? "a" : "b",
                      {position()},
                      random.share() * (random.below(50) == 0 ? 80 : 4)};
    };
    Markers markers({-100, -100, 200, 200});
    for (int i = 0; i < 600; ++i) markers.add(marker());
    EXPECT_GT(markers.remove_if([](const Marker& any) { return any.radius < 1; }), 0U);
    for (std::size_t i = 0; i < 100; ++i) markers.replace(i, marker());

    std::size_t total = 0;
    for (int query = 0; query < 100; ++query) {
        const Vec2 centre = position();
        const double radius = random.share() * 30;
        std::vector<std::size_t> expected;
        for (std::size_t i = 0; i < markers.all().size(); ++i) {
            const Marker& one = markers.all()[i];
            const Vec2 gap = one.transform.position - centre;
            if (one.type == "a" && std::hypot(gap.x, gap.y) <= radius + one.radius)
                expected.push_back(i);
        }
        EXPECT_EQ(markers.in_circle(centre, radius, of_type("a")), expected);
        EXPECT_EQ(markers.count_in_circle(centre, radius, of_type("a")), expected.size());
        total += expected.size();
    }
    EXPECT_GT(total, 100U);
}

}  // namespace
}  // namespace tileloom::rules
