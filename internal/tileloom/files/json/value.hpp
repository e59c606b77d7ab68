#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tileloom::formats {
class TextOutput;
}

namespace tileloom::formats::json {

struct Value;
struct Member;

using Array = std::vector<Value>;
using Object = std::vector<Member>;  ///< In the file's order.
/// A long array of whole numbers, at four bytes each.
using Numbers = std::vector<std::uint32_t>;
/// Writes its own text when printed, so that bulk data never has to exist as values.
using Stream = std::function<void(TextOutput&)>;

/// A node of a document, which knows where in its text it was.
struct Value {
    Value();
    template <std::same_as<bool> Bool>
    Value(Bool flag) : Value() {
        hold(flag);
    }
    template <std::integral Whole>
        requires(!std::same_as<Whole, bool>)
    Value(Whole whole) : Value() {
        hold(static_cast<std::int64_t>(whole));
    }
    Value(double number);
    Value(const char* text);
    Value(std::string_view text);
    Value(std::string text);
    Value(Array items);
    Value(Object members);
    Value(Numbers numbers);
    Value(Stream stream);

    // Out of line, since every user of the variant would otherwise compile them again.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    bool is_null() const { return data.index() == 0; }
    /// Null if it holds something else.
    template <typename T>
    const T* as() const {
        return std::get_if<T>(&data);
    }
    template <typename T>
    T* as() {
        return std::get_if<T>(&data);
    }

    std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object, Numbers,
                 Stream>
        data;
    std::size_t offset = 0;

private:
    void hold(bool flag);
    void hold(std::int64_t whole);
};

struct Member {
    std::string key;
    Value value;
};

/// The last member with that key, or null.
const Value* find(const Object& object, std::string_view key);
Value* find(Object& object, std::string_view key);
/// Adds the member, or replaces the value of the one with that key.
void set(Object& object, std::string_view key, Value value);
void erase(Object& object, std::string_view key);

/// The items of an `Array` or of `Numbers`, and none for anything else.
Array items_of(const Value& value);

}  // namespace tileloom::formats::json
