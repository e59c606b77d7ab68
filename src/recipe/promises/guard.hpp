#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tileloom/rules/stamps.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {

/// Makes one step of a careful attempt keep clear of what earlier steps promised.
class Guard {
public:
    Guard(const PromisePlan& plan, std::size_t step, const rules::Board& board,
          const Claims& claims, std::span<const std::unique_ptr<Watch>> watches, const Job& job);

    /// The `Care` for a step that chooses where things go. The result refers to this guard.
    rules::Care care();
    /// Whether each answer of `care` depends on those before, so that the step needs one thread.
    bool needs_order() const;
    /// For a step that only shapes tags by chance: takes back the changes that broke a promise.
    void mend(rules::Board& board, const Job& job) const;

private:
    /// A tag that the step writes: its cells before the step, plus the changes allowed so far.
    struct Layer {
        rules::Tag tag;
        rules::Mask cells;
        bool must_not_split = false;
    };

    /// Cells that the step must not split, as they were before the step, with the doors shut.
    struct Ways {
        rules::Matcher matcher;
        rules::Mask before;
    };

    void keep(const Claim& claim);
    void shut_doors(rules::Mask& open) const;
    rules::Mask open_cells(const rules::Matcher& ways, const rules::Board& board,
                           const Job& job) const;
    void restore(const rules::Mask& which, rules::Board& board) const;
    Layer* layer_of(rules::Tag tag);
    bool keeps(rules::Tag tag, Point cell);
    bool admits(const rules::Stamp& stamp, Point corner);
    bool splits_nearby(const Layer& layer, const rules::Stamp& stamp, Point corner) const;

    const StepFacts& step_;
    rules::Mask kept_;
    /// A route through a door does not count as a way round an obstacle: the key may lie beyond.
    rules::Mask doors_;
    std::vector<Layer> layers_;
    std::vector<Ways> ways_;  ///< Empty unless `mend` applies to the step.
};

}  // namespace tileloom::recipe
