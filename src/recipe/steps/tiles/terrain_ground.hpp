#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/autotile/terrain_sheet.hpp>

#include "steps/step.hpp"

// What an `autotile` step finds already there: the colours of its set, in its layer and beneath.
namespace tileloom::recipe {

/// One `autotile` step, as far as its keys have been read.
struct TerrainStep {
    const Step& step;
    rules::Labels layer;
    rules::Matcher where;
    rules::Matcher joins;
    Terrain terrain;
    detail::TerrainSheet sheet;
    std::uint8_t background = 0;  ///< Of the cells where nothing of the set is seen.
    bool keeps_to_background = false;
    std::bitset<256> neighbours;  ///< The colours that earlier steps can have left.

    TerrainNotes& notes() const {
        return step.scope.terrains[{terrain.set.tileset, terrain.set.index}];
    }
};

/// A cell of a layer's record for one terrain set. Tiles alone would not tell a lake from its
/// shore.
struct TerrainRecord {
    static constexpr std::uint16_t color_bits = 0xff;
    static constexpr std::uint16_t drawn = 1 << 8;    ///< Some step gave the cell that colour.
    static constexpr std::uint16_t in_step = 1 << 9;  ///< The latest did.
    static constexpr std::uint16_t joined = 1 << 10;  ///< The latest joins it, whatever its colour.

    static constexpr std::uint8_t color_of(std::uint16_t record) {
        return static_cast<std::uint8_t>(record & color_bits);
    }
};

/// By label. Nothing for a tile that is not in the set.
using LabelPatterns = std::vector<std::optional<TerrainPattern>>;
LabelPatterns patterns_of_labels(const Palette& palette, const detail::TerrainSheet& sheet);

struct GroundLabels {
    rules::Labels records;  ///< Holds a `TerrainRecord` for each cell.
    rules::Labels seen;     ///< The topmost tile of the set in each cell, or 0.
};

/// The colours that earlier steps have named or laid, with those that they named first.
std::vector<std::uint8_t> colors_so_far(const TerrainStep& drawing);

/// Adds a stage that notes each cell's colour, with the step's own cells as its terrain.
GroundLabels add_ground_stage(const TerrainStep& drawing);

}  // namespace tileloom::recipe
