#pragma once

#include <cstdint>

#include <tileloom/map/tileset.hpp>

// Tiled drops a tile with no colour from its terrain set, where it is the lone cell of a terrain.
// So a property of the set lists such tiles, as "COLUMN,ROW COLUMN,ROW". Unlike ids, these hold
// when the sheet is widened. A collection has 0 `columns`, and all its tiles in row 0.
namespace tileloom::formats::tiled {

/// The set's properties, plus the list of its colourless tiles if it has any.
Properties with_colorless_tiles(const TerrainSet& set, std::int32_t columns);

/// Takes the property out, and adds those of its tiles that the designer has not coloured since.
/// Changes nothing if the property is not of that form.
void restore_colorless_tiles(TerrainSet& set, std::int32_t columns);

}  // namespace tileloom::formats::tiled
