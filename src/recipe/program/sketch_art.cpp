#include "program/sketch_art.hpp"

#include <algorithm>

#include <tileloom/core/numbers.hpp>
#include <tileloom/dress/auto_layers.hpp>
#include <tileloom/map/copy.hpp>
#include <tileloom/rules/area_sums.hpp>

namespace tileloom::recipe {
namespace {

/// The cells within some reach of given ones.
class Surroundings {
public:
    Surroundings(const Map& map, std::span<const Point> cells, std::int32_t reach)
        : level_(Rect::at({}, map.size())),
          cell_size_(map.projection().cell_size),
          reach_(reach),
          sums_(mask_of(cells, level_)) {}

    /// The plane's cells may differ in size from the map's.
    bool contains(const TileLayer& plane, Point cell) const {
        const Vec2 scale = to_vec2(plane.projection().cell_size) / to_vec2(cell_size_);
        const Rect under = enclosing_rect(Box::at(to_vec2(cell) * scale, scale));
        const Rect around = intersection(grown(under, reach_), level_);
        return !around.empty() && sums_.count_in(around) > 0;
    }

    std::vector<Point> tiles_beyond(const TileLayer& plane) const {
        std::vector<Point> cells;
        plane.for_each_tile(plane.used_area(), [&](Point cell, Tile) {
            if (!contains(plane, cell)) cells.push_back(cell);
        });
        return cells;
    }

private:
    static rules::Mask mask_of(std::span<const Point> cells, Rect area) {
        rules::Mask mask(area);
        for (const Point cell : cells) {
            if (area.contains(cell)) mask[cell] = 1;
        }
        return mask;
    }

    Rect level_;
    Size cell_size_;
    std::int32_t reach_;
    rules::AreaSums sums_;
};

/// The plane that has taken the place of `former`. If the rules drew none, it is added over
/// `below`.
Result<Layer*> successor_of(Map& map, const Layer& former, const Layer* below) {
    for (const Layer& layer : map.layers()) {
        if (layer.name == former.name && layer.tiles() != nullptr &&
            auto_layer_of(layer) != nullptr)
            return map.find_layer(layer.id());
    }
    const Layer* group = former.group() ? map.find_layer(former.group()->id()) : nullptr;
    const TileLayer& tiles = *former.tiles();
    Result<Layer*> added = map.add_tile_layer(
        {former.name, group}, {tiles.bounds(), tiles.chunk_size(), tiles.projection().cell_size});
    if (!added) return added;
    (*added)->style = former.style;
    std::vector<std::uint32_t> order;
    auto place = std::ptrdiff_t{0};
    for (const Layer& layer : map.layers()) {
        if (layer.group() != group || &layer == *added) continue;
        order.push_back(layer.id());
        if (&layer == below) place = std::ssize(order);
    }
    order.insert(order.begin() + place, (*added)->id());
    if (const Status moved = map.set_layer_order(order, group); !moved) return moved.error();
    return added;
}

Status put_back_art(Map& map, const Map& before, const Surroundings& redrawn) {
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr || auto_layer_of(layer) == nullptr) continue;
        TileLayer& plane = *map.find_layer(layer.id())->tiles();
        for (const Point cell : redrawn.tiles_beyond(plane)) plane.clear(Rect::at(cell, {1, 1}));
    }
    const Layer* below = nullptr;
    for (const Layer& former : before.layers()) {
        if (const Layer* kept = map.find_layer(former.id())) {
            below = kept;
            continue;
        }
        if (former.tiles() == nullptr) continue;
        const Result<Layer*> plane = successor_of(map, former, below);
        if (!plane) return plane.error();
        below = *plane;
        for (const Point cell : redrawn.tiles_beyond(*former.tiles())) {
            Status set = (*plane)->tiles()->set_tile(cell, former.tiles()->tile_at(cell));
            if (!set) return set;
        }
    }
    return {};
}

}  // namespace

Status dress_around(Map& map, const Dressing& dressing, std::span<const Point> filled) {
    const Result<Map> before = copy_of(map);
    const Result<std::int32_t> reach = before ? dressing.rules.reach() : before.error();
    if (!reach) return reach.error();
    // With the seed of a generated map, the new art joins the old.
    const auto seed =
        parse_number<std::uint64_t>(map.properties.get<std::string>("seed").value_or(""));
    const DressOptions options =
        seed ? dressing.options(seed_of_attempt(*seed, 0)) : DressOptions();
    if (const auto drawn = dress(map, dressing.rules, options); !drawn) return drawn.error();
    const bool had_art = std::ranges::any_of(before->layers(), [&](const Layer& layer) {
        return layer.tiles() != nullptr && layer.tiles()->tile_count() > 0 &&
               map.find_layer(layer.id()) == nullptr;
    });
    return had_art ? put_back_art(map, *before, {map, filled, *reach}) : Status();
}

}  // namespace tileloom::recipe
