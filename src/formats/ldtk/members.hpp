#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "json/value.hpp"

// Looks into JSON that is kept for writing back, where a wrong member counts as a missing one.
namespace tileloom::formats::ldtk {

std::string text_at(const json::Object& object, std::string_view key);
double number_at(const json::Object& object, std::string_view key, double fallback = 0);
/// Within 2^53, as in the editor's own numbers.
std::int64_t whole_at(const json::Object& object, std::string_view key, std::int64_t fallback = 0);
bool flag_at(const json::Object& object, std::string_view key);

/// Makes the member a list if it is not one.
json::Array& list_at(json::Object& object, std::string_view key);
/// The objects in a list.
std::vector<json::Object*> objects_at(json::Object& object, std::string_view key);
std::vector<const json::Object*> objects_at(const json::Object& object, std::string_view key);
/// The first object in a list whose member `name_key` is `name`, or null.
const json::Object* find_named(const json::Object& object, std::string_view key,
                               std::string_view name_key, std::string_view name);

void assign(json::Object& object, json::Object members);
/// A copy of the members, if it has any, less those keys.
json::Object copy_without(const json::Value& value, std::initializer_list<std::string_view> keys);

}  // namespace tileloom::formats::ldtk
