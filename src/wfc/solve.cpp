#include <tileloom/wfc/solve.hpp>

#include "failure_report.hpp"
#include "mending.hpp"
#include "problem.hpp"
#include "strategy.hpp"

namespace tileloom::wfc {

Result<Solution, SolveError> solve(const RuleSet& rules, const SolveOptions& options,
                                   const Job& job) {
    const RuleTables& tables = RuleTables::of(rules);
    const auto limits = check_options(tables, options);
    if (!limits) return SolveError(limits.error());

    const Problem problem = make_problem(tables, *limits, options, job);
    auto solution = find_solution(problem);
    Result<void, SolveError> met;
    if (solution) met = meet_counts_and_walks(problem, options.constraints, solution->tiles);
    if (job.stop.stop_requested()) return SolveError(cancellation());
    if (!solution) return report_failure(problem, solution.error());
    if (!met) return met.error();
    return *std::move(solution);
}

}  // namespace tileloom::wfc
