#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/map/map.hpp>
#include <tileloom/rules/board.hpp>
#include <tileloom/rules/marker.hpp>

// What the objects of hand-made pieces have, and markers cannot carry.
namespace tileloom::recipe {

/// The marker type of an object that has neither a class nor a name, and of an image layer.
inline constexpr std::string_view scenery_type = "scenery";
/// The marker's property that holds the index of its `PieceObject`. No entity gets it.
inline constexpr std::string_view piece_object_key = "tileloom:object";

struct PieceObject {
    struct Target {
        std::string type;
        Vec2 position;
    };

    std::string type;  ///< A marker that a step has turned into something else is only that.
    Point cell;        ///< Its marker's, in the piece.
    /// Its shape lies around the marker. It has only the properties that the marker lacks, whose
    /// cells count from the piece's corner, and whose references number `targets` from 1.
    MapObject object;
    std::vector<Target> targets;
    std::uint16_t label = 0;  ///< Of its tile.
    /// An index into the `PieceObjectLayer`s, if it would look wrong among the other entities.
    std::optional<std::size_t> layer;
};

struct PieceObjectLayer {
    std::string name;
    LayerStyle style;  ///< Its objects already have its offset, opacity and visibility.
    ObjectLayer::DrawOrder draw_order = ObjectLayer::DrawOrder::top_down;
    /// The tile layer that it lies directly above. Without one, it lies above all of them.
    std::optional<rules::Labels> beside;
    bool is_below = false;  ///< It lies directly below that layer instead.

    friend bool operator==(const PieceObjectLayer&, const PieceObjectLayer&) = default;
};

/// The index that the marker holds, if it is one of the first `count`.
std::optional<std::size_t> piece_object_of(const rules::Marker& marker, std::size_t count);

/// Of the first entity of that class in that cell.
std::string entity_id(const std::string& class_name, Point cell);

/// A file counts as its path. Nothing for a value that is no flag, number or text.
std::optional<rules::Attribute> attribute_of(const PropertyValue& value);
Properties to_properties(const rules::Attributes& attributes);
/// `change` sees every value, those in lists and classes too.
Properties with_values_changed(const Properties& properties,
                               const std::function<void(PropertyValue&)>& change);

}  // namespace tileloom::recipe
