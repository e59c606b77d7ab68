#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/stage.hpp>

#include "rules/support.hpp"

// Plain, slow versions that share no code with the library's.
namespace tileloom::rules::plain {

using namespace support;

inline bool holds(const Mask& mask, Point cell) {
    return mask.area().contains(cell) && mask[cell] != 0;
}

/// The same cell gets the same answer in any area.
inline Mask speckled(Rect area, double share, std::uint64_t seed) {
    Mask mask(area);
    for (const Point cell : cells_of(area))
        mask[cell] = Random(derive_seed(seed, cell)).share() < share ? 1 : 0;
    return mask;
}

/// -1 where there is no way.
inline Raster<int> walk(const std::vector<Point>& sources, const Mask& over) {
    Raster<int> steps(over.area());
    std::ranges::fill(steps.cells(), -1);
    for (const Point cell : sources) steps[cell] = 0;
    for (std::deque<Point> queue(sources.begin(), sources.end()); !queue.empty();
         queue.pop_front()) {
        for (const Side side : all_sides) {
            const Point next = queue.front() + step(side);
            if (!holds(over, next) || steps[next] >= 0) continue;
            steps[next] = steps[queue.front()] + 1;
            queue.push_back(next);
        }
    }
    return steps;
}

inline std::vector<std::vector<Point>> regions_of(const Mask& mask) {
    Mask left = mask.copy();
    std::vector<std::vector<Point>> regions;
    for (const Point first : cells_of(mask)) {
        if (left[first] == 0) continue;
        left[first] = 0;
        std::vector<Point>& region = regions.emplace_back(1, first);
        for (std::size_t done = 0; done < region.size(); ++done) {
            for (const Side side : all_sides) {
                const Point next = region[done] + step(side);
                if (!holds(left, next)) continue;
                left[next] = 0;
                region.push_back(next);
            }
        }
    }
    return regions;
}

inline constexpr Tag ground{0};
inline constexpr Tag other{1};
inline constexpr Tag spare{2};
inline constexpr Field numbers{0};

inline Board blank_board(Rect area, std::uint64_t seed = 1) {
    const Layout layout{.tag_names = {"ground", "other", "spare"}, .field_names = {"numbers"}};
    return *Board::create(layout, area, seed);
}

/// '#' is nothing, 'x' is `other`, and all else is `ground`. 'o' is both. A capital letter is also
/// a marker of that type.
inline Board drawn_board(const std::vector<std::string_view>& rows, std::uint64_t seed = 1) {
    Board board = blank_board(
        {0, 0, static_cast<std::int32_t>(rows[0].size()), static_cast<std::int32_t>(rows.size())},
        seed);
    for (const Point cell : cells_of(board.area())) {
        const char sign = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
        board[ground][cell] = sign != '#' && sign != 'x' ? 1 : 0;
        board[other][cell] = sign == 'x' || sign == 'o' ? 1 : 0;
        if (sign >= 'A' && sign <= 'Z')
            board.markers.add({.type = {sign}, .transform = {.position = center_of(cell)}});
    }
    return board;
}

inline std::vector<std::string> drawing_of(const Mask& mask) {
    std::vector<std::string> rows(static_cast<std::size_t>(mask.area().height));
    for (const Point cell : cells_of(mask.area()))
        rows[static_cast<std::size_t>(cell.y - mask.area().y)] += mask[cell] != 0 ? '.' : '#';
    return rows;
}

/// `ground` is speckled with that share, and `other` with its own.
inline Board speckled_board(Rect area, double share, double other_share, std::uint64_t seed = 1) {
    Board board = blank_board(area, seed);
    board[ground] = speckled(area, share, seed);
    board[other] = speckled(area, other_share, ~seed);
    return board;
}

/// How many cells of a small window differ from a larger one's, leaving out the stage's reach.
inline int seams_of(const Stage& stage, Point origin, double share, double other_share) {
    const std::int32_t reach = stage.access.reach;
    const Rect inner{origin.x + 71, origin.y + 53, 40, 30};
    const Rect window{inner.x - reach, inner.y - reach, 40 + 2 * reach, 30 + 2 * reach};
    Board large = speckled_board(Rect::at(origin, {150, 140}), share, other_share);
    Board small = speckled_board(window, share, other_share);
    if (stage.access.whole_board || !run(large, stage) || !run(small, stage)) return -1;
    return static_cast<int>(std::ranges::count_if(cells_of(inner), [&](Point cell) {
        return large[ground][cell] != small[ground][cell] ||
               large[numbers][cell] != small[numbers][cell];
    }));
}

inline constexpr Point far_away{-1'000'000'007, 999'999'937};

inline std::optional<ErrorCode> failure_of(Board& board, const Stage& stage) {
    const auto count = run(board, stage);
    return count ? std::nullopt : std::optional(count.error().code);
}

}  // namespace tileloom::rules::plain
