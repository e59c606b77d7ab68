#pragma once

#include <algorithm>
#include <variant>

#include <tileloom/map/properties.hpp>

namespace tileloom {

/// Calls `change` with each `ObjectRef&` among `properties`, in lists and classes too.
template <typename Change>
void change_references(Properties& properties, const Change& change);

template <typename Change>
void change_references(PropertyList& list, const Change& change) {
    for (Property& property : list) {
        if (auto* items = std::get_if<PropertyList>(&property.value))
            change_references(*items, change);
        if (auto* members = std::get_if<Properties>(&property.value))
            change_references(*members, change);
        if (auto* reference = std::get_if<ObjectRef>(&property.value)) change(*reference);
    }
}

template <typename Change>
void change_references(Properties& properties, const Change& change) {
    const auto may_refer = [](const Property& one) {
        return std::holds_alternative<ObjectRef>(one.value) ||
               std::holds_alternative<PropertyList>(one.value) ||
               std::holds_alternative<Properties>(one.value);
    };
    if (std::ranges::none_of(properties, may_refer)) return;
    PropertyList list(properties.begin(), properties.end());
    change_references(list, change);
    properties = Properties(std::move(list));
}

}  // namespace tileloom
