#pragma once

#include <cstdint>
#include <vector>

#include "program/program.hpp"
#include "promises/audit.hpp"

namespace tileloom::recipe {

/// Runs a recipe's steps on one board, in order, under the audit of their promises.
class StepRunner {
public:
    /// Both must outlive it.
    StepRunner(const RecipeProgram& program, rules::Board& board, bool careful);

    /// Runs the steps that have not run, up to and with `step`.
    Status run_through(std::size_t step, const Job& job);
    /// Runs all that is left, with the `require` lines, and gives each stage's count.
    Result<std::vector<std::uint64_t>> finish(const Job& job);

    std::optional<Error> breach() const { return audit_.breach(); }

private:
    Status run_watched_steps(std::size_t end, const Job& job);
    Status run_stages_before(std::size_t end, const Job& job);

    const RecipeProgram& program_;
    rules::Board& board_;
    Audit audit_;
    std::size_t next_step_ = 0;
    std::vector<std::uint64_t> counts_;  ///< Of the stages that have run.
};

}  // namespace tileloom::recipe
