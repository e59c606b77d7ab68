#include "window/reach.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/scheduling.hpp>
#include <tileloom/rules/window.hpp>

namespace tileloom::rules {
namespace windows {
namespace {

/// A stage that finds markers by their rims must see centres up to `radius` further away. The
/// result is capped just past the limit, so that sums cannot overflow.
std::int32_t reach_to_centres(const Access& access, std::int32_t radius) {
    return std::clamp(access.further(access.finds_rims ? radius : 0).reach, 0, max_reach + 1);
}

}  // namespace

Margins set_margins(std::span<Task> tasks, std::span<const Stage> stages, Margins results) {
    for (std::size_t index = tasks.size(); index-- > 0;) {
        Task& task = tasks[index];
        const Access& access = stages[task.stage].access;
        task.margin = 0;
        for (const Part part : access.writes) task.margin = std::max(task.margin, results[part]);
        const std::int32_t needed = std::min(task.margin + task.reach, max_reach + 1);
        for (const Part part : access.reads) results[part] = std::max(results[part], needed);
        for (const Part part : access.writes) results[part] = needed;
    }
    return results;
}

std::int32_t widest(const Margins& margins) {
    std::int32_t most = 0;
    for (const auto& [part, margin] : margins) most = std::max(most, margin);
    return most;
}

Result<Reaches> measure_reaches(std::span<const Stage> stages, const Access& wanted) {
    Reaches reaches;
    std::int32_t radius = 0;
    for (const Stage& stage : stages) {
        if (stage.access.whole_board) {
            return Error(
                ErrorCode::invalid_input,
                in_quotes(stage.name) + " needs a finite map, so no window can be made alone", {},
                stage.where);
        }
        radius = std::max(radius, stage.access.marker_radius);
        reaches.tasks.push_back({reaches.tasks.size(), reach_to_centres(stage.access, radius)});
    }
    if (wanted.whole_board || reach_to_centres(wanted, radius) > max_reach)
        return Error(ErrorCode::invalid_input, "what is read from a window reaches too far");
    for (const Part part : wanted.reads)
        reaches.wanted[part] = reach_to_centres(wanted, part == the_markers ? radius : 0);

    set_margins(reaches.tasks, stages, reaches.wanted);
    for (std::size_t index = stages.size(); index-- > 0;) {
        if (reaches.tasks[index].margin + reaches.tasks[index].reach <= max_reach) continue;
        return Error(ErrorCode::invalid_input,
                     "with what depends on it, " + in_quotes(stages[index].name) +
                         " reaches further than the limit of " + std::to_string(max_reach) +
                         " cells",
                     {}, stages[index].where);
    }
    return reaches;
}

}  // namespace windows

Result<std::int32_t> total_reach(std::span<const Stage> stages, const Access& wanted) {
    const auto closed = assuming_the_worst(stages);
    const auto reaches = windows::measure_reaches(closed ? *closed : stages, wanted);
    if (!reaches) return reaches.error();
    std::int32_t total = wanted.reach;
    for (const windows::Task& task : reaches->tasks)
        total = std::max(total, task.margin + task.reach);
    return total;
}

}  // namespace tileloom::rules
