#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/stage.hpp>

#include "rules/support.hpp"

namespace tileloom::rules::countryside {

using namespace support;

inline constexpr Tag rock{0};
inline constexpr Tag water{1};
inline constexpr Tag route{2};
inline constexpr Tag across{3};
inline constexpr Tag down{4};

inline Board empty_board(Rect area, std::uint64_t seed = 1) {
    return *Board::create({.tag_names = {"rock", "water", "route", "across", "down"}}, area, seed);
}

inline void put(Board& board, Point cell, std::uint64_t group = 0) {
    board.markers.add({.type = "town", .transform = {center_of(cell)}, .group = group});
}

/// # is rock, ~ water, = a route and o a town. A digit is a town of that group.
inline Board drawn(const std::vector<std::string>& rows) {
    Board board = empty_board(
        {0, 0, static_cast<std::int32_t>(rows[0].size()), static_cast<std::int32_t>(rows.size())});
    for (const Point cell : cells_of(board.area())) {
        const char sign = rows[cell.y][cell.x];
        board[rock][cell] = sign == '#' ? 1 : 0;
        board[water][cell] = sign == '~' ? 1 : 0;
        board[route][cell] = sign == '=' ? 1 : 0;
        if (sign == 'o') put(board, cell);
        if (sign >= '1' && sign <= '9') put(board, cell, sign - '0');
    }
    return board;
}

inline bool has(const Board& board, Tag tag, Point cell) {
    return board.area().contains(cell) && board[tag][cell] != 0;
}

inline std::vector<Point> tagged(const Board& board, Tag tag) {
    std::vector<Point> cells = cells_of(board.area());
    std::erase_if(cells, [&](Point cell) { return !has(board, tag, cell); });
    return cells;
}

/// The cells of routes that can be walked to from `start`.
inline Mask followed_from(const Board& board, Point start) {
    Mask seen(board.area());
    for (std::vector<Point> next{start}; !next.empty();) {
        const Point cell = next.back();
        next.pop_back();
        if (!has(board, route, cell) || seen[cell] != 0) continue;
        seen[cell] = 1;
        for (const Side side : all_sides) next.push_back(cell + tileloom::step(side));
    }
    return seen;
}

inline std::optional<ErrorCode> failure_of(Board board, const Stage& stage) {
    const auto count = run(board, stage);
    return count ? std::nullopt : std::optional(count.error().code);
}

inline Rect inset(Rect area, std::int32_t cells) {
    return {area.x + cells, area.y + cells, area.width - 2 * cells, area.height - 2 * cells};
}

}  // namespace tileloom::rules::countryside
