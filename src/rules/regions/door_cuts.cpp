#include "regions/door_cuts.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "regions/region_map.hpp"

namespace tileloom::rules {
namespace {

/// Finds the doorways in reading order, each facing right or down.
std::vector<Doorway> find_doorways(const Mask& over, const Mask& allowed) {
    const Rect area = over.area();
    std::vector<Doorway> doorways;
    for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
        for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
            if ((over[cell] & allowed[cell]) == 0) continue;
            if (const auto onward = passage_at(over, cell)) doorways.push_back({cell, *onward});
        }
    }
    return doorways;
}

RegionMap chambers_between(const std::vector<Doorway>& doorways, const Mask& over, const Job& job) {
    Mask rest = over.copy();
    for (const Doorway& doorway : doorways) rest[doorway.cell] = 0;
    return {rest, job};
}

/// The level as a graph: doorways are edges, and the chambers between them are nodes. By Menger's
/// theorem, a smallest cut has one door for each way to the goal that shares no door with another.
class ChamberGraph {
public:
    ChamberGraph(const Mask& over, const Mask& allowed, const Job& job)
        : job_(job),
          doorways_(find_doorways(over, allowed)),
          chambers_(chambers_between(doorways_, over, job)),
          room_(2 * doorways_.size(), 1) {
        link_nodes();
    }

    std::vector<DoorCut> cuts(Point start, Point goal, std::size_t most_doors) && {
        if (job_.stop.stop_requested()) return {};
        split({chambers_.at(start)}, {chambers_.at(goal)}, 0, most_doors);
        return std::move(cuts_);
    }

private:
    /// Doorway `d` is arc 2d onward and arc 2d + 1 back.
    using Arc = std::uint32_t;
    using Nodes = std::vector<std::uint32_t>;
    static constexpr Arc no_arc = UINT32_MAX;

    std::uint32_t tail(Arc arc) const { return heads_[arc ^ 1]; }
    std::span<const Arc> arcs_from(std::uint32_t node) const {
        return {arcs_.data() + first_arcs_[node], arcs_.data() + first_arcs_[node + 1]};
    }

    /// Two doorways in a row meet in a node of their own, which is numbered after the second.
    std::uint32_t node_at(Point cell, Point second_doorway) const {
        if (const std::uint32_t chamber = chambers_.at(cell); chamber != RegionMap::none)
            return chamber;
        const auto second = std::ranges::lower_bound(
            doorways_, std::pair(second_doorway.y, second_doorway.x), {},
            [](const Doorway& doorway) { return std::pair(doorway.cell.y, doorway.cell.x); });
        return chambers_.count() + static_cast<std::uint32_t>(second - doorways_.begin());
    }

    void link_nodes() {
        if (job_.stop.stop_requested()) return;
        heads_.reserve(room_.size());
        for (const Doorway& doorway : doorways_) {
            const Point ahead = doorway.cell + step(doorway.onward);
            heads_.push_back(node_at(ahead, ahead));
            heads_.push_back(node_at(doorway.cell - step(doorway.onward), doorway.cell));
        }
        const std::size_t nodes = chambers_.count() + doorways_.size();
        first_arcs_.resize(nodes + 1);
        for (const std::uint32_t node : heads_) ++first_arcs_[node];
        std::partial_sum(first_arcs_.begin(), first_arcs_.end(), first_arcs_.begin());
        arcs_.resize(heads_.size());
        for (Arc arc = 0; arc < heads_.size(); ++arc) arcs_[--first_arcs_[tail(arc)]] = arc;
        entered_by_.resize(nodes);
        is_seen_.resize(nodes);
    }

    /// Searches along arcs with spare capacity, and returns the first of `sinks` that it finds.
    std::optional<std::uint32_t> search(const Nodes& sources, const Nodes& sinks) {
        for (const std::uint32_t node : seen_) is_seen_[node] = 0;
        seen_.clear();
        const auto enter = [&](std::uint32_t node, Arc arc) {
            if (is_seen_[node] != 0) return;
            is_seen_[node] = 1;
            entered_by_[node] = arc;
            seen_.push_back(node);
        };
        for (const std::uint32_t node : sources) enter(node, no_arc);
        for (std::size_t done = 0; done != seen_.size();) {
            const std::uint32_t node = seen_[done++];
            if (std::ranges::find(sinks, node) != sinks.end()) return node;
            for (const Arc arc : arcs_from(node)) {
                if (room_[arc] > 0) enter(heads_[arc], arc);
            }
        }
        return std::nullopt;
    }

    void add_way_to(std::uint32_t node) {
        for (Arc arc = entered_by_[node]; arc != no_arc; arc = entered_by_[tail(arc)]) {
            --room_[arc];
            ++room_[arc ^ 1];
        }
    }

    /// Closes the arcs at which a search ended, both ways, and returns them.
    std::vector<Arc> close_frontier() {
        std::vector<Arc> frontier;
        for (const std::uint32_t node : seen_) {
            for (const Arc arc : arcs_from(node)) {
                if (is_seen_[heads_[arc]] != 0 || room_[arc ^ 1] == 0) continue;
                room_[arc ^ 1] = 0;
                frontier.push_back(arc);
            }
        }
        return frontier;
    }

    /// Finds the cuts in a part of the level that `ways` augmenting paths already cross. Those
    /// paths cross each cut once, so they also serve the parts on both sides of the cut, where only
    /// larger cuts are left.
    void split(Nodes sources, const Nodes& sinks, std::size_t ways, std::size_t most_doors) {
        while (ways <= most_doors && !job_.stop.stop_requested()) {
            if (const auto sink = search(sources, sinks)) {
                add_way_to(*sink);
                ++ways;
                continue;
            }
            if (ways == 0) return;
            DoorCut cut;
            Nodes before;
            Nodes behind;
            for (const Arc arc : close_frontier()) {
                const Doorway& doorway = doorways_[arc / 2];
                cut.push_back(
                    {doorway.cell, arc % 2 == 0 ? doorway.onward : opposite(doorway.onward)});
                before.push_back(tail(arc));
                behind.push_back(heads_[arc]);
            }
            split(std::move(sources), before, ways, most_doors);
            cuts_.push_back(std::move(cut));
            sources = std::move(behind);
        }
    }

    const Job& job_;
    std::vector<Doorway> doorways_;
    RegionMap chambers_;

    std::vector<std::uint8_t> room_;  ///< Each arc's residual capacity.
    Nodes heads_;
    std::vector<Arc> arcs_;  ///< Sorted by their tails.
    std::vector<std::uint32_t> first_arcs_;

    Nodes seen_;
    std::vector<std::uint8_t> is_seen_;
    std::vector<Arc> entered_by_;
    std::vector<DoorCut> cuts_;
};

}  // namespace

std::optional<Side> passage_at(const Mask& over, Point cell) {
    const auto open = [&](Side side) {
        return over.area().contains(cell + step(side)) && over[cell + step(side)] != 0;
    };
    const bool across = open(Side::right);
    if (open(Side::left) != across || open(Side::up) == across || open(Side::down) == across)
        return std::nullopt;
    return across ? Side::right : Side::down;
}

std::vector<DoorCut> find_door_cuts(const Mask& over, const Mask& allowed, Point start, Point goal,
                                    std::size_t most_doors, const Job& job) {
    return ChamberGraph(over, allowed, job).cuts(start, goal, most_doors);
}

}  // namespace tileloom::rules
