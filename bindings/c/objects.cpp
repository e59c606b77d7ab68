#include "objects.hpp"

#include <algorithm>
#include <cstring>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/map/color_text.hpp>

#include "maps.hpp"

namespace tileloom::c {
namespace {

template <typename... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

Result<CollisionOptions> collision_options(const tileloom_map& map, std::int32_t layer,
                                           const tileloom_rect* cells) {
    const Layer* chosen = map.layer_at(layer);
    if (layer != -1 && chosen == nullptr) return no_such_layer(layer);
    // Only a chosen layer gives its objects.
    const Status settled = chosen != nullptr && !chosen->tiles() ? map.settle() : Status();
    const auto region = settled ? optional_rect(cells) : settled.error();
    if (!region) return region.error();
    CollisionOptions options{.region = *region};
    if (chosen) options.layer_ids = {chosen->id()};
    return options;
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

const char* tileloom_objects::keep(std::string text) {
    return text.empty() ? "" : texts_.emplace_back(std::move(text)).c_str();
}

void tileloom_objects::flatten(const std::string& name, const PropertyValue& value) {
    const auto add = [&](std::int32_t kind, std::int64_t integer, double number, std::string text) {
        properties_.back().push_back({integer, number, keep(name), keep(std::move(text)), kind});
    };
    const auto add_text = [&](std::string text) {
        add(TILELOOM_PROPERTY_TEXT, 0, 0, std::move(text));
    };
    const auto add_part = [&](const char* part, std::int64_t number) {
        flatten(name + part, number);
    };
    std::visit(
        c::Overloads{
            [&](std::monostate) { add(TILELOOM_PROPERTY_NOTHING, 0, 0, {}); },
            [&](bool flag) { add(TILELOOM_PROPERTY_BOOLEAN, flag ? 1 : 0, flag ? 1 : 0, {}); },
            [&](std::int64_t whole) {
                add(TILELOOM_PROPERTY_INTEGER, whole, static_cast<double>(whole), {});
            },
            [&](double number) { add(TILELOOM_PROPERTY_NUMBER, 0, number, {}); },
            [&](const std::string& text) { add_text(text); },
            [&](Color color) { add_text(spell_color(color, true)); },
            [&](const FileRef& file) { add_text(file.path); },
            [&](const ObjectRef& other) {
                add_text(other.source_id.empty() ? std::to_string(other.id) : other.source_id);
            },
            [&](Point cell) {
                add_part(".x", cell.x);
                add_part(".y", cell.y);
            },
            [&](const TileRef& tile) {
                flatten(name + ".tileset", tile.tileset);
                flatten(name, tile.source.origin());
                add_part(".width", tile.source.width);
                add_part(".height", tile.source.height);
            },
            [&](const PropertyList& items) {
                for (std::size_t index = 0; index < items.size(); ++index)
                    flatten(name + '.' + std::to_string(index), items[index].value);
            },
            [&](const Properties& members) {
                for (const Property& member : members)
                    flatten(name + '.' + member.name, member.value);
            }},
        value);
}

tileloom_object& tileloom_objects::add(const MapObject& object) {
    static_assert(static_cast<int>(ShapeKind::text) == TILELOOM_SHAPE_TEXT);
    const std::vector<tileloom_property>& properties = properties_.emplace_back();
    for (const Property& property : object.properties) flatten(property.name, property.value);
    const Shape& shape = object.shape;
    std::vector<double>& points = points_.emplace_back();
    for (const Vec2 point : shape.points) points.insert(points.end(), {point.x, point.y});
    const Vec2 corner = shape.rotation == 0 ? shape.position : shape.placement().origin;
    const bool is_numbered = object.source_id.empty() && object.id != 0;
    return list_.emplace_back(
        tileloom_object{.box = {corner.x, corner.y, shape.size.x, shape.size.y},
                        .rotation = shape.rotation,
                        .id = keep(is_numbered ? std::to_string(object.id) : object.source_id),
                        .name = keep(object.name),
                        .class_name = keep(object.class_name),
                        .properties = properties.data(),
                        .points = points.data(),
                        .property_count = static_cast<std::int32_t>(properties.size()),
                        .point_count = static_cast<std::int32_t>(shape.points.size()),
                        .shape = static_cast<std::int32_t>(shape.kind),
                        .layer = -1,
                        .tile = object.tile.word(),
                        .tile_index = -1});
}

tileloom_error* tileloom_map_objects(const tileloom_map* map, int32_t layer,
                                     tileloom_objects** objects) {
    return c::create(objects, {map}, [&]() -> c::MadeObjects {
        const Layer* chosen = map->layer_at(layer);
        if (layer != -1 && chosen == nullptr) return c::no_such_layer(layer);
        if (const Status settled = map->settle(); !settled) return settled.error();
        auto all = std::make_unique<tileloom_objects>();
        for (std::int32_t index = 0; index < map->info.layer_count; ++index) {
            const Layer& one = *map->layers[index];
            if (one.objects() == nullptr || (chosen != nullptr && !one.is_within(*chosen)))
                continue;
            const Vec2 offset = map->map.projection().logical_offset(one.effective_style().offset);
            for (const MapObject& object : one.objects()->objects) {
                tileloom_object& added = all->add(object);
                added.layer = index;
                added.box.x += offset.x;
                added.box.y += offset.y;
            }
        }
        return all;
    });
}

tileloom_error* tileloom_map_collision(const tileloom_map* map, int32_t layer,
                                       const tileloom_rect* cells, const tileloom_options* options,
                                       tileloom_objects** shapes) {
    return c::create(shapes, {map}, options, [&](c::Call& call) -> c::MadeObjects {
        const auto chosen = c::collision_options(*map, layer, cells);
        const auto geometry =
            chosen ? extract_collision(map->map, *chosen, call.job) : chosen.error();
        if (!geometry) return geometry.error();
        auto all = std::make_unique<tileloom_objects>();
        for (const CollisionRect& rect : geometry->rects) {
            all->add({.class_name = rect.class_name,
                      .shape = {ShapeKind::rectangle, rect.box.origin(), rect.box.size()}})
                .one_way = rect.one_way ? 1 : 0;
        }
        for (const CollisionShape& shape : geometry->shapes) {
            all->add({.class_name = shape.class_name,
                      .shape = shape.shape,
                      .properties = shape.source ? shape.source->properties : Properties()})
                .one_way = shape.one_way ? 1 : 0;
        }
        return all;
    });
}

tileloom_error* tileloom_map_outlines(const tileloom_map* map, int32_t layer,
                                      const tileloom_rect* cells, const tileloom_options* options,
                                      tileloom_objects** outlines) {
    return c::create(outlines, {map}, options, [&](c::Call& call) -> c::MadeObjects {
        const auto chosen = c::collision_options(*map, layer, cells);
        const auto traced = chosen ? trace_outlines(map->map, *chosen, call.job) : chosen.error();
        if (!traced) return traced.error();
        auto all = std::make_unique<tileloom_objects>();
        const auto add = [&](const Outline& line, ShapeKind kind) -> tileloom_object& {
            return all->add(
                {.class_name = line.class_name, .shape = {.kind = kind, .points = line.points}});
        };
        for (const Outline& loop : traced->loops) add(loop, ShapeKind::polygon);
        for (const Outline& edge : traced->one_way_edges)
            add(edge, ShapeKind::polyline).one_way = 1;
        return all;
    });
}

const tileloom_object* tileloom_objects_list(const tileloom_objects* objects, size_t* count) {
    return c::give_list(objects ? &objects->list() : nullptr, count);
}

const tileloom_property* tileloom_object_property(const tileloom_object* object, const char* name) {
    if (object == nullptr || name == nullptr) return nullptr;
    for (const tileloom_property& property :
         std::span(object->properties, object->property_count)) {
        if (std::strcmp(property.name, name) == 0) return &property;
    }
    return nullptr;
}

void tileloom_objects_free(tileloom_objects* objects) {
    delete objects;
}
