#include <cmath>

#include "map/layers.hpp"

namespace tileloom::testing {
namespace {

TEST(Tileset, CountsColumnsWithMarginAndSpacing) {
    const auto tileset = *Tileset::create({.sheet = ImageSource{.size = {265, 199}},
                                           .tile_size = {32, 32},
                                           .margin = 1,
                                           .spacing = 1});
    EXPECT_EQ(tileset->columns(), 8);
    EXPECT_EQ(tileset->tile_count(), 48U);
    EXPECT_EQ(tileset->picture(9).source, (Rect{34, 34, 32, 32}));
    EXPECT_FALSE(Tileset::create({.sheet = ImageSource{.size = {31, 64}}, .tile_size = {32, 32}}));
    EXPECT_FALSE(
        Tileset::create({.sheet = ImageSource{.size = {1024, 1024}}, .tile_size = {1, 1}}));
}

TEST(Tileset, AStatedGridMustFitTheImage) {
    TilesetSettings settings{
        .sheet = ImageSource{.size = {32, 16}}, .tile_size = {8, 8}, .columns = 3};
    EXPECT_EQ((*Tileset::create(settings))->picture(3).source, (Rect{0, 8, 8, 8}));
    settings.tile_count = 7;
    EXPECT_FALSE(Tileset::create(settings));
    settings.columns = 5;
    EXPECT_FALSE(Tileset::create(settings));
}

TEST(Tileset, ASheetOfUnknownSizeContainsEveryIdUnlessItStatesACount) {
    TilesetSettings settings{.sheet = ImageSource{}, .tile_size = {8, 8}};
    EXPECT_FALSE((*Tileset::create(settings))->knows_its_count());
    EXPECT_TRUE((*Tileset::create(settings))->contains(Tile::max_id));
    settings.tile_count = 3;
    EXPECT_TRUE((*Tileset::create(settings))->knows_its_count());
    EXPECT_FALSE((*Tileset::create(settings))->contains(3));
}

TEST_F(Layers, ACollectionHasGapsAndTilesOfTheirOwnSizes) {
    TilesetSettings settings{.name = "pieces"};
    settings.tiles[0].image = {.size = {4, 40}};
    settings.tiles[9] = {.image = ImageSource{.size = {64, 64}}, .source = Rect{1, 2, 30, 3}};
    const auto pieces = *Tileset::create(settings);
    EXPECT_EQ(pieces->tile_count(), 2U);
    EXPECT_EQ(pieces->largest_tile(), (Size{30, 40}));
    ASSERT_TRUE(map.add_tileset(pieces));
    TileLayer& layer = add({});
    EXPECT_TRUE(layer.set_tile({}, *Tile::pack(9, 1)));
    EXPECT_FALSE(layer.set_tile({}, *Tile::pack(8, 1)));
    settings.tiles[9].source->x = 35;
    EXPECT_FALSE(Tileset::create(settings));
}

TEST(Tileset, AnimationsLoopOnOneClockAndStopAtAFrameOfNoDuration) {
    TilesetSettings settings = four_tiles("")->settings();
    settings.tiles[0].animation = {{1, 100}, {99, 1000}, {3, 50}};
    settings.tiles[1].animation = {{2, 100}};
    settings.tiles[2].animation = {{3, 5}, {0, 0}, {1, 5}};
    const auto tileset = *Tileset::create(settings);
    for (const auto& [time, frame] : {std::pair{0.0, 1U},
                                      {99.9, 1U},
                                      {100, 3U},
                                      {150, 1U},
                                      {15e9 + 120, 3U},
                                      {-30, 1U},
                                      {NAN, 1U}})
        EXPECT_EQ(tileset->frame_at(0, time), frame) << time;
    EXPECT_EQ(tileset->frame_at(1, 10), 2U);
    EXPECT_EQ(tileset->frame_at(2, 4), 3U);
    EXPECT_EQ(tileset->frame_at(2, 1e6), 0U);
}

TEST_F(Layers, OnlySomeTilesHaveDataWhichHoldsHoweverTheyAreTurned) {
    TilesetSettings settings = four_tiles("hazards")->settings();
    settings.tiles[2] = {.class_name = "spikes", .properties = {{"damage", 3.0}}};
    ASSERT_TRUE(map.add_tileset(*Tileset::create(settings)));
    const TileData* data = map.tilesets().data(*Tile::pack(2, 1, {.flip_y = true}));
    ASSERT_NE(data, nullptr);
    EXPECT_EQ(data->class_name, "spikes");
    EXPECT_EQ(data->properties.get<double>("damage"), 3.0);
    for (const Tile plain : {*Tile::pack(1, 1), *Tile::pack(2), Tile{}})
        EXPECT_EQ(map.tilesets().data(plain), nullptr);
}

}  // namespace
}  // namespace tileloom::testing
