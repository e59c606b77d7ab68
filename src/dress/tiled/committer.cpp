#include "tiled/committer.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace tileloom::dressing::automap {
namespace {

template <typename Visit>
void for_each_copy(const std::vector<Piece>& pieces, Visit visit) {
    for (const Piece& piece : pieces) {
        for (const Placement& placement : piece.placements) {
            for (const ObjectCopy& copy : placement.rule->outcomes[placement.outcome].objects)
                visit(copy);
        }
    }
}

template <typename Visit>
void for_each_drawn_tile(std::vector<Piece>& pieces, Visit visit) {
    for (Piece& piece : pieces) {
        for (std::vector<Tile>& tiles : piece.tiles) {
            for (Tile& tile : tiles) {
                if (!tile.empty()) visit(tile);
            }
        }
    }
}

}  // namespace

Committer::Committer(const RuleBook& book, Map& map, bool expects_edits)
    : book_(book),
      map_(map),
      expects_edits_(expects_edits),
      layers_(book.targets.size()),
      records_(book.targets.size()) {}

std::vector<std::uint32_t> Committer::find_layers() {
    std::vector<std::uint32_t> changed;
    for (std::uint32_t target = 0; target < layers_.size(); ++target) {
        layers_[target] = find_target(map_, book_.targets[target]);
        const std::uint32_t id = layers_[target] ? layers_[target]->id() : 0;
        if (id == records_[target].layer_id) continue;
        records_[target] = {id};
        changed.push_back(target);
    }
    return changed;
}

Status Committer::add_tilesets(const Plan& plan, std::vector<Piece>& pieces) {
    const std::vector<BoundTileset>& bound = plan.binding.tilesets;
    const std::size_t own = map_.tilesets().size();
    tileset_places_.resize(bound.size());
    std::iota(tileset_places_.begin(), tileset_places_.end(), 0U);
    std::array<bool, Tile::max_tilesets> is_used{};
    for_each_copy(pieces, [&](const ObjectCopy& copy) {
        if (!copy.tile.empty()) is_used[copy.tile.tileset()] = true;
    });
    if (plan.last_drawn_tileset >= own)
        for_each_drawn_tile(pieces, [&](Tile tile) { is_used[tile.tileset()] = true; });

    bool is_renumbered = false;
    for (std::size_t index = own; index < bound.size(); ++index) {
        if (!is_used[index]) continue;
        tileset_places_[index] = static_cast<std::uint32_t>(map_.tilesets().size());
        is_renumbered = is_renumbered || tileset_places_[index] != index;
        if (Status added = add_tileset(map_, bound[index], *book_.notes); !added) return added;
    }
    if (is_renumbered) {
        for_each_drawn_tile(
            pieces, [&](Tile& tile) { tile = in_tileset(tile, tileset_places_[tile.tileset()]); });
    }
    return {};
}

Status Committer::add_layer(std::uint32_t target) {
    const Target& wanted = book_.targets[target];
    const auto layer = wanted.has_objects ? map_.add_object_layer({wanted.name})
                                          : map_.add_tile_layer({wanted.name});
    if (!layer) return layer.error();
    layers_[target] = *layer;
    records_[target] = {(*layer)->id(), true};

    // Added layers lie in the order of their outputs, whichever is drawn on first.
    std::vector<std::uint32_t> order;
    for (const Layer& other : map_.layers()) {
        if (!other.group()) order.push_back(other.id());
    }
    const auto belongs_above = [&](std::uint32_t id) {
        const auto later =
            std::span(book_.drawing_order)
                .subspan(static_cast<std::size_t>(std::ranges::find(book_.drawing_order, target) -
                                                  book_.drawing_order.begin()));
        return std::ranges::any_of(later, [&](std::uint32_t other) {
            return records_[other].was_added && records_[other].layer_id == id;
        });
    };
    std::rotate(std::ranges::find_if(order, belongs_above), order.end() - 1, order.end());
    return map_.set_layer_order(order);
}

Status Committer::write(std::uint32_t target, Rect area, std::span<const Tile> tiles) {
    if (!layers_[target]) {
        if (std::ranges::all_of(tiles, &Tile::empty)) return {};
        if (Status added = add_layer(target); !added) return added;
    }
    return layers_[target]->tiles()->write(area, tiles);
}

Result<Rect> Committer::replace_objects(Rect area, const std::vector<Piece>& pieces,
                                        const Scene& scene) {
    Status status;
    for_each_copy(pieces, [&](const ObjectCopy& copy) {
        if (status && !layers_[copy.target]) status = add_layer(copy.target);
    });
    if (!status) return status.error();
    return objects_.replace(area, pieces, scene, tileset_places_, expects_edits_);
}

void Committer::set_properties(const Plan& plan, const std::vector<std::uint64_t>& uses) {
    std::vector<Properties> wanted(layers_.size());
    for (const auto& [outcome, output] : plan.property_sources) {
        if (uses[outcome] == 0) continue;
        for (const Property& property : output->properties) wanted[output->target].set(property);
    }
    for (std::size_t target = 0; target < layers_.size(); ++target) {
        Record& record = records_[target];
        if (!layers_[target] || wanted[target] == record.set_by_rules) continue;
        Properties& properties = layers_[target]->properties;
        for (const Property& property : record.set_by_rules) properties.erase(property.name);
        for (const Property& property : record.hidden_by_rules) properties.set(property);
        record.hidden_by_rules = {};
        for (const Property& property : wanted[target]) {
            if (const Property* own = properties.find(property.name))
                record.hidden_by_rules.set(*own);
            properties.set(property);
        }
        record.set_by_rules = std::move(wanted[target]);
    }
}

}  // namespace tileloom::dressing::automap
