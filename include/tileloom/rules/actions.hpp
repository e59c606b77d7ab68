#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <tileloom/rules/action.hpp>

// Filters are read at the subject. One that is infinite or not a number counts as 0.
namespace tileloom::rules {

// Transformers, which change only the subject.

/// Moves the subject in its own turned frame. `offset` is in cells, whatever the scale.
Action move_by(Vec2 offset);
/// Sets the heading.
Action face(const Filter& degrees);
/// On level ground the heading stays as it is.
Action face_uphill(const Filter& height, double offset = 0);
Action face_randomly();
Action turn_by(const Filter& degrees);
Action raise_by(const Filter& elevation);
Action scale_by(const Filter& factor);
Action set_type(std::string type);
Action set_radius(double radius);
Action add_marker_tag(std::string tag);
Action remove_marker_tag(std::string tag);
/// Markers that are placed from the subject afterwards share a group.
Action start_group();

Action set_property(std::string name, Attribute value);
Action record_property(std::string name, const Filter& value);
/// An `access` that is given must name all that `value` reads.
Action record_property(std::string name,
                       std::function<Attribute(const Board&, const Marker&)> value,
                       Access access = {.reads_anything = true});
/// Draws from `values` without replacement. A stage that needs more of them fails, with an error
/// that points to `where`.
Action record_unique(std::string name, std::vector<Attribute> values, SourceLocation where = {});

// Markers and entities.

/// Stores the subject as a new marker.
Action store_marker();
/// Replaces the marker that is being processed by the subject. Declines if there is none.
Action replace_marker();
/// Removes the marker that is being processed. Declines if there is none.
Action remove_marker();
/// `marker` lies in the subject's frame.
Action place_marker(Marker marker);
/// Places `markers` as one new group. Places none if any fails `each`.
Action place_group(std::vector<Marker> markers, MarkerTest each = {});

struct Blueprint {
    std::string class_name;
    Transform transform;    ///< In the subject's frame, scale included.
    Attributes properties;  ///< Properties of the subject override these.
};

/// The entity's cell is the subject's.
Action place_entity(Blueprint blueprint);

// Cells. Offsets turn with the subject, by whole quarters.

enum class Merge : std::uint8_t { set, clear, toggle };

Action place_tags(std::vector<Tag> tags, Merge merge = Merge::set,
                  std::vector<Point> offsets = {Point{}});
Action write_field(Field field, const Filter& value);
Action write_label(Labels layer, std::uint16_t label);

}  // namespace tileloom::rules
