#include "mending/connectivity.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tileloom/core/disjoint_sets.hpp>
#include <tileloom/core/random.hpp>

namespace tileloom::wfc {

/// Dijkstra's search from all stray components at once. Each spreads until it is joined to the main
/// one.
class Connectivity::Planner {
public:
    Planner(Connectivity& connectivity, const Grid<std::uint8_t>& penalties, std::uint64_t seed)
        : connectivity_(connectivity),
          view_(connectivity.view_),
          penalties_(penalties),
          seed_(seed),
          came_by_(view_.problem.size),
          joined_(connectivity.components_.size()) {
        for (const TileList& list : view_.problem.limits.tables().lists) {
            Exits& exits = exits_of_list_.emplace_back();
            for (const TileIndex tile : list) exits |= view_.walk.exits[tile];
        }
    }

    std::vector<WalkGap> run() {
        start();
        for (std::uint64_t cost = 0; waiting_ > 0 && apart_ > 0; ++cost) {
            std::vector<Move> moves = std::exchange(moves_[cost % moves_.size()], {});
            waiting_ -= moves.size();
            std::ranges::sort(moves);
            for (const Move move : moves) {
                if (connectivity_.is_stopped()) return {};
                take(move, cost);
            }
        }
        for (std::uint32_t index = 0; Component & component : connectivity_.components_)
            component.is_shut_in = !has_met_main(index++);
        return std::move(gaps_);
    }

private:
    static constexpr std::uint32_t new_step_cost = 8;
    /// Few tile sets can draw a route that zigzags.
    static constexpr std::uint32_t bend_cost = 6;

    static constexpr std::uint32_t random_costs = 3;
    static constexpr std::uint32_t dearest_step =
        new_step_cost + 2 * UINT8_MAX + random_costs + bend_cost;

    /// A step out of a cell: the cell's index times 4, plus the side. The lowest wins a tie.
    using Move = std::uint32_t;

    /// Queues the strays' first moves. From here on, `owners_` says which component reached a cell.
    void start() {
        apart_ = connectivity_.strays().size();
        for (std::uint32_t& component : owners_.cells()) {
            if (component != no_component && component != connectivity_.main_ &&
                !connectivity_.is_stray(component))
                component = no_component;
        }
        for (Point cell; cell.y < owners_.size().height && !connectivity_.is_stopped(); ++cell.y) {
            for (cell.x = 0; cell.x < owners_.size().width; ++cell.x) {
                if (owners_[cell] != no_component && owners_[cell] != connectivity_.main_)
                    queue_moves(cell, 0);
            }
        }
    }

    bool could_leave(Point cell, Side side) const {
        return (exits_of_list_[view_.problem.limits.list_at(cell)] & exit_to(side)) != 0;
    }

    void queue_moves(Point cell, std::uint64_t cost) {
        const auto index = static_cast<Move>(cell.y * owners_.size().width + cell.x);
        for (const Side side : all_sides) {
            const auto next = view_.problem.beside(cell, step(side));
            if (!next || owners_[*next] == owners_[cell]) continue;
            if (!could_leave(cell, side) || !could_leave(*next, opposite(side))) continue;
            std::uint64_t price = 1;
            if (!view_.step_from(cell, side)) {
                price = new_step_cost + penalties_[cell] + penalties_[*next] +
                        derive_seed(seed_, *next) % random_costs;
                if (came_by_[cell].value_or(side) != side) price += bend_cost;
            }
            moves_[(cost + price) % moves_.size()].push_back(4 * index + side);
            ++waiting_;
        }
    }

    void take(Move move, std::uint64_t cost) {
        const Point from = position_of(move / 4, owners_.size());
        const Side side = all_sides[move % 4];
        const Point to = *view_.problem.beside(from, step(side));
        if (owners_[to] == owners_[from] || has_met_main(owners_[from])) return;
        if (owners_[to] == no_component) {
            owners_[to] = owners_[from];
            came_by_[to] = side;
            queue_moves(to, cost);
        } else if (joined_.unite(owners_[from], owners_[to])) {
            --apart_;
            add_way(from, side, to);
        }
    }

    bool has_met_main(std::uint32_t component) {
        return joined_.find(component) == joined_.find(connectivity_.main_);
    }

    /// Returns the steps from `cell` back to its component, and moves `cell` there.
    std::vector<Side> steps_home(Point& cell) const {
        std::vector<Side> steps;
        while (const auto came_by = came_by_[cell]) {
            steps.push_back(opposite(*came_by));
            cell = *view_.problem.beside(cell, step(steps.back()));
        }
        return steps;
    }

    void add_way(Point cell, Side across, Point other) {
        std::vector<Side> steps = steps_home(cell);
        std::ranges::reverse(steps);
        std::ranges::transform(steps, steps.begin(), opposite);
        steps.push_back(across);
        for (const Side side : steps_home(other)) steps.push_back(side);

        WalkGap gap{{cell}};
        for (const Side side : steps) {
            const bool is_open = view_.step_from(cell, side).has_value();
            cell = *view_.problem.beside(cell, step(side));
            if (is_open && !gap.steps.empty()) gaps_.push_back(gap);
            if (is_open) gap = {};
            if (!is_open) gap.steps.push_back(side);
            gap.cells.push_back(cell);
        }
        if (!gap.steps.empty()) gaps_.push_back(std::move(gap));
    }

    Connectivity& connectivity_;
    const WalkView& view_;
    const Grid<std::uint8_t>& penalties_;
    std::uint64_t seed_;
    Grid<std::uint32_t>& owners_ = connectivity_.component_of_;
    Grid<std::optional<Side>> came_by_;  ///< The last step into each cell that was reached.
    DisjointSets joined_;
    std::vector<Exits> exits_of_list_;  ///< By tile list: the exits that any of its tiles has.
    /// A bucket queue by cost, in a ring that is longer than the dearest step.
    std::array<std::vector<Move>, std::bit_ceil(dearest_step)> moves_;
    std::size_t waiting_ = 0;
    std::size_t apart_ = 0;  ///< The joins that are still to be made.
    std::vector<WalkGap> gaps_;
};

Connectivity::Connectivity(const WalkView& view)
    : view_(view), component_of_(view.problem.size, no_component) {
    link_cells();
    number_components();
    if (is_stopped()) return;
    // The limits keep every stop walkable.
    for (const Point stop : view.walk.stops) {
        Component& component = components_[component_of_[stop]];
        if (!std::exchange(component.has_stop, true)) component.first = stop;
    }
    const auto largest = std::ranges::max_element(components_, {}, &Component::size);
    main_ = view.walk.stops.empty() ? static_cast<std::uint32_t>(largest - components_.begin())
                                    : component_of_[view.walk.stops.front()];
}

/// Union-find: links each walkable cell to an earlier cell of its component, or to itself. This
/// reads the map row by row, where a flood fill would jump about in memory.
void Connectivity::link_cells() {
    const Size size = component_of_.size();
    const std::span<std::uint32_t> links = component_of_.cells();
    const auto index_of = [&](Point cell) {
        return static_cast<CellIndex>(cell.y * size.width + cell.x);
    };
    const auto first_of = [&](CellIndex index) {
        while (links[index] != index) index = links[index] = links[links[index]];
        return index;
    };
    const auto join = [&](Point cell, Side side) {
        const std::optional<Point> next = view_.step_from(cell, side);
        if (!next) return;
        const CellIndex a = first_of(index_of(cell));
        const CellIndex b = first_of(index_of(*next));
        links[std::max(a, b)] = std::min(a, b);
    };
    for (Point cell; cell.y < size.height; ++cell.y) {
        if (is_stopped()) return;
        for (cell.x = 0; cell.x < size.width; ++cell.x) {
            if (view_.exits_at(cell) == 0) continue;
            component_of_[cell] = index_of(cell);
            if (cell.x > 0) join(cell, Side::left);
            if (cell.y > 0) join(cell, Side::up);
            if (cell.x + 1 == size.width) join(cell, Side::right);
            if (cell.y + 1 == size.height) join(cell, Side::down);
        }
    }
}

/// Replaces each link by the number of its component.
void Connectivity::number_components() {
    const std::span<std::uint32_t> links = component_of_.cells();
    for (CellIndex index = 0; index < links.size() && !is_stopped(); ++index) {
        std::uint32_t& entry = links[index];
        if (entry == no_component) continue;
        if (entry == index) {
            entry = static_cast<std::uint32_t>(components_.size());
            components_.push_back({position_of(index, component_of_.size())});
        } else {
            entry = links[entry];
        }
        ++components_[entry].size;
    }
}

std::vector<Connectivity::Component> Connectivity::strays() const {
    std::vector<Component> found;
    for (std::uint32_t component = 0; component < components_.size(); ++component) {
        if (is_stray(component)) found.push_back(components_[component]);
    }
    return found;
}

std::vector<WalkGap> Connectivity::plan(const Grid<std::uint8_t>& penalties, std::uint64_t seed) {
    return Planner(*this, penalties, seed).run();
}

}  // namespace tileloom::wfc
