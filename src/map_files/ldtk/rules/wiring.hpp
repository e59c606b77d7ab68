#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tileloom/dress/ldtk/auto_layer.hpp>

#include "ldtk/notes.hpp"

// Finds, in a map, the layers and fields that an auto-layer's definition refers to.
namespace tileloom::formats::ldtk {

/// Null if the project has no such definition. `list` is "layers", "tilesets" or "levelFields".
const json::Value* find_definition(const ProjectNotes& project, std::string_view list, Uid uid);
Uid layer_uid_of(const LayerNotes& notes);
/// Null unless the layer is, or holds, one of LDtk's.
const LayerNotes* layer_notes_of(const Layer& layer);
/// The layer of the map that stands for that definition, or null.
const Layer* find_instance(const Map& map, const ProjectNotes& project, Uid uid);
/// The planes of an auto-layer or a Tiles layer, from the bottom up.
std::vector<const Layer*> planes_of(const Map& map, const Layer& whole);

struct Wiring {
    Wiring(const ProjectNotes& owner, Uid layer_uid);

    /// The values that the rules read: those of the project's own layer, or the layer named
    /// `former_name`, "NAME values" or "NAME". Null if there are none.
    const Layer* find_source(const Map& map, const std::string& former_name = {}) const;
    std::vector<const Layer*> find_killers(const Map& map) const;
    /// Null if the layer or the map has no biome field.
    const Property* find_biome(const Map& map) const;
    /// What the rules run on, with the layer's seed and origin.
    dressing::ldtk::RuleInput input_of(const Map& map, const Layer& source,
                                       const LayerNotes& notes) const;
    /// Changes with anything that the tiles depend on. Never 0.
    std::uint64_t fingerprint(const Map& map, const Layer& source, const Property* biome) const;

    const ProjectNotes* project;
    Uid uid;
    std::int32_t grid;
    Uid source_uid;  ///< Negative if there is no such IntGrid.
    std::string source_name;
    Uid killer_uid = -1;
    std::string killer_name;
    std::string biome_name;
};

/// The names in a biome field.
std::vector<std::string> biomes_in(const Property& biome);
/// Of a layer that was loaded or dressed. Null if it is gone.
const Layer* source_of(const Map& map, const LayerNotes& notes);
/// Whether the rules' inputs have changed since the layer was loaded or dressed.
bool is_stale(const Map& map, const LayerNotes& notes);

}  // namespace tileloom::formats::ldtk
