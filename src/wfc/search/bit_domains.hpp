#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>

#include <tileloom/core/random.hpp>

#include "model/adjacency.hpp"
#include "search/bit_set.hpp"

namespace tileloom::wfc {

/// Sets of up to `8 * Bytes` tiles, one bit each.
///
/// The tiles that fit around a set are the union of one table entry for each byte of the set, so
/// the cost hardly depends on how many tiles the set holds.
template <std::size_t Bytes>
class BitDomains {
public:
    using Word = std::conditional_t<Bytes <= 2, std::uint16_t,
                                    std::conditional_t<Bytes <= 4, std::uint32_t, std::uint64_t>>;
    using Domain = BitSet<Word, (Bytes + sizeof(Word) - 1) / sizeof(Word)>;
    using Around = std::array<Domain, 4>;  ///< Indexed by `Side`.

    static constexpr std::size_t capacity = 8 * Bytes;
    static constexpr bool pooled = false;

    explicit BitDomains(const Adjacency& adjacency) {
        std::array<Around, capacity> of_tile{};
        for (const Side side : all_sides) {
            const SideTable& near = adjacency.sides[side];
            for (std::size_t tile = 0; tile < adjacency.tile_count(); ++tile) {
                Domain& fitting = of_tile[tile][side];
                for (const std::uint32_t face : near.partners_of_face[near.face_of_tile[tile]]) {
                    fitting = fitting | of(adjacency.sides[opposite(side)].tiles_of_face[face]);
                }
            }
        }
        for (std::size_t byte = 0; 8 * byte < adjacency.tile_count(); ++byte) {
            for (unsigned bits = 1; bits < 256; ++bits) {
                around_[byte][bits] = around_[byte][bits & (bits - 1)];
                add(around_[byte][bits],
                    std::bit_cast<Packed>(of_tile[8 * byte + std::countr_zero(bits)]));
            }
        }
    }

    static Domain only(TileIndex tile) { return Domain::of(tile); }
    static Domain intersect(Domain a, Domain b) { return a & b; }
    static Domain without(Domain domain, TileIndex tile) { return domain & ~only(tile); }
    static TileIndex first(Domain domain) { return static_cast<TileIndex>(domain.first()); }
    static std::uint32_t count(Domain domain) { return domain.count(); }

    static Domain of(std::span<const TileIndex> tiles) {
        Domain domain;
        for (const TileIndex tile : tiles) domain = domain | only(tile);
        return domain;
    }

    static TileList tiles(Domain domain) {
        TileList list;
        domain.for_each([&](std::size_t tile) { list.push_back(static_cast<TileIndex>(tile)); });
        return list;
    }

    [[gnu::always_inline]] Around around(Domain domain) const {
        Packed result{};
        if constexpr (Bytes <= sizeof(Word)) {
            for (std::size_t byte = 0; byte < Bytes; ++byte) {
                add(result, around_[byte][(domain.words[0] >> (8 * byte)) & 0xff]);
            }
        } else {
            // Most bytes of a long set are zero, which makes skipping them worth the branches.
            for (std::size_t word = 0; word < domain.words.size(); ++word) {
                for (Word rest = domain.words[word]; rest != 0;) {
                    const int byte = std::countr_zero(rest) / 8;
                    add(result, around_[word * sizeof(Word) + byte][(rest >> (8 * byte)) & 0xff]);
                    rest &= ~(Word{0xff} << (8 * byte));
                }
            }
        }
        return std::bit_cast<Around>(result);
    }

    /// Picks a tile of `domain` at random, by weight.
    static TileIndex pick(Domain domain, const std::uint32_t* weights, std::uint32_t random) {
        struct Option {
            std::uint32_t tile;
            std::uint32_t running;
        };
        std::array<Option, capacity> options;
        options[0] = {};
        std::uint32_t total = 0;
        std::size_t size = 0;
        domain.for_each([&](std::size_t tile) {
            total += weights[tile];
            options[size++] = {static_cast<std::uint32_t>(tile), total};
        });
        // Counted rather than searched: the branch that ends a search could never be predicted.
        const std::uint32_t target = Random::scale(random, total);
        std::size_t chosen = 0;
        for (std::size_t i = 0; i + 1 < size; ++i) {
            chosen += static_cast<std::size_t>(options[i].running <= target);
        }
        return static_cast<TileIndex>(options[chosen].tile);
    }

private:
    /// An `Around` as whole words, so that small sets unite several sides in one instruction.
    using Packed = std::array<std::uint64_t, sizeof(Around) / sizeof(std::uint64_t)>;

    [[gnu::always_inline]] static void add(Packed& sum, const Packed& more) {
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] |= more[i];
    }

    std::array<std::array<Packed, 256>, Bytes> around_{};
};

}  // namespace tileloom::wfc
