#include <gtest/gtest.h>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/placement.hpp>

#include "rules/actions/support.hpp"

namespace tileloom::rules::trying {
namespace {

int count_by_flood_fill(const Mask& mask) {
    Mask left = mask.copy();
    int regions = 0;
    for (const Point start : cells_of(mask.area())) {
        regions += left[start];
        for (std::vector<Point> open{start}; !open.empty();) {
            const Point cell = open.back();
            open.pop_back();
            if (!left.area().contains(cell) || std::exchange(left[cell], 0) == 0) continue;
            for (const Side side : all_sides) open.push_back(cell + step(side));
        }
    }
    return regions;
}

/// `make` gives stages that leave markers of type "prop" with their footprints blocked.
template <typename Make>
void expect_never_splits(Make make) {
    const std::vector<std::vector<Point>> shapes{
        {{0, 0}}, {{0, 0}, {1, 0}}, cells_of({-1, 0, 3, 2}), {{0, 0}, {2, 0}, {1, 1}}};
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        const Footprint footprint{ground, shapes[seed % 4], true,
                                  seed % 8 < 4 ? LocalTest::single_arc : LocalTest::exact};
        Board board = blank_board({-9, -9, 20, 20}, seed);
        run_all(board, {set_tag("ground", ground, random(1) < 0.85)});
        Mask expected = board[ground].copy();
        const int regions = count_by_flood_fill(expected);
        const auto before = std::ranges::count(expected.cells(), 1);

        run_all(board, make(footprint));
        EXPECT_EQ(count_by_flood_fill(board[ground]), regions);
        for (const Marker& prop : board.markers.all()) {
            for (const Point offset : footprint.cells) {
                const Point cell = prop.cell() + place_of(prop).turned(offset);
                if (board.area().contains(cell)) expected[cell] = 0;
            }
        }
        EXPECT_TRUE(expected == board[ground]) << "only the props that stay may block cells";
        EXPECT_LT(std::ranges::count(expected.cells(), 1), before);
    }
}

TEST(Blocking, NoSequenceOfGuardedPlacementsSplitsARegion) {
    expect_never_splits([](const Footprint& footprint) {
        const Action sometimes = only_if(random(4) < 0.8, place_marker({"prop"}));
        return std::vector{
            place_by_rules("props", {{{ground, keeping_connected(footprint, sometimes), 0.2}}})};
    });
}

TEST(Blocking, NoCrowdOfMarkersSplitsARegion) {
    expect_never_splits([](const Footprint& footprint) {
        return std::vector{
            place_by_rules("props", {{{ground, place_marker({"prop"}), 0.1, Rotations::every}}}),
            block_under_markers("block", of_type("prop"), footprint)};
    });
}

TEST(Blocking, ALiveMatcherAloneKeepsARegionWhole) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Board board = blank_board({0, 0, 16, 16}, seed);
        std::ranges::fill(board[ground].cells(), 1);
        const LocalTest test = seed % 2 == 0 ? LocalTest::single_arc : LocalTest::exact;
        const PlacementRule rule{removal_preserves_connectivity(ground, test),
                                 place_tags({ground}, Merge::clear), 0.5, Rotations::none};
        EXPECT_GT(run_all(board, {place_by_rules("holes", {{rule}})}), 20U);
        EXPECT_EQ(count_by_flood_fill(board[ground]), 1);
    }
}

TEST(Blocking, DropsOneOfTwoMarkersThatAreEachSafeAlone) {
    Board board = blank_board({0, 0, 3, 2});
    std::ranges::fill(board[ground].cells(), 1);
    for (const Point cell : {Point{1, 0}, Point{1, 1}})
        board.markers.add({"prop", {center_of(cell)}});
    board.markers.add({"coin", {{0.5, 0.5}}});
    EXPECT_EQ(run_all(board, {block_under_markers("block", of_type("prop"), {ground})}), 1U);
    EXPECT_EQ(board.markers.all().size(), 2U);
    EXPECT_EQ(std::ranges::count(board[ground].cells(), 1), 5);
}

TEST(Blocking, FillsADeadEndInWhicheverOrderItsCellsAreListed) {
    for (const LocalTest test : {LocalTest::single_arc, LocalTest::exact}) {
        Board board = blank_board({0, 0, 5, 1});
        std::ranges::fill(board[ground].cells(), 1);
        board.markers.add({"prop", {{2.5, 0.5}}});
        const Footprint bench{ground, cells_of({0, 0, 3, 1}), true, test};
        EXPECT_EQ(run_all(board, {block_under_markers("block", any_marker(), bench)}),
                  test == LocalTest::exact ? 1U : 0U);
    }
}

TEST(Blocking, SingleCellsGiveTheSameInAnyWindow) {
    expect_window_correct(
        {set_tag("ground", ground, random(1) < 0.9),
         place_by_rules("props", {{{{}, place_marker({"prop"}), 0.6, Rotations::none}}}),
         block_under_markers("block", any_marker(), {.region = ground, .test = LocalTest::exact})});
}

}  // namespace
}  // namespace tileloom::rules::trying
