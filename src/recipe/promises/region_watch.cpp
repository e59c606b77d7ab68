#include <tileloom/core/text.hpp>
#include <tileloom/rules/splits.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {
namespace {

/// Tests that the regions are whole, counting cells that were cut on purpose as present.
class RegionWatch final : public Watch {
public:
    RegionWatch(const RegionPromise& promise, const Moment& now)
        : plan_(now.plan),
          step_(now.index),
          carrier_(plan_.carrier_of(promise.tag, step_, promise.passes_to_walkable)) {
        for (std::size_t later = step_ + 1; later < plan_.steps.size(); ++later) {
            const auto tag = plan_.tag_after(carrier_, later);
            if (tag && plan_.steps[later].writes(*tag) && !is_on_purpose(plan_.steps[later], *tag))
                is_at_risk_ = true;
        }
        if (!is_at_risk_) return;
        joined_ = promise.cells.evaluate(now.board, now.job);
        last_ = now.board[promise.tag].copy();
    }

    void after(const Moment& now, const Claims& /*claims*/) override {
        const auto tag = ways(now.index);
        if (!tag || now.index == step_ || !now.step.writes(*tag)) return;
        const rules::Mask& open = now.board[*tag];
        const rules::Mask before = std::exchange(last_, open.copy());
        if (now.step.kind.never_splits && cut_.area().empty() && !breach()) return;
        if (!rules::find_split(joined_, open, open, now.job)) {
            cut_ = {};
            judge({});
            return;
        }
        if (cut_.area().empty()) cut_ = rules::Mask(open.area());
        if (is_on_purpose(now.step, *tag)) {
            for (std::size_t at = 0; at < cut_.cells().size(); ++at) {
                if (before.cells()[at] > open.cells()[at]) cut_.cells()[at] = 1;
            }
        }
        judge(find_breach(now, open));
    }

    std::optional<rules::Tag> ways(std::size_t step) const override {
        return is_at_risk_ ? plan_.tag_after(carrier_, step) : std::nullopt;
    }

private:
    /// Whether the step means its cut. A step that names exact cells does; one that reshapes the
    /// tag by chance, or by where its pieces fall, does not.
    bool is_on_purpose(const StepFacts& step, rules::Tag tag) const {
        if (step.kind.grows) return step.starts_afresh && tag != plan_.walkable;
        if (step.kind.clears) return !step.shapes_by_chance() && !clears_chance_shapes(step);
        if (!step.kind.prints_pieces)
            return !step.rolls_dice || !step.blocks.empty() || step.kind.sets;
        // A village may pave over the roads that meet in it, and a door may be drawn shut.
        const auto is_promised = [&](const std::string& type) {
            return plan_.steps[step_].subjects.contains(type) ||
                   std::ranges::any_of(plan_.steps, [&](const StepFacts& other) {
                       return other.kind.locks && other.brings.contains(type);
                   });
        };
        return std::ranges::count(step.seals, tag) > 0 ||
               std::ranges::any_of(step.subjects, is_promised);
    }

    /// Whether the step clears shapes that noise has made since the promise, such as lakes. A
    /// careful attempt can leave fords in those.
    bool clears_chance_shapes(const StepFacts& step) const {
        if (!step.clears_by_tags() || carrier_.tag != plan_.walkable) return false;
        bool found = false;
        for (const StepFacts& earlier : std::span(plan_.steps.data(), &step)) {
            if (!earlier.writes_any(step.condition->access().reads) || earlier.writes(carrier_.tag))
                continue;
            if (&earlier < &plan_.steps[step_] || !earlier.ground_to_come) return false;
            found = true;
        }
        return found;
    }

    std::optional<Breach> find_breach(const Moment& now, const rules::Mask& open) const {
        rules::Mask uncut = open.copy();
        for (std::size_t at = 0; at < uncut.cells().size(); ++at)
            uncut.cells()[at] |= cut_.cells()[at];
        const auto split = rules::find_split(joined_, open, uncut, now.job);
        if (!split) return {};
        return Breach{
            step_, now.index,
            "no way joins " + to_string(split->one) + " and " + to_string(split->other),
            R"(run this step earlier, follow it with a "join", or make things solid with "block")"};
    }

    const PromisePlan& plan_;
    std::size_t step_;
    Carrier carrier_;
    bool is_at_risk_ = false;
    rules::Mask joined_;
    rules::Mask last_;  ///< The tag as the last step left it.
    rules::Mask cut_;   ///< The cells that were cut; empty while the regions are whole.
};

}  // namespace

std::unique_ptr<Watch> watch_regions(const RegionPromise& promise, const Moment& now) {
    return std::make_unique<RegionWatch>(promise, now);
}

}  // namespace tileloom::recipe
