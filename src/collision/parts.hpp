#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

#include "contour.hpp"

namespace tileloom::collision {

/// One collision shape of a tile in one orientation, or of an object.
struct Part {
    /// In logical pixels from the corner of the tile's cell, or from the origin of an object's
    /// layer.
    Shape shape;
    Surface surface = no_surface;
    Contour contour;        ///< From the corner of its cell, and welded.
    bool is_piece = false;  ///< It has only a contour, which is a piece of another part's shape.
    /// The way to the cell that it covers exactly, if there is one. Nearly always (0, 0).
    std::optional<Point> fills;
    const MapObject* source = nullptr;
    Tile tile;  ///< Empty for an object.
};

std::vector<Part> parts_of(const Layer& layer, Tile tile, Context& context);
/// What a tile of a marker layer stands for.
Part marker_part(const Layer& layer, Tile tile, Context& context);

/// Tiles and texts in a tile's collision editor are not.
bool is_collision_shape(const MapObject& drawn);
bool is_finite(const Shape& shape);
/// What the first of them says that has the property.
std::optional<bool> one_way_mark(std::initializer_list<const Properties*> nearest_first);
/// Whether one of the options' `solid_properties` is true, if the tile has any.
std::optional<bool> solid_mark(const TileData& tile, const CollisionOptions& options);

/// "tileset "cave": a collision shape of tile 7 " or "layer "walls": object 3 ", then `cause`.
Error part_fault(const Layer& layer, const Part& part, const std::string& cause);

/// The shape of an object, which has no contour, or else a piece of that shape's contour.
struct ObjectPart {
    Part part;
    Point cell;  ///< The one that has its top left corner.
    Point home;  ///< That of the whole shape.
};

/// Of the objects that touch the options' region, in the reading order of their cells. Unless the
/// context traces outlines, there are no pieces.
std::vector<ObjectPart> parts_of_objects(const Map& map, const Layer& layer, Context& context);

}  // namespace tileloom::collision
