#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/core/result.hpp>
#include <tileloom/map/terrain_set.hpp>
#include <tileloom/map/tileset_list.hpp>

namespace tileloom {

/// What the bits of a mask stand for. A bit is set where the terrain carries on.
///
///       blob          edge       corner
///      1  2   4       .  1  .    8  .  1
///      8  .  16       8  .  2    .  .  .
///     32 64 128       .  4  .    4  .  2
///
/// The terrain reaches a corner only if all four cells around it are terrain, which leaves 47 blob
/// masks.
enum class WangKind : std::uint8_t { blob, edge, corner };

/// The mask of a terrain cell, from which of its eight `neighbours` are terrain, in blob order.
std::uint8_t mask_of(WangKind kind, std::uint8_t neighbours);

struct WangTile {
    std::uint8_t mask = 0;
    std::uint32_t id = 0;
    /// Relative to tiles of the same mask. At 0, a member that is never placed.
    double weight = 1;
    Orientation orientation;
};

struct WangSetSettings {
    WangKind kind = WangKind::blob;
    std::uint32_t tileset = 0;  ///< An index into the map's tilesets.
    std::vector<WangTile> tiles;
    std::vector<std::uint32_t> members;  ///< Further ids that count as terrain.
    std::string name;                    ///< The terrain's name, for reports.
    /// A cell keeps its own flips and turns, unless any of `tiles` is turned.
    bool keep_flips = true;
    /// A mask with no tile borrows those of the most similar mask. Sides matter before corners.
    bool use_nearest = false;
};

namespace detail {

class WangPass;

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

}  // namespace detail

/// The tiles of one terrain, by mask. Immutable, so threads share it.
class WangSet {
public:
    /// Fails on an id or tileset past its limit, or a weight that is negative or not finite.
    static Result<WangSet> create(WangSetSettings settings);

    const WangSetSettings& settings() const { return settings_; }
    WangKind kind() const { return settings_.kind; }

    /// Whether `tile`, however it is turned, is one of the set's tiles or listed members.
    bool is_member(Tile tile) const { return members_[member_index(tile)] != 0; }

    /// Whether the mask has a tile of its own.
    bool has(std::uint8_t mask) const { return masks_[mask]; }
    /// The masks that can occur but have no tile, in rising order.
    std::vector<std::uint8_t> missing_masks() const;
    /// A mask in a designer's words: `"Wall" at the top and left only`.
    std::string describe(std::uint8_t mask) const;

    /// A tile for the mask, or the empty tile. The variant depends on `cell` and `seed` alone.
    Tile pick(std::uint8_t mask, Point cell, std::uint64_t seed = 0) const {
        return variants_[mask].pick(cell, seed);
    }

    /// Fails unless `tilesets` has every tile that the set can place.
    Status check(const TilesetList& tilesets) const;

private:
    friend class detail::WangPass;

    explicit WangSet(WangSetSettings settings);
    void borrow_nearest();
    void tabulate_neighbours();
    /// A tile's index in `members_`, without a branch. Empty and foreign tiles get the first or
    /// last entry, which are 0. The index is signed because SSE2 compares only signed numbers.
    std::int32_t member_index(Tile tile) const {
        const std::uint32_t index = (tile.word() & ~detail::orientation_bits) ^ tileset_bits_;
        return std::min(static_cast<std::int32_t>(index),
                        static_cast<std::int32_t>(members_.size() - 1));
    }

    WangSetSettings settings_;
    std::vector<std::uint8_t> members_;       ///< By id plus one: all bits set, or none.
    std::vector<detail::Variants> variants_;  ///< By mask, and then one with no tile.
    std::vector<Tile> placed_;
    std::bitset<256> masks_;
    std::array<std::uint16_t, 256> variants_at_{};  ///< By neighbours: an index into `variants_`.
    std::array<Tile, 256> only_tiles_;  ///< By neighbours: the tile, unless `has_choice_`.
    std::bitset<256> lacking_;          ///< By neighbours: whether the mask lacks a tile.
    bool has_choice_ = false;
    std::uint32_t tileset_bits_;
    std::uint32_t kept_bits_;  ///< The bits of a cell's old tile that its new tile keeps.
};

}  // namespace tileloom
