#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <tileloom/wfc/solve.hpp>

#include "search/patch.hpp"

namespace tileloom::wfc {

enum class Method : std::uint8_t {
    repair,          ///< Erases the cells around a dead end. Fast, but seldom a proof.
    careful_repair,  ///< Repairs too, but with the longest look-ahead from the start.
    exhaustive,      ///< Backtracks through every choice, given the budget.
};

/// Bounds the work that is thrown away, counted in changes to a cell's options.
struct Budget {
    std::uint64_t fixed = 0;
    /// Added for each decided cell, so that a hopeless search of a large patch ends early.
    std::uint64_t per_cell = 0;
};

struct Attempt {
    std::uint64_t seed = 0;
    Budget budget;
    Method method = Method::repair;
    Order order = Order::fewest_options;
    std::optional<CellIndex> start;  ///< The cell to decide first.
    /// Called now and then with the share done. False ends the attempt.
    std::function<bool(double)> keep_going;
};

enum class Outcome : std::uint8_t { solved, impossible, gave_up };

/// A cell that lost its last option.
struct Conflict {
    CellIndex cell = 0;
    TileList options;  ///< The cell's options just before it lost them.
    /// The side of the neighbour that fits no option. Empty if a limit or an anchor is the cause.
    std::optional<Side> side;
    TileList neighbour_options;
};

/// Solves patch after patch with the same working memory. For one thread at a time.
class PatchSolver {
public:
    /// Picks the fastest representation for the number of tiles; all give the same results. Both
    /// arguments must outlive the solver. `tables` may gain lists meanwhile.
    static std::unique_ptr<PatchSolver> create(const Adjacency& adjacency,
                                               const TileTables& tables);

    /// The representation for any number of tiles, compacting its pool at `room` bytes.
    static std::unique_ptr<PatchSolver> create_pooled(const Adjacency& adjacency,
                                                      const TileTables& tables, std::size_t room);

    virtual ~PatchSolver() = default;

    /// Switches to other tables.
    virtual void use(const TileTables& tables) = 0;

    virtual Outcome solve(const Patch& patch, const Attempt& attempt) = 0;

    /// The tiles that limits and anchors leave to a cell, before any choice is made.
    virtual TileList options_of(const Patch& patch, CellIndex cell) = 0;

    /// Reads the tiles of a solved patch, from cell `first` on.
    virtual void read(CellIndex first, std::span<TileIndex> tiles) const = 0;

    /// The last dead end of a failed attempt, unless `keep_going` ended the attempt.
    virtual const Conflict& conflict() const = 0;

    /// How much of its budget the last attempt used.
    virtual std::uint64_t waste() const = 0;
};

}  // namespace tileloom::wfc
