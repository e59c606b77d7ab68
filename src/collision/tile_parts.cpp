#include "parts.hpp"

#include <algorithm>
#include <cmath>

#include <tileloom/core/text.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/map/projected_shape.hpp>

#include "contour.hpp"

namespace tileloom::collision {
namespace {

bool is_near(Vec2 a, Vec2 b) {
    return std::abs(a.x - b.x) <= negligible && std::abs(a.y - b.y) <= negligible;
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

std::optional<Point> cell_filled_by(const Part& part, const Projection& grid) {
    // Where cells are not drawn as boxes, it takes a polygon to cover one.
    const bool may_fill =
        part.shape.kind == ShapeKind::rectangle ||
        (part.shape.kind == ShapeKind::polygon && grid.kind != GridKind::orthogonal);
    if (!may_fill || part.contour.points.empty()) return {};
    const Vec2 size = to_vec2(grid.logical_cell_size());
    const Point cell =
        floor_to_point(bounds_of(part.contour.points).origin() / size + Vec2{0.5, 0.5});
    if (!goes_round(part.contour.points, Box::at(to_vec2(cell) * size, size))) return {};
    return cell;
}

Part whole_cell(const TileLayer& layer, Tile tile, Surface surface) {
    static const MapObject undrawn;
    const Shape box{.size = to_vec2(layer.projection().logical_cell_size())};
    return {.shape = box,
            .surface = surface,
            .contour = contour_of(box, box, surface),
            .fills = Point{},
            .source = &undrawn,
            .tile = tile};
}

void weld_parts(std::vector<Part>& parts, const Lattice& lattice, const Context& context) {
    const double reach = reach_of_weld(lattice.cell);
    std::vector<Contour*> contours;
    for (Part& part : parts) {
        // Such a shape cannot be traced, and is passed on as it is.
        const Box box = part.shape.bounds();
        if (is_out_of_range(box) || part.shape.points.size() > max_shape_points) return;
        contours.push_back(&part.contour);
    }
    // Levelling could widen a crack between two shapes past the reach, so those close first.
    weld_together(contours, reach, context);
    for (Contour* contour : contours) {
        if (weld_to_cells(*contour, lattice, reach)) level_at_cell_edges(*contour, lattice, reach);
    }
    weld_together(contours, reach, context);
}

}  // namespace

std::vector<Part> parts_of(const Layer& layer, Tile tile, Context& context) {
    const TileLayer& tiles = *layer.tiles();
    const TileData* data = tiles.tilesets().data(tile);
    if (!data) return {};
    if (std::ranges::none_of(data->collision, is_collision_shape)) {
        if (!context.chooses_layers() || solid_mark(*data, context.options()) != true) return {};
        return {whole_cell(
            tiles, tile, context.surface_of(data->class_name, one_way_mark({&data->properties})))};
    }
    const Tileset& tileset = *tiles.tilesets()[tile.tileset()];
    Projection grid = tiles.projection();
    grid.origin = {};
    const Affine to_logical =
        place_tile(grid, Point{}, tileset, tile).then(grid.logical_to_display().inverse());

    std::vector<Part> parts;
    for (const MapObject& object : data->collision) {
        if (!is_collision_shape(object)) continue;
        Part part{
            .shape = projected(object.shape, tileset.collision_to_picture(tile.id()), to_logical),
            .surface = context.surface_of(object.class_name,
                                          one_way_mark({&object.properties, &data->properties})),
            .source = &object,
            .tile = tile};
        if (!is_finite(object.shape) || !is_finite(part.shape)) {
            context.report(part_fault(layer, part, "has a number that is not finite"));
            continue;
        }
        part.contour = contour_of(part.shape, object.shape, part.surface);
        parts.push_back(std::move(part));
    }
    if (context.options().weld) {
        const Vec2 drawn_from = grid.logical_offset(to_vec2(tileset.settings().draw_offset));
        weld_parts(parts, {drawn_from, to_vec2(grid.logical_cell_size())}, context);
    }
    for (Part& part : parts) part.fills = cell_filled_by(part, grid);
    return parts;
}

Part marker_part(const Layer& layer, Tile tile, Context& context) {
    const TileData* data = layer.tiles()->tilesets().data(tile);
    const Surface surface =
        data ? context.surface_of(data->class_name,
                                  one_way_mark({&data->properties, &layer.properties}))
             : context.surface_of({}, one_way_mark({&layer.properties}));
    return whole_cell(*layer.tiles(), tile, surface);
}

bool is_collision_shape(const MapObject& drawn) {
    return drawn.shape.kind != ShapeKind::tile && drawn.shape.kind != ShapeKind::text;
}

bool is_finite(const Shape& shape) {
    const auto finite = [](Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); };
    return finite(shape.position) && finite(shape.size) && std::isfinite(shape.rotation) &&
           std::ranges::all_of(shape.points, finite);
}

std::optional<bool> one_way_mark(std::initializer_list<const Properties*> nearest_first) {
    for (const Properties* properties : nearest_first) {
        if (const auto mark = properties->get<bool>(one_way_property); mark.has_value())
            return mark;
    }
    return {};
}

std::optional<bool> solid_mark(const TileData& tile, const CollisionOptions& options) {
    std::optional<bool> mark;
    for (const std::string& name : options.solid_properties) {
        if (const auto value = tile.properties.get<bool>(name); value.has_value() && mark != true)
            mark = value;
    }
    return mark;
}

Error part_fault(const Layer& layer, const Part& part, const std::string& cause) {
    if (layer.tiles() == nullptr) {
        return {ErrorCode::invalid_input, "layer " + in_quotes(layer.name) + ": object " +
                                              std::to_string(part.source->id) + " " + cause};
    }
    return {ErrorCode::invalid_input,
            "tileset " + in_quotes(layer.tiles()->tilesets()[part.tile.tileset()]->name()) +
                ": a collision shape of tile " + std::to_string(part.tile.id()) + " " + cause};
}

}  // namespace tileloom::collision
