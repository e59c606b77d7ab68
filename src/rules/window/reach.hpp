#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules::windows {

/// How far around an area each part must be right.
using Margins = std::map<Part, std::int32_t>;

/// A stage, and how far around a window it works.
struct Task {
    std::size_t stage = 0;
    std::int32_t reach = 0;   ///< To the centres of the markers that it sees.
    std::int32_t margin = 0;  ///< Its results must be right this far out.
};

struct Reaches {
    std::vector<Task> tasks;  ///< In the order of the stages.
    Margins wanted;
};

/// Fails as `total_reach` does.
Result<Reaches> measure_reaches(std::span<const Stage> stages, const Access& wanted);

/// Sets the margins with which `tasks` give `results`, and returns those that they need at first.
Margins set_margins(std::span<Task> tasks, std::span<const Stage> stages, Margins results);

std::int32_t widest(const Margins& margins);

}  // namespace tileloom::rules::windows
