#include <tileloom/map/projection.hpp>

#include <array>
#include <cmath>
#include <limits>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

/// A staggered or hexagonal grid, with its axes swapped if need be so that rows are shifted.
class ShiftedRows {
public:
    explicit ShiftedRows(const Projection& grid)
        : swapped_(grid.stagger_columns),
          shifted_parity_(grid.stagger_even ? 0 : 1),
          is_hexagonal_(grid.kind == GridKind::hexagonal),
          box_(swap(to_vec2(grid.cell_size))) {
        // As in Tiled, half a cell's width and each of its two tips are whole pixels.
        const double side = is_hexagonal_ ? grid.hex_side : 0;
        const double tip = std::trunc((box_.y - side) / 2);
        box_ = {2 * std::floor(box_.x / 2), side + 2 * tip};
        row_height_ = side + tip;
    }

    Vec2 box_size() const { return swap(box_); }
    Vec2 step() const { return swap({box_.x, row_height_}); }
    Vec2 corner_of(Point cell) const { return swap(corner_in_rows(swap(to_vec2(cell)))); }

    Box bounds(Rect cells) const {
        const Vec2 first = swap(to_vec2(cells.origin()));
        const Vec2 count = swap(to_vec2(cells.size()));
        Vec2 corner = corner_in_rows(first);
        Vec2 size{count.x * box_.x, (count.y - 1) * row_height_ + box_.y};
        if (count.y > 1) {
            corner.x = first.x * box_.x;
            size.x += box_.x / 2;
        }
        return Box::at(swap(corner), swap(size));
    }

    Point cell_at(Vec2 pixel) const {
        pixel = swap(pixel);
        // As in Tiled, the choice is between two unshifted rows and the row between them.
        const double rows_down = (pixel.y - (box_.y - row_height_)) / row_height_;
        const double parity = 1 - shifted_parity_;
        const double first_row = 2 * std::floor((rows_down - parity) / 2) + parity;
        const Vec2 centre{box_.x / 2, std::floor(box_.y / 2)};
        Vec2 best;
        double nearest = std::numeric_limits<double>::infinity();
        for (const double row : {first_row, first_row + 1, first_row + 2}) {
            const Vec2 cell{std::floor((pixel.x - shift_of(row)) / box_.x), row};
            const Vec2 away = pixel - corner_in_rows(cell) - centre;
            const double distance = is_hexagonal_
                                        ? dot(away, away)
                                        : std::abs(away.x) * box_.y + std::abs(away.y) * box_.x;
            if (distance > nearest) continue;
            nearest = distance;
            best = cell;
        }
        return floor_to_point(swap(best));
    }

private:
    Vec2 swap(Vec2 v) const { return swapped_ ? Vec2{v.y, v.x} : v; }
    double shift_of(double row) const {
        return std::abs(std::fmod(row, 2)) == shifted_parity_ ? box_.x / 2 : 0;
    }
    Vec2 corner_in_rows(Vec2 cell) const {
        return {cell.x * box_.x + shift_of(cell.y), cell.y * row_height_};
    }

    bool swapped_;
    double shifted_parity_;
    bool is_hexagonal_;
    Vec2 box_;
    double row_height_;
};

/// From fractional cells to display pixels, on a grid that is not staggered.
Affine cells_to_display(const Projection& grid) {
    const Vec2 cell = to_vec2(grid.cell_size);
    if (grid.kind == GridKind::isometric)
        return {cell * 0.5, Vec2{-cell.x, cell.y} * 0.5, grid.origin};
    const Vec2 skew = grid.kind == GridKind::oblique ? to_vec2(grid.skew) : Vec2{};
    return {{cell.x, skew.y}, {skew.x, cell.y}, grid.origin};
}

}  // namespace

std::string_view name_of(GridKind kind) {
    constexpr std::array<std::string_view, 5> names{"orthogonal", "isometric", "staggered",
                                                    "hexagonal", "oblique"};
    return names[static_cast<std::size_t>(kind)];
}

Status Projection::check() const {
    const auto fault = [&](const std::string& cause) {
        return Error(ErrorCode::invalid_input,
                     std::string(name_of(kind)) + " cells of " + to_string(cell_size) + cause);
    };
    const std::int32_t least = is_staggered() ? 2 : 1;
    if (std::min(cell_size.width, cell_size.height) < least ||
        std::max(cell_size.width, cell_size.height) > max_cell_side) {
        return fault(" make no grid: each side must be from " + std::to_string(least) + " to " +
                     std::to_string(max_cell_side));
    }
    if (kind == GridKind::hexagonal && (hex_side < 0 || hex_side > max_cell_side))
        return fault(" cannot have sides of " + std::to_string(hex_side));
    if (cells_to_display(*this).determinant() == 0)
        return fault(" are flattened by a skew of " + to_string(skew));
    return {};
}

bool Projection::is_shifted(Point cell) const {
    return is_staggered() && ((stagger_columns ? cell.x : cell.y) % 2 == 0) == stagger_even;
}

Vec2 Projection::cell_to_pixel(Point cell) const {
    if (is_staggered()) return origin + ShiftedRows(*this).corner_of(cell);
    return cells_to_display(*this).apply(to_vec2(cell));
}

Point Projection::pixel_to_cell(Vec2 pixel) const {
    if (is_staggered()) return ShiftedRows(*this).cell_at(pixel - origin);
    return floor_to_point(cells_to_display(*this).undo(pixel));
}

Box Projection::cell_box(Point cell) const {
    const Vec2 size = is_staggered() ? ShiftedRows(*this).box_size() : to_vec2(cell_size);
    Vec2 corner = cell_to_pixel(cell);
    if (kind == GridKind::isometric) corner.x -= size.x / 2;
    if (kind == GridKind::oblique) corner.x += skew.x;
    return Box::at(corner, size);
}

Box Projection::bounds(Rect cells) const {
    if (cells.empty()) return Box::at(cell_to_pixel(cells.origin()), {});
    if (is_staggered()) return ShiftedRows(*this).bounds(cells).moved(origin);
    return cells_to_display(*this).apply(to_box(cells));
}

Rect Projection::cells_touching(Box pixels) const {
    // A box overlaps the area just when its corner lies in the area grown up and to the left.
    const Box first = cell_box({});
    Box corners = Box::at(pixels.origin() - first.size(), pixels.size() + first.size());
    Affine to_corner = cells_to_display(*this);
    to_corner.origin = first.origin();
    if (is_staggered()) {
        const Vec2 step = ShiftedRows(*this).step();
        to_corner = Affine::scaling(step).then(Affine::translation(origin));
        corners = Box::at(corners.origin() - step, corners.size() + step);
    }
    return enclosing_rect(to_corner.inverse().apply(corners));
}

Size Projection::logical_cell_size() const {
    return kind == GridKind::isometric ? Size{cell_size.height, cell_size.height} : cell_size;
}

Affine Projection::logical_to_display() const {
    if (is_staggered()) return Affine::translation(origin);
    const Affine cells = cells_to_display(*this);
    const Vec2 side = to_vec2(logical_cell_size());
    return {cells.x_axis / Vec2{side.x, side.x}, cells.y_axis / Vec2{side.y, side.y}, origin};
}

Vec2 Projection::logical_to_pixel(Vec2 logical) const {
    return logical_to_display().apply(logical);
}

Vec2 Projection::pixel_to_logical(Vec2 pixel) const {
    return logical_to_display().undo(pixel);
}

Vec2 Projection::logical_offset(Vec2 offset) const {
    Affine linear = logical_to_display();
    linear.origin = {};
    return linear.undo(offset);
}

}  // namespace tileloom
