#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/rules/scheduling.hpp>

#include "program/program.hpp"
#include "promises/audit.hpp"

namespace tileloom::recipe {

/// Runs a recipe's steps on one board, in order, under the audit of their promises.
class StepRunner {
public:
    /// Both must outlive it.
    StepRunner(const RecipeProgram& program, rules::Board& board, bool careful)
        : program_(program), board_(board), audit_(program.promises, careful) {
        // An endless recipe has no audit, so its blocking heeds roles by itself.
        board.care.for_roles = program.reach.has_value();
    }

    /// Runs the steps that have not run, up to and with `step`.
    Status run_through(std::size_t step, const Job& job) {
        if (Status ran = run_watched_steps(step + 1, job); !ran) return ran;
        return run_stages_before(program_.step_ends[step], job);
    }

    /// Runs all that is left, with the `require` lines, and gives each stage's count.
    Result<std::vector<std::uint64_t>> finish(const Job& job) {
        Status ran = run_watched_steps(program_.steps.size(), job);
        if (ran) ran = run_stages_before(program_.stages.size(), job);
        if (!ran) return ran.error();
        return counts_;
    }

    std::optional<Error> breach() const { return audit_.breach(); }

private:
    /// The steps between those that are watched run together, and so side by side where they can.
    Status run_watched_steps(std::size_t end, const Job& job) {
        for (; next_step_ < end; ++next_step_) {
            if (!audit_.watches(next_step_)) continue;
            const std::size_t first = program_.first_stage_of(next_step_);
            if (Status ran = run_stages_before(first, job); !ran) return ran;
            audit_.before(next_step_, board_, job);
            Job own = job;
            if (audit_.needs_one_thread()) own.executor = nullptr;
            if (Status ran = run_stages_before(program_.step_ends[next_step_], own); !ran)
                return ran;
            audit_.after(next_step_, board_, job);
        }
        return {};
    }

    Status run_stages_before(std::size_t end, const Job& job) {
        if (job.stop.stop_requested()) return cancellation();
        const std::size_t first = counts_.size();
        if (first == end) return {};
        std::span<const rules::Stage> stages =
            std::span(program_.stages).subspan(first, end - first);
        std::vector<rules::Stage> sorting;
        if (program_.reach) {
            std::ranges::transform(stages, std::back_inserter(sorting), rules::in_cell_order);
            stages = sorting;
        }
        const Job part = rules::job_for_stages(job, first, stages.size(), program_.stages.size());
        const auto counts = run_stages(board_, stages, part);
        if (!counts) return counts.error();
        counts_.insert(counts_.end(), counts->begin(), counts->end());
        return {};
    }

    const RecipeProgram& program_;
    rules::Board& board_;
    Audit audit_;
    std::size_t next_step_ = 0;
    std::vector<std::uint64_t> counts_;  ///< Of the stages that have run.
};

}  // namespace tileloom::recipe
