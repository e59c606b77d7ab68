#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/wfc/rule_set.hpp>

// The overlapping model, after Maxim Gumin's WaveFunctionCollapse. docs/learning.md explains it.
namespace tileloom::wfc {

/// What one cell of a sample shows: the number of a colour, or of a stack of tiles.
using Symbol = std::uint16_t;
using SymbolGrid = Grid<Symbol>;

/// A gap in a sample. A square that holds a gap is not a pattern.
inline constexpr Symbol no_symbol = 0xffff;

inline constexpr std::int32_t max_pattern_side = 8;
/// Past this, the samples hardly repeat themselves, and solving takes minutes.
inline constexpr std::size_t max_patterns = 16'384;

struct PatternSettings {
    std::int32_t side = 3;  ///< From 2 to `max_pattern_side`.
    std::vector<SymbolGrid> samples;
    /// No pattern may contain a negative sample, or any square of one that is larger than a
    /// pattern.
    std::vector<SymbolGrid> negative_samples;
    bool periodic = false;  ///< Each sample's opposite edges meet.
    bool ground = false;    ///< For a side view: finds `Patterns::ground`.
    bool turn = false;      ///< Adds the quarter turns of every pattern.
    bool mirror = false;    ///< Adds every pattern with left and right swapped.
    /// What each symbol becomes in a quarter turn clockwise. Symbols past the list's end stay the
    /// same.
    std::vector<Symbol> turned_symbols;
    std::vector<Symbol> mirrored_symbols;  ///< The same for mirroring.
};

/// The distinct squares of some samples, as tiles for the solver. Draw each cell of a solution as
/// `shown_by` its tile, and every square of the drawing is one of the patterns.
struct Patterns {
    std::int32_t side = 0;
    std::vector<Symbol> cells;  ///< Of one pattern after another, row by row.
    RuleSetSettings rules;  ///< A pattern fits those it overlaps, and weighs as often as it occurs.
    std::vector<TileIndex> dead_ends;    ///< Patterns that fit only near a map's edge.
    std::vector<TileIndex> ground;       ///< Patterns of a sample's bottom, for the last row.
    std::vector<TileIndex> only_ground;  ///< Ground patterns that occur nowhere else.

    std::size_t size() const { return rules.tiles.size(); }

    /// `offset` counts from the pattern's own cell, which is its bottom left one, so y is 0 or
    /// less.
    Symbol at(TileIndex pattern, Point offset) const {
        return cells[(std::size_t{pattern} * side + side - 1 + offset.y) * side + offset.x];
    }
    Symbol shown_by(TileIndex pattern) const { return at(pattern, {}); }
};

/// Takes time in proportion to the samples' cells. Fails if no pattern can be part of a large map,
/// or as soon as there are more than `max_patterns`.
Result<Patterns> find_patterns(const PatternSettings& settings, const Job& job = {});

}  // namespace tileloom::wfc
