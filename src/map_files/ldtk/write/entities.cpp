#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/map.hpp>

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

class EntityWriter {
public:
    EntityWriter(const Layer& layer, const MapObject& object, LevelWriting& level)
        : object_(object),
          level_(level),
          draft_(level.draft),
          place_(object.name.empty() ? fmt::format("object {}", object.id)
                                     : place_named("object", object.name)),
          shape_(display_shape(level.map, layer, object)),
          box_(shape_.bounds()),
          size_(draft_.to_pixel(box_.size(), place_)),
          fields_(object.properties),
          tags_(take_tags()),
          definition_(define()) {}

    json::Object write(Point layer_offset, std::int32_t grid) {
        report_losses();
        const auto* notes = draft_.kept(object_.notes);
        json::Object entity = notes ? notes->members : json::Object();
        draft_.conform("entity", entity);
        write_contents(entity, cells_in(level_.area.size(), grid));

        const Vec2 pivot{number_at(definition_, "pivotX"), number_at(definition_, "pivotY")};
        const Point pixel =
            draft_.to_pixel(box_.origin() + pivot * to_vec2(size_) - to_vec2(level_.area.origin()) -
                                to_vec2(layer_offset),
                            place_);
        // A pivot on the far edge counts for the cell before it.
        const Point cell{(pixel.x - (pivot.x == 1 ? 1 : 0)) / grid,
                         (pixel.y - (pivot.y == 1 ? 1 : 0)) / grid};
        assign(entity, {{"__identifier", text_at(definition_, "identifier")},
                        {"__grid", pair_of(cell)},
                        {"__pivot", json::Array{pivot.x, pivot.y}},
                        {"__tags", list_at(definition_, "tags")},
                        {"iid", draft_.iids.of(object_)},
                        {"width", size_.x},
                        {"height", size_.y},
                        {"defUid", whole_at(definition_, "uid")},
                        {"px", pair_of(pixel)}});
        return entity;
    }

private:
    json::Array take_tags() {
        const auto tags = fields_.get<PropertyList>(tags_property);
        const auto is_text = [](const Property& tag) {
            return std::holds_alternative<std::string>(tag.value);
        };
        if (!tags || !std::ranges::all_of(*tags, is_text)) return {};
        fields_.erase(tags_property);
        json::Array identifiers;
        for (const Property& tag : *tags) {
            identifiers.emplace_back(
                draft_.identifiers.of(NameKind::tag, std::get<std::string>(tag.value)));
        }
        return identifiers;
    }

    /// The first object of a class gives its shape, pivot and tags to all.
    json::Object& define() {
        const std::string identifier = draft_.identifiers.of(NameKind::entity, object_.class_name);
        if (json::Object* known = draft_.entities.find(identifier)) return *known;
        const Vec2 anchor = object_.shape.anchor;
        const char* const corners = shape_.kind == ShapeKind::point ? "Cross" : "Rectangle";
        json::Object& definition = draft_.entities.add(draft_.new_definition(
            "entities", identifier, object_.class_name,
            {{"tags", tags_},
             {"allowOutOfBounds", true},
             {"width", std::max(1, size_.x)},
             {"height", std::max(1, size_.y)},
             {"resizableX", true},
             {"resizableY", true},
             {"renderMode", shape_.kind == ShapeKind::ellipse ? "Ellipse" : corners},
             {"pivotX", std::clamp(anchor.x, 0.0, 1.0)},
             {"pivotY", std::clamp(anchor.y, 0.0, 1.0)}}));
        draft_.entity_fields.try_emplace(&definition, json::Array(), true, draft_.identifiers);
        return definition;
    }

    void write_contents(json::Object& entity, Size cells) {
        std::optional<SheetTile> picture;
        if (const auto reference = fields_.get<TileRef>(tile_property)) {
            picture = level_.sheets.show(level_.map, *reference);
            if (picture) fields_.erase(tile_property);
        }
        const bool has_tile = !object_.tile.empty() && level_.map.tilesets().accepts(object_.tile);
        if (has_tile)
            picture =
                level_.sheets.show(*level_.map.tilesets()[object_.tile.tileset()], object_.tile);

        FieldOwner owner{draft_.entity_fields.at(&definition_), entity, draft_.iids.of(object_),
                         object_.name};
        owner.cells = cells;
        if (object_.text) owner.words = object_.text->text;
        if (has_tile ||
            (draft_.kept(object_.notes) == nullptr && fields_.find(picture_field) == nullptr))
            owner.picture = picture;
        json::Array fields = write_fields(fields_, owner, level_);
        assign(entity, {{"__tile", picture ? tile_rect_of(*picture) : json::Value()},
                        {"fieldInstances", std::move(fields)}});
    }

    /// Before 1.0, an entity did not repeat its tags.
    bool has_tags_of_class() const {
        const auto* notes = draft_.kept(object_.notes);
        if (tags_.empty() && notes != nullptr && json::find(notes->members, "__tags") == nullptr)
            return true;
        return json::to_text(tags_) == json::to_text(items_at(definition_, "tags"));
    }

    void report_losses() {
        const auto lose_if = [&](bool present, const char* kind) {
            if (present) draft_.saving.lose(kind, place_);
        };
        const ShapeKind kind = shape_.kind;
        const bool is_round = text_at(definition_, "renderMode") == "Ellipse";
        lose_if(kind == ShapeKind::polygon || kind == ShapeKind::polyline ||
                    kind == ShapeKind::capsule || shape_.rotation != 0,
                "a polygon, polyline, capsule or turned object becomes the box around it");
        lose_if((kind != ShapeKind::point && is_round != (kind == ShapeKind::ellipse)) ||
                    !has_tags_of_class(),
                "the entities of one class share their shape and tags");
        lose_if(kind == ShapeKind::tile,
                "a tile object becomes an entity, whose tile only the editor draws");
        lose_if(object_.text.has_value(), "a text keeps only its words, in the field \"_text\"");
        lose_if(!object_.visible || object_.opacity != 1,
                "an entity cannot be hidden or have an opacity of its own");
        ++level_.object_count;
        lose_if(object_.id != 0 && object_.id != level_.object_count && object_.source_id.empty(),
                "LDtk does not number entities, so objects get new ids");
        draft_.lose_notes(object_.notes, place_);
    }

    const MapObject& object_;
    LevelWriting& level_;
    Draft& draft_;
    std::string place_;
    Shape shape_;
    Box box_;
    Point size_;
    Properties fields_;
    json::Array tags_;
    json::Object& definition_;
};

}  // namespace

json::Array write_entities(const Layer& layer, Point offset, std::int32_t grid,
                           LevelWriting& level) {
    json::Array entities;
    entities.reserve(layer.objects()->objects.size());
    for (const MapObject& object : layer.objects()->objects)
        entities.emplace_back(EntityWriter(layer, object, level).write(offset, grid));
    return entities;
}

}  // namespace tileloom::formats::ldtk
