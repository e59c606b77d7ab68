#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules::windows {

/// For each part of a board, how many cells around an area must hold correct values.
using Margins = std::map<Part, std::int32_t>;

/// A stage, and how far around a window it works.
struct Task {
    std::size_t stage = 0;
    /// How far the stage reads, out to the centres of the markers it finds.
    std::int32_t reach = 0;
    std::int32_t margin = 0;  ///< How far outside the window its results must be correct.
};

struct Reaches {
    std::vector<Task> tasks;  ///< In the order of the stages.
    Margins wanted;
};

/// Fails as `total_reach` does.
Result<Reaches> measure_reaches(std::span<const Stage> stages, const Access& wanted);

/// Works back from the margins wanted of the `results`. Sets each task's margin, and returns the
/// margins that the tasks need of their inputs.
Margins set_margins(std::span<Task> tasks, std::span<const Stage> stages, Margins results);

std::int32_t widest(const Margins& margins);

}  // namespace tileloom::rules::windows
