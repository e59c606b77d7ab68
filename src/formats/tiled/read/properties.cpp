#include <tileloom/map/color_text.hpp>

#include "json/printer.hpp"
#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {
namespace {

Property read_property(Fields fields);

PropertyList read_items(const Fields& owner, const json::Value& list) {
    PropertyList items;
    for (const json::Value& item : json::items_of(list)) {
        const json::Value bare = json::Object{{"value", item}};
        const auto* members = item.as<json::Object>();
        const bool typed = members != nullptr && (json::find(*members, "value") != nullptr ||
                                                  json::find(*members, "type") != nullptr);
        const bool blank = members != nullptr && members->empty();
        items.push_back(read_property(owner.nested(typed || blank ? item : bare)));
    }
    return items;
}

/// The members of a class in JSON, and all properties before Tiled 1.2.
Properties read_members(const Fields& owner, const json::Object& members,
                        const json::Value* types) {
    std::vector<Property> properties;
    properties.reserve(members.size());
    std::map<std::string_view, const json::Value*> type_of;
    if (const auto* known = types ? types->as<json::Object>() : nullptr) {
        for (const auto& [name, type] : *known) type_of[name] = &type;
    }
    for (const auto& [name, value] : members) {
        json::Object entry{{"name", name}, {"value", value}};
        if (type_of.contains(name)) entry.push_back({"type", *type_of[name]});
        properties.push_back(read_property(owner.nested(entry)));
    }
    return Properties(std::move(properties));
}

std::string_view type_shown_by(const json::Value& value) {
    if (value.as<bool>()) return "bool";
    if (value.as<std::int64_t>()) return "int";
    if (value.as<double>()) return "float";
    if (value.as<json::Object>()) return "class";
    return value.as<json::Array>() != nullptr || value.as<json::Numbers>() != nullptr ? "list"
                                                                                      : "string";
}

std::string text_of(const json::Value& value) {
    if (value.is_null()) return {};
    return value.as<std::string>() ? *value.as<std::string>() : json::to_text(value);
}

template <typename T>
std::optional<PropertyValue> if_any(const std::optional<T>& value) {
    return value ? std::optional<PropertyValue>(*value) : std::nullopt;
}

/// Nothing for a type that Tiled does not have, or a value that is not of its type.
std::optional<PropertyValue> read_scalar(std::string_view type, const json::Value& value,
                                         const SourceText& source) {
    std::string text = text_of(value);
    if (type == "string") return text;
    if (type == "file") return FileRef{resolve_path(source, text)};
    if (type == "color") return if_any(parse_color(text));
    if (type == "float") return text.empty() ? 0.0 : if_any(json::number_in(value));
    const auto whole = text.empty() ? 0 : json::whole_in(value);
    if (type == "int") return if_any(whole);
    if (type == "object" && whole >= 0 && whole <= UINT32_MAX)
        return ObjectRef{static_cast<std::uint32_t>(*whole)};
    if (type == "bool" && whole) return *whole != 0;
    if (type == "bool" && (text == "true" || text == "false")) return text == "true";
    return {};
}

Property read_property(Fields fields) {
    Property property{.name = fields.text("name"), .type_name = fields.text("propertytype")};
    const json::Value none;
    const json::Value& value = fields.has("value") ? *fields.peek("value") : none;
    const std::string type =
        fields.has("type") ? text_of(*fields.peek("type")) : std::string(type_shown_by(value));

    std::optional<PropertyValue> known;
    if (type == "list") {
        known = read_items(fields, value);
    } else if (type != "class") {
        known = read_scalar(type, value, fields.source());
    } else if (const auto* members = value.as<json::Object>()) {
        known = read_members(fields, *members, nullptr);
    } else {
        known = read_properties(fields);
    }
    if (known) {
        fields.take("type");
        fields.take("value");
        property.value = *std::move(known);
    } else if (const std::string text = text_of(value); !text.empty()) {
        // The game gets its text, and the notes keep the type and the value as they were.
        property.value = text;
    }
    property.notes = notes_of(fields);
    return property;
}

}  // namespace

Properties read_properties(Fields& owner) {
    const json::Value* all = owner.peek("properties");
    if (all != nullptr && all->as<json::Object>() != nullptr) {
        owner.take("properties");
        return read_members(owner, *all->as<json::Object>(), owner.take("propertytypes"));
    }
    std::vector<Property> properties;
    for (const json::Value& entry : owner.array("properties"))
        properties.push_back(read_property(owner.nested(entry)));
    return Properties(std::move(properties));
}

}  // namespace tileloom::formats::tiled
