#include "promises/plan.hpp"

#include <map>

#include <tileloom/rules/matchers.hpp>

namespace tileloom::recipe {
namespace {

using rules::Part;

template <typename Set, typename Items>
void add_all(Set& set, const Items& more) {
    set.insert(more.begin(), more.end());
}

bool is_tag_part(Part part) {
    return part.kind == Part::Kind::tag;
}

/// Follows marker types through what is made from them: a lake round a well aims at the well, and
/// so does the step that takes the lake from `walkable`.
class AimTracer {
public:
    explicit AimTracer(const PromisePlan& plan) {
        // All steps read the floor, so a clearing made round a marker would excuse them all.
        if (plan.walkable) floors_.insert(*plan.walkable);
        for (const StepFacts& step : plan.steps) {
            if (step.kind.places_goals()) add_all(floors_, step.access.reads);
            if (step.kind.joins) add_all(floors_, step.access.writes);
            if (!step.kind.locks) continue;
            add_all(needed_by_locks_, step.subjects);
            add_all(needed_by_locks_, step.brings);
        }
    }

    void trace(StepFacts& step) {
        if (step.kind.places_goals()) return;
        MarkerTypes named = step.kind.avoids_subjects ? MarkerTypes() : step.subjects;
        if (step.anchor) named.insert(*step.anchor);
        if (step.only_shapes() && !step.rolls_dice) {
            add_all(named, step.mentions);
            for (const Part part : step.access.reads) add_all(step.aims, through_parts_[part]);
        }
        add_all(step.aims, named);
        for (const std::string& type : named) add_all(step.aims, through_markers_[type]);
        // Lava that noise scatters round the goal is not meant to cover the goal.
        if (step.has_noise || step.kind.solves) {
            for (const std::string& type : needed_by_locks_) step.aims.erase(type);
        }

        for (const Part part : step.access.writes) {
            if (part != rules::the_markers && !floors_.contains(part))
                add_all(through_parts_[part], step.aims);
        }
        for (const std::string& type : step.brings) add_all(through_markers_[type], step.aims);
    }

private:
    std::set<Part> floors_;
    MarkerTypes needed_by_locks_;
    std::map<Part, MarkerTypes> through_parts_;
    std::map<std::string, MarkerTypes> through_markers_;
};

/// Treats a random field that only one step reads as that step's own noise.
void find_own_noise(PromisePlan& plan) {
    std::map<Part, std::vector<StepFacts*>> readers;
    std::set<Part> random;
    for (StepFacts& step : plan.steps) {
        for (const Part part : std::set(step.access.reads.begin(), step.access.reads.end())) {
            if (part.kind == Part::Kind::field) readers[part].push_back(&step);
        }
        if (step.is_random()) add_all(random, step.access.writes);
    }
    for (const auto& [field, steps] : readers) {
        if (steps.size() == 1 && random.contains(field)) steps.front()->has_noise = true;
    }
}

void find_fixed_steps(PromisePlan& plan) {
    std::set<Part> seeded{rules::the_markers};
    for (StepFacts& step : plan.steps) {
        // A `clear` step reads its own tag only to count the cells.
        const auto is_seeded = [&](Part part) {
            return seeded.contains(part) && !(step.kind.clears && step.writes(part));
        };
        step.is_fixed = step.kind.follows_formula && !step.is_random() &&
                        std::ranges::none_of(step.access.reads, is_seeded);
        if (!step.is_fixed) add_all(seeded, step.access.writes);
    }
}

/// The first step after which the condition of `setter` can be evaluated: one of its tags exists,
/// and so do all its fields. A tag that is still to come is empty, which is correct.
std::size_t first_step_with_forecast(const PromisePlan& plan, std::size_t setter) {
    const std::optional<rules::Matcher>& condition = plan.steps[setter].condition;
    if (!plan.steps[setter].kind.sets || may_fault(condition->access())) return setter;
    std::size_t first_tag = setter;
    std::size_t last_field = 0;
    for (const Part part : condition->access().reads) {
        for (std::size_t step = 0; step < setter; ++step) {
            if (!plan.steps[step].writes(part)) continue;
            if (is_tag_part(part)) first_tag = std::min(first_tag, step);
            if (part.kind == Part::Kind::field) last_field = std::max(last_field, step);
        }
    }
    return std::max(first_tag, last_field);
}

void find_grounds(PromisePlan& plan) {
    const auto give = [&](std::size_t first, std::size_t end, const rules::Matcher& ground) {
        for (std::size_t index = first; index < end; ++index) {
            StepFacts& step = plan.steps[index];
            step.ground = ground;
            step.changes_ground = index == first || step.writes_any(ground.access().reads);
        }
    };
    const std::size_t count = plan.steps.size();
    if (!plan.walkable) {
        const auto blocker = std::ranges::find_if(
            plan.steps, [](const StepFacts& step) { return !step.blocks.empty(); });
        if (blocker != plan.steps.end()) give(0, count, blocker->blocks.front());
        return;
    }
    std::size_t& setter = plan.first_walkable_step;
    while (setter < count && !plan.steps[setter].writes(*plan.walkable)) ++setter;
    if (setter == count) return;
    give(setter, count, *plan.walkable);
    if (const std::size_t first = first_step_with_forecast(plan, setter); first < setter)
        give(first, setter, *plan.steps[setter].condition);
}

void find_ground_to_come(PromisePlan& plan) {
    if (!plan.walkable) return;
    std::vector<rules::Matcher> later_cuts;
    for (std::size_t index = plan.steps.size(); index-- > 0;) {
        StepFacts& step = plan.steps[index];
        if (step.writes(*plan.walkable)) {
            if (step.clears_by_tags()) later_cuts.push_back(*step.condition);
        } else if (step.ground && step.shapes_by_chance()) {
            rules::Matcher ground = *step.ground;
            for (const rules::Matcher& cut : later_cuts) {
                if (step.writes_any(cut.access().reads)) ground = ground && !cut;
            }
            if (step.writes_any(ground.access().reads)) step.ground_to_come = ground;
        }
    }
}

/// Adds the parts on which the step's promises depend.
void add_promised_parts(const StepFacts& step, std::set<Part>& parts) {
    for (const Promise& promise : step.promises) {
        if (const auto* lock = std::get_if<LockPromise>(&promise))
            add_all(parts, lock->over.access().reads);
        if (const auto* region = std::get_if<RegionPromise>(&promise)) parts.insert(region->tag);
        if (const auto* path = std::get_if<PathPromise>(&promise)) parts.insert(path->tag);
        const auto* count = std::get_if<CountPromise>(&promise);
        if (count != nullptr && count->layer) parts.insert(*count->layer);
    }
}

void find_watched_steps(PromisePlan& plan, const rules::Layout& layout) {
    std::set<Part> parts;
    MarkerTypes wanted{start_type};
    add_all(wanted, lock_item_types);
    for (const StepFacts& step : plan.steps) {
        add_promised_parts(step, parts);
        if (step.ground) add_all(parts, step.ground->access().reads);
        if (step.kind.clears && step.changes_ground) add_all(parts, step.access.reads);
        if (step.kind.locks) add_all(wanted, step.subjects);
    }
    const std::vector<Part> watched(parts.begin(), parts.end());
    for (const Part part : watched) {
        if (is_tag_part(part) && !layout.tag_names[part.index].empty())
            plan.watched_tags.push_back(part);
    }

    bool any_promise = false;
    for (StepFacts& step : plan.steps) {
        const bool gives_roles =
            step.kind.places_goals() ||
            (step.kind.may_give_roles && step.writes(rules::the_markers)) ||
            std::ranges::find_first_of(step.brings, wanted) != step.brings.end();
        const bool alters_markers = step.writes(rules::the_markers) && !step.kind.only_adds_markers;
        const bool promises = gives_roles || !step.promises.empty();
        any_promise = any_promise || promises;
        step.is_watched =
            promises || (plan.solids && !step.blocks.empty()) ||
            (any_promise && (alters_markers || step.changes_ground || step.writes_any(watched)));
    }
}

}  // namespace

bool StepFacts::draws() const {
    return std::ranges::count(access.writes, Part::Kind::labels, &Part::kind) > 0;
}

bool StepFacts::only_shapes() const {
    return !draws() && !writes(rules::the_markers) && !kind.prints_pieces && !kind.runs_rules;
}

bool StepFacts::shapes_by_chance() const {
    return kind.grows || can_be_mended || (condition && !kind.picks && (rolls_dice || has_noise));
}

bool StepFacts::clears_by_tags() const {
    return kind.clears && !may_fault(condition->access()) &&
           std::ranges::all_of(condition->access().reads, is_tag_part);
}

bool StepFacts::picks_within_reach() const {
    // No other function of a condition stores a tag.
    return kind.picks && std::ranges::any_of(condition->access().reads, [&](Part part) {
               return is_tag_part(part) && writes(part);
           });
}

Carrier PromisePlan::carrier_of(rules::Tag tag, std::size_t step, bool passes_to_walkable) const {
    if (tag == walkable) return {tag, steps.size()};
    Carrier carrier{tag, step};
    bool was_shown = false;
    for (std::size_t index = step + 1; index < steps.size(); ++index) {
        const StepFacts& later = steps[index];
        const bool shows = later.draws() || (walkable && later.writes(*walkable));
        if (later.writes(tag)) {
            // A tag that is reshaped after it has been drawn is being reused.
            if (was_shown && later.only_shapes()) break;
            if (shows || !later.blocks.empty() || later.kind.prints_pieces)
                carrier.last_step = index;
        } else if (later.reads(tag)) {
            if (shows || later.only_shapes()) carrier.last_step = index;
            was_shown = was_shown || shows;
            if (passes_to_walkable && shows && later.kind.sets) {
                carrier.handover = index;
                break;
            }
        }
    }
    return carrier;
}

std::optional<rules::Tag> PromisePlan::tag_after(const Carrier& carrier, std::size_t step) const {
    if (carrier.handover && step >= *carrier.handover) return walkable;
    if (step <= carrier.last_step) return carrier.tag;
    return {};
}

void complete_plan(PromisePlan& plan, const rules::Layout& layout) {
    AimTracer tracer(plan);
    for (StepFacts& step : plan.steps) tracer.trace(step);
    find_own_noise(plan);
    find_fixed_steps(plan);
    find_grounds(plan);
    find_ground_to_come(plan);
    find_watched_steps(plan, layout);
}

}  // namespace tileloom::recipe
