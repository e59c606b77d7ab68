#include <gtest/gtest.h>

#include <algorithm>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/wfc/analysis.hpp>
#include <tileloom/wfc/rule_set.hpp>

#include "support/files.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

wfc::Constraints::Walk walk_on_tile_zero(int tiles, std::vector<Point> stops, bool connected) {
    std::vector<wfc::Exits> exits(tiles);
    exits[0] = wfc::all_exits;
    return {"floor", exits, std::move(stops), connected};
}

std::vector<std::vector<Point>> floors_of(const Cells& cells, bool wrap = false) {
    return flood_rooms(cells, wrap, [](int tile) { return tile == 0; });
}

TEST(Counts, HoldFromBelowAndAbove) {
    const TestRules rules = caves();
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        wfc::SolveOptions options{{30, 24}, seed, seed % 2 == 0};
        options.constraints.counts = {
            {"floor", {0}, 400}, {"diagonals", {6, 9}, 0, 0}, {"nook", {1}, 7, 7}};
        const auto solution = wfc::solve(rules.build(), options);
        ASSERT_TRUE(solution) << to_string(solution.error());
        const auto cells = solution->tiles.cells();
        EXPECT_GE(std::ranges::count(cells, 0), 400);
        EXPECT_EQ(std::ranges::count(cells, 6) + std::ranges::count(cells, 9), 0);
        EXPECT_EQ(std::ranges::count(cells, 1), 7);
        EXPECT_EQ(rules.forbidden_pairs(solution->tiles, options.wrap), 0);
    }
}

TEST(Counts, ThatCannotHoldAreNamed) {
    wfc::SolveOptions options{{6, 6}};
    options.constraints.counts = {{"black", {0}, 37}};
    const auto too_many = wfc::solve(anything_goes(2).build(), options);
    ASSERT_FALSE(too_many);
    EXPECT_EQ(too_many.error().code, ErrorCode::unsatisfiable);
    EXPECT_TRUE(contains(too_many.error().message, "\"black\" must be at least 37"));

    options.constraints.counts = {{"black", {0}, 0, 17}};
    const auto chequered = wfc::solve(colouring(2).build(), options);
    ASSERT_FALSE(chequered);
    EXPECT_TRUE(contains(chequered.error().message, "\"black\" must be at most 17"));
}

TEST(Walks, JoinAllFloorAndKeepPins) {
    const TestRules rules = caves();
    for (const auto& [side, wrap] : {std::pair(40, false), {40, true}, {280, false}}) {
        wfc::SolveOptions options{{side, side}, 5, wrap};
        options.constraints.pins = {{{3, 3}, 0}, {{30, 35}, 0}, {{20, 20}, 15}};
        ASSERT_GT(floors_of(wfc::solve(rules.build(), options)->tiles, wrap).size(), 5U);
        options.constraints.walks = {walk_on_tile_zero(16, {}, true)};
        const auto solution = wfc::solve(rules.build(), options);
        ASSERT_TRUE(solution) << to_string(solution.error());
        const auto floors = floors_of(solution->tiles, wrap);
        ASSERT_EQ(floors.size(), 1U);
        EXPECT_GT(std::ssize(floors[0]), side * side / 10);
        EXPECT_EQ(rules.forbidden_pairs(solution->tiles, wrap), 0);
        for (const auto& pin : options.constraints.pins)
            EXPECT_EQ(solution->tiles[pin.cell], pin.tile);
    }
}

TEST(Walks, PassThroughEveryStopWhileCountsHold) {
    const TestRules rules = corners(2);
    const std::vector<Point> stops{{0, 0}, {47, 5}, {10, 31}};
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        wfc::SolveOptions options{{48, 32}, seed};
        options.constraints.walks = {walk_on_tile_zero(16, stops, false)};
        options.constraints.counts = {{"rock", {15}, 200}};
        const auto solution = wfc::solve(rules.build(), options);
        ASSERT_TRUE(solution) << to_string(solution.error());
        const std::vector<Point> first = floors_of(solution->tiles)[0];
        for (const Point stop : stops) EXPECT_EQ(std::ranges::count(first, stop), 1);
        EXPECT_GE(std::ranges::count(solution->tiles.cells(), 15), 200);
        EXPECT_EQ(rules.forbidden_pairs(solution->tiles, false), 0);
    }
}

TEST(Walks, ThroughAWallAreProvedImpossible) {
    wfc::SolveOptions options{{20, 10}};
    options.constraints.allowed = {{{10, 0, 1, 10}, {15}}};
    options.constraints.walks = {walk_on_tile_zero(16, {{1, 1}, {18, 8}}, false)};
    const auto solution = wfc::solve(caves().build(), options);
    ASSERT_FALSE(solution);
    EXPECT_EQ(solution.error().code, ErrorCode::unsatisfiable);
    EXPECT_TRUE(contains(solution.error().message, "no path on \"floor\""));
}

TEST(Walks, LeaveATileOnlyByItsExits) {
    // Tile 0 runs across, tile 1 runs down, and only tile 2 joins them.
    wfc::SolveOptions options{{9, 9}};
    const auto across =
        static_cast<wfc::Exits>(wfc::exit_to(Side::left) | wfc::exit_to(Side::right));
    const auto down = static_cast<wfc::Exits>(wfc::all_exits ^ across);
    options.constraints.walks = {{"track", {across, down, 0}, {{0, 0}, {8, 8}}}};
    EXPECT_FALSE(wfc::solve(anything_goes(3).build(), options));
    options.constraints.walks[0].exits[2] = wfc::all_exits;
    EXPECT_TRUE(wfc::solve(anything_goes(3).build(), options));
}

TEST(Props, StandWholeOrNotAtAll) {
    wfc::RuleSetSettings settings;
    for (const char* name : {"grass", "a", "b", "c", "d"})
        settings.tiles.push_back({name, settings.tiles.empty() ? 1.0 : 0.0, {{0, 0, 0, 0}}});
    settings.fits = {{0, Side::right, 0}, {0, Side::down, 0}};
    Cells parts({2, 2});
    std::ranges::copy(std::array<std::uint16_t, 4>{1, 2, 3, 4}, parts.cells().begin());
    const wfc::TileIndex first = *wfc::add_prop(settings, parts, 0.2);

    for (const Size size : {Size{15, 11}, Size{300, 263}}) {
        const Cells map = wfc::solve(*wfc::RuleSet::create(settings), {size, 2})->tiles;
        std::int64_t props = 0;
        for (const Point cell : CellsIn(size)) {
            if (map[cell] != first) continue;
            ++props;
            ASSERT_TRUE(map.bounds().contains(cell + Point{1, 1}));
            for (const Point part : CellsIn(Size{2, 2}))
                EXPECT_EQ(map[cell + part], first + 2 * part.y + part.x);
        }
        EXPECT_GT(props, 3);
        EXPECT_EQ(std::ranges::count(map.cells(), 0), size.area() - 4 * props);
    }
}

TEST(DeadEnds, ComeWithTheirCausesFirst) {
    // Tile 1 needs tile 2 on its right, which needs what no tile has.
    const auto ends = wfc::find_dead_ends(wang({{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 2, 0, 1}}).build());
    EXPECT_EQ(ends, (std::vector<wfc::TileSide>{{2, Side::right}, {1, Side::right}}));
    EXPECT_TRUE(wfc::find_dead_ends(caves().build()).empty());
}

}  // namespace
}  // namespace tileloom::testing
