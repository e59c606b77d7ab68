#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "problem.hpp"

namespace tileloom::wfc {

/// The steps that a walk can take on the map's current tiles.
struct WalkView {
    const Problem& problem;
    const Constraints::Walk& walk;
    const TileGrid& tiles;

    Exits exits_at(Point cell) const { return walk.exits[tiles[cell]]; }

    /// The cell on that side of `cell`, if both tiles have exits that face each other.
    std::optional<Point> step_from(Point cell, Side side) const {
        if ((exits_at(cell) & exit_to(side)) == 0) return {};
        const auto next = problem.beside(cell, step(side));
        return next && (exits_at(*next) & exit_to(opposite(side))) != 0 ? next : std::nullopt;
    }
};

/// A route between two walkable cells, none of whose steps can be taken yet.
struct WalkGap {
    std::vector<Point> cells;
    std::vector<Side> steps;  ///< From each cell to the next.
};

/// The connected components of a map's walkable cells, and the cheapest routes to join them.
class Connectivity {
public:
    struct Component {
        Point first;
        std::uint32_t size = 0;
        bool has_stop = false;
        bool is_shut_in = false;  ///< Set by `plan` if the limits allow no route to the main one.
    };

    /// If the job is stopped, here or in `plan`, the object must not be used again.
    explicit Connectivity(const WalkView& view);

    /// The components that must join the main one, which holds the first stop or else is largest.
    std::vector<Component> strays() const;
    /// A cell of the main component. There must be strays.
    Point main_cell() const { return components_[main_].first; }

    /// Finds gaps that would join all the strays, avoiding cells with `penalties`. Call it once.
    std::vector<WalkGap> plan(const Grid<std::uint8_t>& penalties, std::uint64_t seed);

private:
    class Planner;
    static constexpr std::uint32_t no_component = UINT32_MAX;

    bool is_stopped() const { return view_.problem.job.stop.stop_requested(); }
    void link_cells();
    void number_components();
    bool is_stray(std::uint32_t component) const {
        return component != main_ && (view_.walk.connected || components_[component].has_stop);
    }

    WalkView view_;
    Grid<std::uint32_t> component_of_;
    std::vector<Component> components_;
    std::uint32_t main_ = 0;
};

}  // namespace tileloom::wfc
