#pragma once

#include <cstdint>

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// How a tile's picture is turned and mirrored. The order is Tiled's: transpose, then flip.
struct Orientation {
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;
    bool hex_turn = false;  ///< On hexagonal maps only: a further 120 degrees.

    /// Clockwise; negative turns go the other way.
    static constexpr Orientation quarter_turns(std::int32_t turns) {
        const std::int32_t turn = floor_mod(turns, 4);
        return {.flip_x = turn == 1 || turn == 2, .flip_y = turn >= 2, .transpose = turn % 2 == 1};
    }

    /// Whether clockwise becomes anticlockwise.
    constexpr bool mirrors() const { return (flip_x != flip_y) != transpose; }

    /// This one first, then `next`. It is for square grids, and drops `hex_turn`.
    constexpr Orientation then(Orientation next) const {
        return {.flip_x = (next.transpose ? flip_y : flip_x) != next.flip_x,
                .flip_y = (next.transpose ? flip_x : flip_y) != next.flip_y,
                .transpose = transpose != next.transpose};
    }

    constexpr Orientation inverse() const {
        return transpose ? Orientation{flip_y, flip_x, true} : Orientation{flip_x, flip_y};
    }

    /// Where a picture's side ends up.
    constexpr Side apply(Side side) const {
        if (transpose) side = all_sides[3 - side];
        const bool sideways = side == Side::left || side == Side::right;
        const bool flipped = sideways ? flip_x : flip_y;
        return flipped ? opposite(side) : side;
    }

    constexpr Size apply(Size size) const {
        return transpose ? Size{size.height, size.width} : size;
    }

    /// Where a pixel of a picture of that size ends up.
    constexpr Point apply(Point pixel, Size size) const {
        if (transpose) pixel = {pixel.y, pixel.x};
        const Size turned = apply(size);
        return {flip_x ? turned.width - 1 - pixel.x : pixel.x,
                flip_y ? turned.height - 1 - pixel.y : pixel.y};
    }

    friend constexpr bool operator==(Orientation, Orientation) = default;
};

}  // namespace tileloom
