#include "tile_faults.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

namespace tileloom::generator {

std::vector<TileFault> find_tile_faults(const wfc::RuleSet& rules) {
    const wfc::Analysis analysis = wfc::analyse(rules);
    const auto name = [&](wfc::TileIndex tile) { return in_quotes(rules.name(tile)); };
    std::vector<TileFault> faults;
    faults.reserve(analysis.unmatched.size());
    for (const auto [tile, side] : analysis.unmatched) {
        faults.push_back(
            {.tile = tile,
             .side = side,
             .description = fmt::format("nothing fits {} tile {}", relation(side), name(tile))});
    }
    std::map<wfc::TileIndex, Side> dead_ends;
    for (const auto [tile, side] : wfc::find_dead_ends(rules)) dead_ends[tile] = side;
    std::vector<TileFault> consequences;
    for (const wfc::TileIndex tile : analysis.unplaceable) {
        if (const auto end = dead_ends.find(tile); end != dead_ends.end()) {
            const wfc::TileIndex lost = rules.neighbours(tile, end->second).front();
            consequences.push_back(
                {tile,
                 end->second,
                 lost,
                 {},
                 fmt::format(
                     "all that fits {} tile {}, such as {}, has weight 0 or cannot be placed",
                     relation(end->second), name(tile), name(lost))});
        } else if (const auto corner = wfc::find_missing_corner(rules, tile)) {
            faults.push_back(
                {.tile = tile,
                 .corner = corner,
                 .description = fmt::format(
                     "nothing fills the corner between {} {} tile {} and {} {} it",
                     name(corner->first), relation(corner->side), name(tile), name(corner->second),
                     relation(all_sides[(corner->side + 1) % 4]))});
        } else {
            consequences.push_back(
                {.tile = tile, .description = "no choice of tiles surrounds tile " + name(tile)});
        }
    }
    faults.insert(faults.end(), consequences.begin(), consequences.end());
    std::erase_if(faults, [&](const TileFault& fault) { return rules.weight(fault.tile) == 0; });
    return faults;
}

}  // namespace tileloom::generator
