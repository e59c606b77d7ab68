#pragma once

#include "tiled/read/gids.hpp"
#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// Reports a fault or a cycle in a tileset that no map takes.
void check_tileset(Fields entry, Reading& reading);

/// The tilesets of one map while it is read, with those that its templates bring.
class MapTilesets {
public:
    MapTilesets(Map& map, Reading& reading) : map_(map), reading_(reading) {}

    const Map& map() const { return map_; }
    const std::vector<MapNotes::TilesetUse>& uses() const { return uses_; }

    /// Takes an entry of a map's list, embedded or external, or the root of a tileset's own file.
    void add(Fields entry, GidTable& gids);
    /// As `add`, unless the map already has that file.
    void add_for_template(Fields entry, GidTable& gids);

private:
    void adopt(MapNotes::TilesetUse use, const Fields& entry);

    Map& map_;
    Reading& reading_;
    std::vector<MapNotes::TilesetUse> uses_;
};

}  // namespace tileloom::formats::tiled
