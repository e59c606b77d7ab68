#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include <tileloom/rules/scheduling.hpp>
#include <tileloom/rules/window.hpp>

#include "rules/support.hpp"
#include "support/threads.hpp"

namespace tileloom::rules::trying {

using namespace support;

inline constexpr Tag ground{0};
inline constexpr Tag first_tag{1};
inline constexpr Tag second_tag{2};
inline constexpr Field first_field{0};
inline constexpr Field second_field{1};
inline constexpr Labels tiles{0};

inline const Layout layers{{"ground", "first", "second"}, {"first", "second"}, {"tiles"}};

inline Board blank_board(Rect area, std::uint64_t seed = 1) {
    return *Board::create(layers, area, seed);
}

/// Gives the count of the last stage.
inline std::uint64_t run_all(Board& board, const std::vector<Stage>& stages, const Job& job = {}) {
    const auto counts = run_stages(board, stages, job);
    if (!counts) ADD_FAILURE() << counts.error().message;
    return counts ? counts->back() : 0;
}

inline bool is_refused(const std::vector<Stage>& stages) {
    Board board = blank_board({0, 0, 4, 4});
    const auto counts = run_stages(board, stages);
    return !counts && counts.error().code == ErrorCode::invalid_input;
}

inline std::vector<Marker> markers_in(const Board& board, Rect area) {
    std::vector<Marker> found;
    for (const Marker& marker : board.markers.all()) {
        if (area.contains(marker.cell())) found.push_back(marker);
    }
    return found;
}

inline double count_type(const Board& board, std::string_view type) {
    return static_cast<double>(std::ranges::count(board.markers.all(), type, &Marker::type));
}

/// A window made alone, on one thread, against a large board on three.
inline void expect_window_correct(const std::vector<Stage>& stages) {
    const Access all{
        {ground, first_tag, second_tag, first_field, second_field, tiles, the_markers}};
    const auto reach = total_reach(stages, all);
    ASSERT_TRUE(reach);
    ASSERT_LE(*reach, 24);
    for (const Point corner : {Point{-150, -41}, Point{1'000'000'001, -999'999'998}}) {
        testing::Threads threads(3);
        Board large = blank_board(Rect::at(corner, {300, 90}));
        std::vector<Stage> sorting(stages.size());
        std::ranges::transform(stages, sorting.begin(), in_cell_order);
        run_all(large, sorting, {&threads});
        const Rect core = Rect::at(corner + Point{227, 27}, {45, 38});
        const auto made = WindowMaker::create(layers, stages, all, large.seed())->make(core);
        ASSERT_TRUE(made);
        const Board& window = made->board;

        EXPECT_FALSE(markers_in(large, core).empty());
        EXPECT_TRUE(markers_in(large, core) == markers_in(window, core));
        const auto differs = [&](Point cell) {
            const auto in = [&](auto layer) { return large[layer][cell] != window[layer][cell]; };
            return in(ground) || in(first_tag) || in(second_tag) || in(first_field) ||
                   in(second_field) || in(tiles);
        };
        EXPECT_EQ(std::ranges::count_if(cells_of(core), differs), 0);
    }
}

}  // namespace tileloom::rules::trying
