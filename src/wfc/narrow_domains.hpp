#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>

#include <tileloom/core/random.hpp>

#include "rule_tables.hpp"

namespace tileloom::wfc {

/// Sets of up to `8 * Bytes` tiles, one bit each in a machine word.
///
/// What may stand around a set is the union of one table entry for each of its bytes, so the
/// cost does not depend on how many tiles it holds.
template <unsigned Bytes>
class NarrowDomains {
public:
    using Domain = std::conditional_t<Bytes <= 4, std::uint32_t, std::uint64_t>;
    using Around = std::array<Domain, 4>;  ///< Indexed by `Side`.

    static constexpr std::size_t capacity = std::size_t{8} * Bytes;
    static constexpr bool pooled = false;

    explicit NarrowDomains(const RuleTables& rules) {
        std::array<Around, capacity> of_tile{};
        for (const Side side : all_sides) {
            const SideTable& near = rules.sides[side];
            for (std::size_t tile = 0; tile < rules.tile_count(); ++tile) {
                for (const std::uint32_t face : near.partners_of_face[near.face_of_tile[tile]]) {
                    of_tile[tile][side] |= of(rules.sides[opposite(side)].tiles_of_face[face]);
                }
            }
        }
        for (unsigned byte = 0; byte < Bytes; ++byte) {
            for (unsigned bits = 1; bits < 256; ++bits) {
                around_[byte][bits] = unite(around_[byte][bits & (bits - 1)],
                                            of_tile[8 * byte + std::countr_zero(bits)]);
            }
        }
    }

    static Domain only(TileIndex tile) { return Domain{1} << tile; }
    static Domain meet(Domain a, Domain b) { return a & b; }
    static Domain without(Domain domain, TileIndex tile) { return domain & ~only(tile); }
    static TileIndex first(Domain domain) {
        return static_cast<TileIndex>(std::countr_zero(domain));
    }

    static Domain of(std::span<const TileIndex> tiles) {
        Domain domain = 0;
        for (const TileIndex tile : tiles) domain |= only(tile);
        return domain;
    }

    static TileList tiles(Domain domain) {
        TileList list;
        for (; domain != 0; domain &= domain - 1) list.push_back(first(domain));
        return list;
    }

    static std::uint32_t count(Domain domain) { return std::popcount(domain); }

    [[gnu::always_inline]] Around around(Domain domain) const {
        Around result = around_[0][domain & 0xff];
        for (unsigned byte = 1; byte < Bytes; ++byte) {
            result = unite(result, around_[byte][(domain >> (8 * byte)) & 0xff]);
        }
        return result;
    }

    /// The first tile whose running weight passes the random share of the total.
    static TileIndex pick(Domain domain, const std::uint32_t* weights, std::uint32_t random) {
        std::array<std::uint32_t, capacity> running;
        std::uint32_t total = 0;
        std::size_t options = 0;
        for (Domain rest = domain; rest != 0; rest &= rest - 1) {
            total += weights[first(rest)];
            running[options++] = total;
        }
        const std::uint32_t target = Random::scale(random, total);
        // Drops the tiles passed over without a branch, which could never be predicted.
        for (std::size_t i = 0; i + 1 < options; ++i) {
            domain &= domain - static_cast<Domain>(running[i] <= target);
        }
        return first(domain);
    }

private:
    static Around unite(Around a, const Around& b) {
        for (const Side side : all_sides) a[side] |= b[side];
        return a;
    }

    std::array<std::array<Around, 256>, Bytes> around_{};
};

}  // namespace tileloom::wfc
