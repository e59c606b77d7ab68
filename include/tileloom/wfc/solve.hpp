#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/wfc/rule_set.hpp>

namespace tileloom::wfc {

/// The sides by which a tile can be entered and left, a bit for each. With none, it is a wall.
using Exits = std::uint8_t;
inline constexpr Exits all_exits = 15;

constexpr Exits exit_to(Side side) {
    return static_cast<Exits>(1U << side);
}

/// What a map must hold, on top of the rules. Where entries overlap, all of them apply.
struct Constraints {
    struct Pin {
        Point cell;
        TileIndex tile;  ///< May have weight 0.
    };

    struct Allowed {
        Rect area;  ///< Clipped to the map.
        std::vector<TileIndex> tiles;
    };

    struct Weights {
        Rect area;  ///< Clipped to the map.
        /// One for each tile, replacing the tile's own weight. 0 keeps the tile out of the area.
        std::vector<double> weights;
    };

    /// Weights that change from cell to cell, at four bytes a cell.
    struct WeightMap {
        Grid<std::uint32_t> table_of_cell;        ///< As large as the map, or empty.
        std::vector<std::vector<double>> tables;  ///< Each is like `Weights::weights`.
    };

    /// How many cells hold one of these tiles.
    struct Count {
        std::string name;  ///< For messages.
        std::vector<TileIndex> tiles;
        std::uint64_t least = 0;
        std::uint64_t most = UINT64_MAX;
    };

    /// What can be reached, in steps between tiles whose exits face each other.
    struct Walk {
        std::string name;          ///< For messages.
        std::vector<Exits> exits;  ///< One for each tile.
        std::vector<Point> stops;  ///< Cells that a path must join.
        bool connected = false;    ///< Every other walkable cell must be reachable too.
    };

    std::vector<Pin> pins;
    std::vector<Allowed> allowed;
    std::vector<Weights> weights;  ///< Where these overlap, the last one applies.
    /// Indexed by `Side`: the tiles allowed in the map's outermost cells there.
    std::array<std::optional<std::vector<TileIndex>>, 4> borders;
    WeightMap weight_map;  ///< Applies where no entry of `weights` does.
    // Counts and walks need a finite map.
    std::vector<Count> counts;
    std::vector<Walk> walks;
};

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

/// What becomes of closed rooms. A room is a group of floor cells joined by their sides, across
/// the wrap too; every room but the largest is closed, and the first found wins a tie.
enum class RoomHandling : std::uint8_t {
    keep,
    fill,  ///< The largest room loses no cell. A room that cannot be filled is opened.
    open,  ///< Joined to the rest by the shortest passage.
};

struct RoomOptions {
    RoomHandling handling = RoomHandling::keep;
    std::vector<TileIndex> floor;  ///< The tiles that can be walked on.
    /// What a filled room becomes, wherever the rules let it. Without it, the heaviest solid
    /// tile that fits itself.
    std::optional<TileIndex> fill;
};

struct Room {
    Point cell;   ///< The room's first cell, in reading order.
    Rect bounds;  ///< Spans the map if the room crosses the wrap.
    std::uint32_t cell_count = 0;
};

struct RoomReport {
    std::vector<Room> kept;  ///< In reading order.
    std::uint32_t filled = 0;
    std::uint32_t opened = 0;
};

/// Handles the closed rooms of `tiles`, which `solve` made from the same rules and options.
///
/// Walls are solved again around each change, so rules and constraints still hold afterwards,
/// even on failure. It fails with `budget_exhausted` if the tiles can neither fill nor open a room.
Result<RoomReport> handle_rooms(const RuleSet& rules, const SolveOptions& options,
                                const RoomOptions& rooms, TileGrid& tiles, const Job& job = {});

}  // namespace tileloom::wfc
