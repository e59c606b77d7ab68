#include <tileloom/files/json/value.hpp>

#include <algorithm>
#include <utility>

namespace tileloom::formats::json {

Value::Value() = default;
Value::Value(double number) : data(number) {}
Value::Value(const char* text) : data(std::string(text)) {}
Value::Value(std::string_view text) : data(std::string(text)) {}
Value::Value(std::string text) : data(std::move(text)) {}
Value::Value(Array items) : data(std::move(items)) {}
Value::Value(Object members) : data(std::move(members)) {}
Value::Value(Numbers numbers) : data(std::move(numbers)) {}
Value::Value(Stream stream) : data(std::move(stream)) {}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

void Value::hold(bool flag) {
    data = flag;
}

void Value::hold(std::int64_t whole) {
    data = whole;
}

const Value* find(const Object& object, std::string_view key) {
    const auto found = std::ranges::find(object.rbegin(), object.rend(), key, &Member::key);
    return found == object.rend() ? nullptr : &found->value;
}

Value* find(Object& object, std::string_view key) {
    return const_cast<Value*>(find(std::as_const(object), key));
}

void set(Object& object, std::string_view key, Value value) {
    if (Value* old = find(object, key)) {
        *old = std::move(value);
    } else {
        object.push_back({std::string(key), std::move(value)});
    }
}

void erase(Object& object, std::string_view key) {
    std::erase_if(object, [&](const Member& member) { return member.key == key; });
}

Array items_of(const Value& value) {
    if (const auto* items = value.as<Array>()) return *items;
    Array items;
    if (const auto* numbers = value.as<Numbers>()) items.assign(numbers->begin(), numbers->end());
    for (Value& item : items) item.offset = value.offset;
    return items;
}

}  // namespace tileloom::formats::json
