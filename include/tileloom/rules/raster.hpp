#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

#include <tileloom/core/geometry.hpp>

namespace tileloom::rules {

/// A number for each cell of a rectangle that may lie anywhere in the world. It starts as zeros.
template <typename T>
class Raster {
    static_assert(std::is_arithmetic_v<T>);

public:
    Raster() = default;
    /// Fresh pages are zero already, so they cost nothing until some thread first writes them.
    explicit Raster(Rect area)
        : area_(area), cells_(static_cast<T*>(std::calloc(count() + 1, sizeof(T)))) {
        if (!cells_) throw std::bad_alloc();
    }

    Raster copy() const {
        Raster twin(area_);
        std::ranges::copy(cells(), twin.cells_.get());
        return twin;
    }

    Rect area() const { return area_; }

    /// `cell` must lie in the area.
    T& operator[](Point cell) { return cells_.get()[index_of(cell)]; }
    const T& operator[](Point cell) const { return cells_.get()[index_of(cell)]; }

    /// The cell's value or, outside the area, that of the nearest cell of the border.
    T clamped(Point cell) const {
        return (*this)[{std::clamp(cell.x, area_.x, area_.x + (area_.width - 1)),
                        std::clamp(cell.y, area_.y, area_.y + (area_.height - 1))}];
    }

    /// Copies `block` row by row, clamped in the same way.
    void read(Rect block, std::span<T> out) const {
        const std::int64_t width = block.width;
        const auto first = std::clamp<std::int64_t>(std::int64_t{area_.x} - block.x, 0, width);
        const auto end = std::clamp<std::int64_t>(area_.right() - block.x, first, width);
        for (std::int32_t y = 0; y < block.height; ++y) {
            const auto from = row(std::clamp(block.y + y, area_.y, area_.y + (area_.height - 1)));
            T* to = out.data() + y * width;
            std::fill(to, to + first, from.front());
            if (first < end) std::copy_n(&from[block.x + first - area_.x], end - first, to + first);
            std::fill(to + end, to + width, from.back());
        }
    }

    /// `block` must lie in the area.
    void write(Rect block, std::span<const T> values) {
        for (std::int32_t y = 0; y < block.height; ++y) {
            std::copy_n(values.data() + std::int64_t{y} * block.width, block.width,
                        &(*this)[{block.x, block.y + y}]);
        }
    }

    std::span<T> row(std::int32_t y) {
        return cells().subspan(index_of({area_.x, y}), area_.width);
    }
    std::span<const T> row(std::int32_t y) const {
        return cells().subspan(index_of({area_.x, y}), area_.width);
    }
    std::span<T> cells() { return {cells_.get(), count()}; }
    std::span<const T> cells() const { return {cells_.get(), count()}; }

    /// The index of a cell in `cells()`, and the reverse.
    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell.y - area_.y) * static_cast<std::size_t>(area_.width) +
               static_cast<std::size_t>(cell.x - area_.x);
    }
    Point cell_at(std::size_t index) const {
        const auto width = static_cast<std::size_t>(area_.width);
        return area_.origin() + Point{static_cast<std::int32_t>(index % width),
                                      static_cast<std::int32_t>(index / width)};
    }

    friend bool operator==(const Raster& a, const Raster& b) {
        return a.area_ == b.area_ && std::ranges::equal(a.cells(), b.cells());
    }

private:
    struct Free {
        void operator()(T* cells) const { std::free(cells); }
    };

    std::size_t count() const { return static_cast<std::size_t>(area_.size().area()); }

    Rect area_;
    std::unique_ptr<T, Free> cells_;
};

/// Each cell is 0 or 1.
using Mask = Raster<std::uint8_t>;

}  // namespace tileloom::rules
