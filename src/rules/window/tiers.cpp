#include "window/tiers.hpp"

#include <algorithm>

#include <tileloom/rules/scheduling.hpp>

namespace tileloom::rules::windows {
namespace {

/// Stages whose margins differ by at most this share a tier: copying boards would cost more.
constexpr std::int32_t widest_spread = 2;
/// A stage that reaches further than this gets its own tier, so that other boards stay small.
constexpr std::int32_t short_reach = 8;

/// Sorts the tasks by falling margin. A stage that must precede another gets at least that margin.
std::vector<Task> widest_first(std::vector<Task> tasks, std::span<const Stage> stages) {
    Margins readers;
    Margins writers;
    for (std::size_t index = tasks.size(); index-- > 0;) {
        const Access& access = stages[index].access;
        std::int32_t& margin = tasks[index].margin;
        for (const Part part : access.reads) margin = std::max(margin, writers[part]);
        for (const Part part : access.writes)
            margin = std::max({margin, readers[part], writers[part]});
        for (const Part part : access.reads) readers[part] = std::max(readers[part], margin);
        for (const Part part : access.writes) writers[part] = margin;
    }
    std::ranges::sort(tasks, {},
                      [](const Task& task) { return std::pair(-task.margin, task.stage); });
    return tasks;
}

std::vector<std::vector<Task>> in_groups(const std::vector<Task>& tasks) {
    std::vector<std::vector<Task>> groups(1);
    std::int32_t least = 0;
    bool closed = false;
    for (std::size_t index = tasks.size(); index-- > 0;) {
        const Task& task = tasks[index];
        const bool alone = task.reach > short_reach;
        if (closed || alone || task.margin > least + widest_spread) {
            groups.emplace_back();
            least = task.margin;
        }
        groups.back().push_back(task);
        closed = alone;
    }
    std::ranges::reverse(groups);
    for (std::vector<Task>& group : groups) std::ranges::reverse(group);
    return groups;
}

std::vector<Tier::Batch> in_batches(std::span<const Task> tasks, std::span<const Stage> stages) {
    std::vector<Tier::Batch> batches;
    for (const Task& task : tasks) {
        const Stage& stage = stages[task.stage];
        const std::int32_t margin =
            task.margin + (has_hint(stage.access, Hints::reads_own_work) ? task.reach : 0);
        if (batches.empty() || batches.back().margin != margin) batches.push_back({margin});
        batches.back().stages.push_back(in_cell_order(stage));
        batches.back().places.push_back(task.stage);
    }
    return batches;
}

bool writes(std::span<const Task> tasks, std::span<const Stage> stages, Part part) {
    return std::ranges::any_of(tasks, [&](const Task& task) {
        return std::ranges::count(stages[task.stage].access.writes, part) > 0;
    });
}

}  // namespace

std::vector<Tier> plan_tiers(std::span<const Stage> stages, const Reaches& reaches,
                             bool remembering) {
    std::vector<std::vector<Task>> groups = in_groups(widest_first(reaches.tasks, stages));
    if (remembering) groups.emplace_back();
    std::vector<Tier> tiers(groups.size());
    for (std::size_t index = tiers.size(); index-- > 0;) {
        Tier& tier = tiers[index];
        Margins results = index + 1 == tiers.size() ? reaches.wanted : Margins();
        for (const Part part : tier.results) results[part] = 0;
        const Margins needed = set_margins(groups[index], stages, std::move(results));
        tier.batches = in_batches(groups[index], stages);
        tier.margin = widest(needed);

        for (const auto& [part, margin] : needed) {
            tier.parts.push_back(part);
            std::size_t after = index;
            while (after > 0 && !writes(groups[after - 1], stages, part)) --after;
            if (after == 0) continue;
            tier.inputs.push_back({part, after - 1, margin});
            Tier& source = tiers[after - 1];
            if (std::ranges::count(source.results, part) == 0) source.results.push_back(part);
            source.last_reader = std::max(source.last_reader, index);
        }
    }
    return tiers;
}

}  // namespace tileloom::rules::windows
