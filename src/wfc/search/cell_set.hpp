#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/core/grid.hpp>

#include "search/patch.hpp"

namespace tileloom::wfc {

/// Distinct cells of a map in order of insertion, with a cell's index found in constant time.
/// Memory grows with the cells listed, not with the map.
class CellSet {
public:
    explicit CellSet(Size map)
        : page_numbers_({(map.width + side - 1) / side, (map.height + side - 1) / side}),
          pages_(1) {}

    CellIndex size() const { return static_cast<CellIndex>(cells_.size()); }
    Point operator[](std::size_t place) const { return cells_[place]; }

    std::optional<CellIndex> place_of(Point cell) const {
        const CellIndex entry = pages_[page_numbers_[page_of(cell)]][slot_of(cell)];
        return entry == 0 ? std::nullopt : std::optional(entry - 1);
    }

    /// Does nothing if the cell is already listed.
    void add(Point cell) {
        std::uint32_t& number = page_numbers_[page_of(cell)];
        if (number == 0) {
            number = ++pages_in_use_;
            if (number == pages_.size()) pages_.emplace_back();
        }
        CellIndex& entry = pages_[number][slot_of(cell)];
        if (entry != 0) return;
        cells_.push_back(cell);
        entry = size();
    }

    void clear() {
        for (const Point cell : cells_) pages_[page_numbers_[page_of(cell)]][slot_of(cell)] = 0;
        for (const Point cell : cells_) page_numbers_[page_of(cell)] = 0;
        cells_.clear();
        pages_in_use_ = 0;
    }

private:
    static constexpr std::int32_t side_bits = 4;
    static constexpr std::int32_t side = 1 << side_bits;

    static Point page_of(Point cell) { return {cell.x >> side_bits, cell.y >> side_bits}; }
    static std::size_t slot_of(Point cell) {
        return (cell.y & (side - 1)) * side + (cell.x & (side - 1));
    }

    std::vector<Point> cells_;
    Grid<std::uint32_t> page_numbers_;
    /// Each cell's index plus one. Page 0 stays all zero, and serves every square with no cell
    /// listed.
    std::vector<std::array<CellIndex, std::size_t{side} * side>> pages_;
    std::uint32_t pages_in_use_ = 0;
};

}  // namespace tileloom::wfc
