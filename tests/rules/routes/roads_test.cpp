#include <tileloom/rules/roads.hpp>

#include <limits>

#include "countryside.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::countryside {
namespace {

Roads plain_roads() {
    return {.between = of_type("town"),
            .tag = route,
            .over = !Matcher(rock),
            .bridges = Bridges{water, across, down},
            .loops = 0};
}

/// Rocks, ponds and towns with some dry land around, each decided by its position.
Board wilderness(Rect area, std::uint64_t seed, std::uint32_t water_percent) {
    Board board = empty_board(area, seed);
    for (const Point cell : cells_of(area)) {
        const std::uint32_t roll = Random(derive_seed(seed, cell)).below(1000);
        if (roll < 12) {
            put(board, cell);
        } else if (roll < 80) {
            board[rock][cell] = 1;
        } else if (roll < 80 + 10 * water_percent) {
            board[water][cell] = 1;
        }
    }
    for (const Marker& town : board.markers.all()) {
        for (const Point cell :
             cells_of(intersection(inset(Rect::at(town.cell(), {1, 1}), -1), area)))
            board[water][cell] = board[rock][cell] = 0;
    }
    return board;
}

bool joins_all_towns(const Board& board) {
    const Mask joined = followed_from(board, board.markers.all().front().cell());
    return std::ranges::all_of(board.markers.all(),
                               [&](const Marker& town) { return joined[town.cell()] != 0; });
}

/// Returns the number of their cells.
int expect_sound_bridges(const Board& board) {
    int planks = 0;
    for (const Point cell : cells_of(board.area())) {
        const bool wet = has(board, route, cell) && has(board, water, cell);
        EXPECT_EQ(board[across][cell] + board[down][cell], wet ? 1 : 0);
        EXPECT_FALSE(has(board, route, cell) && has(board, rock, cell));
        if (!wet) continue;
        ++planks;
        const Tag own = has(board, across, cell) ? across : down;
        for (const Side side : all_sides) {
            const Point next = cell + tileloom::step(side);
            if ((next.y == cell.y) == (own == across)) {
                EXPECT_TRUE(has(board, has(board, water, next) ? own : route, next));
            } else {
                EXPECT_FALSE(has(board, across, next) || has(board, down, next));
            }
        }
    }
    return planks;
}

TEST(Roads, JoinEveryTownWithStraightBridgesOnAnyThreads) {
    testing::Threads threads(3);
    Roads settings = plain_roads();
    settings.loops = 0.5;
    settings.cost = random(1) * 4.0;
    settings.bridges->cost = 1;
    const Stage stage = build_roads("roads", settings);
    int planks = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Board board = wilderness({-30, 5, 70, 50}, seed, 45);
        const auto count = run(board, stage);
        ASSERT_TRUE(count) << count.error().message;
        EXPECT_EQ(*count, tagged(board, route).size());
        EXPECT_TRUE(joins_all_towns(board));
        planks += expect_sound_bridges(board);

        Board twin = wilderness(board.area(), seed, 45);
        ASSERT_TRUE(run(twin, stage, {.executor = &threads}));
        EXPECT_EQ(twin[route], board[route]);
    }
    EXPECT_GT(planks, 500);
}

TEST(Roads, GoAnyDistanceRoundAWall) {
    Board board = empty_board({0, 0, 200, 9});
    for (std::int32_t x = 0; x < 199; ++x) board[rock][{x, 4}] = 1;
    for (const Point town : {Point{0, 3}, Point{0, 5}, Point{3, 2}, Point{3, 6}}) put(board, town);
    ASSERT_TRUE(run(board, build_roads("roads", plain_roads())));
    EXPECT_TRUE(joins_all_towns(board));

    board[rock][{199, 4}] = 1;
    EXPECT_EQ(failure_of(std::move(board), build_roads("roads", plain_roads())),
              ErrorCode::budget_exhausted);
}

TEST(Roads, JoinClustersThatAreFarApart) {
    Board board = empty_board({0, 0, 400, 6});
    for (const std::int32_t x : {0, 200, 394}) {
        for (const Point town : cells_of({x, 0, 6, 6})) put(board, town);
    }
    put(board, {0, 0});
    ASSERT_TRUE(run(board, build_roads("roads", plain_roads())));
    EXPECT_TRUE(joins_all_towns(board));
}

TEST(Roads, FailWhereATownCannotBeReached) {
    const Stage stage = build_roads("roads", plain_roads());
    EXPECT_EQ(failure_of(drawn({"o~~~~o"}), stage), std::nullopt);
    EXPECT_EQ(failure_of(drawn({"o~~~~~o"}), stage), ErrorCode::budget_exhausted);
    EXPECT_EQ(failure_of(drawn({"o~#", "#~o"}), stage), ErrorCode::budget_exhausted);
    EXPECT_EQ(failure_of(drawn({"..."}), stage), std::nullopt);
    Board sunk = drawn({"o.~"});
    put(sunk, {2, 0});
    EXPECT_EQ(failure_of(std::move(sunk), stage), ErrorCode::budget_exhausted);
}

TEST(Roads, AvoidDearGroundAndSurviveCostsThatAreNotNumbers) {
    for (const double dear : {30.0, std::numeric_limits<double>::infinity(),
                              std::numeric_limits<double>::quiet_NaN()}) {
        Board board = drawn({".........", "...~~~...", "o..~~~..o", "...~~~...", "...~~~..."});
        ASSERT_TRUE(run(board, build_roads("roads", {.between = any_marker(),
                                                     .tag = route,
                                                     .cost = select(water, dear, -5.0)})));
        EXPECT_TRUE(joins_all_towns(board));
        EXPECT_TRUE(has(board, route, {4, 0}));
    }
}

TEST(Roads, ReuseAnEarlierRoad) {
    Board board =
        drawn({"o" + std::string(38, '.') + "o", std::string(40, '.'), std::string(40, '=')});
    const auto count = run(board, build_roads("roads", plain_roads()));
    ASSERT_TRUE(count);
    EXPECT_EQ(*count, 4U);
    EXPECT_TRUE(joins_all_towns(board));
}

TEST(Roads, LoopsCloseARingThatATreeLeavesOpen) {
    const auto length_with = [](double loops) {
        Board board = empty_board({0, 0, 21, 21});
        for (const Point town : {Point{0, 0}, Point{20, 0}, Point{0, 20}, Point{20, 20}})
            put(board, town);
        Roads settings = plain_roads();
        settings.loops = loops;
        return *run(board, build_roads("roads", settings));
    };
    EXPECT_EQ(length_with(0), 61U);
    EXPECT_EQ(length_with(1), 80U);
}

TEST(Roads, NeitherRunSideBySideNorClimbStairs) {
    Roads settings = plain_roads();
    settings.loops = 1;
    settings.cost = noise({.scale = 9}) * 2.0 + 1.0;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Board board = empty_board({0, 0, 90, 90}, seed);
        Random random(seed);
        for (const Point square : cells_of({0, 0, 5, 5})) {
            put(board, {18 * square.x + static_cast<std::int32_t>(random.below(12)),
                        18 * square.y + static_cast<std::int32_t>(random.below(12))});
        }
        ASSERT_TRUE(run(board, build_roads("roads", settings)));
        const std::vector<std::vector<Point>> ugly{{{1, 0}, {0, 1}, {1, 1}},
                                                   {{1, 0}, {1, 1}, {2, 1}, {2, 2}, {3, 2}},
                                                   {{1, 0}, {1, -1}, {2, -1}, {2, -2}, {3, -2}}};
        for (const Point cell : tagged(board, route)) {
            for (const std::vector<Point>& shape : ugly) {
                EXPECT_FALSE(std::ranges::all_of(
                    shape, [&](Point offset) { return has(board, route, cell + offset); }));
            }
        }
    }
}

TEST(Roads, WidenOnLandButNotOnBridges) {
    Board board = drawn({"...~...", "...~.#.", "o..~..o", "...~...", "...~..."});
    Roads settings = plain_roads();
    settings.width = 3;
    ASSERT_TRUE(run(board, build_roads("roads", settings)));
    EXPECT_EQ(board[route], drawn({".......", "===.=.=", "=======", "===.===", "......."})[route]);
}

TEST(Roads, NeedOnlyOneGateOfAGroup) {
    Board board = drawn({"1#1...2#2"});
    Roads settings = plain_roads();
    settings.by_group = true;
    ASSERT_TRUE(run(board, build_roads("roads", settings)));
    EXPECT_EQ(board[route], drawn({"..=====.."})[route]);
}

TEST(Roads, WithAReachAWindowHasWhatALargerBoardHas) {
    Roads settings = plain_roads();
    settings.reach = 24;
    settings.loops = 0.5;
    settings.width = 2;
    settings.cost = random(1) * 3.0;
    const Stage stage = build_roads("roads", settings);
    ASSERT_FALSE(stage.access.whole_board);
    for (const Point origin : {Point{-21, -8}, Point{-1'000'000'001, 1'000'000'000}}) {
        const Rect inner = Rect::at(origin, {40, 40});
        Board window = wilderness(inset(inner, -stage.access.reach), 3, 30);
        Board larger = wilderness(inset(inner, -55), 3, 30);
        ASSERT_TRUE(run(window, stage));
        ASSERT_TRUE(run(larger, stage));
        EXPECT_GT(expect_sound_bridges(larger), 50);
        for (const Point cell : cells_of(inner)) {
            for (const Tag tag : {route, across, down})
                ASSERT_EQ(window[tag][cell], larger[tag][cell]);
        }
    }
}

TEST(Roads, RefuseBadSettings) {
    std::vector<Roads> bad(5, plain_roads());
    bad[0].between = {};
    bad[1].width = 0;
    bad[2].reach = INT32_MAX;
    bad[3].bridges->longest = -1;
    bad[4].turn_cost = std::numeric_limits<double>::quiet_NaN();
    for (const Roads& settings : bad)
        EXPECT_EQ(failure_of(drawn({"o.o"}), build_roads("roads", settings)),
                  ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::countryside
