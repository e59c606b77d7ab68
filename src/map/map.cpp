#include <tileloom/map/map.hpp>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

Error fault(const NewLayer& layer, const std::string& cause) {
    return {ErrorCode::invalid_input, "layer " + in_quotes(layer.name) + cause};
}

std::size_t depth_of(const Layer* group) {
    std::size_t depth = 0;
    for (; group != nullptr; group = group->group()) ++depth;
    return depth;
}

}  // namespace

Map::Map(const MapSettings& settings)
    : settings_(settings), tilesets_(std::make_shared<TilesetList>()) {}
Map::Map(Map&& other) noexcept = default;
Map& Map::operator=(Map&& other) noexcept = default;
Map::~Map() = default;

Result<Map> Map::create(const MapSettings& settings) {
    if (const Status grid = settings.projection.check(); !grid) return grid.error();
    if (settings.size.empty() && !settings.infinite)
        return Error(ErrorCode::invalid_input, "a map cannot be " + to_string(settings.size));
    return Map(settings);
}

Result<std::uint32_t> Map::add_tileset(std::shared_ptr<const Tileset> tileset) {
    auto index = tilesets_->add(std::move(tileset));
    if (index) ++revision_;
    return index;
}

const Layer* Map::find_layer(std::string_view layer_name) const {
    const auto found = std::ranges::find(layers_, layer_name, &Layer::name);
    return found == layers_.end() ? nullptr : &*found;
}

const Layer* Map::find_layer(std::uint32_t id) const {
    const auto found = places_.find(id);
    return found == places_.end() ? nullptr : &*found->second;
}

Layer* Map::find_layer(std::string_view layer_name) {
    return const_cast<Layer*>(std::as_const(*this).find_layer(layer_name));
}

Layer* Map::find_layer(std::uint32_t id) {
    return const_cast<Layer*>(std::as_const(*this).find_layer(id));
}

Result<Layer*> Map::add_tile_layer(NewLayer layer) {
    TileLayerSettings settings;
    if (!settings_.infinite) settings.bounds = Rect::at({}, size());
    return add_tile_layer(std::move(layer), settings);
}

Result<Layer*> Map::add_tile_layer(NewLayer layer, const TileLayerSettings& settings) {
    if (settings.bounds && settings.bounds->empty())
        return fault(layer, " cannot be " + to_string(settings.bounds->size()));
    if (settings.chunk_size.empty() || settings.chunk_size.area() > 1 << 24)
        return fault(layer, " cannot have chunks of " + to_string(settings.chunk_size));
    Projection grid = projection();
    grid.cell_size = settings.cell_size.value_or(grid.cell_size);
    if (const Status usable = grid.check(); !usable)
        return fault(layer, ": " + usable.error().message);
    return add_layer(std::move(layer), TileLayer(settings, grid, tilesets_));
}

Result<Layer*> Map::add_object_layer(NewLayer layer) {
    return add_layer(std::move(layer), ObjectLayer{});
}

Result<Layer*> Map::add_image_layer(NewLayer layer) {
    return add_layer(std::move(layer), ImageLayer{});
}

Result<Layer*> Map::add_value_layer(NewLayer layer) {
    return add_layer(std::move(layer), ValueLayer{.cell_size = projection().logical_cell_size()});
}

Result<Layer*> Map::add_group(NewLayer layer) {
    if (depth_of(layer.group) >= max_group_depth)
        return fault(layer, " nests groups over " + std::to_string(max_group_depth) + " deep");
    return add_layer(std::move(layer), GroupLayer{});
}

Result<Layer*> Map::add_layer(NewLayer layer, Layer::Content content) {
    const std::uint32_t id = layer.id == 0 ? next_layer_id_ : layer.id;
    if (places_.contains(id) || id == std::numeric_limits<std::uint32_t>::max())
        return fault(layer, " cannot have the id " + std::to_string(id));
    auto spot = layers_.end();
    if (const Layer* group = layer.group) {
        if (find_layer(group->id()) != group || !group->is_group())
            return fault(layer, " can only go into a group of the same map");
        // From the top, since that is where loaders add.
        while (!std::prev(spot)->is_within(*group)) --spot;
    }
    spot = layers_.insert(spot, Layer(id, layer.group, std::move(content)));
    spot->name = std::move(layer.name);
    places_[id] = spot;
    next_layer_id_ = std::max(next_layer_id_, id + 1);
    ++revision_;
    return &*spot;
}

/// Just past the layer and its members.
Map::Place Map::end_of(Place layer) {
    return std::find_if(layer, layers_.end(),
                        [&](const Layer& later) { return !later.is_within(*layer); });
}

bool Map::remove_layer(std::uint32_t id) {
    const auto found = places_.find(id);
    if (found == places_.end()) return false;
    const Place first = found->second;
    const auto last = end_of(first);
    std::for_each(first, last, [&](const Layer& layer) { places_.erase(layer.id()); });
    layers_.erase(first, last);
    ++revision_;
    return true;
}

Status Map::set_layer_order(std::span<const std::uint32_t> ids, const Layer* group) {
    std::vector<std::uint32_t> members;
    for (const Layer& layer : layers_) {
        if (layer.group() == group) members.push_back(layer.id());
    }
    if (!std::ranges::is_permutation(ids, members)) {
        return Error(ErrorCode::invalid_input, "the order must name each of the " +
                                                   std::to_string(members.size()) +
                                                   " layers exactly once");
    }
    if (std::ranges::equal(ids, members)) return {};
    const auto end = end_of(places_[members.back()]);
    std::list<Layer> ordered;
    for (const std::uint32_t id : ids)
        ordered.splice(ordered.end(), layers_, places_[id], end_of(places_[id]));
    layers_.splice(end, ordered);
    ++revision_;
    return {};
}

std::vector<std::size_t> order_by_depth(std::span<const Map> world) {
    std::vector<std::size_t> order(world.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(world[i].place.depth, i); });
    return order;
}

Layer::Layer(std::uint32_t id, const Layer* group, Content content)
    : id_(id), group_(group), content_(std::move(content)) {}

bool Layer::is_within(const Layer& other) const {
    const Layer* layer = this;
    while (layer != nullptr && layer != &other) layer = layer->group_;
    return layer != nullptr;
}

LayerStyle Layer::effective_style() const {
    LayerStyle total = style;
    for (const Layer* outer = group_; outer != nullptr; outer = outer->group_) {
        total.visible = total.visible && outer->style.visible;
        total.opacity *= outer->style.opacity;
        total.offset = total.offset + outer->style.offset;
        total.tint = multiply(total.tint, outer->style.tint);
        total.parallax = total.parallax * outer->style.parallax;
        total.parallax_scale *= outer->style.parallax_scale;
    }
    return total;
}

}  // namespace tileloom
