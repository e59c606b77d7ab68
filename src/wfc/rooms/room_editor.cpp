#include "rooms/room_editor.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

constexpr std::array<Point, 8> all_around{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

}  // namespace

RoomEditor::RoomEditor(RoomMap& map)
    : map_(map), tables_(map.problem.limits.tables()), cells_(map.tiles.size()) {
    std::array<TileList, 4> tiles_of_role;
    const auto tiles_of = [&](Role role) -> TileList& {
        return tiles_of_role[static_cast<std::size_t>(role)];
    };
    // An edit should dig no more than it must, so floor is picked only as a last resort.
    WeightTable rare_floor = tables_.weights[0];
    TileList usable = tables_.lists[0];
    for (std::size_t index = 0; index < map.floor.size(); ++index) {
        const auto tile = static_cast<TileIndex>(index);
        tiles_of(map.floor[tile] != 0 ? Role::floor : Role::solid).push_back(tile);
        tiles_of(Role::any).push_back(tile);
        if (map.floor[tile] != 0) rare_floor[tile] = (rare_floor[tile] + 1023) / 1024;
    }
    if (map.fill) {
        tiles_of(Role::fill) = {*map.fill};
        usable.push_back(*map.fill);  // The user named the tile, so weight 0 is no bar.
        sort_unique(usable);
    }
    for (std::size_t role = 0; role < tiles_of_role.size(); ++role) {
        all_of_role_[role] = lists_.of(tiles_of_role[role]);
        usable_of_role_[role] = lists_.of(common_tiles(tiles_of_role[role], usable));
    }
    rare_floor_weights_ = static_cast<std::uint32_t>(tables_.weights.size());
    tables_.weights.push_back(std::move(rare_floor));
    solver_ = PatchSolver::create(map.problem.adjacency, tables_);
}

bool RoomEditor::fill(const ClosedRoom& room) {
    static constexpr std::array<Fix, 8> gentlest_first{{{Role::fill, Role::solid, 1},
                                                        {Role::fill, Role::solid, 2},
                                                        {Role::solid, Role::solid, 2},
                                                        {Role::fill, Role::any, 3},
                                                        {Role::solid, Role::solid, 3},
                                                        {Role::solid, Role::any, 3},
                                                        {Role::solid, Role::solid, fill_reach - 1},
                                                        {Role::solid, Role::any, fill_reach - 1}}};
    add_cells(room);
    return apply_first(gentlest_first);
}

bool RoomEditor::open(const ClosedRoom& room) {
    static constexpr std::array<Fix, 6> gentlest_first{{{Role::floor, Role::solid, 1},
                                                        {Role::floor, Role::any, 1},
                                                        {Role::floor, Role::any, 2},
                                                        {Role::floor, Role::any, 3},
                                                        {Role::floor, Role::any, 5},
                                                        {Role::floor, Role::any, 9}}};
    const auto passage = find_passage(room);
    if (!passage) return false;
    if (passage->empty()) return true;  // Another room's passage reached this room.
    for (const Point cell : *passage) cells_.add(cell);
    return apply_first(gentlest_first);
}

void RoomEditor::add_cells(const ClosedRoom& room) {
    for (const Run& run : room.runs) {
        for (std::int32_t x = run.begin; x < run.end; ++x) cells_.add({x, run.y});
    }
}

/// Finds the shortest passage to other floor, through cells that may become floor.
std::optional<std::vector<Point>> RoomEditor::find_passage(const ClosedRoom& room) {
    add_cells(room);
    const std::size_t room_size = cells_.size();
    std::vector<std::size_t> came_from(room_size);
    std::optional<std::size_t> last;
    for (std::size_t place = 0; place < cells_.size() && !last; ++place) {
        for (const Side side : all_sides) {
            const std::optional<Point> next = map_.problem.beside(cells_[place], step(side));
            if (!next || cells_.place_of(*next)) continue;
            if (is_floor(*next)) last = place;
            if (tables_.lists[list_for(Role::floor, *next)].empty()) continue;
            cells_.add(*next);
            came_from.push_back(place);
        }
    }
    std::vector<Point> passage;
    for (std::size_t place = last.value_or(0); place >= room_size; place = came_from[place]) {
        passage.push_back(cells_[place]);
    }
    cells_.clear();
    if (!last) return {};
    return passage;
}

/// Tries the fixes in order. `cells_` starts as the cells to change, and grows to each fix's reach.
bool RoomEditor::apply_first(std::span<const Fix> fixes) {
    const std::size_t core_size = cells_.size();
    std::size_t grown = 0;
    std::int32_t reach = 0;
    const bool applied = std::ranges::any_of(fixes, [&](const Fix& fix) {
        for (; reach < fix.reach; ++reach) {
            for (const std::size_t end = cells_.size(); grown < end; ++grown) {
                for (const Point offset : all_around) {
                    if (const auto next = map_.problem.beside(cells_[grown], offset))
                        cells_.add(*next);
                }
            }
        }
        // With no fill tile, any solid one will do.
        const bool unnamed = fix.core == Role::fill && !map_.fill;
        return apply({unnamed ? Role::solid : fix.core, fix.walls, reach}, core_size);
    });
    cells_.clear();
    return applied;
}

bool RoomEditor::apply(const Fix& fix, std::size_t core_size) {
    const Problem& problem = map_.problem;
    patch_.reset(cells_.size());
    for (CellIndex place = 0; place < patch_.size(); ++place) {
        const Point cell = cells_[place];
        Role outside_core = is_floor(cell) ? Role::floor : fix.walls;
        // Keep fill tiles as they are, such as those of a room that was filled just before.
        const bool is_gentlest_fill = fix.core == Role::fill && fix.reach == 1;
        if (is_gentlest_fill && map_.tiles[cell] == map_.fill) outside_core = Role::fill;
        patch_.limits.push_back(
            {place, list_for(place < core_size ? fix.core : outside_core, cell)});
        const std::uint32_t weights = problem.limits.weights_at(cell);
        patch_.weights.push_back(weights != 0 ? weights : rare_floor_weights_);

        for (const Side side : all_sides) {
            const std::optional<Point> next = problem.beside(cell, step(side));
            const auto neighbour = next ? cells_.place_of(*next) : std::nullopt;
            patch_.neighbours[place][side] = neighbour.value_or(patch_.size());
            if (next && !neighbour) patch_.anchors.push_back({place, side, map_.tiles[*next]});
        }
    }

    const Budget budget{problem.adjacency.scaled(4096) * problem.effort, 8};
    if (solver_->solve(patch_, {derive_seed(map_.seed, cells_[0]), budget}) != Outcome::solved) {
        return false;
    }
    solved_.resize(cells_.size());
    solver_->read(0, solved_);
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        if (map_.floor[solved_[place]] != 0 && !is_floor(cells_[place])) map_.gained_floor = true;
        map_.tiles[cells_[place]] = solved_[place];
    }
    return true;
}

std::uint32_t RoomEditor::list_for(Role role, Point cell) {
    const auto role_index = static_cast<std::size_t>(role);
    const std::uint32_t own = map_.problem.limits.list_at(cell);
    return own == 0 ? usable_of_role_[role_index] : lists_.intersect(all_of_role_[role_index], own);
}

}  // namespace tileloom::wfc
