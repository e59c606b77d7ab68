#include <tileloom/collision/geometry.hpp>

#include <tileloom/collision/outlines.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/object_ids.hpp>

#include "generated_layers.hpp"

namespace tileloom {
namespace {

MapObject solid_object(const std::string& class_name, Shape shape, bool one_way) {
    MapObject object{.class_name = class_name, .shape = std::move(shape)};
    if (one_way) object.properties.set({std::string(one_way_property), true});
    return object;
}

Shape shape_along(ShapeKind kind, std::vector<Vec2> points) {
    const Vec2 first = points.front();
    for (Vec2& point : points) point = point - first;
    return {.kind = kind, .position = first, .points = std::move(points)};
}

Result<std::vector<MapObject>> collision_objects(const Map& map, const CollisionOptions& options,
                                                 const Job& job) {
    const auto geometry = extract_collision(map, options, job);
    if (!geometry) return geometry.error();
    std::vector<MapObject> objects;
    objects.reserve(geometry->rects.size() + geometry->shapes.size());
    for (const CollisionRect& rect : geometry->rects) {
        objects.push_back(solid_object(rect.class_name,
                                       {.position = rect.box.origin(), .size = rect.box.size()},
                                       rect.one_way));
    }
    for (const CollisionShape& part : geometry->shapes)
        objects.push_back(solid_object(part.class_name, part.shape, part.one_way));
    return objects;
}

Result<std::vector<MapObject>> outline_objects(const Map& map, const CollisionOptions& options,
                                               const Job& job) {
    const auto outlines = trace_outlines(map, options, job);
    if (!outlines) return outlines.error();
    std::vector<MapObject> objects;
    objects.reserve(outlines->loops.size() + outlines->one_way_edges.size());
    for (const Outline& loop : outlines->loops) {
        objects.push_back(
            solid_object(loop.class_name, shape_along(ShapeKind::polygon, loop.points), false));
    }
    for (const Outline& edge : outlines->one_way_edges) {
        objects.push_back(
            solid_object(edge.class_name, shape_along(ShapeKind::polyline, edge.points), true));
    }
    return objects;
}

}  // namespace

Result<std::vector<MapObject>> collision::objects_for(const Map& map,
                                                      const CollisionOptions& options,
                                                      bool outlines, const Job& job) {
    return outlines ? outline_objects(map, options, job) : collision_objects(map, options, job);
}

Status add_collision_layer(Map& map, const CollisionLayerSettings& settings, const Job& job) {
    CollisionOptions options;
    if (settings.from) {
        const Layer* source = map.find_layer(*settings.from);
        if (source == nullptr)
            return Error(ErrorCode::invalid_input,
                         "there is no layer " + in_quotes(*settings.from));
        options.layer_ids = {source->id()};
    }
    auto objects = collision::objects_for(map, options, settings.outlines, job);
    if (!objects) return objects.error();
    if (objects->empty() && !settings.from) return {};
    std::uint32_t last_id = highest_object_id(map);
    for (MapObject& object : *objects) object.id = ++last_id;
    const auto layer = map.add_object_layer({settings.name});
    if (!layer) return layer.error();
    (*layer)->style.visible = false;
    (*layer)->objects()->objects = *std::move(objects);
    return {};
}

}  // namespace tileloom
