#include "levels.hpp"

#include <tileloom/tools/save_level.hpp>

#include "maps.hpp"
#include "objects.hpp"

namespace tileloom::c {
namespace {

MapObject object_of(const LevelEntity& entity) {
    MapObject object{.source_id = entity.id,
                     .class_name = entity.class_name,
                     .shape = {ShapeKind::point, entity.transform.position}};
    for (const auto& [name, attribute] : entity.properties) {
        object.properties.set(
            {name, std::visit([](const auto& value) { return PropertyValue(value); }, attribute)});
    }
    for (const Property& property : entity.typed_properties) object.properties.set(property);
    return object;
}

/// Calls `read_row` with each row of the caller's buffer, if that has the level's size.
template <typename Cell, typename ReadRow>
Status read_rows(const GeneratedLevel& level, std::span<Cell> cells, ReadRow read_row) {
    const Size size = level.area().size();
    Status fits = check_count(cells.size(), size.area());
    for (std::int32_t row = 0; fits && row < size.height; ++row)
        read_row(row, cells.subspan(static_cast<std::size_t>(row) * size.width, size.width));
    return fits;
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_level::tileloom_level(GeneratedLevel made) : level(std::move(made)) {
    for (const std::string& name : level.rules().layer_names) layer_names.push_back(name.c_str());
    for (const Sprite& sprite : level.rules().sprites) tile_names.push_back(sprite.name.c_str());
    info.area = c::from_rect(level.area());
    info.has_walkable = level.has_walkable() ? 1 : 0;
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
        return c::read_rows(level->level, std::span(cells, count), [&](std::int32_t y, auto row) {
            level->level.read_row(layer, y, row);
        });
    });
}

tileloom_error* tileloom_level_read_walkable(const tileloom_level* level, uint8_t* cells,
                                             size_t count) {
    return c::guarded({level, cells}, [&]() -> Status {
        if (level->info.has_walkable == 0)
            return Error(ErrorCode::invalid_input, "the rules do not say what can be walked on");
        return c::read_rows(level->level, std::span(cells, count),
                            [&](std::int32_t y, auto row) { level->level.read_walkable(y, row); });
    });
}

tileloom_error* tileloom_level_entities(const tileloom_level* level, tileloom_objects** entities) {
    return c::create(entities, {level}, [&]() -> c::MadeObjects {
        auto objects = std::make_unique<tileloom_objects>();
        for (const LevelEntity& entity : level->level.entities())
            objects->add(c::object_of(entity)).tile_index = entity.sprite;
        return objects;
    });
}

tileloom_error* tileloom_level_report(const tileloom_level* level, tileloom_report** report) {
    return c::create(report, {level}, [&]() -> c::MadeReport {
        const GeneratedLevel& made = level->level;
        auto told = c::make_report(level->inspected ? *level->inspected : made.warnings(),
                                   c::as_lines(made.notes()));
        auto count = made.counts().begin();
        for (const auto& step : made.rules().steps)
            told->add_step(step.name, step.where).count = *count++;
        return told;
    });
}

int32_t tileloom_level_retries(const tileloom_level* level) {
    return level ? static_cast<int32_t>(level->level.retries()) : 0;
}

tileloom_error* tileloom_level_to_map(const tileloom_level* level, tileloom_map** map) {
    return c::create(map, {level}, [&] { return c::make_map(level->level.to_map()); });
}

tileloom_error* tileloom_level_save(const tileloom_level* level, const char* path,
                                    const tileloom_options* options) {
    return c::guarded({level, path}, options, [&](c::Call& call) -> Status {
        auto how = c::save_options(call, path);
        if (!how) return how.error();
        how->map.open = call.opener();
        const auto losses = save_level(level->level, path_from_utf8(path), how->map, call.job);
        if (!losses) return losses.error();
        call.warn(*losses);
        return {};
    });
}

void tileloom_level_free(tileloom_level* level) {
    delete level;
}
