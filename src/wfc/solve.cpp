#include <tileloom/wfc/solve.hpp>

#include <tileloom/wfc/local_solve.hpp>

#include "problem.hpp"
#include "strategy.hpp"

namespace tileloom::wfc {
namespace {

/// `mend` may be null.
Result<Solution, SolveError> search_and_mend(const RuleSet& rules, const SolveOptions& options,
                                             const Job& job,
                                             decltype(&meet_counts_and_walks) mend) {
    const Adjacency& adjacency = Adjacency::of(rules);
    const auto limits = check_options(adjacency, options);
    if (!limits) return SolveError(limits.error());

    const Problem problem = make_problem(adjacency, *limits, options, job);
    auto solution = find_solution(problem);
    Result<void, SolveError> met;
    if (solution && mend != nullptr) met = mend(problem, options.constraints, solution->tiles);
    if (job.stop.stop_requested()) return SolveError(cancellation());
    if (!solution) return report_failure(problem, solution.error());
    if (!met) return met.error();
    return *std::move(solution);
}

}  // namespace

Result<Solution, SolveError> solve(const RuleSet& rules, const SolveOptions& options,
                                   const Job& job) {
    return search_and_mend(rules, options, job, meet_counts_and_walks);
}

Result<Solution, SolveError> solve_locally(const RuleSet& rules, const SolveOptions& options,
                                           const Job& job) {
    return search_and_mend(rules, options, job, nullptr);
}

}  // namespace tileloom::wfc
