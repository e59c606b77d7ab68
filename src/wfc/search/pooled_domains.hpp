#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/adjacency.hpp"
#include "search/fitting_words.hpp"

namespace tileloom::wfc {

/// Sets of any number of tiles, behind the same operations as `BitDomains`.
///
/// Each distinct set is stored once, and a domain is the set's number. A map uses the same few sets
/// over and over, so intersections and neighbours are cached.
class PooledDomains {
public:
    using Domain = std::uint32_t;  ///< 0 is the empty set.
    using Around = std::array<Domain, 4>;

    static constexpr bool pooled = true;
    static constexpr std::size_t default_room = std::size_t{48} << 20;

    /// `room` is how many bytes the pool may hold before it asks to be compacted.
    explicit PooledDomains(const Adjacency& adjacency, std::size_t room = default_room);

    Domain only(TileIndex tile) {
        const std::uint64_t bit = std::uint64_t{1} << (tile % 64);
        if (singles_[tile] == 0) singles_[tile] = intern(tile / 64, {&bit, 1});
        return singles_[tile];
    }

    Domain intersect(Domain a, Domain b) {
        const std::uint64_t pair = std::uint64_t{a} << 32 | b;
        Intersection& known = intersections_[(pair * 0x9e3779b97f4a7c15) >> (64 - cache_bits)];
        if (known.pair != pair) known = {pair, compute_intersection(a, b)};
        return known.result;
    }

    Around around(Domain domain) {
        if (sets_[domain].around[0] == unknown) find_around(domain);
        return sets_[domain].around;
    }

    std::uint32_t count(Domain domain) const { return sets_[domain].count; }
    TileIndex first(Domain domain) const;
    TileList tiles(Domain domain) const;
    Domain of(std::span<const TileIndex> tiles);
    Domain without(Domain domain, TileIndex tile);
    TileIndex pick(Domain domain, const std::uint32_t* weights, std::uint32_t random);

    bool crowded() const { return bytes_ > room_; }

    /// Drops every set that is not in use. `for_each_domain(f)` must call `f` on a reference to
    /// each domain that the caller still holds, so that `f` can renumber it.
    template <typename ForEachDomain>
    void compact(ForEachDomain for_each_domain) {
        PooledDomains fresh(*adjacency_, room_, fitting_);
        std::vector<Domain> renumbered(sets_.size(), unknown);
        for_each_domain([&](Domain& domain) {
            Domain& number = renumbered[domain];
            if (number == unknown) number = fresh.intern(sets_[domain].first_word, words(domain));
            domain = number;
        });
        fresh.room_ = std::max(room_, 2 * fresh.bytes_);
        *this = std::move(fresh);
    }

private:
    static constexpr Domain unknown = ~Domain{0};
    static constexpr unsigned cache_bits = 14;

    /// A bit set without its leading and trailing zero words, so that small sets are small.
    struct Set {
        Around around{unknown};
        std::uint32_t count = 0;
        std::uint32_t first_word = 0;
        std::uint32_t word_count = 0;
        std::uint32_t picker = unknown;
        std::size_t offset = 0;  ///< In `words_`.
    };

    struct Intersection {
        std::uint64_t pair = 0;
        Domain result = 0;
    };

    /// A set's running weights under one weight table.
    struct Picker {
        const std::uint32_t* weights = nullptr;
        TileList tiles;
        std::vector<std::uint32_t> running;
    };

    /// An entry of the sets' hash table. The stored hash settles most misses without reading the
    /// set.
    struct Slot {
        std::uint32_t hash = 0;
        Domain domain = 0;
    };

    PooledDomains(const Adjacency& adjacency, std::size_t room,
                  std::shared_ptr<const FittingWords> fitting);

    std::span<const std::uint64_t> words(Domain domain) const {
        return std::span(words_).subspan(sets_[domain].offset, sets_[domain].word_count);
    }
    Domain intern(std::uint32_t first_word, std::span<const std::uint64_t> bits);
    Domain compute_intersection(Domain a, Domain b);
    void find_around(Domain domain);
    void grow_slots();

    const Adjacency* adjacency_;
    std::shared_ptr<const FittingWords> fitting_;
    std::size_t room_;
    std::size_t bytes_ = 0;
    std::vector<Set> sets_;
    std::vector<std::uint64_t> words_;
    std::vector<Slot> slots_;
    std::vector<Domain> singles_;
    std::vector<Intersection> intersections_;
    std::vector<Picker> pickers_;
    std::vector<std::uint64_t> scratch_;
    std::vector<std::uint64_t> faces_;
    TileList members_;
};

}  // namespace tileloom::wfc
