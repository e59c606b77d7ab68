#include <tileloom/rules/scatter.hpp>

#include <cmath>
#include <limits>
#include <set>

#include "countryside.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::countryside {
namespace {

std::vector<Marker> scattered(const Scatter& settings, Rect area, const Job& job = {}) {
    Board board = empty_board(area);
    const auto count = run(board, scatter("trees", settings), job);
    EXPECT_TRUE(count && *count == board.markers.all().size());
    return {board.markers.all().begin(), board.markers.all().end()};
}

double distance_between(const Marker& a, const Marker& b) {
    const Vec2 gap = a.transform.position - b.transform.position;
    return std::sqrt(dot(gap, gap));
}

TEST(Scatter, KeepsItsSpacingAndLeavesNoLargeGap) {
    for (const double spacing : {1.0, 1.5, 2.0, 3.0, 4.5, 9.0}) {
        for (const bool jitter : {false, true}) {
            SCOPED_TRACE(std::to_string(spacing) + (jitter ? " with jitter" : ""));
            const Rect area{-20, -13, 34, 30};
            const auto markers = scattered({.spacing = spacing, .jitter = jitter}, area);
            double least = 1e9;
            for (std::size_t i = 0; i < markers.size(); ++i) {
                for (std::size_t j = 0; j < i; ++j)
                    least = std::min(least, distance_between(markers[i], markers[j]));
            }
            EXPECT_GE(least, spacing);
            EXPECT_LT(least, spacing + 1);
            // Random close packing puts about 0.7 in each square of the spacing.
            EXPECT_GT(static_cast<double>(markers.size()), 0.4 * 34 * 30 / (spacing * spacing));
        }
    }
}

TEST(Scatter, DrawsSizesFromItsRangesAndNeverOverlaps) {
    const auto markers = scattered({.marker = {.type = "rock", .tags = {"big"}},
                                    .radius = {1, 2},
                                    .scale = {0.5, 1.5},
                                    .jitter = true},
                                   {0, 0, 60, 60});
    std::set<double> radii;
    for (const Marker& marker : markers) {
        EXPECT_EQ(marker.tags, std::vector<std::string>{"big"});
        EXPECT_NEAR(marker.transform.scale, 1, 0.5);
        EXPECT_NEAR(marker.radius / marker.transform.scale, 1.5, 0.5);
        radii.insert(marker.radius);
        for (const Marker& other : markers) {
            ASSERT_TRUE(&other == &marker ||
                        distance_between(marker, other) >= marker.radius + other.radius);
        }
    }
    EXPECT_GT(radii.size(), 100U);
}

TEST(Scatter, CountFollowsTheDensityWhereItIsAllowed) {
    const Rect area{0, 0, 200, 100};
    Scatter settings{.where = within({0, 0, 100, 100}), .spacing = 3};
    const auto all = static_cast<double>(scattered(settings, area).size());
    settings.density = 0.25;
    const auto some = scattered(settings, area);
    EXPECT_NEAR(static_cast<double>(some.size()) / all, 0.25, 0.05);
    for (const Marker& marker : some) EXPECT_LT(marker.cell().x, 100);
    settings.density = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(scattered(settings, area).empty());
}

TEST(Scatter, KeepsClearOfEarlierMarkers) {
    Board board = empty_board({0, 0, 21, 21});
    const Marker lake{.type = "lake", .transform = {center_of({10, 10})}, .radius = 3};
    board.markers.add(lake);
    ASSERT_TRUE(run(board, scatter("trees", {.clear_of = of_type("lake"), .clearance = 2})));
    // 81 cells lie within 5 of a cell.
    EXPECT_EQ(board.markers.all().size(), 1U + 21 * 21 - 81);
    for (const Marker& tree : board.markers.all().subspan(1))
        EXPECT_GT(distance_between(tree, lake), 5);
}

TEST(Scatter, AGridTakesTheBestCellOfEachSquare) {
    const Scatter settings{
        .where = position_x() < 15.0, .grid = 20, .best = position_x() - position_y()};
    std::vector<Point> cells;
    for (const Marker& marker : scattered(settings, {-20, -20, 60, 40}))
        cells.push_back(marker.cell());
    EXPECT_EQ(cells, (std::vector<Point>{{-1, -20}, {14, -20}, {-1, 0}, {14, 0}}));
    EXPECT_EQ(scatter("villages", settings).access.reach, 19);
}

TEST(Scatter, AWindowHasWhatALargerBoardHasOnAnyThreads) {
    testing::Threads threads(3);
    const Matcher patches = random(5) < 0.7;
    for (const Scatter& settings : std::vector<Scatter>{
             {.where = patches, .density = 0.8, .spacing = 2.5},
             {.where = patches, .spacing = 4, .rounds = 1},
             {.radius = {0.5, 2}, .jitter = true, .rounds = 2},
             {.where = patches, .spacing = 6, .grid = 7, .best = random(6), .rounds = 1}}) {
        const Stage stage = scatter("trees", settings);
        ASSERT_FALSE(stage.access.whole_board);
        for (const Point origin : {Point{-17, -9}, Point{1'000'000'003, -1'000'000'000}}) {
            const Rect inner = Rect::at(origin, {33, 31});
            const auto inside = [&](std::vector<Marker> markers) {
                std::erase_if(markers, [&](const Marker& m) { return !inner.contains(m.cell()); });
                return markers;
            };
            const auto alone = inside(scattered(settings, inset(inner, -stage.access.reach)));
            EXPECT_GT(alone.size(), 5U);
            EXPECT_EQ(alone,
                      inside(scattered(settings, inset(inner, -45), {.executor = &threads})));
        }
    }
}

TEST(Scatter, RefusesBadSettings) {
    for (const Scatter& settings :
         std::vector<Scatter>{{.spacing = -1},
                              {.spacing = std::numeric_limits<double>::quiet_NaN()},
                              {.radius = {2, 1}},
                              {.radius = {200, 200}, .scale = {2, 2}},
                              {.spacing = 100, .grid = 2},
                              {.rounds = 0}}) {
        EXPECT_EQ(failure_of(empty_board({0, 0, 4, 4}), scatter("trees", settings)),
                  ErrorCode::invalid_input);
    }
}

}  // namespace
}  // namespace tileloom::rules::countryside
