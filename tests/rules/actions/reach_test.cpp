#include <gtest/gtest.h>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/placement.hpp>
#include <tileloom/rules/scatter.hpp>
#include <tileloom/rules/stamps.hpp>

#include "rules/actions/support.hpp"

namespace tileloom::rules::trying {
namespace {

Stage sowing(Action action) {
    return place_by_rules("sow", {{{{}, std::move(action), 0.004, Rotations::none}}});
}

TEST(Reach, CountsTheRadiusOfTheMarkersThatASearchMayFind) {
    const Marker wide{.type = "wide", .radius = 8};
    const Stage seeds = sowing(place_marker({"seed"}));
    const Stamp stamp{.size = {1, 1}, .markers = {wide}};
    const std::vector<std::vector<Stage>> ways{
        {sowing(place_marker(wide))},
        {sowing(place_group({wide}))},
        {sowing(sequence({set_radius(8), store_marker()}))},
        {seeds,
         process_markers("grow", {{.transformers = {set_radius(8)}, .action = replace_marker()}})},
        {seeds, place_stamps("stamp", {.stamps = {{stamp}}, .at = any_marker()})},
        {seeds, add_markers("fixed", {{"wide", {{74, 0}}, 8}})},
        {scatter("spread", {.where = random(1) < 0.01, .radius = {3, 3}, .grid = 2, .rounds = 1})},
        {sowing(place_marker(wide)),
         scatter("between", {.density = 0.05, .clear_of = of_type("wide")})},
        // The tag must be right under markers that stand outside the window.
        {sowing(place_marker(wide)), set_tag("ground", ground, random(1) < 0.5),
         process_markers("thin", {{.where = Matcher(ground), .action = remove_marker()}})},
    };
    for (std::size_t way = 0; way < ways.size(); ++way) {
        SCOPED_TRACE(way);
        std::vector<Stage> stages = ways[way];
        stages.push_back(store_field("count", first_field, count_markers(any_marker(), 0)));
        expect_window_correct(stages);
    }
    // Without such a search, a radius costs nothing.
    EXPECT_EQ(*total_reach(ways.front(), {{the_markers}}), 0);
    EXPECT_EQ(*total_reach(ways.front(), near_marker(any_marker(), 2).access()), 10);
}

TEST(Reach, CountsTheCellThatAKernelMixesInBetweenCentres) {
    const Matcher shaded = blur(indicator(ground), 1) > 0.5;
    expect_window_correct(
        {set_tag("ground", ground, random(1) < 0.5),
         place_by_rules("r", {.rules = {{shaded, place_marker({}), 1, Rotations::none}},
                              .positions = {{0, 0}}})});
}

TEST(Placement, CountsWholeNeighboursBetweenCentres) {
    Board board = blank_board({0, 0, 9, 9});
    board[ground][{5, 5}] = 1;
    const Matcher beside = equal(count_neighbours(ground), 1);
    const Stage stage = place_by_rules(
        "r", {.rules = {{beside, place_marker({}), 1, Rotations::none}}, .resolution = 2});
    EXPECT_EQ(run_all(board, {stage}), 8U * 4);
}

TEST(Placement, ANumberOfTimesMayJudgeByTheBoardAsItWas) {
    const auto fired = [](bool live) {
        Board board = blank_board({0, 0, 3, 3});
        const PlacementRule alone{!near_marker(any_marker(), 5), place_marker({})};
        run_all(board, {place_by_rules("r", {.rules = {alone}, .live = live, .times = 4})});
        return board.markers.all().size();
    };
    EXPECT_EQ(fired(true), 1U);
    EXPECT_EQ(fired(false), 4U);
}

TEST(Actions, StartANewGroupForEachFiring) {
    Board board = blank_board({0, 0, 2, 1});
    const Action pair = sequence({start_group(), place_marker({"a"}), place_marker({"b"})});
    run_all(board, {place_by_rules("r", {{{{}, pair}}})});
    const auto markers = board.markers.all();
    ASSERT_EQ(markers.size(), 4U);
    EXPECT_NE(markers[0].group, 0U);
    EXPECT_EQ(markers[0].group, markers[1].group);
    EXPECT_NE(markers[1].group, markers[2].group);
    EXPECT_EQ(markers[2].group, markers[3].group);
}

}  // namespace
}  // namespace tileloom::rules::trying
