#pragma once

#include <cstdint>
#include <string_view>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom {

enum class GridKind : std::uint8_t {
    orthogonal,
    isometric,
    staggered,  ///< Diamonds, with every other row or column shifted.
    hexagonal,
    oblique,  ///< Parallelograms.
};

std::string_view name_of(GridKind kind);

/// Lays cells out in display pixels.
///
/// Objects and collision use logical space, where cells are plain boxes: squares of the cell's
/// height on an isometric grid, and the cell's size on an orthogonal or oblique one. Staggered and
/// hexagonal grids have no such space, and use display pixels from the origin.
struct Projection {
    static constexpr std::int32_t max_cell_side = 1 << 16;

    GridKind kind = GridKind::orthogonal;
    /// The box around one cell. Staggered and hexagonal grids may take a pixel off a side.
    Size cell_size{16, 16};
    Vec2 origin;                   ///< The display position of logical (0, 0).
    bool stagger_columns = false;  ///< Columns are shifted down, instead of rows to the right.
    bool stagger_even = false;     ///< The even ones are shifted, instead of the odd.
    std::int32_t hex_side = 0;     ///< The length of the two sides that lie along an axis.
    Point skew;                    ///< Oblique: x moves each row, and y each column.

    /// Fails on sizes that make no grid. The other members expect one that passes.
    Status check() const;

    /// Staggered or hexagonal.
    bool is_staggered() const { return kind == GridKind::staggered || kind == GridKind::hexagonal; }
    /// Whether the cell's row or column is a shifted one.
    bool is_shifted(Point cell) const;

    /// The top vertex of an isometric cell, and the top left corner of any other, or of its box.
    Vec2 cell_to_pixel(Point cell) const;
    /// Cells are half-open: a shared edge belongs to the cell that comes later. On a hexagonal
    /// grid, centres decide as they do in Tiled.
    Point pixel_to_cell(Vec2 pixel) const;
    /// The box that a tile of the cell's size fills. Larger ones share its bottom left corner.
    Box cell_box(Point cell) const;
    /// The display box around those cells.
    Box bounds(Rect cells) const;
    /// A rectangle that holds every cell whose `cell_box` overlaps `pixels`, and maybe others.
    Rect cells_touching(Box pixels) const;

    Size logical_cell_size() const;
    Affine logical_to_display() const;
    Vec2 logical_to_pixel(Vec2 logical) const;
    Vec2 pixel_to_logical(Vec2 pixel) const;
    /// A display translation, such as a layer's offset, as a logical one.
    Vec2 logical_offset(Vec2 offset) const;

    friend bool operator==(const Projection&, const Projection&) = default;
};

}  // namespace tileloom
