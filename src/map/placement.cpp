#include <tileloom/map/map.hpp>

#include <algorithm>

#include <tileloom/map/projected_shape.hpp>

namespace tileloom {
namespace {

/// Turns about the origin.
Affine turn_of(Orientation orientation, bool hexagonal) {
    const Affine flips =
        Affine::scaling({orientation.flip_x ? -1.0 : 1.0, orientation.flip_y ? -1.0 : 1.0});
    if (hexagonal) {
        return flips.then(
            Affine::rotation((orientation.transpose ? 60 : 0) + (orientation.hex_turn ? 120 : 0)));
    }
    return orientation.transpose ? Affine{{0, 1}, {1, 0}}.then(flips) : flips;
}

/// Scales the picture to `box` and turns it, keeping to the box's bottom left corner.
Affine fill_box(Box box, Vec2 picture, const TilesetSettings& tileset, Orientation orientation,
                GridKind grid) {
    Vec2 scale = picture.x > 0 && picture.y > 0 ? box.size() / picture : Vec2{1, 1};
    if (tileset.keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);

    const bool hexagonal = grid == GridKind::hexagonal;
    const bool swaps = orientation.transpose && !hexagonal;
    const Vec2 turned = swaps ? Vec2{box.height, box.width} : box.size();
    const Vec2 centre = Vec2{box.x + turned.x / 2, box.bottom() - turned.y / 2} +
                        to_vec2(tileset.draw_offset) * scale;
    return Affine::translation(picture * -0.5)
        .then(Affine::scaling(scale))
        .then(turn_of(orientation, hexagonal))
        .then(Affine::translation(centre));
}

/// Only the pivot of a tile or a text is projected.
Shape upright(const Projection& projection, Shape shape) {
    shape.position = projection.logical_to_pixel(shape.pivot()) - shape.anchor * shape.size;
    return shape;
}

}  // namespace

Affine place_tile(const Projection& projection, Point cell, const Tileset& tileset, Tile tile) {
    return place_frame(projection, cell, tileset, tile, tile.id());
}

Affine place_frame(const Projection& projection, Point cell, const Tileset& tileset, Tile tile,
                   std::uint32_t frame) {
    const Vec2 picture = to_vec2(tileset.picture(frame).source.size());
    Vec2 size = frame == tile.id() ? picture : to_vec2(tileset.picture(tile.id()).source.size());
    if (tileset.settings().fit_to_cell) size = to_vec2(projection.cell_size);
    const Box ground = projection.cell_box(cell);
    return fill_box(Box::at({ground.x, ground.bottom() - size.y}, size), picture,
                    tileset.settings(), tile.orientation(), projection.kind);
}

Affine place_tile(const Projection& projection, const Shape& shape, const Tileset& tileset,
                  Tile tile) {
    const Vec2 picture = to_vec2(tileset.picture(tile.id()).source.size());
    return fill_box(Box::at({}, shape.size), picture, tileset.settings(), tile.orientation(),
                    projection.kind)
        .then(upright(projection, shape).placement());
}

Shape display_shape(const Map& map, const Layer& layer, const MapObject& object) {
    Projection projection = map.projection();
    projection.origin = projection.origin + layer.effective_style().offset;
    const Shape& shape = object.shape;
    if (shape.kind == ShapeKind::tile || shape.kind == ShapeKind::text)
        return upright(projection, shape);
    return projected(shape, projection.logical_to_display());
}

}  // namespace tileloom
