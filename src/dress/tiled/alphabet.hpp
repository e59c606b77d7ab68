#pragma once

#include <algorithm>
#include <vector>

#include <tileloom/map/tile.hpp>

namespace tileloom::dressing::automap {

/// The number of a tile in an `Alphabet`.
using Symbol = std::uint32_t;

/// Numbers the tiles, empty included, that rules test on one layer.
class Alphabet {
public:
    /// Stands for all the tiles that no rule names.
    static constexpr Symbol unnamed = 0;

    /// With `unnamed`.
    std::size_t size() const { return tiles_.size(); }
    Tile tile_of(Symbol symbol) const { return tiles_[symbol]; }
    Symbol find(Tile tile) const { return slots_[slot_of(tile)].symbol; }

    Symbol add(Tile tile) {
        if (const Symbol known = find(tile); known != unnamed) return known;
        tiles_.push_back(tile);
        const auto added = static_cast<Symbol>(size() - 1);
        Symbol first_to_enter = added;
        // A sparse table seldom needs a second probe, which is hard to predict.
        if (size() * 8 > slots_.size()) {
            slots_.assign(slots_.size() * 2, {});
            --shift_;
            first_to_enter = 1;
        }
        for (Symbol symbol = first_to_enter; symbol <= added; ++symbol)
            slots_[slot_of(tiles_[symbol])] = {tiles_[symbol], symbol};
        return added;
    }

private:
    struct Slot {
        Tile tile;
        Symbol symbol = unnamed;
    };

    std::size_t slot_of(Tile tile) const {
        std::size_t at = tile.word() * 0x9e3779b1U >> shift_;
        while (slots_[at].tile != tile && slots_[at].symbol != unnamed)
            at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    std::vector<Tile> tiles_{Tile{}};
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::uint32_t shift_ = 28;  ///< Leaves as many bits of a hash as number the slots.
};

/// Some symbols, or all but some. By default, all.
struct SymbolSet {
    bool is_all_but = true;
    std::vector<Symbol> listed;  ///< Sorted, and without `Alphabet::unnamed`.

    bool has(Symbol symbol) const {
        return std::ranges::binary_search(listed, symbol) != is_all_but;
    }

    /// Whether it has a symbol for which `other.has` gives `answer`.
    bool has_one_with(const SymbolSet& other, bool answer) const {
        if (!is_all_but)
            return std::ranges::any_of(listed, [&](Symbol s) { return other.has(s) == answer; });
        return other.is_all_but == answer ||
               std::ranges::any_of(other.listed, [&](Symbol s) { return has(s); });
    }
};

}  // namespace tileloom::dressing::automap
