#include <algorithm>

#include "fixture.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::filter_tests {
namespace {

/// Several blocks each way.
constexpr Rect wide_area{-140, -20, 280, 40};

Result<std::uint64_t> run_alone(Board& board, const Stage& stage, std::size_t thread_count = 3) {
    testing::Threads threads(thread_count);
    const auto counts = run_stages(board, {&stage, 1}, {&threads});
    if (!counts) return counts.error();
    return counts->front();
}

TEST(CellStages, ChangeAndCountTheCellsThatMatch) {
    const Board before = speckled_board(wide_area);
    Board board = speckled_board(wide_area);
    const auto matches = static_cast<std::uint64_t>(std::ranges::count(before[dense].cells(), 1));
    EXPECT_EQ(*run_alone(board, store_field("store", first, Filter(first) + second, dense)),
              matches);
    EXPECT_EQ(*run_alone(board, paint_labels("paint", kinds, {{99}}, dense)), matches);
    EXPECT_EQ(*run_alone(board, set_tag("set", sparse, dense)), matches);
    EXPECT_EQ(*run_alone(board, clear_tag("clear", dense, position_x() < 0)), 140U * 40);
    for (const Point cell : cells_of(wide_area)) {
        const bool hit = before[dense][cell] != 0;
        ASSERT_EQ(board[first][cell], before[first][cell] + (hit ? before[second][cell] : 0));
        ASSERT_EQ(board[kinds][cell], hit ? 99 : before[kinds][cell]);
        ASSERT_EQ(board[sparse][cell], hit ? 1 : before[sparse][cell]);
        ASSERT_EQ(board[dense][cell], hit && cell.x >= 0 ? 1 : 0);
    }
}

TEST(CellStages, JudgeByTheLayerAsItWasBefore) {
    const Board before = speckled_board(wide_area);
    for (const Point by : {Point{-1, -1}, Point{1, 1}, Point{-6, -7}}) {
        Board board = speckled_board(wide_area);
        ASSERT_TRUE(run_alone(board, store_field("field", first, displaced(first, by)), 1));
        ASSERT_TRUE(run_alone(board, set_tag("tag", sparse, pattern({{sparse, by}}))));
        const Filter weight = indicator(pattern({{labelled(kinds, {3}), by}}));
        ASSERT_TRUE(run_alone(board, paint_labels("labels", kinds, {{3, weight}})));
        for (const Point cell : cells_of(wide_area)) {
            ASSERT_EQ(board[first][cell], before[first].clamped(cell + by));
            ASSERT_EQ(board[sparse][cell],
                      before[sparse][cell] | before[sparse].clamped(cell + by));
            ASSERT_EQ(board[kinds][cell],
                      before[kinds].clamped(cell + by) == 3 ? 3 : before[kinds][cell]);
        }
    }
}

TEST(CellStages, DeclareWhatTheyTouch) {
    const Access access = paint_labels("", kinds, {{1, slope(first)}}, near_cells(dense, 3)).access;
    EXPECT_EQ(access.reads, (std::vector<Part>{dense, first}));
    EXPECT_EQ(access.writes, std::vector<Part>{kinds});
    EXPECT_EQ(access.reach, 3);
}

std::vector<WeightedLabel> weighted(const std::function<Filter(double)>& as_filter) {
    std::vector<WeightedLabel> choices;
    for (const double weight : {-1.0, 6.0, 0.0, 3.0, std::nan(""), 1e-4, 1.0, 0.0})
        choices.push_back({static_cast<std::uint16_t>(choices.size() + 1), as_filter(weight)});
    return choices;
}

TEST(PaintLabels, DrawsInProportionAndByPositionAlone) {
    Board board = blank_board(wide_area);
    const Stage paint =
        paint_labels("paint", kinds, weighted([](double weight) { return weight; }));
    ASSERT_TRUE(run_alone(board, paint));
    std::array<double, 9> shares{};
    for (const std::uint16_t label : board[kinds].cells()) shares.at(label) += 1.0 / (280 * 40);
    EXPECT_NEAR(shares[2], 0.6, 0.02);
    EXPECT_NEAR(shares[4], 0.3, 0.02);
    EXPECT_NEAR(shares[7], 0.1, 0.02);
    EXPECT_EQ(shares[0] + shares[1] + shares[3] + shares[5] + shares[8], 0);

    Board varying = blank_board(wide_area);
    ASSERT_TRUE(run_alone(varying, paint_labels("paint", kinds, weighted(unknown))));
    EXPECT_TRUE(varying[kinds] == board[kinds]);

    Board window = blank_board({101, -7, 19, 20});
    ASSERT_TRUE(run_alone(window, paint));
    for (const Point cell : cells_of(window.area()))
        ASSERT_EQ(window[kinds][cell], board[kinds][cell]);
}

TEST(PaintLabels, LeavesCellsWhereAllChoicesAreSkipped) {
    Board board = blank_board({0, 0, 4, 1});
    board[kinds].write(board.area(), std::vector<std::uint16_t>{9, 9, 9, 9});
    EXPECT_EQ(*run_alone(board, paint_labels("none", kinds, {})), 0U);
    EXPECT_EQ(*run_alone(board, paint_labels("zero", kinds, {{1, 0}})), 0U);
    const Filter x = position_x();
    EXPECT_EQ(*run_alone(board, paint_labels("ends", kinds, {{1, 1 - x}, {2, (x - 2) / 0}})), 2U);
    EXPECT_TRUE(std::ranges::equal(board[kinds].cells(), std::array{1, 9, 9, 2}));
}

TEST(PaintLabels, DrawsFromTheTiniestWeights) {
    for (const Filter& weight : {Filter(1e-45), unknown(1e-45)}) {
        Board board = blank_board({0, 0, 20, 1});
        EXPECT_EQ(*run_alone(board, paint_labels("tiny", kinds, {{1, weight}, {2, weight}})), 20U);
        EXPECT_EQ(std::ranges::count(board[kinds].cells(), 0), 0);
    }
}

Filter checked_inverse(const Filter& value) {
    return checked(1 / value, {ErrorCode::invalid_input, "division by zero"});
}

TEST(Faults, NameTheFirstCellOnAnyNumberOfThreads) {
    for (const std::size_t threads : {1, 4}) {
        Board board = blank_board(wide_area);
        const Filter zeros = indicator(!(within({130, 3, 5, 5}) || within({-9, 4, 1, 15})));
        const auto result =
            run_alone(board, store_field("store", first, checked_inverse(zeros)), threads);
        ASSERT_FALSE(result);
        EXPECT_EQ(result.error().message, "division by zero");
        EXPECT_EQ(result.error().details.back(), "first in cell " + to_string(Point{130, 3}));
        EXPECT_EQ((board[first][{131, 4}]), 0);
        EXPECT_EQ((board[first][{129, 4}]), 1);
    }
}

TEST(Faults, DoNotAriseWhereAGuardKeepsThemOut) {
    const Filter risky = checked_inverse(indicator(dense) / 2);
    const auto twice = [](const Board& board, Point cell) {
        return 2 * board[dense].clamped(cell);
    };
    expect_values("select", select(dense, risky, 0), twice);
    for (const Stage& stage : {store_field("where", first, risky, dense),
                               store_field("then", first, select(dense, risky, 0)),
                               store_field("else", first, select(!Matcher(dense), 0, risky)),
                               set_tag("and", sparse, dense && risky > 1),
                               set_tag("or", sparse, !Matcher(dense) || risky > 1),
                               paint_labels("weight", kinds, {{1, risky}}, dense)}) {
        Board board = speckled_board({0, 0, 40, 9});
        EXPECT_TRUE(run_alone(board, stage)) << stage.name;
    }
    Board board = speckled_board({0, 0, 40, 9});
    EXPECT_FALSE(run_alone(board, store_field("wrong guard", first, risky, !Matcher(dense))));
}

TEST(Faults, ComeOfBadSettings) {
    const double nan = std::nan("");
    for (const Filter& bad :
         {noise({.scale = 0}), noise({.scale = nan}), noise({.octaves = 0}), noise({.octaves = 17}),
          noise({.gain = nan}), blur(first, -1), blur(first, INT32_MAX),
          dilate(dilate(first, 3000), 3000), displaced(first, {INT32_MIN, 0}),
          curve(first, {{1, 0}, {0, 1}}), curve(first, {{0, nan}}),
          indicator(near_cells(dense, nan)), indicator(near_cells(dense, 1e300)),
          count_markers(any_marker(), -1)}) {
        Board board = blank_board({0, 0, 4, 4});
        const auto result = run_alone(board, store_field("bad", second, bad));
        ASSERT_FALSE(result);
        EXPECT_EQ(result.error().code, ErrorCode::invalid_input);
    }
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
