#include <tileloom/autotile/terrain.hpp>
#include <tileloom/core/text.hpp>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST_F(Streaming, EditsSurviveEvictionWithoutAStore) {
    look({{-32, 0, 64, 32}});
    ASSERT_TRUE(ground().set_tile({-1, 2}, tile(9)));
    ASSERT_TRUE(roofs().set_tile({-3, 0}, tile(10)));
    ground().clear({0, 0, 4, 4});
    look_at({50, 0});
    EXPECT_EQ(chunks_on_the_ground(), (Points{{50, 0}}));
    EXPECT_EQ(roofs().tile_count(), 0U);

    look({{-32, 0, 64, 32}});
    EXPECT_EQ(ground().tile_at({-1, 2}), tile(9));
    EXPECT_EQ(ground().tile_at({-2, 2}), ground_at({-2, 2}));
    EXPECT_EQ(roofs().tile_at({-3, 0}), tile(10));
    EXPECT_EQ(chunks_on_the_ground(), (Points{{-1, 0}}));
    EXPECT_FALSE(streamer->save());
}

TEST_F(Streaming, AChunkFromBeforeStreamingStandsInForTheSourcesAndOnlyItsEditsAreSaved) {
    options.store = &store;
    for (const bool again : {false, true}) {
        map = empty_map();
        ASSERT_TRUE(ground().fill({1, 1, 2, 1}, tile(9)));
        look_at({0, 0});
        EXPECT_EQ(ground().tile_count(), again ? 1U : 2U);
        ASSERT_TRUE(ground().set_tile({2, 1}, {}));
        look_at({5, 0});
        streamer.reset();
        EXPECT_EQ(ground().tile_count(), 1U);
        EXPECT_EQ(ground().tile_at({1, 1}), tile(9));
        EXPECT_EQ(store.all(), (std::vector<CellEdit>{{"ground", {2, 1}, {}}}));
    }
}

TEST_F(Streaming, EditsWhereNothingIsLoadedAreSavedAndLaidOverTheSource) {
    queue_tasks();
    options.store = &store;
    const auto load = [&](Box view) {
        look({view});
        run_tasks();
        EXPECT_EQ(look({view}).missing, 0U);
    };
    std::map<std::pair<int, int>, Tile> edits;
    const auto fill = [&](Rect area, Tile with) {
        for (const Point cell : points_in(area)) edits[{cell.x, cell.y}] = with;
        const std::vector<Tile> tiles(area.size().area(), with);
        ASSERT_TRUE(tiles.size() == 1  ? ground().set_tile(area.origin(), with)
                    : area.height == 1 ? ground().write(area, tiles)
                                       : ground().fill(area, with));
    };
    // Chunk 0 is evicted with an edit, 1 is loaded, 2 is with a worker, and the rest are absent.
    load(view_of({0, 0}));
    fill({0, 3, 1, 1}, tile(8));
    load(view_of({1, 0}));
    look({{32, 0, 64, 32}});
    ASSERT_EQ(streamer->state_of({2, 0}), ChunkState::pending);
    fill({2, 0, 12, 1}, tile(9));
    fill({3, 1, 18, 2}, {});
    fill({13, 3, 1, 1}, {});
    fill({9, 0, 1, 1}, {});
    fill({1, 3, 1, 1}, tile(10));
    EXPECT_EQ(ground().tile_at({1, 3}), tile(10));
    run_tasks();
    ASSERT_TRUE(streamer->save());
    EXPECT_EQ(store.all().size(), edits.size());
    fill({22, 0, 1, 1}, tile(11));

    for (int day = 0; day < 2; ++day) {
        load({0, 0, 6 * 32, 32});
        for (const Point cell : points_in({0, 0, 24, 4})) {
            const auto edit = edits.find({cell.x, cell.y});
            EXPECT_EQ(ground().tile_at(cell), edit == edits.end() ? ground_at(cell) : edit->second);
        }
        fill({-50, 0, 1, 1}, tile(12));
        streamer.reset();
        EXPECT_EQ(ground().tile_count(), 0U);
    }
}

TEST_F(Streaming, ATileThatIsPlacedAndDugAgainWhereNothingIsLoadedLeavesAHole) {
    // Only chunks of the default size have a quick way to be written.
    map = *Map::create({.projection = {.cell_size = {8, 8}}, .infinite = true});
    ASSERT_TRUE(map.add_tileset(sheet()));
    ASSERT_TRUE(map.add_tile_layer({"ground"}));
    start();
    ASSERT_TRUE(ground().set_tile({1, 1}, tile(9)));
    ASSERT_TRUE(ground().set_tile({2, 1}, tile(9)));
    ASSERT_TRUE(ground().set_tile({2, 1}, {}));
    look_at({0, 0});
    EXPECT_EQ(ground().tile_count(), 32U * 32 - 1);
}

TEST_F(Streaming, FetchingShowsAChunkWithItsEditsUntilTheNextUpdate) {
    queue_tasks();
    options.store = &store;
    ASSERT_TRUE(store.save({{{"ground", {20, 0}, tile(8)}}}));
    look_at({0, 0});
    ASSERT_TRUE(ground().set_tile({21, 0}, tile(9)));
    for (const Point cell : {Point{20, 0}, {23, 3}, {0, 0}})
        ASSERT_TRUE(ground().fetch(Rect::at(cell, {1, 1})));
    EXPECT_EQ(asked, (Points{{5, 0}, {0, 0}}));
    EXPECT_EQ(streamer->state_of({5, 0}), ChunkState::absent);
    EXPECT_TRUE(objects().empty());
    ASSERT_TRUE(ground().set_tile({22, 0}, {}));
    ASSERT_TRUE(ground().set_tile({0, 0}, tile(10)));
    const auto expect_edits = [&] {
        std::vector<Tile> row(4);
        ground().read({20, 0, 4, 1}, row);
        EXPECT_EQ(row, (std::vector<Tile>{tile(8), tile(9), {}, ground_at({23, 0})}));
    };
    expect_edits();

    look_at({0, 0});
    EXPECT_EQ(chunks_on_the_ground(), (Points{{0, 0}}));
    run_tasks();
    EXPECT_EQ(look_at({0, 0}).loaded, (Points{{0, 0}}));
    EXPECT_EQ(ground().tile_at({0, 0}), tile(10));
    look_at({5, 0});
    run_tasks();
    look_at({5, 0});
    expect_edits();
    ASSERT_TRUE(streamer->save());
    EXPECT_EQ(store.all().size(), 4U);
}

TEST_F(Streaming, RetilingALayerNeitherErasesNorBordersOnWhatIsNotLoaded) {
    for (const TerrainSet::Kind kind : {TerrainSet::Kind::corner, TerrainSet::Kind::edge}) {
        // Tile N has the terrain at those of its four corners or sides that are bits of N.
        TerrainSet set{.name = "land", .kind = kind, .colors = {{"grass"}}};
        for (std::uint32_t id = 1; id < 16; ++id) {
            TerrainPattern pattern{};
            for (std::size_t bit = 0; bit < 4; ++bit)
                pattern[2 * bit + (kind == TerrainSet::Kind::corner ? 1 : 0)] = id >> bit & 1U;
            set.tiles.push_back({id, pattern});
        }
        TilesetSettings settings = sheet()->settings();
        settings.terrain_sets = {set};
        streamer.reset();
        map = *Map::create({.projection = map.projection(), .infinite = true});
        ASSERT_TRUE(map.add_tileset(*Tileset::create(settings)));
        ASSERT_TRUE(map.add_tile_layer({"ground"}, {.chunk_size = {4, 4}}));
        source = sampled_source("ground", [](Point) { return tile(15); });
        options.store = &store;
        look_at({0, 0});
        ASSERT_TRUE(apply_terrain(ground(), *find_terrain(map.tilesets(), "land")));
        ASSERT_TRUE(streamer->save());
        EXPECT_EQ(store.all(), std::vector<CellEdit>());
    }
}

TEST_F(Streaming, AFetchThatFailsNamesItsChunk) {
    source = [](Rect, const std::stop_token&) -> Result<ChunkContent> {
        return Error(ErrorCode::io, "no answer");
    };
    start();
    EXPECT_EQ(ground().fetch({4, 0, 1, 1}).error().message,
              "chunk " + to_string(Point{1, 0}) + ": no answer");
    EXPECT_TRUE(contains(ground().fetch({0, 0, 1 << 20, 1 << 20}).error().message, "not loaded"));
}

TEST_F(Streaming, AChunkThatFailsToLoadKeepsWhatWasWrittenThere) {
    bool is_broken = true;
    source = [&](Rect area, const std::stop_token&) {
        auto content = meadow(area);
        if (is_broken) content->layers["roofs"].assign(16, tile(99));
        return content;
    };
    start();
    ASSERT_TRUE(ground().set_tile({1, 1}, tile(9)));
    EXPECT_EQ(look_at({0, 0}).failures.size(), 1U);
    EXPECT_EQ(ground().tile_count(), 1U);
    is_broken = false;
    now += 1s;
    look_at({0, 0});
    EXPECT_EQ(ground().tile_count(), 16U);
    EXPECT_EQ(ground().tile_at({1, 1}), tile(9));
}

TEST_F(Streaming, AVastEditIsRefusedAndAVastClearingEmptiesWhatIsLoaded) {
    look_at({0, 0});
    const Rect vast{-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};
    EXPECT_TRUE(contains(ground().fill(vast, tile(9)).error().message, "not loaded"));
    EXPECT_EQ(look_at({0, 0}).failures.size(), 1U);
    ground().clear(vast);
    EXPECT_EQ(look_at({1, 0}).failures.size(), 1U);
    EXPECT_EQ(look({{0, 0, 64, 32}}).failures.size(), 0U);
    EXPECT_EQ(chunks_on_the_ground(), (Points{{1, 0}}));
}

TEST_F(Streaming, ALaterStreamerTakesOverWithEveryEditAndNoOther) {
    options.store = &store;
    look_at({0, 0});
    ASSERT_TRUE(ground().set_tile({1, 1}, tile(9)));
    Streamer later = *Streamer::create(map, meadow, options);
    EXPECT_FALSE(streamer->update(view_of({0, 0})));
    ASSERT_TRUE(later.update(view_of({0, 0})));
    streamer.reset();
    ASSERT_TRUE(later.save());
    EXPECT_EQ(ground().tile_count(), 16U);
    EXPECT_EQ(ground().tile_at({1, 1}), tile(9));
    EXPECT_EQ(store.all().size(), 1U);
}

TEST_F(Streaming, TheStoreGetsWhatWasPlacedOrRemovedAndNothingElse) {
    options.store = &store;
    look_at({0, 0});
    ASSERT_TRUE(ground().set_tile({1, 2}, {}));
    ASSERT_TRUE(ground().set_tile({3, 3}, ground_at({3, 3})));
    ASSERT_TRUE(roofs().set_tile({2, 2}, tile(9)));
    roofs().clear({0, 0, 4, 4});
    ASSERT_TRUE(streamer->save());
    EXPECT_EQ(store.all(), (std::vector<CellEdit>{{"ground", {1, 2}, {}},
                                                  {"ground", {3, 3}, ground_at({3, 3})}}));
    for (int x = 0; x < 5; ++x) look_at({x % 2, 0});
    EXPECT_EQ(store.saves, 1);
}

TEST_F(Streaming, EditsGoToTheStoreOnEvictionOnATimerAndOnDestruction) {
    options.store = &store;
    for (int x = 0; x < 2; ++x) {
        look_at({x, 0});
        ASSERT_TRUE(ground().set_tile({4 * x, 0}, {}));
    }
    look_at({1, 0});
    EXPECT_EQ(store.all().size(), 1U);
    now += 5s;
    look_at({1, 0});
    EXPECT_EQ(store.all().size(), 2U);
    ASSERT_TRUE(ground().set_tile({5, 0}, {}));
    streamer.reset();
    EXPECT_EQ(store.all().size(), 3U);
    look_at({1, 0});
    EXPECT_EQ(ground().tile_count(), 14U);
}

TEST_F(Streaming, AFailedSaveIsReportedKeptAndRetried) {
    options.store = &store;
    store.full = true;
    look_at({0, 0});
    ASSERT_TRUE(ground().set_tile({0, 0}, tile(9)));
    EXPECT_EQ(look_at({9, 0}).failures.at(0).message, "the disk is full");
    look_at({0, 0});
    EXPECT_EQ(store.saves, 1);
    EXPECT_EQ(ground().tile_at({0, 0}), tile(9));
    EXPECT_FALSE(streamer->save());
    store.full = false;
    now += 100ms;
    look_at({0, 0});
    EXPECT_EQ(store.all().size(), 1U);
}

TEST_F(Streaming, ARequestThatReadTheStoreBeforeASaveStillGetsItsEdits) {
    queue_tasks();
    options.store = &store;
    options.chunk_budget = 1;
    look_at({1, 0});
    run_tasks();
    look_at({1, 0});
    ASSERT_TRUE(ground().set_tile({4, 0}, tile(9)));
    look({});
    const auto save = std::exchange(tasks, {}).at(0);

    // Both chunks are read and then the save ends, but the edited one waits for the budget.
    const Box both{0, 0, 64, 32};
    look({both});
    look({both});
    run_tasks();
    save();
    EXPECT_EQ(look({both}).loaded, (Points{{0, 0}}));
    look({both});
    EXPECT_EQ(ground().tile_at({4, 0}), tile(9));
}

TEST_F(Streaming, ASlowBackgroundSaveCannotUndoALaterOne) {
    queue_tasks();
    options.store = &store;
    options.autosave = 0s;
    look_at({0, 0});
    run_tasks();
    look_at({0, 0});
    ASSERT_TRUE(ground().set_tile({0, 0}, tile(9)));
    look_at({0, 0});
    ASSERT_EQ(tasks.size(), 1U);
    ASSERT_TRUE(ground().set_tile({0, 0}, tile(10)));
    ASSERT_TRUE(streamer->save());
    run_tasks();
    EXPECT_EQ(store.all().at(0).tile, tile(10));
}

TEST_F(Streaming, AnEditWhoseTileIsGoneDoesNotStopItsChunk) {
    options.store = &store;
    ASSERT_TRUE(store.save({{{"ground", {0, 0}, tile(99)}, {"cellar", {0, 0}, tile(1)}}}));
    EXPECT_EQ(look_at({0, 0}).loaded.size(), 1U);
    EXPECT_EQ(ground().tile_at({0, 0}), ground_at({0, 0}));
}

/// The test keeps its own copy of the world, while four workers load and save.
TEST_F(Streaming, ADiggingWalkOnWorkersNeverLosesAnEdit) {
    Pool pool(4);
    Streamer walker = *Streamer::create(
        map, meadow,
        {.launch = pool.launcher(), .first_retry = 0s, .store = &store, .autosave = 0s});
    std::map<std::pair<int, int>, Tile> dug;
    Random random(3);
    for (int step = 0; step < 400; ++step) {
        const Point chunk{static_cast<int>(random.below(8)) - 4, static_cast<int>(random.below(3))};
        ASSERT_TRUE(walker.update(view_of(chunk)));
        if (random.below(2) == 0) continue;
        settle(walker, view_of(chunk));
        const Points cells = points_in(ground().chunk_area(chunk));
        for (const Point cell : cells) {
            const auto edit = dug.find({cell.x, cell.y});
            ASSERT_EQ(ground().tile_at(cell), edit == dug.end() ? ground_at(cell) : edit->second);
        }
        const Point cell = cells[random.below(16)];
        ASSERT_TRUE(ground().set_tile(cell, dug[{cell.x, cell.y}] = tile(8 + random.below(8))));
        ASSERT_TRUE(step % 16 != 0 || walker.save().has_value());
    }
    ASSERT_TRUE(walker.save());
    EXPECT_EQ(store.all().size(), dug.size());
    for (const CellEdit& edit : store.all())
        EXPECT_EQ(edit.tile, (dug[{edit.cell.x, edit.cell.y}]));
}

}  // namespace
}  // namespace tileloom::testing::endless
