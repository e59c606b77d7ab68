#include "maps.hpp"

#include <algorithm>
#include <cstring>

#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/tools/summary.hpp>

#include "reports.hpp"

namespace tileloom::c {
namespace {

tileloom_layer describe_layer(const Layer& layer) {
    std::int32_t kind = TILELOOM_LAYER_GROUP;
    if (layer.tiles()) kind = TILELOOM_LAYER_TILE;
    if (layer.objects()) kind = TILELOOM_LAYER_OBJECT;
    if (layer.image()) kind = TILELOOM_LAYER_IMAGE;
    if (layer.values()) kind = TILELOOM_LAYER_VALUE;
    const LayerStyle style = layer.effective_style();
    return {style.opacity,      style.offset.x, style.offset.y,
            layer.name.c_str(), kind,           style.visible ? 1 : 0};
}

tileloom_tileset describe_tileset(const Tileset& tileset) {
    const TilesetSettings& settings = tileset.settings();
    tileloom_tileset described{.name = tileset.name().c_str(),
                               .image = settings.sheet ? settings.sheet->path.c_str() : "",
                               .tile_width = settings.tile_size.width,
                               .tile_height = settings.tile_size.height,
                               .margin = settings.margin,
                               .spacing = settings.spacing,
                               .columns = tileset.columns(),
                               .tile_count = static_cast<std::int32_t>(tileset.tile_count())};
    if (!settings.sheet) return described;
    const Image* pixels = settings.sheet->pixels.get();
    const Size size = pixels ? pixels->size() : settings.sheet->size;
    if (pixels) described.pixels = reinterpret_cast<const std::uint8_t*>(pixels->cells().data());
    described.image_width = size.width;
    described.image_height = size.height;
    return described;
}

}  // namespace

Result<std::unique_ptr<tileloom_map>> make_map(Result<Map> map) {
    if (!map) return map.error();
    return std::make_unique<tileloom_map>(*std::move(map));
}

Error no_such_layer(std::int32_t index) {
    return {ErrorCode::invalid_input, "there is no layer " + std::to_string(index)};
}

Result<Layer*> tile_layer_at(const tileloom_map& map, std::int32_t index) {
    Layer* layer = map.layer_at(index);
    if (layer == nullptr) return no_such_layer(index);
    if (layer->tiles()) return layer;
    return Error(ErrorCode::invalid_input, "layer \"" + layer->name + "\" has no tiles",
                 layer->values() ? "set a value with tileloom_map_set_cell, or setCell" : "");
}

LoadOptions load_options(const Call& call) {
    return {
        .level = call.options.level, .read = call.read, .list = call.list, .require_images = false};
}

Origin origin_of(const MapInput& input, std::size_t count) {
    const bool has_levels = input.format == MapFormat::ldtk || input.format == MapFormat::world;
    return {input.path, input.format,
            input.maps.size() > count || (input.is_one_level && has_levels)};
}

}  // namespace tileloom::c

using namespace tileloom;

tileloom_map::tileloom_map(Map own, Owner holder)
    : owned(std::move(own)), map(*owned), owner(holder) {
    describe();
}

tileloom_map::tileloom_map(Map& level, c::Origin file)
    : map(level), owner(Owner::project), origin(std::move(file)) {
    describe();
}

void tileloom_map::describe() {
    brushes.clear();
    layers.clear();
    layer_list.clear();
    tileset_list.clear();
    for (const Layer& layer : map.layers()) {
        layers.push_back(map.find_layer(layer.id()));
        layer_list.push_back(c::describe_layer(layer));
    }
    for (const auto& tileset : map.tilesets())
        tileset_list.push_back(c::describe_tileset(*tileset));
    grid_name = name_of(map.projection().kind);
    info = {layer_list.data(),
            tileset_list.data(),
            grid_name.c_str(),
            static_cast<std::int32_t>(layer_list.size()),
            static_cast<std::int32_t>(tileset_list.size()),
            map.size().width,
            map.size().height,
            map.projection().cell_size.width,
            map.projection().cell_size.height,
            map.settings().infinite ? 1 : 0};
}

tileloom_error* tileloom_map_load(const char* path, const tileloom_options* options,
                                  tileloom_map** map) {
    return c::create(map, {path}, options, [&](c::Call& call) {
        auto file = load_map_file(path_from_utf8(path), c::load_options(call));
        if (!file) return c::make_map(file.error());
        if (file->maps.empty())
            return c::make_map(
                Error(ErrorCode::invalid_input, "the file holds no map", {}, {path}));
        MapInput input{*std::move(file), path_from_utf8(path), call.options.level.has_value()};
        call.warn(input.warnings);
        auto made = c::make_map(std::move(input.maps.front()));
        (*made)->origin = c::origin_of(input, 1);
        return made;
    });
}

tileloom_error* tileloom_map_save(const tileloom_map* map, const char* path,
                                  const tileloom_options* options) {
    return c::guarded({map, path}, options, [&](c::Call& call) -> Status {
        const Status settled = map->settle();
        auto how =
            settled ? c::save_options(call, path, {&map->map, 1}, map->origin) : settled.error();
        if (!how) return how.error();
        how->map.open = call.opener();
        const auto report = save_as(map->map, path_from_utf8(path), *how, call.job);
        if (!report) return report.error();
        call.warn(report->warnings);
        return {};
    });
}

tileloom_error* tileloom_map_save_collision(const tileloom_map* map, const char* path,
                                            const tileloom_rect* cells, int32_t outlines,
                                            const tileloom_options* options) {
    return c::guarded({map, path}, options, [&](c::Call& call) {
        const Status settled = map->settle();
        return settled ? c::save_collision(call, map->map, map->origin, path, cells, outlines != 0)
                       : settled;
    });
}

const char* tileloom_map_name(const tileloom_map* map) {
    return map ? map->map.name.c_str() : "";
}

tileloom_error* tileloom_map_summary(const tileloom_map* map, tileloom_report** report) {
    return c::create(report, {map}, [&]() -> c::MadeReport {
        if (const Status settled = map->settle(); !settled) return settled.error();
        return c::make_report({}, summary_as_json({&map->map, 1}));
    });
}

const tileloom_map_info* tileloom_map_describe(const tileloom_map* map) {
    return map ? &map->info : nullptr;
}

int32_t tileloom_map_find_layer(const tileloom_map* map, const char* name) {
    if (map == nullptr || name == nullptr) return -1;
    const auto found = std::ranges::find(map->layers, std::string_view(name), &Layer::name);
    return found == map->layers.end() ? -1 : static_cast<std::int32_t>(found - map->layers.begin());
}

void tileloom_map_free(tileloom_map* map) {
    if (map != nullptr && map->owner == tileloom_map::Owner::caller) delete map;
}

tileloom_error* tileloom_map_draw(const tileloom_map* map, const tileloom_rect* pixels,
                                  double milliseconds, const tileloom_options* options,
                                  uint8_t* rgba, size_t size) {
    return c::guarded({map, pixels, rgba}, options, [&](c::Call& call) -> Status {
        const auto view = c::checked_rect(*pixels);
        if (!view) return view.error();
        const std::int64_t count = std::min(view->size().area(), max_pixels_drawn + 1);
        if (Status fits = c::check_count(size, 4 * count); !fits) return fits;
        const auto image = render_on_cpu(
            map->map, *view,
            {.milliseconds = milliseconds, .hidden_layers = call.options.picture.hidden_layers});
        if (!image) return image.error();
        if (size != 0) std::memcpy(rgba, image->cells().data(), size);
        return {};
    });
}
