#include <tileloom/recipe/inspect.hpp>

#include "recipes/window_support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// Every kind of step that can stream, each leaning on those before it.
const std::string endless_country =
    "tilesets: " TILELOOM_SOURCE_DIR R"yaml(/examples/island/tiles.tsx
endless: true
size: 40x30
fields:
  height: noise(50, 2)
steps:
  - {automaton: land, fill: 0.45 + 0.6 * height, rounds: 2}
  - {prune: land, holes: true, smaller_than: 5}
  - {pool: pond, over: not land, depth: 2, width: 4}
  - {distance: shore, from: not land, straight: true, limit: 4}
  - {set: river, where: land and abs(noise(70) - 0.5) < 0.02}
  - {scatter: village, where: shore > 2 and not river, grid: 20, radius: 3}
  - {roads: road, between: village, over: land, reach: 40, bridges: {over: river}, cost: 1 + 60 * slope(height)}
  - {set: walkable, where: land and not river or road}
  - {scatter: tree, where: "walkable and not road and not near(village, 1)", spacing: 3, jitter: true}
  - themes:
      forest: {where: "blur(height, 2) > 0.5", terrain: moss, markers: [{process: tree, into: {pine: 3, none: 1}}]}
      plain: {terrain: turf}
    blend: 3
  - terrain: {mossy: moss, grassy: turf}
  - block: [tree, pine]
  - {place: sheep, where: "walkable and not near(tree or pine, 2)", probability: 0.02, live: false}
  - {paint: ground, tile: sea}
  - {autotile: land, terrain: grass, where: land or pond}
  - {autotile: woods, terrain: woodland, where: land and mossy}
  - {autotile: roads, terrain: road, where: road}
  - {paint: things, tile: {flowers: x % 3, tuft: 1}, where: grassy and chance(0.1)}
entities:
  village: {computed: {trees: "nearby(tree, 6)"}}
  tree: {tile: oak}
  pine: {tile: pine}
  sheep:
)yaml";

Recipe country() {
    return checked(load_recipe("r.yaml", {}, [](const fs::path& path, std::size_t most) {
        return path == "r.yaml" ? Result<std::string>("tileloom: 1\n" + endless_country)
                                : read_file(path, most);
    }));
}

TEST(Windows, HoldWhatALargerWindowHasThere) {
    const Recipe recipe = country();
    Threads threads(2);
    for (const Point corner : {Point{-50, -40}, Point{1'000'000'000, -1'000'000'000}}) {
        const Level whole = checked(generate(recipe, 5, Rect::at(corner, {120, 90})));
        ASSERT_FALSE(entities_of(whole, "village").empty());
        ASSERT_FALSE(entities_of(whole, "pine").empty());
        ASSERT_LT(std::ranges::count(whole.layers[3].cells(), 0), 120 * 90 - 100);
        for (const Rect part :
             {Rect{0, 0, 32, 32}, Rect{45, 37, 41, 9}, Rect{119, 89, 1, 1}, Rect{60, 0, 60, 90}}) {
            SCOPED_TRACE(part.x);
            expect_part_of(
                checked(
                    generate(recipe, 5, Rect::at(corner + part.origin(), part.size()), {&threads})),
                whole);
        }
    }
}

TEST(Windows, WithoutARegionAnEndlessRecipeGivesTheOneAtTheOrigin) {
    const Recipe recipe = country();
    const Level level = checked(generate(recipe, 5));
    EXPECT_EQ(level.area, (Rect{0, 0, 40, 30}));
    expect_part_of(level, checked(generate(recipe, 5, {-9, -9, 60, 60})));
}

TEST(Windows, AreInspectedAsTheyAreGenerated) {
    const Recipe recipe =
        recipe_of("endless: true\nsize: 12\nsteps: {automaton: walkable, fill: 0.6}");
    const Level level = checked(generate(recipe, 1));
    const Image picture = checked(picture_of_step(recipe, 1, 0)).shown;
    for (std::size_t cell = 0; cell < 144; ++cell)
        EXPECT_EQ(picture.cells()[cell].g > 0, level.walkable.value().cells()[cell] != 0);
}

TEST(Windows, ReachAddsUpOnlyAlongStepsThatDependOnEachOther) {
    const std::string first =
        "endless: true\nsteps:\n  - {set: a, where: 'near(chance(0.1), 3)'}\n";
    EXPECT_EQ(recipe_of(first + "  - {set: walkable, where: 'at(a, 5, 0)'}").reach(), 8);
    EXPECT_EQ(recipe_of(first + "  - {set: walkable, where: 'at(x > 0, 5, 0)'}").reach(), 5);
    EXPECT_EQ(recipe_of("steps: {set: a}").reach(), std::nullopt);
}

TEST(Windows, WhatNeedsAFiniteMapIsRefusedByName) {
    const std::string start = "endless: true\nsteps:\n  - set: floor\n";
    EXPECT_TRUE(contains(findings_of(start + "  - join: floor"),
                         "5:5: error: \"join floor\" needs a finite map"));
    EXPECT_TRUE(contains(findings_of(start + "  - {set: a, where: radial < 1}"),
                         "5:21: error: an endless map has no size or edges"));
    EXPECT_TRUE(contains(findings_of(start + "require: connected(floor)"),
                         "5:10: error: \"connected(floor)\" needs a finite map"));
    EXPECT_FALSE(compile_recipe("steps: {pick: start}", {.endless = true}));
    EXPECT_FALSE(generate(recipe_of("steps: {set: a}"), 1, {0, 0, 4, 4}));
    EXPECT_FALSE(generate(recipe_of(start), 1, {INT32_MAX - 4, 0, 4, 4}));
}

}  // namespace
}  // namespace tileloom::testing
