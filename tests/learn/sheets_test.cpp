#include "learn/support.hpp"
#include "learn/terrain_art.hpp"

namespace tileloom::testing {
namespace {

using Sheets = Samples;

TEST_F(Sheets, EdgesMatchThroughTheirGrain) {
    for (const int grain : {0, 24}) {
        const Image sheet = corner_sheet(grain);
        folder.write("sheet.png", png_of(sheet));
        const learn::Learned learned =
            checked(learn::from_sheet({"sheet.png", "sheet.png"}, sheet, {{{art_side, art_side}}}));
        EXPECT_EQ(joined(learned.warnings), "");
        const Map map = generated(learned, {80, 80});
        const TileLayer& tiles = *map.layers().front().tiles();
        for (const Point cell : CellsIn(Size{79, 79})) {
            const std::uint32_t id = tiles.tile_at(cell).id();
            ASSERT_EQ(id >> 1 & 5, tiles.tile_at(cell + Point{1, 0}).id() & 5);
            ASSERT_EQ(id >> 2, tiles.tile_at(cell + Point{0, 1}).id() & 3);
        }
        EXPECT_EQ(pairs_of(stacks_of(map)).size(), 2U * 16 * 4) << "with a grain of " << grain;
    }
}

TEST_F(Sheets, TransparencyMarksAPropOrElseTheGroundsOutline) {
    const auto tiles_used = [&](const Image& sheet) {
        folder.write("sheet.png", png_of(sheet));
        const auto learned =
            learn::from_sheet({"sheet.png", "sheet.png"}, sheet, {{{art_side, art_side}}});
        const Grid<std::string> stacks = stacks_of(generated(checked(learned), {30, 30}));
        return std::set(stacks.cells().begin(), stacks.cells().end());
    };
    Image sheet = corner_sheet(0);
    sheet[{5, 5}] = {};
    EXPECT_FALSE(tiles_used(sheet).contains("ground:sheet:0 "));
    std::ranges::replace(sheet.cells(), sea, Color{});
    EXPECT_EQ(tiles_used(sheet).size(), 16U);
    EXPECT_TRUE(tiles_used(sheet).contains(""));
}

TEST_F(Sheets, ThatDoNotDivideGetSizesThatWould) {
    const auto learned = learn::from_sheet({"sheet.png", ""}, corner_sheet(0), {{{20, 20}}});
    ASSERT_FALSE(learned);
    EXPECT_TRUE(contains(to_string(learned.error()), "48x48 sheet does not divide"));
    EXPECT_TRUE(contains(learned.error().hint, "8, 12, 16, 24, 48"));
}

TEST_F(Sheets, TerrainsMeetTheirLikeAsOftenAsTheirProbabilitiesSay) {
    TerrainSet set{
        .name = "coast", .kind = TerrainSet::Kind::corner, .colors = {{"sea"}, {"land"}}};
    const auto corner = [](std::uint32_t id, int bit) {
        return static_cast<std::uint8_t>(1 + (id >> bit & 1));
    };
    for (std::uint32_t id = 0; id < 16; ++id)
        set.tiles.push_back(
            {id, {0, corner(id, 1), 0, corner(id, 3), 0, corner(id, 2), 0, corner(id, 0)}});
    folder.write("sheet.png", png_of(corner_sheet(0)));
    const auto count_land = [&](double probability) {
        set.colors[1].probability = probability;
        TilesetSettings settings{
            .name = "coast", .tile_size = {art_side, art_side}, .terrain_sets = {set}};
        settings.sheet = ImageSource{(folder / "sheet.png").string(), {48, 48}};
        settings.tiles[6].probability = 0;
        Map holder = checked(Map::create({{1, 1}, {.cell_size = {art_side, art_side}}}));
        checked(holder.add_tileset(checked(Tileset::create(settings))));
        checked(save_map(holder, folder / "coast.tsx"));
        const Map map = generated(
            checked(learn::from_terrain_set({"coast.tsx", "coast.tsx"}, holder.tilesets())),
            {40, 40});
        const TileLayer& tiles = *map.layers().front().tiles();
        int count = 0;
        for (const Point cell : CellsIn(Size{39, 39})) {
            const std::uint32_t id = tiles.tile_at(cell).id();
            EXPECT_NE(id, 6U);
            EXPECT_EQ(id >> 1 & 5, tiles.tile_at(cell + Point{1, 0}).id() & 5);
            EXPECT_EQ(id >> 2, tiles.tile_at(cell + Point{0, 1}).id() & 3);
            count += static_cast<int>(id & 1);
        }
        return count;
    };
    EXPECT_GT(count_land(1), 2 * count_land(0.2));
}

}  // namespace
}  // namespace tileloom::testing
