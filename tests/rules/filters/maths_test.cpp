#include <algorithm>
#include <limits>
#include <numbers>

#include "fixture.hpp"

namespace tileloom::rules::filter_tests {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

/// `formula` takes the values of the fields `first` and `second`.
void expect_formula(const std::string& name, const Filter& filter,
                    const std::function<double(double, double)>& formula) {
    expect_values(name, filter, [&](const Board& board, Point cell) {
        return formula(board[first].clamped(cell), board[second].clamped(cell));
    });
}

TEST(Filters, DoArithmetic) {
    const Filter x = first;
    const Filter y = second;
    expect_formula("add", x + y, std::plus{});
    expect_formula("subtract", x - y, std::minus{});
    expect_formula("multiply", x * y, std::multiplies{});
    expect_formula("divide", x / y, std::divides{});
    expect_formula("constants", 3 / x - (y - 2) * (Filter(1) + 1),
                   [](double a, double b) { return 3 / a - (b - 2) * 2; });
    expect_formula("negate", -x, [](double a, double) { return -a; });
    expect_formula("one minus", one_minus(x), [](double a, double) { return 1 - a; });
    expect_formula("modulo", modulo(x, y),
                   [](double a, double b) { return a - b * std::floor(a / b); });
    expect_formula("sqrt", sqrt(x), [](double a, double) { return std::sqrt(a); });
    expect_formula("abs", abs(x), [](double a, double) { return std::fabs(a); });
    expect_formula("floor", floor(x), [](double a, double) { return std::floor(a); });
    expect_formula("sin", sin(x * 512),
                   [](double a, double) { return std::sin(a * 512 * std::numbers::pi / 180); });
    expect_formula("min", min(x, y), [](double a, double b) { return std::fmin(a, b); });
    expect_formula("max", max(x, y), [](double a, double b) { return std::fmax(a, b); });
    expect_formula("both", both_positive(x, y), [](double a, double b) { return a > 0 && b > 0; });
    expect_formula("pow", pow(x, y), [](double a, double b) { return std::pow(a, b); });
    for (const double power : {-2.0, -0.75, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.25}) {
        expect_formula("pow " + std::to_string(power), pow(x, power),
                       [&](double a, double) { return std::pow(a, power); });
    }
}

TEST(Filters, ShapeValuesAsShadersDo) {
    const Filter x = first;
    const Filter y = second;
    const auto eased = [](double t) { return 3 * t * t - 2 * t * t * t; };
    expect_formula("clamp", clamp(x, -1, abs(y)),
                   [](double a, double b) { return std::clamp(a, -1.0, std::fabs(b)); });
    expect_formula("saturate", saturate(x), [](double a, double) { return std::clamp(a, 0., 1.); });
    expect_formula("lerp", lerp(2, x, y), [](double a, double b) { return std::lerp(2, a, b); });
    expect_formula("inverse", inverse_lerp(3, x, y),
                   [](double a, double b) { return (b - 3) / (a - 3); });
    expect_formula("no span", inverse_lerp(x, x, y), [](double, double) { return 0; });
    expect_formula("rising", smoothstep(0, 1, x),
                   [&](double a, double) { return eased(std::clamp(a, 0., 1.)); });
    expect_formula("falling", smoothstep(1, 0, x),
                   [&](double a, double) { return 1 - eased(std::clamp(a, 0., 1.)); });
    expect_formula("sharp", smoothstep(1, 1, floor(x)), [](double a, double) { return a >= 1; });
    expect_formula("step", step(floor(y), floor(x)),
                   [](double a, double b) { return a >= std::floor(b); });
    expect_formula("cubic", cubic(x, 1, 0.5, -0.25, 2),
                   [](double a, double) { return 1 + a / 2 - a * a / 4 + 2 * a * a * a; });
    expect_formula("curve", curve(x, {{-1, 3}, {0, 1}, {1, 3}}),
                   [](double a, double) { return 1 + 2 * std::fmin(std::fabs(a), 1); });
    expect_formula("jump", curve(floor(x), {{0, 5}, {0, 6}}),
                   [](double a, double) { return a < 0 ? 5 : 6; });
    std::vector<Vec2> zigzag(21);
    for (int i = 0; i < 21; ++i) zigzag[i] = {i / 8.0 - 1, i % 2 / 8.0};
    expect_formula("long curve", curve(x, zigzag), [](double a, double) {
        return std::fabs(std::remainder(std::clamp(a, -1.0, 1.5), 0.25));
    });
    expect_formula("no curve", curve(x, {}), [](double, double) { return 0; });
    expect_formula("select", select(x < y, x, 2 * y),
                   [](double a, double b) { return a < b ? a : 2 * b; });
    expect_formula("select constant", select(x < y, 1, y),
                   [](double a, double b) { return a < b ? 1 : b; });
}

TEST(Filters, AreExactWhereAnAuthorWouldCompare) {
    for (const double degrees : {-360, -180, 0, 180, 720})
        EXPECT_EQ(value_of(sin(unknown(degrees))), 0);
    EXPECT_EQ(value_of(sin(unknown(450))), 1);
    EXPECT_EQ(value_of(sin(unknown(270))), -1);
    EXPECT_EQ(value_of(modulo(unknown(-7), 3)), 2);
    EXPECT_EQ(value_of(modulo(unknown(7), -3)), -2);
    EXPECT_EQ(value_of(modulo(unknown(-6), 3)), 0);
    EXPECT_EQ(value_of(modulo(unknown(-16'777'215), 7)), 0);
    EXPECT_EQ(value_of(modulo(unknown(1e9), 7)), 6);
    EXPECT_EQ(value_of(modulo(unknown(-1e-20), 1)), 0);
    EXPECT_EQ(value_of(floor(unknown(-8'388'607.5))), -8'388'608);
    EXPECT_EQ(value_of(floor(unknown(16'777'215))), 16'777'215);
    EXPECT_EQ(value_of(lerp(1e8, 1, unknown(1))), 1);
    EXPECT_EQ(value_of(pow(unknown(0), 1.5)), 0);
    EXPECT_EQ(value_of(pow(unknown(1), 1.5)), 1);
    EXPECT_EQ(value_of(pow(unknown(4), 1.5)), 8);
}

TEST(Filters, PassOnValuesThatAreNotFinite) {
    const Filter nan = unknown(std::nan(""));
    for (const Filter& filter :
         {floor(nan), sin(nan), sin(unknown(endless)), pow(nan, 1.5), modulo(nan, 2),
          modulo(unknown(1), 0), curve(nan, {{0, 0}, {1, 1}}), saturate(nan), min(nan, 1),
          min(1, nan), max(nan, 1), max(1, nan), slope_angle(nan), dilate(nan, 1)})
        expect_values("nan", filter, [](const Board&, Point) { return std::nan(""); });
    expect_values("level", curve(unknown(endless), {{0, 0}, {1, 7}}),
                  [](const Board&, Point) { return 7; });
    EXPECT_EQ(value_of(pow(unknown(0), -1.5)), endless);
    EXPECT_EQ(value_of(pow(unknown(endless), 0.25)), endless);
    EXPECT_EQ(value_of(pow(unknown(1e30), 2.5)), endless);
    EXPECT_EQ(value_of(pow(unknown(1e-30), 2.5)), 0);
    EXPECT_EQ(value_of(pow(unknown(0x1p-140), 0.25)), 0x1p-35);
    EXPECT_EQ(value_of(floor(unknown(-endless))), -endless);
}

TEST(Filters, KnowWhereTheyAre) {
    expect_values("x", position_x(), [](const Board&, Point cell) { return cell.x; });
    expect_values("y", position_y(), [](const Board&, Point cell) { return cell.y; });
    const Board board = blank_board({0, 0, 1, 1});
    EXPECT_EQ(position_x().at(board, Place::at({3.25, -2})), 2.75);
    EXPECT_EQ(position_y().at(board, Place::at({3.25, -2})), -2.5);
}

TEST(Filters, ReadFieldsBilinearlyAndClampedToTheBoard) {
    Board board = blank_board({0, 0, 2, 2});
    board[first].write(board.area(), std::vector<float>{0, 4, 8, 28});
    const auto read = [&](Vec2 position) { return Filter(first).at(board, Place::at(position)); };
    EXPECT_EQ(read({1, 1}), 10);
    EXPECT_EQ(read({0.75, 0.5}), 1);
    EXPECT_EQ(read({1.25, 1.5}), 23);
    EXPECT_EQ(read({-50, 1}), 4);
    board[first][{1, 0}] = std::numeric_limits<float>::infinity();
    EXPECT_EQ(read({0.5, 0.5}), 0);
}

TEST(Filters, MayNestTwoHundredDeep) {
    Filter sum = first;
    Matcher parity = dense;
    for (int depth = 0; depth < 200; ++depth) {
        sum = select(sparse, 0, lerp(second, 1 + sum, 1));
        parity = !(parity && Filter(first) < 5);
    }
    expect_values(
        "sum", sum,
        [](const Board& board, Point cell) {
            return board[sparse].clamped(cell) != 0 ? 0 : board[first].clamped(cell) + 200;
        },
        1e-5);
    expect_matches("parity", parity,
                   [](const Board& board, Point cell) { return board[dense].clamped(cell); });
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
