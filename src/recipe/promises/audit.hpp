#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "promises/guard.hpp"
#include "promises/solid_tile_watch.hpp"

namespace tileloom::recipe {

/// Follows one attempt from step to step, and tells in the end whether every promise holds.
///
/// In a plain attempt it only looks on. A promise that is broken and then made good, or broken in
/// an attempt that fails anyway, thus leaves no mark on the level. In a careful attempt it also
/// makes steps keep clear of what was promised.
class Audit {
public:
    Audit(const PromisePlan& plan, bool careful);

    bool watches(std::size_t step) const {
        return plan_.is_enforced && (plan_.steps[step].is_watched ||
                                     (solid_tiles_ != nullptr && solid_tiles_->needs(step)));
    }
    /// Each step that it watches runs between `before` and `after`, with no other beside it.
    void before(std::size_t step, rules::Board& board, const Job& job);
    bool needs_one_thread() const { return guard_ && guard_->needs_order(); }
    void after(std::size_t step, rules::Board& board, const Job& job);

    /// With `budget_exhausted`, at the step that broke a promise.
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
