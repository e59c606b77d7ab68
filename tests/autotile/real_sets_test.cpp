#include <tileloom/formats/map_file.hpp>

#include "fixtures.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

const fs::path tiled_corpus = fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus/tiled";

/// An empty map of 30x30 cells that uses the tileset.
Map map_with(const std::string& tileset) {
    const Scratch scratch;
    scratch.write("map.tmx", R"(<map orientation="orthogonal" width="30" height="30" )"
                             R"(tilewidth="32" tileheight="32"><tileset firstgid="1" source=")" +
                                 (tiled_corpus / tileset).string() + R"("/></map>)");
    return *load_map(scratch / "map.tmx", {.images = false});
}

const TerrainSet& set_of(const Map& map, TerrainSetId id) {
    return map.tilesets()[id.tileset]->settings().terrain_sets[id.index];
}

/// Every cell gets the pattern that its neighbours call for, or is reported if no tile has it.
void expect_applied(Map map, const std::string& name, const std::string& color, int background,
                    std::size_t missing_cases) {
    SCOPED_TRACE(name + ", " + color);
    const Rect area{0, 0, 30, 30};
    TileLayer& layer = *(*map.add_tile_layer({"rough"}, {}))->tiles();
    const Terrain terrain = *find_terrain(map.tilesets(), name, color);
    const TerrainSet& set = set_of(map, terrain.set);
    const IsTerrain shape = set.kind == TerrainSet::Kind::corner ? blotch : speckle;
    scatter(layer, area, tile(0), shape);
    const AutotileReport report = *apply_terrain(layer, terrain);

    const auto is = [&](Point cell) { return area.contains(cell) && shape(cell); };
    std::uint64_t lacking = 0;
    for (const Point cell : cells_of(area)) {
        if (!is(cell)) continue;
        const auto expected = colored(set.kind, reach_of(cell, is), terrain.color, background);
        if (std::ranges::count(set.tiles, expected, &TerrainTile::pattern) > 0) {
            ASSERT_EQ(shown_at(layer, set, cell), expected);
        } else {
            ASSERT_EQ(layer.tile_at(cell), tile(0));
            ++lacking;
        }
    }
    EXPECT_EQ(report.missing.size(), missing_cases);
    for (const MissingCase& missing : report.missing) lacking -= missing.cells;
    EXPECT_EQ(lacking, 0U);
    EXPECT_EQ(apply_terrain(layer, terrain)->changed, 0U);
}

TEST(RealTerrain, TiledsSetsFitOrReportWhatTheyLack) {
    SKIP_WITHOUT(tiled_corpus);
    const std::string sets = "tests/wangtiles/";
    expect_applied(map_with(sets + "wangblob.tsx"), "Blob", "Yellow", 2, 0);
    expect_applied(map_with(sets + "wangblob.tsx"), "Blob (only Yellow)", "Yellow", 0, 1);
    expect_applied(map_with(sets + "walkways.tsx"), "Path and Grass", "Path", 2, 0);
    expect_applied(map_with(sets + "walkways.tsx"), "WalkwaysAndPaths", "Path", 2, 0);
    expect_applied(map_with(sets + "grassAndWater.tsx"), "Grass and Water", "water", 1, 0);
    expect_applied(map_with("examples/desert.tsx"), "Desert", "Brick", 1, 0);
}

TEST(RealTerrain, ASetInTheOldFormFits) {
    const fs::path path = fs::path(TILELOOM_SOURCE_DIR) / "tests/fixtures/cases";
    expect_applied(*load_map(path / "wang-legacy-ids.tmx"), "shore", "grass", 2, 0);
    expect_applied(*load_map(path / "wang-legacy-ids.tmx"), "shore", "water", 1, 0);
}

TEST(RealTerrain, TheBackgroundOfABlobGetsItsSidesRightFromTheNearestTiles) {
    SKIP_WITHOUT(tiled_corpus);
    Map map = map_with("tests/wangtiles/wangblob.tsx");
    TileLayer& layer = *(*map.add_tile_layer({"rough"}, {}))->tiles();
    const Rect area{0, 0, 20, 20};
    scatter(layer, area, tile(0));
    const Terrain blue = *find_terrain(map.tilesets(), "Blob (only Blue)");
    EXPECT_GT(apply_terrain(layer, blue, {.use_nearest = true})->missing.size(), 30U);
    const auto is = [&](Point cell) { return area.contains(cell) && speckle(cell); };
    for (const Point cell : cells_of(area)) {
        const TerrainPattern shown = shown_at(layer, set_of(map, blue.set), cell);
        for (const std::size_t side : {0, 2, 4, 6})
            EXPECT_EQ(shown[side], reach_of(cell, is)[side]);
    }
}

TEST(RealTerrain, PaintingAnyColourAnywhereLeavesNoSeam) {
    SKIP_WITHOUT(tiled_corpus);
    for (const char* tileset : {"examples/desert.tsx", "tests/wangtiles/PathAndObjects.tsx",
                                "tests/wangtiles/grassAndWater.tsx"}) {
        SCOPED_TRACE(tileset);
        Map map = map_with(tileset);
        const Rect area{0, 0, 14, 14};
        TileLayer& layer = *(*map.add_tile_layer({"ground"}, {area}))->tiles();
        const TerrainSet& set = set_of(map, {});
        TerrainBrush brush = *TerrainBrush::create(layer, {});
        for (const Point cell : cells_of(area)) ASSERT_TRUE(brush.paint(cell, 1));
        Random random(6);
        for (int dab = 0; dab < 150; ++dab) {
            const Point cell = random_cell(random, area);
            const auto color = static_cast<std::uint8_t>(1 + random.next() % set.colors.size());
            ASSERT_TRUE(brush.paint(cell, color));
            ASSERT_EQ(shown_at(layer, set, cell), colored(set.kind, {}, 0, color));
            ASSERT_EQ(count_seams(layer, set, area), 0) << "after dab " << dab;
        }
    }
}

TEST(RealTerrain, DiggingALoadedMapChangesOnlyTheCellsAround) {
    SKIP_WITHOUT(tiled_corpus);
    Map map = *load_map(tiled_corpus / "examples/desert.tmx", {.images = false});
    TileLayer& layer = *map.find_layer("Ground")->tiles();
    const Rect all = *layer.bounds();
    const TerrainSet& set = set_of(map, {});
    const std::vector<Point> cells = cells_of(all);
    const auto hole = std::ranges::find_if(cells, [&](Point cell) {
        return cell.x > 0 && cell.y > 0 &&
               shown_at(layer, set, cell) == colored(set.kind, {}, 0, 3);
    });
    ASSERT_NE(hole, cells.end());
    const std::vector<std::uint32_t> before = words_of(layer, all);
    ASSERT_TRUE(TerrainBrush::create(layer, {})->paint(*hole, 0));

    EXPECT_TRUE(layer.tile_at(*hole).empty());
    const TerrainPattern beside = shown_at(layer, set, *hole + Point{1, 0});
    EXPECT_TRUE(beside[5] == 1 && beside[7] == 1) << "sand faces the hole";
    const Rect around{hole->x - 2, hole->y - 2, 5, 5};
    for (std::size_t i = 0; i < cells.size(); ++i)
        EXPECT_TRUE(around.contains(cells[i]) || layer.tile_at(cells[i]).word() == before[i]);
}

}  // namespace
}  // namespace tileloom::testing
