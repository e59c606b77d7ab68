#include <tileloom/wfc/solve.hpp>

#include "mending/mending.hpp"
#include "problem.hpp"
#include "strategy.hpp"

namespace tileloom::wfc {

Result<Solution, SolveError> solve(const RuleSet& rules, const SolveOptions& options,
                                   const Job& job) {
    const Adjacency& adjacency = Adjacency::of(rules);
    const auto limits = check_options(adjacency, options);
    if (!limits) return SolveError(limits.error());

    const Problem problem = make_problem(adjacency, *limits, options, job);
    auto solution = find_solution(problem);
    Result<void, SolveError> met;
    if (solution) met = meet_counts_and_walks(problem, options.constraints, solution->tiles);
    if (job.stop.stop_requested()) return SolveError(cancellation());
    if (!solution) return report_failure(problem, solution.error());
    if (!met) return met.error();
    return *std::move(solution);
}

}  // namespace tileloom::wfc
