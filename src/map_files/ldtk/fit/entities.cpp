#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/map/object_refs.hpp>

#include "ldtk/draft/identities.hpp"
#include "ldtk/fit/fitting.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

bool shares_a_tag(const json::Array& some, const json::Array& others) {
    return std::ranges::any_of(some, [&](const json::Value& tag) {
        return std::ranges::any_of(others, [&](const json::Value& other) {
            return json::spell(tag) == json::spell(other);
        });
    });
}

bool allows(const json::Object& layer, const json::Array& tags) {
    const json::Array& required = items_at(layer, "requiredTags");
    return kind_of(layer) == LayerKind::entities &&
           !shares_a_tag(items_at(layer, "excludedTags"), tags) &&
           (required.empty() || shares_a_tag(required, tags));
}

/// As near to `wanted` as the editor lets one drag an entity's side.
double side_for(const json::Object& definition, bool across, double wanted) {
    const double usual = number_at(definition, across ? "width" : "height", 16);
    if (!flag_at(definition, across ? "resizableX" : "resizableY") || wanted <= 0) return usual;
    return std::min(std::max(wanted, number_at(definition, across ? "minWidth" : "minHeight")),
                    number_at(definition, across ? "maxWidth" : "maxHeight", wanted + max_pixel));
}

class EntityFitter {
public:
    EntityFitter(LayerStack& stack, Fitting& fitting)
        : stack_(stack),
          fitting_(fitting),
          target_(fitting.target),
          is_generated_(is_generated(fitting.source)),
          cell_(to_vec2(fitting.source.projection().cell_size) * fitting.scale) {}

    Status add(const Layer& layer, const MapObject& object) {
        const Shape shape = display_shape(fitting_.source, layer, object);
        const Box box = Box::at((shape.bounds().origin() - fitting_.origin) * fitting_.scale,
                                shape.bounds().size() * fitting_.scale);
        Class& kind = class_of(object, shape, box);
        const Result<Layer*> home = layer_for(layer, kind);
        if (!home) return home.error();

        MapObject entity = kind.blank;
        entity.id = ++count_;
        entity.visible = object.visible;
        entity.opacity = object.opacity;
        entity.text = object.text;
        // A recipe names every object, which is no reason to add a field to the artist's classes.
        if (!is_generated_ || fitting_.identity.owns_project || kind.fields.has(name_field))
            entity.name = object.name;
        place(entity, kind, shape, box, is_own_entity(object));
        entity.source_id = iid_for(object, entity);
        entity.shape.position = entity.shape.position - (*home)->style.offset;
        if (shape.kind == ShapeKind::tile && kind.shows_own_tiles) {
            const Result<Tile> tile = fit_tile(object.tile, false, fitting_);
            if (!tile) return tile.error();
            entity.tile = *tile;
        }
        auto fields = kind.fields.fit(std::move(entity.properties), given_by(object, kind, **home),
                                      describe_owner(object, box));
        if (!fields) return fields.error();
        entity.properties = *std::move(fields);

        const ObjectRef address{entity.id, entity.source_id};
        if (object.id != 0) by_id_.emplace(object.id, address);
        if (!object.source_id.empty()) by_name_.insert_or_assign(object.source_id, address);
        if (!object.name.empty()) by_name_.emplace(object.name, address);
        (*home)->objects()->objects.push_back(std::move(entity));
        return {};
    }

    /// A reference to an entity of another level stays as it is.
    void follow_references() {
        const auto follow = [&](ObjectRef& reference) {
            if (const auto named = by_name_.find(reference.source_id); named != by_name_.end()) {
                reference = named->second;
            } else if (reference.source_id.empty() && reference.id != 0) {
                reference = by_id_[reference.id];
            }
        };
        change_references(fitting_.level().properties, follow);
        for (const LayerStack::Slot& slot : stack_.slots()) {
            if (!slot.layer->objects()) continue;
            for (MapObject& entity : slot.layer->objects()->objects)
                change_references(entity.properties, follow);
        }
    }

private:
    struct Class {
        json::Object definition;  ///< The project's, or as the writer will make it.
        MapObject blank;
        FieldFitter fields;
        bool is_new = false;
        bool shows_own_tiles = false;
        std::map<const Layer*, Layer*> layers;  ///< By the source's.
    };

    Class& class_of(const MapObject& object, const Shape& shape, Box box) {
        const auto [known, is_new] = by_class_.try_emplace(object.class_name);
        if (!is_new) return *known->second;
        const DefinitionList all = target_.definitions("entities");
        const DefinitionList found = target_.meant_by(NameKind::entity, object.class_name, all);
        const std::string name = found.empty()
                                     ? fitting_.new_name(NameKind::entity, object.class_name)
                                     : target_.name_of(NameKind::entity, *found.front());
        auto entry = classes_.find(name);
        if (entry == classes_.end()) {
            if (found.empty())
                target_.gain("the entity class " + in_quotes(name), NameKind::entity, name, all);
            Class made =
                found.empty() ? new_class(name, object, shape, box) : own_class(name, *found[0]);
            entry = classes_.emplace(name, std::move(made)).first;
        }
        return *(known->second = &entry->second);
    }

    Class own_class(const std::string& name, const json::Object& definition) {
        const DefinitionList fields = objects_at(definition, "fieldDefs");
        json::Object entity = fitting_.blanks.make(
            "entity", {{"__identifier", text_at(definition, "identifier")},
                       {"__tags", items_at(definition, "tags")},
                       {"__smartColor", text_at(definition, "color")},
                       {"__pivot", json::Array{number_at(definition, "pivotX"),
                                               number_at(definition, "pivotY")}},
                       {"width", 1},
                       {"height", 1},
                       {"defUid", whole_at(definition, "uid")},
                       {"px", pair_of({})}});
        const json::Value* tileset =
            find_definition(*target_.project, "tilesets", whole_at(definition, "tilesetId", -1));
        if (tileset)
            json::set(entity, "__tile", tile_of_class(definition, tileset->as<json::Object>()));
        add_default_fields(list_at(entity, "fieldInstances"), fields, target_, fitting_.blanks);
        ProjectReading& project = fitting_.reading.project;
        const json::Value value = std::move(entity);
        Class kind{definition,
                   read_entity({value, project.source, project.loading.fault}, fitting_.reading),
                   FieldFitter(fields, "the class " + in_quotes(name), fitting_)};
        kind.shows_own_tiles = kind.fields.has(picture_field);
        return kind;
    }

    /// A point becomes a box of one cell, which can be seen and picked in the editor.
    Class new_class(const std::string& name, const MapObject& first, const Shape& shape, Box box) {
        const bool is_point = shape.kind == ShapeKind::point;
        const Vec2 size = is_point ? cell_ : box.size();
        const Vec2 pivot = is_point ? Vec2{0.5, 0.5} : first.shape.anchor;
        Class kind{
            {{"width", size.x}, {"height", size.y}, {"resizableX", true}, {"resizableY", true}},
            {.class_name = name, .shape = {.anchor = pivot}},
            FieldFitter({}, "", fitting_),
            true,
            true};
        if (shape.kind == ShapeKind::ellipse) kind.blank.shape.kind = shape.kind;
        for (const Property& tag :
             first.properties.get<PropertyList>(tags_property).value_or(PropertyList())) {
            if (const auto* text = std::get_if<std::string>(&tag.value))
                list_at(kind.definition, "tags").emplace_back(*text);
        }
        return kind;
    }

    bool is_own_entity(const MapObject& object) const {
        const auto* notes = dynamic_cast<const PartNotes*>(object.notes.get());
        return notes != nullptr && target_.is(*notes->project);
    }

    /// A recipe's point or sprite marks a cell, and the entity goes where a click on that cell
    /// would put it.
    void place(MapObject& entity, const Class& kind, const Shape& shape, Box box,
               bool keeps_size) const {
        const bool is_picture = shape.kind == ShapeKind::tile && !kind.shows_own_tiles;
        const Vec2 wanted = is_picture ? Vec2() : box.size();
        if (shape.kind == ShapeKind::point && is_generated_)
            box = Box::at(box.origin() - cell_ * 0.5, cell_);
        if (is_picture && is_generated_)
            box = Box::at({box.x + (box.width - cell_.x) / 2, box.bottom() - cell_.y}, cell_);
        Shape& own = entity.shape;
        own.size = {side_for(kind.definition, true, wanted.x),
                    side_for(kind.definition, false, wanted.y)};
        if (keeps_size) own.size = box.size();
        const Vec2 pivot = box.origin() + own.anchor * box.size();
        own.position = to_vec2(floor_to_point(pivot + Vec2{0.5, 0.5})) - own.anchor * own.size;
        if (!shape.points.empty() || shape.rotation != 0)
            target_.warn("a polygon, polyline or turned object becomes the box around it");
    }

    Result<Layer*> layer_for(const Layer& source, Class& kind) {
        const auto [known, is_new] = kind.layers.try_emplace(&source);
        if (!is_new) return known->second;
        const auto suits = [&](const json::Object& layer) {
            return allows(layer, items_at(kind.definition, "tags"));
        };
        LayerStack::Slot* best = stack_.find(source.name, suits);
        if (!best) {
            // A layer that asks for the entity's tag was made for it. Otherwise the topmost.
            const auto asks = [](const LayerStack::Slot& slot) {
                return !items_at(*slot.definition, "requiredTags").empty();
            };
            for (LayerStack::Slot& slot : stack_.slots()) {
                if (slot.definition != nullptr && suits(*slot.definition) &&
                    (best == nullptr || asks(slot) || !asks(*best)))
                    best = &slot;
            }
        }
        if (best) return known->second = best->layer;
        Layer*& gained = gained_layers_[&source];
        if (!gained) {
            LayerStack::Slot& slot = stack_.take(source.name, suits);
            const auto added = fitting_.level().add_object_layer({slot.name});
            if (!added) return added;
            gained = slot.layer = *added;
            gained->style = source.effective_style();
            gained->style.offset = {};
        }
        return known->second = gained;
    }

    /// The object's properties, less what its class decides, with points on the layer's grid.
    Properties given_by(const MapObject& object, const Class& kind, const Layer& home) const {
        std::vector<Property> given;
        const LayerNotes* notes = layer_notes_of(home);
        const double grid = notes ? number_at(notes->members, "__gridSize")
                                  : fitting_.level().projection().cell_size.height;
        // An entity's points are on the grid of the LDtk layer that it came from.
        const bool was_entity = dynamic_cast<const PartNotes*>(object.notes.get()) != nullptr;
        const auto move = [&](Property& property) {
            if (auto* cell = std::get_if<Point>(&property.value); cell != nullptr && !was_entity) {
                const Vec2 middle = (to_vec2(*cell) + Vec2{0.5, 0.5}) * cell_;
                *cell = floor_to_point((middle - fitting_.origin * fitting_.scale) * (1 / grid));
            }
        };
        for (Property property : object.properties) {
            if (property.name == tags_property && !kind.is_new) continue;
            if (property.name == tile_property && !kind.shows_own_tiles) continue;
            fit_tile_references(property, fitting_);
            move(property);
            if (auto* list = std::get_if<PropertyList>(&property.value))
                std::ranges::for_each(*list, move);
            given.push_back(std::move(property));
        }
        return Properties(std::move(given));
    }

    std::string describe_owner(const MapObject& object, Box box) const {
        const Point cell = floor_to_point((box.origin() + box.size() * 0.5) / cell_);
        return fmt::format("the {} at {}", in_quotes(object.class_name), to_string(cell));
    }

    /// The same entity at the same place gets the same iid, so references to it outlive a new run.
    std::string iid_for(const MapObject& object, const MapObject& entity) {
        const std::string& level = fitting_.identity.iid;
        if (fitting_.source.source_id == level && !object.source_id.empty() &&
            iids_.insert(object.source_id).second)
            return object.source_id;
        const std::uint64_t place =
            derive_seed(derive_seed(derive_seed(0, level), entity.class_name),
                        floor_to_point(entity.shape.pivot()));
        for (;;) {
            std::string iid = iid_from(derive_seed(place, alike_[place]++));
            if (iids_.insert(iid).second) return iid;
        }
    }

    LayerStack& stack_;
    Fitting& fitting_;
    Target& target_;
    bool is_generated_;
    Vec2 cell_;  ///< The source's, in the level's pixels.
    std::uint32_t count_ = 0;
    std::map<std::string, Class> classes_;
    std::map<std::string, Class*> by_class_;  ///< By the source's spelling.
    std::map<const Layer*, Layer*> gained_layers_;
    std::set<std::string> iids_;
    std::map<std::uint64_t, std::uint64_t> alike_;
    std::map<std::uint32_t, ObjectRef> by_id_;
    std::map<std::string, ObjectRef> by_name_;  ///< And by the source's iids.
};

}  // namespace

Status fit_entities(std::span<const Layer* const> layers, LayerStack& stack, Fitting& fitting) {
    EntityFitter fitter(stack, fitting);
    for (const Layer* layer : layers) {
        for (const MapObject& object : layer->objects()->objects) {
            if (Status added = fitter.add(*layer, object); !added) return added;
        }
    }
    fitter.follow_references();
    return {};
}

}  // namespace tileloom::formats::ldtk
