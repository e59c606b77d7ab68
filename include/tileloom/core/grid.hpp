#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// A dense rectangle of values, row by row from the top. Positions are not checked.
template <typename T>
class Grid {
public:
    Grid() = default;
    explicit Grid(Size size, const T& value = {})
        : size_(size), cells_(static_cast<std::size_t>(size.area()), value) {}

    Size size() const { return size_; }
    Rect bounds() const { return {0, 0, size_.width, size_.height}; }
    bool empty() const { return cells_.empty(); }

    T& operator[](Point p) { return cells_[index_of(p)]; }
    const T& operator[](Point p) const { return cells_[index_of(p)]; }

    std::span<T> row(std::int32_t y) { return cells().subspan(index_of({0, y}), size_.width); }
    std::span<const T> row(std::int32_t y) const {
        return cells().subspan(index_of({0, y}), size_.width);
    }
    std::span<T> cells() { return cells_; }
    std::span<const T> cells() const { return cells_; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    std::size_t index_of(Point p) const {
        return static_cast<std::size_t>(p.y) * static_cast<std::size_t>(size_.width) +
               static_cast<std::size_t>(p.x);
    }

    Size size_;
    std::vector<T> cells_;
};

}  // namespace tileloom
