#pragma once

#include <tileloom/rules/stage.hpp>

// What the order of work is derived from, besides the public members of `Access`.
namespace tileloom::rules {

enum class Hints : std::uint8_t {
    /// The work may call `Board::report_fault`, so it never runs on a cell needlessly.
    may_fault = 1,
    /// The work reads its own earlier results, so its board's focus must include its reach.
    reads_own_work = 2,
    reads_anything = 4,
};

inline bool has_hint(const Access& access, Hints hint) {
    return (static_cast<unsigned>(access.hints) & static_cast<unsigned>(hint)) != 0;
}

inline bool may_fault(const Access& access) {
    return has_hint(access, Hints::may_fault);
}

/// A stage that names no part would do nothing, so its author must have left `Access` out.
inline bool names_no_part(const Access& access) {
    return access.reads.empty() && access.writes.empty();
}

/// Copies the stages, replacing what an `Access` leaves undeclared by the worst case, so that their
/// order can be derived from parts alone. Returns nothing if all is declared.
///
/// The worst case is the parts that any stage names, and the layers of `layout`.
std::optional<std::vector<Stage>> assuming_the_worst(std::span<const Stage> stages,
                                                     const Layout& layout = {});

/// Wraps a stage so that it sorts the markers and entities that it wrote into reading order.
/// Windows wrap every stage, because no other order is the same in all windows.
Stage in_cell_order(Stage stage);

/// A job for `count` of `total` stages, after `done` of them, that reports to `job` as a share of
/// all. `job` must outlive it.
Job job_for_stages(const Job& job, std::size_t done, std::size_t count, std::size_t total);

}  // namespace tileloom::rules
