#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <tileloom/wfc/solve.hpp>

namespace tileloom::wfc {

/// The plane is solved in chunks of this side, one of which starts at (0, 0). Windows made of
/// whole chunks waste the least work.
inline constexpr std::int32_t endless_chunk_side = 32;
/// A window's tiles depend on no constraint further than this outside it.
inline constexpr std::int32_t endless_reach = 48;
/// No coordinate of a window may be further than this from 0.
inline constexpr std::int32_t max_endless_coordinate = 2'147'483'000;

struct EndlessOptions {
    std::uint64_t seed = 0;
    Order order = Order::fewest_options;
    std::uint32_t effort = 1;  ///< See `SolveOptions`.
    /// Gives the constraints on a small area within `endless_reach` of a window, in the plane's
    /// coordinates. What lies outside the area is ignored, a weight map covers the area exactly,
    /// and there are no borders.
    ///
    /// Areas overlap, so the function must give a cell the same constraints every time. Several
    /// threads may call it at once. If it fails, so does the window.
    std::function<Result<Constraints>(Rect area)> steer;
    /// How many chunks are remembered, at about 6 kB each. It changes no result.
    std::size_t cached_chunks = 1024;
};

struct Window {
    TileGrid tiles;  ///< From the window's top left corner.
    /// Chunks in which a part ran out of budget, and kept valid but plain contents.
    std::uint32_t unsolved_blocks = 0;
    /// A cell of such a chunk that breaks a constraint, if any. Its neighbours still fit.
    std::optional<Point> unmet;
};

struct EndlessPlane;

/// One endless map in which every pair of neighbours obeys the rules, solved a window at a time.
///
/// A cell has the same tile in every window, whatever was asked before, on every platform and with
/// any executor. Cheap to copy, and safe to share between threads; copies share their cache.
class EndlessSolver {
public:
    /// Fails with `invalid_input` unless the rules have a background: a tile that fits itself on
    /// all sides, or a small pattern that repeats. The first call for a rule set looks for it.
    static Result<EndlessSolver> create(const RuleSet& rules, EndlessOptions options);

    /// A window may be as large as a finite map. Dead ends never make it fail.
    Result<Window> solve(Rect window, const Job& job = {}) const;

    /// A hash of all that decides the tiles, except the seed and `steer`.
    std::uint64_t rules_hash() const;

private:
    explicit EndlessSolver(std::shared_ptr<EndlessPlane> plane) : plane_(std::move(plane)) {}

    std::shared_ptr<EndlessPlane> plane_;
};

}  // namespace tileloom::wfc
