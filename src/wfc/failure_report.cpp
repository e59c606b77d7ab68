#include <algorithm>
#include <string>

#include <tileloom/core/text.hpp>

#include "blocks/background.hpp"
#include "strategy.hpp"

namespace tileloom::wfc {
namespace {

std::string list_names(const Adjacency& adjacency, const TileList& tiles) {
    constexpr std::size_t most_named = 6;
    const std::size_t named = std::min(tiles.size(), most_named);
    std::vector<std::string> names(named);
    for (std::size_t i = 0; i < named; ++i) names[i] = in_quotes(adjacency.names[tiles[i]]);
    if (named < tiles.size()) names.push_back(std::to_string(tiles.size() - named) + " more");
    return list_words(names, " or ");
}

std::string describe_conflict(const Problem& problem, Point cell, const Conflict& conflict) {
    const std::string place = "cell " + to_string(cell);
    if (conflict.options.empty()) {
        return place + " is allowed no tile: its pins, limits and weights rule out all of them";
    }
    const std::string options = list_names(problem.adjacency, conflict.options);
    if (!conflict.side) return place + " had only " + options + " left, and that leads nowhere";

    const Point beside = cell + step(*conflict.side);
    const Point neighbour = wrapped(beside, problem.size);
    return place + " had only " + options + " left, and cell " + to_string(neighbour) + " " +
           std::string(relation(*conflict.side)) + " it" +
           (neighbour == beside ? "" : ", across the wrap,") + " only " +
           list_names(problem.adjacency, conflict.neighbour_options) + "; those do not fit";
}

void blame_wrapping(const Problem& problem, bool proved, SolveError& error) {
    Problem open = problem;
    open.wrap = false;
    const std::optional<Background> periodic = find_background(problem.adjacency, std::nullopt);
    if (!(periodic && problem.limits.empty()) && !find_solution(open)) return;

    error.caused_by_wrapping = true;
    error.details.push_back(std::string("wrapping at this size is the ") +
                            (proved ? "cause" : "likely cause") +
                            ": without it, there is a solution");
    error.hint = "turn wrapping off";
    if (!periodic) return;
    const Size period = periodic->pattern.size();
    if (problem.size.width % period.width != 0 || problem.size.height % period.height != 0) {
        error.hint += ", or use a size that is a multiple of " + to_string(period);
    }
}

}  // namespace

SolveError report_failure(const Problem& problem, const Failure& failure) {
    const std::string map = to_string(problem.size) + (problem.wrap ? " with wrapping" : "");
    SolveError error =
        failure.proved
            ? Error(ErrorCode::unsatisfiable, "the rules have no solution at " + map,
                    "add a tile that fits there, or loosen the rules or pins that force these")
            : Error(ErrorCode::budget_exhausted,
                    "no solution was found at " + map + " within the budget; one may still exist",
                    "try another seed or more effort, or add a tile that fits there");
    if (failure.cell) {
        const Conflict& conflict = failure.conflict;
        error.cell = failure.cell;
        error.tiles = conflict.options;
        error.tiles.insert(error.tiles.end(), conflict.neighbour_options.begin(),
                           conflict.neighbour_options.end());
        error.details.push_back(describe_conflict(problem, *failure.cell, conflict));
    } else {
        error.details.emplace_back(
            "it cannot be solved in blocks, and is too large to solve whole");
        error.hint = "use a smaller size, or add a plain tile that fits itself on all four sides";
    }
    if (problem.wrap) blame_wrapping(problem, failure.proved, error);
    return error;
}

}  // namespace tileloom::wfc
