#include <map>

#include "promises/door_graph.hpp"
#include "promises/watch.hpp"

namespace tileloom::recipe {
namespace {

using rules::Role;

class LockWatch final : public Watch {
public:
    LockWatch(const LockPromise& promise, const Moment& now)
        : promise_(promise),
          plan_(now.plan),
          step_(now.index),
          first_over_(promise.over.evaluate(now.board, now.job)),
          start_(claim_of(promise.start, now.board)),
          goal_(claim_of(promise.goal, now.board)) {
        for (const rules::Part part : promise.over.access().reads) {
            if (part == rules::the_markers) reads_markers_ = true;
            if (part.kind != rules::Part::Kind::tag) continue;
            const rules::Tag tag{part.index};
            reads_walkable_ = reads_walkable_ || tag == plan_.walkable;
            last_step_ = std::max(last_step_, plan_.carrier_of(tag, step_, false).last_step);
            if (!first_tag_) first_tag_ = tag;
        }
    }

    void after(const Moment& now, const Claims& claims) override {
        claims_ = claims.all();
        if (now.step.kind.locks) learn_locks(now.board);
        const bool moved = std::ranges::any_of(claims_, [](const Claim& claim) {
            return claim.has_moved && claim.role != Role::picked;
        });
        if (renew_ground(now) || moved) judge(play(now));
    }

    std::optional<rules::Tag> ways(std::size_t /*step*/) const override {
        return plan_.walkable ? plan_.walkable : first_tag_;
    }

private:
    using Landmark = DoorGraph::Landmark;

    static std::size_t claim_of(const rules::MarkerMatcher& matcher, const rules::Board& board) {
        const auto found = std::ranges::find_if(board.markers.all(), [&](const auto& marker) {
            return matcher(marker) && board.area().contains(marker.cell());
        });
        return found->serial - 1;
    }

    void learn_locks(const rules::Board& board) {
        for (const rules::Marker& marker : board.markers.all()) {
            if (marker.role != Role::door && marker.role != Role::key) continue;
            const auto property = marker.properties.find("lock");
            if (property == marker.properties.end()) continue;
            if (const auto* lock = std::get_if<std::int64_t>(&property->second))
                locks_.try_emplace(marker.serial - 1, *lock);
        }
    }

    /// Whether the locks are judged on `walkable`. They are not if `over` reads `walkable` itself,
    /// or if no marker of the lock lies on `walkable`, as when the locks are for boats.
    bool is_played_on_walkable(const Moment& now) const {
        if (!plan_.walkable || reads_walkable_ || now.index < plan_.first_walkable_step)
            return false;
        const auto lies_on_it = [&](std::size_t claim) {
            const Point cell = claims_[claim].cell;
            return now.board.area().contains(cell) && now.board[*plan_.walkable][cell] != 0;
        };
        return lies_on_it(start_) || lies_on_it(goal_) ||
               std::ranges::any_of(locks_, [&](auto entry) { return lies_on_it(entry.first); });
    }

    /// Updates `ground_`, and returns whether it may have changed.
    bool renew_ground(const Moment& now) {
        const bool is_first = now.index == step_;
        if (is_played_on_walkable(now)) {
            if (!is_first && !now.step.writes(*plan_.walkable)) return false;
            ground_ = now.board[*plan_.walkable].copy();
        } else if (is_first) {
            ground_ = first_over_.copy();
        } else if (now.index <= last_step_ && now.step.writes_any(promise_.over.access().reads)) {
            ground_ = promise_.over.evaluate(now.board, now.job);
        } else {
            return false;
        }
        return true;
    }

    bool is_open(Point cell) const { return ground_.area().contains(cell) && ground_[cell] != 0; }
    bool was_open(Point cell) const {
        return first_over_.area().contains(cell) && first_over_[cell] != 0;
    }

    bool is_buried(const Claim& claim) const {
        if (is_open(claim.cell) || claim.is_meant_solid) return false;
        if (!ground_.area().contains(claim.cell)) return true;
        // `over` may exclude the doors and keys themselves, and an exit may lie in a wall.
        if (reads_markers_ || (!claim.is_lock_item() && !was_open(claim.cell)))
            return claim.buried_by.has_value();
        return true;
    }

    /// The nearest open cells from which `place` can be touched, across whatever makes it solid.
    std::vector<Point> approaches_to(Point place) const {
        constexpr int widest_solid = 32;
        if (is_open(place)) return {place};
        std::set<Point, ReadingOrder> seen{place};
        std::vector<Point> front{place};
        std::vector<Point> found;
        for (int ring = 0; ring < widest_solid && found.empty(); ++ring) {
            for (const Point cell : std::exchange(front, {})) {
                for (const Side side : all_sides) {
                    const Point next = cell + step(side);
                    if (!seen.insert(next).second) continue;
                    if (is_open(next) || is_door(next)) {
                        found.push_back(next);
                    } else if (was_open(next)) {
                        front.push_back(next);
                    }
                }
            }
        }
        return found;
    }

    bool is_door(Point cell) const {
        return std::ranges::any_of(locks_, [&](auto entry) {
            const Claim& claim = claims_[entry.first];
            return claim.role == Role::door && claim.is_present && claim.cell == cell;
        });
    }

    Landmark landmark_of(std::size_t claim, std::int64_t lock = 0) const {
        const Point cell = claims_[claim].cell;
        if (claims_[claim].role == Role::door) return {{cell}, lock};
        return {approaches_to(cell), lock};
    }

    std::optional<Breach> find_lost_item(const Moment& now,
                                         const std::vector<std::size_t>& own) const {
        for (const std::size_t index : own) {
            if (!claims_[index].is_present)
                return Breach{step_, now.index, claims_[index].describe() + " is gone",
                              R"(change doors and keys with "into", and do not remove them)"};
        }
        std::vector<std::size_t> needed = own;
        needed.insert(needed.end(), {start_, goal_});
        for (const std::size_t index : needed) {
            if (is_buried(claims_[index]))
                return Breach{step_, now.index, claims_[index].describe() + " cannot be walked on",
                              R"(lock last, and "over" the cells that are walkable)"};
        }
        return {};
    }

    std::optional<Breach> play(const Moment& now) const {
        std::vector<std::size_t> own;
        std::vector<Landmark> doors;
        std::vector<Landmark> keys;
        for (const auto& [index, lock] : locks_) {
            const Claim& claim = claims_[index];
            if (claim.step == step_) own.push_back(index);
            if (claim.is_present && claim.is_guarded)
                (claim.role == Role::door ? doors : keys).push_back(landmark_of(index, lock));
        }
        // A lock whose doors and keys were all removed no longer exists.
        if (std::ranges::none_of(own, [&](std::size_t at) { return claims_[at].is_present; }))
            return {};
        if (auto lost = find_lost_item(now, own)) return lost;

        // A player who comes to this start from an earlier one has the keys from the way there.
        std::vector<Landmark> ends{landmark_of(goal_), landmark_of(start_)};
        for (std::size_t index = 0; index < claims_.size(); ++index) {
            const Claim& claim = claims_[index];
            if (claim.role == Role::start && index != start_ && follows_another_lock())
                ends.push_back(landmark_of(index));
        }
        const DoorGraph graph(ground_.copy(), std::move(doors), std::move(keys), ends, now.job);
        std::optional<Breach> first;
        for (const Landmark& start : std::span(ends).subspan(1)) {
            auto fault = find_unreached(now, graph, own, start, ends[0]);
            if (!fault) return find_short_cut(now, graph, own, ends[1], ends[0]);
            if (!first) first = std::move(fault);
        }
        return first;
    }

    bool follows_another_lock() const {
        return !locks_.empty() && claims_[locks_.begin()->first].step < step_;
    }

    std::optional<Breach> find_unreached(const Moment& now, const DoorGraph& graph,
                                         const std::vector<std::size_t>& own, const Landmark& start,
                                         const Landmark& goal) const {
        const DoorGraph::Reached reached = graph.play(start);
        const auto out_of_reach = [&](std::size_t claim) {
            return Breach{step_, now.index, claims_[claim].describe() + " cannot be reached",
                          R"(lock last, and "over" the cells that are walkable)"};
        };
        for (const std::size_t index : own) {
            if (claims_[index].role == Role::key && !graph.holds(reached, landmark_of(index)))
                return out_of_reach(index);
        }
        if (!graph.holds(reached, goal)) return out_of_reach(goal_);
        return {};
    }

    std::optional<Breach> find_short_cut(const Moment& now, const DoorGraph& graph,
                                         const std::vector<std::size_t>& own, const Landmark& start,
                                         const Landmark& goal) const {
        std::optional<std::int64_t> previous;
        for (const std::size_t index : own) {
            if (claims_[index].role != Role::key) continue;
            const std::int64_t lock = locks_.at(index);
            if (graph.holds(graph.roam(start, lock), goal))
                return Breach{step_, now.index, "a way leads round lock " + std::to_string(lock),
                              "dig before locking, and leave the doors where they are"};
            if (previous && graph.holds(graph.play(start, previous), landmark_of(index)))
                return Breach{step_, now.index,
                              claims_[index].describe() + " can be had without opening lock " +
                                  std::to_string(*previous),
                              "dig before locking, and leave the keys where they are"};
            previous = lock;
        }
        return {};
    }

    const LockPromise& promise_;
    const PromisePlan& plan_;
    std::size_t step_;
    rules::Mask first_over_;
    std::size_t start_;
    std::size_t goal_;
    bool reads_walkable_ = false;
    bool reads_markers_ = false;
    std::optional<rules::Tag> first_tag_;
    std::size_t last_step_ = 0;  ///< After this step, the tags of `over` are only scratch.
    rules::Mask ground_;
    std::span<const Claim> claims_;
    /// The number of each door and key of any step, by its claim.
    std::map<std::size_t, std::int64_t> locks_;
};

}  // namespace

std::unique_ptr<Watch> watch_lock(const LockPromise& promise, const Moment& now) {
    return std::make_unique<LockWatch>(promise, now);
}

}  // namespace tileloom::recipe
