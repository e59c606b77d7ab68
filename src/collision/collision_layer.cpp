#include <tileloom/collision/collision_layer.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/object_ids.hpp>

#include "generated_layers.hpp"

namespace tileloom {
namespace {

/// Editors round what they save.
double in_steps(double pixels) {
    constexpr double steps_per_pixel = 8;
    return std::round(pixels * steps_per_pixel);
}

bool has_no_users_mark(const MapObject& object) {
    const bool is_one_way = object.properties.find(one_way_property) != nullptr;
    return object.name.empty() && object.visible &&
           object.properties.size() == (is_one_way ? 1U : 0U);
}

using ObjectLook = std::tuple<std::string, bool, ShapeKind, std::vector<double>>;

ObjectLook look_of(const MapObject& object) {
    std::vector<double> corners;
    for (const Vec2 point : object.shape.outline(4))
        corners.insert(corners.end(), {in_steps(point.x), in_steps(point.y)});
    return {object.class_name, object.properties.get<bool>(one_way_property) == true,
            object.shape.kind, std::move(corners)};
}

/// For each of `fresh`, the index of its twin among `objects`, of which only `eligible` ones count.
std::vector<std::optional<std::size_t>> find_twins(const std::vector<MapObject>& fresh,
                                                   const std::vector<MapObject>& objects,
                                                   const std::vector<bool>& eligible) {
    std::multimap<ObjectLook, std::size_t> unmatched;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (eligible[index]) unmatched.emplace(look_of(objects[index]), index);
    }
    std::vector<std::optional<std::size_t>> twins(fresh.size());
    for (std::size_t index = 0; index < fresh.size(); ++index) {
        const auto [first, last] = unmatched.equal_range(look_of(fresh[index]));
        if (first == last) continue;
        twins[index] = first->second;
        unmatched.erase(first);
    }
    return twins;
}

std::vector<bool> flags_at(const std::vector<std::optional<std::size_t>>& indices,
                           std::size_t size) {
    std::vector<bool> flags(size);
    for (const auto index : indices) {
        if (index) flags[*index] = true;
    }
    return flags;
}

/// From the layer "blocked", if the map's collision may be, and then from all tiles.
std::vector<CollisionOptions> possible_origins(Map& map, const std::vector<MapObject>& objects) {
    const auto blocked = BlockedLayer::of(map);
    if (!blocked) return {{}};
    CollisionOptions from_blocked{.layer_ids = {blocked->layer().id()}};
    if (!map.tilesets().data(blocked->mark())->collision.empty()) return {from_blocked, {}};
    // LDtk keeps no shapes of tiles.
    const auto model = std::ranges::find(
        objects, "blocked", [](const MapObject& object) { return lower_case(object.class_name); });
    if (model == objects.end()) return {{}};
    from_blocked.cells = [tiles = blocked->layer().tiles(), name = model->class_name](Point cell) {
        return tiles->tile_at(cell).empty() ? std::nullopt : std::optional(name);
    };
    return {from_blocked, {}};
}

/// The classes, and the places within a cell, that the shapes of a map's tiles can give an object.
class PossibleShapes {
public:
    PossibleShapes(const Map& map, bool from_all_tiles, const std::vector<MapObject>& examples)
        : cell_(to_vec2(map.projection().logical_cell_size())),
          is_orthogonal_(map.projection().kind == GridKind::orthogonal) {
        for (const MapObject& object : examples) add(object);
        if (!from_all_tiles) {
            classes_.insert("blocked");
            return;
        }
        for (const auto& tileset : map.tilesets()) {
            for (const auto& [id, tile] : tileset->settings().tiles) {
                for (const MapObject& shape : tile.collision) add(shape);
            }
        }
    }

    bool include(const MapObject& object) const {
        const Box box = object.shape.bounds();
        const auto fits = [&](double pixels, double side) {
            return !is_orthogonal_ || edges_.contains(in_steps(within(pixels, side)));
        };
        return classes_.contains(object.class_name) && kinds_.contains(object.shape.kind) &&
               fits(box.x, cell_.x) && fits(box.right(), cell_.x) && fits(box.y, cell_.y) &&
               fits(box.bottom(), cell_.y);
    }

private:
    static double within(double pixels, double side) {
        return pixels - side * std::floor(pixels / side);
    }

    /// Tiles may be mirrored and turned.
    void add(const MapObject& object) {
        classes_.insert(object.class_name);
        kinds_.insert(object.shape.kind);
        for (const Vec2 point : object.shape.outline(4)) {
            for (const double pixels : {point.x, point.y, -point.x, -point.y})
                edges_.insert(
                    {in_steps(within(pixels, cell_.x)), in_steps(within(pixels, cell_.y))});
        }
    }

    Vec2 cell_;
    bool is_orthogonal_;
    std::set<std::string> classes_;
    std::set<ShapeKind> kinds_{ShapeKind::rectangle, ShapeKind::polygon};
    std::set<double> edges_{0};
};

}  // namespace

std::optional<CollisionLayer> CollisionLayer::of(Map& map, bool outlines) {
    const std::vector<Layer*> layers = collision::generated_layers(map, "collision");
    if (layers.empty() || layers.front()->objects() == nullptr) return {};
    CollisionLayer found(map, *layers.front());
    const std::vector<MapObject>& objects = found.layer_->objects()->objects;
    std::vector<bool> unmarked;
    std::ranges::transform(objects, std::back_inserter(unmarked), has_no_users_mark);
    if (const auto first = std::ranges::find_if(objects, has_no_users_mark); first != objects.end())
        outlines = first->shape.kind == ShapeKind::polygon;

    found.is_derived_.resize(objects.size());
    std::vector<MapObject> best;
    std::ptrdiff_t most_twins = -1;
    for (const CollisionOptions& options : possible_origins(map, objects)) {
        for (const bool as_outlines : {outlines, !outlines}) {
            auto fresh = collision::objects_for(map, options, as_outlines);
            if (!fresh) continue;
            const auto twins = find_twins(*fresh, objects, unmarked);
            const auto count =
                std::ssize(twins) - std::ranges::count(twins, std::optional<std::size_t>());
            if (count <= most_twins) continue;
            most_twins = count;
            found.options_ = options;
            found.outlines_ = as_outlines;
            found.is_derived_ = flags_at(twins, objects.size());
            // The layer is up to date, so all else in it is the user's.
            if (count > 0 && count == std::ssize(twins)) return found;
            best = *std::move(fresh);
        }
    }
    // With no twin, only the class "blocked" could show that an object is not the user's.
    if (most_twins <= 0 && found.options_.layer_ids.empty() && !objects.empty())
        return best.empty() ? std::optional(found) : std::nullopt;
    found.find_outdated(best);
    return found;
}

/// The tiles were changed in an editor, so some objects that were derived from them have no twin.
/// They come row by row and before any of the user's, which editors add at the end.
void CollisionLayer::find_outdated(const std::vector<MapObject>& fresh) {
    const std::vector<MapObject>& objects = layer_->objects()->objects;
    const PossibleShapes possible(*map_, options_.layer_ids.empty(), fresh);
    const auto may_be_derived = [&](std::size_t index) {
        return has_no_users_mark(objects[index]) && possible.include(objects[index]);
    };
    const auto row_of = [&](std::size_t index) {
        return std::floor(objects[index].shape.position.y /
                          map_->projection().logical_cell_size().height);
    };
    std::size_t end = is_derived_.size();
    while (end > 0 && !is_derived_[end - 1]) --end;
    while (end < objects.size() && may_be_derived(end) &&
           (end == 0 || row_of(end) >= row_of(end - 1)))
        ++end;
    for (std::size_t index = 0; index < end; ++index)
        is_derived_[index] = is_derived_[index] || may_be_derived(index);
}

Status CollisionLayer::renew() {
    auto fresh = collision::objects_for(*map_, options_, outlines_);
    if (!fresh) return fresh.error();
    std::vector<MapObject>& objects = layer_->objects()->objects;
    is_derived_.resize(objects.size());
    const auto twins = find_twins(*fresh, objects, is_derived_);
    std::uint32_t last_id = highest_object_id(*map_);
    for (std::size_t index = 0; index < twins.size(); ++index) {
        if (const auto twin = twins[index]) {
            (*fresh)[index] = std::move(objects[*twin]);
        } else {
            (*fresh)[index].id = ++last_id;
        }
    }
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (!is_derived_[index]) fresh->push_back(std::move(objects[index]));
    }
    objects = *std::move(fresh);
    is_derived_.assign(twins.size(), true);
    return {};
}

}  // namespace tileloom
