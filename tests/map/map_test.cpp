#include <gtest/gtest.h>

#include <tileloom/map/map.hpp>

namespace tileloom {
namespace {

constexpr Tile grass = *Tile::pack(0);
constexpr Tile turned_rock = *Tile::pack(3, 0, Orientation::quarter_turns(1));

std::shared_ptr<const Tileset> four_tiles(std::string name) {
    return *Tileset::create(
        {.name = std::move(name), .sheet = ImageSource{.size = {16, 16}}, .tile_size = {8, 8}});
}

class Layers : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(map.add_tileset(four_tiles("sheet"))); }
    TileLayer& add(const TileLayerSettings& settings) {
        return *(*map.add_tile_layer({"layer"}, settings))->tiles();
    }

    Map map = *Map::create({{40, 40}, {.cell_size = {8, 8}}});
};

TEST_F(Layers, NegativeCoordinatesFloor) {
    TileLayer& layer = add({});
    EXPECT_EQ(layer.chunk_of({-1, -33}), (Point{-1, -2}));
    EXPECT_EQ(layer.place_in_chunk({-1, -33}), (Point{31, 31}));
    for (const Point cell :
         {Point{-1, -33}, Point{INT32_MIN, INT32_MAX}, Point{INT32_MAX, INT32_MIN}}) {
        ASSERT_TRUE(layer.set_tile(cell, grass));
        EXPECT_EQ(layer.tile_at(cell), grass);
    }
    EXPECT_TRUE(layer.tile_at({31, 31}).empty());
}

TEST_F(Layers, ChunksAppearWithTheirFirstTileAndEnumerateByRow) {
    TileLayer& layer = add({.chunk_size = {5, 3}});
    layer.clear({-50, -50, 100, 100});
    ASSERT_TRUE(layer.set_tile({70, 70}, Tile{}));
    EXPECT_TRUE(layer.chunks().empty());

    for (const Point cell : {Point{0, 3}, Point{5, 0}, Point{-1, 0}, Point{9, -1}})
        ASSERT_TRUE(layer.set_tile(cell, grass));
    std::vector<Point> order;
    for (const Chunk* chunk : layer.chunks()) order.push_back(chunk->position);
    EXPECT_EQ(order, (std::vector<Point>{{1, -1}, {-1, 0}, {1, 0}, {0, 1}}));
}

TEST_F(Layers, BoundsTrimChunksClipAreasAndRefuseSingleWrites) {
    TileLayer& layer = add({.bounds = Rect{0, 0, 40, 33}});
    ASSERT_TRUE(layer.fill({-10, -10, 1000, 1000}, grass));
    EXPECT_EQ(layer.chunks().size(), 4U);
    EXPECT_EQ(layer.find_chunk({1, 1})->area.size(), (Size{8, 1}));
    EXPECT_EQ(layer.tile_at({39, 32}), grass);
    EXPECT_TRUE(layer.tile_at({40, 32}).empty());
    EXPECT_FALSE(layer.set_tile({40, 0}, grass));
    EXPECT_FALSE(layer.set_tile({0, -1}, grass));
}

TEST_F(Layers, RevisionsRiseOnlyOnRealChangeAndOncePerCall) {
    TileLayer& layer = add({});
    ASSERT_TRUE(layer.fill({0, 0, 64, 2}, turned_rock));
    ASSERT_TRUE(layer.fill({0, 0, 64, 2}, turned_rock));
    ASSERT_TRUE(layer.set_tile({1, 1}, turned_rock));
    EXPECT_EQ(layer.revision(), 1U);
    layer.clear({33, 0, 5, 5});
    EXPECT_EQ(layer.revision(), 2U);
    EXPECT_EQ(layer.find_chunk({0, 0})->revision, 1U);
    EXPECT_EQ(layer.find_chunk({1, 0})->revision, 2U);
}

TEST_F(Layers, RowsCrossChunksAndEdges) {
    TileLayer& layer = add({.bounds = Rect{0, 0, 4, 1}, .chunk_size = {3, 3}});
    ASSERT_TRUE(layer.write({-1, 0, 6, 1},
                            std::vector{grass, turned_rock, Tile{}, grass, turned_rock, grass}));
    std::vector<Tile> row(6, grass);
    layer.read({-1, 0, 6, 1}, row);
    EXPECT_EQ(row, (std::vector{Tile{}, turned_rock, Tile{}, grass, turned_rock, Tile{}}));
}

TEST_F(Layers, AnUnknownTileIsRefusedAndNothingIsWritten) {
    TileLayer& layer = add({});
    EXPECT_FALSE(layer.write({0, 0, 2, 1}, std::vector{grass, *Tile::pack(4)}));
    EXPECT_FALSE(layer.set_tile({0, 0}, *Tile::pack(0, 1)));
    EXPECT_EQ(layer.revision(), 0U);
    ASSERT_TRUE(map.add_tileset(four_tiles("later")));
    EXPECT_TRUE(layer.set_tile({0, 0}, *Tile::pack(0, 1)));
}

TEST_F(Layers, NamesMayRepeatAndLookupTakesTheFirst) {
    const TileLayer& first = add({});
    ASSERT_TRUE(map.add_object_layer({"layer"}));
    EXPECT_EQ(map.find_layer("layer")->tiles(), &first);
    EXPECT_EQ(map.find_layer("other"), nullptr);
    EXPECT_EQ(map.layers().back().id(), 2U);
    EXPECT_EQ(map.revision(), 3U);
    EXPECT_FALSE(map.add_tile_layer({"bad"}, {.chunk_size = {0, 4}}));
}

TEST_F(Layers, TilesetsHaveDistinctNamesAndALimit) {
    EXPECT_FALSE(map.add_tileset(four_tiles("sheet")));
    for (std::uint32_t i = 1; i < 256; ++i)
        EXPECT_EQ(*map.add_tileset(four_tiles(std::to_string(i))), i);
    EXPECT_FALSE(map.add_tileset(four_tiles("one too many")));
}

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

}  // namespace
}  // namespace tileloom
