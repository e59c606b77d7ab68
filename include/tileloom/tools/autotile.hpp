#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom {

/// docs/autotiling.md explains them.
struct AutotileLayerOptions {
    std::vector<std::string> layers;
    std::string terrain_set;
    std::optional<std::string> color;  ///< That the layers' tiles stand for. By default, the first.
    /// The colour that it borders on. By default, what the layers beneath show.
    std::optional<std::string> background;
    bool dual = false;              ///< As `apply_dual_terrain`.
    bool nearest = false;           ///< A case that the set lacks gets the most similar tile.
    bool outside_is_empty = false;  ///< The terrain ends at the edge of the map.
    std::uint64_t seed = 0;         ///< Chooses among variants.
    std::vector<std::uint32_t> layer_ids;  ///< Of further layers, whose names need not be unique.
};

struct AutotiledLayer {
    std::string name;
    std::uint64_t changed = 0;          ///< How many cells.
    std::optional<Diagnostic> warning;  ///< Of the cases that the set lacks.
};

/// As `apply_terrain`, by names, in every map that has the layers. A generated map's layers
/// "blocked" and "collision" follow, as do LDtk's auto-layers. After a failure, some layers may
/// have changed.
Result<std::vector<AutotiledLayer>> autotile_layers(std::span<Map> maps,
                                                    const AutotileLayerOptions& options);

}  // namespace tileloom
