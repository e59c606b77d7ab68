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
    repair,          ///< Erases the cells around a dead end. Fast, but it proves little.
    careful_repair,  ///< The same, looking as far ahead as it can from the first cell on.
    exhaustive,      ///< Backtracks through every choice, given the budget.
};

/// Bounds the work that is thrown away, counted in changes to a cell's options.
struct Budget {
    std::uint64_t fixed = 0;
    /// Earned with each decided cell, so a hopeless search of a large patch ends early.
    std::uint64_t per_cell = 0;
};

struct Attempt {
    std::uint64_t seed = 0;
    Budget budget;
    Method method = Method::repair;
    Order order = Order::fewest_options;
    std::optional<CellIndex> start;  ///< Gets the first pick.
    /// Called now and then with the share done. False ends the attempt.
    std::function<bool(double)> keep_going;
};

enum class Outcome : std::uint8_t { solved, impossible, gave_up };

/// A cell that lost its last option.
struct Conflict {
    CellIndex cell = 0;
    TileList options;  ///< Just before that.
    /// Where the neighbour stands that none of them fits. Empty if a limit or an anchor did it.
    std::optional<Side> side;
    TileList neighbour_options;
};

/// Solves patch after patch with the same working memory. For one thread at a time.
class PatchSolver {
public:
    /// Picks the fastest representation for the number of tiles; all give the same results.
    /// Both arguments must outlive it. The palette may gain lists meanwhile.
    static std::unique_ptr<PatchSolver> create(const Adjacency& adjacency,
                                               const TileTables& tables);

    /// The representation for any number of tiles, compacting its pool at `room` bytes.
    static std::unique_ptr<PatchSolver> create_pooled(const Adjacency& adjacency,
                                                      const TileTables& tables, std::size_t room);

    virtual ~PatchSolver() = default;

    /// Goes over to another palette.
    virtual void use(const TileTables& tables) = 0;

    virtual Outcome solve(const Patch& patch, const Attempt& attempt) = 0;

    /// The tiles that limits and anchors leave to a cell, before any choice is made.
    virtual TileList options_of(const Patch& patch, CellIndex cell) = 0;

    /// After `solved`: the tiles of the cells from `first` on.
    virtual void read(CellIndex first, std::span<TileIndex> tiles) const = 0;

    /// After any other outcome, unless `carry_on` ended it: the last dead end.
    virtual const Conflict& conflict() const = 0;

    /// How much of its budget the last attempt used.
    virtual std::uint64_t waste() const = 0;
};

}  // namespace tileloom::wfc
