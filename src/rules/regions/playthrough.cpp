#include "regions/playthrough.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::rules {

Playthrough::Playthrough(const Mask& over, Point start, std::vector<LockItem> doors,
                         std::vector<LockItem> keys)
    : cells_(grown(over.area(), 1)), doors_(std::move(doors)), keys_(std::move(keys)) {
    cells_.write(over.area(), over.cells());
    for (const LockItem& door : doors_) block(door.cell);
    enter(start);
}

void Playthrough::enter(Point cell) {
    cells_[cell] = State::reached;
    fresh_.push_back(cell);
}

std::vector<Point> Playthrough::explore() {
    std::size_t done = 0;
    do {
        for (; done < fresh_.size(); ++done) {
            for (const Side side : all_sides) {
                const Point next = fresh_[done] + step(side);
                if (cells_[next] == State::open) enter(next);
            }
        }
        open_doors();
    } while (done < fresh_.size());
    return std::exchange(fresh_, {});
}

void Playthrough::open_doors() {
    const auto is_reached = [&](Point cell) { return cells_[cell] == State::reached; };
    for (const LockItem& key : keys_) {
        if (is_reached(key.cell)) give_key(key.lock);
    }
    std::erase_if(doors_, [&](const LockItem& door) {
        const auto is_beside = [&](Side side) { return is_reached(door.cell + step(side)); };
        if (!held_.contains(door.lock) || std::ranges::none_of(all_sides, is_beside)) return false;
        enter(door.cell);
        return true;
    });
}

}  // namespace tileloom::rules
