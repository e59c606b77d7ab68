#include <algorithm>
#include <numbers>

#include "fixture.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::filter_tests {
namespace {

double height_at(const Board& board, Point cell) {
    return board[first].clamped(cell);
}

Vec2 gradient_at(const Board& board, Point cell) {
    const auto rise = [&](Point by) {
        return (height_at(board, cell + by) - height_at(board, cell - by)) / 2;
    };
    return {rise({1, 0}), rise({0, 1})};
}

TEST(Kernels, BlurIsAGaussianAverage) {
    for (const int radius : {1, 2, 7}) {
        expect_values("blur", blur(first, radius), [&](const Board& board, Point cell) {
            const double sigma = radius / 2.0;
            double sum = 0;
            double total = 0;
            for (const Point by : cells_of(grown({0, 0, 1, 1}, radius))) {
                const double weight = std::exp(-(by.x * by.x + by.y * by.y) / (2 * sigma * sigma));
                sum += weight * height_at(board, cell + by);
                total += weight;
            }
            return sum / total;
        });
    }
}

TEST(Kernels, DilateTakesTheHighestInASquare) {
    for (const int radius : {0, 1, 2, 3, 6}) {
        expect_values("dilate", dilate(first, radius), [&](const Board& board, Point cell) {
            double highest = -10;
            for (const Point other : cells_of(grown(Rect::at(cell, {1, 1}), radius)))
                highest = std::max(highest, height_at(board, other));
            return highest;
        });
    }
}

TEST(Kernels, MeasureSlopesAndEdges) {
    const auto steepness = [](const Board& board, Point cell) {
        return std::hypot(gradient_at(board, cell).x, gradient_at(board, cell).y);
    };
    expect_values("slope", slope(first), steepness);
    expect_values("angle", slope_angle(Filter(first) * 2), [&](const Board& board, Point cell) {
        return std::atan(2 * steepness(board, cell)) * 180 / std::numbers::pi;
    });
    expect_values("sobel", sobel(first), [](const Board& board, Point cell) {
        Vec2 sum;
        for (const Point by : cells_of({-1, -1, 3, 3}))
            sum = sum + to_vec2(by) * (by.x * by.y == 0 ? 2 : 1) * height_at(board, cell + by);
        return std::hypot(sum.x, sum.y);
    });
    expect_values("curvature", curvature(first), [](const Board& board, Point cell) {
        const auto normal = [&](Point at) {
            const Vec2 rise = gradient_at(board, at);
            const double length = std::hypot(rise.x, rise.y, 1.0);
            return std::array{-rise.x / length, -rise.y / length, 1 / length};
        };
        const auto gap = [&](Point by) {
            const auto a = normal(cell + by);
            const auto b = normal(cell - by);
            return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
        };
        return std::hypot(gap({1, 0}), gap({0, 1})) / 2;
    });
    const Filter plane = 3 * position_x() - 4 * position_y();
    EXPECT_EQ(value_of(slope(plane)), 5);
    EXPECT_EQ(value_of(curvature(plane)), 0);
    EXPECT_EQ(value_of(slope_angle(position_x())), 45);
}

TEST(Kernels, AntialiasBlendsAlongEdgesOnly) {
    const Filter x = position_x();
    const Filter y = position_y();
    EXPECT_EQ(value_of(antialias(unknown(0.3))), 0.3f);
    EXPECT_EQ(value_of(antialias(step(0, x))), 1);
    EXPECT_EQ(value_of(antialias(step(1, y))), 0);
    EXPECT_EQ(value_of(antialias(3 * x - y + 2)), 2);
    // On a staircase, each of the two samples has 0.71 * 0.29 of a cell from over the edge.
    EXPECT_NEAR(value_of(antialias(step(0, x + y))), 1 - 0.1036, 1e-4);
    EXPECT_NEAR(value_of(antialias(step(1, x - y))), 0.1036, 1e-4);

    const auto sampled = [](const Board& board, Point cell) {
        Vec2 along;
        for (const Point by : cells_of({-1, -1, 3, 3})) {
            const double weight = (by.x * by.y == 0 ? 2 : 1) * height_at(board, cell + by);
            along = along + to_vec2(Point{-by.y, by.x}) * weight;
        }
        if (dot(along, along) < 1e-20) return height_at(board, cell);
        along = along * (1 / std::hypot(along.x, along.y));
        const auto read = [&](Vec2 by) {
            return Filter(first).at(board, Place::at(center_of(cell) + by));
        };
        return height_at(board, cell) / 2 + (read(along) + read(-along)) / 4;
    };
    expect_values("antialias", antialias(first), sampled, 1e-4);
}

TEST(Kernels, DisplacementTurnsWithThePlace) {
    expect_values("displaced", displaced(first, {2, -1}), [](const Board& board, Point cell) {
        return height_at(board, cell + Point{2, -1});
    });
    const Filter address = displaced(position_x() * 10 + position_y(), {2, 1});
    const Board board = blank_board({0, 0, 1, 1});
    EXPECT_EQ(address.at(board, {{}, 1}), -10 + 2);
    EXPECT_EQ(address.at(board, {{}, 2}), -20 - 1);
    EXPECT_EQ(address.at(board, {{}, 3}), 10 - 2);
}

TEST(Kernels, AreBilinearBetweenCells) {
    Board board = speckled_board({0, 0, 9, 9});
    board[second] = slope(first).evaluate(board);
    for (const Vec2 position : {Vec2{4.1, 4.2}, {4.9, 4.2}, {4.1, 4.7}, {4.5, 4.9}, {4.2, 4.5}}) {
        EXPECT_EQ(slope(first).at(board, Place::at(position)),
                  Filter(second).at(board, Place::at(position)));
    }
}

TEST(Kernels, AskEachCellOnceHoweverDeeplyTheyNest) {
    int asked = 0;
    Filter nest = Filter::from([&](const Board&, Place) { return static_cast<float>(++asked); });
    for (int depth = 0; depth < 10; ++depth) nest = blur(slope(nest), 2);
    EXPECT_EQ(nest.access().reach, 30);
    nest.at(blank_board({0, 0, 1, 1}), Place(Point{}, 1));
    EXPECT_EQ(asked, 61 * 61);
}

TEST(Kernels, GiveTheSameInAnyWindowBeyondTheirReach) {
    const Filter filter = blur(curvature(displaced(first, {1, -2})), 3) +
                          dilate(count_neighbours(near_cells(sparse, 2.5)), 2) * antialias(second);
    ASSERT_EQ(filter.access().reach, 7);
    testing::Threads threads(3);
    const auto whole = filter.evaluate(speckled_board({-150, -40, 300, 70}), {&threads});
    const Rect window{90, -25, 40, 30};
    const auto part = filter.evaluate(speckled_board(window));
    for (const Point cell : cells_of(grown(window, -7))) ASSERT_EQ(part[cell], whole[cell]);
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
