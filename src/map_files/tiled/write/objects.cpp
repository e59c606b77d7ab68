#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/inheritance.hpp"
#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

/// The shortest number that gives `corner` when `shift` is taken from it: the one that was read.
double as_authored(double corner, double shift) {
    const double sum = corner + shift;
    if (shift == 0 || sum == std::trunc(sum)) return sum;
    for (int digits = 1; digits < 17; ++digits) {
        const auto shorter = json::number_in(fmt::format("{:.{}g}", sum, digits));
        if (shorter && *shorter - shift == corner) return *shorter;
    }
    return sum;
}

Vec2 tiled_position(const MapObject& object, const Map* map) {
    const Shape& shape = object.shape;
    const Vec2 shift = (map ? tiled_anchor(object, *map) : Vec2{}) * shape.size;
    if (shift == shape.anchor * shape.size)
        return {as_authored(shape.position.x, shift.x), as_authored(shape.position.y, shift.y)};
    const Vec2 from_pivot = shape.placement().apply(shift) - shape.pivot();
    const bool upright = shape.kind == ShapeKind::tile || shape.kind == ShapeKind::text;
    return shape.pivot() +
           (upright && map != nullptr ? map->projection().logical_offset(from_pivot) : from_pivot);
}

json::Object write_text(const Text& text, Entry entry) {
    const Text plain;
    entry.set_unless(text.font == plain.font, "fontfamily", text.font);
    entry.set_unless(text.size == plain.size, "pixelsize", text.size);
    entry.set_unless(!text.wrap, "wrap", text.wrap);
    entry.set_unless(text.color == plain.color, "color", spell_color(text.color));
    entry.set_unless(!text.bold, "bold", text.bold);
    entry.set_unless(!text.italic, "italic", text.italic);
    entry.set_unless(!text.underline, "underline", text.underline);
    entry.set_unless(!text.strikeout, "strikeout", text.strikeout);
    entry.set_unless(text.kerning, "kerning", text.kerning);
    entry.set_unless(text.across == plain.across, "halign",
                     text_across[static_cast<std::size_t>(text.across)]);
    entry.set_unless(text.down == plain.down, "valign",
                     text_down[static_cast<std::size_t>(text.down)]);
    entry.set("text", text.text);
    return entry.finish();
}

/// Writes what an object has of its own: what its file gave it, and what differs from `base_`.
class ObjectWriter {
public:
    ObjectWriter(const MapObject& object, const Map* map, Writing& writing)
        : object_(object),
          map_(map),
          notes_(notes_as<ObjectNotes>(object.notes)),
          entry_(writing, object.notes,
                 "object " +
                     (object.name.empty() ? std::to_string(object.id) : in_quotes(object.name))) {
        if (!notes_) return;
        is_instance_ = notes_->from_template != nullptr && !writing.saving.options.embed;
        if (is_instance_) base_ = *notes_->from_template;
        template_tile_ = std::exchange(base_.tile, object.tile);
        if (map) inherit_from_tile(base_, map->tilesets());
    }

    json::Object write(const Numbering& numbering) {
        if (object_.id != 0) entry_.set("id", object_.id + numbering.object_ids_from);
        if (is_instance_)
            entry_.set("template", entry_.writing().saving.reference_to(notes_->template_path));
        put(object_.name == base_.name, "name", object_.name);
        const bool own_class =
            object_.class_name != base_.class_name || (notes_ != nullptr && notes_->has_own_class);
        entry_.set_class_or_type(own_class ? object_.class_name : "", is_complete());
        if (!object_.tile.empty() && (object_.tile != template_tile_ || entry_.had("gid")))
            entry_.set("gid", numbering.gid_of(object_.tile));
        write_box();
        put(object_.visible == base_.visible, "visible", object_.visible);
        if (object_.opacity != base_.opacity || entry_.had("opacity"))
            entry_.set("opacity", object_.opacity);
        write_kind();
        entry_.set_properties(own_properties(), object_.class_name, numbering.object_ids_from);
        return entry_.finish();
    }

private:
    /// Tiled's JSON spells out every member, unless a template may give it.
    bool is_complete() const { return entry_.writing().is_json() && !is_instance_; }

    void put(bool is_inherited, std::string_view key, json::Value value) {
        const bool overrides = is_instance_ && entry_.had(key);
        entry_.set_unless(is_inherited && !overrides && !is_complete(), key, std::move(value));
    }

    void write_box() {
        const Shape& shape = object_.shape;
        const Vec2 position = tiled_position(object_, map_);
        entry_.set("x", position.x);
        entry_.set("y", position.y);
        const bool states_size = (entry_.had("width") || !is_instance_) && shape.size != Vec2{};
        const bool inherits_size = shape.size == base_.shape.size && !states_size;
        put(inherits_size, "width", shape.size.x);
        put(inherits_size, "height", shape.size.y);
        put(shape.rotation == base_.shape.rotation, "rotation", shape.rotation);
    }

    void write_kind() {
        const Shape& shape = object_.shape;
        constexpr auto keys =
            words("", "ellipse", "capsule", "point", "polygon", "polyline", "", "text");
        const std::string_view key = keys[static_cast<std::size_t>(shape.kind)];
        const bool inherited = shape.kind == base_.shape.kind &&
                               shape.points == base_.shape.points && object_.text == base_.text;
        if (key.empty() || (inherited && !entry_.had(key))) return;
        if (shape.kind == ShapeKind::text) {
            const Entry text(entry_.writing(), notes_ ? notes_->text : nullptr, entry_.place());
            entry_.set(key, write_text(object_.text.value_or(Text{}), text));
            return;
        }
        if (!key.starts_with("poly")) {
            entry_.set(key, true);
            return;
        }
        json::Array points;
        points.reserve(shape.points.size());
        for (const Vec2 point : shape.points)
            points.emplace_back(json::Object{{"x", point.x}, {"y", point.y}});
        entry_.set(key, std::move(points));
    }

    std::vector<Property> own_properties() const {
        std::vector<Property> own;
        std::map<std::string_view, const Property*> by_name;
        for (const Property& property : base_.properties) by_name[property.name] = &property;
        for (const Property& property : object_.properties) {
            const Property* inherited = by_name[property.name];
            if (inherited == nullptr || *inherited != property ||
                std::ranges::binary_search(notes_->own_properties, property.name)) {
                own.push_back(property);
            }
        }
        if (!object_.source_id.empty())
            own.push_back({std::string(source_id_property), object_.source_id});
        return own;
    }

    const MapObject& object_;
    const Map* map_;
    const ObjectNotes* notes_;
    Entry entry_;
    MapObject base_;
    Tile template_tile_;
    bool is_instance_ = false;
};

}  // namespace

json::Object write_object(const MapObject& object, const Map* map, const Numbering& numbering,
                          Writing& writing) {
    if (const Status known = map ? map->tilesets().check(object.tile) : Status(); !known)
        writing.status = known;
    return ObjectWriter(object, map, writing).write(numbering);
}

}  // namespace tileloom::formats::tiled
