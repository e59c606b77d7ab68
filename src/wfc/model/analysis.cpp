#include <tileloom/wfc/analysis.hpp>

#include "search/patch_solver.hpp"

namespace tileloom::wfc {
namespace {

/// Tests whether a tile can stand in the middle of a square, within one budget for all tiles.
class PlacementTest {
public:
    explicit PlacementTest(const Adjacency& adjacency)
        : tables_(adjacency),
          solver_(PatchSolver::create(adjacency, tables_)),
          work_left_(static_cast<std::int64_t>(adjacency.scaled(100'000'000))) {
        patch_.reset({side, side}, {});
    }

    bool proved_impossible(TileIndex tile) {
        if (work_left_ < 0) return false;
        patch_.limits = {{patch_.size() / 2, tables_.add({tile})}};
        const Outcome outcome = solver_->solve(patch_, {tile, {20'000}, Method::exhaustive});
        work_left_ -= static_cast<std::int64_t>(solver_->waste()) + 10 * patch_.size();
        return outcome == Outcome::impossible;
    }

private:
    static constexpr std::int32_t side = 9;

    TileTables tables_;
    std::unique_ptr<PatchSolver> solver_;
    Patch patch_;
    std::int64_t work_left_;
};

}  // namespace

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
    PlacementTest placement(adjacency);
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
        if (analysis.unmatched.size() == unmatched_before && placement.proved_impossible(tile)) {
            analysis.unplaceable.push_back(tile);
        }
    }
    return analysis;
}

}  // namespace tileloom::wfc
