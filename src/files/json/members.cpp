#include <tileloom/files/json/members.hpp>

#include <algorithm>
#include <utility>

#include <tileloom/files/json/fields.hpp>

namespace tileloom::formats::json {

std::string text_at(const Object& object, std::string_view key) {
    const auto* text = member_as<std::string>(object, key);
    return text ? *text : "";
}

double number_at(const Object& object, std::string_view key, double fallback) {
    const Value* member = find(object, key);
    return member ? number_in(*member).value_or(fallback) : fallback;
}

std::int64_t whole_at(const Object& object, std::string_view key, std::int64_t fallback) {
    const double number = number_at(object, key, static_cast<double>(fallback));
    return static_cast<std::int64_t>(std::clamp(number, -0x1p53, 0x1p53));
}

bool flag_at(const Object& object, std::string_view key) {
    const bool* flag = member_as<bool>(object, key);
    return flag != nullptr && *flag;
}

const Array& items_at(const Object& object, std::string_view key) {
    static const Array none;
    const auto* items = member_as<Array>(object, key);
    return items ? *items : none;
}

Array& list_at(Object& object, std::string_view key, std::size_t offset) {
    if (member_as<Array>(object, key) == nullptr) {
        Value list = Array();
        list.offset = offset;
        set(object, key, std::move(list));
    }
    return std::get<Array>(find(object, key)->data);
}

void assign(Object& object, Object members) {
    for (Member& member : members) set(object, member.key, std::move(member.value));
}

Object copy_without(const Value& value, std::initializer_list<std::string_view> keys) {
    Object copy;
    if (!value.as<Object>()) return copy;
    for (const Member& member : *value.as<Object>()) {
        if (std::ranges::find(keys, member.key) == keys.end()) copy.push_back(member);
    }
    return copy;
}

}  // namespace tileloom::formats::json
