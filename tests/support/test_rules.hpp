#pragma once

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <tileloom/wfc/solve.hpp>

#include "support/checks.hpp"

namespace tileloom::testing {

/// Rules as plain functions, which stay the truth that maps are checked against.
struct TestRules {
    std::vector<double> weights;
    Fits fits_right;
    Fits fits_below;

    int size() const { return static_cast<int>(weights.size()); }

    wfc::RuleSet build() const {
        wfc::RuleSetSettings settings;
        for (wfc::Face a = 0; a < weights.size(); ++a) {
            settings.tiles.push_back({"t" + std::to_string(a), weights[a]});
            for (wfc::Face b = 0; b < weights.size(); ++b) {
                if (fits_right(static_cast<int>(a), static_cast<int>(b)))
                    settings.fits.push_back({a, Side::right, b});
                if (fits_below(static_cast<int>(a), static_cast<int>(b)))
                    settings.fits.push_back({a, Side::down, b});
            }
        }
        return *wfc::RuleSet::create(settings);
    }

    int forbidden_pairs(const Cells& cells, bool wrap) const {
        return count_forbidden_pairs(cells, wrap, fits_right, fits_below);
    }
};

inline TestRules same_both_ways(int tiles, const Fits& fits) {
    return {std::vector<double>(tiles, 1), fits, fits};
}

inline TestRules anything_goes(int tiles) {
    return same_both_ways(tiles, [](int, int) { return true; });
}

/// Neighbours differ. No tile fits itself, and two colours make a chequerboard.
inline TestRules colouring(int colours) {
    return same_both_ways(colours, [](int a, int b) { return a != b; });
}

/// Neighbours differ by at most one, so far-apart tiles need room between them.
inline TestRules slopes(int heights) {
    return same_both_ways(heights, [](int a, int b) { return std::abs(a - b) <= 1; });
}

/// Tiles with a number on each side, as up, right, down, left; facing numbers are equal.
inline TestRules wang(const std::vector<std::array<int, 4>>& sides) {
    return {std::vector<double>(sides.size(), 1),
            [sides](int a, int b) { return sides[a][1] == sides[b][3]; },
            [sides](int a, int b) { return sides[a][2] == sides[b][0]; }};
}

inline TestRules dominoes() {
    return wang({{0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}, {1, 0, 0, 0}});
}

/// Every mix of `grounds` at the four corners, or the first `count` of them. Tile 0 is all
/// ground 0. With two grounds, tile 15 is all ground 1.
inline TestRules corners(int grounds, int count = 0) {
    std::vector<std::array<int, 4>> sides;
    for (int tile = 0; tile < (count != 0 ? count : grounds * grounds * grounds * grounds);
         ++tile) {
        const int nw = tile % grounds;
        const int ne = tile / grounds % grounds;
        const int sw = tile / grounds / grounds % grounds;
        const int se = tile / grounds / grounds / grounds;
        sides.push_back(
            {nw * grounds + ne, ne * grounds + se, sw * grounds + se, nw * grounds + sw});
    }
    return wang(sides);
}

/// Floor (tile 0) and rock (tile 15), weighted to leave many closed rooms.
inline TestRules caves() {
    TestRules rules = corners(2);
    rules.weights[0] = 9;
    rules.weights[15] = 5;
    return rules;
}

/// Contour lines with a direction, which never end or cross. A gap between solved areas can
/// only be closed if the heights around it add up, so dead ends are common.
inline TestRules contours() {
    std::vector<std::array<int, 4>> sides;
    for (int code = 0; code < 81; ++code) {
        const std::array<int, 4> rise{code % 3 - 1, code / 3 % 3 - 1, code / 9 % 3 - 1,
                                      code / 27 - 1};
        int lines = 0;
        for (const int step : rise) lines += std::abs(step);
        if (rise[0] + rise[1] == rise[2] + rise[3] && lines <= 2) sides.push_back(rise);
    }
    return wang(sides);
}

}  // namespace tileloom::testing
