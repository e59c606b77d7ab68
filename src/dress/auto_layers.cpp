#include <tileloom/dress/auto_layers.hpp>

#include <algorithm>

#include <tileloom/dress/auto_layer_notes.hpp>
#include <tileloom/dress/ldtk/plane_layout.hpp>

namespace tileloom {
namespace {

const detail::AutoLayerNotes* ruling_notes_of(const Layer& layer) {
    const auto* notes = dynamic_cast<const detail::AutoLayerNotes*>(layer.notes.get());
    return notes != nullptr && notes->has_rules() ? notes : nullptr;
}

}  // namespace

const Layer* auto_layer_of(const Layer& layer) {
    if (layer.values() == nullptr && ruling_notes_of(layer) != nullptr) return &layer;
    const bool is_plane = layer.tiles() != nullptr && layer.group() != nullptr &&
                          ruling_notes_of(*layer.group()) != nullptr &&
                          dressing::ldtk::is_plane_name(layer.name);
    return is_plane ? layer.group() : nullptr;
}

bool is_read_by_rules(const Map& map, const Layer& layer) {
    return std::ranges::any_of(map.layers(), [&](const Layer& whole) {
        const detail::AutoLayerNotes* notes = ruling_notes_of(whole);
        return notes != nullptr && notes->reads(map, layer);
    });
}

bool is_painted_over(const Map& map, const Layer& auto_layer) {
    const detail::AutoLayerNotes* notes = ruling_notes_of(auto_layer);
    return notes != nullptr && notes->is_painted_over(map, auto_layer);
}

}  // namespace tileloom
