#include "promises/solid_tile_watch.hpp"

#include <map>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/rules/splits.hpp>

namespace tileloom::recipe {
namespace {

using rules::Role;

/// The guarded markers that lie on the ground, unlike a torch on a wall.
std::vector<const Claim*> claims_on(const rules::Mask& ground, const Claims& claims) {
    std::vector<const Claim*> found;
    for (const Claim& claim : claims.all()) {
        if (claim.is_present && claim.is_guarded && ground.area().contains(claim.cell) &&
            ground[claim.cell] != 0)
            found.push_back(&claim);
    }
    return found;
}

/// The cells of `ground` that must stay open for the marker: its own, or those that lead to a door.
std::vector<Point> places_of(const Claim& claim, const rules::Mask& ground) {
    if (claim.role != Role::door) return {claim.cell};
    std::vector<Point> places;
    for (const Side side : all_sides) {
        const Point cell = claim.cell + step(side);
        if (ground.area().contains(cell) && ground[cell] != 0) places.push_back(cell);
    }
    return places;
}

/// A route through a door does not count as a way round an obstacle: the key may lie beyond.
void shut_doors(const std::vector<const Claim*>& claims, rules::Mask& open) {
    for (const Claim* claim : claims) {
        if (claim->role == Role::door) open[claim->cell] = 0;
    }
}

}  // namespace

bool SolidTileWatch::needs(std::size_t step) const {
    return step + 1 == plan_.steps.size() || (careful_ && plan_.steps[step].draws());
}

void SolidTileWatch::before(std::size_t step, const rules::Board& board) {
    const StepFacts& facts = plan_.steps[step];
    unpainted_.clear();
    // The tiles of a piece or a terrain belong together, so none can be taken back alone.
    if (!careful_ || facts.kind.joins_tiles) return;
    for (const rules::Labels layer : plan_.tile_layers) {
        if (facts.writes(layer)) unpainted_.emplace_back(layer, board[layer].copy());
    }
}

void SolidTileWatch::mend(std::size_t step, rules::Board& board, const Claims& claims,
                          const Job& job) {
    const auto matcher = unpainted_.empty() ? std::nullopt : ground_at(step, board, claims);
    if (!matcher) return;
    const auto swap_layers = [&] {
        for (auto& [layer, labels] : unpainted_) std::swap(board[layer], labels);
    };
    const rules::Mask ground = matcher->evaluate(board, job);
    swap_layers();
    rules::Mask before = without_solids(ground, board);
    swap_layers();
    const rules::Mask after = without_solids(ground, board);

    const std::vector<const Claim*> standing = claims_on(ground, claims);
    rules::Mask needed = after.copy();
    for (const Claim* claim : standing) {
        for (const Point cell : places_of(*claim, before)) needed[cell] |= before[cell];
    }
    shut_doors(standing, before);
    shut_doors(standing, needed);
    rules::mend_splits(before, needed, job);
    for (const Claim* claim : standing) needed[claim->cell] = is_drawn_on_purpose(*claim) ? 0 : 1;
    for (const Point cell : CellsIn(needed.area())) {
        if (needed[cell] <= after[cell]) continue;
        for (const auto& [layer, labels] : unpainted_) board[layer][cell] = labels[cell];
    }
}

void SolidTileWatch::after(const Moment& now, const Claims& claims) {
    if (careful_ || needs(now.index)) judge(find_breach(now, claims));
}

/// The ground after `step`. Without `walkable`, this is the tag by which the start was placed.
std::optional<rules::Matcher> SolidTileWatch::ground_at(std::size_t step, const rules::Board& board,
                                                        const Claims& claims) const {
    if (plan_.steps[step].ground) return plan_.steps[step].ground;
    for (const StepFacts& facts : std::span(plan_.steps).first(step + 1)) {
        if (facts.kind.locks && facts.binding)
            return std::get<LockPromise>(facts.promises.front()).over;
    }
    const auto start = std::ranges::find(claims.all(), Role::start, &Claim::role);
    if (start == claims.all().end() || !board.area().contains(start->cell)) return {};
    std::optional<rules::Matcher> not_walls;
    for (const rules::Part part : plan_.steps[start->step].access.reads) {
        if (part.kind != rules::Part::Kind::tag) continue;
        const rules::Tag tag{part.index};
        if (board[tag][start->cell] != 0) return tag;
        if (!not_walls) not_walls = !rules::Matcher(tag);
    }
    return not_walls.value_or(rules::Matcher());
}

/// Whether some step means to draw a solid tile on the marker, as for a chest or a shut door.
bool SolidTileWatch::is_drawn_on_purpose(const Claim& claim) const {
    return claim.role != Role::start &&
           std::ranges::any_of(plan_.steps, [&](const StepFacts& step) {
               const bool names_it = step.brings.contains(claim.type) ||
                                     (step.mentions.contains(claim.type) && !step.is_random());
               return step.draws() && (names_it || step.aims.contains(claim.type));
           });
}

rules::Mask SolidTileWatch::without_solids(const rules::Mask& ground,
                                           const rules::Board& board) const {
    rules::Mask open = ground.copy();
    const std::span<std::uint8_t> cells = open.cells();
    for (const rules::Labels layer : plan_.tile_layers) {
        const auto labels = board[layer].cells();
        for (std::size_t at = 0; at < cells.size(); ++at) {
            if (plan_.solid_labels[labels[at]] != 0) cells[at] = 0;
        }
    }
    return open;
}

std::optional<Breach> SolidTileWatch::find_breach(const Moment& now, const Claims& claims) const {
    const auto matcher = ground_at(now.index, now.board, claims);
    if (!matcher) return {};
    rules::Mask ground = matcher->evaluate(now.board, now.job);
    rules::Mask open = without_solids(ground, now.board);
    if (open == ground) return {};
    const auto breach_of = [&](const Claim& claim, const std::string& fault) {
        return Breach{claim.step, now.index, claim.describe() + fault,
                      R"(paint solid tiles only under markers that "block" has kept)"};
    };

    const std::vector<const Claim*> standing = claims_on(ground, claims);
    for (const Claim* claim : standing) {
        if (open[claim->cell] == 0 && !is_drawn_on_purpose(*claim))
            return breach_of(*claim, " lies under a solid tile");
        open[claim->cell] = 1;
    }
    shut_doors(standing, ground);
    shut_doors(standing, open);
    std::vector<const Claim*> owners;
    std::vector<Point> cells;
    for (const Claim* claim : standing) {
        if (!claim->is_alone && !claim->is_lock_item()) continue;
        for (const Point cell : places_of(*claim, ground)) {
            owners.push_back(claim);
            cells.push_back(cell);
        }
    }
    const auto on_ground = rules::regions_at(ground, cells, now.job);
    const auto between_tiles = rules::regions_at(open, cells, now.job);
    std::map<std::uint32_t, std::size_t> first_in_region;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const std::size_t first = first_in_region.try_emplace(on_ground[at], at).first->second;
        if (between_tiles[at] != between_tiles[first])
            return breach_of(*owners[at],
                             " is parted by solid tiles from " + owners[first]->describe());
    }
    return {};
}

}  // namespace tileloom::recipe
