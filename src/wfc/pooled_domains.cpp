#include "pooled_domains.hpp"

#include <bit>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

std::size_t words_for(std::size_t bits) {
    return (bits + 63) / 64;
}

/// Returns whether the bit was clear before.
bool set_bit(std::vector<std::uint64_t>& words, std::size_t bit) {
    const std::uint64_t before = words[bit / 64];
    words[bit / 64] |= std::uint64_t{1} << (bit % 64);
    return words[bit / 64] != before;
}

}  // namespace

PooledDomains::PooledDomains(const RuleTables& rules, std::size_t room)
    : rules_(&rules),
      room_(room),
      sets_{Set{.around = {}}},
      singles_(rules.tile_count()),
      meetings_(std::size_t{1} << meeting_bits) {}

TileIndex PooledDomains::first(Domain domain) const {
    const Set& set = sets_[domain];
    return static_cast<TileIndex>(64 * set.first_word + std::countr_zero(words_[set.offset]));
}

TileList PooledDomains::tiles(Domain domain) const {
    TileList list;
    list.reserve(count(domain));
    std::uint32_t base = 64 * sets_[domain].first_word;
    for (std::uint64_t word : words(domain)) {
        for (; word != 0; word &= word - 1) {
            list.push_back(static_cast<TileIndex>(base + std::countr_zero(word)));
        }
        base += 64;
    }
    return list;
}

PooledDomains::Domain PooledDomains::of(std::span<const TileIndex> tiles) {
    scratch_.assign(words_for(rules_->tile_count()), 0);
    for (const TileIndex tile : tiles) set_bit(scratch_, tile);
    return intern(0, scratch_);
}

PooledDomains::Domain PooledDomains::without(Domain domain, TileIndex tile) {
    const std::uint32_t first_word = sets_[domain].first_word;
    scratch_.assign(words(domain).begin(), words(domain).end());
    scratch_[tile / 64 - first_word] &= ~(std::uint64_t{1} << (tile % 64));
    return intern(first_word, scratch_);
}

TileIndex PooledDomains::pick(Domain domain, const std::uint32_t* weights, std::uint32_t random) {
    Set& set = sets_[domain];
    if (set.picker == unknown) {
        set.picker = static_cast<std::uint32_t>(pickers_.size());
        pickers_.push_back({.tiles = tiles(domain)});
        bytes_ += sizeof(Picker) + set.count * (sizeof(TileIndex) + sizeof(std::uint32_t));
    }
    Picker& picker = pickers_[set.picker];
    if (picker.weights != weights) {
        picker.weights = weights;
        picker.running.clear();
        std::uint32_t total = 0;
        for (const TileIndex tile : picker.tiles) picker.running.push_back(total += weights[tile]);
    }
    const std::uint32_t target = Random::scale(random, picker.running.back());
    const auto chosen = std::upper_bound(picker.running.begin(), picker.running.end() - 1, target);
    return picker.tiles[chosen - picker.running.begin()];
}

PooledDomains::Domain PooledDomains::intern(std::uint32_t first_word,
                                            std::span<const std::uint64_t> bits) {
    while (!bits.empty() && bits.back() == 0) bits = bits.first(bits.size() - 1);
    if (bits.empty()) return 0;
    for (; bits.front() == 0; ++first_word) bits = bits.subspan(1);

    std::uint64_t hash = first_word;
    std::uint32_t members = 0;
    for (const std::uint64_t word : bits) {
        hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
        members += std::popcount(word);
    }
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
        const Domain known = entry->second;
        if (sets_[known].first_word == first_word && std::ranges::equal(words(known), bits)) {
            return known;
        }
    }

    const auto domain = static_cast<Domain>(sets_.size());
    sets_.push_back({.count = members,
                     .first_word = first_word,
                     .word_count = static_cast<std::uint32_t>(bits.size()),
                     .offset = words_.size()});
    words_.insert(words_.end(), bits.begin(), bits.end());
    by_hash_.emplace(hash, domain);
    bytes_ += 2 * sizeof(Set) + bits.size_bytes();  // The second Set stands for the hash entry.
    return domain;
}

PooledDomains::Domain PooledDomains::intersect(Domain a, Domain b) {
    const Set& one = sets_[a];
    const Set& other = sets_[b];
    const std::uint32_t begin = std::max(one.first_word, other.first_word);
    const std::uint32_t end =
        std::min(one.first_word + one.word_count, other.first_word + other.word_count);
    if (begin >= end) return 0;

    scratch_.resize(end - begin);
    const auto ours = words(a).subspan(begin - one.first_word);
    const auto theirs = words(b).subspan(begin - other.first_word);
    for (std::size_t i = 0; i < scratch_.size(); ++i) scratch_[i] = ours[i] & theirs[i];
    return intern(begin, scratch_);
}

void PooledDomains::find_around(Domain domain) {
    const TileList members = tiles(domain);
    Around result{};
    std::vector<std::uint64_t> near_seen;
    std::vector<std::uint64_t> far_seen;
    for (const Side side : all_sides) {
        const SideTable& near = rules_->sides[side];
        const SideTable& far = rules_->sides[opposite(side)];
        near_seen.assign(words_for(near.tiles_of_face.size()), 0);
        far_seen.assign(words_for(far.tiles_of_face.size()), 0);
        scratch_.assign(words_for(rules_->tile_count()), 0);
        for (const TileIndex tile : members) {
            const std::uint32_t face = near.face_of_tile[tile];
            if (!set_bit(near_seen, face)) continue;
            for (const std::uint32_t partner : near.partners_of_face[face]) {
                if (!set_bit(far_seen, partner)) continue;
                for (const TileIndex neighbour : far.tiles_of_face[partner]) {
                    set_bit(scratch_, neighbour);
                }
            }
        }
        result[side] = intern(0, scratch_);
    }
    sets_[domain].around = result;
}

}  // namespace tileloom::wfc
