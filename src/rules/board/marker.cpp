#include <tileloom/rules/marker.hpp>

#include <algorithm>

#include <tileloom/core/portable_math.hpp>

namespace tileloom::rules {
namespace {

constexpr std::int32_t bucket_side = 16;

Box box_around(Vec2 centre, double radius) {
    return Box::at(centre - Vec2{radius, radius}, {2 * radius, 2 * radius});
}

}  // namespace

Transform Transform::apply(const Transform& local) const {
    const Vec2 ahead = portable::direction(heading);
    const Vec2 offset = ahead * local.position.x + Vec2{-ahead.y, ahead.x} * local.position.y;
    return {position + offset * scale, heading + local.heading, scale * local.scale,
            elevation + local.elevation * scale};
}

MarkerMatcher any_marker() {
    return [](const Marker&) { return true; };
}

MarkerMatcher no_marker() {
    return [](const Marker&) { return false; };
}

MarkerMatcher of_type(std::string type) {
    return [type = std::move(type)](const Marker& marker) { return marker.type == type; };
}

MarkerMatcher of_types(std::vector<std::string> types) {
    return [types = std::move(types)](const Marker& marker) {
        return std::ranges::find(types, marker.type) != types.end();
    };
}

MarkerMatcher with_tag(std::string tag) {
    return [tag = std::move(tag)](const Marker& marker) {
        return std::ranges::find(marker.tags, tag) != marker.tags.end();
    };
}

MarkerMatcher both(MarkerMatcher first, MarkerMatcher second) {
    return [first = std::move(first), second = std::move(second)](const Marker& marker) {
        return first(marker) && second(marker);
    };
}

MarkerMatcher either(MarkerMatcher first, MarkerMatcher second) {
    return [first = std::move(first), second = std::move(second)](const Marker& marker) {
        return first(marker) || second(marker);
    };
}

MarkerMatcher except(MarkerMatcher matcher) {
    return [matcher = std::move(matcher)](const Marker& marker) { return !matcher(marker); };
}

bool Markers::Entry::touches(Vec2 centre, double distance) const {
    const Vec2 gap = position - centre;
    return dot(gap, gap) <= (radius + distance) * (radius + distance);
}

Markers::Markers(Rect area)
    : origin_(area.origin()),
      bucket_count_{std::max(area.width, 0) / bucket_side + 1,
                    std::max(area.height, 0) / bucket_side + 1},
      buckets_(static_cast<std::size_t>(bucket_count_.area()) + 1),
      had_roles_(buckets_.size()) {}

Rect Markers::buckets_under(Box box) const {
    const auto nearest = [&](Vec2 position) {
        const Point bucket = floor_to_point((position - to_vec2(origin_)) * (1.0 / bucket_side));
        return Point{std::clamp(bucket.x, 0, bucket_count_.width - 1),
                     std::clamp(bucket.y, 0, bucket_count_.height - 1)};
    };
    const Point first = nearest(box.origin());
    const Point last = nearest({box.right(), box.bottom()});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

std::size_t Markers::bucket_at(Vec2 position) const {
    const Rect bucket = buckets_under(box_around(position, 0));
    return bucket.y * bucket_count_.width + bucket.x;
}

Markers::Bucket& Markers::bucket_of(const Marker& marker) {
    const std::size_t bucket = bucket_at(marker.transform.position);
    if (marker.role != Role::none) had_roles_[bucket] = true;
    if (marker.radius > 2 * bucket_side) return buckets_.back();
    largest_in_buckets_ = std::max(largest_in_buckets_, marker.radius);
    return buckets_[bucket];
}

/// A bucket keeps its entries in the order of their indices.
void Markers::file(std::size_t index) {
    const Marker& marker = markers_[index];
    const Entry entry{marker.transform.position, marker.radius, static_cast<std::uint32_t>(index)};
    Bucket& bucket = bucket_of(marker);
    const auto place = std::ranges::lower_bound(bucket, entry.index, {}, &Entry::index);
    if (place != bucket.end() && place->index == index) {
        *place = entry;
    } else {
        bucket.insert(place, entry);
    }
}

void Markers::add(Marker marker) {
    markers_.push_back(std::move(marker));
    file(markers_.size() - 1);
}

void Markers::replace(std::size_t index, Marker marker) {
    Bucket& from = bucket_of(markers_[index]);
    if (&from != &bucket_of(marker))
        from.erase(std::ranges::lower_bound(from, index, {}, &Entry::index));
    markers_[index] = std::move(marker);
    file(index);
}

void Markers::remove_last() {
    bucket_of(markers_.back()).pop_back();
    markers_.pop_back();
}

std::size_t Markers::remove_if(const MarkerMatcher& matcher) {
    const std::size_t removed = std::erase_if(markers_, std::cref(matcher));
    if (removed == 0) return 0;
    for (Bucket& bucket : buckets_) bucket.clear();
    for (std::size_t index = 0; index < markers_.size(); ++index) file(index);
    return removed;
}

void Markers::give_role(std::size_t index, Role role) {
    Marker& marker = markers_[index];
    marker.role = role;
    if (marker.serial == 0) marker.serial = ++last_serial_;
    had_roles_[bucket_at(marker.transform.position)] = true;
}

bool Markers::has_role_in(Point cell, std::uint32_t other_than) const {
    const std::size_t bucket = bucket_at(center_of(cell));
    const auto counts = [&](const Entry& entry) {
        const Marker& marker = markers_[entry.index];
        return marker.role != Role::none && marker.serial != other_than && marker.cell() == cell;
    };
    return had_roles_[bucket] && (std::ranges::any_of(buckets_[bucket], counts) ||
                                  std::ranges::any_of(buckets_.back(), counts));
}

template <typename Visit>
void Markers::for_each_near(Box box, Visit visit) const {
    const Vec2 margin{largest_in_buckets_, largest_in_buckets_};
    const Rect near = buckets_under(Box::at(box.origin() - margin, box.size() + margin * 2));
    for (std::int32_t y = near.y; y < near.bottom(); ++y) {
        for (std::int32_t x = near.x; x < near.right(); ++x)
            std::ranges::for_each(buckets_[y * bucket_count_.width + x], visit);
    }
    std::ranges::for_each(buckets_.back(), visit);
}

std::vector<std::size_t> Markers::in_circle(Vec2 centre, double radius,
                                            const MarkerMatcher& matcher) const {
    std::vector<std::size_t> found;
    for_each_near(box_around(centre, radius), [&](const Entry& entry) {
        if (entry.touches(centre, radius) && matcher(markers_[entry.index]))
            found.push_back(entry.index);
    });
    std::ranges::sort(found);
    return found;
}

std::size_t Markers::count_in_circle(Vec2 centre, double radius,
                                     const MarkerMatcher& matcher) const {
    std::size_t count = 0;
    for_each_near(box_around(centre, radius), [&](const Entry& entry) {
        if (entry.touches(centre, radius) && matcher(markers_[entry.index])) ++count;
    });
    return count;
}

std::vector<std::size_t> Markers::in_box(Box box, const MarkerMatcher& matcher) const {
    std::vector<std::size_t> found;
    for_each_near(box, [&](const Entry& entry) {
        const Box own = box_around(entry.position, entry.radius);
        if (own.x <= box.right() && box.x <= own.right() && own.y <= box.bottom() &&
            box.y <= own.bottom() && matcher(markers_[entry.index]))
            found.push_back(entry.index);
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace tileloom::rules
