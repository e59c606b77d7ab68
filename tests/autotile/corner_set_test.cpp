#include <tileloom/core/text.hpp>

#include "fixtures.hpp"
#include "support/files.hpp"

namespace tileloom::testing::corner_sets {
namespace {

using Kind = TerrainSet::Kind;
constexpr Rect meadow{0, 0, 40, 40};
constexpr std::uint8_t water = 1;
constexpr std::uint8_t dirt = 2;
constexpr std::uint8_t grass = 3;
const Tile rough = tile(3, 1);

/// Water borders on dirt by default.
TerrainSet shores(Kind kind) {
    return terrain_set(kind, {"Water", "Dirt", "Grass"}, {{water, dirt}, {water, grass}});
}

Tile plain_tile(const TerrainSet& set, std::uint8_t color) {
    return tile(
        std::ranges::find(set.tiles, colored(set.kind, {}, 0, color), &TerrainTile::pattern)->id);
}

bool shows(const TerrainPattern& pattern, std::uint8_t color) {
    return std::ranges::count(pattern, color) > 0;
}

TEST(CornerSet, KeepsEveryStrokeHoweverThinAndASecondRunChangesNothing) {
    for (const int background : {0, 2}) {
        for (const unsigned one_in : {2, 3, 7}) {
            SCOPED_TRACE(std::to_string(background) + " " + std::to_string(one_in));
            const TerrainSet set = terrain_set(Kind::corner, {"Water", "Dirt"}, {{1, background}});
            Scene scene({}, {.terrain_sets = {set}});
            const auto is = [&](Point cell) { return derive_seed(5, cell) % one_in == 0; };
            scatter(*scene.layer, meadow, rough, is);
            const auto report = apply_terrain(*scene.layer, {});
            ASSERT_TRUE(report);
            EXPECT_TRUE(report->missing.empty());
            for (const Point cell : cells_of(meadow)) {
                const TerrainPattern shown = shown_at(*scene.layer, set, cell);
                if (is(cell)) {
                    ASSERT_TRUE(shows(shown, water)) << to_string(cell);
                } else {
                    ASSERT_LT(std::ranges::count(shown, water), 4) << to_string(cell);
                }
            }
            if (background == 0) {
                EXPECT_EQ(count_seams(*scene.layer, set, grown(meadow, 2)), 0);
            }
            EXPECT_EQ(apply_terrain(*scene.layer, {})->changed, 0U);
        }
    }
}

TEST(CornerSet, AThinStrokeIsUnbrokenAcrossChunks) {
    const TerrainSet set = terrain_set(Kind::corner, {"Water"}, {{1, 0}});
    Scene scene({}, {.terrain_sets = {set}});
    const Rect stroke{-70, -1, 140, 1};
    ASSERT_TRUE(scene.layer->fill(stroke, rough));
    ASSERT_TRUE(apply_terrain(*scene.layer, {}));
    for (const Point cell : cells_of(grown(stroke, 2))) {
        const bool touches = grown(stroke, 1).contains(cell);
        ASSERT_EQ(shows(shown_at(*scene.layer, set, cell), water), touches) << to_string(cell);
    }
}

TEST(CornerSet, AnotherColourReplacesOneThatWasDrawnBefore) {
    const TerrainSet set =
        terrain_set(Kind::corner, {"Water", "Dirt", "Grass"}, {{water, dirt}, {grass, dirt}});
    for (const int width : {2, 5}) {
        Scene scene({meadow}, {.terrain_sets = {set}});
        Scene direct({meadow}, {.terrain_sets = {set}});
        for (TileLayer* layer : {scene.layer, direct.layer})
            ASSERT_TRUE(layer->fill({4, 4, width, 9}, rough));
        ASSERT_TRUE(apply_terrain(*scene.layer, {{}, grass}));
        for (TileLayer* layer : {scene.layer, direct.layer})
            ASSERT_TRUE(apply_terrain(*layer, {{}, water}));
        EXPECT_EQ(words_of(*scene.layer, meadow), words_of(*direct.layer, meadow));
    }
}

TEST(Terrain, BordersOnWhatTheLayersBeneathShow) {
    for (const Kind kind : {Kind::corner, Kind::mixed, Kind::edge}) {
        const TerrainSet set = shores(kind);
        Scene scene({meadow}, {.terrain_sets = {set}});
        ASSERT_TRUE(scene.layer->fill({0, 0, 20, 40}, plain_tile(set, grass)));
        ASSERT_TRUE(scene.layer->fill({20, 0, 20, 40}, plain_tile(set, dirt)));
        Layer& lakes = **scene.map.add_tile_layer({"lakes"}, {meadow});
        ASSERT_TRUE(lakes.tiles()->fill({5, 5, 4, 4}, rough));
        ASSERT_TRUE(lakes.tiles()->fill({30, 5, 4, 4}, rough));
        ASSERT_TRUE(
            apply_terrain(*lakes.tiles(), {}, {.beneath = layers_beneath(scene.map, lakes)}));
        const TerrainPattern shore{0, 0, 0, 1, 0, 0, 0, 0};
        const auto corner_of = [&](std::uint8_t ground) {
            TerrainPattern reach = shore;
            reach[2] = reach[4] = 1;
            return colored(kind, reach, water, ground);
        };
        EXPECT_EQ(shown_at(*lakes.tiles(), set, {5, 5}), corner_of(grass));
        EXPECT_EQ(shown_at(*lakes.tiles(), set, {30, 5}), corner_of(dirt));
    }
}

TEST(Terrain, ALoneCellNeverBecomesThePlainGroundBeneathIt) {
    for (const Kind kind : {Kind::mixed, Kind::edge}) {
        const TerrainSet set = shores(kind);
        Scene scene({meadow}, {.terrain_sets = {set}});
        ASSERT_TRUE(scene.layer->fill(meadow, plain_tile(set, grass)));
        TileLayer& pond = *scene.add_layer({meadow});
        put(pond, {5, 5}, rough);
        EXPECT_EQ(apply_terrain(pond, {}, {.beneath = {scene.layer}})->missing.size(), 1U);
        EXPECT_EQ(pond.tile_at({5, 5}), rough);
        ASSERT_TRUE(apply_terrain(pond, {}, {.use_nearest = true, .beneath = {scene.layer}}));
        EXPECT_TRUE(shows(shown_at(pond, set, {5, 5}), water));
    }
}

TEST(DualTerrain, EachCornerShowsTheCellUnderIt) {
    const TerrainSet set = terrain_set(Kind::corner, {"Water", "Dirt"}, {{water, dirt}});
    Scene scene({meadow}, {.terrain_sets = {set}}, {.cell_size = {16, 16}});
    scatter(*scene.layer, meadow, rough);
    Layer& logic = *scene.map.find_layer("layer");
    const std::vector<std::uint32_t> before = words_of(*scene.layer, meadow);
    ASSERT_TRUE(apply_dual_terrain(scene.map, logic, {}));

    const Layer& picture = *scene.map.find_layer("layer dual");
    EXPECT_FALSE(logic.style.visible);
    EXPECT_TRUE(picture.style.visible);
    EXPECT_EQ(picture.style.offset, (Vec2{-8, -8}));
    EXPECT_EQ(words_of(*scene.layer, meadow), before);
    for (const Point cell : cells_of(meadow)) {
        const std::uint8_t color = speckle(cell) ? water : dirt;
        const auto at = [&](int x, int y) {
            return shown_at(*picture.tiles(), set, cell + Point{x, y});
        };
        ASSERT_EQ((std::array{at(0, 0)[3], at(1, 0)[5], at(0, 1)[1], at(1, 1)[7]}),
                  (std::array{color, color, color, color}))
            << to_string(cell);
    }

    // After an edit, only the four tiles over it change, in the same layer.
    put(*scene.layer, {9, 9}, speckle({9, 9}) ? Tile{} : rough);
    EXPECT_EQ(apply_dual_terrain(scene.map, logic, {})->changed, 4U);
    EXPECT_EQ(scene.map.layers().size(), 2U);
}

TEST(DualTerrain, NeedsACornerSetAndLeavesTheMapAloneWithout) {
    Scene scene({meadow}, {.terrain_sets = {shores(Kind::mixed)}});
    Layer& logic = *scene.map.find_layer("layer");
    EXPECT_TRUE(
        contains(apply_dual_terrain(scene.map, logic, {}).error().message, "needs a corner set"));
    EXPECT_TRUE(logic.style.visible);
    EXPECT_EQ(scene.map.layers().size(), 1U);
}

}  // namespace
}  // namespace tileloom::testing::corner_sets
