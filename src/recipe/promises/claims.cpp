#include "promises/claims.hpp"

#include <tileloom/core/text.hpp>
#include <tileloom/rules/matchers.hpp>

namespace tileloom::recipe {
namespace {

using rules::Role;

/// Gives the role of a lock's start or goal early, if only one marker matches.
void give_role_to_only(rules::Board& board, const rules::MarkerMatcher& matcher, Role role) {
    const std::span<const rules::Marker> all = board.markers.all();
    const auto first = std::ranges::find_if(all, matcher);
    if (first == all.end() || std::any_of(first + 1, all.end(), matcher)) return;
    if (first->role == Role::none || first->role == Role::picked)
        board.markers.give_role(first - all.begin(), role);
}

const PickPromise* pick_promise_of(const StepFacts& step) {
    return step.promises.empty() ? nullptr : std::get_if<PickPromise>(&step.promises.front());
}

}  // namespace

bool Claim::is_aim_of(const StepFacts& facts) const {
    if (role == Role::start) return false;
    if (role == Role::picked) return facts.aims.contains(type);
    if (!facts.blocks.empty()) return facts.subjects.contains(type);
    return role != Role::key && facts.aims.contains(type);
}

std::string Claim::describe() const {
    return "the marker " + in_quotes(type) + " at " + to_string(cell);
}

void Claims::before(std::size_t step, rules::Board& board, bool careful) {
    const StepFacts& facts = plan_.steps[step];
    if (!plan_.solids) return;
    if (!facts.blocks.empty() && facts.changes_ground)
        before_blocking_ = board[facts.blocks.front()].copy();
    if (careful && facts.kind.places_goals() && !blocked_by_.area().empty()) {
        std::ranges::transform(blocked_by_.cells(), board[*plan_.solids].cells().begin(),
                               [](std::uint16_t by) -> std::uint8_t { return by != 0 ? 1 : 0; });
    }
}

void Claims::after(std::size_t step, rules::Board& board) {
    const StepFacts& facts = plan_.steps[step];
    for (Claim& claim : claims_) claim.has_moved = false;
    note_solids(step, board);
    if (facts.writes(rules::the_markers)) {
        const std::size_t first = claims_.size();
        give_roles(step, board);
        locate(step, board);
        if (const PickPromise* pick = pick_promise_of(facts); pick && claims_.size() > first) {
            const std::size_t count = claims_.size() - first;
            for (Claim& claim : std::span(claims_).subspan(first))
                claim.is_alone = count == 1 || facts.picks_within_reach();
            batches_.push_back({first, claims_.size(), pick->optional ? count : count - 1});
        }
        if (facts.kind.drops_markers) count_losses(step);
    }
    if (!facts.ground) return;
    for (Claim& claim : claims_) {
        if (claim.is_present && (facts.changes_ground || claim.has_moved))
            test_ground(step, claim, board);
    }
}

std::optional<Breach> Claims::breach() const {
    for (const Claim& claim : claims_) {
        if (!claim.is_present || !claim.is_guarded || !claim.buried_by) continue;
        const bool was_later = *claim.buried_by > claim.step;
        return Breach{claim.step, *claim.buried_by, claim.describe() + " cannot be walked on",
                      was_later ? R"(run this step earlier, or make things solid with "block")"
                                : "pick only where the cell is walkable"};
    }
    return loss_;
}

void Claims::give_roles(std::size_t step, rules::Board& board) {
    const StepFacts& facts = plan_.steps[step];
    counted_ = 0;
    for (const Promise& promise : facts.promises) {
        if (const auto* count = std::get_if<CountPromise>(&promise)) claim_counted(*count, board);
    }
    for (std::size_t index = 0; facts.binding && index < board.markers.all().size(); ++index) {
        const rules::Marker& marker = board.markers.all()[index];
        if (!facts.brings.contains(marker.type)) continue;
        if (marker.type == start_type) board.markers.give_role(index, Role::start);
        // Keys and doors that no `lock` step placed are protected as picked markers are.
        if (marker.role == Role::none && std::ranges::count(lock_item_types, marker.type) > 0)
            board.markers.give_role(index, Role::picked);
    }
    for (const StepFacts& later : std::span(plan_.steps).subspan(step + 1)) {
        if (!later.kind.locks || !later.binding ||
            std::ranges::find_first_of(facts.brings, later.subjects) == facts.brings.end())
            continue;
        const auto& lock = std::get<LockPromise>(later.promises.front());
        give_role_to_only(board, lock.start, Role::start);
        give_role_to_only(board, lock.goal, Role::goal);
    }
}

void Claims::claim_counted(const CountPromise& count, rules::Board& board) {
    if (count.markers.empty()) return;
    const std::size_t first = claims_.size() + counted_;
    const rules::Mask& corners = board[count.corners];
    std::uint64_t tiles = 0;
    for (std::size_t at = 0; at < corners.cells().size(); ++at) {
        if (corners.cells()[at] == 0) continue;
        ++tiles;
        const Rect block = Rect::at(corners.cell_at(at), {count.scale, count.scale});
        const auto is_its_own = [&](const rules::Marker& marker) {
            return marker.serial == 0 && block.contains(marker.cell()) &&
                   count.markers.contains(marker.type);
        };
        for (const std::size_t index : board.markers.in_box(to_box(block), is_its_own)) {
            board.markers.give_role(index, Role::picked);
            ++counted_;
        }
    }
    const std::uint64_t spare = tiles - std::min(tiles, count.least.value_or(tiles));
    batches_.push_back({first, claims_.size() + counted_, static_cast<std::size_t>(spare)});
}

void Claims::locate(std::size_t step, const rules::Board& board) {
    const auto is_entity = [&](const rules::Marker& marker) {
        return plan_.entities.contains(marker.type);
    };
    // Among a marker and its copies, follow the first that becomes an entity.
    std::vector<const rules::Marker*> found(claims_.size());
    for (const rules::Marker& marker : board.markers.all()) {
        if (marker.serial == 0) continue;
        if (marker.serial > found.size()) found.resize(marker.serial);
        const rules::Marker*& best = found[marker.serial - 1];
        if (best == nullptr || (!is_entity(*best) && is_entity(marker))) best = &marker;
    }
    claims_.resize(found.size(), {.step = step, .is_present = false});
    for (std::size_t index = 0; index < found.size(); ++index) {
        Claim& claim = claims_[index];
        const rules::Marker* marker = found[index];
        const bool was_present = std::exchange(claim.is_present, marker != nullptr);
        claim.has_moved =
            was_present != claim.is_present || (claim.is_present && marker->cell() != claim.cell);
        if (marker == nullptr) continue;
        claim.role = marker->role;
        claim.type = marker->type;
        claim.cell = marker->cell();
        const bool is_an_end = claim.role == Role::start || claim.role == Role::goal;
        claim.is_alone = claim.is_alone || is_an_end;
        claim.is_guarded =
            plan_.steps[claim.step].binding && (claim.role != Role::picked || is_entity(*marker));
    }
}

void Claims::count_losses(std::size_t step) {
    for (Batch& batch : batches_) {
        for (std::size_t index = batch.first; index < batch.end && !loss_; ++index) {
            const Claim& claim = claims_[index];
            if (claim.is_present || !claim.has_moved || !claim.is_guarded) continue;
            if (batch.may_lose > 0) {
                --batch.may_lose;
            } else {
                loss_ = {claim.step, step, claim.describe() + " is dropped, since it is in the way",
                         "place it only where there is room all round"};
            }
        }
    }
}

void Claims::note_solids(std::size_t step, const rules::Board& board) {
    const rules::Mask before = std::exchange(before_blocking_, {});
    if (before.area().empty()) return;
    if (blocked_by_.area().empty()) blocked_by_ = rules::Raster<std::uint16_t>(board.area());
    const auto now = board[plan_.steps[step].blocks.front()].cells();
    for (std::size_t at = 0; at < now.size(); ++at) {
        if (before.cells()[at] > now[at])
            blocked_by_.cells()[at] = static_cast<std::uint16_t>(step + 1);
    }
}

void Claims::test_ground(std::size_t step, Claim& claim, const rules::Board& board) {
    const StepFacts& facts = plan_.steps[step];
    const bool is_on_board = board.area().contains(claim.cell);
    if (is_on_board && facts.ground->at(board, claim.cell)) {
        claim.has_stood = true;
        claim.is_meant_solid = false;
        claim.buried_by.reset();
        return;
    }
    if (claim.step == step) {
        const PickPromise* pick = pick_promise_of(facts);
        if (pick != nullptr && pick->avoids_solids && !blocked_by_.area().empty() &&
            blocked_by_[claim.cell] != 0)
            claim.buried_by = blocked_by_[claim.cell] - 1U;
        return;
    }
    if (claim.buried_by || (claim.is_meant_solid && !claim.has_moved)) return;
    // A torch may be moved onto a wall, but not what a lock needs.
    const bool may_move = claim.role == Role::picked || !claim.has_moved;
    claim.is_meant_solid =
        may_move && (claim.is_aim_of(facts) || was_picked_for_it(step, claim, board));
    // Without `walkable`, the tag is known to be ground only to the steps that block it.
    if (!plan_.walkable && facts.blocks.empty()) claim.has_stood = false;
    // Other markers that came before any ground may be meant to lie off it, but not a start.
    if (plan_.walkable && claim.role == Role::start && !plan_.steps[claim.step].ground)
        claim.has_stood = true;
    if (claim.has_stood && !claim.is_meant_solid) claim.buried_by = step;
}

/// Whether the marker was picked on the cells that this step clears, as a boat is picked on water
/// before the water is taken from `walkable`.
bool Claims::was_picked_for_it(std::size_t step, const Claim& claim, const rules::Board& board) {
    const StepFacts& facts = plan_.steps[step];
    const StepFacts& pick = plan_.steps[claim.step];
    if (claim.role != Role::picked || !pick.kind.picks || !facts.kind.clears || facts.rolls_dice ||
        facts.has_noise || may_fault(pick.condition->access()))
        return false;
    const auto [known, is_new] = picked_for_.try_emplace({claim.step, step}, false);
    if (!is_new) return known->second;
    const bool asks_the_same =
        std::ranges::any_of(pick.condition->access().reads, [&](rules::Part part) {
            return part != rules::the_markers && facts.reads(part) && !facts.writes(part);
        });
    if (!asks_the_same) return false;
    // If any cell that the pick could have chosen is still ground, the marker was buried by
    // accident.
    const rules::Mask left = (*pick.condition && *facts.ground).evaluate(board, {});
    return known->second = std::ranges::count(left.cells(), 1) == 0;
}

}  // namespace tileloom::recipe
