#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

// Results are in document order, and are valid until objects are added or removed.
namespace tileloom {

/// An object matches when it meets every condition that is given.
struct ObjectQuery {
    std::optional<std::string> name;
    std::optional<std::string> class_name;
    std::optional<ShapeKind> kind;
    std::optional<std::string> property;  ///< It has a property of this name,
    std::optional<PropertyValue> value;   ///< and with this value. 2 equals 2.0.
    /// Its bounds reach into this half-open box of logical space, before the layer's offset.
    std::optional<Box> area;

    bool matches(const MapObject& object) const;
};

std::vector<const MapObject*> find_objects(const ObjectLayer& layer, const ObjectQuery& query = {});
std::vector<const MapObject*> find_objects(const Map& map, const ObjectQuery& query = {});

/// The first with that id or name, or null.
const MapObject* find_object(const Map& map, std::uint32_t id);
const MapObject* find_object(const Map& map, std::string_view name);

/// Answers queries by area without looking at every object. Build it again when objects move.
class ObjectIndex {
public:
    explicit ObjectIndex(std::vector<const MapObject*> objects);

    std::vector<const MapObject*> find(const ObjectQuery& query) const;

private:
    /// A balanced tree in one array: the middle of each range is the root of that range.
    struct Node {
        Box own;
        Box subtree;
        std::size_t object;
    };

    void build(std::size_t first, std::size_t last);
    void collect(std::size_t first, std::size_t last, Box area,
                 std::vector<std::size_t>& found) const;

    std::vector<const MapObject*> objects_;
    std::vector<Node> nodes_;
};

}  // namespace tileloom
