#include "tile_parts.hpp"

#include <algorithm>
#include <cmath>

#include <tileloom/core/text.hpp>
#include <tileloom/map/placement.hpp>
#include <tileloom/map/projected_shape.hpp>

namespace tileloom::collision {
namespace {

/// In pixels: far above the errors of a transform, and far below what a designer can mean.
constexpr double cell_tolerance = 1e-6;

bool is_near(Vec2 a, Vec2 b) {
    return std::abs(a.x - b.x) <= cell_tolerance && std::abs(a.y - b.y) <= cell_tolerance;
}

bool is_finite(const Shape& shape) {
    const auto finite = [](Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); };
    return finite(shape.position) && finite(shape.size) && std::isfinite(shape.rotation) &&
           std::ranges::all_of(shape.points, finite);
}

/// Whether the polygon goes once round the corners of `box`. Its last point may repeat the first.
bool goes_round(std::vector<Vec2> points, Box box) {
    if (points.size() == 5 && is_near(points.front(), points.back())) points.pop_back();
    if (points.size() != 4) return false;
    if (cross(points[1] - points[0], points[2] - points[1]) < 0) std::ranges::reverse(points);
    const auto first =
        std::ranges::find_if(points, [&](Vec2 point) { return is_near(point, box.origin()); });
    std::ranges::rotate(points, first);
    return std::ranges::equal(points, Shape{.position = box.origin(), .size = box.size()}.outline(),
                              is_near);
}

std::optional<Point> cell_filled_by(const Shape& shape, const Projection& grid) {
    // Where cells are not drawn as boxes, it takes a polygon to cover one.
    const bool may_fill = shape.kind == ShapeKind::rectangle ||
                          (shape.kind == ShapeKind::polygon && grid.kind != GridKind::orthogonal);
    if (!may_fill) return {};
    const Vec2 size = to_vec2(grid.logical_cell_size());
    const Point cell = floor_to_point(shape.bounds().origin() / size + Vec2{0.5, 0.5});
    if (!goes_round(shape.outline(), Box::at(to_vec2(cell) * size, size))) return {};
    return cell;
}

std::optional<bool> one_way_mark(const MapObject& shape, const TileData& tile) {
    const std::optional<bool> own = shape.properties.get<bool>(one_way_property);
    return own.has_value() ? own : tile.properties.get<bool>(one_way_property);
}

}  // namespace

std::vector<Part> parts_of(const TileLayer& layer, Tile tile, Context& context) {
    const TileData* data = layer.tilesets().data(tile);
    if (!data) return {};
    const Tileset& tileset = *layer.tilesets()[tile.tileset()];
    Projection grid = layer.projection();
    grid.origin = {};
    const Affine to_logical =
        place_tile(grid, Point{}, tileset, tile).then(grid.logical_to_display().inverse());

    std::vector<Part> parts;
    for (const MapObject& object : data->collision) {
        if (object.shape.kind == ShapeKind::tile || object.shape.kind == ShapeKind::text) continue;
        Part part{
            .shape = projected(object.shape, tileset.collision_to_picture(tile.id()), to_logical),
            .surface = context.surface_of(object.class_name, one_way_mark(object, *data)),
            .source = &object,
            .tile = tile};
        if (!is_finite(object.shape) || !is_finite(part.shape)) {
            context.report(part_fault(layer, part, "has a number that is not finite"));
            continue;
        }
        part.fills = cell_filled_by(part.shape, grid);
        parts.push_back(std::move(part));
    }
    return parts;
}

Error part_fault(const TileLayer& layer, const Part& part, const std::string& cause) {
    return {ErrorCode::invalid_input,
            "tileset " + in_quotes(layer.tilesets()[part.tile.tileset()]->name()) +
                ": a collision shape of tile " + std::to_string(part.tile.id()) + " " + cause};
}

}  // namespace tileloom::collision
