#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/rules/scheduling.hpp>

#include "promises/notes.hpp"

namespace tileloom::recipe {

// The marker types that are looked after whichever step places them.
inline constexpr const char* start_type = "start";
inline constexpr std::array<const char*, 2> lock_item_types{"key", "door"};

/// All that the audit knows of a step.
struct StepFacts : StepNotes {
    std::string name;
    SourceLocation where;
    StepTraits kind;
    bool binding = true;
    rules::Access access;  ///< The access of all the step's stages.
    /// The marker type on whose cells alone the step acts, as with `where: statue`.
    std::optional<std::string> anchor;
    bool starts_afresh = false;  ///< An automaton with a `fill`.

    // The rest is filled in by `complete_plan`.

    /// The marker types that the step may cover on purpose, because it names them or reads
    /// something made from them.
    MarkerTypes aims;
    /// Where markers can stand after the step. Before `walkable` is set, the cells that it would
    /// get.
    std::optional<rules::Matcher> ground;
    bool changes_ground = false;
    /// For a step that shapes a tag by chance, such as a lake, which later steps take out of
    /// `walkable`: the ground that those steps will leave.
    std::optional<rules::Matcher> ground_to_come;
    bool is_fixed = false;  ///< The step chooses the same cells for every seed.
    bool is_watched = false;

    bool reads(rules::Part part) const { return std::ranges::count(access.reads, part) > 0; }
    bool writes(rules::Part part) const { return std::ranges::count(access.writes, part) > 0; }
    bool writes_any(const std::vector<rules::Part>& parts) const {
        return std::ranges::find_first_of(access.writes, parts) != access.writes.end();
    }
    bool draws() const;
    /// Whether the step writes tags or fields, and neither tiles nor markers.
    bool only_shapes() const;
    /// Whether the step shapes a tag in a way that no other step can know, so any cell can be
    /// undone.
    bool shapes_by_chance() const;
    /// Whether the step is a rule that fires by chance, and whose `do` changes tags without
    /// `block`.
    bool strews_by_chance() const { return rolls_dice && blocks.empty() && kind.runs_rules; }
    /// Whether the step is a `clear` whose condition can be evaluated at any earlier step.
    bool clears_by_tags() const;
    /// Whether the step is a `pick` whose cells must be `reachable`.
    bool picks_within_reach() const;
};

/// The tag that carries a promise from step to step.
struct Carrier {
    rules::Tag tag;
    std::size_t last_step = 0;  ///< After this step, the tag is only scratch.
    /// The step that sets `walkable` from the tag. From there on, `walkable` carries the promise.
    std::optional<std::size_t> handover;
};

/// How a finite recipe's promises are checked.
struct PromisePlan {
    std::vector<StepFacts> steps;  ///< One for each of `RecipeProgram::steps`.
    std::optional<rules::Tag> walkable;
    std::size_t first_walkable_step = 0;
    MarkerTypes entities;
    /// The tags that can undo a promise.
    std::vector<rules::Part> watched_tags;
    /// In a careful attempt, this tag shows `pick` and `lock` which cells are already blocked.
    std::optional<rules::Tag> solids;
    std::vector<rules::Labels> tile_layers;
    /// 1 for each label whose tile is in the way. Empty unless collision comes from such tiles.
    std::vector<std::uint8_t> solid_labels;
    bool is_enforced = false;

    /// Finds the tags that carry a promise which `step` makes about `tag`.
    Carrier carrier_of(rules::Tag tag, std::size_t step, bool passes_to_walkable) const;
    /// The tag that carries the promise after `step`. Nothing once that tag is only scratch.
    std::optional<rules::Tag> tag_after(const Carrier& carrier, std::size_t step) const;
};

/// Fills in the rest of the plan from its steps, `walkable` and `entities`.
void complete_plan(PromisePlan& plan, const rules::Layout& layout);

/// A promise that does not hold. Steps are indices into `PromisePlan::steps`.
struct Breach {
    std::size_t promiser = 0;
    std::size_t culprit = 0;  ///< The step that broke the promise.
    std::string fault;
    std::string remedy;
};

/// The board just after a step.
struct Moment {
    const PromisePlan& plan;
    std::size_t index;
    const StepFacts& step;
    const rules::Board& board;
    const Job& job;
};

}  // namespace tileloom::recipe
