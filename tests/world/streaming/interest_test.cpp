#include <cmath>
#include <limits>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST_F(Streaming, TheFirstUpdateLoadsEverythingNearestFirstAndTiesInReadingOrder) {
    options.load_radius = options.unload_radius = 1;
    options.chunk_budget = 2;
    const StreamReport report = look_at({0, 0});
    const Points order{{0, 0}, {-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                       {1, 0}, {-1, 1},  {0, 1},  {1, 1}};
    EXPECT_EQ(asked, order);
    EXPECT_EQ(report.loaded, order);
    EXPECT_EQ(report.missing, 0U);
    for (const Point cell : points_in({-4, -4, 12, 12}))
        EXPECT_EQ(ground().tile_at(cell), ground_at(cell));
}

TEST_F(Streaming, AChunkStaysUntilItIsPastTheUnloadRadius) {
    options = {};
    look_at({0, 0});
    EXPECT_EQ(look_at({1, 0}).unloaded, Points());
    look_at({0, 0});
    EXPECT_EQ(asked.size(), 12U);
    EXPECT_EQ(look_at({2, 0}).unloaded, points_in({-1, -1, 1, 3}));
    EXPECT_EQ(chunks_on_the_ground(), points_in({0, -1, 4, 3}));
}

TEST_F(Streaming, LaterUpdatesKeepToTheCountBudget) {
    options = {};
    look_at({0, 0});
    const StreamReport jump = look_at({50, 0});
    EXPECT_EQ(jump.unloaded.size(), 9U);
    EXPECT_EQ(jump.loaded.size(), 8U);
    EXPECT_EQ(jump.missing, 1U);
    EXPECT_EQ(look_at({50, 0}).loaded, (Points{{51, 1}}));
}

TEST_F(Streaming, LaterUpdatesKeepToTheTimeBudgetButAlwaysMoveOn) {
    options.load_radius = options.unload_radius = 1;
    options.time_budget = 5ms;
    auto cost = 2ms;
    source = [&](Rect area, const std::stop_token&) {
        now += cost;
        return meadow(area);
    };
    EXPECT_EQ(look_at({0, 0}).loaded.size(), 9U);
    EXPECT_EQ(look_at({50, 0}).loaded.size(), 3U);
    cost = 60ms;
    EXPECT_EQ(look_at({50, 0}).loaded.size(), 1U);
}

TEST_F(Streaming, EvictionsThatRunOutOfTimeGoOnLaterUnlessTheCameraIsBack) {
    options.load_radius = options.unload_radius = 1;
    options.time_budget = 0ms;
    look_at({0, 0});
    EXPECT_EQ(look({}).unloaded, (Points{{-1, -1}}));
    EXPECT_EQ(look({}).unloaded, (Points{{0, -1}}));
    EXPECT_EQ(look_at({0, 0}).unloaded, Points());
    look_at({0, 0});
    EXPECT_EQ(chunks_on_the_ground(), points_in({-1, -1, 3, 3}));
}

TEST_F(Streaming, CamerasShareChunksAndEachGetsItsNearestFirst) {
    options.load_radius = options.unload_radius = 1;
    look({view_of({0, 0}), view_of({1, 0}), view_of({-70, 9})});
    EXPECT_EQ(asked.size(), 12U + 9U);
    EXPECT_EQ(Points(asked.begin(), asked.begin() + 3), (Points{{0, 0}, {1, 0}, {-70, 9}}));
    look_at({1, 0});
    EXPECT_EQ(chunks_on_the_ground(), points_in({0, -1, 3, 3}));
}

TEST_F(Streaming, APinLoadsAndKeepsItsChunksUntilItGoes) {
    start();
    ChunkPin pin = streamer->pin({-401, 0, 2, 1});
    look_at({0, 0});
    look_at({9, 0});
    EXPECT_EQ(chunks_on_the_ground(), (Points{{-101, 0}, {-100, 0}, {9, 0}}));
    pin = {};
    EXPECT_EQ(look_at({9, 0}).unloaded, (Points{{-101, 0}, {-100, 0}}));
}

TEST_F(Streaming, EmptyChunksAreAskedForOnceAndDoNotStarveTheGround) {
    source = sampled_source("ground", [](Point cell) { return cell.y < 8 ? Tile{} : tile(1); });
    look_at({0, 0});
    asked.clear();
    const Box sky_over_ground{3200, 0, 160, 96};
    for (int frame = 0; frame < 10; ++frame) look({sky_over_ground});
    EXPECT_EQ(asked, points_in({100, 0, 5, 3}));
    EXPECT_EQ(chunks_on_the_ground(), points_in({100, 2, 5, 1}));
    EXPECT_EQ(streamer->state_of({100, 0}), ChunkState::loaded);
}

TEST_F(Streaming, NothingOutsideTheBoundsIsAskedFor) {
    map = empty_map(Rect{-2, 0, 8, 3});
    options.load_radius = options.unload_radius = INT32_MAX;
    std::vector<Rect> areas;
    source = [&](Rect area, const std::stop_token&) {
        areas.push_back(area);
        return meadow(area);
    };
    look_at({0, 0});
    EXPECT_EQ(areas, (std::vector<Rect>{{0, 0, 4, 3}, {-2, 0, 2, 3}, {4, 0, 2, 3}}));
    EXPECT_EQ(ground().tile_count(), 24U);
}

TEST_F(Streaming, OffsetParallaxAndScaleAreUndone) {
    options.layers = {"ground"};
    map.find_layer("ground")->style = {
        .offset = {64, 0}, .parallax = {0.5, 1}, .parallax_scale = 2};
    // The layer is drawn from 64 + 640 / 2, so this shows its pixels 96 to 160, and 0 to 32.
    look({{576, 0, 128, 64}});
    EXPECT_EQ(asked, (Points{{3, 0}, {4, 0}}));
}

TEST_F(Streaming, EveryCellWhosePictureIsInViewIsLoadedOnEveryGrid) {
    const auto tall = *Tileset::create(
        {.name = "trees", .sheet = ImageSource{.size = {16, 80}}, .tile_size = {16, 80}});
    for (const GridKind kind :
         {GridKind::orthogonal, GridKind::isometric, GridKind::staggered, GridKind::hexagonal}) {
        SCOPED_TRACE(name_of(kind));
        streamer.reset();
        map = empty_map({}, {.kind = kind, .cell_size = {16, 8}, .hex_side = 4});
        ASSERT_TRUE(map.add_tileset(tall));
        const Box view{-100, -30, 300, 90};
        look({view});
        int seen = 0;
        for (const Point cell : points_in({-60, -60, 120, 120})) {
            const Box foot = ground().projection().cell_box(cell);
            if (foot.right() <= view.x || foot.x >= view.right()) continue;
            if (foot.bottom() <= view.y || foot.bottom() - 80 >= view.bottom()) continue;
            ++seen;
            ASSERT_EQ(ground().tile_at(cell), ground_at(cell));
        }
        EXPECT_GT(seen, 300);
    }
}

TEST_F(Streaming, ItReachesTheLastCellsWithoutOverflow) {
    options.load_radius = options.unload_radius = 1;
    look({{1e300, 1e300, 10, 10}, {-1e300, -1e300, 10, 10}});
    EXPECT_EQ(asked.size(), 8U);
    for (const Point cell : {Point{INT32_MAX, INT32_MAX}, Point{INT32_MIN, INT32_MIN}})
        EXPECT_EQ(ground().tile_at(cell), ground_at(cell));
}

TEST_F(Streaming, AViewThatIsVastOrNotFiniteFailsAndChangesNothing) {
    look_at({0, 0});
    EXPECT_TRUE(contains(streamer->update({-1e15, -1e15, 2e15, 2e15}).error().message,
                         "over 65536 chunks"));
    for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()})
        EXPECT_TRUE(contains(streamer->update({0, 0, bad, 1}).error().message, "not finite"));
    EXPECT_EQ(chunks_on_the_ground(), (Points{{0, 0}}));
}

TEST_F(Streaming, OptionsThatMakeNoSenseAreRefusedByName) {
    const auto refusal = [&](const StreamerOptions& bad) {
        const auto made = Streamer::create(map, source, bad);
        return made ? "" : made.error().message;
    };
    EXPECT_TRUE(contains(refusal({.load_radius = 3}), "unload_radius"));
    EXPECT_TRUE(contains(refusal({.load_radius = -1}), "load_radius"));
    EXPECT_TRUE(contains(refusal({.chunk_budget = 0}), "chunk_budget"));
    EXPECT_TRUE(contains(refusal({.max_pending = 0}), "max_pending"));
    EXPECT_TRUE(contains(refusal({.first_retry = 1h}), "first_retry"));
    EXPECT_TRUE(contains(refusal({.layers = {"entities"}}), "not a tile layer"));
    EXPECT_TRUE(contains(refusal({.entity_layer = "roofs"}), "not an object layer"));
    ASSERT_TRUE(map.add_tile_layer({"coarse"}));
    EXPECT_TRUE(contains(refusal({}), "\"coarse\" differs"));
    ASSERT_TRUE(map.add_tile_layer({"roofs"}));
    EXPECT_TRUE(contains(refusal({.layers = {"roofs"}}), "shares its name"));
}

TEST_F(Streaming, RemovingAStreamedLayerFailsTheUpdate) {
    look_at({0, 0});
    map.remove_layer(map.find_layer("roofs")->id());
    EXPECT_TRUE(
        contains(streamer->update(view_of({0, 0})).error().message, "\"roofs\" was removed"));
    streamer.reset();
    EXPECT_EQ(ground().tile_count(), 0U);
}

TEST_F(Streaming, AnUpdateEvictsBeforeItRequestsAndBothRaiseTheRevision) {
    source = [&](Rect area, const std::stop_token&) {
        EXPECT_EQ(chunks_on_the_ground(), Points());
        return meadow(area);
    };
    look_at({0, 0});
    EXPECT_EQ(ground().revision(), 1U);
    look_at({0, 0});
    EXPECT_EQ(ground().revision(), 1U);
    EXPECT_EQ(look_at({9, 0}).loaded, (Points{{9, 0}}));
    EXPECT_EQ(ground().revision(), 3U);
}

}  // namespace
}  // namespace tileloom::testing::endless
