#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/job.hpp>

// Checks that share no code with the generator.
#include "support/threads.hpp"

namespace tileloom::testing {

using Cells = Grid<std::uint16_t>;
using Fits = std::function<bool(int first, int second)>;

inline int count_forbidden_pairs(const Cells& cells, bool wrap, const Fits& fits_right,
                                 const Fits& fits_below) {
    const auto [width, height] = cells.size();
    int forbidden = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if ((wrap || x + 1 < width) && !fits_right(cells[{x, y}], cells[{(x + 1) % width, y}]))
                ++forbidden;
            if ((wrap || y + 1 < height) &&
                !fits_below(cells[{x, y}], cells[{x, (y + 1) % height}]))
                ++forbidden;
        }
    }
    return forbidden;
}

inline Cells part_of(const Cells& cells, Rect part) {
    Cells copy(part.size());
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) copy[{x, y}] = cells[{part.x + x, part.y + y}];
    }
    return copy;
}

/// The four-connected groups of floor, in reading order; each starts with its first cell.
inline std::vector<std::vector<Point>> flood_rooms(const Cells& cells, bool wrap,
                                                   const std::function<bool(int)>& is_floor) {
    const auto [width, height] = cells.size();
    Grid<char> seen(cells.size());
    std::vector<std::vector<Point>> rooms;
    const auto visit = [&](Point cell, std::vector<Point>& room) {
        if (!cells.bounds().contains(cell) || seen[cell] != 0 || !is_floor(cells[cell])) return;
        seen[cell] = 1;
        room.push_back(cell);
    };
    for (int index = 0; index < width * height; ++index) {
        std::vector<Point> room;
        visit({index % width, index / width}, room);
        for (std::size_t next = 0; next < room.size(); ++next) {
            for (const Point offset : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                const Point cell = room[next] + offset;
                visit(wrap ? Point{(cell.x + width) % width, (cell.y + height) % height} : cell,
                      room);
            }
        }
        if (!room.empty()) rooms.push_back(std::move(room));
    }
    return rooms;
}

/// Each tile's share of the cells for which `include` holds.
inline std::vector<double> tile_mix(const Cells& cells, std::size_t tile_count,
                                    const std::function<bool(Point)>& include = nullptr) {
    std::vector<double> mix(tile_count);
    double total = 0;
    for (Point cell; cell.y < cells.size().height; ++cell.y) {
        for (cell.x = 0; cell.x < cells.size().width; ++cell.x) {
            if (include && !include(cell)) continue;
            ++mix[cells[cell]];
            ++total;
        }
    }
    for (double& share : mix) share /= total;
    return mix;
}

inline double total_variation(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
    return sum / 2;
}

/// FNV-1a.
inline std::uint64_t hash_of(const Cells& cells) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::uint16_t tile : cells.cells()) hash = (hash ^ tile) * 0x100000001b3;
    return hash;
}

}  // namespace tileloom::testing
