#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <span>

#include <tileloom/autotile/autotile.hpp>
#include <tileloom/core/random.hpp>

namespace tileloom::detail {

inline constexpr std::uint32_t orientation_bits =
    Tile::pack(0, 0, {true, true, true, true})->word() ^ Tile::pack(0)->word();

/// A cell's random bits are the product of a number for its column and an odd one for its row, so
/// that an area costs one multiplication a cell. The high bits are the good ones.
constexpr std::uint32_t column_factor(std::uint64_t seed, std::int32_t x) {
    return static_cast<std::uint32_t>(derive_seed(seed, Point{x, 0}));
}
constexpr std::uint32_t row_factor(std::uint64_t seed, std::int32_t y) {
    return static_cast<std::uint32_t>(derive_seed(seed, Point{y, 1})) | 1;
}

/// Tiles that fit equally well. Walker's alias method picks one by weight with no loop or branch.
class Variants {
public:
    /// Picks the empty tile.
    Variants() = default;
    /// Weights must be positive and finite, and ids within their limit.
    Variants(std::span<const WangTile> tiles, std::uint32_t tileset);

    bool has_choice() const { return count_ > 1; }

    Tile pick(std::uint32_t bits) const {
        const std::uint64_t scaled = bits * count_;
        const Bucket& bucket = buckets_[scaled >> 32];
        return bucket.tiles[static_cast<std::uint32_t>(scaled) < bucket.limit ? 1 : 0];
    }
    Tile pick(Point cell, std::uint64_t seed) const {
        return pick(column_factor(seed, cell.x) * row_factor(seed, cell.y));
    }

private:
    /// Every bucket is equally likely.
    struct Bucket {
        std::array<Tile, 2> tiles;
        std::uint32_t limit = 0;  ///< The second tile's share of the bucket, out of 2^32.
    };

    std::vector<Bucket> buckets_{Bucket{}};
    std::uint64_t count_ = 1;  ///< The number of buckets; `size()` would divide.
};

/// What a `WangSet` holds. Loops over cells read it directly, and so make no call.
struct WangTables {
    static const WangTables& of(const WangSet& set) { return *set.tables_; }

    /// A tile's index in `members`, without a branch. Empty and foreign tiles get the first or
    /// last entry, which are 0. The index is signed because SSE2 compares only signed numbers.
    std::int32_t member_index(Tile tile) const {
        const std::uint32_t index = (tile.word() & ~orientation_bits) ^ tileset_bits;
        return std::min(static_cast<std::int32_t>(index),
                        static_cast<std::int32_t>(members.size() - 1));
    }
    bool is_member(Tile tile) const { return members[member_index(tile)] != 0; }

    WangSetSettings settings;
    std::vector<std::uint8_t> members{0};  ///< By id plus one: all bits set, or none.
    std::vector<Variants> variants;        ///< By mask, and then one with no tile.
    std::vector<Tile> placed;
    std::bitset<256> masks;
    std::array<std::uint16_t, 256> variants_at{};  ///< By neighbours: an index into `variants`.
    std::array<Tile, 256> only_tiles;  ///< By neighbours: the tile, unless `has_choice`.
    std::bitset<256> lacking;          ///< By neighbours: whether the mask lacks a tile.
    bool has_choice = false;
    std::uint32_t tileset_bits = 0;
    std::uint32_t kept_bits = 0;  ///< The bits of a cell's old tile that its new tile keeps.
};

}  // namespace tileloom::detail
