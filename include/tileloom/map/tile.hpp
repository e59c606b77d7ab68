#pragma once

#include <cstdint>
#include <optional>

#include <tileloom/map/orientation.hpp>

namespace tileloom {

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
