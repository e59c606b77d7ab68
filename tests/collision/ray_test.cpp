#include <cmath>

#include "scene.hpp"

namespace tileloom::testing {
namespace {

CollisionTracker tracker_of(const Scene& scene) {
    CollisionTracker tracker;
    EXPECT_TRUE(tracker.update(scene.map));
    return tracker;
}

/// The share of the way at which it enters the box, by clipping it to each pair of sides.
double entry_into(Box box, Vec2 from, Vec2 to) {
    const Vec2 low = (box.origin() - from) / (to - from);
    const Vec2 high = (box.origin() + box.size() - from) / (to - from);
    const double enter = std::max(std::min(low.x, high.x), std::min(low.y, high.y));
    const double leave = std::min(std::max(low.x, high.x), std::max(low.y, high.y));
    return enter >= 0 && enter <= std::min(leave, 1.0) ? enter : 2;
}

TEST(Rays, StopAtTheFirstSolidCellInAnyDirection) {
    Random random(7);
    const Scene scene;
    const Vec2 offset{5, -3};
    scene.layer->style.offset = offset;
    std::vector<Box> boxes;
    for (int i = 0; i < 70; ++i) {
        const Point cell = random_cell(random, {-12, -12, 24, 24});
        scene.put(cell, tile_of(0));
        boxes.push_back(Box::at(to_vec2(cell) * 16 + offset, {16, 16}));
    }
    const CollisionTracker tracker = tracker_of(scene);
    int hits = 0;
    for (int i = 0; i < 400; ++i) {
        const Vec2 from = to_vec2(random_cell(random, {-220, -220, 440, 440})) + Vec2{0.137, 0.291};
        const Vec2 to = to_vec2(random_cell(random, {-220, -220, 440, 440})) + Vec2{0.613, 0.859};
        if (!scene.layer->tiles()->tile_at(floor_to_point((from - offset) * (1.0 / 16))).empty())
            continue;
        double expected = 2;
        for (const Box box : boxes) expected = std::min(expected, entry_into(box, from, to));
        const std::optional<RayHit> hit = tracker.cast_ray(from, to);
        EXPECT_NEAR(hit ? hit->fraction : 2, expected, 1e-9) << from << to;
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 100);
}

TEST(Rays, MeetSlopesLedgesAndChunkBordersFromOutsideOnly) {
    const Scene scene;
    scene.draw({"/ = ~", "", "", "", "########"});
    const CollisionTracker tracker = tracker_of(scene);
    const RayHit slope = tracker.cast_ray({4, -20}, {4, 44}).value();
    EXPECT_EQ(slope.point, (Vec2{4, 12}));
    EXPECT_NEAR(slope.normal.x, -std::sqrt(0.5), 1e-12);
    EXPECT_NEAR(slope.normal.y, -std::sqrt(0.5), 1e-12);

    EXPECT_TRUE(tracker.cast_ray({40, -32}, {40, 96}).value().chain->one_way);
    EXPECT_FALSE(tracker.cast_ray({40, 32}, {40, -32}));
    EXPECT_FALSE(tracker.cast_ray({40, 70}, {40, 200}));

    // Along a border between chunks, and ending exactly on the floor, which is on another.
    const auto is_dry = [](const CollisionChain& chain) { return chain.class_name != "water"; };
    EXPECT_EQ(tracker.cast_ray({64, -64}, {64, 64}, is_dry).value().point, (Vec2{64, 64}));
    EXPECT_EQ(tracker.cast_ray({70, -64}, {70, 64}).value().chain->class_name, "water");
}

TEST(Rays, OfAnyLengthCostOnlyTheChunksThatExist) {
    const Scene scene;
    scene.draw({"#"}, {0, 1'000'000'000});
    EXPECT_FALSE(CollisionTracker().cast_ray({}, {1, 1}));
    const CollisionTracker tracker = tracker_of(scene);
    EXPECT_EQ(tracker.cast_ray({8, 0}, {8, 0x1p50}).value().point, (Vec2{8, 16e9}));
    EXPECT_FALSE(tracker.cast_ray({-1e300, -1e300}, {-1e299, 1e300}));
    EXPECT_FALSE(tracker.cast_ray({8, NAN}, {8, INFINITY}));
    EXPECT_FALSE(tracker.cast_ray({8, 16e9}, {8, 16e9}));
}

}  // namespace
}  // namespace tileloom::testing
