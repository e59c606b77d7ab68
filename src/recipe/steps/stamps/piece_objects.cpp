#include <algorithm>
#include <cmath>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/poses.hpp>

#include "steps/stamps/map_piece.hpp"

namespace tileloom::recipe {
namespace {

/// The most copies of a repeating image layer along each axis.
constexpr double most_repeats = 256;

/// Whether the polygon holds the point, by the even-odd rule.
bool outline_holds(const std::vector<Vec2>& outline, Vec2 point) {
    bool inside = false;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 from = outline[index];
        const Vec2 to = outline[(index + 1) % outline.size()];
        if ((from.y > point.y) == (to.y > point.y)) continue;
        if ((cross(to - from, point - from) > 0) == (to.y > from.y)) inside = !inside;
    }
    return inside;
}

std::string marker_type_of(const MapObject& object) {
    if (!object.class_name.empty()) return object.class_name;
    return object.name.empty() ? std::string(scenery_type) : object.name;
}

bool has_pictures(const Layer& layer) {
    if (!layer.effective_style().visible) return false;
    if (layer.tiles()) return layer.tiles()->tile_count() > 0;
    if (layer.image()) return layer.image()->image.has_value();
    return layer.objects() != nullptr &&
           std::ranges::any_of(layer.objects()->objects,
                               [](const auto& object) { return !object.tile.empty(); });
}

class PieceObjectReader {
public:
    PieceObjectReader(PieceSource& source, const std::map<std::uint32_t, rules::Labels>& shown_in,
                      Piece& piece)
        : source_(source),
          scope_(source.step.scope),
          shown_in_(shown_in),
          stamp_(piece.stamp),
          bounds_(Rect::at({}, piece.stamp.size)),
          cell_size_(to_vec2(source.grid.logical_cell_size())) {
        for (const Layer& layer : source.map.layers()) {
            if (has_pictures(layer)) topmost_picture_ = &layer;
            if (!layer.objects() || layer.name == "tags") continue;
            for (const MapObject& object : layer.objects()->objects)
                targets_[object.id] = {marker_type_of(object),
                                       marker_position(shape_in(layer, object))};
        }
    }

    void read() {
        for (const Layer& layer : source_.map.layers()) {
            if (const auto shown = shown_in_.find(layer.id()); shown != shown_in_.end())
                beneath_ = shown->second;
            // A streamed world has one layer of objects, where a backdrop would cover the tiles.
            if (layer.image() && !scope_.endless) read_image(layer);
            if (!layer.objects()) continue;
            const std::optional<std::size_t> own = own_layer(layer);
            for (const MapObject& object : layer.objects()->objects) {
                if (layer.name == "tags") {
                    read_tag(object, shape_in(layer, object));
                } else {
                    read_marker(layer, object, own);
                }
            }
        }
    }

private:
    Shape shape_in(const Layer& layer, const MapObject& object) const {
        Shape shape = object.shape;
        shape.position =
            shape.position + source_.grid.logical_offset(layer.effective_style().offset);
        return shape;
    }

    Vec2 centre_of(const Shape& shape) const {
        const Box box = shape.bounds();
        return (box.origin() + box.size() * 0.5) / cell_size_;
    }

    /// An object may hang over the edge, but its marker must lie in the piece.
    Vec2 marker_position(const Shape& shape) const {
        const bool stands =
            shape.kind == ShapeKind::tile && source_.grid.kind == GridKind::isometric;
        const Vec2 centre = stands ? shape.pivot() / cell_size_ : centre_of(shape);
        const Point cell = floor_to_point(centre);
        if (bounds_.contains(cell)) return centre;
        return rules::center_of(
            {std::clamp(cell.x, 0, bounds_.width - 1), std::clamp(cell.y, 0, bounds_.height - 1)});
    }

    /// The index of a layer of objects for `layer`. Nothing if the level's layer of entities will
    /// do: that one lies on top, has no style, and is drawn from the top down.
    std::optional<std::size_t> own_layer(const Layer& layer) {
        if (!has_pictures(layer)) return {};
        PieceObjectLayer own{layer.name, layer.effective_style()};
        own.style.offset = {};
        own.style.opacity = 1;
        own.draw_order =
            layer.objects() ? layer.objects()->draw_order : ObjectLayer::DrawOrder::index;
        if (&layer == topmost_picture_ && own.style == LayerStyle{} &&
            own.draw_order == ObjectLayer::DrawOrder::top_down) {
            return {};
        }
        own.beside = beneath_;
        for (const Layer& other : source_.map.layers()) {
            if (own.beside || !shown_in_.contains(other.id())) continue;
            own.beside = shown_in_.at(other.id());
            own.is_below = true;
        }
        // Two layers of one piece stay apart, since each is drawn in an order of its own.
        auto& layers = scope_.piece_object_layers;
        const auto known =
            std::find(layers.begin() + static_cast<std::ptrdiff_t>(next_layer_), layers.end(), own);
        next_layer_ = known - layers.begin() + 1;
        if (known == layers.end()) layers.push_back(own);
        return next_layer_ - 1;
    }

    void read_marker(const Layer& layer, const MapObject& object, std::optional<std::size_t> own) {
        const Shape shape = shape_in(layer, object);
        const bool is_round = shape.kind == ShapeKind::ellipse;
        rules::Marker marker{.type = marker_type_of(object),
                             .transform = {marker_position(shape), shape.rotation},
                             .radius = is_round ? shape.size.x / cell_size_.x / 2 : 0};
        if (!object.name.empty() && !object.class_name.empty())
            marker.properties["name"] = object.name;
        std::vector<Property> typed;
        for (const Property& property : object.properties) {
            const auto attribute = attribute_of(property.value);
            if (attribute) marker.properties[property.name] = *attribute;
            if (!attribute || !property.type_name.empty() ||
                std::holds_alternative<FileRef>(property.value)) {
                typed.push_back(property);
            }
        }

        PieceObject extra{
            .object = {.shape = shape, .visible = object.visible, .text = object.text}};
        extra.object.properties =
            source_.carried(Properties(std::move(typed)), [&](const ObjectRef& named) {
                const auto target = targets_.find(named.id);
                if (named.id == 0 || target == targets_.end()) return ObjectRef{0, named.source_id};
                extra.targets.push_back(target->second);
                return ObjectRef{static_cast<std::uint32_t>(extra.targets.size())};
            });
        if (!object.tile.empty()) {
            extra.object.opacity = object.opacity;
            extra.label = scope_.palette.label_of(source_.in_palette(object.tile));
            extra.layer = own;
        } else if (marker.type != scenery_type) {
            extra.object = {.shape = {ShapeKind::point, centre_of(shape) * cell_size_},
                            .properties = extra.object.properties};
            if (extra.object.properties.empty() && centre_of(shape) == marker.transform.position) {
                add_marker(std::move(marker));
                return;
            }
        }
        add_marker(std::move(marker), std::move(extra), layer);
    }

    void read_image(const Layer& layer) {
        const ImageLayer& picture = *layer.image();
        if (!picture.image) return;
        const Rect whole = Rect::at({}, picture.image->size);
        const Box crop = picture.crop.value_or(to_box(whole));
        const Rect source = intersection(enclosing_rect(crop), whole);
        const Vec2 size = to_vec2(source.size()) * picture.scale;
        const bool has_area = size.x > 0 && size.y > 0;
        if (!has_area) return;
        const std::uint16_t label = label_of_image(layer, source);
        const std::optional<std::size_t> own = own_layer(layer);

        const Box room = source_.grid.bounds(bounds_);
        Vec2 first = layer.effective_style().offset +
                     (to_vec2(source.origin()) - crop.origin()) * picture.scale;
        const auto repeat = [](double& start, double period, double low, double high) {
            start -= std::ceil((start - low) / period) * period;
            return static_cast<std::int32_t>(
                std::clamp(std::ceil((high - start) / period), 1.0, most_repeats));
        };
        const Size copies{picture.repeat_x ? repeat(first.x, size.x, room.x, room.right()) : 1,
                          picture.repeat_y ? repeat(first.y, size.y, room.y, room.bottom()) : 1};
        for (const Point copy : CellsIn(copies)) {
            const Vec2 foot = first + to_vec2(copy) * size + Vec2{0, size.y};
            const Shape shape{.kind = ShapeKind::tile,
                              .position = source_.grid.pixel_to_logical(foot) - Vec2{0, size.y},
                              .size = size,
                              .anchor = {0, 1}};
            add_marker({std::string(scenery_type), {marker_position(shape)}},
                       {.object = {.shape = shape}, .label = label, .layer = own}, layer);
        }
    }

    /// An image becomes the only tile of a tileset.
    std::uint16_t label_of_image(const Layer& layer, Rect source) {
        ImageSource image = *layer.image()->image;
        const std::string file = image.path.substr(image.path.rfind('/') + 1);
        TilesetSettings settings{.name = file.empty() ? layer.name : file,
                                 .tile_size = source.size()};
        if (source.size() != image.size) {
            settings.name += ' ' + to_string(source.origin()) + ' ' + to_string(source.size());
            settings.tiles[0].source = source;
        }
        image.notes = {};
        settings.tiles[0].image = std::move(image);
        const auto tileset = Tileset::create(std::move(settings));
        const auto index = tileset ? scope_.palette.add(*tileset) : tileset.error();
        if (!index) scope_.fail(source_.path.node().where(), index.error());
        return index ? scope_.palette.label_of(*Tile::pack(0, *index)) : 0;
    }

    void add_marker(rules::Marker marker) {
        scope_.declare(marker.type, Name::Kind::marker, source_.path.node().where());
        stamp_.markers.push_back(std::move(marker));
    }

    void add_marker(rules::Marker marker, PieceObject extra, const Layer& layer) {
        if (!afford_entries(source_.step, entries_in(extra))) return;
        const LayerStyle style = layer.effective_style();
        MapObject& object = extra.object;
        object.shape.position = object.shape.position - marker.transform.position * cell_size_;
        if (extra.label != 0 || marker.type == scenery_type) {
            object.visible = object.visible && style.visible;
            object.opacity *= style.opacity;
        }
        extra.type = marker.type;
        extra.cell = marker.cell();
        marker.properties[std::string(piece_object_key)] =
            std::int64_t{std::ssize(scope_.piece_objects)};
        scope_.piece_objects.push_back(std::move(extra));
        add_marker(std::move(marker));
    }

    /// A shape takes the cells whose centres it holds, or else the one under its own centre.
    void read_tag(const MapObject& object, const Shape& shape) {
        std::string_view name = object.class_name.empty() ? object.name : object.class_name;
        if (name.empty()) {
            source_.path.fail("object " + std::to_string(object.id) + " of " +
                                  in_quotes(source_.path.text()) + " has no class",
                              "give it the name of a tag as its class");
            return;
        }
        constexpr std::string_view negation = "not ";
        const bool value = !name.starts_with(negation);
        if (!value) name.remove_prefix(negation.size());
        const rules::Tag tag = scope_.new_tag(name, source_.path.node().where());

        auto& tags = stamp_.tags;
        const std::size_t before = tags.size();
        const std::vector<Vec2> outline = shape.outline();
        const Box box = shape.bounds();
        const Rect near = intersection(
            enclosing_rect(Box::at(box.origin() / cell_size_, box.size() / cell_size_)), bounds_);
        if (!afford_entries(source_.step, near.size().area())) return;
        for (const Point cell : CellsIn(near)) {
            if (outline_holds(outline, rules::center_of(cell) * cell_size_))
                tags.push_back({cell, tag, value});
        }
        const Point middle = floor_to_point(centre_of(shape));
        if (tags.size() == before && bounds_.contains(middle)) tags.push_back({middle, tag, value});
    }

    PieceSource& source_;
    Scope& scope_;
    const std::map<std::uint32_t, rules::Labels>& shown_in_;
    rules::Stamp& stamp_;
    Rect bounds_;
    Vec2 cell_size_;
    std::map<std::uint32_t, PieceObject::Target> targets_;  ///< By the id of an object.
    const Layer* topmost_picture_ = nullptr;
    std::optional<rules::Labels> beneath_;  ///< The last tile layer so far.
    std::size_t next_layer_ = 0;            ///< An index into the scope's layers of objects.
};

/// Turns a picture about its marker. Mirroring flips the tile, since a shape can only turn.
void pose_picture(PieceObject& extra, std::int32_t pose, Palette& palette) {
    const Sprite sprite = palette.sprites()[extra.label - 1];
    const Tileset& tileset = *palette.tilesets()[sprite.tileset];
    Shape& shape = extra.object.shape;
    const Size picture = tileset.picture(sprite.sheet_id).source.size();
    const Vec2 scale = picture.empty() ? Vec2{1, 1} : shape.size / to_vec2(picture);
    const Vec2 middle = shape.size * 0.5 + to_vec2(tileset.settings().draw_offset) * scale;

    const Orientation turn = orientation_of(pose);
    const Vec2 wanted = posed_vector(shape.placement().apply(middle), turn);
    shape.rotation =
        std::fmod((turn.mirrors() ? -shape.rotation : shape.rotation) + 90 * (pose % 4), 360) + 0.0;
    shape.position = shape.position + wanted - shape.placement().apply(middle);
    if (turn.mirrors()) {
        extra.label = palette.label_of(*Tile::pack(sprite.sheet_id, sprite.tileset,
                                                   sprite.orientation.then({.flip_x = true})));
    }
}

}  // namespace

std::optional<std::uint32_t> PieceSource::palette_index(std::uint32_t tileset) {
    const auto [known, is_new] = tilesets_.try_emplace(tileset);
    if (is_new) {
        const auto added = step.scope.palette.add(map.tilesets()[tileset]);
        if (added) known->second = *added;
        if (!added) step.scope.fail(path.node().where(), added.error());
    }
    return known->second;
}

Tile PieceSource::in_palette(Tile tile) {
    const auto index = palette_index(tile.tileset());
    if (!index || !step.scope.palette.tilesets()[*index]->contains(tile.id())) return {};
    return *Tile::pack(tile.id(), *index, tile.orientation());
}

Properties PieceSource::carried(const Properties& properties,
                                const std::function<ObjectRef(const ObjectRef&)>& refer) {
    return with_values_changed(properties, [&](PropertyValue& value) {
        if (auto* object = std::get_if<ObjectRef>(&value))
            *object = refer ? refer(*object) : ObjectRef{};
        auto* tile = std::get_if<TileRef>(&value);
        const auto own = tile ? map.tilesets().index_of(tile->tileset) : std::nullopt;
        if (const auto index = own ? palette_index(*own) : std::nullopt)
            tile->tileset = step.scope.palette.tilesets()[*index]->name();
    });
}

void read_piece_objects(PieceSource& source, const std::map<std::uint32_t, rules::Labels>& shown_in,
                        Piece& piece) {
    PieceObjectReader(source, shown_in, piece).read();
}

void pose_piece_objects(const Step& step, const Piece& piece, std::int32_t pose, bool upright,
                        rules::Stamp& stamp) {
    std::vector<PieceObject>& objects = step.scope.piece_objects;
    const Orientation turn = orientation_of(pose);
    const Size size = piece.stamp.size;
    for (rules::Marker& marker : stamp.markers) {
        const auto index = piece_object_of(marker, objects.size());
        if (!index || !afford_entries(step, entries_in(objects[*index]))) continue;
        PieceObject extra = objects[*index];
        extra.cell = marker.cell();
        for (PieceObject::Target& target : extra.targets) {
            target.position = posed_vector(target.position - to_vec2(size) * 0.5, turn) +
                              to_vec2(stamp.size) * 0.5;
        }
        extra.object.properties =
            with_values_changed(extra.object.properties, [&](PropertyValue& value) {
                if (auto* cell = std::get_if<Point>(&value)) *cell = turn.apply(*cell, size);
            });
        if (extra.label == 0 && extra.object.shape.kind != ShapeKind::text) {
            extra.object.shape = transformed(
                extra.object.shape, {posed_vector({1, 0}, turn), posed_vector({0, 1}, turn)});
        } else if (extra.label != 0 && !upright && piece.grid.kind == GridKind::orthogonal) {
            pose_picture(extra, pose, step.scope.palette);
        }
        marker.properties[std::string(piece_object_key)] = std::int64_t{std::ssize(objects)};
        objects.push_back(std::move(extra));
    }
}

}  // namespace tileloom::recipe
