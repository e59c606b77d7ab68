#pragma once

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// For loops over every cell of a size, from (0, 0) in reading order.
class CellsIn {
public:
    struct Iterator {
        Point cell;
        std::int32_t width;

        constexpr Point operator*() const { return cell; }
        constexpr Iterator& operator++() {
            if (++cell.x == width) cell = {0, cell.y + 1};
            return *this;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;
    };

    constexpr explicit CellsIn(Size size) : size_(size.empty() ? Size{} : size) {}

    constexpr Iterator begin() const { return {{0, 0}, size_.width}; }
    constexpr Iterator end() const { return {{0, size_.height}, size_.width}; }

private:
    Size size_;
};

}  // namespace tileloom
