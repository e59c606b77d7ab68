#include "promises/door_graph.hpp"

#include <algorithm>

#include <tileloom/rules/splits.hpp>

namespace tileloom::recipe {

DoorGraph::DoorGraph(rules::Mask ground, std::vector<Landmark> doors, std::vector<Landmark> keys,
                     std::span<const Landmark> ends, const Job& job)
    : doors_(std::move(doors)), keys_(std::move(keys)) {
    std::vector<Point> asked;
    std::uint64_t door_node = rules::no_region;
    for (const Landmark& door : doors_) {
        const Point cell = door.cells.front();
        if (ground.area().contains(cell)) ground[cell] = 0;
        nodes_.emplace(cell, ++door_node);
        for (const Side side : all_sides) asked.push_back(cell + step(side));
    }
    for (const std::span<const Landmark> landmarks : {std::span<const Landmark>(keys_), ends}) {
        for (const Landmark& landmark : landmarks)
            asked.insert(asked.end(), landmark.cells.begin(), landmark.cells.end());
    }
    const std::vector<std::uint32_t> regions = rules::regions_at(ground, asked, job);
    for (std::size_t index = 0; index < asked.size(); ++index) {
        if (regions[index] != rules::no_region) nodes_.emplace(asked[index], regions[index]);
    }
}

DoorGraph::Reached DoorGraph::play(const Landmark& start, std::optional<std::int64_t> shut) const {
    return explore(start, {}, shut);
}

DoorGraph::Reached DoorGraph::roam(const Landmark& start, std::int64_t shut) const {
    std::set<std::int64_t> held;
    for (const Landmark& door : doors_) held.insert(door.lock);
    return explore(start, std::move(held), shut);
}

bool DoorGraph::holds(const Reached& reached, const Landmark& landmark) const {
    return std::ranges::any_of(landmark.cells, [&](Point cell) { return holds(reached, cell); });
}

DoorGraph::Reached DoorGraph::explore(const Landmark& start, std::set<std::int64_t> held,
                                      std::optional<std::int64_t> shut) const {
    Reached reached;
    for (const Point cell : start.cells) enter(reached, cell);
    std::vector<const Landmark*> closed;
    for (const Landmark& door : doors_) {
        if (door.lock != shut) closed.push_back(&door);
    }
    const auto opens = [&](const Landmark* door) {
        const Point cell = door->cells.front();
        const auto is_beside = [&](Side side) { return holds(reached, cell + step(side)); };
        if (!held.contains(door->lock) || std::ranges::none_of(all_sides, is_beside)) return false;
        enter(reached, cell);
        for (const Side side : all_sides) {
            const auto next = nodes_.find(cell + step(side));
            const bool is_section = next != nodes_.end() && next->second < rules::no_region;
            if (is_section) reached.insert(next->second);
        }
        return true;
    };
    do {
        for (const Landmark& key : keys_) {
            if (holds(reached, key)) held.insert(key.lock);
        }
    } while (std::erase_if(closed, opens) > 0);
    return reached;
}

bool DoorGraph::holds(const Reached& reached, Point cell) const {
    const auto node = nodes_.find(cell);
    return node != nodes_.end() && reached.contains(node->second);
}

void DoorGraph::enter(Reached& reached, Point cell) const {
    if (const auto node = nodes_.find(cell); node != nodes_.end()) reached.insert(node->second);
}

}  // namespace tileloom::recipe
