#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/wfc/constraints.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

using TileGrid = Grid<TileIndex>;

inline constexpr std::int32_t max_side = 65'536;
inline constexpr std::int64_t max_cells = std::int64_t{16'384} * 16'384;
inline constexpr std::uint32_t max_effort = 1000;

/// Which undecided cell gets its tile next.
enum class Order : std::uint8_t {
    fewest_options,
    scanline,  ///< Row by row. It favours some tiles and directions visibly.
};

struct SolveOptions {
    Size size{32, 32};  ///< In cells.
    std::uint64_t seed = 0;
    bool wrap = false;  ///< Opposite edges fit each other too.
    Order order = Order::fewest_options;
    /// Multiplies the work that may go into dead ends, up to `max_effort`. It counts work, not
    /// time, so slow machines reach the same outcome.
    std::uint32_t effort = 1;
    Constraints constraints;
    /// The cell that gets its tile first, in a map small enough for one search. By default, the
    /// seed chooses.
    std::optional<Point> start;
};

struct Solution {
    TileGrid tiles;
    /// Blocks of a large or hard map that ran out of budget. They keep earlier contents, which
    /// are valid but plain.
    std::uint32_t unsolved_blocks = 0;
};

struct SolveError : Error {
    SolveError(Error error) : Error(std::move(error)) {}

    std::optional<Point> cell;     ///< Where the options ran out.
    std::vector<TileIndex> tiles;  ///< The last options of that cell, then of its neighbour.
    bool caused_by_wrapping = false;
};

/// Fills a grid in which every pair of neighbours obeys `rules`, and every constraint holds.
///
/// Equal rules and options give equal grids on every platform and with any executor.
///
/// Fails with `unsatisfiable` when no grid exists, or `budget_exhausted` when another seed or
/// more effort might still succeed.
Result<Solution, SolveError> solve(const RuleSet& rules, const SolveOptions& options,
                                   const Job& job = {});

}  // namespace tileloom::wfc
