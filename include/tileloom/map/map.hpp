#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include <tileloom/map/object_layer.hpp>
#include <tileloom/map/tile_layer.hpp>

namespace tileloom {

struct Layer {
    std::uint32_t id = 0;  ///< From 1, and unique in its map.
    std::string name;      ///< May repeat.
    bool visible = true;
    std::variant<TileLayer, ObjectLayer> content;

    /// Null for another kind of layer.
    TileLayer* tiles() { return std::get_if<TileLayer>(&content); }
    const TileLayer* tiles() const { return std::get_if<TileLayer>(&content); }
    ObjectLayer* objects() { return std::get_if<ObjectLayer>(&content); }
    const ObjectLayer* objects() const { return std::get_if<ObjectLayer>(&content); }
};

/// An orthogonal map: tilesets, and layers from the bottom up. It knows no file format.
/// A reference to a layer stays valid while others are added.
class Map {
public:
    /// `size` is in cells and `cell_size` in pixels.
    Map(Size size, Size cell_size) : size_(size), cell_size_(cell_size) {}
    ~Map() = default;
    Map(Map&&) noexcept = default;
    Map& operator=(Map&&) noexcept = default;
    Map(const Map&) = delete;
    Map& operator=(const Map&) = delete;

    Size size() const { return size_; }
    Size cell_size() const { return cell_size_; }
    /// Counts the tilesets and layers added.
    std::uint64_t revision() const { return revision_; }

    Properties& properties() { return properties_; }
    const Properties& properties() const { return properties_; }

    const TilesetList& tilesets() const { return *tilesets_; }
    /// Returns its index. Fails on a name already in use, or past `Tile::max_tilesets`.
    Result<std::uint32_t> add_tileset(std::shared_ptr<const Tileset> tileset);

    const std::deque<Layer>& layers() const { return layers_; }
    /// The first of that name, or null.
    Layer* find_layer(std::string_view name);
    const Layer* find_layer(std::string_view name) const;

    /// Fails on a layer or chunk size that is not positive, or a chunk of over 2^24 cells.
    Result<Layer*> add_tile_layer(std::string name, const TileLayerSettings& settings);
    Layer& add_object_layer(std::string name);

private:
    Layer& add_layer(std::string name, std::variant<TileLayer, ObjectLayer> content);

    Size size_;
    Size cell_size_;
    Properties properties_;
    std::shared_ptr<TilesetList> tilesets_ = std::make_shared<TilesetList>();
    std::deque<Layer> layers_;
    std::uint64_t revision_ = 0;
};

}  // namespace tileloom
