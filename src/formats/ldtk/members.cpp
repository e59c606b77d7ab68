#include "ldtk/members.hpp"

#include <algorithm>

#include "json/fields.hpp"

namespace tileloom::formats::ldtk {
namespace {

template <typename Object>
std::vector<Object*> objects_in_list(Object& object, std::string_view key) {
    std::vector<Object*> objects;
    auto* member = json::find(object, key);
    auto* items = member ? member->template as<json::Array>() : nullptr;
    if (!items) return objects;
    for (auto& item : *items) {
        if (auto* members = item.template as<json::Object>()) objects.push_back(members);
    }
    return objects;
}

}  // namespace

std::string text_at(const json::Object& object, std::string_view key) {
    const json::Value* member = json::find(object, key);
    const std::string* text = member ? member->as<std::string>() : nullptr;
    return text ? *text : "";
}

double number_at(const json::Object& object, std::string_view key, double fallback) {
    const json::Value* member = json::find(object, key);
    return member ? json::number_in(*member).value_or(fallback) : fallback;
}

std::int64_t whole_at(const json::Object& object, std::string_view key, std::int64_t fallback) {
    const double number = number_at(object, key, static_cast<double>(fallback));
    return static_cast<std::int64_t>(std::clamp(number, -0x1p53, 0x1p53));
}

bool flag_at(const json::Object& object, std::string_view key) {
    const json::Value* member = json::find(object, key);
    const bool* flag = member ? member->as<bool>() : nullptr;
    return flag != nullptr && *flag;
}

json::Array& list_at(json::Object& object, std::string_view key) {
    const json::Value* member = json::find(object, key);
    if (member == nullptr || member->as<json::Array>() == nullptr)
        json::set(object, key, json::Array());
    return std::get<json::Array>(json::find(object, key)->data);
}

std::vector<json::Object*> objects_at(json::Object& object, std::string_view key) {
    return objects_in_list(object, key);
}

std::vector<const json::Object*> objects_at(const json::Object& object, std::string_view key) {
    return objects_in_list(object, key);
}

const json::Object* find_named(const json::Object& object, std::string_view key,
                               std::string_view name_key, std::string_view name) {
    for (const json::Object* item : objects_at(object, key)) {
        if (text_at(*item, name_key) == name) return item;
    }
    return nullptr;
}

void assign(json::Object& object, json::Object members) {
    for (json::Member& member : members) json::set(object, member.key, std::move(member.value));
}

json::Object copy_without(const json::Value& value, std::initializer_list<std::string_view> keys) {
    json::Object copy;
    if (!value.as<json::Object>()) return copy;
    for (const json::Member& member : *value.as<json::Object>()) {
        if (std::ranges::find(keys, member.key) == keys.end()) copy.push_back(member);
    }
    return copy;
}

}  // namespace tileloom::formats::ldtk
