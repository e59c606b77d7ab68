#include "tiled/objects.hpp"

#include <algorithm>
#include <set>

#include <tileloom/map/object_ids.hpp>
#include <tileloom/map/object_refs.hpp>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

Vec2 logical_corner(const Projection& grid, Point cell) {
    return grid.is_staggered() ? grid.cell_to_pixel(cell)
                               : to_vec2(cell) * to_vec2(grid.logical_cell_size());
}

/// Looks at `hint` first. The size of `objects` if there is none.
template <typename IsIt>
std::size_t find_object(const std::vector<MapObject>& objects, std::size_t hint, IsIt is_it) {
    if (hint < objects.size() && is_it(objects[hint])) return hint;
    return static_cast<std::size_t>(std::ranges::find_if(objects, is_it) - objects.begin());
}

}  // namespace

std::vector<MapObject>* ObjectKeeper::objects_of(std::uint32_t target) {
    return layers_[target] ? &layers_[target]->objects()->objects : nullptr;
}

std::size_t ObjectKeeper::count_objects() const {
    std::size_t count = 0;
    for (const Layer& layer : map_.layers())
        count += layer.objects() ? layer.objects()->objects.size() : 0;
    return count;
}

void ObjectKeeper::add_bystanders(std::uint32_t target, std::vector<Bystander>& bystanders) {
    std::size_t place = 0;
    for (const MapObject& object : *objects_of(target)) {
        bystanders.push_back({target, footprint_of(object, map_.projection())});
        originals_.push_back({object, place++});
    }
}

ObjectKeeper::Placed ObjectKeeper::place(const Placement& placement,
                                         const std::vector<std::uint32_t>& tileset_places,
                                         bool expects_edits) {
    const CompiledRule& rule = *placement.rule;
    const std::vector<ObjectCopy>& copies = rule.outcomes[placement.outcome].objects;
    const Projection& grid = map_.projection();
    const Vec2 shift = logical_corner(grid, placement.anchor + rule.output_corner) -
                       logical_corner(grid, rule.anchor_in_rule_map + rule.output_corner);
    Placed placed{placement.outcome, last_id_ + 1};
    const auto rewire = [&](ObjectRef& reference) {
        const auto twin = std::ranges::find_if(
            copies, [&](const ObjectCopy& copy) { return copy.object->id == reference.id; });
        if (reference.id != 0 && twin != copies.end())
            reference = {placed.first_id + static_cast<std::uint32_t>(twin - copies.begin())};
    };
    for (const ObjectCopy& copy : copies) {
        std::vector<MapObject>& objects = *objects_of(copy.target);
        MapObject& object = objects.emplace_back(*copy.object);
        object.id = ++last_id_;
        object.source_id.clear();
        object.shape.position = object.shape.position + shift;
        if (!copy.tile.empty())
            object.tile = in_tileset(copy.tile, tileset_places[copy.tile.tileset()]);
        change_references(object.properties, rewire);
        placed.cells = enclosing(placed.cells, moved(copy.footprint, placement.anchor));
        if (!expects_edits) continue;
        placed.targets.push_back(copy.target);
        places_[object.id] = objects.size() - 1;
    }
    return placed;
}

void ObjectKeeper::take_back(const Placed& placed) {
    for (std::uint32_t index = 0; index < placed.targets.size(); ++index) {
        const std::uint32_t id = placed.first_id + index;
        const std::size_t hint = places_[id];
        places_.erase(id);
        std::vector<MapObject>* objects = objects_of(placed.targets[index]);
        if (!objects) continue;
        const std::size_t at =
            find_object(*objects, hint, [&](const MapObject& object) { return object.id == id; });
        if (at == objects->size()) continue;
        std::swap((*objects)[at], objects->back());
        objects->pop_back();
        if (at == objects->size()) continue;
        if (const auto last = places_.find((*objects)[at].id); last != places_.end())
            last->second = at;
    }
}

Rect ObjectKeeper::settle_bystanders(Rect area, const std::vector<Piece>& pieces,
                                     const Scene& scene) {
    std::set<std::size_t> removed;
    for (const Piece& piece : pieces)
        removed.insert(piece.removed_bystanders.begin(), piece.removed_bystanders.end());
    Rect changed;
    std::map<std::uint32_t, std::set<std::size_t>> leaving;
    for (std::size_t index = 0; index < originals_.size(); ++index) {
        const auto& [target, footprint] = scene.bystanders[index];
        Original& original = originals_[index];
        if (!holds(area, intersection(thickened(footprint), scene.extent())) ||
            original.is_removed == removed.contains(index) || objects_of(target) == nullptr)
            continue;
        std::vector<MapObject>& objects = *objects_of(target);
        if (original.is_removed) {
            original.place = objects.size();
            objects.push_back(original.object);
        } else {
            const std::size_t at = find_object(objects, original.place, [&](const MapObject& one) {
                return one.id == original.object.id && one.shape == original.object.shape;
            });
            if (at == objects.size()) continue;
            original.object = objects[at];
            leaving[target].insert(at);
        }
        original.is_removed = !original.is_removed;
        changed = enclosing(changed, thickened(footprint));
    }
    for (const auto& [target, places] : leaving) {
        std::vector<MapObject>& objects = *objects_of(target);
        std::size_t kept = *places.begin();
        for (std::size_t at = kept; at < objects.size(); ++at) {
            if (!places.contains(at)) objects[kept++] = std::move(objects[at]);
        }
        objects.resize(kept);
    }
    return changed;
}

Rect ObjectKeeper::replace(Rect area, const std::vector<Piece>& pieces, const Scene& scene,
                           const std::vector<std::uint32_t>& tileset_places, bool expects_edits) {
    std::vector<Placement> wanted;
    for (const Piece& piece : pieces)
        wanted.insert(wanted.end(), piece.placements.begin(), piece.placements.end());
    if (wanted.empty() && placed_.empty() && originals_.empty()) return {};
    if (known_count_ != count_objects()) last_id_ = std::max(last_id_, highest_object_id(map_));
    const auto key_of = [](const Placement& one) {
        return Key{one.anchor.y, one.anchor.x, one.rule->number};
    };
    Rect changed = settle_bystanders(area, pieces, scene);

    if (!placed_.empty()) std::ranges::sort(wanted, {}, key_of);
    auto old = placed_.lower_bound({area.y, area.x, 0});
    while (old != placed_.end() && old->first[0] < area.bottom()) {
        const auto [y, x, rule] = old->first;
        if (x < area.x || x >= area.right()) {
            old = placed_.lower_bound({x < area.x ? y : y + 1, area.x, 0});
            continue;
        }
        const auto same = std::ranges::lower_bound(wanted, old->first, {}, key_of);
        if (same != wanted.end() && key_of(*same) == old->first &&
            same->outcome == old->second.outcome) {
            ++old;
            continue;
        }
        changed = enclosing(changed, old->second.cells);
        take_back(old->second);
        old = placed_.erase(old);
    }

    // In Tiled's order.
    std::ranges::sort(wanted, {}, [](const Placement& one) {
        return Key{one.rule->number, one.anchor.y, one.anchor.x};
    });
    for (const Placement& placement : wanted) {
        if (placed_.contains(key_of(placement))) continue;
        Placed placed = place(placement, tileset_places, expects_edits);
        changed = enclosing(changed, placed.cells);
        if (expects_edits) placed_.emplace(key_of(placement), std::move(placed));
    }
    known_count_ = count_objects();
    return changed;
}

}  // namespace tileloom::dressing::automap
