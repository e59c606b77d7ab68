#pragma once

#include <tileloom/core/job.hpp>
#include <tileloom/wfc/solve.hpp>

#include "cell_limits.hpp"
#include "model/adjacency.hpp"

namespace tileloom::wfc {

/// One map to solve, with its arguments checked.
struct Problem {
    const Adjacency& adjacency;
    const CellLimits& limits;
    const Job& job;
    Size size;
    bool wrap;
    std::uint64_t seed;
    Order order;
    std::uint64_t effort;
    std::optional<Point> start;

    /// The cell at `offset` from `cell`, or nothing past an edge that does not wrap.
    std::optional<Point> beside(Point cell, Point offset) const {
        const Point next = cell + offset;
        if (Rect::at({}, size).contains(next)) return next;
        return wrap ? std::optional(wrapped(next, size)) : std::nullopt;
    }
};

Status check_size(Size size);
Status check_effort(std::uint32_t effort);

/// Fails on a size or an effort outside the stated limits, or on bad constraints.
Result<CellLimits> check_options(const Adjacency& adjacency, const SolveOptions& options);

inline Problem make_problem(const Adjacency& adjacency, const CellLimits& limits,
                            const SolveOptions& options, const Job& job) {
    return {adjacency,     limits,         job,          options.size, options.wrap, options.seed,
            options.order, options.effort, options.start};
}

}  // namespace tileloom::wfc
