#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/placement.hpp>

#include "rules/actions/support.hpp"

namespace tileloom::rules::trying {
namespace {

Marker after(const Action& action, Marker subject = {.transform = {{4.5, 4.5}}}) {
    Board board = blank_board({0, 0, 9, 9});
    Edit edit(board);
    EXPECT_TRUE(action(edit, subject, 5));
    return subject;
}

Board board_of_trees(std::int32_t side) {
    Board board = blank_board({0, 0, side, side});
    for (const Point cell : cells_of(board.area())) board.markers.add({"tree", {center_of(cell)}});
    return board;
}

Action becoming(const std::string& type) {
    return sequence({set_type(type), replace_marker()});
}

TEST(Transformers, MoveTurnRaiseAndScale) {
    EXPECT_EQ(after(sequence({face(90), move_by({2, 1}), raise_by(3), scale_by(2), turn_by(10)}))
                  .transform,
              (Transform{{3.5, 6.5}, 100, 2, 3}));
    EXPECT_EQ(after(face(210)).transform.heading, 210);
    EXPECT_EQ(after(face_uphill(-position_y())).transform.heading, -90);
    EXPECT_EQ(after(sequence({face(45), face_uphill(7)})).transform.heading, 45);
    EXPECT_EQ(after(raise_by(std::nan(""))).transform.elevation, 0);
}

TEST(Transformers, RecordPropertiesAndChangeTags) {
    const auto type_of = [](const Board&, const Marker& marker) { return Attribute(marker.type); };
    const Action tagging{[](Edit&, Marker& subject, std::uint64_t) {
        subject.tags = {"a", "b"};
        return true;
    }};
    const Marker marker =
        after(sequence({set_type("oak"), set_radius(2), tagging, remove_marker_tag("a"),
                        record_property("x", position_x()), record_property("was", type_of),
                        set_property("old", true)}));
    EXPECT_EQ(marker.tags, std::vector<std::string>{"b"});
    EXPECT_EQ(marker.radius, 2);
    EXPECT_EQ(marker.properties, (Attributes{{"x", 4.0}, {"was", "oak"}, {"old", true}}));
}

TEST(Transformers, FaceEveryWayAtRandom) {
    Board board = board_of_trees(40);
    run_all(board, {process_markers(
                       "turn", {{.transformers = {face_randomly()}, .action = replace_marker()}})});
    std::array<int, 4> quarters{};
    for (const Marker& marker : board.markers.all()) ++quarters.at(place_of(marker).turns);
    for (const int count : quarters) EXPECT_NEAR(count, 400, 70);
}

TEST(Transformers, DrawUniqueValuesOnceEachAndFailWhenTheyRunOut) {
    const std::vector stages{
        process_markers("name", {{.transformers = {record_unique("name", {"a", "b", "c", "d"})},
                                  .action = replace_marker()}})};
    Board board = board_of_trees(2);
    run_all(board, stages);
    std::set<Attribute> names;
    for (const Marker& marker : board.markers.all()) names.insert(marker.properties.at("name"));
    EXPECT_EQ(names.size(), 4U);

    Board crowded = board_of_trees(3);
    const auto failed = run_stages(crowded, stages);
    ASSERT_FALSE(failed);
    EXPECT_EQ(failed.error().message, "all 4 unique values of \"name\" are used up");
}

TEST(Processing, TransformsACopyAndStopsAtTheRuleThatConsumes) {
    Board board = blank_board({0, 0, 9, 9});
    const Marker tree{"tree", {{2.5, 3.5}}};
    board.markers.add(tree);
    board.markers.add({"rock"});
    const auto spawn = [](const char* name) { return place_entity({name}); };
    const std::vector<ProcessingRule> rules{
        {of_type("tree"), nowhere(), {}, spawn("unmatched")},
        {of_type("tree"), {}, {move_by({1, 0})}, spawn("moved"), false},
        {of_type("tree"), {}, {}, spawn("plain")},
        {of_type("tree"), {}, {}, spawn("too late")}};
    EXPECT_EQ(run_all(board, {process_markers("trees", rules)}), 2U);
    EXPECT_EQ(board.entities, (std::vector<Entity>{{"moved", {{3.5, 3.5}}, {3, 3}},
                                                   {"plain", {{2.5, 3.5}}, {2, 3}}}));
    EXPECT_EQ(board.markers.all().front(), tree);
}

TEST(Processing, ComposesAnEntitysTransformAndKeepsTheMarkersCell) {
    Board board = blank_board({0, 0, 9, 9});
    board.markers.add({"hut", {{2.5, 3.5}, 90, 2, 1}, 0, {}, {{"owner", "Ada"}}});
    const Blueprint flag{"flag", {{3, 0}, 10, 0.5, 4}, {{"owner", "nobody"}, {"lit", true}}};
    run_all(board, {process_markers("flags", {{.action = place_entity(flag)}})});
    EXPECT_EQ(board.entities,
              (std::vector<Entity>{
                  {"flag", {{2.5, 9.5}, 100, 1, 9}, {2, 3}, {{"owner", "Ada"}, {"lit", true}}}}));
}

TEST(Processing, ChoosesInProportionToWeightsAndSkipsThoseOfZeroOrLess) {
    Board board = board_of_trees(60);
    const Action choice = choose_weighted({{becoming("never"), 0},
                                           {becoming("oak"), 30},
                                           {becoming("never"), -50},
                                           {choose_evenly({becoming("pine"), remove_marker()}), 10},
                                           {becoming("never"), std::nan("")}});
    run_all(board, {process_markers("kinds", {{.action = choice}})});
    EXPECT_NEAR(count_type(board, "oak"), 2700, 100);
    EXPECT_NEAR(count_type(board, "pine"), 450, 80);
    EXPECT_EQ(count_type(board, "oak") + count_type(board, "pine"), board.markers.all().size());
    EXPECT_EQ(run_all(board, {process_markers("none", {{.action = choose_weighted({{{}, 0}})}})}),
              0U);
}

TEST(Processing, ActsOnImaginaryMarkersWithoutStoringThem) {
    Board board = blank_board({0, 0, 9, 9});
    board.markers.add({"camp", {{4.5, 4.5}, 180}});
    const Action tents = on_imaginary({{"a", {{1, 0}}}, {"b", {{0, 2}}}}, place_entity({"tent"}));
    run_all(board, {process_markers("camps", {{.action = tents}})});
    ASSERT_EQ(board.entities.size(), 2U);
    EXPECT_EQ(board.entities[0].cell, (Point{3, 4}));
    EXPECT_EQ(board.entities[1].cell, (Point{4, 2}));
    EXPECT_EQ(board.markers.all().size(), 1U);
}

TEST(Processing, ThinsOverlappingMarkersAgainstThoseThatAreLeft) {
    Board board = blank_board({0, 0, 20, 9});
    for (const double x : {2.0, 3.0, 12.0}) board.markers.add({"tree", {{x, 2}}, 1});
    run_all(board, {process_markers(
                       "thin", {{.where = overlaps(any_marker()), .action = remove_marker()}})});
    ASSERT_EQ(board.markers.all().size(), 2U);
    EXPECT_EQ(board.markers.all()[0].cell().x, 3);
}

TEST(MarkerTests, FollowTheirTruthTables) {
    const Board board = blank_board({0, 0, 1, 1});
    const auto constant = [](bool value) { return value ? MarkerTest() : !MarkerTest(); };
    for (const bool a : {false, true}) {
        for (const bool b : {false, true}) {
            EXPECT_EQ((constant(a) && constant(b))(board, {}), a && b);
            EXPECT_EQ((constant(a) || constant(b))(board, {}), a || b);
        }
    }
}

TEST(Actions, LeaveNoTraceWhenTheyDecline) {
    const Action busy =
        sequence({place_tags({ground}), write_field(first_field, 3), write_label(tiles, 9),
                  place_marker({"new"}), place_entity({"new"}),
                  transform_nearby(any_marker(), 2, move_by({30, 0})), becoming("changed"),
                  remove_marker()});
    for (const auto timing :
         {Edit::Timing::at_once, Edit::Timing::cells_at_once, Edit::Timing::on_commit}) {
        for (const bool keep : {false, true}) {
            Board board = board_of_trees(1);
            const Marker tree = board.markers.all().front();
            Marker subject = tree;
            Edit edit(board, timing);
            edit.source = 0;
            const Action last = only_if(keep ? everywhere() : nowhere());
            EXPECT_EQ(all_or_nothing({busy, last})(edit, subject, 1), keep);
            Edit::commit({&edit, 1});
            EXPECT_EQ(board[ground][{}] + board[tiles][{}], keep ? 10 : 0);
            EXPECT_EQ(board[first_field][{}], keep ? 3 : 0);
            EXPECT_EQ(board.entities.size(), keep ? 1U : 0U);
            ASSERT_EQ(board.markers.all().size(), 1U);
            EXPECT_EQ(board.markers.all().front() == tree, !keep);
            EXPECT_EQ(board.markers.count_in_circle({}, 99, any_marker()), 1U);
        }
    }
}

TEST(Actions, StampTagsTurnedWithTheSubject) {
    Board board = blank_board({0, 0, 3, 3});
    Edit edit(board);
    Marker subject{.transform = {{1.5, 1.5}, 90}};
    sequence({place_tags({ground, first_tag}, Merge::set, {{0, 0}, {1, 0}, {9, 9}}),
              place_tags({first_tag}, Merge::toggle, {{0, 0}, {0, 1}}),
              at_offset({1, 0}, place_tags({ground}, Merge::clear))})(edit, subject, 1);
    EXPECT_TRUE(std::ranges::equal(board[ground].cells(), std::array{0, 0, 0, 0, 1, 0, 0, 0, 0}));
    EXPECT_TRUE(
        std::ranges::equal(board[first_tag].cells(), std::array{0, 0, 0, 1, 0, 0, 0, 1, 0}));
}

TEST(Actions, TransformOnlyTheMatchingMarkersNearby) {
    Board board = board_of_trees(5);
    board.markers.add({"rock", {{2.5, 2.5}}});
    run_all(board, {place_by_rules("fell",
                                   {{{within({2, 2, 1, 1}),
                                      transform_nearby(of_type("tree"), 1, set_type("stump"))}}})});
    EXPECT_EQ(count_type(board, "stump"), 5);
    EXPECT_EQ(count_type(board, "rock"), 1);
}

TEST(Actions, PlaceAGroupOnlyIfEveryMemberPasses) {
    Board board = blank_board({0, 0, 30, 30});
    const Action pair =
        place_group({{"left", {}, 1}, {"right", {{1, 0}}, 1}}, !overlaps(any_marker()));
    const std::uint64_t groups = run_all(board, {place_by_rules("pairs", {{{{}, pair}}})});
    EXPECT_GT(groups, 40U);
    ASSERT_EQ(board.markers.all().size(), 2 * groups);
    for (const Marker& one : board.markers.all()) {
        const auto touches = [&](const Marker& other) {
            return other.touches(one.transform.position, 1);
        };
        EXPECT_EQ(std::ranges::count_if(board.markers.all(), touches), 2);
        EXPECT_EQ(std::ranges::count(board.markers.all(), one.group, &Marker::group), 2);
    }
}

TEST(Transformers, ReadTheirFiltersWhereTheSubjectStands) {
    EXPECT_EQ(after(face(position_x() * 22.5)).transform.heading, 90);
    EXPECT_EQ(after(sequence({move_by({0, 2}), raise_by(position_y())})).transform.elevation, 6);
    EXPECT_EQ(after(face_uphill(position_y(), 15)).transform.heading, 105);
}

TEST(Processing, WeighsChoicesAtEachMarkerAndDrawsByTheSeed) {
    const Action choice = choose_weighted({{becoming("oak"), indicator(position_x() < 5)},
                                           {becoming("pine"), indicator(position_x() >= 5)},
                                           {becoming("shrub"), 0.3}});
    const auto grown_from = [&](std::uint64_t seed) {
        Board board = blank_board({0, 0, 10, 10}, seed);
        for (const Point cell : cells_of(board.area())) board.markers.add({"", {center_of(cell)}});
        run_all(board, {process_markers("kinds", {{.action = choice}})});
        return markers_in(board, board.area());
    };
    for (const Marker& plant : grown_from(1))
        EXPECT_TRUE(plant.type == "shrub" || plant.type == (plant.cell().x < 5 ? "oak" : "pine"));
    EXPECT_TRUE(grown_from(1) == grown_from(1));
    EXPECT_FALSE(grown_from(1) == grown_from(2));
}

TEST(MarkerTests, OverlapOnlyTheMatchingMarkersThatTheirDiscTouches) {
    Board board = blank_board({0, 0, 9, 9});
    board.markers.add({"rock", {{1, 1}}, 1});
    const auto at = [](double x) { return Marker{"tree", {{x, 1}}, 2}; };
    EXPECT_TRUE(overlaps(of_type("rock"))(board, at(4)));
    EXPECT_FALSE(overlaps(of_type("rock"))(board, at(4.25)));
    EXPECT_FALSE(overlaps(of_type("tree"))(board, at(1)));
}

TEST(Actions, InASequenceAllRunThoughOneDeclines) {
    const Marker marker = after(sequence({set_type("oak"), only_if(nowhere()), set_radius(3)}));
    EXPECT_EQ(marker.type, "oak");
    EXPECT_EQ(marker.radius, 3);
}

TEST(Actions, PlaceAWholeMarkerAndWriteAFilterInTheTurnedFrame) {
    Board board = blank_board({0, 0, 9, 9});
    Edit edit(board);
    Marker subject{.transform = {{4.5, 4.5}, 90}};
    const Marker torch{"torch", {{2, 0}, 10}, 1.5, {"lit"}, {{"fuel", 3.0}}};
    ASSERT_TRUE(sequence(
        {place_marker(torch), at_offset({1, 0}, write_field(first_field, position_y() * 2))})(
        edit, subject, 1));
    Marker expected = torch;
    expected.transform = {{4.5, 6.5}, 100};
    EXPECT_TRUE(markers_in(board, board.area()) == std::vector{expected});
    EXPECT_EQ((board[first_field][{4, 5}]), 10);
    EXPECT_EQ((board[first_field][{4, 4}]), 0);
}

}  // namespace
}  // namespace tileloom::rules::trying
