#include <algorithm>

#include "tiled/inheritance.hpp"
#include "tiled/read/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

Text read_text(Fields& fields) {
    const Text plain;
    return {.text = fields.text("text"),
            .font = fields.text("fontfamily", plain.font),
            .size = fields.integer("pixelsize", plain.size),
            .color = fields.color("color").value_or(plain.color),
            .bold = fields.flag("bold"),
            .italic = fields.flag("italic"),
            .underline = fields.flag("underline"),
            .strikeout = fields.flag("strikeout"),
            .kerning = fields.flag("kerning", true),
            .wrap = fields.flag("wrap"),
            .across = static_cast<Text::Across>(fields.choice("halign", text_across)),
            .down = static_cast<Text::Down>(fields.choice("valign", text_down))};
}

void read_shape(Fields& fields, MapObject& object, ObjectNotes& notes) {
    Shape& shape = object.shape;
    shape.position = {fields.number("x"), fields.number("y")};
    shape.rotation = fields.number("rotation", shape.rotation);
    const Vec2 size{fields.number("width"), fields.number("height")};
    if (shape.size == Vec2{} || (size.x > 0 && size.y > 0)) shape.size = size;

    if (fields.flag("ellipse")) shape.kind = ShapeKind::ellipse;
    if (fields.flag("capsule")) shape.kind = ShapeKind::capsule;
    if (fields.flag("point")) shape.kind = ShapeKind::point;
    for (const std::string_view key : {"polygon", "polyline"}) {
        if (!fields.take(key)) continue;
        shape.kind = key == "polygon" ? ShapeKind::polygon : ShapeKind::polyline;
        shape.points.clear();
        for (const json::Value& entry : fields.array(key)) {
            Fields point = fields.nested(entry);
            shape.points.push_back({point.number("x"), point.number("y")});
        }
    }
    if (auto text = fields.object("text")) {
        shape.kind = ShapeKind::text;
        object.text = read_text(*text);
        notes.text = notes_of(*text);
    }
}

std::size_t bytes_of_object(const MapObject& object) {
    return bytes_in(object.properties) + object.name.size() + object.class_name.size() +
           object.shape.points.size() * sizeof(Vec2) + (object.text ? object.text->text.size() : 0);
}

void read_gid(Fields& fields, const GidTable& gids, MapObject& object) {
    const auto gid = static_cast<std::uint32_t>(fields.whole("gid", 0, 0, UINT32_MAX));
    const auto tile = gids.find(gid);
    if (!tile) {
        fields.fail("gid", gids.refusal(gid, "this object"));
        return;
    }
    if (tile->empty()) return;
    object.tile = *tile;
    object.shape.kind = ShapeKind::tile;
}

}  // namespace

std::shared_ptr<const MapObject> ObjectReader::find_template(const Fields& user,
                                                             std::string& path) {
    if (const auto known = templates_.find(path); known != templates_.end()) {
        path = known->second.path;
        return known->second.object;
    }
    const std::string as_written = path;
    auto object = std::make_shared<MapObject>();
    reading_.follow(user, "template", path, "template", [&](Fields& root) {
        root.require({"object"});
        std::optional<GidTable> gids;
        if (tilesets_) {
            gids.emplace(tilesets_->map().tilesets());
            if (const auto entry = root.object("tileset"))
                tilesets_->add_for_template(*entry, *gids);
        } else if (auto entry = root.object("tileset")) {
            read_tileset(*entry, reading_);  // No map takes it, but a fault or a cycle counts.
        }
        if (auto fields = root.object("object"))
            *object = read_over_template(*fields, gids ? &*gids : nullptr);
    });
    templates_[as_written] = {path, object};
    return object;
}

/// The position of the result is still Tiled's x and y, not the top left corner.
MapObject ObjectReader::read_over_template(Fields& fields, const GidTable* gids) {
    ObjectNotes notes;
    notes.template_path = resolve_path(fields.source(), fields.text("template"));
    if (!notes.template_path.empty())
        notes.from_template = find_template(fields, notes.template_path);
    MapObject object = notes.from_template ? *notes.from_template : MapObject{};

    object.id = static_cast<std::uint32_t>(fields.whole("id", 0, 0, UINT32_MAX));
    if (std::string name = fields.text("name"); !name.empty()) object.name = std::move(name);
    if (std::string name = read_class_or_type(fields); !name.empty()) {
        object.class_name = std::move(name);
        notes.has_own_class = true;
    }
    object.visible = fields.flag("visible", object.visible);
    object.opacity = std::clamp(fields.number("opacity", object.opacity), 0.0, 1.0);
    read_shape(fields, object, notes);
    if (gids) read_gid(fields, *gids, object);

    Properties own = read_properties(fields, reading_);
    object.source_id = own.get<std::string>(source_id_property).value_or("");
    if (!object.source_id.empty()) own.erase(source_id_property);
    for (const Property& property : own) notes.own_properties.push_back(property.name);
    std::ranges::sort(notes.own_properties);
    object.properties = overlaid(object.properties, own);
    object.notes = notes_of(fields, std::move(notes));
    return object;
}

MapObject ObjectReader::read(Fields fields) {
    MapObject object = read_over_template(fields, gids_);
    if (tilesets_) inherit_from_tile(object, tilesets_->map().tilesets());
    object.properties = with_class_defaults(std::move(object.properties), object.class_name,
                                            ClassUse::object, fields, reading_);
    if (!tilesets_) return object;
    Shape& shape = object.shape;
    shape.anchor = tiled_anchor(object, tilesets_->map());
    shape.position = shape.position - shape.anchor * shape.size;
    return object;
}

std::vector<MapObject> ObjectReader::read_all(Fields& group) {
    const auto entries = group.array("objects");
    std::vector<MapObject> objects;
    objects.reserve(entries.size());
    for (const json::Value& entry : entries) {
        if (group.failed()) break;
        const MapObject& object = objects.emplace_back(read(group.nested(entry)));
        if (object.tile.empty() && !group.nested(entry).has("template")) continue;
        if (const Status spent = reading_.loading.spend_on_copies(bytes_of_object(object)); !spent)
            group.nested(entry).fail({}, spent.error());
    }
    return objects;
}

}  // namespace tileloom::formats::tiled
