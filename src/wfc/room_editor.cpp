#include "room_editor.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

constexpr std::array<Point, 8> all_around{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

}  // namespace

RoomEditor::RoomEditor(RoomSite& site)
    : site_(site), palette_(site.problem.limits.palette()), zone_(site.tiles.size()) {
    const auto tiles_of = [&](Role role) -> TileList& {
        return tiles_of_role_[static_cast<std::size_t>(role)];
    };
    // An edit should dig no more than it must, so floor is picked only as a last resort.
    WeightTable shy_floor = palette_.weights[0];
    TileList usable = palette_.lists[0];
    for (std::size_t index = 0; index < site.floor.size(); ++index) {
        const auto tile = static_cast<TileIndex>(index);
        tiles_of(site.floor[tile] != 0 ? Role::floor : Role::solid).push_back(tile);
        tiles_of(Role::any).push_back(tile);
        if (site.floor[tile] != 0) shy_floor[tile] = (shy_floor[tile] + 1023) / 1024;
    }
    if (site.fill) {
        tiles_of(Role::fill) = {*site.fill};
        usable.push_back(*site.fill);  // Named by the user, so even with weight 0.
        sort_unique(usable);
    }
    for (std::size_t role = 0; role < tiles_of_role_.size(); ++role) {
        list_of_role_[role] = palette_.add(common_tiles(tiles_of_role_[role], usable));
    }
    shy_floor_weights_ = static_cast<std::uint32_t>(palette_.weights.size());
    palette_.weights.push_back(std::move(shy_floor));
    solver_ = PatchSolver::create(site.problem.rules, palette_);
}

bool RoomEditor::fill(const ClosedRoom& room) {
    static constexpr std::array<Remedy, 8> gentlest_first{
        {{Role::fill, Role::solid, 1},
         {Role::fill, Role::solid, 2},
         {Role::solid, Role::solid, 2},
         {Role::fill, Role::any, 3},
         {Role::solid, Role::solid, 3},
         {Role::solid, Role::any, 3},
         {Role::solid, Role::solid, fill_reach - 1},
         {Role::solid, Role::any, fill_reach - 1}}};
    add_to_zone(room);
    return apply_first(gentlest_first);
}

bool RoomEditor::open(const ClosedRoom& room) {
    static constexpr std::array<Remedy, 6> gentlest_first{{{Role::floor, Role::solid, 1},
                                                           {Role::floor, Role::any, 1},
                                                           {Role::floor, Role::any, 2},
                                                           {Role::floor, Role::any, 3},
                                                           {Role::floor, Role::any, 5},
                                                           {Role::floor, Role::any, 9}}};
    const auto passage = find_passage(room);
    if (!passage) return false;
    if (passage->empty()) return true;  // Another room's passage has already reached it.
    for (const Point cell : *passage) zone_.add(cell);
    return apply_first(gentlest_first);
}

std::optional<Point> RoomEditor::beside(Point cell, Point offset) const {
    const Point next = cell + offset;
    if (site_.tiles.bounds().contains(next)) return next;
    if (!site_.problem.wrap) return {};
    const Size size = site_.tiles.size();
    return wrapped(next, size);
}

void RoomEditor::add_to_zone(const ClosedRoom& room) {
    for (const Run& run : room.runs) {
        for (std::int32_t x = run.begin; x < run.end; ++x) zone_.add({x, run.y});
    }
}

/// Breadth first from the whole room, through cells that may become floor.
std::optional<std::vector<Point>> RoomEditor::find_passage(const ClosedRoom& room) {
    add_to_zone(room);
    const std::size_t room_size = zone_.size();
    std::vector<std::size_t> came_from(room_size);
    std::optional<std::size_t> last;
    for (std::size_t place = 0; place < zone_.size() && !last; ++place) {
        for (const Side side : all_sides) {
            const std::optional<Point> next = beside(zone_[place], step(side));
            if (!next || zone_.place_of(*next)) continue;
            if (is_floor(*next)) last = place;
            if (palette_.lists[list_for(Role::floor, *next)].empty()) continue;
            zone_.add(*next);
            came_from.push_back(place);
        }
    }
    std::vector<Point> passage;
    for (std::size_t place = last.value_or(0); place >= room_size; place = came_from[place]) {
        passage.push_back(zone_[place]);
    }
    zone_.clear();
    if (!last) return {};
    return passage;
}

/// The zone holds the cells to change. It grows ring by ring, as the remedies ask.
bool RoomEditor::apply_first(std::span<const Remedy> remedies) {
    const std::size_t core_size = zone_.size();
    std::size_t grown = 0;
    std::int32_t reach = 0;
    const bool applied = std::ranges::any_of(remedies, [&](const Remedy& remedy) {
        for (; reach < remedy.reach; ++reach) {
            for (const std::size_t end = zone_.size(); grown < end; ++grown) {
                for (const Point offset : all_around) {
                    if (const auto next = beside(zone_[grown], offset)) zone_.add(*next);
                }
            }
        }
        // With no fill tile, any solid one will do.
        const bool unnamed = remedy.core == Role::fill && !site_.fill;
        return apply({unnamed ? Role::solid : remedy.core, remedy.walls, reach}, core_size);
    });
    zone_.clear();
    return applied;
}

bool RoomEditor::apply(const Remedy& remedy, std::size_t core_size) {
    const Problem& problem = site_.problem;
    patch_.reset(zone_.size());
    for (CellIndex place = 0; place < patch_.size(); ++place) {
        const Point cell = zone_[place];
        Role outside_core = is_floor(cell) ? Role::floor : remedy.walls;
        // Such as the cells of a room that was filled just before.
        const bool is_gentlest_fill = remedy.core == Role::fill && remedy.reach == 1;
        if (is_gentlest_fill && site_.tiles[cell] == site_.fill) outside_core = Role::fill;
        patch_.limits.push_back(
            {place, list_for(place < core_size ? remedy.core : outside_core, cell)});
        const std::uint32_t weights = problem.limits.weights_at(cell);
        patch_.weights.push_back(weights != 0 ? weights : shy_floor_weights_);

        for (const Side side : all_sides) {
            const std::optional<Point> next = beside(cell, step(side));
            const auto neighbour = next ? zone_.place_of(*next) : std::nullopt;
            patch_.neighbours[place][side] = neighbour.value_or(patch_.size());
            if (next && !neighbour) patch_.anchors.push_back({place, side, site_.tiles[*next]});
        }
    }

    const Budget budget{problem.rules.scaled(4096) * problem.effort, 8};
    if (solver_->solve(patch_, {derive_seed(site_.seed, zone_[0]), budget}) != Outcome::solved) {
        return false;
    }
    solved_.resize(zone_.size());
    solver_->read(0, solved_);
    for (std::size_t place = 0; place < zone_.size(); ++place) {
        if (site_.floor[solved_[place]] != 0 && !is_floor(zone_[place])) site_.gained_floor = true;
        site_.tiles[zone_[place]] = solved_[place];
    }
    return true;
}

std::uint32_t RoomEditor::list_for(Role role, Point cell) {
    const auto role_index = static_cast<std::size_t>(role);
    const std::uint32_t own = site_.problem.limits.list_at(cell);
    if (own == 0) return list_of_role_[role_index];
    const auto [entry, is_new] = limited_lists_.try_emplace({role, own}, 0);
    if (is_new) {
        entry->second = palette_.add(common_tiles(tiles_of_role_[role_index], palette_.lists[own]));
    }
    return entry->second;
}

}  // namespace tileloom::wfc
