#pragma once

#include <optional>

#include <tileloom/render/draw_list.hpp>

#include "cell_rounding.hpp"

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

/// Whether the layer, or a group around it, has one of the names.
bool is_named_hidden(const Layer& layer, const std::vector<std::string>& names);

/// From a layer's pixels to the view's, in which its map lies at `position`.
Affine layer_to_view(const Map& map, const LayerStyle& style, Vec2 position,
                     std::optional<Vec2> camera);

/// `frame` is the tile's own id, or that of a frame of its animation.
Sprite tile_sprite(const TileLayer& layer, Point cell, Tile tile, std::uint32_t frame,
                   const CellRounding& rounding);
std::uint32_t frame_id_of(const TilesetList& tilesets, Tile tile, double milliseconds);

/// The tile objects that reach into `view`, or all without one. They are not yet sorted by depth.
std::vector<Sprite> object_sprites(const Map& map, const ObjectLayer& layer,
                                   std::optional<Box> view, double milliseconds);
/// Sprites of equal depth keep their order.
void sort_by_depth(std::vector<Sprite>& sprites);

/// An upright sprite, which repeats to cover exactly `fill`.
struct Backdrop {
    Sprite sprite;
    Box fill;
};

/// In the pixels that `to_view` gives. Repeats cover `room`.
std::optional<Backdrop> backdrop_of(const ImageLayer& layer, const Affine& to_view, Box room);

}  // namespace tileloom::render
