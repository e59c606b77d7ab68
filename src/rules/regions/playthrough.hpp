#pragma once

#include <cstdint>
#include <set>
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
                std::vector<LockItem> keys = {});

    /// Keeps a cell closed until `enter` is called for it.
    void block(Point cell) { cells_[cell] = State::closed; }
    void enter(Point cell);
    void give_key(std::int64_t lock) { held_.insert(lock); }

    /// Explores as far as possible, and returns the cells that are new since the last call.
    std::vector<Point> explore();

private:
    struct State {
        enum : std::uint8_t { closed, open, reached };
    };

    void open_doors();

    Raster<std::uint8_t> cells_;  ///< With a closed border.
    std::vector<Point> fresh_;
    std::vector<LockItem> doors_;  ///< The doors that are still shut.
    std::vector<LockItem> keys_;
    std::set<std::int64_t> held_;
};

}  // namespace tileloom::rules
