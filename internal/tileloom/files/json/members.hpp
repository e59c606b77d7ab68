#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <tileloom/files/json/value.hpp>

// Looks into JSON that is kept or rewritten, where a wrong member counts as a missing one.
namespace tileloom::formats::json {

/// Null unless the member is a `T`. It is const if the object is.
template <typename T, typename Members>
auto* member_as(Members& object, std::string_view key) {
    auto* member = find(object, key);
    return member ? member->template as<T>() : nullptr;
}

std::string text_at(const Object& object, std::string_view key);
double number_at(const Object& object, std::string_view key, double fallback = 0);
/// Within 2^53, as JavaScript's whole numbers are.
std::int64_t whole_at(const Object& object, std::string_view key, std::int64_t fallback = 0);
bool flag_at(const Object& object, std::string_view key);

const Array& items_at(const Object& object, std::string_view key);
/// Makes the member a list, at that `offset` in its text, if it is not one.
Array& list_at(Object& object, std::string_view key, std::size_t offset = 0);

/// The objects in a list. They are const if `object` is.
template <typename Members>
std::vector<Members*> objects_at(Members& object, std::string_view key) {
    std::vector<Members*> objects;
    auto* items = member_as<Array>(object, key);
    if (!items) return objects;
    for (auto& item : *items) {
        if (auto* members = item.template as<Object>()) objects.push_back(members);
    }
    return objects;
}

void assign(Object& object, Object members);
/// A copy of the members, if it has any, less those keys.
Object copy_without(const Value& value, std::initializer_list<std::string_view> keys);

}  // namespace tileloom::formats::json
