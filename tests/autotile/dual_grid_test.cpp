#include "fixtures.hpp"

namespace tileloom::testing {
namespace {

TEST(DualGrid, EachCornerShowsTheDataCellUnderIt) {
    const Rect area{-8, 0, 16, 16};
    const Rect shown{-8, 0, 17, 17};
    for (const bool same : {false, true}) {
        Scene scene({area, {8, 8}});
        TileLayer& display = *scene.add_layer({.chunk_size = {4, 4}});
        scatter(*scene.layer, area, tile(40, 1));
        put(display, {100, 100}, tile(1));
        const WangSet set = *WangSet::create(numbered(WangKind::corner));
        ASSERT_TRUE(autotile_dual(*scene.layer, display, set, {any_tile, same}));

        const auto at = [&](int x, int y) {
            const Point cell =
                same ? Point{std::clamp(x, -8, 7), std::clamp(y, 0, 15)} : Point{x, y};
            return area.contains(cell) && speckle(cell) ? 1U : 0U;
        };
        for (const auto [x, y] : cells_of(shown)) {
            const auto mask = at(x, y - 1) + 2 * at(x, y) + 4 * at(x - 1, y) + 8 * at(x - 1, y - 1);
            ASSERT_EQ(display.tile_at({x, y}), mask == 0 ? Tile{} : tile(mask));
        }
        EXPECT_EQ(display.used_area(), shown);
    }
}

TEST(DualGrid, EditsGiveWhatTheWholePassGives) {
    const Rect area{0, 0, 9, 9};
    const Rect shown{0, 0, 10, 10};
    const WangSet set = with_variants(WangKind::corner);
    Scene scene({area});
    TileLayer& edited = *scene.add_layer({shown, {4, 4}});
    TileLayer& whole = *scene.add_layer({shown});
    Random random(2);
    for (int edit = 0; edit < 300; ++edit) {
        const Point cell = random_cell(random, area);
        put(*scene.layer, cell, std::array{Tile{}, tile(0), tile(900)}[random.below(3)]);
        ASSERT_TRUE(refresh_dual_cell(*scene.layer, edited, cell, set));
    }
    EXPECT_GT(autotile_dual(*scene.layer, whole, set)->changed, 50U);
    EXPECT_EQ(words_of(edited, shown), words_of(whole, shown));
    EXPECT_EQ(autotile_dual(*scene.layer, whole, set)->changed, 0U);
}

TEST(DualGrid, ReportsMissingCornersAtTheEndsOfTheCoordinates) {
    const WangSet set = *WangSet::create({.kind = WangKind::corner, .tiles = {{2, 7}}});
    Scene scene({});
    TileLayer& display = *scene.add_layer({});
    put(*scene.layer, {INT32_MIN, INT32_MIN}, tile(7));
    put(*scene.layer, {INT32_MAX, INT32_MAX}, tile(7));
    const auto report = autotile_dual(*scene.layer, display, set);
    EXPECT_EQ(report->changed, 2U);
    EXPECT_EQ(report->missing.size(), 3U);
}

TEST(DualGrid, NeedsACornerSetAndASecondLayer) {
    Scene scene({});
    EXPECT_FALSE(autotile_dual(*scene.layer, *scene.layer, with_variants(WangKind::corner)));
    EXPECT_FALSE(autotile_dual(*scene.layer, *scene.add_layer({}), with_variants(WangKind::edge)));
    Scene staggered({}, {}, {GridKind::staggered});
    EXPECT_FALSE(
        autotile_dual(*staggered.layer, *staggered.add_layer({}), with_variants(WangKind::corner)));
}

}  // namespace
}  // namespace tileloom::testing
