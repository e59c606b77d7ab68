#pragma once

#include <array>

#include "tiled/write/writing.hpp"

// The writers of a document's parts, from the smallest up.
namespace tileloom::formats::tiled {

/// How the tiles and objects of one map are numbered in the document.
struct Numbering {
    std::array<std::uint32_t, Tile::max_tilesets> first_gids{};
    std::uint32_t layer_ids_from = 0;
    std::uint32_t object_ids_from = 0;

    std::uint32_t gid_of(Tile tile) const {
        const std::uint32_t gid =
            (first_gids[tile.tileset()] + tile.id()) | gid_flags_of(tile.orientation());
        return tile.empty() ? 0 : gid;
    }
};

/// `map` is null for a tile's collision shape.
json::Object write_object(const MapObject& object, const Map* map, const Numbering& numbering,
                          Writing& writing);

/// The grid of the document, which every tile layer must share.
struct Canvas {
    Size size;
    Projection projection;
    bool infinite = false;
    /// Whether a layer that starts at another cell than the first gets an offset, as Tiled's
    /// format wants. It renumbers the cells, so it is only for maps converted from other formats.
    bool offsets_origins = false;
    Size chunk_size{16, 16};
    int compression_level = -1;
};

/// Gives a tile layer's entry its size and its data, which is produced while it is printed.
void write_cells(const Layer& layer, const Canvas& canvas, const Numbering& numbering,
                 Entry& entry);

/// The entries of a map's top layers, each with its members.
json::Array write_layers(const Map& map, const Canvas& canvas, const Numbering& numbering,
                         Writing& writing);

/// Gives a layer's entry what every kind of layer has.
void write_layer_basics(std::uint32_t id, const std::string& name, const LayerStyle& style,
                        Entry& entry);

/// Embedded in a map, or without a `first_gid`, as the root of its own file.
json::Object write_tileset(const Tileset& tileset, std::optional<std::uint32_t> first_gid,
                           Writing& writing);

/// The entries for the tilesets of all the maps, each once. Fills in each map's first gids.
json::Array write_tileset_list(std::span<const Map> maps, std::span<Numbering> numberings,
                               Writing& writing);

/// One map as it is, or several as one group each.
Status write_map(std::span<const Map> maps, Writing& writing);

}  // namespace tileloom::formats::tiled
