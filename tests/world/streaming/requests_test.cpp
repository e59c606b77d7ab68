#include <latch>
#include <stdexcept>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST_F(Streaming, APendingChunkIsRequestedOnceAndInstalledByAnUpdate) {
    queue_tasks();
    EXPECT_EQ(look_at({0, 0}).missing, 1U);
    look_at({0, 0});
    EXPECT_EQ(tasks.size(), 1U);
    run_tasks();
    EXPECT_EQ(streamer->state_of({0, 0}), ChunkState::pending);
    EXPECT_EQ(ground().tile_count(), 0U);
    EXPECT_EQ(look_at({0, 0}).loaded, (Points{{0, 0}}));
    EXPECT_EQ(ground().tile_count(), 16U);
}

TEST_F(Streaming, FinishedChunksAreInstalledNearestFirstWithinTheBudget) {
    queue_tasks();
    options.load_radius = options.unload_radius = 1;
    options.chunk_budget = 2;
    look_at({0, 0});
    std::ranges::reverse(tasks);
    run_tasks();
    EXPECT_EQ(look_at({0, 0}).loaded, (Points{{0, 0}, {-1, -1}}));
}

TEST_F(Streaming, StalledWorkersNeverHoldMoreThanTheCap) {
    queue_tasks();
    options.max_pending = 5;
    for (int x = 0; x < 100; ++x) look_at({x, 0});
    EXPECT_EQ(tasks.size(), 5U);
    run_tasks();
    EXPECT_EQ(asked, Points()) << "cancelled requests do not reach the source";
    look_at({99, 0});
    run_tasks();
    EXPECT_EQ(look_at({99, 0}).loaded, (Points{{99, 0}}));
}

TEST_F(Streaming, ALateResultIsDroppedEvenIfItsChunkIsWantedAgain) {
    queue_tasks();
    source = [&](Rect area, const std::stop_token& stop) {
        if (asked.size() > 1) return meadow(area);
        look({});
        EXPECT_TRUE(stop.stop_requested());
        look_at({0, 0});
        return Result<ChunkContent>({{{"ground", std::vector(16, tile(15))}}});
    };
    look_at({0, 0});
    run_tasks();
    EXPECT_EQ(look_at({0, 0}).loaded, Points());
    run_tasks();
    look_at({0, 0});
    EXPECT_EQ(ground().tile_at({0, 0}), ground_at({0, 0}));
}

TEST_F(Streaming, FailuresAreRetriedAfterWaitsThatDoubleUpToTheLongest) {
    options.longest_retry = 400ms;
    const auto began = now;
    std::vector<std::int64_t> times;
    source = [&](Rect area, const std::stop_token&) -> Result<ChunkContent> {
        times.push_back((now - began) / 1ms);
        if (times.size() < 6) return Error(ErrorCode::io, "no network");
        return meadow(area);
    };
    EXPECT_EQ(look_at({2, 3}).failures.at(0).message, "chunk (2, 3): no network");
    EXPECT_EQ(streamer->state_of({2, 3}), ChunkState::failed);
    for (; now < began + 3s; now += 10ms) look_at({2, 3});
    EXPECT_EQ(times, (std::vector<std::int64_t>{0, 100, 300, 700, 1100, 1500}));
    EXPECT_EQ(streamer->state_of({2, 3}), ChunkState::loaded);
}

TEST_F(Streaming, AFailingChunkDoesNotStarveFurtherOnes) {
    options.load_radius = options.unload_radius = options.chunk_budget = 1;
    source = [](Rect area, const std::stop_token&) {
        return area.contains({40, 0}) ? Error(ErrorCode::io, "bad sector") : meadow(area);
    };
    look_at({0, 0});
    for (int frame = 0; frame < 9; ++frame) look_at({10, 0});
    EXPECT_EQ(ground().chunks().size(), 8U);
}

TEST_F(Streaming, ARequestThatTimesOutOrIsDroppedFailsAndIsRetried) {
    queue_tasks();
    options.timeout = 1s;
    look_at({0, 0});
    now += 1s;
    EXPECT_TRUE(contains(look_at({0, 0}).failures.at(0).message, "timed out"));
    now += 100ms;
    look_at({0, 0});
    EXPECT_EQ(std::exchange(tasks, {}).size(), 2U);
    EXPECT_TRUE(contains(look_at({0, 0}).failures.at(0).message, "dropped"));
    now += 200ms;
    look_at({0, 0});
    run_tasks();
    EXPECT_EQ(look_at({0, 0}).loaded.size(), 1U);
}

TEST_F(Streaming, BadContentFailsAndLeavesNothingBehind) {
    options.entity_layer = "entities";
    const std::vector<std::pair<ChunkContent, std::string>> cases{
        {{{{"roofs", std::vector(15, tile(1))}}}, "15 tiles for 4x4"},
        {{{{"roofs", std::vector(16, tile(16))}}}, "\"roofs\" got a bad tile"},
        {{{{"rooves", std::vector(16, tile(1))}}}, "\"rooves\" comes from the source"},
        {{.entities = {{.class_name = "bat"}}}, "\"bat\" has no source_id"}};
    for (const auto& bad : cases) {
        source = [&](Rect, const std::stop_token&) {
            ChunkContent content = bad.first;
            content.layers["ground"].assign(16, tile(1));
            return content;
        };
        now += 1min;
        EXPECT_TRUE(contains(look_at({0, 0}).failures.at(0).message, bad.second));
        EXPECT_EQ(ground().tile_count() + objects().size(), 0U);
    }
}

TEST_F(Streaming, TasksThatRunAfterItIsDestroyedDoNothing) {
    queue_tasks();
    look_at({0, 0});
    streamer.reset();
    ASSERT_EQ(tasks.size(), 1U);
    run_tasks();
    EXPECT_EQ(asked, Points());
}

TEST_F(Streaming, DestructionCancelsARunningRequestAndWaitsForIt) {
    Pool pool(1);
    options.launch = pool.launcher();
    std::latch running(1);
    bool ended = false;
    source = [&](Rect area, const std::stop_token& stop) {
        running.count_down();
        while (!stop.stop_requested()) std::this_thread::yield();
        std::this_thread::sleep_for(5ms);
        ended = true;
        return meadow(area);
    };
    look_at({0, 0});
    running.wait();
    streamer.reset();
    EXPECT_TRUE(ended);
    EXPECT_EQ(ground().tile_count(), 0U);
}

TEST_F(Streaming, WorkersThatCrashOrShutDownFailEveryPendingRequest) {
    queue_tasks();
    source = [](Rect, const std::stop_token&) -> Result<ChunkContent> {
        throw std::runtime_error("the game's own");
    };
    const Box three{0, 0, 96, 32};
    look({three});
    ASSERT_EQ(tasks.size(), 3U);
    EXPECT_THROW(tasks[0](), std::runtime_error);
    tasks.clear();
    EXPECT_EQ(look({three}).failures.size(), 3U);

    source = meadow;
    now += 100ms;
    look({three});
    run_tasks();
    EXPECT_EQ(look({three}).loaded.size(), 3U);
}

}  // namespace
}  // namespace tileloom::testing::endless
