#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

// Describes what a recipe may hold. Checking, the JSON Schema and the reference page all read it.
namespace tileloom::recipe {

struct Key;

struct Type {
    enum class Kind : std::uint8_t {
        // Expressions. The first three must be the same in every cell.
        number,
        whole,
        flag,
        filter,
        condition,
        markers,  ///< A marker type, a list of them, or an expression over them.

        // Names. A "new" one may be mentioned here first, and is known from then on.
        tag,
        new_tag,
        new_field,
        marker,
        new_marker,
        layer,
        tile,

        text,
        drawing,  ///< Text of several lines.
        path,
        choice,
        attribute,  ///< true, false, a plain number, or else text.
        size,       ///< 8, 8x4 or [8, 4].
        point,      ///< [x, y].

        list,    ///< Of `parts[0]`. One item alone counts as a list.
        table,   ///< From names of type `parts[0]` to `parts[1]`.
        record,  ///< With `keys`.
        step,    ///< A record whose keys depend on its kind.
        either,  ///< The first of `parts` that has the node's shape: text, list or table.
    };

    // Out of line, since `Key` is not complete yet.
    Type(Kind simple);
    Type(const Type& other);
    Type(Type&& other) noexcept;
    Type& operator=(const Type& other);
    Type& operator=(Type&& other) noexcept;
    ~Type();

    Kind kind;
    double least = -std::numeric_limits<float>::max();  ///< Of a number, a whole number or a size.
    double most = std::numeric_limits<float>::max();
    std::vector<std::string_view> choices;
    std::vector<Type> parts;
    std::vector<Key> keys;
};

using Is = Type::Kind;

/// As a `Key::fallback`: the key must be given.
inline constexpr std::string_view required = "(required)";

struct Key {
    std::string_view name;
    Type type;
    std::string_view about;  ///< One or two sentences for the reference page and for editors.
    /// What it is without the key, spelt as a recipe would. Empty if it is then simply absent.
    std::string_view fallback;
};

Type number_from(double least, double most);
Type whole_from(std::int32_t least, std::int32_t most);
Type choice_of(std::vector<std::string_view> choices);
Type list_of(Type item);
Type table_of(Type name, Type value);
Type record_of(std::vector<Key> keys);
Type either_of(std::vector<Type> shapes);
/// A tile, a list of equally likely tiles, or tiles with their weights.
Type tile_choice();

/// Lists of keys, functions or kinds of step, one after another.
template <typename Item>
std::vector<Item> joined(std::initializer_list<std::vector<Item>> lists) {
    std::vector<Item> all;
    for (const std::vector<Item>& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

}  // namespace tileloom::recipe
