// Usage: load_map MAP. Succeeds if the map has a tile, and the pixels to draw it with.
#include <tileloom/formats/map_file.hpp>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const auto map = tileloom::load_map(argv[1]);
    if (!map || !map->tilesets()[0]->picture(0).image->pixels) return 1;
    for (const tileloom::Layer& layer : map->layers()) {
        if (layer.tiles() != nullptr && layer.tiles()->tile_count() > 0) return 0;
    }
    return 1;
}
