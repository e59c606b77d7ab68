#include <tileloom/rules/scheduling.hpp>

#include "program/step_runner.hpp"

namespace tileloom::recipe {

StepRunner::StepRunner(const RecipeProgram& program, rules::Board& board, bool careful)
    : program_(program), board_(board), audit_(program.promises, careful) {
    // An endless recipe has no audit, so its blocking heeds roles by itself.
    board.care.for_roles = program.reach.has_value();
}

Status StepRunner::run_through(std::size_t step, const Job& job) {
    if (Status ran = run_watched_steps(step + 1, job); !ran) return ran;
    return run_stages_before(program_.step_ends[step], job);
}

Result<std::vector<std::uint64_t>> StepRunner::finish(const Job& job) {
    Status ran = run_watched_steps(program_.steps.size(), job);
    if (ran) ran = run_stages_before(program_.stages.size(), job);
    if (!ran) return ran.error();
    return counts_;
}

/// The steps between those that are watched run together, and so side by side where they can.
Status StepRunner::run_watched_steps(std::size_t end, const Job& job) {
    for (; next_step_ < end; ++next_step_) {
        if (!audit_.watches(next_step_)) continue;
        const std::size_t first = next_step_ == 0 ? 0 : program_.step_ends[next_step_ - 1];
        if (Status ran = run_stages_before(first, job); !ran) return ran;
        audit_.before(next_step_, board_, job);
        Job own = job;
        if (audit_.needs_one_thread()) own.executor = nullptr;
        if (Status ran = run_stages_before(program_.step_ends[next_step_], own); !ran) return ran;
        audit_.after(next_step_, board_, job);
    }
    return {};
}

Status StepRunner::run_stages_before(std::size_t end, const Job& job) {
    if (job.stop.stop_requested()) return cancellation();
    const std::size_t first = counts_.size();
    if (first == end) return {};
    std::span<const rules::Stage> stages = std::span(program_.stages).subspan(first, end - first);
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

}  // namespace tileloom::recipe
