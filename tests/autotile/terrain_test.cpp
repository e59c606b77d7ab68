#include <set>

#include "fixtures.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

using Kind = TerrainSet::Kind;
constexpr Rect field{0, 0, 40, 40};

/// Applies the colour to scattered placeholders, and checks every cell against its neighbours.
void expect_fit(const TilesetSettings& tileset, int front, int back,
                const TerrainOptions& options = {}) {
    const TerrainSet& set = tileset.terrain_sets[0];
    const Tile placeholder = tile(3, 1, {.flip_x = true});
    const Terrain terrain{{}, static_cast<std::uint8_t>(front)};
    Scene scene({field}, tileset);
    const IsTerrain shape = set.kind == Kind::corner ? blotch : speckle;
    scatter(*scene.layer, field, placeholder, shape);
    const auto report = apply_terrain(*scene.layer, terrain, options);
    ASSERT_TRUE(report);

    std::uint64_t left = 0;
    const auto is = [&](Point cell) { return !field.contains(cell) || shape(cell); };
    for (const Point cell : cells_of(field)) {
        const TerrainPattern expected = colored(set.kind, reach_of(cell, is), front, back);
        if (!is(cell)) {
            ASSERT_TRUE(scene.layer->tile_at(cell).empty());
        } else if (expected == TerrainPattern{}) {
            ASSERT_EQ(scene.layer->tile_at(cell), placeholder);
            ++left;
        } else {
            ASSERT_EQ(shown_at(*scene.layer, set, cell), expected);
        }
    }
    EXPECT_EQ(report->changed, scene.layer->tile_count() - left);
    EXPECT_EQ(report->missing.empty() ? 0 : report->missing[0].cells, left);
    EXPECT_EQ(apply_terrain(*scene.layer, terrain, options)->changed, 0U);
}

TEST(Terrain, FitsEveryKindOfSetOnNothingOrOnAnotherColour) {
    for (const Kind kind : {Kind::mixed, Kind::edge, Kind::corner}) {
        expect_fit({.terrain_sets = {terrain_set(kind, {"Rock"}, {{1, 0}})}}, 1, 0);
        expect_fit({.terrain_sets = {terrain_set(kind, {"Rock", "Air"}, {{1, 2}})}}, 1, 2);
        expect_fit({.terrain_sets = {terrain_set(kind, {"Air", "Rock"}, {{2, 1}})}}, 2, 1);
        expect_fit({.terrain_sets = {terrain_set(kind, {"Ice", "Rock"}, {{1, 0}, {2, 0}})}}, 2, 0);
    }
}

TEST(Terrain, BordersOnOneBackgroundThatTheCallerMayChoose) {
    const TilesetSettings tileset{
        .terrain_sets = {terrain_set(Kind::corner, {"Sand", "Sea", "Lava"}, {{1, 2}, {1, 3}})}};
    expect_fit(tileset, 1, 2);
    expect_fit(tileset, 3, 1);
    expect_fit(tileset, 1, 3, {.background = 3});
}

TEST(Terrain, TurnsTilesOnlyAsTheTilesetAllows) {
    TerrainSet set{.kind = Kind::edge, .colors = {{"Road"}, {"Grass"}}};
    set.tiles = {{0, {2, 0, 2, 0, 2, 0, 2, 0}}, {1, {1, 0, 2, 0, 2, 0, 2, 0}},
                 {2, {1, 0, 1, 0, 2, 0, 2, 0}}, {3, {1, 0, 2, 0, 1, 0, 2, 0}},
                 {4, {1, 0, 1, 0, 1, 0, 2, 0}}, {5, {1, 0, 1, 0, 1, 0, 1, 0}}};
    expect_fit({.terrain_sets = {set}, .allowed_turns = {.rotate = true}}, 1, 2);
    expect_fit({.terrain_sets = {set}, .allowed_turns = {true, true, true}}, 1, 2);

    const auto wang_set = [&](AllowedTurns turns, GridKind grid = GridKind::orthogonal) {
        return *make_wang_set(
            *Scene({}, {.terrain_sets = {set}, .allowed_turns = turns}, {grid}).layer, {});
    };
    EXPECT_EQ(wang_set({}).missing_masks().size(), 10U);
    EXPECT_EQ(wang_set({.flip_x = true}).missing_masks().size(), 8U);
    // An isometric tile's top faces up and right, so its mirror image faces up and left.
    EXPECT_EQ(wang_set({.flip_x = true}, GridKind::isometric).pick(8, {}),
              tile(1, 0, {.flip_x = true}));
    const WangSet upright = wang_set({.rotate = true, .prefer_unturned = true});
    for (const Point cell : cells_of({0, 0, 9, 9})) EXPECT_EQ(upright.pick(15, cell), tile(5));
}

TEST(Terrain, TileProbabilitiesWeighVariantsAndZeroIsNeverPlaced) {
    TerrainSet set{.kind = Kind::corner, .colors = {{"Grass"}}};
    for (const std::uint32_t id : {0, 1, 2, 5000})
        set.tiles.push_back({id, {0, 1, 0, 1, 0, 1, 0, 1}});
    Scene scene({field}, {.tiles = {{1, {.probability = 0.25}}, {2, {.probability = 0}}},
                          .terrain_sets = {set}});
    ASSERT_TRUE(scene.layer->fill(field, tile(2)));
    ASSERT_TRUE(apply_terrain(*scene.layer, {}));
    const auto words = words_of(*scene.layer, field);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(words, tile(1).word())), 320, 50);
    EXPECT_EQ(std::set(words.begin(), words.end()), (std::set{tile(0).word(), tile(1).word()}));
}

TEST(Terrain, IsFoundByNameOrTheErrorListsTheNames) {
    const Scene scene({}, {.terrain_sets = {terrain_set(Kind::edge, {"Road", "Grass"}, {{1, 2}}),
                                            terrain_set(Kind::edge, {"Sea", "Fog"}, {{1, 0}})}});
    const TilesetList& tilesets = scene.map.tilesets();
    EXPECT_EQ(find_terrain(tilesets, "Land")->color, 1);
    EXPECT_EQ(find_terrain(tilesets, "Land", "Grass")->color, 2);
    EXPECT_EQ(find_terrain(tilesets, "Land", "Sea")->set.index, 1U);
    EXPECT_EQ(find_terrain(tilesets, "Land", "Mud").error().hint, "it has \"Road\" and \"Grass\"");
    EXPECT_TRUE(contains(find_terrain(tilesets, "Sky").error().hint, "\"Land\""));

    const auto fault = [&](Terrain terrain, const TerrainOptions& options = {}) {
        return apply_terrain(*scene.layer, terrain, options).error().message;
    };
    EXPECT_TRUE(contains(fault({{0, 1}, 2}), "shows \"Fog\""));
    EXPECT_TRUE(contains(fault({{0, 0}, 3}), "no colour 3"));
    EXPECT_TRUE(contains(fault({{0, 0}, 0}), "no colour 0"));
    EXPECT_TRUE(contains(fault({{1, 0}}), "no terrain set 0"));
    EXPECT_TRUE(contains(fault({{2, 0}}), "no tileset 2"));
    EXPECT_TRUE(contains(fault({}, {.background = 9}), "no colour 9"));
    EXPECT_TRUE(contains(fault({}, {.background = 1}), "its own background"));
}

}  // namespace
}  // namespace tileloom::testing
