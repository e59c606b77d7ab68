#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "search/patch.hpp"

namespace tileloom::wfc {

/// Gives each distinct tile list one number in a `TileTables`.
class ListInterner {
public:
    explicit ListInterner(TileTables& tables) : tables_(tables) {
        for (std::uint32_t number = 0; number < tables.lists.size(); ++number)
            numbers_.emplace(tables.lists[number], number);
    }

    std::uint32_t of(const TileList& tiles) {
        const auto [entry, is_new] = numbers_.try_emplace(tiles, 0);
        if (is_new) entry->second = tables_.add(tiles);
        return entry->second;
    }

    /// The number of the list of tiles that both lists hold.
    std::uint32_t intersect(std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] = intersections_.try_emplace({a, b}, 0);
        if (is_new) entry->second = of(common_tiles(tables_.lists[a], tables_.lists[b]));
        return entry->second;
    }

    bool is_empty(std::uint32_t list) const { return tables_.lists[list].empty(); }

private:
    TileTables& tables_;
    std::map<TileList, std::uint32_t> numbers_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> intersections_;
};

}  // namespace tileloom::wfc
