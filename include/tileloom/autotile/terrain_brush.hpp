#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <tileloom/autotile/terrain.hpp>

namespace tileloom {

namespace detail {
class TerrainSheet;
}

struct BrushOptions {
    /// The colour around roads, blobs and holes, or 0 for none. By default, the one that the other
    /// colours have most transitions to.
    std::optional<std::uint8_t> background;
    bool outside_is_same = true;  ///< Roads and blobs carry on past the bounds of the layer.
    std::uint64_t seed = 0;       ///< Chooses among variants.
};

/// Paints and digs in a layer that is drawn with a terrain set of any number of colours.
///
/// The brush reads the terrain from the tiles, so it keeps no state. Around the painted cell, it
/// changes only tiles of the set whose transition must change.
///
/// With a corner set, the colour fills the cell and spreads into its neighbours. If the sheet lacks
/// a transition, the terrain up to `reach` steps away gives way until all tiles join. With an edge
/// or blob set, the cell joins those of its eight neighbours that show the same colour. Where no
/// tile fits, the most similar is used.
class TerrainBrush {
public:
    static constexpr std::int32_t reach = 4;

    /// `layer` must outlive the brush. Fails on a hexagonal grid, or if the set or the background
    /// colour does not exist.
    static Result<TerrainBrush> create(TileLayer& layer, TerrainSetId set,
                                       const BrushOptions& options = {});

    /// Colour 0 empties the cell. The report lists the cases that had to be worked round.
    /// Fails outside the layer, on a colour that no tile shows, and if a streamed layer cannot
    /// `fetch` the cells around.
    Result<AutotileReport> paint(Point cell, std::uint8_t color);

private:
    TerrainBrush(TileLayer& layer, std::shared_ptr<const detail::TerrainSheet> sheet,
                 const BrushOptions& options);

    TileLayer* layer_;
    std::shared_ptr<const detail::TerrainSheet> sheet_;
    BrushOptions options_;
    std::uint8_t background_;
    bool spreads_;
};

}  // namespace tileloom
