#include "cell_limits.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "search/list_interner.hpp"

namespace tileloom::wfc {
namespace {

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
    Resolver(CellLimits& limits, const Adjacency& adjacency, Size size)
        : limits_(limits),
          tile_count_(adjacency.tile_count()),
          map_{0, 0, size.width, size.height},
          lists_(limits.tables_) {
        limits_.lists_ = Grid<std::uint32_t>(size);
    }

    Status weigh(const Constraints::Weights& entry) {
        const auto numbers = numbers_of(entry.weights);
        if (!numbers) return numbers.error();
        for (const Point cell : CellsIn(intersection(entry.area, map_))) give(cell, *numbers);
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
        for (const Point cell : CellsIn(map_)) give(cell, of_table[entry.table_of_cell[cell]]);
        return {};
    }

    /// Lets pinned cells hold any tile, since a pin overrules a weight of 0.
    Status free_pinned_cells(const std::vector<Constraints::Pin>& pins) {
        TileList all(tile_count_);
        std::iota(all.begin(), all.end(), TileIndex{0});
        const std::uint32_t any_tile = lists_.of(all);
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
        if (Status known = check_tiles(tiles); !known) return known;
        const std::uint32_t allowed = lists_.of(tiles);
        for (const Point cell : CellsIn(intersection(area, map_))) {
            limits_.lists_[cell] = lists_.intersect(limits_.lists_[cell], allowed);
        }
        return {};
    }

    Status forbid(Rect area, TileList tiles) {
        sort_unique(tiles);
        return allow(area, tiles_where(tile_count_, [&](TileIndex tile) {
                         return !std::ranges::binary_search(tiles, tile);
                     }));
    }

    Status prepare(const Constraints::Count& count) {
        if (count.least > count.most) {
            return bad_constraint("the count of " + in_quotes(count.name) +
                                  " has a least that is above its most");
        }
        const Status known = check_tiles(count.tiles);
        return known && count.most == 0 ? forbid(map_, count.tiles) : known;
    }

    Status prepare(const Constraints::Walk& walk) {
        if (walk.exits.size() != tile_count_ || std::ranges::max(walk.exits) > all_exits)
            return bad_constraint("the walk " + in_quotes(walk.name) +
                                  " needs exits for each tile");
        const std::uint32_t walkable = lists_.of(
            tiles_where(tile_count_, [&](TileIndex tile) { return walk.exits[tile] != 0; }));
        for (const Point stop : walk.stops) {
            const std::string name = "the stop " + to_string(stop) + " on " + in_quotes(walk.name);
            if (!map_.contains(stop))
                return bad_constraint(name + " is outside the " + to_string(map_.size()) + " map");
            limits_.lists_[stop] = lists_.intersect(limits_.lists_[stop], walkable);
            if (!lists_.is_empty(limits_.lists_[stop])) continue;
            return Error(ErrorCode::unsatisfiable, name + " is allowed no walkable tile",
                         "move it, or loosen the pins, limits and weights there");
        }
        return {};
    }

    Status apply_local(const Constraints& constraints) {
        Status status;
        if (!constraints.weight_map.table_of_cell.empty()) status = weigh(constraints.weight_map);
        for (const auto& entry : constraints.weights) {
            if (status) status = weigh(entry);
        }
        if (status && !constraints.pins.empty()) status = free_pinned_cells(constraints.pins);
        for (const auto& [cell, tile] : constraints.pins) {
            if (status) status = allow({cell.x, cell.y, 1, 1}, {tile});
        }
        for (const auto& [area, tiles] : constraints.allowed) {
            if (status) status = allow(area, tiles);
        }
        return status;
    }

private:
    /// The numbers of a weight table, and of the list of tiles that the table allows.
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
        auto& weight_tables = limits_.tables_.weights;
        const auto [known, is_new] =
            table_numbers_.try_emplace(*table, static_cast<std::uint32_t>(weight_tables.size()));
        if (is_new) weight_tables.push_back(*table);

        if (!limits_.has_weights()) limits_.weights_ = Grid<std::uint32_t>(map_.size());
        return Numbers{known->second, lists_.of(tiles_with_weight(*table))};
    }

    void give(Point cell, Numbers numbers) {
        limits_.weights_[cell] = numbers.table;
        limits_.lists_[cell] = numbers.list;
    }

    Status check_tiles(const TileList& tiles) const {
        if (tiles.empty() || std::ranges::max(tiles) < tile_count_) return {};
        return bad_constraint("a constraint names tile " + std::to_string(std::ranges::max(tiles)) +
                              ", but the last is " + std::to_string(tile_count_ - 1));
    }

    CellLimits& limits_;
    std::size_t tile_count_;
    Rect map_;
    ListInterner lists_;
    std::map<WeightTable, std::uint32_t> table_numbers_;
};

Result<CellLimits> CellLimits::resolve(const Adjacency& adjacency, const Constraints& constraints,
                                       Size size, bool has_edges) {
    CellLimits limits(adjacency);
    const auto shuns_edge = [&](Side side) {
        return has_edges && !adjacency.sides[side].needing_neighbour.empty();
    };
    const bool has_border = std::ranges::any_of(all_sides, [&](Side side) {
        return constraints.borders[side].has_value() || shuns_edge(side);
    });
    if (!has_border && constraints.weight_map.table_of_cell.empty() && constraints.pins.empty() &&
        constraints.allowed.empty() && constraints.weights.empty() && constraints.counts.empty() &&
        constraints.walks.empty()) {
        return limits;
    }

    Resolver resolver(limits, adjacency, size);
    Status status = resolver.apply_local(constraints);
    for (const Side side : all_sides) {
        const Rect border = border_of(size, side);
        const auto& tiles = constraints.borders[side];
        if (status && tiles) status = resolver.allow(border, *tiles);
        if (status && shuns_edge(side))
            status = resolver.forbid(border, adjacency.sides[side].needing_neighbour);
    }
    for (const Constraints::Count& count : constraints.counts) {
        if (status) status = resolver.prepare(count);
    }
    for (const Constraints::Walk& walk : constraints.walks) {
        if (status) status = resolver.prepare(walk);
    }
    if (!status) return status.error();
    return limits;
}

bool CellLimits::allows(Point cell, TileIndex tile) const {
    const std::uint32_t list = list_at(cell);
    return list == 0 ? tables_.weights[0][tile] != 0
                     : std::ranges::binary_search(tables_.lists[list], tile);
}

std::optional<Point> CellLimits::first_unmet(const TileGrid& tiles) const {
    for (const Point cell : CellsIn(lists_.bounds())) {
        if (!allows(cell, tiles[cell])) return cell;
    }
    return {};
}

TileList CellLimits::tiles_allowed_somewhere() const {
    if (empty()) return tables_.lists[0];
    std::vector<bool> in_use(tables_.lists.size());
    for (const std::uint32_t list : lists_.cells()) in_use[list] = true;
    TileList tiles;
    for (std::size_t list = 0; list < in_use.size(); ++list) {
        if (!in_use[list]) continue;
        tiles.insert(tiles.end(), tables_.lists[list].begin(), tables_.lists[list].end());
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
