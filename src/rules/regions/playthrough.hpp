#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

/// Explores a level as a player would, taking keys and opening their doors.
class Playthrough {
public:
    /// A door or a key.
    struct LockItem {
        Point cell;
        std::int64_t lock = 0;
    };

    /// All the cells must lie in the area of `over`.
    Playthrough(const Mask& over, Point start, std::vector<LockItem> doors = {},
                std::vector<LockItem> keys = {})
        : cells_(grown(over.area(), 1)), doors_(std::move(doors)), keys_(std::move(keys)) {
        cells_.write(over.area(), over.cells());
        for (const LockItem& door : doors_) block(door.cell);
        enter(start);
    }

    /// Keeps a cell closed until `enter` is called for it.
    void block(Point cell) { cells_[cell] = State::closed; }

    void enter(Point cell) {
        cells_[cell] = State::reached;
        fresh_.push_back(cell);
    }

    void give_key(std::int64_t lock) { held_.insert(lock); }

    /// Explores as far as possible, and returns the cells that are new since the last call.
    std::vector<Point> explore() {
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

private:
    struct State {
        enum : std::uint8_t { closed, open, reached };
    };

    void open_doors() {
        const auto is_reached = [&](Point cell) { return cells_[cell] == State::reached; };
        for (const LockItem& key : keys_) {
            if (is_reached(key.cell)) give_key(key.lock);
        }
        std::erase_if(doors_, [&](const LockItem& door) {
            const auto is_beside = [&](Side side) { return is_reached(door.cell + step(side)); };
            if (!held_.contains(door.lock) || std::ranges::none_of(all_sides, is_beside))
                return false;
            enter(door.cell);
            return true;
        });
    }

    Raster<std::uint8_t> cells_;  ///< With a closed border.
    std::vector<Point> fresh_;
    std::vector<LockItem> doors_;  ///< The doors that are still shut.
    std::vector<LockItem> keys_;
    std::set<std::int64_t> held_;
};

}  // namespace tileloom::rules
