#pragma once

#include <memory>
#include <optional>
#include <vector>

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
    Audit(const PromisePlan& plan, bool careful);

    bool watches(std::size_t step) const {
        return plan_.is_enforced && (plan_.steps[step].is_watched ||
                                     (solid_tiles_ != nullptr && solid_tiles_->needs(step)));
    }
    /// A watched step must run between `before` and `after`, with no other step in parallel.
    void before(std::size_t step, rules::Board& board, const Job& job);
    bool needs_one_thread() const { return guard_ && guard_->needs_order(); }
    void after(std::size_t step, rules::Board& board, const Job& job);

    /// A `budget_exhausted` error at the step that broke a promise, if any did.
    std::optional<Error> breach() const;

private:
    void start_watches(const Moment& now);

    const PromisePlan& plan_;
    bool careful_;
    Claims claims_;
    std::vector<std::unique_ptr<Watch>> watches_;
    SolidTileWatch* solid_tiles_ = nullptr;  ///< One of `watches_`.
    std::optional<Guard> guard_;
};

}  // namespace tileloom::recipe
