#include <algorithm>
#include <unordered_map>

#include <tileloom/map/object_query.hpp>
#include <tileloom/map/object_refs.hpp>

#include "tiled/read/missing_art.hpp"
#include "tiled/read/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

MapSettings read_settings(Fields& root) {
    root.require({"tilewidth", "tileheight"});
    MapSettings settings{.infinite = root.flag("infinite")};
    if (!settings.infinite) root.require({"width", "height"});
    settings.size = {root.integer("width", 0, 0), root.integer("height", 0, 0)};

    Projection& grid = settings.projection;
    grid.kind = static_cast<GridKind>(root.choice("orientation", orientations));
    grid.cell_size = {root.integer("tilewidth"), root.integer("tileheight")};
    grid.stagger_columns = root.choice("staggeraxis", stagger_axes) == 1;
    grid.stagger_even = root.choice("staggerindex", stagger_indices) == 1;
    grid.hex_side = root.integer("hexsidelength");
    grid.skew = {root.integer("skewx"), root.integer("skewy")};
    if (grid.kind == GridKind::isometric) {
        const std::int64_t half_width =
            std::int64_t{settings.size.height} * grid.cell_size.width / 2;
        grid.origin.x = static_cast<double>(half_width);
    }
    return settings;
}

LayerStyle read_style(Fields& fields) {
    return {.visible = fields.flag("visible", true),
            .opacity = std::clamp(fields.number("opacity", 1), 0.0, 1.0),
            .offset = {fields.number("offsetx"), fields.number("offsety")},
            .tint = fields.color("tintcolor").value_or(white),
            .parallax = {fields.number("parallaxx", 1), fields.number("parallaxy", 1)},
            .blend = static_cast<BlendMode>(fields.choice("mode", blend_modes))};
}

std::uint32_t highest_layer_id(Fields parent) {
    std::uint32_t highest = 0;
    for (const json::Value& entry : parent.array("layers")) {
        Fields layer = parent.nested(entry);
        highest = std::max<std::uint32_t>(highest, layer.integer("id", 0, 0));
        highest = std::max(highest, highest_layer_id(layer));
    }
    return highest;
}

/// Takes out a property that stands for a field of the model.
template <typename T>
T take_field(Properties& properties, std::string_view name, T fallback) {
    const auto value = properties.get<T>(name);
    if (value) properties.erase(name);
    return value.value_or(std::move(fallback));
}

/// Tiled refers to an object by number. This gives each reference its target's `source_id` too.
void add_source_ids_to_references(Map& map) {
    std::unordered_map<std::uint32_t, std::string> ids;
    for (const MapObject* object : find_objects(map)) {
        if (object->id != 0 && !object->source_id.empty())
            ids.emplace(object->id, object->source_id);
    }
    if (ids.empty()) return;
    const auto name_target = [&](ObjectRef& reference) {
        if (const auto target = ids.find(reference.id); target != ids.end())
            reference.source_id = target->second;
    };
    change_references(map.properties, name_target);
    for (const Layer& listed : map.layers()) {
        Layer& layer = *map.find_layer(listed.id());
        change_references(layer.properties, name_target);
        if (!layer.objects()) continue;
        for (MapObject& object : layer.objects()->objects)
            change_references(object.properties, name_target);
    }
}

class MapReader {
public:
    MapReader(Map& map, Reading& reading)
        : map_(map),
          reading_(reading),
          tilesets_(map, reading),
          gids_(map.tilesets()),
          objects_(reading, tilesets_, gids_) {}

    void read_whole(Fields& root) {
        map_.class_name = root.text("class");
        map_.background = root.color("backgroundcolor");
        map_.render_order = static_cast<RenderOrder>(root.choice("renderorder", render_orders));
        map_.parallax_origin = {root.number("parallaxoriginx"), root.number("parallaxoriginy")};
        map_.properties = read_classed_properties(root, ClassUse::map, reading_);
        map_.source_id = take_field<std::string>(map_.properties, source_id_property, {});
        map_.place.depth =
            static_cast<std::int32_t>(take_field<std::int64_t>(map_.properties, depth_property, 0));
        for (const json::Value& entry : root.array("tilesets"))
            tilesets_.add(root.nested(entry), gids_);
        last_id_ = highest_layer_id(root);
        read_layers(root, nullptr);
        add_source_ids_to_references(map_);
        report_missing_art(map_, reading_.loading);
        finish(root);
    }

    void read_tileset_file(Fields& root) {
        tilesets_.add(root, gids_);
        for (const auto& tileset : map_.tilesets()) refuse_missing_art(*tileset, reading_.loading);
        const json::Value nothing = json::Object();
        Fields no_map = root.nested(nothing);
        finish(no_map);
    }

    void read_template_file(Fields& root) {
        root.require({"object"});
        if (const auto tileset = root.object("tileset")) tilesets_.add(*tileset, gids_);
        if (const auto object = root.object("object"))
            (*map_.add_object_layer({"template"}))->objects()->objects = {objects_.read(*object)};
        report_missing_art(map_, reading_.loading);
        finish(root);
    }

private:
    void finish(Fields& root) {
        MapNotes notes;
        notes.path = root.source().file();
        notes.tilesets = tilesets_.uses();
        if (const Project* project = reading_.project()) {
            notes.declared_types = project->declared_types();
            notes.project_reach = project->reach;
            notes.project_rules = project->automapping_rules;
        }
        map_.name = to_utf8(path_from_utf8(notes.path).stem());
        root.take("type");
        map_.notes = notes_of(root, std::move(notes));
    }

    void read_layers(Fields& parent, const Layer* group) {
        for (const json::Value& entry : parent.array("layers")) {
            if (parent.failed()) return;
            read_layer(parent.nested(entry), group);
        }
    }

    void read_layer(Fields fields, const Layer* group) {
        NewLayer place{fields.text("name"), group,
                       static_cast<std::uint32_t>(fields.integer("id"))};
        // Old files have no ids, and merged ones repeat them.
        if (place.id == 0 || map_.find_layer(place.id) != nullptr) place.id = ++last_id_;
        Properties properties = read_classed_properties(fields, ClassUse::layer, reading_);
        LayerStyle style = read_style(fields);
        style.parallax_scale = take_field(properties, parallax_scale_property, 1.0);
        LayerNotes notes;

        fields.require({"type"});
        const auto added = [&] {
            switch (
                fields.choice("type", words("tilelayer", "objectgroup", "imagelayer", "group"))) {
                case 0: return add_tiles(place, fields, notes);
                case 1: return add_objects(place, fields);
                case 2: return add_image(place, fields, style);
                default: return add_group(place, fields, properties);
            }
        }();
        if (!fields.check({}, added)) return;
        for (const std::string_view always_zero : {"x", "y"}) {
            if (Fields(fields).number(always_zero) == 0) fields.take(always_zero);
        }
        Layer& layer = **added;
        layer.class_name = fields.text("class");
        layer.style = style;
        layer.properties = std::move(properties);
        layer.notes = notes_of(fields, std::move(notes));
    }

    Result<Layer*> add_tiles(const NewLayer& place, Fields& fields, LayerNotes& notes) {
        constexpr std::int32_t farthest = 1 << 30;
        notes.declared_size = {fields.integer("width", map_.size().width, 0, farthest),
                               fields.integer("height", map_.size().height, 0, farthest)};
        Rect area = Rect::at({fields.integer("x", 0, -farthest, farthest),
                              fields.integer("y", 0, -farthest, farthest)},
                             notes.declared_size);
        const Point start{fields.integer("startx", 0, -farthest, farthest),
                          fields.integer("starty", 0, -farthest, farthest)};
        const bool has_chunks = !fields.array("chunks").empty();
        if (!has_chunks && start != Point{}) area = Rect::at(start, area.size());
        TileLayerSettings settings;
        if (!map_.settings().infinite && !has_chunks) settings.bounds = area;
        auto layer = map_.add_tile_layer(place, settings);
        if (layer) read_cells(fields, area, gids_, **layer, notes, reading_);
        return layer;
    }

    Result<Layer*> add_objects(const NewLayer& place, Fields& fields) {
        auto layer = map_.add_object_layer(place);
        if (!layer) return layer;
        *(*layer)->objects() = {
            objects_.read_all(fields),
            static_cast<ObjectLayer::DrawOrder>(fields.choice("draworder", draw_orders))};
        return layer;
    }

    Result<Layer*> add_image(const NewLayer& place, Fields& fields, LayerStyle& style) {
        // Before Tiled 0.15, x and y were the offset.
        const Vec2 old_offset{fields.number("x"), fields.number("y")};
        if (style.offset == Vec2{}) style.offset = old_offset;
        auto layer = map_.add_image_layer(place);
        if (!layer) return layer;
        std::optional<ImageSource> image = read_image(fields, reading_);
        // As in Tiled, a missing picture takes no room on the canvas.
        if (failure_of(image)) image->size = {};
        *(*layer)->image() = {std::move(image), fields.flag("repeatx"), fields.flag("repeaty")};
        return layer;
    }

    Result<Layer*> add_group(const NewLayer& place, Fields& fields, Properties& properties) {
        auto values = fields.array("layers").empty() ? unpack_values(properties) : std::nullopt;
        auto layer = values ? map_.add_value_layer(place) : map_.add_group(place);
        if (layer && values) *(*layer)->values() = *std::move(values);
        if (layer) read_layers(fields, *layer);
        return layer;
    }

    Map& map_;
    Reading& reading_;
    MapTilesets tilesets_;
    GidTable gids_;
    ObjectReader objects_;
    std::uint32_t last_id_ = 0;
};

}  // namespace

std::optional<Map> read_map(Fields& root, Reading& reading) {
    reading.start_document(root);
    auto map = Map::create(read_settings(root));
    root.check({}, map);
    if (!root.failed()) MapReader(*map, reading).read_whole(root);
    if (root.failed()) return {};
    return *std::move(map);
}

std::optional<Map> read_part_as_map(Fields& root, Reading& reading) {
    reading.start_document(root);
    Map map = *Map::create({.size = {1, 1}});
    if (kind_of(root.value()) == "tileset") {
        MapReader(map, reading).read_tileset_file(root);
    } else {
        MapReader(map, reading).read_template_file(root);
    }
    if (root.failed()) return {};
    return map;
}

}  // namespace tileloom::formats::tiled
