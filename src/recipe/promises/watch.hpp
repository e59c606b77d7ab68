#pragma once

#include <memory>
#include <optional>

#include "promises/claims.hpp"

namespace tileloom::recipe {

/// Tests one promise again after each step that could have broken or restored it.
class Watch {
public:
    virtual ~Watch() = default;

    virtual void after(const Moment& now, const Claims& claims) = 0;
    /// The tag that a careful step must not split.
    virtual std::optional<rules::Tag> ways(std::size_t /*step*/) const { return {}; }
    /// Sets the cells that a careful step must leave as they are.
    virtual void mark_cells_to_keep(rules::Mask& /*cells*/, const StepFacts& /*step*/,
                                    const rules::Board& /*board*/) const {}

    const std::optional<Breach>& breach() const { return breach_; }

protected:
    /// A promise that stays broken is blamed on the step that first broke it.
    void judge(std::optional<Breach> verdict) {
        if (!verdict || !breach_) breach_ = std::move(verdict);
    }

private:
    std::optional<Breach> breach_;
};

// Each watch starts just after the step that made the promise. The plan must outlive the watch.

std::unique_ptr<Watch> watch_lock(const LockPromise& promise, const Moment& now);
std::unique_ptr<Watch> watch_regions(const RegionPromise& promise, const Moment& now);
std::unique_ptr<Watch> watch_path(const PathPromise& promise, const Moment& now);
std::unique_ptr<Watch> watch_count(const CountPromise& promise, const Moment& now);
/// Tests that lone markers, such as a start and an exit, can still reach each other.
std::unique_ptr<Watch> watch_lone_markers(const PromisePlan& plan);

}  // namespace tileloom::recipe
