#include <tileloom/map/object_query.hpp>

#include <algorithm>

namespace tileloom {
namespace {

/// A point or a line counts where it lies; anything wider must overlap.
bool reaches_into(Box box, Box area) {
    const auto along = [](double from, double to, double low, double high) {
        return low < high && from < high && (to > low || from >= low);
    };
    return along(box.x, box.right(), area.x, area.right()) &&
           along(box.y, box.bottom(), area.y, area.bottom());
}

std::optional<double> number_in(const PropertyValue& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    return {};
}

bool same_value(const PropertyValue& a, const PropertyValue& b) {
    if (a.index() == b.index()) return a == b;
    return number_in(a) && number_in(a) == number_in(b);
}

template <typename Test>
const MapObject* first_object(const Map& map, Test test) {
    for (const Layer& layer : map.layers()) {
        if (!layer.objects()) continue;
        const auto found = std::ranges::find_if(layer.objects()->objects, test);
        if (found != layer.objects()->objects.end()) return &*found;
    }
    return nullptr;
}

}  // namespace

bool ObjectQuery::matches(const MapObject& object) const {
    if (name && object.name != *name) return false;
    if (class_name && object.class_name != *class_name) return false;
    if (kind && object.shape.kind != *kind) return false;
    const auto fits = [&](const Property& held) {
        return (!property || held.name == *property) && (!value || same_value(held.value, *value));
    };
    if ((property || value) && std::ranges::none_of(object.properties, fits)) return false;
    return !area || reaches_into(object.shape.bounds(), *area);
}

std::vector<const MapObject*> find_objects(const ObjectLayer& layer, const ObjectQuery& query) {
    std::vector<const MapObject*> found;
    for (const MapObject& object : layer.objects) {
        if (query.matches(object)) found.push_back(&object);
    }
    return found;
}

std::vector<const MapObject*> find_objects(const Map& map, const ObjectQuery& query) {
    std::vector<const MapObject*> found;
    for (const Layer& layer : map.layers()) {
        if (!layer.objects()) continue;
        const auto more = find_objects(*layer.objects(), query);
        found.insert(found.end(), more.begin(), more.end());
    }
    return found;
}

const MapObject* find_object(const Map& map, std::uint32_t id) {
    return first_object(map, [&](const MapObject& object) { return id != 0 && object.id == id; });
}

const MapObject* find_object(const Map& map, std::string_view name) {
    return first_object(map, [&](const MapObject& object) { return object.name == name; });
}

ObjectIndex::ObjectIndex(std::vector<const MapObject*> objects) : objects_(std::move(objects)) {
    nodes_.reserve(objects_.size());
    for (const MapObject* object : objects_)
        nodes_.push_back({.own = object->shape.bounds(), .object = nodes_.size()});
    build(0, nodes_.size());
}

void ObjectIndex::build(std::size_t first, std::size_t last) {
    if (first == last) return;
    const std::span<Node> range = std::span(nodes_).subspan(first, last - first);
    Box all = range.front().own;
    for (const Node& node : range) all = enclosing(all, node.own);

    const std::size_t middle = (first + last) / 2;
    std::ranges::nth_element(range, range.begin() + (middle - first), {}, [&](const Node& node) {
        return all.width > all.height ? node.own.x : node.own.y;
    });
    // A pixel to spare, so that neither rounding nor a point on the far edge is missed.
    nodes_[middle].subtree = Box::at(all.origin(), all.size() + Vec2{1, 1});
    build(first, middle);
    build(middle + 1, last);
}

void ObjectIndex::collect(std::size_t first, std::size_t last, Box area,
                          std::vector<std::size_t>& found) const {
    const std::size_t middle = (first + last) / 2;
    if (first == last || !reaches_into(nodes_[middle].subtree, area)) return;
    if (reaches_into(nodes_[middle].own, area)) found.push_back(nodes_[middle].object);
    collect(first, middle, area, found);
    collect(middle + 1, last, area, found);
}

std::vector<const MapObject*> ObjectIndex::find(const ObjectQuery& query) const {
    std::vector<const MapObject*> found;
    if (query.area) {
        std::vector<std::size_t> near;
        collect(0, nodes_.size(), *query.area, near);
        std::ranges::sort(near);
        found.reserve(near.size());
        for (const std::size_t index : near) found.push_back(objects_[index]);
    } else {
        found = objects_;
    }
    std::erase_if(found, [&](const MapObject* object) { return !query.matches(*object); });
    return found;
}

}  // namespace tileloom
