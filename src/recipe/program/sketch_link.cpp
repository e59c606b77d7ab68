#include "program/sketch_link.hpp"

#include <algorithm>

#include <tileloom/core/spelling.hpp>
#include <tileloom/dress/auto_layers.hpp>
#include <tileloom/dress/ldtk/plane_layout.hpp>

#include "program/map_frame.hpp"

namespace tileloom::recipe {
namespace {

/// In a level of LDtk, saving moves the tiles of an edited auto-layer to a namesake.
Layer* heir_of(Layer* layer, const std::vector<Layer*>& others) {
    if (layer == nullptr || layer->tiles() == nullptr || !layer->tiles()->used_area().empty())
        return layer;
    const auto heir = std::ranges::find_if(others, [&](const Layer* other) {
        return other->tiles() != nullptr &&
               (other->name == layer->name || other->name == layer->name + "_2");
    });
    return heir == others.end() ? layer : *heir;
}

/// Whether an auto-layer has that name, or could give it to a plane.
bool names_rule_drawn_layer(const std::string& name, const Map& map) {
    return std::ranges::any_of(map.layers(), [&](const Layer& layer) {
        return auto_layer_of(layer) == &layer &&
               (name == layer.name || dressing::ldtk::is_plane_name(name, layer.name));
    });
}

bool is_left_to_dress_step(const std::string& name, const RecipeProgram& program) {
    return !program.look_of(name).is_drawn_on &&
           std::ranges::any_of(program.sketch->dressings, [&](const auto& dressing) {
               return names_rule_drawn_layer(name, *dressing->blank);
           });
}

std::vector<Layer*> hand_made_layers_of(Map& map) {
    std::vector<Layer*> layers;
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() != nullptr ? auto_layer_of(layer) == nullptr : layer.values() != nullptr)
            layers.push_back(map.find_layer(layer.id()));
    }
    return layers;
}

}  // namespace

SketchLink::SketchLink(Map& map, const RecipeProgram& program) : map_(map), program_(program) {
    link_layers();
    for (const auto& tileset : program.palette.tilesets()) tilesets_.push_back(twin_of(*tileset));
    std::uint16_t label = 0;
    for (const Sprite& sprite : program.palette.sprites()) {
        label_of_value_[{sprite.tileset, sprite.sheet_id}] = ++label;
        if (const auto tileset = tilesets_[sprite.tileset])
            label_of_word_[Tile::pack(sprite.sheet_id, *tileset, sprite.orientation)->word()] =
                label;
    }
}

const LayerLook& SketchLink::look_of(std::size_t layer) const {
    return program_.look_of(program_.layer_names[layer]);
}

/// By name, or from the bottom up if no name agrees. Where a sample's layers share a name, a
/// learned recipe numbers them, and their offsets or their order tell them apart.
void SketchLink::link_layers() {
    std::vector<Layer*> unused = hand_made_layers_of(map_);
    layers_.resize(program_.layer_names.size());
    for (const std::string& name : program_.layer_names)
        left_to_rules_.push_back(is_left_to_dress_step(name, program_));
    const auto link = [&](const auto& agree) {
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            if (layers_[index] != nullptr || left_to_rules_[index]) continue;
            const auto found = std::ranges::find_if(unused, [&](const Layer* layer) {
                return (layer->values() != nullptr) == look_of(index).value_tileset.has_value() &&
                       agree(*layer, index);
            });
            if (found == unused.end()) continue;
            layers_[index] = *found;
            unused.erase(found);
        }
    };
    for (const bool at_any_offset : {false, true}) {
        for (const bool numbered : {false, true}) {
            link([&](const Layer& layer, std::size_t index) {
                const std::string& name = program_.layer_names[index];
                return layer.name == (numbered ? without_number(name) : name) &&
                       (at_any_offset ||
                        layer.effective_style().offset == look_of(index).style.offset);
            });
        }
    }
    link([&](const Layer& layer, std::size_t index) {
        return layer.values() != nullptr && layer.name == program_.layer_names[index] + " values";
    });
    leave_unlinked_art_to_rules();
    if (std::ranges::count(layers_, nullptr) == std::ssize(layers_))
        link([](const Layer& /*layer*/, std::size_t /*index*/) { return true; });
    if (map_.source_id.empty()) return;
    for (Layer*& layer : layers_) layer = heir_of(layer, unused);
}

void SketchLink::leave_unlinked_art_to_rules() {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (layers_[index] == nullptr && !look_of(index).value_tileset &&
            names_rule_drawn_layer(program_.layer_names[index], map_))
            left_to_rules_[index] = true;
    }
}

/// Just above the recipe's layer before it, or else at the bottom.
Status SketchLink::add_layer(std::size_t index) {
    const auto added = add_recipe_layer(map_, program_, program_.layer_names[index]);
    if (!added) return added.error();
    const Layer* below = nullptr;
    for (std::size_t other = 0; other < index; ++other)
        below = layers_[other] ? layers_[other] : below;
    layers_[index] = *added;
    std::vector<std::uint32_t> order;
    if (below == nullptr) order.push_back((*added)->id());
    for (const Layer& layer : map_.layers()) {
        if (layer.group() != nullptr || &layer == *added) continue;
        order.push_back(layer.id());
        if (below != nullptr && below->is_within(layer)) order.push_back((*added)->id());
    }
    return map_.set_layer_order(order);
}

std::optional<std::uint32_t> SketchLink::twin_of(const Tileset& tileset) const {
    const TilesetList& known = map_.tilesets();
    const auto named = known.index_of(tileset.name());
    if (named && known[*named]->shows_same_art(tileset)) return named;
    for (std::uint32_t index = 0; index < known.size(); ++index) {
        if (known[index]->shows_same_art(tileset)) return index;
    }
    if (named && known[*named]->settings().tile_size == tileset.settings().tile_size) return named;
    // Art that was made for the rules has no file by which to know it again.
    const auto& sheet = tileset.settings().sheet;
    const bool is_made = sheet && sheet->path.empty() && program_.palette.tilesets().size() == 1;
    return is_made && !known.empty() ? std::optional(named.value_or(0)) : std::nullopt;
}

std::uint16_t SketchLink::label_at(std::size_t layer, Point cell) const {
    const auto label_in = [](const auto& labels, const auto& key) {
        const auto found = labels.find(key);
        return found == labels.end() ? unknown : found->second;
    };
    if (layers_[layer] == nullptr) return left_to_rules_[layer] ? SketchParts::any_label : 0;
    if (const TileLayer* tiles = layers_[layer]->tiles()) {
        const Tile tile = tiles->tile_at(cell);
        return tile.empty() ? 0 : label_in(label_of_word_, tile.word());
    }
    const Grid<std::int32_t>& values = layers_[layer]->values()->values;
    const std::int64_t value = values.bounds().contains(cell) ? values[cell] : 0;
    return value == 0 ? 0
                      : label_in(label_of_value_, std::pair(*look_of(layer).value_tileset, value));
}

Result<Tile> SketchLink::tile_for(const Sprite& sprite) {
    std::optional<std::uint32_t>& tileset = tilesets_[sprite.tileset];
    if (!tileset) {
        const auto added = map_.add_tileset(program_.palette.tilesets()[sprite.tileset]);
        if (!added) return added.error();
        tileset = *added;
    }
    return *Tile::pack(sprite.sheet_id, *tileset, sprite.orientation);
}

Status SketchLink::set_label(std::size_t layer, Point cell, std::uint16_t label) {
    if (layers_[layer] == nullptr && (label == 0 || left_to_rules_[layer])) return {};
    if (layers_[layer] == nullptr) {
        if (Status added = add_layer(layer); !added) return added;
    }
    const Sprite* sprite = label == 0 ? nullptr : &program_.palette.sprites()[label - 1];
    if (ValueLayer* values = layers_[layer]->values()) {
        if (values->values.bounds().contains(cell))
            values->values[cell] = value_of(sprite, look_of(layer));
        return {};
    }
    const Result<Tile> tile = sprite ? tile_for(*sprite) : Tile{};
    return tile ? layers_[layer]->tiles()->set_tile(cell, *tile) : tile.error();
}

}  // namespace tileloom::recipe
