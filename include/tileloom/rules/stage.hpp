#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/board.hpp>

namespace tileloom::rules {

/// One unit of work on a board. Immutable, so one stage serves many boards at once.
struct Stage {
    /// Returns how many cells or markers it placed or changed. It fails with `budget_exhausted`
    /// where another seed might do, and may return early once the job is stopped.
    using Work = std::function<Result<std::uint64_t>(Board&, std::uint64_t seed, const Job&)>;

    /// With the board's seed, the name gives the stage its own random numbers.
    std::string name;
    Access access;  ///< If it names no part, the stage runs alone.
    Work work;
    SourceLocation where;  ///< For errors that name no place of their own.
};

/// Runs the stages, with the same result as running them in order. Stages that touch no common part
/// run in parallel on the job's executor. Returns each stage's count.
///
/// Fails with the board's fault, or else with the error of the first stage that failed.
Result<std::vector<std::uint64_t>> run_stages(Board& board, std::span<const Stage> stages,
                                              const Job& job = {});

/// The most cells in a block: few enough for several layers of them to stay in the cache.
inline constexpr std::size_t block_cells = 4096;

/// Cuts `area` into blocks and visits them on the job's threads, until the job is stopped. Returns
/// the sum of `visit`'s results.
std::uint64_t for_each_block(Rect area, const Job& job,
                             const std::function<std::uint64_t(Rect)>& visit);

}  // namespace tileloom::rules
