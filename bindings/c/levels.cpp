#include "levels.hpp"

#include <algorithm>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/recipe/floor_table.hpp>

#include "files.hpp"
#include "maps.hpp"
#include "objects.hpp"

// Each job is written once for a recipe's level, and once for a rule file's.
namespace tileloom::c {
namespace {

void describe(const RecipeLevel& made, tileloom_level& handle) {
    for (const std::string& name : made.recipe.layer_names())
        handle.layer_names.push_back(name.c_str());
    for (const Sprite& sprite : made.recipe.sprites())
        handle.tile_names.push_back(sprite.name.c_str());
    handle.info.area = from_rect(made.level.area);
    handle.info.has_walkable = made.level.walkable ? 1 : 0;
}

void describe(const RuleFileLevel& made, tileloom_level& handle) {
    const TileModel& model = made.rules->file.model();
    for (const TileModel::Layer& layer : model.layers)
        handle.layer_names.push_back(layer.name.c_str());
    for (const Sprite& sprite : model.sprites) handle.tile_names.push_back(sprite.name.c_str());
    handle.info.area = from_rect(Rect::at(made.tiling.origin, made.tiling.tiles.size()));
    handle.info.has_walkable = model.floor.empty() ? 0 : 1;
}

void read_layer(const RecipeLevel& made, std::size_t layer, std::int32_t* cells) {
    for (std::int32_t y = made.level.area.y; y < made.level.area.bottom(); ++y) {
        for (const std::uint16_t label : made.level.layers[layer].row(y)) *cells++ = label - 1;
    }
}

void read_layer(const RuleFileLevel& made, std::size_t layer, std::int32_t* cells) {
    const auto [width, height] = made.tiling.tiles.size();
    for (std::int32_t y = 0; y < height; ++y, cells += width)
        read_sprites(made.rules->file.model(), made.tiling, layer, y, std::span(cells, width));
}

void read_walkable(const RecipeLevel& made, std::uint8_t* cells) {
    for (std::int32_t y = made.level.area.y; y < made.level.area.bottom(); ++y)
        cells = std::ranges::copy(made.level.walkable->row(y), cells).out;
}

void read_walkable(const RuleFileLevel& made, std::uint8_t* cells) {
    const std::vector<std::uint8_t> is_floor = floor_table(made.rules->file.model());
    for (const wfc::TileIndex tile : made.tiling.tiles.cells()) *cells++ = is_floor[tile];
}

void list_entities(const RecipeLevel& made, tileloom_objects& objects) {
    for (const LevelEntity& entity : made.level.entities) {
        MapObject object{.source_id = entity.id,
                         .class_name = entity.class_name,
                         .shape = {ShapeKind::point, entity.transform.position}};
        for (const auto& [name, attribute] : entity.properties) {
            object.properties.set(
                {name,
                 std::visit([](const auto& value) { return PropertyValue(value); }, attribute)});
        }
        for (const Property& property : entity.typed_properties) object.properties.set(property);
        objects.add(object).tile_index = entity.sprite;
    }
}

void list_entities(const RuleFileLevel& made, tileloom_objects& objects) {
    if (!made.tiling.rooms) return;
    for (const wfc::Room& room : made.tiling.rooms->kept) {
        objects.add({.source_id = name_of(room),
                     .class_name = "room",
                     .shape = {ShapeKind::point, rules::center_of(room.cell)},
                     .properties = {{"cells", static_cast<std::int64_t>(room.cell_count)},
                                    {"left", std::int64_t{room.bounds.x}},
                                    {"top", std::int64_t{room.bounds.y}},
                                    {"width", std::int64_t{room.bounds.width}},
                                    {"height", std::int64_t{room.bounds.height}}}});
    }
}

Result<Map> map_of(const RecipeLevel& made) {
    return to_map(made.recipe, made.level);
}

Result<Map> map_of(const RuleFileLevel& made) {
    const Result<Art>& art = made.rules->art;
    return art ? to_map(made.rules->file.model(), made.tiling, art->tileset) : art.error();
}

Status write_grid(const RecipeLevel& made, const ByteSink& sink) {
    return write_plain_grid(made.recipe, made.level, sink);
}

Status write_grid(const RuleFileLevel& made, const ByteSink& sink) {
    return write_plain_grid(made.rules->file.model(), made.tiling, sink);
}

Result<Map> map_of_level(const tileloom_level& level) {
    return std::visit([](const auto& made) { return map_of(made); }, level.made);
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_level::tileloom_level(c::AnyLevel level) : made(std::move(level)) {
    std::visit([&](const auto& one) { c::describe(one, *this); }, made);
    info.layer_names = layer_names.data();
    info.tile_names = tile_names.data();
    info.layer_count = static_cast<std::int32_t>(layer_names.size());
    info.tile_count = static_cast<std::int32_t>(tile_names.size());
}

const tileloom_level_info* tileloom_level_describe(const tileloom_level* level) {
    return level ? &level->info : nullptr;
}

tileloom_error* tileloom_level_read_layer(const tileloom_level* level, int32_t layer,
                                          int32_t* cells, size_t count) {
    return c::guarded({level, cells}, [&]() -> Status {
        if (layer < 0 || layer >= level->info.layer_count) return c::no_such_layer(layer);
        Status fits = c::check_count(count, c::to_rect(level->info.area).size().area());
        if (fits)
            std::visit([&](const auto& made) { c::read_layer(made, layer, cells); }, level->made);
        return fits;
    });
}

tileloom_error* tileloom_level_read_walkable(const tileloom_level* level, uint8_t* cells,
                                             size_t count) {
    return c::guarded({level, cells}, [&]() -> Status {
        if (level->info.has_walkable == 0)
            return Error(ErrorCode::invalid_input, "the rules do not say what can be walked on");
        Status fits = c::check_count(count, c::to_rect(level->info.area).size().area());
        if (fits) std::visit([&](const auto& made) { c::read_walkable(made, cells); }, level->made);
        return fits;
    });
}

tileloom_error* tileloom_level_entities(const tileloom_level* level, tileloom_objects** entities) {
    return c::create(entities, {level}, [&]() -> c::MadeObjects {
        auto objects = std::make_unique<tileloom_objects>();
        std::visit([&](const auto& made) { c::list_entities(made, *objects); }, level->made);
        return objects;
    });
}

tileloom_error* tileloom_level_to_map(const tileloom_level* level, tileloom_map** map) {
    return c::create(map, {level}, [&] { return c::make_map(c::map_of_level(*level)); });
}

tileloom_error* tileloom_level_save(const tileloom_level* level, const char* path,
                                    const tileloom_options* options) {
    return c::guarded({level, path}, [&]() -> Status {
        auto given = c::checked_options(options);
        if (!given) return given.error();
        given->embed = true;
        const std::filesystem::path file = path_from_utf8(path);
        if (extension_of(file) != ".json") {
            const auto map = c::map_of_level(*level);
            return map ? c::save_any(*map, file, *given) : map.error();
        }
        return c::save_files(*given, file, [&](const FileOpener& open) -> Status {
            const auto sink = open(file);
            if (!sink) return sink.error();
            return std::visit([&](const auto& made) { return c::write_grid(made, *sink); },
                              level->made);
        });
    });
}

void tileloom_level_free(tileloom_level* level) {
    delete level;
}
