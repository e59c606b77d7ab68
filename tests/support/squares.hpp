#pragma once

#include <map>
#include <vector>

#include "support/checks.hpp"

namespace tileloom::testing {

/// How often each square occurs, row by row.
template <typename T>
std::map<std::vector<T>, int> count_squares(const Grid<T>& cells, int side, bool periodic) {
    const auto [width, height] = cells.size();
    const int overhang = periodic ? 0 : side - 1;
    std::map<std::vector<T>, int> counts;
    std::vector<T> square(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < height - overhang; ++y) {
        for (int x = 0; x < width - overhang; ++x) {
            for (int at = 0; at < side * side; ++at)
                square[at] = cells[{(x + at % side) % width, (y + at / side) % height}];
            ++counts[square];
        }
    }
    return counts;
}

template <typename T>
int count_foreign_squares(const Grid<T>& cells, const std::map<std::vector<T>, int>& known,
                          int side) {
    int foreign = 0;
    for (const auto& [square, count] : count_squares(cells, side, false))
        foreign += known.contains(square) ? 0 : count;
    return foreign;
}

}  // namespace tileloom::testing
