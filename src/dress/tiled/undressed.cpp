#include "tiled/undressed.hpp"

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

constexpr std::int32_t tiled_chunk_side = 16;

}  // namespace

const TileLayer* Undressed::find(const Layer& layer) const {
    const Layer* copy = copies_.find_layer(layer.id());
    return copy ? copy->tiles() : nullptr;
}

Status Undressed::keep(const Layer& layer, Rect cells) {
    const TileLayer& painted = *layer.tiles();
    while (copies_.tilesets().size() < painted.tilesets().size()) {
        const auto added = copies_.add_tileset(painted.tilesets()[copies_.tilesets().size()]);
        if (!added) return added.error();
    }
    Result<Layer*> copy = copies_.find_layer(layer.id());
    if (*copy == nullptr) copy = copies_.add_tile_layer({.id = layer.id()});
    if (!copy) return copy.error();
    TileLayer& kept = *(*copy)->tiles();
    kept.clear(cells);
    std::vector<Tile> tiles;
    for (const Chunk* chunk : painted.chunks_touching(cells)) {
        const Rect part = intersection(chunk->area, cells);
        tiles.resize(static_cast<std::size_t>(part.size().area()));
        painted.read(part, tiles);
        if (Status status = kept.write(part, tiles); !status) return status;
    }
    return {};
}

void Undressed::forget_lost(const Map& map) {
    std::vector<std::uint32_t> lost;
    for (const Layer& copy : copies_.layers()) {
        if (!map.find_layer(copy.id())) lost.push_back(copy.id());
    }
    for (const std::uint32_t id : lost) copies_.remove_layer(id);
}

void widen_to_tiles(Rect& bounds, const TileLayer& layer, Rect area, Rect hole) {
    constexpr Size side{tiled_chunk_side, tiled_chunk_side};
    for (const Chunk* chunk : layer.chunks_touching(area)) {
        const Rect part = intersection(chunk->area, area);
        if (holds(bounds, part)) continue;
        for (const Point cell : CellsIn(part)) {
            if (!chunk->tiles[chunk->index_of(cell)].empty() && !bounds.contains(cell) &&
                !hole.contains(cell))
                bounds = enclosing(bounds, Rect::at(cell - wrapped(cell, side), side));
        }
    }
}

bool is_near_edge(Rect cells, Rect bounds) {
    return !holds(grown(bounds, -tiled_chunk_side), cells);
}

}  // namespace tileloom::dressing::automap
