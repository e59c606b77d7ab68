#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/rules/stamps.hpp>

#include "steps/step.hpp"

// Hand-made pieces, drawn in Tiled, in LDtk or as text. `stamp` places them, and `wfc` fits them
// together.
namespace tileloom::recipe {

/// What a letter of a drawing does to its cell: a stamp of one cell.
using Ink = rules::Stamp;
using Legend = std::map<std::string, Ink, std::less<>>;

/// The keys of a record that describes an ink.
std::vector<Key> ink_keys();
/// An ink's record, or only the names of tags.
Type ink_type();
Key legend_key();
Key level_key();
/// Text of several lines, or a list of rows.
Type drawing_type();

/// Splits a line into UTF-8 characters.
std::vector<std::string> letters_of(std::string_view line);
/// Splits at `separator`, trims spaces, and drops empty words.
std::vector<std::string> split_words(std::string_view text, char separator = ' ');
std::vector<std::string> lines_of_drawing(const Value& drawing);

Ink read_ink(const Value& value);
Legend read_legend(const Value& table);

/// The tiles or the values of one layer of a map.
struct PieceLayer {
    struct PlacedTile {
        Point cell;
        Tile tile;    ///< Numbered as in the recipe's palette.
        Vec2 offset;  ///< In display pixels, including the layer's offset.
    };

    std::string name;
    LayerLook look;
    std::vector<PlacedTile> tiles;
    std::vector<std::pair<Point, std::uint16_t>> values;  ///< Each is an index into `numbers`.
    std::vector<std::int32_t> numbers;
};

struct Piece {
    rules::Stamp stamp;        ///< All but `layers`, which are placed once the pose is known.
    std::vector<Point> drawn;  ///< The cells that hold a tile or a letter of the legend.
    /// A drawing's letters by row, padded with spaces.
    std::vector<std::vector<std::string>> letters;
    std::vector<PieceLayer> layers;  ///< A map's layers, from the bottom up.
    Projection grid;                 ///< The grid on which the layers are shown.
};

/// Estimates memory, in entries of about 16 bytes.
std::size_t entries_in(const rules::Stamp& stamp);
std::size_t entries_in(const PieceObject& object);
/// Charges `entries` to the recipe's memory for pieces. Past the limit it records a fault and
/// returns false. The functions below call it themselves, and then leave their work undone.
bool afford_entries(const Step& step, std::size_t entries);

/// After a fault, these record it and return an empty piece of one cell.
Piece read_drawing(const Step& step, const Value& drawing, const Legend& legend);
Piece read_map_piece(const Step& step, const Value& path,
                     const std::optional<std::string>& level = {});
/// Reads the piece that a record names with the keys `file` and `level`.
Piece read_file_piece(const Step& step, const Value& record);

std::vector<Point> all_cells(Size size);
/// Puts `ink` on those cells, beneath what the stamp has there.
void underlay(const Step& step, rules::Stamp& stamp, const Ink& ink,
              const std::vector<Point>& cells);

std::vector<std::int32_t> poses_allowed(bool turn, bool mirror);
/// The piece as a stamp in that pose. If `upright`, tiles and markers move but do not turn.
rules::Stamp posed(const Step& step, const Piece& piece, std::int32_t pose, bool upright);

/// A direction or a distance in a piece, once the piece is in that pose.
constexpr Vec2 posed_vector(Vec2 way, Orientation pose) {
    if (pose.transpose) way = {way.y, way.x};
    return {pose.flip_x ? -way.x : way.x, pose.flip_y ? -way.y : way.y};
}

}  // namespace tileloom::recipe
