#include <gtest/gtest.h>

#include <latch>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/stage.hpp>
#include <tileloom/rules/window.hpp>

#include "support/threads.hpp"

namespace tileloom::rules {
namespace {

Board board_of_counters(std::uint32_t count) {
    Layout layout;
    for (std::uint32_t i = 0; i < count; ++i) layout.labels(std::to_string(i));
    return *Board::create(layout, {0, 0, 1, 1}, 7);
}

Stage failing_stage(const std::string& name, Labels written) {
    return {name,
            {.writes = {written}},
            [name](Board&, std::uint64_t, const Job&) -> Result<std::uint64_t> {
                return Error(ErrorCode::budget_exhausted, name);
            },
            {"recipe", 3}};
}

TEST(Stages, GiveWhatRunningThemInOrderWouldUnderAnySchedule) {
    Random random(3);
    std::vector<Stage> stages;
    std::vector<std::uint16_t> expected(8);
    for (int i = 0; i < 200; ++i) {
        const Labels from{random.below(8)};
        const Labels to{random.below(8)};
        const std::string name = std::to_string(i);
        expected[to.index] =
            static_cast<std::uint16_t>(expected[from.index] * 3 + derive_seed(7, name));
        stages.push_back({name, {{from}, {to}}, [=](Board& board, std::uint64_t seed, const Job&) {
                              board[to][{}] =
                                  static_cast<std::uint16_t>(board[from][{}] * 3 + seed);
                              return std::uint64_t{1};
                          }});
    }
    for (const std::size_t count : {1, 2, 5}) {
        testing::Threads threads(count);
        Board board = board_of_counters(8);
        double done = 0;
        ASSERT_TRUE(run_stages(board, stages,
                               {&threads, [&](std::string_view, double share) { done = share; }}));
        for (std::uint32_t i = 0; i < 8; ++i) EXPECT_EQ(board[Labels{i}][{}], expected[i]);
        EXPECT_EQ(done, 1);
    }
}

/// Runs tasks last to first, so that a stage that fails to wait comes too early.
class Backwards final : public Executor {
public:
    std::size_t concurrency() const override { return 2; }
    void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
        while (count-- > 0) task(count);
    }
};

TEST(Stages, KeepTheirPlaceInTheOrderWithoutAnAccess) {
    Layout layout;
    const Tag land = layout.tag("land");
    const Tag town = layout.tag("town");
    const Matcher on_land =
        Matcher::from([=](const Board& board, Place at) { return board[land][at.cell] != 0; });
    const Stage found_town{"town", {}, [=](Board& board, std::uint64_t, const Job&) {
                               board[town][{}] = board[land][{}];
                               return std::uint64_t{1};
                           }};
    Backwards backwards;
    for (const Stage& undeclared : {set_tag("town", town, on_land), found_town}) {
        const std::vector stages{set_tag("rise", land, Matcher()), undeclared,
                                 set_tag("flood", land, !Matcher())};
        Board board = *Board::create(layout, {0, 0, 1, 1}, 7);
        ASSERT_TRUE(run_stages(board, stages, {&backwards}));
        EXPECT_EQ(board[town][{}], 1);

        const auto windows = WindowMaker::create(layout, stages, {.reads = {town}}, 7, 1 << 20);
        const auto window = windows->make({0, 0, 1, 1}, {&backwards});
        ASSERT_TRUE(window);
        EXPECT_EQ(window->board[town][{}], 1);
    }
}

TEST(Stages, ThatShareNothingRunAtTheSameTime) {
    std::latch both_running(2);
    const auto meet = [&](Board&, std::uint64_t, const Job&) {
        both_running.arrive_and_wait();
        return std::uint64_t{5};
    };
    const std::vector<Stage> stages{{"a", {.writes = {Labels{0}}}, meet},
                                    {"b", {.writes = {Labels{1}}}, meet}};
    testing::Threads threads(2);
    Board board = board_of_counters(2);
    EXPECT_EQ(*run_stages(board, stages, {&threads}), (std::vector<std::uint64_t>{5, 5}));
}

TEST(Stages, FailAsTheFirstFailureInTheirOrderDoes) {
    const std::vector stages{failing_stage("first", Labels{0}), failing_stage("second", Labels{1})};
    testing::Threads threads(2);
    Board board = board_of_counters(2);
    const auto counts = run_stages(board, stages, {&threads});
    ASSERT_FALSE(counts);
    EXPECT_EQ(counts.error().message, "first");
    EXPECT_EQ(counts.error().where.line, 3U);
}

TEST(Stages, AreRefusedIfTheirLayerIsNotOnTheBoard) {
    Board board = board_of_counters(1);
    EXPECT_EQ(run_stages(board, std::vector{failing_stage("lost", Labels{1})}).error().code,
              ErrorCode::invalid_input);
}

TEST(Stages, ReportProgressAsEachEnds) {
    const auto idle = [](Board&, std::uint64_t, const Job&) { return std::uint64_t{0}; };
    const std::vector<Stage> stages{{"a", {.writes = {Labels{0}}}, idle},
                                    {"b", {{Labels{0}}}, idle}};
    std::vector<std::pair<std::string, double>> heard;
    const auto listen = [&](std::string_view stage, double done) {
        heard.emplace_back(stage, done);
    };
    testing::Threads threads(2);
    Board board = board_of_counters(1);
    ASSERT_TRUE(run_stages(board, stages, {&threads, listen}));
    EXPECT_EQ(heard, (decltype(heard){{"a", 0.5}, {"b", 1}}));
}

TEST(Stages, StopWhenAsked) {
    std::stop_source source;
    int runs = 0;
    const Stage stopper{"stop", {}, [&](Board&, std::uint64_t, const Job&) {
                            source.request_stop();
                            return static_cast<std::uint64_t>(++runs);
                        }};
    Board board = board_of_counters(1);
    EXPECT_EQ(
        run_stages(board, std::vector{stopper, stopper}, {.stop = source.get_token()}).error().code,
        ErrorCode::cancelled);
    EXPECT_EQ(runs, 1);
}

TEST(Blocks, CoverTheAreaOnce) {
    Raster<int> visits({-300, 7, 700, 45});
    testing::Threads threads(3);
    const std::uint64_t cells = for_each_block(visits.area(), {&threads}, [&](Rect block) {
        EXPECT_LE(block.size().area(), static_cast<std::int64_t>(block_cells));
        for (std::int32_t y = block.y; y < block.bottom(); ++y) {
            for (std::int32_t x = block.x; x < block.right(); ++x) ++visits[{x, y}];
        }
        return static_cast<std::uint64_t>(block.size().area());
    });
    EXPECT_EQ(cells, 700U * 45);
    EXPECT_EQ(std::ranges::count(visits.cells(), 1), 700 * 45);
}

}  // namespace
}  // namespace tileloom::rules
