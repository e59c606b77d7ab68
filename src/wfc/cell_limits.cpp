#include "cell_limits.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include <tileloom/core/text.hpp>

namespace tileloom::wfc {
namespace {

template <typename Visit>
void for_each_cell(Rect area, Visit visit) {
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
        for (std::int32_t x = area.x; x < area.right(); ++x) visit(Point{x, y});
    }
}

Rect border_of(Size size, Side side) {
    const std::array<Rect, 4> borders{{{0, 0, size.width, 1},
                                       {size.width - 1, 0, 1, size.height},
                                       {0, size.height - 1, size.width, 1},
                                       {0, 0, 1, size.height}}};
    return borders[side];
}

Error bad_constraint(const std::string& cause) {
    return {ErrorCode::invalid_input, cause};
}

}  // namespace

class CellLimits::Resolver {
public:
    Resolver(CellLimits& limits, const RuleTables& rules, Size size)
        : limits_(limits), tile_count_(rules.tile_count()), map_{0, 0, size.width, size.height} {
        limits_.lists_ = Grid<std::uint32_t>(size);
        list_numbers_.emplace(limits_.palette_.lists[0], 0);
    }

    Status weigh(const Constraints::Weights& entry) {
        const auto numbers = numbers_of(entry.weights);
        if (!numbers) return numbers.error();
        for_each_cell(intersection(entry.area, map_), [&](Point cell) { give(cell, *numbers); });
        return {};
    }

    Status weigh(const Constraints::WeightMap& entry) {
        if (entry.table_of_cell.size() != map_.size()) {
            return bad_constraint("the weight map is " + to_string(entry.table_of_cell.size()) +
                                  ", but the map is " + to_string(map_.size()));
        }
        if (std::ranges::max(entry.table_of_cell.cells()) >= entry.tables.size())
            return bad_constraint("the weight map names a table that it lacks");
        std::vector<Numbers> of_table;
        of_table.reserve(entry.tables.size());
        for (const std::vector<double>& weights : entry.tables) {
            const auto numbers = numbers_of(weights);
            if (!numbers) return numbers.error();
            of_table.push_back(*numbers);
        }
        for_each_cell(map_, [&](Point cell) { give(cell, of_table[entry.table_of_cell[cell]]); });
        return {};
    }

    /// Sets the cells of all pins apart from the weights, which do not bind them.
    Status free_pinned_cells(const std::vector<Constraints::Pin>& pins) {
        TileList all(tile_count_);
        std::iota(all.begin(), all.end(), TileIndex{0});
        const std::uint32_t any_tile = number_of(all);
        for (const auto& pin : pins) {
            if (!map_.contains(pin.cell)) {
                return bad_constraint("the pinned cell " + to_string(pin.cell) +
                                      " is outside the " + to_string(map_.size()) + " map");
            }
            limits_.lists_[pin.cell] = any_tile;
        }
        return {};
    }

    Status allow(Rect area, TileList tiles) {
        sort_unique(tiles);
        if (!tiles.empty() && tiles.back() >= tile_count_) {
            return bad_constraint("a constraint names tile " + std::to_string(tiles.back()) +
                                  ", but the last is " + std::to_string(tile_count_ - 1));
        }
        const std::uint32_t allowed = number_of(tiles);
        for_each_cell(intersection(area, map_), [&](Point cell) {
            limits_.lists_[cell] = meet(limits_.lists_[cell], allowed);
        });
        return {};
    }

private:
    /// Of a weight table in the palette, and of the list of the tiles that it allows.
    struct Numbers {
        std::uint32_t table;
        std::uint32_t list;
    };

    Result<Numbers> numbers_of(const std::vector<double>& weights) {
        if (weights.size() != tile_count_) {
            return bad_constraint("an area has " + std::to_string(weights.size()) +
                                  " weights for " + std::to_string(tile_count_) + " tiles");
        }
        const auto table = make_weight_table(weights);
        if (!table) return table.error();
        auto& tables = limits_.palette_.weights;
        const auto [known, is_new] =
            table_numbers_.try_emplace(*table, static_cast<std::uint32_t>(tables.size()));
        if (is_new) tables.push_back(*table);

        if (!limits_.has_weights()) limits_.weights_ = Grid<std::uint32_t>(map_.size());
        return Numbers{known->second, number_of(tiles_with_weight(*table))};
    }

    void give(Point cell, Numbers numbers) {
        limits_.weights_[cell] = numbers.table;
        limits_.lists_[cell] = numbers.list;
    }

    std::uint32_t number_of(const TileList& tiles) {
        const auto [entry, is_new] = list_numbers_.try_emplace(tiles, 0);
        if (is_new) entry->second = limits_.palette_.add(tiles);
        return entry->second;
    }

    std::uint32_t meet(std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] = meetings_.try_emplace({a, b}, 0);
        const auto& lists = limits_.palette_.lists;
        if (is_new) entry->second = number_of(common_tiles(lists[a], lists[b]));
        return entry->second;
    }

    CellLimits& limits_;
    std::size_t tile_count_;
    Rect map_;
    std::map<TileList, std::uint32_t> list_numbers_;
    std::map<WeightTable, std::uint32_t> table_numbers_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> meetings_;
};

Result<CellLimits> CellLimits::resolve(const RuleTables& rules, const Constraints& constraints,
                                       Size size) {
    CellLimits limits(rules);
    const bool has_border = std::ranges::any_of(
        constraints.borders, [](const auto& border) { return border.has_value(); });
    const bool has_weight_map = !constraints.weight_map.table_of_cell.empty();
    if (!has_border && !has_weight_map && constraints.pins.empty() && constraints.allowed.empty() &&
        constraints.weights.empty()) {
        return limits;
    }

    Resolver resolver(limits, rules, size);
    Status status;
    if (has_weight_map) status = resolver.weigh(constraints.weight_map);
    for (const auto& entry : constraints.weights) {
        if (status) status = resolver.weigh(entry);
    }
    if (status && !constraints.pins.empty()) status = resolver.free_pinned_cells(constraints.pins);
    for (const auto& [cell, tile] : constraints.pins) {
        if (status) status = resolver.allow({cell.x, cell.y, 1, 1}, {tile});
    }
    for (const auto& [area, tiles] : constraints.allowed) {
        if (status) status = resolver.allow(area, tiles);
    }
    for (const Side side : all_sides) {
        const auto& tiles = constraints.borders[side];
        if (status && tiles) status = resolver.allow(border_of(size, side), *tiles);
    }
    if (!status) return status.error();
    return limits;
}

bool CellLimits::allows(Point cell, TileIndex tile) const {
    const std::uint32_t list = list_at(cell);
    return list == 0 ? palette_.weights[0][tile] != 0
                     : std::ranges::binary_search(palette_.lists[list], tile);
}

std::optional<Point> CellLimits::first_unmet(const TileGrid& tiles) const {
    std::optional<Point> unmet;
    for_each_cell(lists_.bounds(), [&](Point cell) {
        if (!unmet && !allows(cell, tiles[cell])) unmet = cell;
    });
    return unmet;
}

TileList CellLimits::tiles_allowed_somewhere() const {
    if (empty()) return palette_.lists[0];
    std::vector<bool> in_use(palette_.lists.size());
    for (const std::uint32_t list : lists_.cells()) in_use[list] = true;
    TileList tiles;
    for (std::size_t list = 0; list < in_use.size(); ++list) {
        if (!in_use[list]) continue;
        tiles.insert(tiles.end(), palette_.lists[list].begin(), palette_.lists[list].end());
    }
    sort_unique(tiles);
    return tiles;
}

void CellLimits::apply(Point cell, Patch& patch, CellIndex index) const {
    if (const std::uint32_t list = list_at(cell); list != 0) patch.limits.push_back({index, list});
    if (has_weights()) {
        patch.weights.resize(patch.size());
        patch.weights[index] = weights_[cell];
    }
}

}  // namespace tileloom::wfc
