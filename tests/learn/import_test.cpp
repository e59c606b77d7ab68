#include <tileloom/learn/import.hpp>

#include "learn/support.hpp"
#include "learn/terrain_art.hpp"

namespace tileloom::testing {
namespace {

Result<learn::ImportedSheet> imported(const Image& sheet, learn::ImportOptions options = {}) {
    options.grid.tile_size = {art_side, art_side};
    options.name = "art";
    return learn::import_sheet({"art.png", sheet.size(), {}, std::make_shared<const Image>(sheet)},
                               options);
}

/// The cases whose tiles show land exactly where their terrain says.
std::size_t count_true_cases(const Tileset& tileset, std::size_t set = 0) {
    std::set<TerrainPattern> cases;
    for (const TerrainTile& tile : tileset.settings().terrain_sets.at(set).tiles) {
        const TilePicture picture = tileset.picture(tile.id);
        bool is_true = true;
        for (const Point part : CellsIn(Size{3, 3})) {
            const Point pixel{part.x * 5, part.y * 5};
            if (place_of(pixel) == 8 || tile.pattern[place_of(pixel)] == 0) continue;
            is_true &= (*picture.image->pixels)[picture.source.origin() + pixel] ==
                       (tile.pattern[place_of(pixel)] == 1 ? land : sea);
        }
        if (is_true) cases.insert(tile.pattern);
    }
    return cases.size();
}

std::vector<int> blob_masks() {
    std::vector<int> masks;
    for (int mask = 0; mask < 256; ++mask) {
        bool is_blob = true;
        for (int corner = 1; corner < 8; corner += 2)
            is_blob &=
                (mask >> corner & 1) <= (mask >> (corner - 1) & mask >> (corner + 1) % 8 & 1);
        if (is_blob) masks.push_back(mask);
    }
    masks.push_back(-1);
    return masks;
}

TEST(Import, TellsEachLayoutByItsSizeAndPixels) {
    struct Sheet {
        std::string layout;
        Image image;
        std::size_t cases;
    };
    for (const Sheet& sheet : std::vector<Sheet>{
             {"blob 47", blob_sheet(8, blob_masks()), 47},
             {"corner 16", corner_sheet(0), 16},
             {"edge 16",
              blob_sheet(4, {16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64}), 16},
             {"3x3 with a hole beside it",
              blob_sheet(5, {28, 124, 112, 247, 223, 31, 255, 241, 253, 127, 7, 199, 193, -1, -1}),
              47},
             {"RPG Maker A2", blob_sheet(2, {0, 85, 28, 112, 7, 193}), 47}}) {
        const learn::ImportedSheet result = checked(imported(sheet.image));
        EXPECT_TRUE(contains(result.summary, sheet.layout));
        EXPECT_EQ(joined(result.warnings), "") << sheet.layout;
        EXPECT_EQ(count_true_cases(*result.tileset), sheet.cases) << sheet.layout;
    }
}

TEST(Import, MakesATerrainOfEachBlock) {
    const Image two = blob_sheet(4, {0, 85, 0, 85, 28, 112, 28, 112, 7, 193, 7, 193});
    const auto result = checked(imported(two, {.layout = learn::SheetLayout::a2}));
    EXPECT_EQ(count_true_cases(*result.tileset, 1), 47U);
}

TEST(Import, ListsTheMissingCases) {
    std::vector<int> masks = blob_masks();
    std::ranges::replace(masks, 5, -1);
    const learn::ImportedSheet result = checked(imported(blob_sheet(8, masks)));
    ASSERT_EQ(result.warnings.size(), 1U);
    EXPECT_EQ(result.warnings[0].details,
              std::vector<std::string>{"no tile has terrain at the top, right"});
    EXPECT_EQ(count_true_cases(*result.tileset), 46U);
}

TEST(Import, ExtrudesEveryTileByItsOwnEdges) {
    const Image sheet = corner_sheet(50);
    const auto result = checked(imported(sheet, {.extrude = 2}));
    for (const Point tile : CellsIn(Size{4, 4})) {
        const TilePicture picture = result.tileset->picture(tile.y * 4 + tile.x);
        for (const Point pixel : CellsIn(Size{art_side + 4, art_side + 4})) {
            const Point inside{std::clamp(pixel.x - 2, 0, art_side - 1),
                               std::clamp(pixel.y - 2, 0, art_side - 1)};
            ASSERT_EQ(((*picture.image->pixels)[picture.source.origin() + pixel - Point{2, 2}]),
                      (sheet[Point{tile.x * art_side, tile.y * art_side} + inside]));
        }
    }
}

TEST(Import, RefusesOtherSheetsWithARemedy) {
    EXPECT_TRUE(contains(to_string(imported(blob_sheet(2, {0, 0})).error()), "--layout"));
    EXPECT_TRUE(contains(to_string(imported(Image({48, 48})).error()), "the sheet is empty"));
    EXPECT_TRUE(contains(
        to_string(imported(corner_sheet(0), {.layout = learn::SheetLayout::blob47}).error()),
        "blocks of 7x7"));
}

}  // namespace
}  // namespace tileloom::testing
