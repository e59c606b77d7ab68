#pragma once

#include <optional>

#include <tileloom/render/draw_list.hpp>

// Where the pictures of a layer lie, in its display pixels before its offset. Draw lists and meshes
// are both made from these.
namespace tileloom::render {

struct Sprite {
    const ImageSource* image = nullptr;
    Quad quad;
    double opacity = 1;
    Color tint = white;
    double depth = 0;  ///< Lower ones are drawn first.

    Box bounds() const { return quad.bounds(); }
};

/// Whether it or a group around it has one of those names.
bool is_named_hidden(const Layer& layer, const std::vector<std::string>& names);

/// From those pixels to the view's, in which the layer's map lies at `position`.
Affine layer_to_view(const Map& map, const LayerStyle& style, Vec2 position,
                     std::optional<Vec2> camera);

/// Shows the tile itself, whatever its animation.
Sprite tile_sprite(const TileLayer& layer, Point cell, Tile tile);
/// A frame of another size is stretched over the tile that it stands for.
Sprite with_frame(Sprite sprite, const TilePicture& frame);
TilePicture frame_of(const TilesetList& tilesets, Tile tile, double milliseconds);

/// Those that reach into `view`, or all, as they are listed. Their depths give their order.
std::vector<Sprite> object_sprites(const Map& map, const ObjectLayer& layer,
                                   std::optional<Box> view, double milliseconds);
/// Those of equal depth keep their order.
void sort_by_depth(std::vector<Sprite>& sprites);

/// An upright sprite, which repeats to cover exactly `fill`.
struct Backdrop {
    Sprite sprite;
    Box fill;
};

/// In the pixels that `to_view` gives. Repeats cover `room`.
std::optional<Backdrop> backdrop_of(const ImageLayer& layer, const Affine& to_view, Box room);

}  // namespace tileloom::render
