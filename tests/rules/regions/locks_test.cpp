#include <tileloom/rules/locks.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include <tileloom/rules/matchers.hpp>

#include "drawn_boards.hpp"

namespace tileloom::rules::plain {
namespace {

Locks locks_with(std::int32_t count, double at, std::int32_t doors = 4) {
    return {.start = of_type("S"),
            .goal = of_type("G"),
            .over = ground,
            .count = count,
            .at = at,
            .doors = doors};
}

std::int64_t lock_of(const Marker& marker) {
    return std::get<std::int64_t>(marker.properties.at("lock"));
}

std::vector<Point> cells_with(const Board& board, std::string_view type) {
    std::vector<Point> cells;
    for (const Marker& marker : board.markers.all()) {
        if (marker.type == type) cells.push_back(marker.cell());
    }
    return cells;
}

Raster<int> walk_avoiding(const Board& board, const std::vector<Point>& shut) {
    Mask open = board[ground].copy();
    for (const Point cell : shut) open[cell] = 0;
    return walk(cells_with(board, "S"), open);
}

bool parts_start_from_goal(const Board& board, const std::vector<Point>& shut) {
    return walk_avoiding(board, shut)[cells_with(board, "G")[0]] < 0;
}

bool is_doorway(const Board& board, Point cell) {
    std::string sides;
    for (const Side side : all_sides) sides += holds(board[ground], cell + step(side)) ? '.' : '#';
    return holds(board[ground], cell) && (sides == ".#.#" || sides == "#.#.");
}

/// The keys that each trip finds, until one reaches the goal. Empty if the player gets stuck.
std::vector<std::set<std::int64_t>> play(const Board& board) {
    std::vector<std::set<std::int64_t>> trips;
    std::set<std::int64_t> held;
    while (true) {
        std::vector<Point> shut;
        for (const Marker& marker : board.markers.all()) {
            if (marker.type == "door" && !held.contains(lock_of(marker)))
                shut.push_back(marker.cell());
        }
        const Raster<int> steps = walk_avoiding(board, shut);
        if (steps[cells_with(board, "G")[0]] >= 0) return trips;
        std::set<std::int64_t>& found = trips.emplace_back();
        for (const Marker& marker : board.markers.all()) {
            if (marker.type == "key" && steps[marker.cell()] >= 0 &&
                held.insert(lock_of(marker)).second)
                found.insert(lock_of(marker));
        }
        if (found.empty()) return {};
    }
}

void expect_sound_doors(const Board& board, std::int64_t lock) {
    std::vector<Marker> doors;
    std::vector<Point> shut;
    for (const Marker& marker : board.markers.all()) {
        if (marker.type != "door" || lock_of(marker) != lock) continue;
        doors.push_back(marker);
        shut.push_back(marker.cell());
    }
    EXPECT_TRUE(parts_start_from_goal(board, shut));
    const Raster<int> steps = walk_avoiding(board, shut);
    for (const Marker& door : doors) {
        ASSERT_TRUE(is_doorway(board, door.cell()));
        const Point ahead = floor_to_point(door.transform.apply({{1, 0}}).position) - door.cell();
        EXPECT_GE(steps[door.cell() - ahead], 0);
        EXPECT_LT(steps[door.cell() + ahead], 0);
        std::vector<Point> others = shut;
        std::erase(others, door.cell());
        EXPECT_FALSE(parts_start_from_goal(board, others));
    }
}

void expect_no_shared_cells(const Board& board) {
    std::set<std::pair<int, int>> cells;
    for (const Marker& marker : board.markers.all())
        EXPECT_TRUE(cells.emplace(marker.cell().x, marker.cell().y).second);
}

/// The largest region of random cells, which has loops, dead ends and narrows.
Board warren(std::uint64_t seed) {
    Board board = speckled_board(Rect::at(far_away, {22, 14}),
                                 0.62 + 0.03 * static_cast<double>(seed % 4), 0, seed);
    const std::vector<Point> region =
        std::ranges::max(regions_of(board[ground]), {}, &std::vector<Point>::size);
    board.markers.add({.type = "S", .transform = {center_of(region.front())}});
    board.markers.add({.type = "G", .transform = {center_of(region.back())}});
    return board;
}

TEST(Locks, EveryLevelMustBePlayedLockByLock) {
    int levels = 0;
    int shared = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Board board = warren(seed);
        const auto count = static_cast<std::int32_t>(1 + seed % 3);
        if (const auto failure = failure_of(board, place_locks("l", locks_with(count, 0.8)))) {
            EXPECT_EQ(failure, ErrorCode::budget_exhausted);
            EXPECT_EQ(board.markers.all().size(), 2);
            continue;
        }
        std::vector<std::set<std::int64_t>> in_order;
        for (std::int64_t lock = 1; lock <= count; ++lock) {
            expect_sound_doors(board, lock);
            in_order.push_back({lock});
        }
        EXPECT_EQ(play(board), in_order);
        expect_no_shared_cells(board);
        ++levels;
        shared += std::ssize(cells_with(board, "door")) > count ? 1 : 0;
    }
    EXPECT_GT(levels, 100);
    EXPECT_GT(shared, 10);
}

TEST(Locks, FailOnlyIfNoDoorwaysWouldDo) {
    int refused = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Board board = warren(seed);
        std::vector<Point> doorways = cells_of(board.area());
        std::erase_if(doorways, [&](Point cell) {
            return !is_doorway(board, cell) || cell == cells_with(board, "S")[0] ||
                   cell == cells_with(board, "G")[0];
        });
        const auto cuts_alone = [&](Point cell) { return parts_start_from_goal(board, {cell}); };
        for (const std::int32_t doors : {1, Locks::max_doors}) {
            const bool possible = doors == 1 ? std::ranges::any_of(doorways, cuts_alone)
                                             : parts_start_from_goal(board, doorways);
            Board trial = warren(seed);
            const auto placed = run(trial, place_locks("l", locks_with(1, 0.5, doors)));
            const bool found = placed || placed.error().message.ends_with("key before any door");
            EXPECT_EQ(found, possible);
            refused += possible ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 10);
}

TEST(Locks, ASecondStageLeavesTheLevelSolvable) {
    int levels = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Board board = warren(seed);
        if (!run(board, place_locks("first", locks_with(1, seed % 2 == 0 ? 0.9 : 0.3))) ||
            !run(board, place_locks("second", locks_with(2, 0.7))))
            continue;
        EXPECT_FALSE(play(board).empty());
        for (std::int64_t lock = 1; lock <= 3; ++lock) expect_sound_doors(board, lock);
        expect_no_shared_cells(board);
        ++levels;
    }
    EXPECT_GT(levels, 30);
}

Board side_passages() {
    return drawn_board({"S...................G",  //
                        "##.######.###########",  //
                        "##o######.###########",  //
                        "#########.###########"});
}

TEST(Locks, TheDoorIsNearestToItsShareAndTheKeyInTheDeepestDeadEnd) {
    Board board = side_passages();
    EXPECT_EQ(*run(board, place_locks("l", locks_with(1, 0.75))), 2);
    EXPECT_EQ(cells_with(board, "door"), (std::vector<Point>{{15, 0}}));
    EXPECT_EQ(cells_with(board, "key"), (std::vector<Point>{{9, 3}}));
}

TEST(Locks, DoorsMoveSoThatEachKeyCanBeHidden) {
    Board board = side_passages();
    ASSERT_TRUE(run(board, place_locks("l", locks_with(2, 0.2))));
    EXPECT_EQ(cells_with(board, "door"), (std::vector<Point>{{3, 0}, {10, 0}}));
    EXPECT_EQ(cells_with(board, "key"), (std::vector<Point>{{2, 2}, {9, 3}}));
}

TEST(Locks, KeepToTheCellsThatTheyAreGiven) {
    Board board = side_passages();
    Locks plan = locks_with(1, 1);
    plan.door_where = within({0, 0, 13, 4});
    plan.key_where = other;
    ASSERT_TRUE(run(board, place_locks("l", plan)));
    EXPECT_EQ(cells_with(board, "door"), (std::vector<Point>{{12, 0}}));
    EXPECT_EQ(cells_with(board, "key"), (std::vector<Point>{{2, 2}}));
}

TEST(Locks, ABareCorridorHoldsAsManyAsFit) {
    Board board = drawn_board({"S......G"});
    EXPECT_EQ(failure_of(board, place_locks("l", locks_with(4, 1))), ErrorCode::budget_exhausted);
    ASSERT_TRUE(run(board, place_locks("l", locks_with(3, 0))));
    EXPECT_EQ(cells_with(board, "key"), (std::vector<Point>{{1, 0}, {3, 0}, {5, 0}}));
}

TEST(Locks, ALoopTakesTwoDoorsThatShareALock) {
    Board board = drawn_board({"...........",  //
                               "S.#######.G",  //
                               "..........."});
    EXPECT_EQ(failure_of(board, place_locks("l", locks_with(1, 0.5, 1))),
              ErrorCode::budget_exhausted);
    EXPECT_EQ(*run(board, place_locks("l", locks_with(1, 0.5))), 3);
    for (const Point door : cells_with(board, "door")) EXPECT_EQ(door.x, 5);
    expect_sound_doors(board, 1);
}

TEST(Locks, TheOtherPassageOfALoopIsNoHidingPlace) {
    Board board = drawn_board({"S..............G",  //
                               ".#########.####.",  //
                               ".##############.",  //
                               "................"});
    ASSERT_TRUE(run(board, place_locks("l", locks_with(2, 0.4))));
    EXPECT_EQ(cells_with(board, "key").at(1), (Point{10, 1}));
}

TEST(Locks, SayWhatIsMissing) {
    const auto message = [](const std::vector<std::string_view>& rows) {
        Board board = drawn_board(rows);
        return run(board, place_locks("l", locks_with(1, 0.5))).error().message;
    };
    EXPECT_EQ(message({"..G"}), "\"l\" finds no marker to start from");
    EXPECT_EQ(message({"S.."}), "\"l\" finds no marker to lock away");
    EXPECT_EQ(message({"S#G"}), "\"l\" finds no way from (0, 0) to (2, 0)");
    EXPECT_EQ(message({"S.G", "..."}), "\"l\" finds no doorways that part (0, 0) from (2, 0)");
    EXPECT_EQ(message({"S.G"}), "\"l\" finds no cell for a key before any door");
}

TEST(Locks, RefuseBadSettings) {
    Board board = side_passages();
    for (const Locks& plan :
         {Locks{}, locks_with(0, 0.5), locks_with(1, std::nan("")), locks_with(1, 0.5, 0)})
        EXPECT_EQ(failure_of(board, place_locks("l", plan)), ErrorCode::invalid_input);
}

}  // namespace
}  // namespace tileloom::rules::plain
