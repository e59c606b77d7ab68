#include <algorithm>
#include <set>

#include "recipes/window_support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// Corridors in blocks of 3 x 3 that have no dead ends, with a lamp at each fork.
std::string corridors(const std::string& before, const std::string& keys) {
    return "steps:\n" + before + R"(
  - wfc:
      rock: {drawing: ["###", "###", "###"], weight: 1 + 2 * noise(20)}
      hall: {drawing: ["#.#", "#.#", "#.#"], turn: true}
      bend: {drawing: ["#.#", "#..", "###"], turn: true}
      fork: {drawing: ["#.#", ".*.", "###"], turn: true, weight: 0.5}
    scale: 3
    legend: {"#": filled, ".": [filled, walkable], "*": {tag: [filled, walkable], marker: lamp}}
    outside: rock
)" + keys;
}

/// A corridor that ends is a pair of blocks that do not fit.
int dead_ends_in(const Level& level) {
    const rules::Mask& open = level.walkable.value();
    const Rect inner = grown(level.area, -1);
    int count = 0;
    for (Point cell = inner.origin(); cell.y < inner.bottom(); ++cell.y) {
        for (cell.x = inner.x; cell.x < inner.right(); ++cell.x) {
            const auto is_open = [&](Side side) { return open[cell + step(side)] != 0; };
            if (open[cell] != 0 && std::ranges::count_if(all_sides, is_open) < 2) ++count;
        }
    }
    return count;
}

void expect_sound_windows(const Recipe& recipe, Point corner, std::span<const Rect> parts) {
    Threads threads(2);
    const Level whole = checked(generate(recipe, 9, Rect::at(corner, {90, 70})));
    EXPECT_GT(entities_of(whole, "lamp").size(), 3U);
    EXPECT_EQ(dead_ends_in(whole), 0);
    for (const Rect part : parts) {
        SCOPED_TRACE(part.x);
        const Rect area = Rect::at(corner + part.origin(), part.size());
        expect_part_of(checked(generate(recipe, 9, area, {&threads})), whole);
    }
}

TEST(WfcWindows, AMaskedAndWeightedPlaneIsTheSameInAnyWindow) {
    const Recipe recipe = recipe_of(corridors("  - {set: solid, where: noise(30) > 0.35}",
                                              "    where: solid\n    offset: [1, 2]"),
                                    {.endless = true});
    EXPECT_EQ(recipe.reach(), 150);
    const std::vector<Rect> parts{{50, 41, 40, 29}, {1, 1, 1, 1}};
    expect_sound_windows(recipe, {-45, -35}, parts);
    expect_sound_windows(recipe, {1'000'000'000, -1'000'000'000}, std::span(parts).first(1));
}

TEST(WfcWindows, PinsHoldOnThePlane) {
    const Recipe recipe = recipe_of(corridors("", "    pins: {fork: \"within(-301, 1000, 1, 1)\"}"),
                                    {.endless = true});
    for (std::uint64_t seed = 0; seed < 3; ++seed)
        EXPECT_EQ(checked(generate(recipe, seed, {-302, 1000, 1, 1})).entities.size(), 1U);
}

TEST(WfcWindows, APinThatCannotHoldIsAnErrorAtItsCell) {
    const Recipe recipe =
        recipe_of(corridors("", "    where: within(30, 30, 3, 3)\n    pins: {fork: true}"),
                  {.endless = true});
    const auto level = generate(recipe, 1, {25, 25, 9, 9});
    ASSERT_FALSE(level);
    EXPECT_TRUE(contains(to_string(level.error()), "(30, 30)")) << to_string(level.error());
    EXPECT_TRUE(generate(recipe, 1, {34, 25, 9, 9}));
}

TEST(WfcWindows, CrowdedPatchesAreTheSameInAnyWindow) {
    const Recipe recipe = recipe_of(corridors("  - {place: site, probability: 0.004}",
                                              "    at: site\n    size: 5x4\n    pins: {fork: "
                                              "site}\n    drop: true\n    where: noise(9) > 0.15"),
                                    {.endless = true});
    EXPECT_EQ(recipe.reach(), 23);
    std::vector<Rect> parts(63);
    for (std::int32_t index = 0; index < 63; ++index)
        parts[index] = {index * 4 % 9 * 10, index / 9 * 10, 10, 10};
    expect_sound_windows(recipe, {-45, -35}, parts);
    expect_sound_windows(recipe, {-1'000'000'000, 1'000'000'000}, parts);
}

TEST(WfcPatches, AreCentredOnTheirMarkersAndDifferFromPlaceToPlace) {
    const Level level =
        level_of("size: 48x20\n" + corridors("  - {place: site, every: [16, 99], at: [8, 10]}",
                                             "    at: site\n    size: 5x4\n    pins: {fork: site}"),
                 {"filled"}, 2);
    std::set<std::string> patches;
    for (const std::int32_t left : {1, 17, 33}) {
        rules::Raster<float> filled({left, 4, 15, 12});
        level.probes[0].read(filled.area(), filled.cells());
        EXPECT_EQ(std::ranges::count(filled.cells(), 1.0F), 15 * 12);
        rules::Mask open(filled.area());
        level.walkable.value().read(open.area(), open.cells());
        patches.insert(drawn(open));
    }
    EXPECT_EQ(std::ranges::count(level.probes[0].cells(), 1.0F), 3 * 15 * 12);
    EXPECT_EQ(patches.size(), 3U);
    EXPECT_EQ(dead_ends_in(level), 0);
}

TEST(WfcPatches, ThoseThatTouchOrDoNotFitAreLeftOutWithTheirMarkers) {
    const auto sites_left = [](const std::string& second, const std::string& keys = "") {
        const std::string markers =
            "  - {place: site, at: [8, 8]}\n  - {place: site, at: " + second + "}";
        const Level level = level_of(
            "size: 40\n" + corridors(markers, "    at: site\n    size: 3\n    drop: true\n" + keys),
            {"filled"});
        const auto count = std::ssize(entities_of(level, "site"));
        EXPECT_EQ(std::ranges::count(level.probes[0].cells(), 1.0F), 81 * count);
        return count;
    };
    EXPECT_EQ(sites_left("[18, 8]"), 2);
    EXPECT_EQ(sites_left("[17, 8]"), 1);
    EXPECT_EQ(sites_left("[8, 8]"), 1);
    EXPECT_EQ(sites_left("[36, 8]"), 1);
    EXPECT_EQ(sites_left("[30, 8]", "    where: x < 20"), 1);
    EXPECT_EQ(sites_left("[30, 8]", "    pins: {hall: x > 20}"), 1);
}

TEST(WfcWindows, WhatCannotStreamIsRefusedByName) {
    const std::string stripes = R"(endless: true
steps:
  - {place: site, every: 9}
  - id: stripes
    wfc:
      top: {edges: [sky, a, middle, a], tag: walkable}
      bottom: {edges: [middle, b, ground, b]}
)";
    EXPECT_TRUE(contains(findings_of(stripes),
                         "5:5: error: \"stripes\" needs a finite map, since its tiles have no "
                         "uniform or periodic background"));
    const Level patches = level_of(stripes + "    at: site\n    size: 4x2");
    EXPECT_GT(std::ranges::count(patches.walkable.value().cells(), 1), 30);
    EXPECT_TRUE(contains(findings_of("endless: true\n" + corridors("", "    border: rock")),
                         "\"wfc rock\" has a border, which needs a finite map"));
}

TEST(WfcPatches, FaultsAreNamed) {
    const auto fault = [](const std::string& keys) {
        return findings_of(corridors("  - {place: site, every: 20}", keys));
    };
    EXPECT_TRUE(contains(fault("    at: site"), "patches need a 'size'"));
    EXPECT_TRUE(contains(fault("    size: 4"), "no markers to solve patches at"));
    EXPECT_TRUE(contains(fault("    at: site\n    size: 342"), "at most 1024 cells a side"));
    EXPECT_TRUE(contains(fault("    at: site\n    size: 4\n    offset: [1, 1]"), "is centred"));
}

}  // namespace
}  // namespace tileloom::testing
