#pragma once

#include <cstdint>
#include <optional>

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

/// The contents of one cell, in 32 bits. All zero is the empty cell.
///
/// | bits  | 0-19        | 20-27   | 28       | 29     | 30     | 31        |
/// | holds | id plus one | tileset | hex turn | flip x | flip y | transpose |
class Tile {
public:
    static constexpr std::uint32_t max_id = (1U << 20) - 2;
    static constexpr std::uint32_t max_tilesets = 256;

    constexpr Tile() = default;

    /// Nothing if the id or the tileset's index is past its limit.
    static constexpr std::optional<Tile> pack(std::uint32_t id, std::uint32_t tileset = 0,
                                              Orientation orientation = {}) {
        if (id > max_id || tileset >= max_tilesets) return {};
        return from_word((id + 1) | tileset << 20 | (orientation.hex_turn ? hex_turn_bit : 0) |
                         (orientation.flip_x ? flip_x_bit : 0) |
                         (orientation.flip_y ? flip_y_bit : 0) |
                         (orientation.transpose ? transpose_bit : 0));
    }

    /// A word with no id is the empty cell, whatever its other bits.
    static constexpr Tile from_word(std::uint32_t word) {
        Tile tile;
        tile.word_ = (word & id_bits) != 0 ? word : 0;
        return tile;
    }

    constexpr std::uint32_t word() const { return word_; }
    constexpr bool empty() const { return word_ == 0; }

    /// Within its tileset. The tile must not be empty.
    constexpr std::uint32_t id() const { return (word_ & id_bits) - 1; }
    /// An index into the map's tilesets.
    constexpr std::uint32_t tileset() const { return (word_ >> 20) & (max_tilesets - 1); }
    constexpr Orientation orientation() const {
        return {(word_ & flip_x_bit) != 0, (word_ & flip_y_bit) != 0, (word_ & transpose_bit) != 0,
                (word_ & hex_turn_bit) != 0};
    }

    /// Another tile of the same tileset, turned the same way. `id` must not be past `max_id`.
    constexpr Tile with_id(std::uint32_t id) const {
        return from_word((word_ & ~id_bits) | (id + 1));
    }

    friend constexpr bool operator==(Tile, Tile) = default;

private:
    static constexpr std::uint32_t id_bits = (1U << 20) - 1;
    static constexpr std::uint32_t hex_turn_bit = 1U << 28;
    static constexpr std::uint32_t flip_x_bit = 1U << 29;
    static constexpr std::uint32_t flip_y_bit = 1U << 30;
    static constexpr std::uint32_t transpose_bit = 1U << 31;

    std::uint32_t word_ = 0;
};

}  // namespace tileloom
