#include "layer_reader.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include <tileloom/core/text.hpp>

#include "parts.hpp"

namespace tileloom::collision {
namespace {

bool says_how_it_collides(const TileData& tile, const CollisionOptions& options) {
    return !tile.collision.empty() || solid_mark(tile, options).has_value();
}

bool says_how_tiles_collide(const Tileset& tileset, const CollisionOptions& options) {
    return std::ranges::any_of(tileset.settings().tiles, [&](const auto& entry) {
        return says_how_it_collides(entry.second, options);
    });
}

bool holds_art_that_collides(const Layer& layer, const Context& context) {
    // Spares a call for a small region the reading of the whole layer.
    const auto could_collide = [&](const auto& tileset) {
        return says_how_tiles_collide(*tileset, context.options());
    };
    if (std::ranges::none_of(layer.tiles()->tilesets(), could_collide)) return false;
    std::unordered_set<std::uint32_t> seen;
    Tile last;
    for (const Chunk* chunk : layer.tiles()->chunks()) {
        if (context.is_stopped()) break;
        for (const Tile tile : chunk->tiles) {
            if (tile.empty() || tile == last) continue;
            last = tile;
            if (seen.insert(tile.word()).second && rules_out_marker(layer, tile, context.options()))
                return true;
        }
    }
    return false;
}

bool has_collision_of_its_own(const Layer& layer, Context& context) {
    if (layer.tiles() == nullptr) return layer.values() != nullptr;
    // A cell source needs a layer only for its grid.
    if (context.options().cells != nullptr) return true;
    if (!context.is_marker(layer).has_value())
        context.set_marker(layer, !holds_art_that_collides(layer, context));
    return context.is_marker(layer) == false;
}

/// Adds what one name or id stands for. If any of those layers has collision of its own, the rest
/// are its art and its entities.
template <typename IsNamed>
Status add_named(const Map& map, IsNamed is_named, Context& context,
                 std::map<const Layer*, bool>& markers) {
    std::set<const Layer*> within;
    std::vector<const Layer*> members;
    const Layer* picture = nullptr;
    bool has_group = false;
    for (const Layer& layer : map.layers()) {
        if (!is_named(layer) && !within.contains(layer.group())) continue;
        if (layer.is_group()) {
            within.insert(&layer);
            has_group = true;
        } else if (layer.image() != nullptr) {
            picture = &layer;
        } else {
            members.push_back(&layer);
        }
    }
    if (picture != nullptr && members.empty() && !has_group) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(picture->name) + " has no cells to collide with",
                     "choose a layer of tiles, values or objects, or a group");
    }
    const bool are_marks = std::ranges::none_of(
        members, [&](const Layer* layer) { return has_collision_of_its_own(*layer, context); });
    for (const Layer* layer : members) {
        if (are_marks || layer->objects() == nullptr)
            markers[layer] |= are_marks && layer->tiles() != nullptr;
    }
    return {};
}

}  // namespace

Result<std::vector<ChosenLayer>> choose_layers(const Map& map, Context& context) {
    const CollisionOptions& options = context.options();
    std::map<const Layer*, bool> markers;
    for (const std::uint32_t id : options.layer_ids) {
        if (map.find_layer(id) == nullptr)
            return Error(ErrorCode::invalid_input, "the map has no layer " + std::to_string(id));
        const auto has_id = [&](const Layer& layer) { return layer.id() == id; };
        if (const Status added = add_named(map, has_id, context, markers); !added)
            return added.error();
    }
    for (const std::string& name : options.layer_names) {
        const auto has_name = [&](const Layer& layer) { return layer.name == name; };
        if (const Status added = add_named(map, has_name, context, markers); !added)
            return added.error();
    }
    std::vector<ChosenLayer> chosen;
    for (const Layer& layer : map.layers()) {
        if (const auto named = markers.find(&layer); named != markers.end()) {
            chosen.push_back({&layer, named->second});
        } else if (!context.chooses_layers() &&
                   (layer.tiles() != nullptr || layer.values() != nullptr)) {
            chosen.push_back({&layer});
        }
    }
    return chosen;
}

bool rules_out_marker(const Layer& layer, Tile tile, const CollisionOptions& options) {
    const TilesetList& tilesets = layer.tiles()->tilesets();
    if (const TileData* data = tilesets.data(tile); data && says_how_it_collides(*data, options))
        return true;
    // Of a streamed layer only a part is here, and that may be all meadow.
    if (layer.tiles()->bounds() || !layer.effective_style().visible) return false;
    return says_how_tiles_collide(*tilesets[tile.tileset()], options);
}

}  // namespace tileloom::collision
