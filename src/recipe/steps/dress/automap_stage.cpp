#include "steps/dress/automap_stage.hpp"

#include <algorithm>
#include <cmath>

namespace tileloom::recipe {
namespace {

/// An object of a rule, and the marker that stands for each of its copies.
struct RuleObject {
    std::string layer;
    MapObject look;  ///< As `look_of` gives it.
    std::uint16_t label = 0;
    rules::Marker marker;
};

/// What all copies of a rule's object have in common, besides their tile.
MapObject look_of(MapObject object) {
    object.shape.position = {};
    object.properties = with_values_changed(object.properties, [](PropertyValue& value) {
        if (std::holds_alternative<ObjectRef>(value)) value = ObjectRef{};
    });
    return object;
}

Vec2 middle_of(const Shape& shape) {
    const Box box = shape.bounds();
    return box.origin() + box.size() * 0.5;
}

std::string type_of_object(const MapObject& object) {
    if (!object.class_name.empty()) return object.class_name;
    return object.name.empty() ? std::string(scenery_type) : object.name;
}

RuleObject read_rule_object(const Step& step, const detail::Repertoire::Object& output) {
    Scope& scope = step.scope;
    RuleObject made{output.layer, look_of(*output.object)};
    const MapObject& look = made.look;
    if (!look.tile.empty()) {
        const auto tileset = scope.palette.add(output.tileset);
        if (tileset)
            made.label = scope.palette.label_of(
                *Tile::pack(look.tile.id(), *tileset, look.tile.orientation()));
    }
    made.marker = {.type = type_of_object(look), .transform = {.heading = look.shape.rotation}};
    if (!look.name.empty() && !look.class_name.empty()) made.marker.properties["name"] = look.name;
    PieceObject extra{.type = made.marker.type, .object = look, .label = made.label};
    extra.object.shape.position = Vec2{} - middle_of(look.shape);
    for (const Property& property : look.properties) {
        const auto attribute = attribute_of(property.value);
        if (!attribute) continue;
        made.marker.properties[property.name] = *attribute;
        if (property.type_name.empty() && !std::holds_alternative<FileRef>(property.value))
            extra.object.properties.erase(property.name);
    }
    auto& layers = scope.piece_object_layers;
    const PieceObjectLayer own{output.layer};
    extra.layer = static_cast<std::size_t>(std::ranges::find(layers, own) - layers.begin());
    if (extra.layer == layers.size()) layers.push_back(own);
    made.marker.properties[std::string(piece_object_key)] =
        std::int64_t{std::ssize(scope.piece_objects)};
    scope.piece_objects.push_back(std::move(extra));
    scope.declare(made.marker.type, Name::Kind::marker, step["dress"].node().where());
    return made;
}

class AutomapWork {
public:
    AutomapWork(std::shared_ptr<const Dressing> dressing, std::vector<RuleObject> objects)
        : dressing_(std::move(dressing)), objects_(std::move(objects)) {}

    Result<std::uint64_t> operator()(rules::Board& board, std::uint64_t /*seed*/,
                                     const Job& job) const {
        const Rect cells = intersection(grown(board.focus(), dressing_->reach), board.area());
        auto map = dressing_->undressed(board, cells);
        const auto report =
            map ? dress(*map, dressing_->rules, dressing_->options(board.seed(), cells.origin()),
                        {.executor = job.executor, .stop = job.stop})
                : map.error();
        if (!report) return report.error();
        for (const Layer& layer : map->layers()) {
            const auto link =
                std::ranges::find(dressing_->links, layer.name, &Dressing::Link::name);
            if (layer.tiles())
                read_tiles(*layer.tiles(), cells, board.focus(), board[link->labels]);
        }
        add_markers(*map, cells, board);
        std::uint64_t matches = 0;
        for (const std::uint64_t count : report->matches) matches += count;
        return matches;
    }

private:
    void read_tiles(const TileLayer& tiles, Rect cells, Rect focus,
                    rules::Raster<std::uint16_t>& labels) const {
        std::vector<Tile> row(focus.width);
        for (std::int32_t y = focus.y; y < focus.bottom(); ++y) {
            tiles.read({focus.x - cells.x, y - cells.y, focus.width, 1}, row);
            std::uint16_t* label = &labels[{focus.x, y}];
            for (const Tile tile : row) {
                if (tile != dressing_->tiles[*label]) *label = dressing_->label_of(tile);
                ++label;
            }
        }
    }

    const RuleObject* original_of(const Layer& layer, const MapObject& object) const {
        const MapObject look = look_of(object);
        const std::uint16_t label = dressing_->label_of(object.tile);
        const auto found = std::ranges::find_if(objects_, [&](const RuleObject& own) {
            return own.label == label && own.look.shape == look.shape && own.layer == layer.name &&
                   own.look.name == look.name && own.look.class_name == look.class_name &&
                   own.look.visible == look.visible && own.look.opacity == look.opacity &&
                   own.look.text == look.text && own.look.properties == look.properties;
        });
        return found == objects_.end() ? nullptr : &*found;
    }

    /// An object may hang over the edge of a finite map, but its marker must lie on it.
    Vec2 position_of(const MapObject& object, Rect cells, Vec2 cell_size) const {
        // To a 65,536th of a cell, so that rounding cannot tell windows apart.
        constexpr double parts = 65'536;
        const Vec2 exact = middle_of(object.shape) / cell_size * parts;
        const Vec2 middle =
            Vec2{std::round(exact.x), std::round(exact.y)} * (1 / parts) + to_vec2(cells.origin());
        const Point cell = floor_to_point(middle);
        if (cells.contains(cell) || dressing_->is_endless) return middle;
        return rules::center_of({std::clamp(cell.x, cells.x, cells.x + cells.width - 1),
                                 std::clamp(cell.y, cells.y, cells.y + cells.height - 1)});
    }

    void add_markers(const Map& map, Rect cells, rules::Board& board) const {
        const Vec2 cell_size = to_vec2(map.projection().logical_cell_size());
        std::vector<std::pair<const MapObject*, const RuleObject*>> copies;
        std::map<std::uint32_t, const MapObject*> by_id;
        for (const Layer& layer : map.layers()) {
            if (!layer.objects()) continue;
            for (const MapObject& object : layer.objects()->objects) {
                copies.emplace_back(&object, original_of(layer, object));
                by_id[object.id] = &object;
            }
        }
        for (const auto& [object, original] : copies) {
            if (!original) continue;
            rules::Marker marker = original->marker;
            marker.transform.position = position_of(*object, cells, cell_size);
            if (!board.focus().contains(marker.cell())) continue;
            for (const Property& property : object->properties) {
                const auto* reference = std::get_if<ObjectRef>(&property.value);
                const auto target = reference ? by_id.find(reference->id) : by_id.end();
                if (target == by_id.end()) continue;
                marker.properties[property.name] =
                    entity_id(type_of_object(*target->second),
                              floor_to_point(position_of(*target->second, cells, cell_size)));
            }
            board.markers.add(std::move(marker));
        }
    }

    std::shared_ptr<const Dressing> dressing_;
    std::vector<RuleObject> objects_;
};

}  // namespace

rules::Stage automap_stage(const Step& step, std::shared_ptr<const Dressing> dressing,
                           const detail::Repertoire& repertoire) {
    std::vector<RuleObject> objects;
    objects.reserve(repertoire.objects.size());
    for (const detail::Repertoire::Object& output : repertoire.objects)
        objects.push_back(read_rule_object(step, output));
    rules::Access access{.reach = dressing->reach};
    for (const Dressing::Link& link : dressing->links) access.writes.emplace_back(link.labels);
    access.reads = access.writes;
    if (!objects.empty()) access.writes.push_back(rules::the_markers);
    return {step.name, std::move(access), AutomapWork(std::move(dressing), std::move(objects))};
}

}  // namespace tileloom::recipe
