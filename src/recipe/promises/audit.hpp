#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <tileloom/core/text.hpp>

#include "promises/guard.hpp"
#include "promises/solid_tile_watch.hpp"

namespace tileloom::recipe {

/// Follows one attempt from step to step, and tells at the end whether every promise holds.
///
/// In a plain attempt the audit changes nothing, so a promise that is broken and then restored
/// leaves no mark on the level. In a careful attempt it also makes steps keep clear of what was
/// promised.
class Audit {
public:
    Audit(const PromisePlan& plan, bool careful) : plan_(plan), careful_(careful), claims_(plan) {
        watches_.push_back(watch_lone_markers(plan));
        if (plan.solid_labels.empty()) return;
        auto solid_tiles = std::make_unique<SolidTileWatch>(plan, careful);
        solid_tiles_ = solid_tiles.get();
        watches_.push_back(std::move(solid_tiles));
    }

    bool watches(std::size_t step) const {
        return plan_.is_enforced && (plan_.steps[step].is_watched ||
                                     (solid_tiles_ != nullptr && solid_tiles_->needs(step)));
    }

    /// A watched step must run between `before` and `after`, with no other step in parallel.
    void before(std::size_t step, rules::Board& board, const Job& job) {
        claims_.before(step, board, careful_);
        if (solid_tiles_ != nullptr) solid_tiles_->before(step, board);
        if (careful_)
            board.care = guard_.emplace(plan_, step, board, claims_, watches_, job).care();
    }

    bool needs_one_thread() const { return guard_ && guard_->needs_order(); }

    void after(std::size_t step, rules::Board& board, const Job& job) {
        if (guard_) guard_->mend(board, job);
        if (solid_tiles_ != nullptr) solid_tiles_->mend(step, board, claims_, job);
        board.care = {.for_roles = false};
        guard_.reset();

        claims_.after(step, board);
        const Moment now{plan_, step, plan_.steps[step], board, job};
        start_watches(now);
        for (const auto& watch : watches_) watch->after(now, claims_);
    }

    /// A `budget_exhausted` error at the step that broke a promise, if any did.
    std::optional<Error> breach() const {
        std::optional<Breach> first = claims_.breach();
        for (const auto& watch : watches_) {
            const std::optional<Breach>& other = watch->breach();
            if (other && (!first || other->culprit < first->culprit)) first = other;
        }
        if (!first) return {};
        const StepFacts& promiser = plan_.steps[first->promiser];
        const StepFacts& culprit = plan_.steps[first->culprit];
        Error error(ErrorCode::budget_exhausted,
                    "after " + in_quotes(culprit.name) + ", " + first->fault,
                    first->remedy + "; or, if this is meant, give " + in_quotes(promiser.name) +
                        R"( the key "binding: false")",
                    culprit.where);
        error.details.push_back("that breaks the promise of " + in_quotes(promiser.name) + " at " +
                                promiser.where.file + ':' + std::to_string(promiser.where.line));
        return error;
    }

private:
    void start_watches(const Moment& now) {
        for (const Promise& promise : now.step.promises) {
            if (const auto* lock = std::get_if<LockPromise>(&promise))
                watches_.push_back(watch_lock(*lock, now));
            if (const auto* region = std::get_if<RegionPromise>(&promise))
                watches_.push_back(watch_regions(*region, now));
            if (const auto* path = std::get_if<PathPromise>(&promise))
                watches_.push_back(watch_path(*path, now));
            if (const auto* count = std::get_if<CountPromise>(&promise))
                watches_.push_back(watch_count(*count, now));
        }
    }

    const PromisePlan& plan_;
    bool careful_;
    Claims claims_;
    std::vector<std::unique_ptr<Watch>> watches_;
    SolidTileWatch* solid_tiles_ = nullptr;  ///< One of `watches_`.
    std::optional<Guard> guard_;
};

}  // namespace tileloom::recipe
