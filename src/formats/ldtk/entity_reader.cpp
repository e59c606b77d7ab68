#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>

#include "json/members.hpp"
#include "json/printer.hpp"
#include "ldtk/reading.hpp"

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
    std::string text = value.as<std::string>() ? *value.as<std::string>() : json::to_text(value);
    if (type == "Color") return parse_color(text);
    if (type == "FilePath") return FileRef{resolve_path(level.project.source, text)};
    return text;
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

/// From "LocalEnum.Item", "ExternEnum.Item" or "Enum(Item)".
std::string enum_name_in(std::string_view type) {
    if (type.starts_with("Enum(") && type.ends_with(')'))
        return std::string(type.substr(5, type.size() - 6));
    if (!type.starts_with("LocalEnum.") && !type.starts_with("ExternEnum.")) return {};
    return std::string(type.substr(type.find('.') + 1));
}

Property read_field(json::Fields field, LevelReading& level) {
    field.require({"__identifier", "__type"});
    std::string type = field.text("__type");
    const bool is_list = type.starts_with("Array<") && type.ends_with('>');
    if (is_list) type = type.substr(6, type.size() - 7);
    Property property{.name = field.text("__identifier"), .type_name = enum_name_in(type)};
    if (is_list) {
        PropertyList items;
        for (const json::Value& item : field.array("__value"))
            items.push_back({{}, read_field_value(item, type, field, level), property.type_name});
        property.value = std::move(items);
    } else if (const json::Value* value = field.take("__value")) {
        property.value = read_field_value(*value, type, field, level);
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

Properties read_fields(json::Fields& owner, LevelReading& level) {
    std::vector<Property> properties;
    for (const json::Value& field : owner.array("fieldInstances"))
        properties.push_back(read_field(owner.nested(field), level));
    return Properties(std::move(properties));
}

MapObject read_entity(json::Fields entity, LevelReading& level) {
    const auto& definitions = level.project.entities;
    const auto found = definitions.find(read_uid(entity, "defUid").value_or(-1));
    if (found == definitions.end()) entity.require({"__identifier"});
    const EntityDefinition definition =
        found == definitions.end() ? EntityDefinition() : found->second;
    MapObject object{
        .id = ++level.object_count,
        .source_id = entity.text("iid"),
        .class_name = entity.text("__identifier", definition.name),
        .shape = read_entity_shape(entity, definition),
        .properties = read_fields(entity, level),
        .notes = level.project.make_notes<PartNotes>(copy_without(entity.value(), {}))};
    if (auto name = object.properties.get<std::string>(name_field)) {
        object.name = *std::move(name);
        object.properties.erase(name_field);
    }
    PropertyList tags;
    for (const json::Value& tag : entity.array("__tags"))
        tags.push_back({.value = read_field_value(tag, "String", entity, level)});
    if (!tags.empty()) object.properties.set({std::string(tags_property), std::move(tags)});
    if (auto tile = entity.object("__tile"))
        object.properties.set({std::string(tile_property), read_tile_rect(*tile, level)});
    return object;
}

}  // namespace tileloom::formats::ldtk
