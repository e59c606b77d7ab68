#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include <tileloom/wfc/solve.hpp>

#include "model/adjacency.hpp"

namespace tileloom::wfc {

/// A pattern that repeats into a valid map, for blocks to be solved within.
struct Background {
    TileGrid pattern;
    /// Whether a block solved within the pattern has about the tile mix of a free solution. A tile
    /// that fits only itself is a valid background, but nothing else can appear beside it.
    bool mixes_well = false;
    /// Whether every tile can appear in such a block. A road with no end tile, say, cannot.
    bool admits_all_tiles = false;
    bool hard = false;       ///< Dead ends are so common that small blocks are faster.
    std::uint64_t cost = 0;  ///< Lower is better.

    bool suits() const { return mixes_well && admits_all_tiles; }

    TileIndex at(Point cell) const { return pattern[wrapped(cell, pattern.size())]; }
    bool is_uniform() const { return pattern.size().area() == 1; }
    TileGrid tiles_in(Rect area) const;
    /// Whether `part` of `tiles`, a grid that lies at `origin`, holds nothing but the background.
    bool is_shown(const TileGrid& tiles, Rect part, Point origin) const;
};

/// What trial solves have shown about one rule set. No seed or map affects it.
struct BackgroundCache {
    std::mutex lock;
    std::vector<std::uint64_t> free_mix;  ///< How often each tile came up with no background.
    TileList free_middle;                 ///< The tiles of that mix that fit far from an edge.
    std::map<std::pair<std::int32_t, std::int32_t>, std::optional<Background>> by_period;
};

/// The best background with a short period, chosen by trial. For a map that wraps, `wrapped` is the
/// map's size, which the period must divide.
std::optional<Background> find_background(const Adjacency& adjacency, std::optional<Size> wrapped,
                                          const std::stop_token& stop = {});

}  // namespace tileloom::wfc
