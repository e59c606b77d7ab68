#include <tileloom/wfc/analysis.hpp>

#include "search/patch_solver.hpp"

namespace tileloom::wfc {

TileList tiles_beside(const RuleSet& rules, std::span<const TileIndex> tiles, Side side) {
    std::vector<bool> fits(rules.tile_count());
    for (const TileIndex tile : tiles) {
        for (const TileIndex other : rules.neighbours(tile, side)) fits[other] = true;
    }
    return tiles_where(fits.size(), [&](TileIndex tile) -> bool { return fits[tile]; });
}

std::optional<MissingCorner> find_missing_corner(const RuleSet& rules, TileIndex tile) {
    const auto usable_beside = [&](const TileList& tiles, Side side) {
        TileList all = tiles_beside(rules, tiles, side);
        std::erase_if(all, [&](TileIndex one) { return rules.weight(one) == 0; });
        return all;
    };
    const auto heaviest = [&](const TileList& tiles) {
        return std::ranges::max(tiles, {}, [&](TileIndex one) { return rules.weight(one); });
    };
    for (const Side side : all_sides) {
        const Side next = all_sides[(side + 1) % 4];
        const TileList first = usable_beside({tile}, side);
        const TileList second = usable_beside({tile}, next);
        if (!first.empty() && !second.empty() &&
            common_tiles(usable_beside(first, next), usable_beside(second, side)).empty())
            return MissingCorner{side, heaviest(first), heaviest(second)};
    }
    return {};
}

Analysis analyse(const RuleSet& rules) {
    const Adjacency& adjacency = Adjacency::of(rules);
    TileTables tables(adjacency);
    const auto solver = PatchSolver::create(adjacency, tables);
    // Each tile is tried in the middle of a square, within one budget for all tiles.
    constexpr Size square{9, 9};
    Patch patch;
    patch.reset(square, {});
    auto work_left = static_cast<std::int64_t>(adjacency.scaled(100'000'000));

    Analysis analysis;
    for (std::size_t index = 0; index < adjacency.tile_count(); ++index) {
        const auto tile = static_cast<TileIndex>(index);
        const std::size_t unmatched_before = analysis.unmatched.size();
        for (const Side side : all_sides) {
            const SideTable& table = adjacency.sides[side];
            if (table.partners_of_face[table.face_of_tile[tile]].empty()) {
                analysis.unmatched.push_back({tile, side});
            }
        }
        if (analysis.unmatched.size() != unmatched_before || work_left < 0) continue;
        patch.limits = {{patch.size() / 2, tables.add({tile})}};
        const Outcome outcome = solver->solve(patch, {tile, {20'000}, Method::exhaustive});
        work_left -= static_cast<std::int64_t>(solver->waste()) + 10 * patch.size();
        if (outcome == Outcome::impossible) analysis.unplaceable.push_back(tile);
    }
    return analysis;
}

}  // namespace tileloom::wfc
