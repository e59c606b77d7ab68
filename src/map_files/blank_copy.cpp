#include <tileloom/map_files/blank_copy.hpp>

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

}  // namespace

Result<Map> blank_copy(const Map& map, const MapSettings& settings,
                       const BlankCopyOptions& options) {
    auto copy = Map::create(settings);
    if (!copy) return copy;
    copy->background = map.background;
    copy->render_order = map.render_order;
    copy->parallax_origin = map.parallax_origin;
    copy->properties = map.properties;
    for (const auto& tileset : map.tilesets()) {
        const auto own =
            options.has_no_file ? without_files(tileset, options.has_no_file) : tileset;
        const auto added = own ? copy->add_tileset(*own) : own.error();
        if (!added) return added.error();
    }
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr && layer.objects() == nullptr) continue;
        if (options.is_left_out && options.is_left_out(layer)) continue;
        const Status added =
            add_blank_layer(*copy, layer, options.keeps_layer_ids ? layer.id() : 0);
        if (!added) return added.error();
    }
    return copy;
}

}  // namespace tileloom::formats
