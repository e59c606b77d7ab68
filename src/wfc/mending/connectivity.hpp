#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "problem.hpp"

namespace tileloom::wfc {

/// Where one can go on a map as it is now.
struct WalkView {
    const Problem& problem;
    const Constraints::Walk& walk;
    const TileGrid& tiles;

    Exits exits_at(Point cell) const { return walk.exits[tiles[cell]]; }

    /// The cell that one step that way reaches, if both tiles let it.
    std::optional<Point> step_from(Point cell, Side side) const {
        if ((exits_at(cell) & exit_to(side)) == 0) return {};
        const auto next = problem.beside(cell, step(side));
        return next && (exits_at(*next) & exit_to(opposite(side))) != 0 ? next : std::nullopt;
    }
};

/// Cells from one walkable cell to another, with no step between them that can be taken yet.
struct WalkGap {
    std::vector<Point> cells;
    std::vector<Side> steps;  ///< From each cell to the next.
};

/// The components into which a map's walkable cells fall, and the cheapest ways to join them.
class Connectivity {
public:
    struct Component {
        Point first;
        std::uint32_t size = 0;
        bool has_stop = false;
        bool is_shut_in = false;  ///< After `plan`: the limits leave no way to the main component.
    };

    /// If the job is stopped, here or in `plan`, it must not be used any further.
    explicit Connectivity(const WalkView& view);

    /// Those that must be joined to the main component: that of the first stop, or else the
    /// largest.
    std::vector<Component> strays() const;
    /// A cell of the main component. There must be strays.
    Point main_cell() const { return components_[main_].first; }

    /// Gaps that would join them all, avoiding cells by their `tolls`. Call it once.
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
