#pragma once

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// For loops over every cell of an area, or of a size from (0, 0), in reading order.
class CellsIn {
public:
    struct Iterator {
        Point cell;
        std::int32_t left;
        std::int32_t last;  ///< Not one past it, which might not fit.

        constexpr Point operator*() const { return cell; }
        constexpr Iterator& operator++() {
            cell = cell.x == last ? Point{left, cell.y + 1} : Point{cell.x + 1, cell.y};
            return *this;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;
    };

    constexpr explicit CellsIn(Rect area) : area_(area.empty() ? Rect{} : area) {}
    constexpr explicit CellsIn(Size size) : CellsIn(Rect::at({}, size)) {}

    constexpr Iterator begin() const { return at_row(0); }
    constexpr Iterator end() const { return at_row(area_.height); }

private:
    constexpr Iterator at_row(std::int32_t row) const {
        return {{area_.x, area_.y + row}, area_.x, area_.x + (area_.width - 1)};
    }

    Rect area_;
};

}  // namespace tileloom
