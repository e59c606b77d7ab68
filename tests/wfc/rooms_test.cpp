#include <gtest/gtest.h>

#include <algorithm>

#include <tileloom/wfc/solve.hpp>

#include "support/files.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

using wfc::RoomHandling;

bool is_floor(int tile) {
    return tile == 0;
}

auto largest_of(const std::vector<std::vector<Point>>& rooms) {
    return std::ranges::max_element(rooms, {}, &std::vector<Point>::size);
}

/// "." is tile 0, the floor, and "#" is tile 1.
Cells drawn(const std::vector<std::string>& rows) {
    Cells cells({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    for (Point p; p.y < cells.size().height; ++p.y) {
        for (p.x = 0; p.x < cells.size().width; ++p.x) cells[p] = rows[p.y][p.x] == '#' ? 1 : 0;
    }
    return cells;
}

std::vector<wfc::SolveOptions> cave_maps() {
    std::vector<wfc::SolveOptions> maps{{{600, 300}, 0, true}, {{2, 90}, 1, true}};
    for (std::uint64_t seed = 0; seed < 40; ++seed) maps.push_back({{45, 30}, seed, seed % 2 == 0});
    return maps;
}

TEST(Rooms, KeptRoomsAreThoseThatAFloodFillFinds) {
    const wfc::RuleSet set = caves().build();
    for (const auto& options : cave_maps()) {
        const Cells before = solve(set, options)->tiles;
        Cells tiles = before;
        const auto report = handle_rooms(set, options, {RoomHandling::keep, {0}}, tiles);
        EXPECT_EQ(tiles, before);

        auto rooms = flood_rooms(tiles, options.wrap, is_floor);
        ASSERT_GT(rooms.size(), 1U);
        rooms.erase(largest_of(rooms));
        ASSERT_EQ(report->kept.size(), rooms.size());
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            const auto [left, right] = std::ranges::minmax(rooms[i], {}, &Point::x);
            const auto [top, bottom] = std::ranges::minmax(rooms[i], {}, &Point::y);
            EXPECT_EQ(report->kept[i].cell, rooms[i].front());
            EXPECT_EQ(report->kept[i].cell_count, rooms[i].size());
            EXPECT_EQ(report->kept[i].bounds,
                      (Rect{left.x, top.y, right.x - left.x + 1, bottom.y - top.y + 1}));
        }
    }
}

TEST(Rooms, FillingLeavesOneRoomAndTakesNothingFromIt) {
    const TestRules rules = caves();
    const wfc::RuleSet set = rules.build();
    for (const auto& options : cave_maps()) {
        SCOPED_TRACE(options.seed);
        Cells tiles = solve(set, options)->tiles;
        const auto before = flood_rooms(tiles, options.wrap, is_floor);
        const auto report = handle_rooms(set, options, {RoomHandling::fill, {0}, 15}, tiles);
        ASSERT_TRUE(report) << to_string(report.error());
        EXPECT_GT(report->filled, 0U);
        EXPECT_EQ(rules.forbidden_pairs(tiles, options.wrap), 0);
        EXPECT_EQ(flood_rooms(tiles, options.wrap, is_floor).size(), 1U);
        for (const Point cell : *largest_of(before)) ASSERT_EQ(tiles[cell], 0);
    }
}

TEST(Rooms, OpeningLeavesOneRoomThatHoldsAllTheFloor) {
    const TestRules rules = caves();
    const wfc::RuleSet set = rules.build();
    for (const auto& options : cave_maps()) {
        SCOPED_TRACE(options.seed);
        Cells tiles = solve(set, options)->tiles;
        const auto before = flood_rooms(tiles, options.wrap, is_floor);
        const auto report = handle_rooms(set, options, {RoomHandling::open, {0}}, tiles);
        ASSERT_TRUE(report) << to_string(report.error());
        EXPECT_EQ(report->opened, before.size() - 1);
        EXPECT_EQ(rules.forbidden_pairs(tiles, options.wrap), 0);
        EXPECT_EQ(flood_rooms(tiles, options.wrap, is_floor).size(), 1U);
        for (const auto& room : before) {
            for (const Point cell : room) ASSERT_EQ(tiles[cell], 0);
        }
    }
}

TEST(Rooms, TheFirstOfEqualRoomsSurvivesAndTheWrapJoinsRooms) {
    const wfc::RuleSet set = anything_goes(2).build();
    const Cells before = drawn({"#..###", "######", ".###..", "######"});
    Cells tiles = before;
    ASSERT_TRUE(handle_rooms(set, {.size = {6, 4}}, {RoomHandling::fill, {0}, 1}, tiles));
    EXPECT_EQ(tiles, drawn({"#..###", "######", "######", "######"}));
    tiles = before;
    ASSERT_TRUE(
        handle_rooms(set, {.size = {6, 4}, .wrap = true}, {RoomHandling::fill, {0}, 1}, tiles));
    EXPECT_EQ(tiles, drawn({"######", "######", ".###..", "######"}));
}

TEST(Rooms, AFilledRoomBecomesTheNamedTileAndOnlyTheCellsAroundItMayChange) {
    const Cells before = drawn({"...######", "...######", "######..#", "#########", "#########"});
    Cells tiles = before;
    ASSERT_TRUE(handle_rooms(anything_goes(4).build(), {.size = {9, 5}},
                             {RoomHandling::fill, {0}, 3}, tiles));
    for (Point cell; cell.y < 5; ++cell.y) {
        for (cell.x = 0; cell.x < 9; ++cell.x) {
            if (Rect{6, 2, 2, 1}.contains(cell)) {
                EXPECT_EQ(tiles[cell], 3);
            } else if (!Rect{5, 1, 4, 3}.contains(cell)) {
                EXPECT_EQ(tiles[cell], before[cell]);
            }
        }
    }
}

TEST(Rooms, FillingOneLeavesTheOneThatWasFilledBesideIt) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Cells tiles = drawn({"...#####", "...##.##", "######.#", "########"});
        ASSERT_TRUE(handle_rooms(anything_goes(4).build(), {.size = {8, 4}, .seed = seed},
                                 {RoomHandling::fill, {0}, 3}, tiles));
        EXPECT_EQ((tiles[{5, 1}]), 3);
        EXPECT_EQ((tiles[{6, 2}]), 3);
    }
}

TEST(Rooms, APinnedRoomIsOpenedAroundPinnedWalls) {
    Cells tiles = drawn({"...#.", "...##", "#####"});
    const wfc::SolveOptions options{.size = {5, 3},
                                    .constraints = {.pins = {{{4, 0}, 0}, {{3, 0}, 1}}}};
    const auto report =
        handle_rooms(anything_goes(2).build(), options, {RoomHandling::fill, {0}, 1}, tiles);
    EXPECT_EQ(report->opened, 1U);
    EXPECT_EQ(tiles, drawn({"...#.", ".....", "#####"}));
}

TEST(Rooms, TilesThatCanNeitherFillNorOpenGiveAnError) {
    const wfc::RuleSet set = colouring(2).build();
    Cells tiles = solve(set, {})->tiles;
    const Cells before = tiles;
    const auto report = handle_rooms(set, {}, {RoomHandling::fill, {0}}, tiles);
    EXPECT_EQ(report.error().code, ErrorCode::budget_exhausted);
    EXPECT_TRUE(contains(report.error().message, "could not be filled or opened"));
    EXPECT_EQ(tiles, before);
}

TEST(Rooms, BadArgumentsAreRefused) {
    const wfc::RuleSet set = anything_goes(2).build();
    Cells tiles({32, 32});
    EXPECT_FALSE(handle_rooms(set, {}, {RoomHandling::fill, {2}}, tiles));
    EXPECT_FALSE(handle_rooms(set, {}, {RoomHandling::fill, {0}, 0}, tiles));
    EXPECT_FALSE(handle_rooms(set, {.size = {5, 5}}, {RoomHandling::fill, {0}}, tiles));
}

}  // namespace
}  // namespace tileloom::testing
