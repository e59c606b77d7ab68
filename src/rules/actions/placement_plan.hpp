#pragma once

#include <algorithm>
#include <vector>

#include <tileloom/rules/placement.hpp>

#include "actions/common.hpp"

namespace tileloom::rules::acting {

inline constexpr std::size_t most_places_in_a_cell = 256;

/// The offsets of a cell's places from its centre. Empty if the settings are out of range.
inline std::vector<Vec2> shifts_in_a_cell(const PlacementRules& settings) {
    const std::int32_t side = settings.resolution;
    const auto inside = [](Vec2 at) { return at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1; };
    if (side < 1 || side > 16 || !std::ranges::all_of(settings.positions, inside) ||
        settings.positions.size() * side * side > most_places_in_a_cell)
        return {};
    std::vector<Vec2> shifts;
    for (std::int32_t square = 0; square < side * side; ++square) {
        for (const Vec2 position : settings.positions) {
            const Vec2 corner = to_vec2(Point{square % side, square / side});
            shifts.push_back((corner + position) / to_vec2(Point{side, side}) - Vec2{0.5, 0.5});
        }
    }
    return shifts;
}

inline std::int32_t turns_of(const PlacementRule& rule) {
    return rule.rotations == Rotations::none ? 1 : 4;
}

/// Placement rules, with all that can be worked out before there is a board.
struct PlacementPlan : PlacementRules {
    explicit PlacementPlan(PlacementRules settings)
        : PlacementRules(std::move(settings)), shifts(shifts_in_a_cell(*this)) {
        for (const PlacementRule& rule : rules) include(all, rule.action);
        const bool actions_need_all = all.access.whole_board;
        for (const PlacementRule& rule : rules)
            all.access |= rule.where.access() | rule.probability.access();
        centred = shifts == std::vector{Vec2{}};
        if (!centred || all.spread > 0) all.access = between_centres(all.access);

        const bool feedback = changes(all.access);
        const bool own_cell = all.spread == 0 && all.access.reach == 0 && !all.access.whole_board &&
                              !reads_any(all.access, shared_between_cells());
        shuffled = times.has_value() || actions_need_all || (live && feedback && !own_cell);
        if (shuffled) {
            if (live || actions_need_all) timing = Edit::Timing::at_once;
        } else if (all.spread == 0 && (live || !feedback)) {
            timing = Edit::Timing::cells_at_once;
        }
    }

    /// Whether the stage writes a part that `read` reads.
    bool changes(const Access& read) const { return reads_any(read, all.access.writes); }
    /// Whether the parts that `read` reads stay the same while rules are tried.
    bool settled(const Access& read) const {
        return timing == Edit::Timing::on_commit || !changes(read);
    }

    std::vector<Part> shared_between_cells() const {
        std::vector<Part> parts = all.access.writes;
        std::erase_if(parts, [](Part part) {
            return part.kind == Part::Kind::tag || part.kind == Part::Kind::labels;
        });
        return parts;
    }

    std::vector<Vec2> shifts;
    Action all;
    bool centred = true;
    bool shuffled = false;
    Edit::Timing timing = Edit::Timing::on_commit;
};

}  // namespace tileloom::rules::acting
