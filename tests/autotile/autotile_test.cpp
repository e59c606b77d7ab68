#include <cmath>
#include <set>

#include "fixtures.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

constexpr std::array all_kinds{WangKind::blob, WangKind::edge, WangKind::corner};

void expect_masks(WangKind kind, Size chunk, bool bounded, bool same) {
    const Rect area{-21, -9, 70, 50};
    Scene scene({bounded ? std::optional(area) : std::nullopt, chunk});
    scatter(*scene.layer, area, tile(0));
    const WangSet set = *WangSet::create(numbered(kind));
    ASSERT_TRUE(autotile(*scene.layer, set, {.outside_is_same = same}));

    const auto is = [&](Point p) { return area.contains(p) ? speckle(p) : bounded && same; };
    std::set<std::uint32_t> seen;
    for (const Point cell : cells_of(area)) {
        const Tile expected = is(cell) ? tile(expected_mask(kind, cell, is)) : Tile{};
        ASSERT_EQ(scene.layer->tile_at(cell).word(), expected.word());
        if (is(cell)) seen.insert(expected.id());
    }
    EXPECT_EQ(seen.size(), kind == WangKind::blob ? 47U : 16U);
}

TEST(Autotile, EveryCellGetsItsMaskWhateverTheChunksAndBounds) {
    for (const WangKind kind : all_kinds) {
        for (const Size chunk : {Size{32, 32}, Size{5, 3}, Size{1, 1}}) {
            expect_masks(kind, chunk, false, true);
            expect_masks(kind, chunk, true, true);
            expect_masks(kind, chunk, true, false);
        }
    }
}

TEST(Autotile, AMissingChunkIsEmptyThoughTheOutsideIsTerrain) {
    Scene scene({Rect{0, 0, 8, 4}, {4, 4}});
    ASSERT_TRUE(scene.layer->fill({0, 0, 4, 4}, tile(0)));
    ASSERT_TRUE(autotile(*scene.layer, *WangSet::create(numbered(WangKind::edge))));
    for (const Point cell : cells_of({0, 0, 4, 4}))
        EXPECT_EQ(scene.layer->tile_at(cell), tile(cell.x == 3 ? 13 : 15));
    EXPECT_EQ(scene.layer->chunks().size(), 1U);
}

TEST(Autotile, OnlyMembersOfItsOwnTilesetAreTerrain) {
    Scene scene({Rect{0, 0, 5, 1}});
    WangSetSettings settings = numbered(WangKind::edge);
    settings.members = {500};
    const std::vector row{tile(3, 1), tile(500), tile(0), tile(501), tile(17)};
    ASSERT_TRUE(scene.layer->write({0, 0, 5, 1}, row));
    const auto report =
        autotile(*scene.layer, *WangSet::create(settings), {.outside_is_same = false});
    EXPECT_EQ(report->changed, 2U);
    EXPECT_EQ(
        words_of(*scene.layer, {0, 0, 5, 1}),
        (std::vector{row[0].word(), tile(2).word(), tile(8).word(), row[3].word(), row[4].word()}));
}

TEST(Autotile, MatchSeesTheLayerAsItWasAndNoEmptyCell) {
    const Rect area{0, 0, 20, 20};
    Scene scene({area, {4, 4}});
    scatter(*scene.layer, area, tile(900, 1));
    // It rejects every tile that the set places, so an early write would spoil later masks.
    const auto match = [](Tile found, Point cell) {
        EXPECT_TRUE(!found.empty() && speckle(cell));
        return found.tileset() == 1 && cell.x != 7;
    };
    ASSERT_TRUE(autotile(*scene.layer, *WangSet::create(numbered(WangKind::blob)), {match, false}));
    const auto is = [&](Point p) { return area.contains(p) && speckle(p) && p.x != 7; };
    for (const Point cell : cells_of(area)) {
        if (!speckle(cell)) continue;
        EXPECT_EQ(scene.layer->tile_at(cell),
                  is(cell) ? tile(expected_mask(WangKind::blob, cell, is)) : tile(900, 1));
    }
}

TEST(Autotile, ACellKeepsItsFlipsUnlessTheSetSaysOtherwise) {
    const Orientation flipped{.flip_x = true, .transpose = true};
    Scene scene({});
    put(*scene.layer, {0, 0}, tile(0, 0, flipped));
    put(*scene.layer, {1, 0}, tile(0));
    WangSetSettings settings = numbered(WangKind::edge);
    ASSERT_TRUE(autotile(*scene.layer, *WangSet::create(settings)));
    EXPECT_EQ(scene.layer->tile_at({0, 0}), tile(2, 0, flipped));
    EXPECT_EQ(scene.layer->tile_at({1, 0}), tile(8));

    settings.keep_flips = false;
    ASSERT_TRUE(autotile(*scene.layer, *WangSet::create(settings)));
    EXPECT_EQ(scene.layer->tile_at({0, 0}), tile(2));
}

TEST(Autotile, AMaskWithNoTileIsReportedAndLeftOrGivenTheNearest) {
    WangSetSettings settings{.tiles = {{16, 1}, {8, 2}, {255, 3}}, .members = {9}, .name = "Wall"};
    Scene scene({.chunk_size = {2, 2}});
    ASSERT_TRUE(scene.layer->fill({0, 0, 4, 1}, tile(9)));
    const WangSet set = *WangSet::create(settings);
    EXPECT_EQ(set.missing_masks().size(), 44U);

    const auto report = autotile(*scene.layer, set);
    EXPECT_EQ(report->changed, 2U);
    EXPECT_EQ(scene.layer->tile_at({1, 0}), tile(9));
    ASSERT_EQ(report->missing.size(), 1U);
    const MissingCase& missing = report->missing[0];
    EXPECT_EQ(missing.description, "\"Wall\" at the right and left only");
    EXPECT_EQ(missing.pattern, (TerrainPattern{0, 0, 1, 0, 0, 0, 1, 0}));
    EXPECT_EQ(missing.cells, 2U);
    EXPECT_EQ(missing.first, (Point{1, 0}));

    settings.use_nearest = true;
    EXPECT_EQ(autotile(*scene.layer, *WangSet::create(settings))->missing.size(), 1U);
    EXPECT_EQ(scene.layer->tile_at({1, 0}), tile(2));
}

TEST(Autotile, VariantsFollowTheirWeightsAndTheSeed) {
    const WangSet set = *WangSet::create({.tiles = {{7, 0, 6}, {7, 1, 0}, {7, 2, 3}, {7, 3, 1}}});
    std::array<double, 4> share{};
    int reseeded = 0;
    for (const Point cell : cells_of({-50, -50, 100, 100})) {
        share[set.pick(7, cell).id()] += 1e-4;
        reseeded += set.pick(7, cell) != set.pick(7, cell, 1) ? 1 : 0;
    }
    EXPECT_NEAR(share[0], 0.6, 0.02);
    EXPECT_EQ(share[1], 0);
    EXPECT_NEAR(share[2], 0.3, 0.02);
    EXPECT_NEAR(share[3], 0.1, 0.02);
    EXPECT_NEAR(reseeded, 5400, 200);
    EXPECT_TRUE(set.is_member(tile(1)));
}

TEST(Autotile, ManyVariantsFollowUnevenWeights) {
    WangSetSettings settings;
    for (std::uint32_t id = 0; id < 20; ++id) settings.tiles.push_back({0, id, id * 7 % 20 + 1.0});
    const WangSet set = *WangSet::create(settings);
    std::array<int, 20> counts{};
    for (const Point cell : cells_of({0, 0, 420, 250})) ++counts[set.pick(0, cell).id()];
    for (const WangTile& variant : settings.tiles) {
        const double expected = variant.weight * 500;
        EXPECT_NEAR(counts[variant.id], expected, 5 * std::sqrt(expected));
    }
}

TEST(Autotile, VariantsFormNoStripesOrChecks) {
    const WangSet set = *WangSet::create({.tiles = {{0, 0}, {0, 1}}});
    const auto at = [&](int x, int y) { return set.pick(0, {x, y}).id(); };
    std::array<int, 16> squares{};
    for (const Point half : cells_of({-80, -80, 160, 160})) {
        const int x = half.x * 2;
        const int y = half.y * 2;
        ++squares[at(x, y) + at(x + 1, y) * 2 + at(x, y + 1) * 4 + at(x + 1, y + 1) * 8];
    }
    for (const int count : squares) EXPECT_NEAR(count, 1600, 200);
}

TEST(Autotile, ThePassPlacesTheVariantThatPickNames) {
    const Rect area{-40, -5, 80, 10};
    const WangSet set = with_variants(WangKind::blob);
    Scene scene({});
    scatter(*scene.layer, area, tile(0));
    ASSERT_TRUE(autotile(*scene.layer, set, {.seed = 9}));
    const auto is = [&](Point p) { return area.contains(p) && speckle(p); };
    for (const Point cell : cells_of(area)) {
        const auto mask = static_cast<std::uint8_t>(expected_mask(WangKind::blob, cell, is));
        EXPECT_EQ(scene.layer->tile_at(cell), is(cell) ? set.pick(mask, cell, 9) : Tile{});
    }
}

TEST(Autotile, EditsInAnyOrderGiveWhatTheWholePassGives) {
    const Rect area{-6, -6, 12, 12};
    for (const GridKind grid : {GridKind::orthogonal, GridKind::staggered}) {
        for (const WangKind kind : all_kinds) {
            const WangSet set = with_variants(kind);
            Scene edited({area, {4, 4}}, {}, {grid});
            Scene whole({area}, {}, {grid});
            Random random(1);
            for (int edit = 0; edit < 400; ++edit) {
                const Point cell = random_cell(random, area);
                const Tile value = random.below(4) == 0 ? Tile{} : tile(0);
                put(*whole.layer, cell, value);
                put(*edited.layer, cell, value);
                ASSERT_TRUE(refresh_cell(*edited.layer, cell, set, {.seed = 5}));
            }
            EXPECT_GT(autotile(*whole.layer, set, {.seed = 5})->changed, 50U);
            EXPECT_EQ(words_of(*edited.layer, area), words_of(*whole.layer, area));

            const std::uint64_t revision = edited.layer->revision();
            EXPECT_EQ(autotile(*edited.layer, set, {.seed = 5})->changed, 0U);
            EXPECT_EQ(edited.layer->revision(), revision);
        }
    }
}

TEST(Autotile, RefreshAndAreaChangeNothingOutsideTheirCells) {
    const WangSet set = *WangSet::create(numbered(WangKind::blob));
    const Rect all{0, 0, 24, 24};
    Scene scene({all, {8, 8}});
    ASSERT_TRUE(scene.layer->fill(all, tile(0)));
    ASSERT_TRUE(refresh_cell(*scene.layer, {8, 8}, set));
    ASSERT_TRUE(autotile_area(*scene.layer, {12, 3, 1000, 9}, set));
    for (const Point cell : cells_of(all)) {
        const bool retiled = Rect{7, 7, 3, 3}.contains(cell) || Rect{12, 3, 12, 9}.contains(cell);
        EXPECT_EQ(scene.layer->tile_at(cell), tile(retiled ? 255 : 0));
    }
}

TEST(Autotile, RefreshLeavesChunksThatDoNotChangeAlone) {
    const WangSet set = *WangSet::create(numbered(WangKind::edge));
    Scene scene({Rect{0, 0, 16, 16}, {8, 8}});
    ASSERT_TRUE(scene.layer->fill({0, 0, 16, 16}, tile(15)));
    const std::uint64_t filled = scene.layer->revision();
    put(*scene.layer, {8, 8}, {});
    EXPECT_EQ(refresh_cell(*scene.layer, {8, 8}, set)->changed, 4U);
    EXPECT_EQ(scene.layer->find_chunk({0, 0})->revision, filled);
    EXPECT_GT(scene.layer->find_chunk({1, 0})->revision, filled);
    EXPECT_EQ(scene.layer->revision(), filled + 2);
}

TEST(Autotile, StaggeredNeighboursAreTheDiamondsThatTouchOnScreen) {
    const Rect area{-8, -8, 16, 16};
    for (int layout = 0; layout < 4; ++layout) {
        const Projection grid{GridKind::staggered, {32, 16}, {}, layout / 2 == 1, layout % 2 == 1};
        Scene scene({}, {}, grid);
        scatter(*scene.layer, area, tile(0));
        ASSERT_TRUE(autotile(*scene.layer, *WangSet::create(numbered(WangKind::blob))));
        for (const Point cell : cells_of(area)) {
            const Vec2 corner = grid.cell_to_pixel(cell);
            const auto is = [&](Point steps) {
                const Point near = grid.pixel_to_cell({corner.x + 16 + 16 * (steps.x - steps.y),
                                                       corner.y + 8 + 8 * (steps.x + steps.y)});
                return area.contains(near) && speckle(near);
            };
            if (!speckle(cell)) continue;
            ASSERT_EQ(scene.layer->tile_at(cell).id(), expected_mask(WangKind::blob, {}, is));
        }
    }
}

TEST(Autotile, TheEndsOfTheCoordinatesDoNotMeet) {
    const WangSet set = *WangSet::create(numbered(WangKind::edge));
    Scene scene({});
    const std::vector<Point> cells{{INT32_MIN, INT32_MIN},
                                   {INT32_MAX, INT32_MIN},
                                   {INT32_MAX, INT32_MAX},
                                   {INT32_MAX - 1, INT32_MAX}};
    for (const Point cell : cells) put(*scene.layer, cell, tile(15));
    for (const Point cell : cells) ASSERT_TRUE(refresh_cell(*scene.layer, cell, set));
    EXPECT_EQ(autotile(*scene.layer, set)->changed, 0U);
    EXPECT_EQ(autotile_area(*scene.layer, {9, 9, INT32_MAX, INT32_MAX}, set)->changed, 0U);
    const std::vector<std::uint32_t> masks{0, 0, 8, 2};
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(scene.layer->tile_at(cells[i]).id(), masks[i]);
}

TEST(Autotile, RefusesWhatItCannotDoAndChangesNothing) {
    EXPECT_FALSE(WangSet::create({.tiles = {{0, 0, -1}}}));
    EXPECT_FALSE(WangSet::create({.tiles = {{0, 0, NAN}}}));
    EXPECT_FALSE(WangSet::create({.members = {Tile::max_id + 1}}));
    EXPECT_FALSE(WangSet::create({.tileset = 256}));

    Scene scene({});
    put(*scene.layer, {}, tile(5));
    const auto fault = [&](const WangSetSettings& settings) {
        return autotile(*scene.layer, *WangSet::create(settings), {any_tile}).error().message;
    };
    EXPECT_TRUE(contains(fault({.tileset = 2, .tiles = {{0, 0}}}), "no tileset 2"));
    EXPECT_TRUE(contains(fault({.tiles = {{0, 0}, {2, 1024}}}), "no tile 1024"));
    EXPECT_EQ(scene.layer->tile_at({}), tile(5));

    Scene hexagons({}, {}, {.kind = GridKind::hexagonal, .hex_side = 8});
    const auto refused = refresh_cell(*hexagons.layer, {}, with_variants(WangKind::blob));
    EXPECT_TRUE(contains(refused.error().message, "hexagonal"));
}

TEST(Autotile, RefreshFollowsTheMatchAndTheOutsideOptions) {
    const WangSet set = *WangSet::create(numbered(WangKind::edge));
    for (const bool same : {false, true}) {
        Scene scene({Rect{0, 0, 2, 1}});
        put(*scene.layer, {0, 0}, tile(900, 1));
        put(*scene.layer, {1, 0}, tile(0));
        const auto on_the_left = [](Tile, Point cell) { return cell.x == 0; };
        ASSERT_TRUE(refresh_cell(*scene.layer, {0, 0}, set, {on_the_left, same}));
        EXPECT_EQ(scene.layer->tile_at({0, 0}), tile(same ? 13 : 0));
        EXPECT_EQ(scene.layer->tile_at({1, 0}), tile(0));
    }
}

}  // namespace
}  // namespace tileloom::testing
