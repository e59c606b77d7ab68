#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>

#include "routes/road_necks.hpp"

namespace tileloom::rules::routes {

/// The ground that one search has shut off from its goals.
class SealedGround {
public:
    SealedGround(const Necks& necks, std::span<const Point> goals) : necks_(necks), goals_(goals) {}

    /// Whether the open `cell` is sealed, in the graph of steps `down` or else across.
    bool contains(Point cell, bool down) const {
        return seals_[down ? 1 : 0].contain(necks_.run_at(cell, down));
    }

    /// Seals what lies behind the neck on that side of `cell`, if no goal does, and if `is_closed`
    /// holds for the other cells along the neck. Returns whether `start` lies behind the new seal.
    template <typename IsClosed>
    bool try_seal(Point cell, Side side, Point start, IsClosed is_closed) {
        const bool down = is_vertical(side);
        for (const Side along : {down ? Side::left : Side::up, down ? Side::right : Side::down}) {
            for (Point at = cell + step(along);
                 necks_.area().contains(at) && necks_.lies_beside(at, side);
                 at = at + step(along)) {
                if (!is_closed(at)) return false;
            }
        }
        const Necks::Range half = necks_.half_at(cell, side);
        const bool inside = half.contains(necks_.run_at(cell + step(side), down));
        const auto is_behind = [&](Point at) {
            return half.contains(necks_.run_at(at, down)) == inside;
        };
        if (std::ranges::any_of(goals_, is_behind)) return false;
        Seals& seals = seals_[down ? 1 : 0];
        if (inside) {
            seals.add(half);
        } else {
            seals.add_all_but(half);
        }
        return is_behind(start);
    }

private:
    /// The sealed runs of one graph. Any two of its ranges are nested, or else apart.
    class Seals {
    public:
        bool contain(std::uint32_t run) const {
            if (!open_.contains(run)) return true;
            const auto pocket = pockets_.upper_bound(run);
            return pocket != pockets_.end() && pocket->second <= run;
        }

        void add(Necks::Range range) {
            if (contain(range.first)) return;
            const auto later =
                pockets_.erase(pockets_.upper_bound(range.first), pockets_.upper_bound(range.end));
            pockets_.emplace_hint(later, range.end, range.first);
        }

        void add_all_but(Necks::Range range) {
            open_ = {std::max(open_.first, range.first), std::min(open_.end, range.end)};
            pockets_.erase(pockets_.begin(), pockets_.upper_bound(open_.first));
            pockets_.erase(pockets_.upper_bound(open_.end), pockets_.end());
        }

    private:
        Necks::Range open_{0, UINT32_MAX};  ///< Runs outside this range are sealed.
        /// Further sealed ranges: first run by end.
        std::map<std::uint32_t, std::uint32_t> pockets_;
    };

    const Necks& necks_;
    std::span<const Point> goals_;
    std::array<Seals, 2> seals_;
};

}  // namespace tileloom::rules::routes
