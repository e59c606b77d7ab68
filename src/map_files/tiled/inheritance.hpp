#pragma once

#include <tileloom/map/tileset.hpp>

#include "tiled/notes.hpp"
#include "tiled/vocabulary.hpp"

// What a tile object takes from its tile. The reader adds it, and the writer leaves it out again.
namespace tileloom::formats::tiled {

/// `base`, with `own` added to it or in its place.
inline Properties overlaid(const Properties& base, const Properties& own) {
    if (base.empty()) return own;
    std::vector<Property> both(base.begin(), base.end());
    both.insert(both.end(), own.begin(), own.end());
    return Properties(std::move(both));
}

inline void inherit_from_tile(MapObject& object, const TilesetList& tilesets) {
    if (object.tile.empty() || !tilesets.accepts(object.tile)) return;
    const Tileset& tileset = *tilesets[object.tile.tileset()];
    const Vec2 natural = to_vec2(tileset.picture(object.tile.id()).source.size());
    if (object.shape.size.x == 0) object.shape.size.x = natural.x;
    if (object.shape.size.y == 0) object.shape.size.y = natural.y;
    if (const TileData* tile = tileset.data(object.tile.id())) {
        if (object.class_name.empty()) object.class_name = tile->class_name;
        // The object takes its defaults from its own class, which may be another.
        std::vector<Property> own_of_tile(tile->properties.begin(), tile->properties.end());
        std::erase_if(own_of_tile, [](const Property& one) {
            return notes_as<DefaultNotes>(one.notes) != nullptr;
        });
        object.properties = overlaid(Properties(std::move(own_of_tile)), object.properties);
    }
}

/// The point of an object that Tiled's x and y give.
inline Vec2 tiled_anchor(const MapObject& object, const Map& map) {
    if (object.tile.empty() || !map.tilesets().accepts(object.tile)) return {};
    const Tileset& tileset = *map.tilesets()[object.tile.tileset()];
    const auto* notes = notes_as<TilesetNotes>(tileset.settings().notes);
    return anchor_of(notes ? notes->alignment : 0, map.projection().kind);
}

}  // namespace tileloom::formats::tiled
