#include <tileloom/dress/auto_layers.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/dress/auto_layer_notes.hpp>
#include <tileloom/dress/ldtk/plane_layout.hpp>

namespace tileloom {
namespace {

const detail::AutoLayerNotes* ruling_notes_of(const Layer& layer) {
    const auto* notes = dynamic_cast<const detail::AutoLayerNotes*>(layer.notes.get());
    return notes != nullptr && notes->has_rules() ? notes : nullptr;
}

}  // namespace

bool detail::is_plane_of(const Layer& member, const Layer& group) {
    using dressing::ldtk::is_plane_name;
    if (member.tiles() == nullptr || member.group() != &group) return false;
    if (is_plane_name(member.name, group.name)) return true;
    const auto* notes = dynamic_cast<const AutoLayerNotes*>(group.notes.get());
    return notes != nullptr && is_plane_name(member.name, notes->layer_name());
}

const Layer* auto_layer_of(const Layer& layer) {
    if (layer.values() == nullptr && ruling_notes_of(layer) != nullptr) return &layer;
    const bool is_plane = layer.group() != nullptr && ruling_notes_of(*layer.group()) != nullptr &&
                          detail::is_plane_of(layer, *layer.group());
    return is_plane ? layer.group() : nullptr;
}

bool is_read_by_rules(const Map& map, const Layer& layer) {
    return std::ranges::any_of(map.layers(), [&](const Layer& whole) {
        const detail::AutoLayerNotes* notes = ruling_notes_of(whole);
        return notes != nullptr && notes->reads(map, layer);
    });
}

Status check_not_painted_over(const Map& map) {
    for (const Layer& whole : map.layers()) {
        const detail::AutoLayerNotes* notes = ruling_notes_of(whole);
        if (notes == nullptr || !notes->is_painted_over(map, whole)) continue;
        return Error(ErrorCode::invalid_input,
                     "the rules would replace tiles that were painted on " + in_quotes(whole.name),
                     "paint those on a layer of their own");
    }
    return {};
}

}  // namespace tileloom
