#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "steps/stamps/pieces.hpp"

// The objects and image layers of a piece's map, as tags and markers.
namespace tileloom::recipe {

/// A map that is being read as a piece.
class PieceSource {
public:
    PieceSource(const Step& reader, const Value& file, const Map& loaded, const Projection& cells)
        : step(reader), path(file), map(loaded), grid(cells) {}

    /// The same tile among the palette's tilesets. Empty, with a fault recorded, if it has no room.
    Tile in_palette(Tile tile);
    /// With the tilesets that they name in the palette, and without references to objects unless
    /// `refer` gives new ones.
    Properties carried(const Properties& properties,
                       const std::function<ObjectRef(const ObjectRef&)>& refer = {});

    const Step& step;
    const Value& path;
    const Map& map;
    Projection grid;  ///< Of the piece's cells.

private:
    std::optional<std::uint32_t> palette_index(std::uint32_t tileset);

    std::map<std::uint32_t, std::optional<std::uint32_t>> tilesets_;
};

/// `shown_in` has the recipe's layer for each of the map's tile layers that has tiles, by its id.
void read_piece_objects(PieceSource& source, const std::map<std::uint32_t, rules::Labels>& shown_in,
                        Piece& piece);

/// Turns what the markers of `stamp` stand for. It is a piece that is already in that pose.
void pose_piece_objects(const Step& step, const Piece& piece, std::int32_t pose, bool upright,
                        rules::Stamp& stamp);

}  // namespace tileloom::recipe
