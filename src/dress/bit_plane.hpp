#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/core/geometry.hpp>

namespace tileloom::dressing {

/// A yes or no for each cell of an area, so that one operation tests a rule at 64 cells.
class BitPlane {
public:
    static constexpr std::int32_t word_cells = 64;

    /// All clear. It keeps its memory, so an edit allocates nothing.
    void reset(Rect area) {
        area_ = area;
        // The spare word lets `word_at` read past a row's last cell.
        stride_ = static_cast<std::size_t>((area.width + word_cells - 1) / word_cells) + 1;
        words_.assign(stride_ * static_cast<std::size_t>(area.height), 0);
    }

    Rect area() const { return area_; }

    /// Bit 0 of the first word is the row's leftmost cell.
    std::span<std::uint64_t> row(std::int32_t y) { return {&words_[start_of(y)], stride_ - 1}; }

    /// The 64 cells from `cell` rightwards, as bits from 0 up. `cell` must be in the area.
    std::uint64_t word_at(Point cell) const {
        const auto column = static_cast<std::uint32_t>(cell.x - area_.x);
        const std::uint64_t* words = &words_[start_of(cell.y) + column / word_cells];
        const std::uint32_t shift = column % word_cells;
        return words[0] >> shift | words[1] << 1 << (word_cells - 1 - shift);
    }

    bool at(Point cell) const { return (word_at(cell) & 1) != 0; }

    void set(Point cell) {
        const auto column = static_cast<std::uint32_t>(cell.x - area_.x);
        words_[start_of(cell.y) + column / word_cells] |= std::uint64_t{1} << column % word_cells;
    }

private:
    std::size_t start_of(std::int32_t y) const {
        return static_cast<std::size_t>(y - area_.y) * stride_;
    }

    Rect area_;
    std::size_t stride_ = 1;
    std::vector<std::uint64_t> words_;
};

/// Visits the numbers of the set bits, from the lowest.
template <typename Visit>
void for_each_bit(std::uint64_t word, Visit visit) {
    for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

}  // namespace tileloom::dressing
