#include <span>

#include <tileloom/core/text.hpp>

#include "worlds.hpp"

namespace tileloom::c {
namespace {

const char* or_empty(const char* text) {
    return text ? text : "";
}

Result<Property> property_from(const tileloom_property& given) {
    if (given.name == nullptr) return Error(ErrorCode::invalid_input, "a property's name is NULL");
    switch (given.kind) {
        case TILELOOM_PROPERTY_NOTHING: return Property{given.name};
        case TILELOOM_PROPERTY_BOOLEAN: return Property{given.name, given.integer != 0};
        case TILELOOM_PROPERTY_INTEGER: return Property{given.name, std::int64_t{given.integer}};
        case TILELOOM_PROPERTY_NUMBER: return Property{given.name, given.number};
        case TILELOOM_PROPERTY_TEXT: return Property{given.name, std::string(or_empty(given.text))};
        default:
            return Error(ErrorCode::invalid_input,
                         "the property " + in_quotes(given.name) + " has an unknown kind");
    }
}

/// The corner is that of `tileloom_object::box`, which turns with the shape.
void place_corner(Shape& shape, Vec2 corner) {
    shape.position = corner;
    if (shape.rotation != 0) shape.position = corner + (corner - shape.placement().origin);
}

/// Leaves alone what the C structure cannot say, such as the entity's opacity.
Status overwrite(MapObject& entity, const tileloom_object& given) {
    if (given.shape < TILELOOM_SHAPE_RECTANGLE || given.shape > TILELOOM_SHAPE_TEXT)
        return Error(ErrorCode::invalid_input, "the entity has an unknown shape");
    const auto is_list = [](const void* items, std::int32_t count) {
        return count == 0 || (count > 0 && items != nullptr);
    };
    if (!is_list(given.properties, given.property_count) ||
        !is_list(given.points, given.point_count))
        return Error(ErrorCode::invalid_input, "the entity's counts do not fit its arrays");

    std::vector<Property> properties;
    for (const tileloom_property& one : std::span(given.properties, given.property_count)) {
        auto property = property_from(one);
        if (!property) return property.error();
        properties.push_back(*std::move(property));
    }
    entity.properties = Properties(std::move(properties));
    entity.source_id = or_empty(given.id);
    entity.name = or_empty(given.name);
    entity.class_name = or_empty(given.class_name);
    entity.tile = Tile::from_word(given.tile);

    Shape& shape = entity.shape;
    const auto kind = static_cast<ShapeKind>(given.shape);
    // A picture stands on its bottom left corner, as a recipe's entities do.
    if (kind != shape.kind) shape.anchor = kind == ShapeKind::tile ? Vec2{0, 1} : Vec2{};
    shape.kind = kind;
    shape.size = {given.box.width, given.box.height};
    shape.rotation = given.rotation;
    shape.points.resize(given.point_count);
    for (std::size_t index = 0; index < shape.points.size(); ++index)
        shape.points[index] = {given.points[2 * index], given.points[2 * index + 1]};
    place_corner(shape, {given.box.x, given.box.y});
    return {};
}

template <typename Change>
Status change_entity(tileloom_world& world, const char* id, Change change) {
    std::optional<MapObject> entity = world.streamer->find_entity(id);
    if (!entity) {
        return Error(ErrorCode::invalid_input, "no loaded entity has the id " + in_quotes(id),
                     "load its chunk first, or put the whole entity");
    }
    change(*entity);
    const auto put = world.streamer->put_entity(*std::move(entity));
    return put ? Status() : put.error();
}

}  // namespace
}  // namespace tileloom::c

using namespace tileloom;

tileloom_error* tileloom_world_put_entity(tileloom_world* world, const tileloom_object* entity,
                                          const char** id) {
    return c::guarded({world, entity}, [&]() -> Status {
        MapObject made =
            world->streamer->find_entity(c::or_empty(entity->id)).value_or(MapObject());
        if (Status taken = c::overwrite(made, *entity); !taken) return taken;
        auto put = world->streamer->put_entity(std::move(made));
        if (!put) return put.error();
        world->entity_id = *std::move(put);
        if (id) *id = world->entity_id.c_str();
        return {};
    });
}

tileloom_error* tileloom_world_move_entity(tileloom_world* world, const char* id, double x,
                                           double y) {
    return c::guarded({world, id}, [&] {
        return c::change_entity(*world, id,
                                [&](MapObject& entity) { c::place_corner(entity.shape, {x, y}); });
    });
}

tileloom_error* tileloom_world_set_entity_property(tileloom_world* world, const char* id,
                                                   const tileloom_property* property) {
    return c::guarded({world, id, property}, [&]() -> Status {
        const auto made = c::property_from(*property);
        if (!made) return made.error();
        return c::change_entity(*world, id,
                                [&](MapObject& entity) { entity.properties.set(*made); });
    });
}

tileloom_error* tileloom_world_remove_entity(tileloom_world* world, const char* id) {
    return c::guarded({world, id}, [&] {
        world->streamer->remove_entity(id);
        return Status();
    });
}
