#include "mending/map_editor.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

constexpr Budget edit_budget{.fixed = 1024, .per_cell = 8};
constexpr std::int32_t widest_edit = 12;
constexpr CellIndex not_walkable = UINT32_MAX;

}  // namespace

template <typename Test>
std::uint32_t MapEditor::list_where(Test test) {
    return lists_.of(tiles_where(problem_.adjacency.tile_count(), test));
}

MapEditor::MapEditor(const Problem& problem, const Constraints& constraints, TileGrid& tiles)
    : problem_(problem),
      constraints_(constraints),
      tiles_(tiles),
      tables_(problem.limits.tables()),
      lists_(tables_),
      solver_(PatchSolver::create(problem.adjacency, tables_)),
      cells_(problem.size) {
    for (const Constraints::Count& count : constraints.counts) {
        CountState& state =
            counts_.emplace_back(CountState{std::vector<bool>(problem.adjacency.tile_count())});
        for (const TileIndex tile : count.tiles) state.has[tile] = true;
        state.counted_tiles =
            list_where([&](TileIndex tile) { return static_cast<bool>(state.has[tile]); });
        state.other_tiles = list_where([&](TileIndex tile) { return !state.has[tile]; });
        for (const TileIndex tile : tiles.cells()) state.total += state.has[tile] ? 1 : 0;
    }
    for (const Constraints::Walk& walk : constraints.walks) {
        WalkLists& lists = walks_.emplace_back();
        if (!walk.stops.empty()) lists.is_stop.resize(tiles.cells().size());
        for (const Point stop : walk.stops) lists.is_stop[index_of(stop)] = true;
        lists.walls = list_where([&](TileIndex tile) { return walk.exits[tile] == 0; });
        for (std::size_t exits = 0; exits < lists.with_exits.size(); ++exits) {
            lists.with_exits[exits] = list_where([&](TileIndex tile) {
                return walk.exits[tile] != 0 && (walk.exits[tile] & exits) == exits;
            });
        }
    }
}

bool MapEditor::could_hold(std::size_t count, Point cell, bool counted) {
    const CountState& state = counts_[count];
    return !lists_.is_empty(lists_.intersect(problem_.limits.list_at(cell),
                                             counted ? state.counted_tiles : state.other_tiles));
}

bool MapEditor::make_hold(std::size_t count, Point cell, bool counted) {
    const CountState& state = counts_[count];
    return try_widening({{{cell, counted ? state.counted_tiles : state.other_tiles}}, true});
}

bool MapEditor::bridge(std::size_t walk, const WalkGap& gap) {
    Edit edit{.gap = &gap, .walk = walk};
    for (std::size_t index = 0; index < gap.cells.size(); ++index) {
        Exits exits = index < gap.steps.size() ? exit_to(gap.steps[index]) : 0;
        if (index > 0) exits |= exit_to(opposite(gap.steps[index - 1]));
        edit.demands.push_back({gap.cells[index], walks_[walk].with_exits[exits]});
    }
    if (try_widening(edit)) return true;

    // The tiles may not allow that exact route, so demand only its ends and let the solver choose.
    const std::uint32_t any_tile = list_where([](TileIndex) { return true; });
    for (Demand& demand : edit.demands) demand.list = any_tile;
    edit.demands.front().list = edit.demands.back().list = walks_[walk].with_exits[0];
    return try_widening(edit);
}

bool MapEditor::erase(std::size_t walk, const Connectivity::Component& component) {
    const WalkView now = view(walk);
    cells_.clear();
    cells_.add(component.first);
    for (CellIndex next = 0; next < cells_.size() && cells_.size() <= component.size; ++next) {
        for (const Side side : all_sides) {
            if (const auto cell = now.step_from(cells_[next], side)) cells_.add(*cell);
        }
    }
    if (cells_.size() != component.size || now.exits_at(component.first) == 0) return false;
    Edit edit;
    for (CellIndex index = 0; index < cells_.size(); ++index)
        edit.demands.push_back({cells_[index], walks_[walk].walls});
    return try_widening(edit);
}

bool MapEditor::try_widening(const Edit& edit) {
    const auto later = static_cast<std::int32_t>(round_);
    for (const std::int32_t radius : {1, 2, 4 + later % (widest_edit - 3)}) {
        for (const Keep keep : {Keep::ways_and_walls, Keep::ways, Keep::nothing}) {
            if (keep == Keep::ways_and_walls && walks_.empty()) continue;
            if (problem_.job.stop.stop_requested()) return false;
            if (try_edit(edit, keep, radius)) return true;
            waste_ += patch_.size();
        }
    }
    return false;
}

bool MapEditor::try_edit(const Edit& edit, Keep keep, std::int32_t radius) {
    choose_cells(edit, radius);
    if (!build_patch(edit, keep)) return false;
    const std::uint64_t seed = derive_seed(derive_seed(problem_.seed, "edit"), attempts_++);
    const Outcome outcome = solver_->solve(patch_, {seed, edit_budget, Method::careful_repair});
    waste_ += solver_->waste();
    if (outcome != Outcome::solved) return false;
    TileList solved(patch_.size());
    solver_->read(0, solved);
    return adopt_if_better(edit, solved);
}

void MapEditor::choose_cells(const Edit& edit, std::int32_t radius) {
    cells_.clear();
    for (const Demand& demand : edit.demands) cells_.add(demand.cell);
    demanded_ = cells_.size();
    const auto spread = [&](std::initializer_list<Side> sides) {
        const CellIndex end = cells_.size();
        for (CellIndex index = 0; index < end; ++index) {
            for (const Side side : sides) {
                if (const auto cell = problem_.beside(cells_[index], step(side))) cells_.add(*cell);
            }
        }
    };
    for (std::int32_t ring = 0; ring < radius; ++ring) {
        spread({Side::left, Side::right});
        spread({Side::up, Side::down});
    }
    patch_.reset(cells_.size());
    spread({Side::up, Side::right, Side::down, Side::left});
}

std::uint32_t MapEditor::list_keeping(Point cell, std::uint32_t list, Keep keep) {
    for (std::size_t count = 0; count < counts_.size(); ++count) {
        const CountState& state = counts_[count];
        const Constraints::Count& wanted = constraints_.counts[count];
        if (!state.has[tiles_[cell]]) {
            if (state.total >= wanted.most) list = lists_.intersect(list, state.other_tiles);
        } else if (state.total <= wanted.least) {
            list = lists_.intersect(list, state.counted_tiles);
        }
    }
    for (std::size_t walk = 0; walk < walks_.size(); ++walk) {
        const WalkView now = view(walk);
        Exits in_use = 0;
        for (const Side side : all_sides) {
            const auto next = now.step_from(cell, side);
            if (next && cells_.place_of(*next).value_or(demanded_) >= demanded_)
                in_use |= exit_to(side);
        }
        if (now.exits_at(cell) != 0) {
            list = lists_.intersect(list, walks_[walk].with_exits[in_use]);
        } else if (keep == Keep::ways_and_walls) {
            list = lists_.intersect(list, walks_[walk].walls);
        }
    }
    return list;
}

bool MapEditor::build_patch(const Edit& edit, Keep keep) {
    std::vector<std::uint32_t> lists(patch_.size());
    if (problem_.limits.has_weights()) patch_.weights.resize(patch_.size());
    for (CellIndex index = 0; index < patch_.size(); ++index) {
        const Point cell = cells_[index];
        lists[index] = problem_.limits.list_at(cell);
        if (index >= demanded_ && keep != Keep::nothing)
            lists[index] = list_keeping(cell, lists[index], keep);
        if (!patch_.weights.empty()) patch_.weights[index] = problem_.limits.weights_at(cell);
        for (const Side side : all_sides) {
            const auto next = problem_.beside(cell, step(side));
            const CellIndex place = next ? *cells_.place_of(*next) : patch_.size();
            patch_.neighbours[index][side] = std::min(place, patch_.size());
            if (next && place >= patch_.size())
                patch_.anchors.push_back({index, side, tiles_[*next]});
        }
    }
    for (const Demand& demand : edit.demands) {
        std::uint32_t& list = lists[*cells_.place_of(demand.cell)];
        list = lists_.intersect(list, demand.list);
    }
    for (CellIndex index = 0; index < patch_.size(); ++index) {
        if (lists_.is_empty(lists[index])) return false;
        if (lists[index] != 0) patch_.limits.push_back({index, lists[index]});
    }
    return true;
}

/// Labels each of `cells_` with the highest index in its component, looking only at `cells_`. A
/// component that reaches the rim therefore has a label past the patch.
std::vector<CellIndex> MapEditor::local_components(std::size_t walk) const {
    const WalkView now = view(walk);
    std::vector<CellIndex> components(cells_.size(), not_walkable);
    std::vector<CellIndex> pending;
    for (CellIndex last = cells_.size(); last-- > 0;) {
        if (components[last] != not_walkable || now.exits_at(cells_[last]) == 0) continue;
        components[last] = last;
        for (pending = {last}; !pending.empty();) {
            const Point cell = cells_[pending.back()];
            pending.pop_back();
            for (const Side side : all_sides) {
                const auto next = now.step_from(cell, side);
                const auto place = next ? cells_.place_of(*next) : std::nullopt;
                if (place && std::exchange(components[*place], last) == not_walkable)
                    pending.push_back(*place);
            }
        }
    }
    return components;
}

/// Whether the cells that were joined within `cells_` are still joined. If so, no route on the
/// whole map was cut.
bool MapEditor::keeps_ways(const Edit& edit, std::size_t walk,
                           const std::vector<CellIndex>& before) const {
    const std::vector<CellIndex> after = local_components(walk);
    std::vector<CellIndex> became(cells_.size(), not_walkable);
    const auto stays_joined = [&](CellIndex place) {
        if (before[place] == not_walkable) return true;
        CellIndex& component = became[before[place]];
        if (component == not_walkable) component = after[place];
        return component == after[place];
    };
    for (CellIndex place = patch_.size(); place < cells_.size(); ++place) {
        if (!stays_joined(place)) return false;
    }
    const std::vector<bool>& is_stop = walks_[walk].is_stop;
    for (CellIndex place = 0; place < patch_.size() && !is_stop.empty(); ++place) {
        if (is_stop[index_of(cells_[place])] && !stays_joined(place)) return false;
    }
    std::int64_t pockets_allowed = 0;
    if (edit.gap != nullptr && edit.walk == walk) {
        const CellIndex from = *cells_.place_of(edit.gap->cells.front());
        const CellIndex to = *cells_.place_of(edit.gap->cells.back());
        if (!stays_joined(from) || !stays_joined(to) || after[from] != after[to]) return false;
        // A long bridge seldom leaves no isolated pockets, and those are easier to join later.
        pockets_allowed = std::ssize(edit.gap->steps) / 6;
    }
    for (CellIndex place = 0; place < patch_.size(); ++place)
        pockets_allowed += (before[place] == place ? 1 : 0) - (after[place] == place ? 1 : 0);
    return pockets_allowed >= 0 || !constraints_.walks[walk].connected;
}

bool MapEditor::adopt_if_better(const Edit& edit, TileList& solved) {
    std::vector<std::vector<CellIndex>> components;
    components.reserve(walks_.size());
    for (std::size_t walk = 0; walk < walks_.size(); ++walk)
        components.push_back(local_components(walk));
    const std::uint64_t off_before = miscount();
    swap_in(solved);

    bool better =
        edit.is_for_count ? miscount() < off_before : miscount() <= off_before || round_ % 2 == 1;
    for (std::size_t walk = 0; better && walk < walks_.size(); ++walk)
        better = keeps_ways(edit, walk, components[walk]);
    if (!better) swap_in(solved);
    return better;
}

void MapEditor::swap_in(TileList& tiles) {
    for (CellIndex index = 0; index < tiles.size(); ++index) {
        TileIndex& placed = tiles_[cells_[index]];
        for (CountState& state : counts_)
            state.total += (state.has[tiles[index]] ? 1 : 0) - (state.has[placed] ? 1 : 0);
        std::swap(placed, tiles[index]);
    }
}

std::uint64_t MapEditor::miscount() const {
    std::uint64_t off = 0;
    for (std::size_t count = 0; count < counts_.size(); ++count) off += miscount(count);
    return off;
}

}  // namespace tileloom::wfc
