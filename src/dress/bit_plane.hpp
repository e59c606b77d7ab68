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

    /// The words from one row to the next. The spare one lets a word be read past the last cell.
    static constexpr std::size_t stride_of(Rect area) {
        return static_cast<std::size_t>(area.width + word_cells - 1) / word_cells + 1;
    }

    /// The 64 bits from bit `shift` of the first of two words.
    static std::uint64_t shifted(const std::uint64_t* words, std::uint32_t shift) {
        return words[0] >> shift | words[1] << 1 << (word_cells - 1 - shift);
    }

    /// All clear. It keeps its memory, so an edit allocates nothing.
    void reset(Rect area) {
        area_ = area;
        stride_ = stride_of(area);
        words_.assign(stride_ * static_cast<std::size_t>(area.height), 0);
    }

    Rect area() const { return area_; }

    /// Bit 0 of the first word is the row's leftmost cell.
    std::span<std::uint64_t> row(std::int32_t y) { return {&words_[start_of(y)], stride_ - 1}; }

    /// The 64 cells from `cell` rightwards, as bits from 0 up. `cell` must be in the area.
    std::uint64_t word_at(Point cell) const {
        const auto column = static_cast<std::uint32_t>(cell.x - area_.x);
        return shifted(&words_[start_of(cell.y) + column / word_cells], column % word_cells);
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

/// The lowest `count` bits.
constexpr std::uint64_t first_cells(std::int64_t count) {
    if (count <= 0) return 0;
    return count >= BitPlane::word_cells ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// Visits the numbers of the set bits, from the lowest.
template <typename Visit>
void for_each_bit(std::uint64_t word, Visit visit) {
    for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

}  // namespace tileloom::dressing
