#include "search/pooled_domains.hpp"

#include <bit>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {
namespace {

std::size_t words_for(std::size_t bits) {
    return (bits + 63) / 64;
}

void set_bit(std::vector<std::uint64_t>& words, std::size_t bit) {
    words[bit / 64] |= std::uint64_t{1} << (bit % 64);
}

template <typename Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1)
            visit(64 * i + std::countr_zero(rest));
    }
}

}  // namespace

PooledDomains::PooledDomains(const Adjacency& adjacency, std::size_t room)
    : PooledDomains(adjacency, room, std::make_shared<const FittingWords>(adjacency)) {}

PooledDomains::PooledDomains(const Adjacency& adjacency, std::size_t room,
                             std::shared_ptr<const FittingWords> fitting)
    : adjacency_(&adjacency),
      fitting_(std::move(fitting)),
      room_(room),
      sets_{Set{.around = {}}},
      slots_(1024),
      singles_(adjacency.tile_count()),
      intersections_(std::size_t{1} << cache_bits) {}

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
    scratch_.assign(words_for(adjacency_->tile_count()), 0);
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

    std::uint64_t mixed = first_word;
    std::uint32_t members = 0;
    for (const std::uint64_t word : bits) {
        mixed = (std::rotl(mixed, 29) ^ word) * 0x9e3779b97f4a7c15;
        members += std::popcount(word);
    }
    const auto hash =
        static_cast<std::uint32_t>(((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15) >> 32);
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash & mask;
    for (; slots_[slot].domain != 0; slot = (slot + 1) & mask) {
        const Domain known = slots_[slot].domain;
        if (slots_[slot].hash == hash && sets_[known].first_word == first_word &&
            std::ranges::equal(words(known), bits)) {
            return known;
        }
    }

    const auto domain = static_cast<Domain>(sets_.size());
    sets_.push_back({.count = members,
                     .first_word = first_word,
                     .word_count = static_cast<std::uint32_t>(bits.size()),
                     .offset = words_.size()});
    words_.insert(words_.end(), bits.begin(), bits.end());
    slots_[slot] = {hash, domain};
    if (sets_.size() > slots_.size() / 2) grow_slots();
    bytes_ += sizeof(Set) + 3 * sizeof(Slot) + bits.size_bytes();
    return domain;
}

void PooledDomains::grow_slots() {
    std::vector<Slot> larger(2 * slots_.size());
    const std::size_t mask = larger.size() - 1;
    for (const Slot entry : slots_) {
        if (entry.domain == 0) continue;
        std::size_t slot = entry.hash & mask;
        while (larger[slot].domain != 0) slot = (slot + 1) & mask;
        larger[slot] = entry;
    }
    slots_ = std::move(larger);
}

PooledDomains::Domain PooledDomains::compute_intersection(Domain a, Domain b) {
    const Set& one = sets_[a];
    const Set& other = sets_[b];
    const std::uint32_t begin = std::max(one.first_word, other.first_word);
    const std::uint32_t end =
        std::min(one.first_word + one.word_count, other.first_word + other.word_count);
    if (begin >= end) return 0;

    scratch_.resize(end - begin);
    const auto ours = words(a).subspan(begin - one.first_word);
    const auto theirs = words(b).subspan(begin - other.first_word);
    std::uint32_t members = 0;
    for (std::size_t i = 0; i < scratch_.size(); ++i) {
        scratch_[i] = ours[i] & theirs[i];
        members += std::popcount(scratch_[i]);
    }
    if (members == one.count) return a;
    if (members == other.count) return b;
    return intern(begin, scratch_);
}

void PooledDomains::find_around(Domain domain) {
    members_.clear();
    const std::size_t base = 64 * sets_[domain].first_word;
    for_each_bit(words(domain),
                 [&](std::size_t bit) { members_.push_back(static_cast<TileIndex>(base + bit)); });
    Around result{};
    for (const Side side : all_sides) {
        const SideTable& table = adjacency_->sides[side];
        faces_.assign(words_for(table.tiles_of_face.size()), 0);
        for (const TileIndex tile : members_) set_bit(faces_, table.face_of_tile[tile]);
        scratch_.assign(words_for(adjacency_->tile_count()), 0);
        for_each_bit(faces_, [&](std::size_t face) { fitting_->add_to(scratch_, side, face); });
        result[side] = intern(0, scratch_);
    }
    sets_[domain].around = result;
}

}  // namespace tileloom::wfc
