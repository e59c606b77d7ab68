#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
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
    std::uint8_t background = 0;  ///< The colour of cells that show nothing of the set.
    bool keeps_to_background = false;
    std::bitset<256> neighbours;  ///< The colours that earlier steps can have left.

    TerrainNotes& notes() const {
        return step.scope.terrains[{terrain.set.tileset, terrain.set.index}];
    }
};

/// The bits that record one cell's terrain in one layer. Tiles alone would not tell a lake from its
/// shore.
struct TerrainRecord {
    static constexpr std::uint16_t color_bits = 0xff;
    static constexpr std::uint16_t drawn = 1 << 8;    ///< Some step gave the cell that colour.
    static constexpr std::uint16_t in_step = 1 << 9;  ///< The latest step drew the cell.
    /// The latest step's `joins` matches the cell.
    static constexpr std::uint16_t joined = 1 << 10;

    static constexpr std::uint8_t color_of(std::uint16_t record) {
        return static_cast<std::uint8_t>(record & color_bits);
    }
};

/// The pattern of each label's tile, or nothing for a tile that is not in the set.
using LabelPatterns = std::vector<std::optional<TerrainPattern>>;
LabelPatterns patterns_of_labels(const Palette& palette, const detail::TerrainSheet& sheet);

struct GroundLabels {
    rules::Labels records;  ///< Holds a `TerrainRecord` for each cell.
    rules::Labels seen;     ///< The topmost tile of the set in each cell, or 0.
};

/// The colours that earlier steps have named, followed by those that their tiles show.
std::vector<std::uint8_t> colors_so_far(const TerrainStep& drawing);

/// Adds a stage that records each cell's colour. The step's own cells get the step's terrain.
GroundLabels add_ground_stage(const TerrainStep& drawing);

}  // namespace tileloom::recipe
