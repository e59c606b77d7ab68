#include <gtest/gtest.h>

#include <cmath>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/placement.hpp>

#include "rules/actions/support.hpp"

namespace tileloom::rules::trying {
namespace {

PlacementRule unturned(Matcher where, Action action, Filter probability = 1.0) {
    return {std::move(where), std::move(action), std::move(probability), Rotations::none};
}

TEST(Placement, TriesTheTurnsThatItsRuleAllows) {
    const auto headings = [](Rotations rotations) {
        Board board = blank_board({0, 0, 5, 5});
        board[ground][{2, 3}] = board[ground][{1, 2}] = 1;
        const Matcher faces_ground = within({2, 2, 1, 1}) && pattern({{ground, {1, 0}}});
        run_all(board, {place_by_rules("r", {{{faces_ground, place_marker({}), 1, rotations}}})});
        std::vector<double> found;
        for (const Marker& marker : board.markers.all()) found.push_back(marker.transform.heading);
        return found;
    };
    EXPECT_EQ(headings(Rotations::none), std::vector<double>{});
    EXPECT_EQ(headings(Rotations::until_one_fires), std::vector<double>{90});
    EXPECT_EQ(headings(Rotations::every), (std::vector<double>{90, 180}));
}

TEST(Placement, TriesEveryRuleAndRollsForEachMatchingTurn) {
    Board board = blank_board({0, 0, 80, 50});
    run_all(board, {place_by_rules("r", {{unturned({}, place_marker({"once"}), 0.25),
                                          {{}, place_marker({"four times"}), 0.25},
                                          unturned({}, place_marker({"always"})),
                                          unturned({}, place_marker({"never"}), std::nan(""))}})});
    EXPECT_NEAR(count_type(board, "once"), 1000, 100);
    EXPECT_NEAR(count_type(board, "four times"), 4000 * (1 - 0.75 * 0.75 * 0.75 * 0.75), 100);
    EXPECT_EQ(count_type(board, "always"), 4000);
    EXPECT_EQ(count_type(board, "never"), 0);
}

TEST(Placement, AsksAProbabilityThatMayFaultOnlyWhereItsRuleMatches) {
    const Filter chance = checked(1 / position_x(), {ErrorCode::invalid_input, "zero"});
    for (const bool live : {false, true}) {
        const Matcher where = position_x() > 0 && !near_marker(any_marker(), 1);
        Board board = blank_board({0, 0, 2, 1});
        EXPECT_EQ(run_all(board, {place_by_rules(
                                     "r", {.rules = {unturned(where, place_marker({}), chance)},
                                           .live = live})}),
                  1U);
    }
}

TEST(Placement, OrdersTheRulesOfACellAsListedOrShuffled) {
    for (const bool shuffle : {false, true}) {
        Board board = blank_board({0, 0, 40, 25});
        const auto claim = [](const char* type) {
            return unturned(!Matcher(ground),
                            sequence({place_tags({ground}), place_marker({type})}));
        };
        const Stage stage = place_by_rules("r", {{claim("first"), claim("second")}, shuffle});
        EXPECT_FALSE(stage.access.whole_board);
        EXPECT_EQ(run_all(board, {stage}), 1000U);
        EXPECT_NEAR(count_type(board, "second"), shuffle ? 500 : 0, shuffle ? 60 : 0);
    }
}

TEST(Placement, SubsamplesCells) {
    Board board = blank_board({3, 0, 1, 1});
    run_all(board, {place_by_rules("r", {.rules = {unturned({}, place_marker({}))},
                                         .resolution = 2,
                                         .positions = {{0, 0.5}}})});
    std::vector<Vec2> found;
    for (const Marker& marker : board.markers.all()) found.push_back(marker.transform.position);
    EXPECT_EQ(found, (std::vector<Vec2>{{3, 0.25}, {3.5, 0.25}, {3, 0.75}, {3.5, 0.75}}));
}

TEST(Placement, JudgesAgainstLiveStateUnlessToldNotTo) {
    PlacementRules spaced{{unturned(!near_marker(any_marker(), 2), place_marker({}))}};
    Board board = blank_board({0, 0, 30, 30});
    EXPECT_TRUE(place_by_rules("r", spaced).access.whole_board);
    run_all(board, {place_by_rules("r", spaced)});
    for (const Point cell : cells_of(board.area())) {
        const auto near = [&](const Marker& marker) { return marker.touches(center_of(cell), 2); };
        const auto count = std::ranges::count_if(board.markers.all(), near);
        EXPECT_GE(count, 1);
        if (!markers_in(board, {cell.x, cell.y, 1, 1}).empty()) {
            EXPECT_EQ(count, 1);
        }
    }

    spaced.live = false;
    Board other = blank_board({0, 0, 30, 30});
    EXPECT_EQ(run_all(other, {place_by_rules("r", spaced)}), 900U);
}

TEST(Placement, FiresTheGivenNumberOfTimesOrUntilNothingMatches) {
    const auto fired = [](const Matcher& where, std::uint64_t times) {
        Board board = blank_board({0, 0, 40, 3});
        board[ground][{0, 1}] = 1;
        return run_all(
            board, {place_by_rules(
                       "r", {.rules = {unturned(where, place_tags({ground}))}, .times = times})});
    };
    EXPECT_EQ(fired({}, 7), 7U);
    EXPECT_EQ(fired({}, 0), 0U);
    EXPECT_EQ(fired(nowhere(), UINT64_MAX), 0U);
    EXPECT_EQ(fired(within({0, 0, 3, 3}), 100), 9U);
    // Each firing makes the next match.
    EXPECT_EQ(fired(!Matcher(ground) && pattern({{ground, {-1, 0}}}), 30), 30U);
}

TEST(Placement, GivesEveryMatchTheSameChanceOfBeingOneOfTheTimes) {
    const Stage stage =
        place_by_rules("r", {.rules = {unturned({}, place_marker({}))}, .times = 2});
    std::array<int, 4> hits{};
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        Board board = blank_board({0, 0, 4, 1}, seed);
        run_all(board, {stage});
        for (const Marker& marker : board.markers.all()) ++hits.at(marker.cell().x);
    }
    for (const int count : hits) EXPECT_NEAR(count, 200, 40);
}

TEST(Placement, AddsFixedAndLatticeMarkersInAChain) {
    Board board = blank_board({-6, -2, 10, 4});
    const Stage both = chain_stages(
        "both",
        {add_markers("fixed", {{"in", {{0, 0}}}, {"out", {{50, 0}}}}),
         place_by_rules("posts", {{{on_lattice({4, 3}, {7, 2}), place_marker({"post"})}}})});
    EXPECT_EQ(run_all(board, {both}), 4U);
    std::vector<Point> cells;
    for (const Marker& marker : board.markers.all()) cells.push_back(marker.cell());
    EXPECT_EQ(cells, (std::vector<Point>{{0, 0}, {-5, -1}, {-1, -1}, {3, -1}}));
}

TEST(Placement, GivesTheSameInAnyWindow) {
    const Action hut = sequence({place_group({{"hut"}, {"well", {{2, 0}}}}),
                                 at_offset({1, 1}, write_field(first_field, random(2))),
                                 place_tags({ground}, Merge::clear, {{1, 0}, {2, 0}})});
    const Action wander = choose_weighted(
        {{sequence({face_randomly(), move_by({2, 0}), write_label(tiles, 3), replace_marker()})},
         {remove_marker(), count_markers(any_marker(), 2)}});
    expect_window_correct(
        {set_tag("ground", ground, random(1) < 0.6),
         place_by_rules("huts",
                        {.rules = {{pattern({{ground, {0, 0}}, {ground, {2, 1}}}), hut, 0.03}},
                         .live = false}),
         place_by_rules(
             "reeds", {.rules = {unturned(ground, place_marker({"reed"}), 0.02)}, .resolution = 2}),
         process_markers("wander", {{.action = wander}})});
}

TEST(Placement, RefusesBadSettings) {
    EXPECT_TRUE(is_refused({place_by_rules("r", {.resolution = 0})}));
    EXPECT_TRUE(is_refused({place_by_rules("r", {.resolution = INT32_MAX})}));
    EXPECT_TRUE(is_refused({place_by_rules("r", {.positions = {{std::nan(""), 0}}})}));
    for (const Action& far : {at_offset({1e300, 0}, store_marker()), move_by({std::nan(""), 0}),
                              place_tags({ground}, Merge::set, {{INT32_MIN, 0}})}) {
        EXPECT_TRUE(is_refused({place_by_rules("r", {.rules = {{{}, far}}, .times = 1})}));
        EXPECT_TRUE(is_refused({process_markers("r", {{.action = far}})}));
    }
}

TEST(Placement, VisitsCellsInAnOrderThatTheSeedShuffles) {
    // Only the first cell to be visited gets a marker.
    const Stage stage =
        place_by_rules("r", {{unturned(!near_marker(any_marker(), 9), place_marker({}))}});
    std::array<int, 4> firsts{};
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Board board = blank_board({0, 0, 4, 1}, seed);
        ASSERT_EQ(run_all(board, {stage}), 1U);
        ++firsts.at(board.markers.all().front().cell().x);
    }
    for (const int count : firsts) EXPECT_NEAR(count, 50, 25);
}

}  // namespace
}  // namespace tileloom::rules::trying
