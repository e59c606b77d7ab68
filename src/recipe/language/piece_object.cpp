#include "language/piece_object.hpp"

#include <type_traits>
#include <utility>

#include <tileloom/core/lists.hpp>

namespace tileloom::recipe {
namespace {

Property with_value_changed(const Property& property,
                            const std::function<void(PropertyValue&)>& change) {
    Property result{property.name, property.value, property.type_name};
    if (auto* members = std::get_if<Properties>(&result.value)) {
        *members = with_values_changed(*members, change);
    } else if (auto* items = std::get_if<PropertyList>(&result.value)) {
        for (Property& item : *items) item = with_value_changed(item, change);
    } else {
        change(result.value);
    }
    return result;
}

}  // namespace

std::optional<std::size_t> piece_object_of(const rules::Marker& marker, std::size_t count) {
    const auto found = marker.properties.find(piece_object_key);
    if (found == marker.properties.end()) return {};
    const auto* index = std::get_if<std::int64_t>(&found->second);
    if (index == nullptr || *index < 0 || std::cmp_greater_equal(*index, count)) return {};
    return static_cast<std::size_t>(*index);
}

std::string entity_id(const std::string& class_name, Point cell) {
    return class_name + '-' + std::to_string(cell.x) + '-' + std::to_string(cell.y);
}

std::optional<rules::Attribute> attribute_of(const PropertyValue& value) {
    return std::visit(
        [&]<typename T>(const T& held) -> std::optional<rules::Attribute> {
            if constexpr (std::is_same_v<T, FileRef>) {
                return held.path;
            } else if constexpr (std::is_constructible_v<rules::Attribute, T>) {
                return held;
            } else {
                return {};
            }
        },
        value);
}

Properties to_properties(const rules::Attributes& attributes) {
    std::vector<Property> properties;
    properties.reserve(attributes.size());
    for (const auto& [name, attribute] : attributes)
        properties.push_back(
            {name, std::visit([](const auto& value) { return PropertyValue(value); }, attribute)});
    return Properties(std::move(properties));
}

Properties with_values_changed(const Properties& properties,
                               const std::function<void(PropertyValue&)>& change) {
    return Properties(
        mapped(properties, [&](const Property& one) { return with_value_changed(one, change); }));
}

}  // namespace tileloom::recipe
