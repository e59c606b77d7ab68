#include "maps.hpp"

#include <algorithm>
#include <cstring>

#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/tools/save_as.hpp>

#include "files.hpp"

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

Status save_any(const Map& map, const std::filesystem::path& path,
                const tileloom_options& options) {
    return save_files(options, path, [&](const FileOpener& open) -> Status {
        const auto report = save_as(map, path, {{.embed = options.embed, .open = open}});
        if (report) warn(&options, report->warnings);
        return report ? Status() : report.error();
    });
}

}  // namespace tileloom::c

using namespace tileloom;

tileloom_map::tileloom_map(Map loaded) : map(std::move(loaded)) {
    list_layers();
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

void tileloom_map::list_layers() {
    brushes.clear();
    layers.clear();
    layer_list.clear();
    for (const Layer& layer : map.layers()) {
        layers.push_back(map.find_layer(layer.id()));
        layer_list.push_back(c::describe_layer(layer));
    }
    info.layers = layer_list.data();
    info.layer_count = static_cast<std::int32_t>(layer_list.size());
}

tileloom_error* tileloom_map_load(const char* path, const tileloom_options* options,
                                  tileloom_map** map) {
    return c::create(map, {path}, [&] {
        const auto given = c::checked_options(options);
        if (!given) return c::make_map(given.error());
        auto file = load_map_file(path_from_utf8(path), {.level = given->level,
                                                         .read = c::reader_of(*given),
                                                         .list = c::lister_of(*given),
                                                         .require_images = false});
        if (!file) return c::make_map(file.error());
        if (file->maps.empty())
            return c::make_map(
                Error(ErrorCode::invalid_input, "the file holds no map", {}, {path}));
        c::warn(options, std::move(file->warnings));
        return c::make_map(std::move(file->maps.front()));
    });
}

tileloom_error* tileloom_map_save(const tileloom_map* map, const char* path,
                                  const tileloom_options* options) {
    return c::guarded({map, path}, [&] {
        const auto given = c::checked_options(options);
        return given ? c::save_any(map->map, path_from_utf8(path), *given) : given.error();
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
    if (map != nullptr && !map->belongs_to_world) delete map;
}

tileloom_error* tileloom_map_draw(const tileloom_map* map, const tileloom_rect* pixels,
                                  double milliseconds, const tileloom_options* options,
                                  uint8_t* rgba, size_t size) {
    return c::guarded({map, pixels, rgba}, [&]() -> Status {
        if (const auto given = c::checked_options(options); !given) return given.error();
        const auto view = c::checked_rect(*pixels);
        if (!view) return view.error();
        const std::int64_t count = std::min(view->size().area(), max_pixels_drawn + 1);
        if (Status fits = c::check_count(size, 4 * count); !fits) return fits;
        const auto image = render_on_cpu(map->map, *view, {milliseconds});
        if (!image) return image.error();
        if (size != 0) std::memcpy(rgba, image->cells().data(), size);
        return {};
    });
}
