#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom::dressing::automap {

/// Copies of a map's tile layers as they were painted, since rules may draw over what they read.
class Undressed {
public:
    /// Null until something of that layer is kept.
    const TileLayer* find(const Layer& layer) const;
    /// Takes those cells of the layer as painted.
    Status keep(const Layer& layer, Rect cells);
    /// Drops the copies of layers that `map` has lost.
    void forget_lost(const Map& map);

private:
    Map copies_ = *Map::create({.infinite = true});
};

inline constexpr Rect everywhere{-(1 << 30), -(1 << 30), INT32_MAX, INT32_MAX};

/// Widens `bounds` to the chunks, as Tiled cuts them, of the tiles in `area` but not in `hole`.
void widen_to_tiles(Rect& bounds, const TileLayer& layer, Rect area, Rect hole = {});

/// Whether an erased cell there might narrow them.
bool is_near_edge(Rect cells, Rect bounds);

}  // namespace tileloom::dressing::automap
