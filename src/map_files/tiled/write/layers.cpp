#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/syntax/stand_ins.hpp"
#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

/// The picture as the layer shows it, by its nearest pixels. Nothing if it cannot be made.
std::optional<ImageSource> cropped_and_scaled(const ImageLayer& layer) {
    if (!layer.image->pixels) return {};
    const Image& whole = *layer.image->pixels;
    const Box crop = layer.crop.value_or(to_box(Rect::at({}, whole.size())));
    const Point extent =
        floor_to_point(Vec2{crop.width, crop.height} * layer.scale + Vec2{0.5, 0.5});
    const Size size{extent.x, extent.y};
    if (size.empty() || size.area() > max_pixels_read) return {};

    Image shown(size);
    for (const Point at : CellsIn(size)) {
        const Point from =
            floor_to_point(crop.origin() + (to_vec2(at) + Vec2{0.5, 0.5}) / layer.scale);
        if (whole.bounds().contains(from)) shown[at] = whole[from];
    }
    return ImageSource{.size = size, .pixels = std::make_shared<const Image>(std::move(shown))};
}

void write_image_layer(const ImageLayer& layer, Entry& entry) {
    entry.set("type", "imagelayer");
    entry.set_unless(!layer.repeat_x, "repeatx", layer.repeat_x);
    entry.set_unless(!layer.repeat_y, "repeaty", layer.repeat_y);
    if (!layer.image) {
        entry.expect_unless(true, "image", "");
        return;
    }
    const Box whole = to_box(Rect::at({}, layer.image->size));
    if (layer.scale == Vec2{1, 1} && layer.crop.value_or(whole) == whole) {
        entry.set_image(*layer.image);
    } else if (auto copy = cropped_and_scaled(layer)) {
        entry.lose("Tiled cannot crop or scale an image layer, so it shows a copy that is");
        entry.set_image(entry.writing().made_images->emplace_back(*std::move(copy)));
    } else {
        entry.lose("Tiled cannot crop or scale an image layer, and shows the whole image");
        entry.set_image(*layer.image);
    }
}

class LayerWriter {
public:
    LayerWriter(const Map& map, const Canvas& canvas, const Numbering& numbering, Writing& writing)
        : map_(map),
          canvas_(canvas),
          numbering_(numbering),
          writing_(writing),
          next_(map.layers().begin()) {}

    json::Array write_members(const Layer* group) {
        json::Array entries;
        while (next_ != map_.layers().end() && next_->group() == group)
            entries.emplace_back(write(*next_++));
        return entries;
    }

private:
    json::Object write(const Layer& layer) {
        Entry entry(writing_, layer.notes, "layer " + in_quotes(layer.name));
        write_layer_basics(layer.id() + numbering_.layer_ids_from, layer.name, layer.style, entry);
        entry.set_unless(layer.class_name.empty(), "class", layer.class_name);
        std::vector<Property> properties(layer.properties.begin(), layer.properties.end());
        if (const ValueLayer* values = layer.values()) {
            pack_values(*values, properties);
            if (!notes_as(layer.notes))
                entry.lose(
                    "Tiled has no grids of numbers, so they are kept as an empty group's "
                    "properties");
        }
        if (layer.style.parallax_scale != 1)
            properties.push_back(
                {std::string(parallax_scale_property), layer.style.parallax_scale});
        entry.set_properties(properties, layer.class_name, numbering_.object_ids_from);

        if (layer.tiles()) {
            entry.set("type", "tilelayer");
            write_cells(layer, canvas_, numbering_, entry);
        } else if (const ObjectLayer* objects = layer.objects()) {
            write_objects(*objects, entry);
        } else if (const ImageLayer* image = layer.image()) {
            write_image_layer(*image, entry);
        } else {
            entry.set("layers", write_members(&layer));
        }
        return entry.finish();
    }

    void write_objects(const ObjectLayer& layer, Entry& entry) const {
        entry.set("type", "objectgroup");
        entry.expect_unless(layer.draw_order == ObjectLayer::DrawOrder::top_down, "draworder",
                            draw_orders[static_cast<std::size_t>(layer.draw_order)]);
        json::Array objects;
        objects.reserve(layer.objects.size());
        for (const MapObject& object : layer.objects)
            objects.emplace_back(write_object(object, &map_, numbering_, writing_));
        entry.set("objects", std::move(objects));
    }

    const Map& map_;
    const Canvas& canvas_;
    const Numbering& numbering_;
    Writing& writing_;
    std::list<Layer>::const_iterator next_;
};

}  // namespace

void write_layer_basics(std::uint32_t id, const std::string& name, const LayerStyle& style,
                        Entry& entry) {
    entry.set("type", "group");
    entry.set("id", id);
    entry.set("name", name);
    if (entry.writing().is_json()) {
        entry.default_to("x", 0);
        entry.default_to("y", 0);
    }
    entry.expect_unless(style.visible, "visible", style.visible);
    entry.expect_unless(style.opacity == 1, "opacity", style.opacity);
    entry.set_unless(style.tint == white, "tintcolor", spell_color(style.tint));
    entry.set_unless(style.offset == Vec2{}, "offsetx", style.offset.x);
    entry.set_unless(style.offset == Vec2{}, "offsety", style.offset.y);
    entry.set_unless(style.parallax.x == 1, "parallaxx", style.parallax.x);
    entry.set_unless(style.parallax.y == 1, "parallaxy", style.parallax.y);
    entry.set_unless(style.blend == BlendMode::normal, "mode",
                     blend_modes[static_cast<std::size_t>(style.blend)]);
    if (style.parallax_scale != 1)
        entry.lose(
            "Tiled does not show a layer scaled with its parallax, so the scale is only a "
            "property");
}

json::Array write_layers(const Map& map, const Canvas& canvas, const Numbering& numbering,
                         Writing& writing) {
    return LayerWriter(map, canvas, numbering, writing).write_members(nullptr);
}

}  // namespace tileloom::formats::tiled
