#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tileloom/core/geometry.hpp>

namespace tileloom::rules {

using Attribute = std::variant<bool, std::int64_t, double, std::string>;
using Attributes = std::map<std::string, Attribute, std::less<>>;

/// Positions are in cells, so the centre of cell (1, 0) is (1.5, 0.5).
struct Transform {
    Vec2 position;
    double heading = 0;  ///< In degrees, clockwise from facing right.
    double scale = 1;
    double elevation = 0;  ///< Above the ground.

    /// Where `local`, given in this frame, lies in the world.
    Transform apply(const Transform& local) const;

    friend bool operator==(const Transform&, const Transform&) = default;
};

constexpr Vec2 center_of(Point cell) {
    return to_vec2(cell) + Vec2{0.5, 0.5};
}

/// Why a level depends on a marker. `pick_cells` and `place_locks` give roles, and blocking keeps
/// clear of the markers that have one.
enum class Role : std::uint8_t { none, picked, start, goal, key, door };

/// A note that something belongs at a place. Later rules decide what it becomes.
struct Marker {
    std::string type;
    Transform transform;
    double radius = 0;
    std::vector<std::string> tags;
    Attributes properties;
    std::uint64_t group = 0;  ///< Shared by markers that were placed together; otherwise 0.
    Role role = Role::none;
    /// Identifies a marker with a role, however it is moved or changed. Its copies share the
    /// number.
    std::uint32_t serial = 0;

    Point cell() const { return floor_to_point(transform.position); }
    /// Whether the two discs share a point.
    bool touches(Vec2 centre, double distance) const {
        const Vec2 gap = transform.position - centre;
        return dot(gap, gap) <= (radius + distance) * (radius + distance);
    }

    /// The role and the serial number do not count.
    friend bool operator==(const Marker& a, const Marker& b) {
        return a.type == b.type && a.transform == b.transform && a.radius == b.radius &&
               a.tags == b.tags && a.properties == b.properties && a.group == b.group;
    }
};

/// What a game spawns.
struct Entity {
    std::string class_name;
    Transform transform;
    Point cell;  ///< The cell of the entity's marker, however far the transform has moved it.
    Attributes properties;

    friend bool operator==(const Entity&, const Entity&) = default;
};

/// Any function of a marker will do. It may be called from several threads at once.
using MarkerMatcher = std::function<bool(const Marker&)>;

MarkerMatcher any_marker();
MarkerMatcher no_marker();
MarkerMatcher of_type(std::string type);
MarkerMatcher of_types(std::vector<std::string> types);
MarkerMatcher with_tag(std::string tag);
MarkerMatcher both(MarkerMatcher first, MarkerMatcher second);
MarkerMatcher either(MarkerMatcher first, MarkerMatcher second);
MarkerMatcher except(MarkerMatcher matcher);

/// Markers in the order they were added, with a spatial index.
class Markers {
public:
    /// Markers may lie outside `area`, but are then slower to find.
    explicit Markers(Rect area);

    std::span<const Marker> all() const { return markers_; }

    void add(Marker marker);
    /// `index` is into `all()`.
    void replace(std::size_t index, Marker marker);
    /// Calls `matcher` once for each marker, in order. Returns how many were removed.
    std::size_t remove_if(const MarkerMatcher& matcher);

    /// A marker that has no serial number gets the next one, counted from 1.
    void give_role(std::size_t index, Role role);
    /// Whether a marker with a role stands in the cell, ignoring the serial number `other_than`.
    bool has_role_in(Point cell, std::uint32_t other_than = 0) const;

    /// The indices in `all()` of the matching markers that touch the disc, in rising order.
    std::vector<std::size_t> in_circle(Vec2 centre, double radius,
                                       const MarkerMatcher& matcher) const;
    std::size_t count_in_circle(Vec2 centre, double radius, const MarkerMatcher& matcher) const;
    /// The indices of the matching markers whose bounding boxes touch `box`.
    std::vector<std::size_t> in_box(Box box, const MarkerMatcher& matcher) const;

private:
    friend class Edit;

    /// A copy of a marker's disc, so that a search loads only the markers that it touches.
    struct Entry {
        Vec2 position;
        double radius = 0;
        std::uint32_t index = 0;

        bool touches(Vec2 centre, double distance) const;
    };
    using Bucket = std::vector<Entry>;

    void remove_last();
    Rect buckets_under(Box box) const;
    std::size_t bucket_at(Vec2 position) const;
    Bucket& bucket_of(const Marker& marker);
    void file(std::size_t index);
    template <typename Visit>
    void for_each_near(Box box, Visit visit) const;

    Point origin_;
    Size bucket_count_;
    std::vector<Marker> markers_;
    /// By position. The last bucket holds the markers that are too large to be found by position.
    std::vector<Bucket> buckets_;
    double largest_in_buckets_ = 0;
    std::vector<bool> had_roles_;  ///< By bucket: whether it needs searching for roles.
    std::uint32_t last_serial_ = 0;
};

}  // namespace tileloom::rules
