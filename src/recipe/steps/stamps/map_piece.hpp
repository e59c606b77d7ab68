#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include <tileloom/map/map.hpp>

#include "steps/stamps/pieces.hpp"

// A map as a piece. Its objects and image layers become tags and markers, and each of its tiles
// goes to the recipe's layer that shows it as the piece's editor does.
namespace tileloom::recipe {

/// A map that is being read as a piece.
class PieceSource {
public:
    PieceSource(const Step& reader, const Value& file, const Map& loaded, const Projection& cells)
        : step(reader), path(file), map(loaded), grid(cells) {}

    /// `tile` as numbered in the palette. If the palette is full, records a fault and is empty.
    Tile in_palette(Tile tile);
    /// Copies properties, with their tile references moved to the palette's tilesets. References to
    /// objects are dropped, unless `refer` gives new ones.
    Properties carried(const Properties& properties,
                       const std::function<ObjectRef(const ObjectRef&)>& refer = {});

    const Step& step;
    const Value& path;
    const Map& map;
    Projection grid;  ///< The grid of the piece's cells.

private:
    std::optional<std::uint32_t> palette_index(std::uint32_t tileset);

    std::map<std::uint32_t, std::optional<std::uint32_t>> tilesets_;
};

/// `shown_in` has the recipe's layer for each of the map's tile layers that has tiles, by its id.
void read_piece_objects(PieceSource& source, const std::map<std::uint32_t, rules::Labels>& shown_in,
                        Piece& piece);

/// Poses the objects that the markers of `stamp` stand for. `stamp` is `piece`, already posed.
void pose_piece_objects(const Step& step, const Piece& piece, std::int32_t pose, bool upright,
                        rules::Stamp& stamp);

/// In display pixels, from the middle of `cell` to the middle of the tile's picture.
Vec2 picture_centre(const Projection& grid, Point cell, const Tileset& tileset, Tile tile);

/// Adds the piece's tiles and values to `stamp`, which holds the rest of the piece in that pose.
/// For each of the piece's layers, returns the topmost recipe layer that received its contents.
std::vector<std::optional<rules::Labels>> add_piece_layers(const Step& step, const Piece& piece,
                                                           Orientation pose, bool upright,
                                                           rules::Stamp& stamp);

}  // namespace tileloom::recipe
