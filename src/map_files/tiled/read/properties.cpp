#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/read/parts.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {
namespace {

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
std::vector<Property> read_members(const Fields& owner, const json::Object& members,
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
    return properties;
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
    return value.is_null() ? "" : json::spell(value);
}

/// Nothing for a type that Tiled does not have, or a value that is not of its type.
std::optional<PropertyValue> read_scalar(std::string_view type, const json::Value& value,
                                         const SourceText& source) {
    std::string text = text_of(value);
    if (type == "string") return text;
    if (type == "file") return FileRef{resolve_path(source, text)};
    if (type == "color" && text.empty()) return PropertyValue();
    if (type == "color") return parse_color(text);
    if (type == "float") return text.empty() ? 0.0 : json::number_in(value);
    const auto whole = text.empty() ? 0 : json::whole_in(value);
    if (type == "int") return whole;
    if (type == "object" && whole >= 0 && whole <= UINT32_MAX)
        return ObjectRef{static_cast<std::uint32_t>(*whole)};
    if (type == "bool" && whole) return *whole != 0;
    if (type == "bool" && (text == "true" || text == "false")) return text == "true";
    return {};
}

std::vector<Property> read_entries(Fields& owner) {
    const json::Value* all = owner.peek("properties");
    if (all != nullptr && all->as<json::Object>() != nullptr) {
        owner.take("properties");
        return read_members(owner, *all->as<json::Object>(), owner.take("propertytypes"));
    }
    std::vector<Property> properties;
    for (const json::Value& entry : owner.array("properties"))
        properties.push_back(read_property(owner.nested(entry)));
    return properties;
}

bool names_a_type(const Property& property) {
    const auto* items = std::get_if<PropertyList>(&property.value);
    return !property.type_name.empty() ||
           (items != nullptr && std::ranges::any_of(*items, names_a_type));
}

/// Tileloom 1.0 wrote lists, cells and tiles as these classes, which Tiled blanks.
bool is_undeclared_class_of_ours(const Property& property, const Project* project) {
    return std::ranges::count(words("List", "Point", "Tile"), property.type_name) > 0 &&
           std::holds_alternative<Properties>(property.value) &&
           (project == nullptr ||
            !project->declared_types()->contains({property.type_name, property.value.index()}));
}

/// A value without notes is saved as a stand-in, which Tiled keeps.
void forget_notes(Property& property) {
    property.notes = nullptr;
    if (auto* members = std::get_if<Properties>(&property.value)) {
        std::vector<Property> each(members->begin(), members->end());
        std::ranges::for_each(each, forget_notes);
        *members = Properties(std::move(each));
    }
}

}  // namespace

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
        known = Properties(read_members(fields, *members, nullptr));
    } else {
        known = Properties(read_entries(fields));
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

Properties read_properties(Fields& owner, Reading& reading) {
    std::vector<Property> properties = read_entries(owner);
    for (Property& property : properties) {
        if (!names_a_type(property)) continue;
        const Project* project = reading.project_for(owner.source());
        if (reading.is_from_tileloom() && is_undeclared_class_of_ours(property, project)) {
            forget_notes(property);
        } else if (project) {
            owner.check("properties", project->complete(property, owner.source(), reading.loading));
        }
    }
    return without_stand_ins(Properties(std::move(properties)), reading.stand_in_records);
}

Properties with_class_defaults(Properties properties, const std::string& class_name, ClassUse use,
                               const Fields& owner, Reading& reading) {
    const Project* project = class_name.empty() ? nullptr : reading.project_for(owner.source());
    if (project)
        owner.check({}, project->add_defaults(properties, class_name, use, reading.loading));
    return properties;
}

Properties read_classed_properties(Fields& owner, ClassUse use, Reading& reading) {
    Properties own = read_properties(owner, reading);
    return with_class_defaults(std::move(own), owner.text("class"), use, owner, reading);
}

}  // namespace tileloom::formats::tiled
