#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "promises/plan.hpp"

namespace tileloom::recipe {

/// A marker with a role, followed through the steps that move, change or cover it.
struct Claim {
    std::size_t step = 0;  ///< The step that promised the marker.
    rules::Role role = rules::Role::none;
    std::string type;
    Point cell;  ///< The marker's cell, or its last one if the marker is gone.
    bool is_present = true;
    bool is_guarded = false;  ///< A promise binds, and the game or a lock needs the marker.
    bool is_alone = false;    ///< A start, a goal, a step's only pick, or one within reach.
    bool has_moved = false;   ///< The last step moved, added or removed the marker.
    bool has_stood = false;  ///< The marker has stood on the ground, unlike a boat or a wall torch.
    bool is_meant_solid = false;
    std::optional<std::size_t> buried_by;

    bool stands() const { return is_present && has_stood && !is_meant_solid && !buried_by; }
    bool is_lock_item() const { return role == rules::Role::key || role == rules::Role::door; }
    /// Whether the step would be covering the marker on purpose.
    bool is_aim_of(const StepFacts& facts) const;
    /// As in `the marker "key" at (3, 4)`.
    std::string describe() const;
};

/// The markers that an attempt must keep within reach.
class Claims {
public:
    explicit Claims(const PromisePlan& plan) : plan_(plan) {}

    /// Indexed by the marker's serial number, less 1.
    std::span<const Claim> all() const { return claims_; }

    void before(std::size_t step, rules::Board& board, bool careful);
    void after(std::size_t step, rules::Board& board);
    std::optional<Breach> breach() const;

private:
    /// The claims of one promise, of which `block` may drop only so many.
    struct Batch {
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t may_lose = 0;
    };

    void give_roles(std::size_t step, rules::Board& board);
    void claim_counted(const CountPromise& count, rules::Board& board);
    void locate(std::size_t step, const rules::Board& board);
    void count_losses(std::size_t step);
    void note_solids(std::size_t step, const rules::Board& board);
    void test_ground(std::size_t step, Claim& claim, const rules::Board& board);
    bool was_picked_for_it(std::size_t step, const Claim& claim, const rules::Board& board);

    const PromisePlan& plan_;
    std::vector<Claim> claims_;
    std::vector<Batch> batches_;
    std::size_t counted_ = 0;  ///< Markers that `claim_counted` gave a role in this step.
    std::optional<Breach> loss_;
    /// Caches `was_picked_for_it`, by the indices of the `pick` and the `clear`.
    std::map<std::pair<std::size_t, std::size_t>, bool> picked_for_;
    rules::Mask before_blocking_;
    rules::Raster<std::uint16_t> blocked_by_;  ///< The step that blocked each cell, plus 1.
};

}  // namespace tileloom::recipe
