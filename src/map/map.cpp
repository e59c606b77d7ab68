#include <tileloom/map/map.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

template <typename Layers>
auto* first_named(Layers& layers, std::string_view name) {
    const auto found = std::ranges::find(layers, name, &Layer::name);
    return found == layers.end() ? nullptr : &*found;
}

}  // namespace

Result<std::uint32_t> Map::add_tileset(std::shared_ptr<const Tileset> tileset) {
    if (!tileset) return Error(ErrorCode::invalid_input, "the tileset is null");
    const std::string& name = tileset->settings().name;
    const auto has_that_name = [&](const auto& other) { return other->settings().name == name; };
    if (std::ranges::any_of(*tilesets_, has_that_name)) {
        return Error(ErrorCode::invalid_input, "the map already has a tileset " + in_quotes(name));
    }
    if (tilesets_->size() == Tile::max_tilesets) {
        return Error(ErrorCode::invalid_input,
                     "a map takes at most " + std::to_string(Tile::max_tilesets) + " tilesets");
    }
    tilesets_->push_back(std::move(tileset));
    ++revision_;
    return static_cast<std::uint32_t>(tilesets_->size() - 1);
}

Layer* Map::find_layer(std::string_view name) {
    return first_named(layers_, name);
}

const Layer* Map::find_layer(std::string_view name) const {
    return first_named(layers_, name);
}

Result<Layer*> Map::add_tile_layer(std::string name, const TileLayerSettings& settings) {
    if (settings.size && settings.size->empty()) {
        return Error(ErrorCode::invalid_input,
                     "layer " + in_quotes(name) + " cannot be " + to_string(*settings.size));
    }
    if (settings.chunk_size.empty() || settings.chunk_size.area() > 1 << 24) {
        return Error(ErrorCode::invalid_input, "layer " + in_quotes(name) +
                                                   " cannot have chunks of " +
                                                   to_string(settings.chunk_size));
    }
    return &add_layer(std::move(name), TileLayer(settings, tilesets_));
}

Layer& Map::add_object_layer(std::string name) {
    return add_layer(std::move(name), ObjectLayer{});
}

Layer& Map::add_layer(std::string name, std::variant<TileLayer, ObjectLayer> content) {
    ++revision_;
    const std::uint32_t id = layers_.empty() ? 1 : layers_.back().id + 1;
    layers_.push_back({.id = id, .name = std::move(name), .content = std::move(content)});
    return layers_.back();
}

}  // namespace tileloom
