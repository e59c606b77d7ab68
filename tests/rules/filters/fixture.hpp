#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "rules/support.hpp"

namespace tileloom::rules::filter_tests {

using namespace support;

inline constexpr Tag dense{0};    ///< In about half of the cells.
inline constexpr Tag sparse{1};   ///< In about one cell of fifty.
inline constexpr Field first{0};  ///< From -2 to 2, as is the next.
inline constexpr Field second{1};
inline constexpr Labels kinds{0};  ///< From 0 to 19.

inline Board blank_board(Rect area, std::uint64_t seed = 7) {
    return *Board::create({{"dense", "sparse"}, {"first", "second"}, {"kinds"}}, area, seed);
}

/// What a cell holds depends on its position alone.
inline Board speckled_board(Rect area) {
    Board board = blank_board(area);
    for (const Point cell : cells_of(area)) {
        Random dice(derive_seed(1, cell));
        board[dense][cell] = dice.below(2) == 0 ? 1 : 0;
        board[sparse][cell] = dice.below(50) == 0 ? 1 : 0;
        board[first][cell] = static_cast<float>(dice.share() * 4 - 2);
        board[second][cell] = static_cast<float>(dice.share() * 4 - 2);
        board[kinds][cell] = static_cast<std::uint16_t>(dice.below(20));
        if (dice.below(40) != 0) continue;
        // Halves put many cells exactly on the rim of a disc.
        const Vec2 position = to_vec2(cell) + Vec2{dice.below(2) / 2.0, dice.below(2) / 2.0};
        board.markers.add({dice.below(2) == 0 ? "oak" : "elm", {position}, dice.below(5) / 2.0});
    }
    return board;
}

inline bool same_bits(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

using Expected = std::function<double(const Board&, Point)>;

/// Compares `filter` with `expected`, and `fill` with `at`, on and around boards near and far.
inline void expect_values(const std::string& name, const Filter& filter, const Expected& expected,
                          double tolerance = 2e-6) {
    SCOPED_TRACE(name);
    for (const Point origin : {Point{-20, -5}, Point{1'999'999'950, -1'000'000'000}}) {
        const Board board = speckled_board(Rect::at(origin, {37, 11}));
        const Rect block = grown(board.area(), 2);
        std::vector<float> filled(block.size().area(), 123);
        filter.fill(board, block, filled);
        const float* next = filled.data();
        for (const Point cell : cells_of(block)) {
            const float value = filter.at(board, cell);
            ASSERT_PRED2(same_bits, *next++, value) << to_string(cell);
            const double wanted = expected(board, cell);
            if (same_bits(value, static_cast<float>(wanted))) continue;
            ASSERT_NEAR(value, wanted, tolerance * (1 + std::fabs(wanted))) << to_string(cell);
        }
    }
}

inline void expect_matches(const std::string& name, const Matcher& matcher,
                           const Expected& expected) {
    expect_values(name, indicator(matcher), expected, 0);
}

/// A filter that is not known to be constant, so that nothing is worked out beforehand.
inline Filter unknown(double value) {
    return Filter::from([value](const Board&, Place) { return static_cast<float>(value); });
}

inline float value_of(const Filter& filter) {
    return filter.at(blank_board({0, 0, 1, 1}), Point{});
}

}  // namespace tileloom::rules::filter_tests
