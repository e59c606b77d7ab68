#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include <tileloom/recipe/generate.hpp>

#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

using Place = StartCell::Place;

TileModel model_of(const TestRules& rules) {
    TileModel model{.rules = rules.build(), .layers = {{"ground"}}};
    for (int tile = 0; tile < rules.size(); ++tile) {
        model.sprites.push_back({"", static_cast<std::uint32_t>(tile)});
        model.layers[0].sprite_of_tile.push_back(tile);
    }
    return model;
}

/// Tile 1 appears only where it is pinned.
TileModel with_start_tile(Place place, TestRules rules = anything_goes(2)) {
    rules.weights[1] = 0;
    TileModel model = model_of(rules);
    model.start = {place, {5, 1}, 1};
    return model;
}

Point start_in(const Tiling& tiling) {
    EXPECT_EQ(std::ranges::count(tiling.tiles.cells(), 1), 1);
    const auto index =
        static_cast<int>(std::ranges::find(tiling.tiles.cells(), 1) - tiling.tiles.cells().begin());
    return {index % tiling.tiles.size().width, index / tiling.tiles.size().width};
}

TEST(StartCell, EveryPlacePinsItsCell) {
    const std::vector<std::pair<Place, Point>> places{
        {Place::middle, {3, 2}},      {Place::top_left, {0, 0}},     {Place::top_right, {6, 0}},
        {Place::bottom_left, {0, 3}}, {Place::bottom_right, {6, 3}}, {Place::defined, {5, 1}}};
    for (const auto& [place, cell] : places) {
        EXPECT_EQ(start_in(*generate(with_start_tile(place), {.size = Size{7, 4}})), cell);
    }
    EXPECT_EQ(start_in(*generate(with_start_tile(Place::middle), {.size = Size{401, 300}})),
              (Point{200, 150}));
    EXPECT_EQ(generate(with_start_tile(Place::defined), {.size = Size{5, 5}}).error().code,
              ErrorCode::invalid_input);
}

TEST(StartCell, ARandomOneMovesWithTheSeed) {
    std::set<int> columns;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        columns.insert(start_in(*generate(with_start_tile(Place::random), {.seed = seed})).x);
    }
    EXPECT_GT(columns.size(), 10U);
}

TEST(StartCell, ARandomOneGoesWhereItsTileCanStand) {
    TestRules rules = anything_goes(2);
    rules.fits_below = [](int, int below) { return below != 1; };
    const TileModel model = with_start_tile(Place::random, rules);
    for (std::uint64_t seed = 0; seed < 5; ++seed)
        EXPECT_EQ(start_in(*generate(model, {.seed = seed})).y, 0);
    EXPECT_EQ(generate(model, {.wrap = true}).error().code, ErrorCode::unsatisfiable);
}

TEST(StartCell, WithoutATileItGetsTheFirstWeightedPick) {
    // The first pick decides a whole chequerboard, and is nearly always the heavy tile.
    TestRules rules = same_both_ways(3, [](int a, int b) { return a + b == 1; });
    rules.weights = {1e-6, 1, 1};
    TileModel model = model_of(rules);
    model.start = {Place::defined, {5, 2}};
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        EXPECT_EQ((generate(model, {.seed = seed})->tiles[{5, 2}]), 1);
}

TEST(Generate, OnlyFilledRoomsShowTheirOwnSprite) {
    TileModel model = model_of(caves());
    model.floor = {0};
    model.layers.push_back(
        {"roof", std::vector<SpriteIndex>(16, no_sprite), std::vector<SpriteIndex>(16, 7)});
    const Tiling kept = *generate(model, {.rooms = wfc::RoomHandling::keep});
    const Tiling filled = *generate(model, {.rooms = wfc::RoomHandling::fill});
    ASSERT_GT(filled.rooms->filled, 0U);
    std::vector<SpriteIndex> roof(32);
    for (int y = 0; y < 32; ++y) {
        read_sprites(model, filled, 1, y, roof);
        for (int x = 0; x < 32; ++x) {
            EXPECT_EQ(roof[x],
                      (kept.tiles[{x, y}] == 0 && filled.tiles[{x, y}] != 0 ? 7 : no_sprite));
        }
    }
}

TEST(Generate, TheMapHoldsTheSpritesTheSeedAndTheKeptRooms) {
    TileModel model = model_of(caves());
    model.floor = {0};
    model.sprites[3] = {"", 1, Orientation::quarter_turns(1)};
    const Tiling tiling = *generate(model, {.seed = UINT64_MAX, .rooms = wfc::RoomHandling::keep});
    const Map map =
        *to_map(model, tiling,
                *Tileset::create({.sheet = ImageSource{.size = {120, 8}}, .tile_size = {8, 8}}));

    EXPECT_EQ(map.properties.get<std::string>("seed"), "18446744073709551615");
    const TileLayer& ground = *map.find_layer("ground")->tiles();
    for (int index = 0; index < 32 * 32; ++index) {
        const Point cell{index % 32, index / 32};
        const Sprite& sprite = model.sprites[tiling.tiles[cell]];
        EXPECT_EQ(ground.tile_at(cell), sprite.sheet_id == 15
                                            ? Tile{}
                                            : Tile::pack(sprite.sheet_id, 0, sprite.orientation));
    }
    const auto& rooms = map.find_layer("rooms")->objects()->objects;
    ASSERT_EQ(rooms.size(), tiling.rooms->kept.size());
    EXPECT_EQ(rooms.back().shape.position.y, tiling.rooms->kept.back().bounds.y * 8);
}

TEST(Generate, RefusesAModelThatDoesNotAddUp) {
    TileModel model = model_of(caves());
    EXPECT_FALSE(generate(model, {.rooms = wfc::RoomHandling::fill}));
    model.layers[0].sprite_of_tile[2] = 16;
    EXPECT_FALSE(generate(model, {}));
}

TEST(StartCell, AWeightlessTileThatTheMapNeedsFindsItsPlaceOnEverySeed) {
    const TileModel model = with_start_tile(Place::random, wang({{0, 3, 0, 1}, {0, 1, 0, 2}}));
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const auto tiling = generate(model, {Size{2, 1}, seed});
        ASSERT_TRUE(tiling) << seed;
        EXPECT_EQ(start_in(*tiling), (Point{0, 0}));
    }
}

}  // namespace
}  // namespace tileloom::testing
