#include <algorithm>
#include <map>

#include <tileloom/core/random.hpp>

#include "map/layers.hpp"
#include "support/rounds.hpp"

namespace tileloom::testing {
namespace {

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

using Table = std::map<std::pair<int, int>, Tile>;

void fill_table(Table& table, Rect area, Tile tile) {
    for (int i = 0; i < area.size().area(); ++i) {
        const std::pair cell(area.x + i % area.width, area.y + i / area.width);
        table[cell] = tile;
        if (tile.empty()) table.erase(cell);
    }
}

TEST_F(Layers, RandomEditsAgreeWithAPlainTable) {
    for (const TileLayerSettings& settings :
         {TileLayerSettings{}, TileLayerSettings{.bounds = Rect{-32, -9, 64, 41}},
          TileLayerSettings{.chunk_size = {4, 4}}, TileLayerSettings{.chunk_size = {5, 3}},
          TileLayerSettings{.bounds = Rect{-7, 3, 30, 13}, .chunk_size = {8, 2}}}) {
        TileLayer& layer = add(settings);
        Table table;
        Random random(1);
        const auto near = [&] { return static_cast<int>(random.below(50)) - 25; };
        for (unsigned step = 0; step < rounds(1500, 400); ++step) {
            const Tile tile = std::array{Tile{}, Tile{}, grass, turned_rock}[random.below(4)];
            // Far chunks lie outside the directory.
            const int far = random.below(8) == 0 ? 1 << 20 : 0;
            const int side = random.below(6) == 0 ? 7 : 1;
            const Rect area{near() + far, near(), side, side};
            const auto before = table;
            fill_table(table, intersection(area, settings.bounds.value_or(area)), tile);
            const std::uint64_t revision = layer.revision();
            static_cast<void>(side == 1 ? layer.set_tile(area.origin(), tile)
                                        : layer.fill(area, tile));
            ASSERT_EQ(layer.revision() - revision, table != before ? 1U : 0U);
        }
        ASSERT_EQ(layer.tile_count(), table.size());
        Rect used;
        for (const auto& [cell, tile] : table) {
            ASSERT_EQ(layer.tile_at({cell.first, cell.second}), tile);
            used = enclosing(used, Rect{cell.first, cell.second, 1, 1});
        }
        EXPECT_EQ(layer.used_area(), used);
        layer.clear({-100, -100, INT32_MAX, INT32_MAX});
        EXPECT_TRUE(layer.chunks().empty());
    }
}

TEST_F(Layers, AChunkGoesWithItsLastTileAndNeverRepeatsARevision) {
    TileLayer& layer = add({});
    ASSERT_TRUE(layer.set_tile({3, 3}, grass));
    const std::uint64_t first = layer.find_chunk({0, 0})->revision;
    ASSERT_TRUE(layer.set_tile({3, 3}, Tile{}));
    EXPECT_EQ(layer.find_chunk({0, 0}), nullptr);
    ASSERT_TRUE(layer.set_tile({3, 3}, grass));
    EXPECT_GT(layer.find_chunk({0, 0})->revision, first);
}

TEST_F(Layers, RecentChangesAreRemembered) {
    TileLayer& layer = add({});
    ASSERT_TRUE(layer.fill({0, 0, 200, 1}, grass));
    // Writes that change nothing take up no room.
    for (int x = 0; x < 127; ++x) {
        ASSERT_TRUE(layer.set_tile({x, 0}, turned_rock));
        ASSERT_TRUE(layer.set_tile({199, 0}, grass));
    }
    EXPECT_EQ(layer.changes_since(0)->front(), (Rect{0, 0, 200, 1}));
    ASSERT_TRUE(layer.set_tile({127, 0}, turned_rock));
    EXPECT_FALSE(layer.changes_since(0));
    const auto changes = *layer.changes_since(1);
    ASSERT_EQ(changes.size(), 128U);
    for (int x = 0; x < 128; ++x) EXPECT_EQ(changes[x], (Rect{x, 0, 1, 1}));
    EXPECT_TRUE(layer.changes_since(129)->empty());
    EXPECT_FALSE(layer.changes_since(130));
}

TEST_F(Layers, ChunksAreFoundAfterOthersComeAndGo) {
    TileLayer& layer = add({});
    // The corners come first, so that most later chunks land inside the directory.
    std::vector<Point> positions{{0, 0}, {1, 1}, {2, 2}, {4, 4}, {7, 7}};
    for (int i = 0; i < 64; ++i) {
        const Point position{i % 8, i / 8};
        if (std::ranges::count(positions, position) == 0) positions.push_back(position);
    }
    const auto corner = [](Point position) { return Point{position.x * 32, position.y * 32}; };
    for (const Point position : positions) {
        ASSERT_TRUE(layer.set_tile(corner(position), grass));
        ASSERT_EQ(layer.find_chunk({0, 0})->area, (Rect{0, 0, 32, 32}));
    }
    for (const Point position : positions) {
        ASSERT_TRUE(layer.set_tile(corner(position), turned_rock));
        EXPECT_EQ(layer.find_chunk(position)->position, position);
        EXPECT_EQ(layer.find_chunk(position)->revision, layer.revision());
        ASSERT_TRUE(layer.set_tile(corner(position), Tile{}));
        EXPECT_EQ(layer.find_chunk(position), nullptr);
    }
    EXPECT_TRUE(layer.chunks().empty());
}

TEST_F(Layers, AnAreaIsVisitedChunkByChunkWithoutItsEmptyCells) {
    TileLayer& layer = add({.chunk_size = {2, 2}});
    for (const Point cell : {Point{2, 0}, Point{0, 1}, Point{1, 2}, Point{9, 9}})
        ASSERT_TRUE(layer.set_tile(cell, grass));
    std::vector<Point> seen;
    layer.for_each_tile({-1'000'000'000, 0, 2'000'000'000, 9},
                        [&](Point cell, Tile) { seen.push_back(cell); });
    EXPECT_EQ(seen, (std::vector<Point>{{0, 1}, {2, 0}, {1, 2}}));
}

TEST_F(Layers, AFillWithAnUnknownTileIsRefusedAndAClearIsClipped) {
    TileLayer& layer = add({.bounds = Rect{0, 0, 4, 4}});
    ASSERT_TRUE(layer.fill({0, 0, 4, 4}, grass));
    EXPECT_FALSE(layer.fill({0, 0, 4, 4}, *Tile::pack(4)));
    layer.clear({-9, -9, 11, 99});
    EXPECT_EQ(layer.used_area(), (Rect{2, 0, 2, 4}));
    EXPECT_EQ(layer.tile_at({3, 3}), grass);
    EXPECT_EQ(layer.revision(), 2U);
}

}  // namespace
}  // namespace tileloom::testing
