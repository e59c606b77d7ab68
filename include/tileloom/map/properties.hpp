#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom {

struct FileRef {
    std::string path;  ///< As `ImageSource::path`.

    friend bool operator==(const FileRef&, const FileRef&) = default;
};

struct ObjectRef {
    std::uint32_t id = 0;   ///< Of an object in the same map, or 0.
    std::string source_id;  ///< Where the file has text ids, which reach into other maps too.

    /// By `source_id` if both have one, and otherwise by `id`.
    friend bool operator==(const ObjectRef& a, const ObjectRef& b) {
        return a.source_id.empty() || b.source_id.empty() ? a.id == b.id
                                                          : a.source_id == b.source_id;
    }
};

struct TileRef {
    std::string tileset;  ///< By name.
    Rect source;          ///< In its image. It may span several tiles.

    friend bool operator==(const TileRef&, const TileRef&) = default;
};

struct Property;

/// Named values, in the order they were added.
class Properties {
public:
    Properties();
    /// Of several with one name, the last counts.
    explicit Properties(std::vector<Property> properties);
    Properties(std::initializer_list<Property> properties);

    // Out of line, since every file that copies a map's parts would otherwise compile them again.
    Properties(const Properties& other);
    Properties(Properties&& other) noexcept;
    Properties& operator=(const Properties& other);
    Properties& operator=(Properties&& other) noexcept;
    ~Properties();

    bool empty() const;
    std::size_t size() const;
    const Property* begin() const;
    const Property* end() const;

    /// Null if there is none of that name.
    const Property* find(std::string_view name) const;
    /// Nothing if there is none of that name and type. An integer is also a `double`.
    template <typename T>
    std::optional<T> get(std::string_view name) const;

    /// Adds it, or replaces the one of that name.
    void set(Property property);
    /// Returns whether there was one.
    bool erase(std::string_view name);

    /// Order does not count.
    friend bool operator==(const Properties& a, const Properties& b);

private:
    std::vector<Property> properties_;
};

/// Its items have no names.
using PropertyList = std::vector<Property>;

/// `std::monostate` is null, and a `Point` is a cell.
using PropertyValue = std::variant<std::monostate, bool, std::int64_t, double, std::string, Color,
                                   Point, FileRef, ObjectRef, TileRef, PropertyList, Properties>;

struct Property {
    std::string name;
    PropertyValue value;
    std::string type_name;  ///< Of the designer's own enumeration or class, if it is one.
    Notes notes;

    /// Notes do not count.
    friend bool operator==(const Property& a, const Property& b);
};

template <typename T>
std::optional<T> Properties::get(std::string_view name) const {
    const Property* property = find(name);
    if (!property) return {};
    if (const T* value = std::get_if<T>(&property->value)) return *value;
    if constexpr (std::is_same_v<T, double>) {
        if (const auto whole = get<std::int64_t>(name)) return static_cast<double>(*whole);
    }
    return {};
}

}  // namespace tileloom
