#include "entities.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <tuple>
#include <utility>

#include <tileloom/core/text.hpp>

namespace tileloom {

Point cell_under(const MapObject& entity, const Projection& grid) {
    const Box box = entity.shape.bounds();
    Vec2 spot = box.origin() + box.size() * 0.5;
    if (entity.shape.kind == ShapeKind::tile)
        spot.y = box.bottom() - grid.logical_cell_size().height * 0.5;
    return grid.pixel_to_cell(grid.logical_to_pixel(spot));
}

namespace streaming {
namespace {

/// An object's number and its notes are no part of a save.
bool are_saved_alike(const MapObject& a, const MapObject& b) {
    const auto fields = [](const MapObject& object) {
        return std::tie(object.name, object.class_name, object.shape, object.visible,
                        object.opacity, object.tile, object.text, object.properties);
    };
    return fields(a) == fields(b);
}

Error entity_fault(const MapObject& entity, const std::string& cause) {
    const std::string which = entity.source_id.empty() ? "of class " + in_quotes(entity.class_name)
                                                       : in_quotes(entity.source_id);
    return {ErrorCode::invalid_input, "the entity " + which + " " + cause};
}

}  // namespace

Entities::Entities(Map& map, std::optional<std::uint32_t> layer, const TileLayer& grid,
                   Journal& journal)
    : map_(map),
      layer_(layer),
      grid_(grid.projection()),
      bounds_(grid.bounds()),
      chunk_size_(grid.chunk_size()),
      journal_(journal) {
    if (!objects()) return;
    for (MapObject& object : *objects()) {
        // Nothing else would tell it from an object that is added later.
        if (object.source_id.empty() && object.id == 0) object.source_id = new_id();
        if (object.source_id.empty()) {
            own_numbers_.insert(object.id);
        } else {
            own_ids_.insert(object.source_id);
        }
    }
    own_count_ = objects()->size();
}

std::vector<MapObject>* Entities::objects() const {
    Layer* found = layer_ ? map_.find_layer(*layer_) : nullptr;
    return found != nullptr && found->objects() != nullptr ? &found->objects()->objects : nullptr;
}

bool Entities::is_games_own(const MapObject& object) const {
    return object.source_id.empty() ? own_numbers_.contains(object.id)
                                    : own_ids_.contains(object.source_id);
}

/// It must differ from the ids of earlier runs, which only the store knows.
std::string Entities::new_id() {
    if (!random_) {
        std::random_device device;
        const std::uint64_t high = device();
        random_.emplace(high << 32 | device());
    }
    return "added-" + std::to_string(random_->next());
}

Point Entities::chunk_of(Point cell) const {
    return {floor_div(cell.x, chunk_size_.width), floor_div(cell.y, chunk_size_.height)};
}

Point Entities::cell_of(const MapObject& entity) const {
    const Point cell = cell_under(entity, grid_);
    if (!bounds_ || bounds_->empty()) return cell;
    return {std::clamp(cell.x, bounds_->x, bounds_->x + (bounds_->width - 1)),
            std::clamp(cell.y, bounds_->y, bounds_->y + (bounds_->height - 1))};
}

std::span<const MapObject> Entities::in_chunk(Point position) const {
    const auto found = groups_.find(position);
    if (found == groups_.end()) return {};
    return found->second;
}

Entities::Entry* Entities::locate(const std::string& id) {
    auto found = entries_.find(id);
    if (const std::vector<MapObject>* shown = objects()) {
        const bool is_as_known = found == entries_.end()
                                     ? shown->size() == entries_.size() + own_count_
                                     : found->second.slot < shown->size() &&
                                           (*shown)[found->second.slot].source_id == id;
        if (!is_as_known) {
            record_moves();
            found = entries_.find(id);
        }
    }
    return found == entries_.end() ? nullptr : &found->second;
}

Entities::Entry& Entities::enter(MapObject entity, Point cell) {
    const auto [group, is_new] = groups_.try_emplace(chunk_of(cell));
    has_strays_ = has_strays_ || is_new;
    Entry& entry = entries_[entity.source_id];
    entry.cell = cell;
    entry.group = &group->second;
    entry.index = entry.group->size();
    entry.group->push_back(std::move(entity));
    return entry;
}

void Entities::leave_group(const Entry& entry) {
    if (entry.index + 1 < entry.group->size()) {
        entry.known() = std::move(entry.group->back());
        entries_.at(entry.known().source_id).index = entry.index;
    }
    entry.group->pop_back();
}

Entities::Entry& Entities::record(const MapObject& entity) {
    Point cell = cell_of(entity);
    const auto found = entries_.find(entity.source_id);
    Entry* entry = found == entries_.end() ? nullptr : &found->second;
    if (entry != nullptr && chunk_of(cell) != chunk_of(entry->cell)) {
        // A source may give an entity that stands outside its chunk, where it stays until it moves.
        if (entity.shape == entry->known().shape) {
            cell = entry->cell;
        } else {
            leave_group(*std::exchange(entry, nullptr));
        }
    }
    journal_.record(chunk_of(cell), EntityEdit{cell, entity});
    if (entry == nullptr) return enter(entity, cell);
    entry->known() = entity;
    return *entry;
}

std::optional<MapObject> Entities::find(const std::string& id) {
    const Entry* entry = locate(id);
    if (!entry) return {};
    return objects() ? (*objects())[entry->slot] : entry->known();
}

Result<std::string> Entities::put(MapObject entity) {
    const Box box = entity.shape.bounds();
    const Vec2 place = entity.shape.position;
    if (!std::isfinite(place.x + place.y + box.right() + box.bottom()))
        return entity_fault(entity, "has a place or a size that is not finite");
    if (const Status known = map_.tilesets().check(entity.tile); !known)
        return entity_fault(entity, "has a bad tile: " + known.error().message);
    if (own_ids_.contains(entity.source_id))
        return entity_fault(entity, "was in the layer before streaming began, and is not saved");
    if (entity.source_id.empty()) entity.source_id = new_id();

    std::string id = entity.source_id;
    const bool is_loaded = locate(id) != nullptr;
    Entry& entry = record(entity);
    if (std::vector<MapObject>* shown = objects()) {
        if (!is_loaded) {
            entry.slot = shown->size();
            shown->emplace_back();
        }
        (*shown)[entry.slot] = std::move(entity);
    }
    return id;
}

void Entities::remove(const std::string& id) {
    if (const Entry* entry = locate(id)) {
        if (std::vector<MapObject>* shown = objects())
            shown->erase(shown->begin() + static_cast<std::ptrdiff_t>(entry->slot));
        leave_group(*entry);
        entries_.erase(id);
    }
    journal_.record_removal(id);
}

void Entities::record_moves() {
    std::vector<MapObject>* shown = objects();
    if (!shown) return;
    ++survey_;
    own_count_ = 0;
    for (std::size_t slot = 0; slot < shown->size(); ++slot) {
        MapObject& object = (*shown)[slot];
        const auto found = entries_.find(object.source_id);
        Entry* entry = found == entries_.end() ? nullptr : &found->second;
        if (entry == nullptr && is_games_own(object)) {
            ++own_count_;
            continue;
        }
        const bool is_copy = entry != nullptr && entry->seen == survey_;
        if (is_copy || object.source_id.empty()) object.source_id = new_id();
        if (is_copy || entry == nullptr || object.shape != entry->known().shape)
            entry = &record(object);
        entry->slot = slot;
        entry->seen = survey_;
    }
    if (entries_.size() + own_count_ > shown->size()) record_erased();
}

void Entities::record_erased() {
    std::erase_if(entries_, [&](const auto& entry) {
        if (entry.second.seen == survey_) return false;
        journal_.record_removal(entry.first);
        leave_group(entry.second);
        return true;
    });
}

void Entities::record_edits() {
    record_moves();
    const std::vector<MapObject>* shown = objects();
    if (!shown) return;
    for (const MapObject& object : *shown) {
        const auto found = entries_.find(object.source_id);
        if (found != entries_.end() && !are_saved_alike(object, found->second.known()))
            record(object);
    }
}

void Entities::install(Rect area, std::vector<MapObject> generated, WorldEdits& edits) {
    groups_[chunk_of(area.origin())].reserve(generated.size() + edits.entities.size());
    std::vector<MapObject>* shown = objects();
    const auto load = [&](MapObject& entity, Point cell) {
        if (entries_.contains(entity.source_id) || own_ids_.contains(entity.source_id)) return;
        // Neither a source nor a store can know which numbers are free in the map.
        entity.id = 0;
        Entry& entry = enter(std::move(entity), cell);
        if (!shown) return;
        entry.slot = shown->size();
        shown->push_back(entry.known());
    };
    const std::unordered_set<std::string> removed(edits.removed_entities.begin(),
                                                  edits.removed_entities.end());
    // An edit comes first, so that it takes the place of the source's entity.
    for (EntityEdit& edit : edits.entities) {
        if (area.contains(edit.cell) && !edit.entity.source_id.empty())
            load(edit.entity, edit.cell);
    }
    for (MapObject& entity : generated) {
        if (!removed.contains(entity.source_id)) load(entity, area.origin());
    }
}

void Entities::evict(const std::function<bool(Point position)>& stays) {
    std::vector<MapObject>* shown = objects();
    std::vector<bool> leaves(shown ? shown->size() : 0);
    std::erase_if(groups_, [&](const auto& group) {
        if (stays(group.first)) return false;
        for (const MapObject& known : group.second) {
            const auto found = entries_.find(known.source_id);
            if (shown) {
                const MapObject& object = (*shown)[found->second.slot];
                // Its shape is as known, so this leaves it where it is in the group.
                if (!are_saved_alike(object, known)) record(object);
                leaves[found->second.slot] = true;
            }
            entries_.erase(found);
        }
        return true;
    });
    has_strays_ = false;
    if (!shown) return;
    std::erase_if(*shown, [&](const MapObject& object) { return leaves[&object - shown->data()]; });
}

}  // namespace streaming
}  // namespace tileloom
