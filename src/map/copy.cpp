#include <tileloom/map/copy.hpp>

namespace tileloom {
namespace {

Result<Layer*> add_same_content(Map& map, const Layer& layer) {
    const NewLayer place{layer.name, layer.group() ? map.find_layer(layer.group()->id()) : nullptr,
                         layer.id()};
    const auto holding = [](Result<Layer*> added, const auto& fill) {
        if (added) fill(**added);
        return added;
    };
    if (layer.is_group()) return map.add_group(place);
    if (const ObjectLayer* objects = layer.objects())
        return holding(map.add_object_layer(place), [&](Layer& to) { *to.objects() = *objects; });
    if (const ImageLayer* image = layer.image())
        return holding(map.add_image_layer(place), [&](Layer& to) { *to.image() = *image; });
    if (const ValueLayer* values = layer.values())
        return holding(map.add_value_layer(place), [&](Layer& to) { *to.values() = *values; });

    const TileLayer& tiles = *layer.tiles();
    auto added = map.add_tile_layer(
        place, {tiles.bounds(), tiles.chunk_size(), tiles.projection().cell_size});
    if (!added) return added;
    for (const Chunk* chunk : tiles.chunks()) {
        if (const Status written = (*added)->tiles()->write(chunk->area, chunk->tiles); !written)
            return written.error();
    }
    return added;
}

}  // namespace

Result<Map> copy_of(const Map& map) {
    Result<Map> copy = Map::create(map.settings());
    if (!copy) return copy;
    copy->name = map.name;
    copy->source_id = map.source_id;
    copy->class_name = map.class_name;
    copy->background = map.background;
    copy->render_order = map.render_order;
    copy->parallax_origin = map.parallax_origin;
    copy->frame = map.frame;
    copy->place = map.place;
    copy->properties = map.properties;
    copy->notes = map.notes;
    for (const auto& tileset : map.tilesets()) {
        if (const auto added = copy->add_tileset(tileset); !added) return added.error();
    }
    for (const Layer& layer : map.layers()) {
        const Result<Layer*> added = add_same_content(*copy, layer);
        if (!added) return added.error();
        (*added)->class_name = layer.class_name;
        (*added)->style = layer.style;
        (*added)->properties = layer.properties;
        (*added)->notes = layer.notes;
    }
    return copy;
}

}  // namespace tileloom
