#include <algorithm>
#include <type_traits>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/map.hpp>

#include "steps/pieces.hpp"

namespace tileloom::recipe {
namespace {

/// By the even-odd rule.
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

/// Properties of other types have no counterpart on a marker.
rules::Attributes attributes_of_object(const MapObject& object) {
    rules::Attributes attributes;
    if (!object.name.empty() && !object.class_name.empty()) attributes["name"] = object.name;
    for (const Property& property : object.properties) {
        std::visit(
            [&]<typename T>(const T& value) {
                if constexpr (std::is_same_v<T, FileRef>) {
                    attributes[property.name] = value.path;
                } else if constexpr (std::is_constructible_v<rules::Attribute, T>) {
                    attributes[property.name] = value;
                }
            },
            property.value);
    }
    return attributes;
}

class TiledPieceReader {
public:
    TiledPieceReader(const Map& map, const Value& path, const Step& step)
        : map_(map),
          path_(path),
          step_(step),
          scope_(step.scope),
          bounds_(Rect::at({}, map.size())),
          cell_size_(to_vec2(map.projection().logical_cell_size())),
          drawn_(map.size()) {
        piece_.stamp.size = map.size();
    }

    Piece read() {
        for (const Layer& layer : map_.layers()) {
            if (layer.tiles()) read_tiles(layer);
            if (!layer.objects()) continue;
            for (const MapObject& object : layer.objects()->objects) read_object(layer, object);
        }
        for (const Point cell : CellsIn(map_.size())) {
            if (drawn_[cell] != 0) piece_.drawn.push_back(cell);
        }
        return std::move(piece_);
    }

private:
    void read_tiles(const Layer& layer) {
        const std::uint64_t count = layer.tiles()->tile_count();
        if (count == 0 || !afford_entries(step_, 4 * count)) return;
        const rules::Labels labels = scope_.layer(layer.name, path_.node().where());
        layer.tiles()->for_each_tile(bounds_, [&](Point cell, Tile tile) {
            piece_.stamp.labels.push_back({cell, labels, {{label_of(tile), 1}}});
            drawn_[cell] = 1;
        });
    }

    std::uint16_t label_of(Tile tile) {
        const auto [known, is_new] = tilesets_.try_emplace(tile.tileset());
        if (is_new) {
            const auto added = scope_.palette.add(map_.tilesets()[tile.tileset()]);
            if (added) known->second = *added;
            if (!added) scope_.fail(path_.node().where(), added.error());
        }
        if (!known->second) return 0;
        return scope_.palette.label_of(*Tile::pack(tile.id(), *known->second, tile.orientation()));
    }

    void read_object(const Layer& layer, const MapObject& object) {
        const std::string& name = object.class_name.empty() ? object.name : object.class_name;
        const Box box = object.shape.bounds();
        const Vec2 centre = (box.origin() + box.size() * 0.5) / cell_size_;
        if (name.empty()) {
            refuse(object, " has no class", "give it the name of a tag or a marker as its class");
        } else if (layer.name == "tags") {
            read_tag(name, object.shape, floor_to_point(centre));
        } else if (!bounds_.contains(floor_to_point(centre))) {
            refuse(object, " lies outside the map", "move it, or make the map larger");
        } else {
            scope_.new_marker(name, path_.node().where());
            const bool is_round = object.shape.kind == ShapeKind::ellipse;
            piece_.stamp.markers.push_back(
                {.type = name,
                 .transform = {centre, object.shape.rotation},
                 .radius = is_round ? object.shape.size.x / cell_size_.x / 2 : 0,
                 .properties = attributes_of_object(object)});
        }
    }

    /// A shape takes the cells whose centres it holds, or else the one under its own centre.
    void read_tag(std::string_view name, const Shape& shape, Point middle) {
        constexpr std::string_view negation = "not ";
        const bool value = !name.starts_with(negation);
        if (!value) name.remove_prefix(negation.size());
        const rules::Tag tag = scope_.new_tag(name, path_.node().where());

        auto& tags = piece_.stamp.tags;
        const std::size_t before = tags.size();
        const std::vector<Vec2> outline = shape.outline();
        const Box box = shape.bounds();
        const Rect near = intersection(
            enclosing_rect(Box::at(box.origin() / cell_size_, box.size() / cell_size_)), bounds_);
        if (!afford_entries(step_, near.size().area())) return;
        for (const Point offset : CellsIn(near.size())) {
            const Point cell = near.origin() + offset;
            if (outline_holds(outline, rules::center_of(cell) * cell_size_))
                tags.push_back({cell, tag, value});
        }
        if (tags.size() == before && bounds_.contains(middle)) tags.push_back({middle, tag, value});
    }

    void refuse(const MapObject& object, const std::string& fault, std::string remedy) const {
        path_.fail("object " + std::to_string(object.id) + " of " + in_quotes(path_.text()) + fault,
                   std::move(remedy));
    }

    const Map& map_;
    const Value& path_;
    const Step& step_;
    Scope& scope_;
    Rect bounds_;
    Vec2 cell_size_;
    Grid<std::uint8_t> drawn_;
    /// From the map's numbers to the palette's. Nothing for one that the palette refused.
    std::map<std::uint32_t, std::optional<std::uint32_t>> tilesets_;
    Piece piece_;
};

}  // namespace

Piece read_tiled_piece(const Step& step, const Value& path) {
    const Result<Map> map = step.scope.files.map(path.node(), {});
    if (!map) {
        step.scope.fail(path.node().where(), map.error());
    } else if (map->settings().infinite || map->layers().empty() ||
               map->projection().is_staggered()) {
        path.fail(in_quotes(path.text()) + " cannot be a piece of a level",
                  "draw it as a map of fixed size, with layers, on a grid that is not staggered");
    } else if (std::max(map->size().width, map->size().height) > rules::Stamp::max_side) {
        path.fail(in_quotes(path.text()) + " is " + to_string(map->size()) +
                  ", but a piece takes at most " + std::to_string(rules::Stamp::max_side) +
                  " cells a side");
    } else if (afford_entries(step, map->size().area())) {
        return TiledPieceReader(*map, path, step).read();
    }
    return {{.size = {1, 1}}};
}

}  // namespace tileloom::recipe
