#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/collision/tracker.hpp>
#include <tileloom/core/random.hpp>

namespace tileloom {

inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
    return out << '(' << point.x << ", " << point.y << ')';
}

inline std::ostream& operator<<(std::ostream& out, const CollisionRect& rect) {
    return out << rect.class_name << rect.box.origin() << rect.box.size();
}

namespace testing {

using Points = std::vector<Vec2>;
using Rects = std::vector<CollisionRect>;
using Shapes = std::vector<MapObject>;

inline MapObject box_shape(Box box, std::string class_name = {}) {
    return {.class_name = std::move(class_name),
            .shape = {.position = box.origin(), .size = box.size()}};
}

inline MapObject polygon_shape(Points points, ShapeKind kind = ShapeKind::polygon) {
    return {.shape = {.kind = kind, .points = std::move(points)}};
}

inline MapObject marked_one_way(MapObject shape, bool one_way = true) {
    shape.properties.set({"one_way", one_way});
    return shape;
}

/// The letters by which `Scene::draw` knows the standard tiles, in the order of their ids.
inline constexpr std::string_view tile_letters = "#~/\\_=-o.";

inline std::vector<Shapes> standard_tiles() {
    return {{box_shape({0, 0, 16, 16})},
            {box_shape({0, 0, 16, 16}, "water")},
            {polygon_shape({{0, 16}, {16, 0}, {16, 16}})},
            {polygon_shape({{0, 0}, {0, 16}, {16, 16}})},  // Anticlockwise.
            {box_shape({0, 8, 16, 8})},
            {marked_one_way(box_shape({0, 0, 16, 16}))},
            {marked_one_way(box_shape({0, 0, 16, 4}))},
            {box_shape({-4, 4, 28, 20})},
            {}};
}

inline TilesetSettings tileset_of(const std::vector<Shapes>& tiles, Size tile_size = {16, 16}) {
    TilesetSettings settings{.name = "test", .sheet = ImageSource{}, .tile_size = tile_size};
    for (std::uint32_t id = 0; id < tiles.size(); ++id) settings.tiles[id].collision = tiles[id];
    return settings;
}

inline Tile tile_of(std::uint32_t id, Orientation orientation = {}) {
    return *Tile::pack(id, 0, orientation);
}

inline Orientation nth_orientation(std::uint32_t n) {
    return {(n & 1) != 0, (n & 2) != 0, (n & 4) != 0};
}

inline Point random_cell(Random& random, Rect area) {
    return area.origin() + Point{static_cast<std::int32_t>(random.below(area.width)),
                                 static_cast<std::int32_t>(random.below(area.height))};
}

/// An infinite map with one layer, whose small chunks put borders everywhere.
struct Scene {
    explicit Scene(TilesetSettings tileset = tileset_of(standard_tiles()), Projection grid = {},
                   const TileLayerSettings& settings = {.chunk_size = {4, 4}})
        : map(*Map::create({.projection = grid, .infinite = true})),
          layer(*map.add_tile_layer({"ground"}, settings)) {
        EXPECT_TRUE(map.add_tileset(*Tileset::create(std::move(tileset))));
    }

    void put(Point cell, Tile tile) const { EXPECT_TRUE(layer->tiles()->set_tile(cell, tile)); }

    void draw(const std::vector<std::string>& rows, Point origin = {}) const {
        for (Point cell; cell.y < std::ssize(rows); ++cell.y) {
            for (cell.x = 0; cell.x < std::ssize(rows[cell.y]); ++cell.x) {
                const auto id = tile_letters.find(rows[cell.y][cell.x]);
                const bool is_tile = id != std::string_view::npos;
                put(origin + cell, is_tile ? tile_of(static_cast<std::uint32_t>(id)) : Tile{});
            }
        }
    }

    /// `put` and `draw` go to the new layer from then on.
    void add_layer(Vec2 offset = {}, const TileLayerSettings& settings = {}) {
        layer = *map.add_tile_layer({"more"}, settings);
        layer->style.offset = offset;
    }

    CollisionGeometry geometry(const CollisionOptions& options = {}) const {
        return *extract_collision(map, options);
    }

    std::vector<Points> loops(const CollisionOptions& options = {}) const {
        return points_of((*trace_outlines(map, options)).loops);
    }

    std::vector<Points> one_way_edges(const CollisionOptions& options = {}) const {
        return points_of((*trace_outlines(map, options)).one_way_edges);
    }

    Map map;
    Layer* layer;

private:
    static std::vector<Points> points_of(const std::vector<Outline>& outlines) {
        std::vector<Points> all;
        all.reserve(outlines.size());
        for (const Outline& outline : outlines) all.push_back(outline.points);
        return all;
    }
};

/// Positive when clockwise on the screen.
inline double area_of(const Points& loop) {
    double twice = 0;
    for (std::size_t i = 2; i < loop.size(); ++i)
        twice += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
    return twice / 2;
}

inline double area_of(const std::vector<Points>& loops) {
    double area = 0;
    for (const Points& loop : loops) area += area_of(loop);
    return area;
}

template <typename T>
std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

}  // namespace testing
}  // namespace tileloom
