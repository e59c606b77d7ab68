#include "pooled_domains.hpp"

#include <bit>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

/// Many sets show the same faces, unless nearly every tile has faces of its own.
constexpr std::size_t most_faces_remembered = 1024;

std::size_t words_for(std::size_t bits) {
    return (bits + 63) / 64;
}

/// Returns whether the bit was clear before.
bool set_bit(std::vector<std::uint64_t>& words, std::size_t bit) {
    const std::uint64_t before = words[bit / 64];
    words[bit / 64] |= std::uint64_t{1} << (bit % 64);
    return words[bit / 64] != before;
}

template <typename Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1)
            visit(64 * i + std::countr_zero(rest));
    }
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
    const std::size_t base = 64 * sets_[domain].first_word;
    for_each_bit(words(domain),
                 [&](std::size_t bit) { list.push_back(static_cast<TileIndex>(base + bit)); });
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
    std::vector<std::uint64_t> faces;
    for (const Side side : all_sides) {
        const SideTable& table = rules_->sides[side];
        faces.assign(words_for(table.tiles_of_face.size()), 0);
        for (const TileIndex tile : members) set_bit(faces, table.face_of_tile[tile]);
        if (table.tiles_of_face.size() > most_faces_remembered) {
            result[side] = tiles_fitting(side, faces);
            continue;
        }
        const auto [entry, is_new] = by_faces_[side].try_emplace(faces, 0);
        if (is_new) {
            entry->second = tiles_fitting(side, faces);
            bytes_ += 2 * sizeof(Set) + faces.size() * sizeof(std::uint64_t);
        }
        result[side] = entry->second;
    }
    sets_[domain].around = result;
}

PooledDomains::Domain PooledDomains::tiles_fitting(Side side,
                                                   std::span<const std::uint64_t> faces) {
    const SideTable& far = rules_->sides[opposite(side)];
    std::vector<std::uint64_t> seen(words_for(far.tiles_of_face.size()));
    scratch_.assign(words_for(rules_->tile_count()), 0);
    for_each_bit(faces, [&](std::size_t face) {
        for (const std::uint32_t partner : rules_->sides[side].partners_of_face[face]) {
            if (!set_bit(seen, partner)) continue;
            for (const TileIndex tile : far.tiles_of_face[partner]) set_bit(scratch_, tile);
        }
    });
    return intern(0, scratch_);
}

}  // namespace tileloom::wfc
