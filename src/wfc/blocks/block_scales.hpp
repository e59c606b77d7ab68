#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <tileloom/core/random.hpp>
#include "blocks/background.hpp"
#include "blocks/block_layout.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

/// A size of block, and the effort to spend on it.
struct Scale {
    std::int32_t length;
    /// The overlap with neighbours. It keeps a block's final cells away from unsolved background.
    std::int32_t margin;
    Method method;
    std::uint32_t tries;
    Budget budget;

    /// Searches `patch` with new seeds until it is solved, proved impossible or out of tries.
    bool solve(PatchSolver& solver, const Patch& patch, const Adjacency& adjacency, Order order,
               std::uint64_t effort, std::uint64_t seed, const std::stop_token& stop) const {
        const Budget scaled{adjacency.scaled(budget.fixed), budget.per_cell};
        for (std::uint64_t tried = 0; tried < tries * effort && !stop.stop_requested(); ++tried) {
            const Outcome outcome =
                solver.solve(patch, {derive_seed(seed, tried), scaled, method, order});
            if (outcome != Outcome::gave_up) return outcome == Outcome::solved;
        }
        return false;
    }
};

inline constexpr std::array<Scale, 4> usual_scales{{
    {.length = 128, .margin = 6, .method = Method::repair, .tries = 1, .budget = {8192, 4}},
    {.length = 24, .margin = 4, .method = Method::careful_repair, .tries = 8, .budget = {4096, 12}},
    {.length = 14,
     .margin = 3,
     .method = Method::careful_repair,
     .tries = 16,
     .budget = {4096, 12}},
    {.length = 10, .margin = 2, .method = Method::exhaustive, .tries = 16, .budget = {4096, 12}},
}};

/// On a background that does not mix well nearly every block fails, so each gets one small try.
inline constexpr std::array<Scale, 1> last_resort{
    {{.length = 14, .margin = 3, .method = Method::repair, .tries = 1, .budget = {256, 2}}}};

using Scales = std::span<const Scale>;

inline Scales scales_for(const Background& background) {
    if (!background.mixes_well) return last_resort;
    return Scales(usual_scales).subspan(background.hard ? 1 : 0);
}

/// Solves a block at the first of `scales`, and cuts it up for the next one if that fails.
/// `solve(block, scale, seed)` says whether it succeeded. Returns how many parts stayed unsolved.
template <typename Solve>
std::uint32_t solve_or_subdivide(const Block& block, Scales scales, std::uint64_t seed,
                                 const std::stop_token& stop, const Solve& solve) {
    seed = derive_seed(seed, Point{block.x.begin, block.y.begin});
    if (solve(block, scales.front(), seed)) return 0;
    scales = scales.subspan(1);
    if (scales.empty() || stop.stop_requested()) return 1;

    std::uint32_t unsolved = 0;
    for (const auto& phase : cut_into_phases(block, scales.front().length, scales.front().margin)) {
        for (const Block& part : phase)
            unsolved += solve_or_subdivide(part, scales, seed, stop, solve);
    }
    return unsolved;
}

}  // namespace tileloom::wfc
