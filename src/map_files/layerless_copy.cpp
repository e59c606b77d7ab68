#include <tileloom/map_files/layerless_copy.hpp>

#include <memory>

namespace tileloom::formats {
namespace {

Result<std::shared_ptr<const Tileset>> without_files(const std::shared_ptr<const Tileset>& tileset,
                                                     const ImageTest& chosen) {
    TilesetSettings settings = tileset->settings();
    bool changed = false;
    const auto forget = [&](std::optional<ImageSource>& image) {
        if (!image || !image->pixels || !chosen(*image)) return;
        image->path.clear();
        changed = true;
    };
    forget(settings.sheet);
    for (auto& [id, tile] : settings.tiles) forget(tile.image);
    if (!changed) return tileset;
    return Tileset::create(std::move(settings));
}

}  // namespace

Result<Map> layerless_copy(const Map& map, const MapSettings& settings,
                           const ImageTest& has_no_file) {
    auto copy = Map::create(settings);
    if (!copy) return copy;
    copy->background = map.background;
    copy->render_order = map.render_order;
    copy->parallax_origin = map.parallax_origin;
    copy->properties = map.properties;
    for (const auto& tileset : map.tilesets()) {
        const auto own = has_no_file ? without_files(tileset, has_no_file) : tileset;
        const auto added = own ? copy->add_tileset(*own) : own.error();
        if (!added) return added.error();
    }
    return copy;
}

Status add_blank_layer(Map& map, const Layer& layer, std::uint32_t id) {
    const NewLayer place{.name = layer.name, .id = id};
    TileLayerSettings settings;
    if (const TileLayer* tiles = layer.tiles())
        settings = {.chunk_size = tiles->chunk_size(), .cell_size = tiles->projection().cell_size};
    if (!map.settings().infinite) settings.bounds = Rect::at({}, map.size());
    const auto blank =
        layer.tiles() ? map.add_tile_layer(place, settings) : map.add_object_layer(place);
    if (!blank) return blank.error();
    (*blank)->class_name = layer.class_name;
    (*blank)->style = layer.effective_style();
    (*blank)->properties = layer.properties;
    return {};
}

}  // namespace tileloom::formats
