#include <cmath>
#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/color_text.hpp>

#include "ldtk/editor_text.hpp"
#include "ldtk/read/reading.hpp"

namespace tileloom::formats::ldtk {
namespace {

PropertyValue read_tile_rect(json::Fields rect, LevelReading& level) {
    rect.require({"tilesetUid"});
    TilesetSource* tileset =
        level.project.find_tileset(read_uid(rect, "tilesetUid").value_or(0), rect, "tilesetUid");
    if (!tileset) return {};
    if (tileset->has_file()) tileset->offer_to(level.map);
    if (rect.has("srcRect")) {  // Before 1.0.
        const auto [x, y, width, height] = read_numbers(rect, "srcRect", 4);
        return TileRef{tileset->name(), enclosing_rect({x, y, width, height})};
    }
    return TileRef{tileset->name(),
                   {rect.integer("x"), rect.integer("y"), rect.integer("w"), rect.integer("h")}};
}

PropertyValue read_compound(json::Fields value, std::string_view type, LevelReading& level) {
    if (type == "Tile") return read_tile_rect(std::move(value), level);
    if (type == "Point") return Point{value.integer("cx"), value.integer("cy")};
    const std::string iid = value.text("entityIid");
    const auto target = level.object_ids.find(iid);
    return ObjectRef{target == level.object_ids.end() ? 0 : target->second, iid};
}

/// Nothing if the value is not of that type. One of a type from a later LDtk becomes text.
std::optional<PropertyValue> read_scalar(const json::Value& value, std::string_view type,
                                         const LevelReading& level) {
    if (type == "Int") return json::whole_in(value);
    if (type == "Float") return json::number_in(value);
    if (type == "Bool") {
        if (const bool* flag = value.as<bool>()) return *flag;
        return {};
    }
    std::string text = json::spell(value);
    if (type == "Color") return parse_color(text);
    if (type == "FilePath") return FileRef{resolve_path(level.project.source, text)};
    if (type.starts_with("LocalEnum.")) return level.project.name_of(NameKind::enum_value, text);
    return unguard_text(text);
}

PropertyValue read_field_value(const json::Value& value, std::string_view type,
                               const json::Fields& field, LevelReading& level) {
    if (value.is_null()) return {};
    if (type == "Tile" || type == "Point" || type == "EntityRef")
        return read_compound(field.nested(value), type, level);
    if (auto scalar = read_scalar(value, type, level)) return *std::move(scalar);
    field.fail("__value", "a field of type " + in_quotes(type) + " cannot hold " +
                              in_quotes(json::to_text(value)));
    return {};
}

/// The editor gives games a float in thousandths, counted in 32 bits, and keeps all of it for
/// itself.
void restore_precision(PropertyValue& value, const json::Array& stored, std::size_t index) {
    auto* shown = std::get_if<double>(&value);
    const json::Object* wrapper =
        index < stored.size() ? stored[index].as<json::Object>() : nullptr;
    if (shown == nullptr || wrapper == nullptr || items_at(*wrapper, "params").empty()) return;
    const double exact = json::number_in(items_at(*wrapper, "params")[0]).value_or(*shown);
    const double thousandths = std::trunc(exact * 1000 + std::copysign(0.5, exact));
    if (std::fmod(thousandths - std::round(*shown * 1000), 0x1p32) == 0 &&
        *shown == std::round(*shown * 1000) / 1000)
        *shown = exact;
}

Property read_field(json::Fields field, LevelReading& level) {
    field.require({"__identifier", "__type"});
    std::string type = field.text("__type");
    const bool is_list = type.starts_with("Array<") && type.ends_with('>');
    if (is_list) type = type.substr(6, type.size() - 7);
    const ProjectReading& project = level.project;
    Property property{
        .name = project.name_of(NameKind::field, field.text("__identifier")),
        .type_name = project.name_of(NameKind::enumeration, enum_identifier_in(type))};
    if (field.failed()) return property;
    const json::Array& stored = items_at(*field.value().as<json::Object>(), "realEditorValues");
    if (is_list) {
        PropertyList items;
        for (const json::Value& item : field.array("__value")) {
            items.push_back({{}, read_field_value(item, type, field, level), property.type_name});
            restore_precision(items.back().value, stored, items.size() - 1);
        }
        property.value = std::move(items);
    } else if (const json::Value* value = field.take("__value")) {
        property.value = read_field_value(*value, type, field, level);
        restore_precision(property.value, stored, 0);
    }
    return property;
}

Shape read_entity_shape(json::Fields& entity, const EntityDefinition& definition) {
    Shape shape{.size = to_vec2(Size{entity.integer("width", definition.size.width, 0),
                                     entity.integer("height", definition.size.height, 0)}),
                .anchor = entity.has("__pivot") ? read_pair(entity, "__pivot") : definition.pivot};
    if (definition.is_round) shape.kind = ShapeKind::ellipse;
    if (shape.size == Vec2()) shape.kind = ShapeKind::point;
    entity.require({"px"});
    shape.position = read_pair(entity, "px") - shape.anchor * shape.size;
    return shape;
}

}  // namespace

std::string enum_identifier_in(std::string_view type) {
    if (type.starts_with("Enum(") && type.ends_with(')'))
        return std::string(type.substr(5, type.size() - 6));
    if (!type.starts_with("LocalEnum.") && !type.starts_with("ExternEnum.")) return {};
    return std::string(type.substr(type.find('.') + 1));
}

Properties read_fields(json::Fields& owner, LevelReading& level, std::string* object_name) {
    const ProjectNotes& project = *level.project.definitions.notes;
    const std::string iid = owner.text("iid");
    std::vector<Property> properties;
    std::set<std::string> names;
    for (const json::Value& item : owner.array("fieldInstances")) {
        Property property = read_field(owner.nested(item), level);
        if (owner.failed()) break;
        const json::Object& field = *item.as<json::Object>();
        if (whole_at(field, "defUid", -1) == project.annex_uid ||
            project.annex.is_filler(field, iid))
            continue;
        const std::string identifier = text_at(field, "__identifier");
        auto* text = std::get_if<std::string>(&property.value);
        if (object_name != nullptr && text != nullptr && identifier == name_field) {
            *object_name = std::move(*text);
            continue;
        }
        // A property has a field for each of its types, and the designer may have filled two.
        if (!names.insert(property.name).second) property.name = identifier;
        properties.push_back(std::move(property));
    }
    return Properties(std::move(properties));
}

MapObject read_entity(json::Fields entity, LevelReading& level) {
    const auto& definitions = level.project.definitions.entities;
    const auto found = definitions.find(read_uid(entity, "defUid").value_or(-1));
    if (found == definitions.end()) entity.require({"__identifier"});
    const EntityDefinition definition =
        found == definitions.end() ? EntityDefinition() : found->second;
    MapObject object{
        .id = ++level.object_count,
        .source_id = entity.text("iid"),
        .class_name = level.project.name_of(NameKind::entity,
                                            entity.text("__identifier", definition.identifier)),
        .shape = read_entity_shape(entity, definition),
        .notes = level.project.make_notes<PartNotes>(copy_without(entity.value(), {}))};
    object.properties = read_fields(entity, level, &object.name);
    PropertyList tags;
    for (const json::Value& tag : entity.array("__tags")) {
        tags.push_back({.value = read_field_value(tag, "String", entity, level)});
        if (auto* text = std::get_if<std::string>(&tags.back().value))
            *text = level.project.name_of(NameKind::tag, *text);
    }
    if (!tags.empty()) object.properties.set({std::string(tags_property), std::move(tags)});
    if (auto tile = entity.object("__tile"))
        object.properties.set({std::string(tile_property), read_tile_rect(*tile, level)});
    return object;
}

}  // namespace tileloom::formats::ldtk
