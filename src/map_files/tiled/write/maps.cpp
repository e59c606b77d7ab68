#include <algorithm>
#include <numeric>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/map/color_text.hpp>
#include <tileloom/map/object_ids.hpp>

#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

/// A whole number that the notes keep at that chain of keys, or 0.
std::int64_t kept_number(const Entry& entry, std::initializer_list<std::string_view> keys) {
    const json::Value* value = entry.kept(*keys.begin());
    for (const std::string_view key : std::span(keys).subspan(1)) {
        const auto* members = value ? value->as<json::Object>() : nullptr;
        value = members ? json::find(*members, key) : nullptr;
    }
    return value ? json::whole_in(*value).value_or(0) : 0;
}

/// Orthogonal grids of different sizes share the largest cell that divides them all.
Status share_grid(Projection& shared, Projection other) {
    other.origin = shared.origin;
    if (shared.kind == GridKind::orthogonal && other.kind == GridKind::orthogonal) {
        shared.cell_size = {std::gcd(shared.cell_size.width, other.cell_size.width),
                            std::gcd(shared.cell_size.height, other.cell_size.height)};
    } else if (other != shared) {
        return Error(ErrorCode::invalid_input, "a Tiled map cannot mix these grids",
                     "write a .world, which has a file for each map");
    }
    return {};
}

Result<Canvas> plan_canvas(std::span<const Map> maps, const Entry& entry) {
    Canvas canvas{.projection = maps.front().projection()};
    for (const Map& map : maps) {
        Status shared = share_grid(canvas.projection, map.projection());
        canvas.infinite |= map.settings().infinite;
        canvas.offsets_origins |= map.notes != nullptr && notes_as(map.notes) == nullptr;
        for (const Layer& layer : map.layers()) {
            if (layer.tiles() == nullptr || !shared) continue;
            shared = share_grid(canvas.projection, layer.tiles()->projection());
            canvas.infinite |= !layer.tiles()->bounds();
        }
        if (!shared) return shared.error();
    }
    for (const Map& map : maps) {
        const Vec2 scale =
            to_vec2(map.projection().cell_size) / to_vec2(canvas.projection.cell_size);
        const Point size = floor_to_point(to_vec2(map.size()) * scale);
        canvas.size = {std::max(canvas.size.width, size.x), std::max(canvas.size.height, size.y)};
    }
    const auto chunk_side = [&](std::string_view key) {
        const std::int64_t side = kept_number(entry, {"editorsettings", "chunksize", key});
        return side >= 4 && side <= 256 ? static_cast<std::int32_t>(side) : 16;
    };
    canvas.chunk_size = {chunk_side("width"), chunk_side("height")};
    const std::int64_t level = kept_number(entry, {"compressionlevel"});
    if (level > 0 && level < 20) canvas.compression_level = static_cast<int>(level);
    return canvas;
}

void write_grid(const Canvas& canvas, RenderOrder order, Entry& entry) {
    const Projection& grid = canvas.projection;
    entry.set("orientation", orientations[static_cast<std::size_t>(grid.kind)]);
    entry.set("renderorder", render_orders[static_cast<std::size_t>(order)]);
    entry.set("width", canvas.size.width);
    entry.set("height", canvas.size.height);
    entry.set("tilewidth", grid.cell_size.width);
    entry.set("tileheight", grid.cell_size.height);
    entry.set("infinite", canvas.infinite);
    entry.set_unless(grid.kind != GridKind::hexagonal, "hexsidelength", grid.hex_side);
    entry.set_unless(!grid.is_staggered(), "staggeraxis",
                     stagger_axes[grid.stagger_columns ? 1 : 0]);
    entry.set_unless(!grid.is_staggered(), "staggerindex",
                     stagger_indices[grid.stagger_even ? 1 : 0]);
    entry.set_unless(grid.skew.x == 0, "skewx", grid.skew.x);
    entry.set_unless(grid.skew.y == 0, "skewy", grid.skew.y);
}

/// A numbering for each map, and a last one whose offsets are the totals of all maps.
std::vector<Numbering> number_maps(std::span<const Map> maps) {
    std::vector<Numbering> numberings(maps.size() + 1);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        numberings[i + 1].layer_ids_from =
            numberings[i].layer_ids_from + maps[i].next_layer_id() - 1;
        numberings[i + 1].object_ids_from =
            numberings[i].object_ids_from + highest_object_id(maps[i]);
    }
    return numberings;
}

std::vector<Property> properties_with_fields(const Map& map) {
    std::vector<Property> properties(map.properties.begin(), map.properties.end());
    if (!map.source_id.empty())
        properties.push_back({std::string(source_id_property), map.source_id});
    if (map.place.depth != 0)
        properties.push_back({std::string(depth_property), std::int64_t{map.place.depth}});
    return properties;
}

json::Array write_groups(std::span<const Map> maps, const Canvas& canvas,
                         std::span<const Numbering> numberings, Writing& writing) {
    writing.saving.lose(
        "a Tiled map has no levels, so each became a group; write a .world to keep them apart");
    Vec2 corner = to_vec2(maps.front().place.position);

    for (const Map& map : maps) {
        corner = enclosing(Box::at(corner, {}), Box::at(to_vec2(map.place.position), {})).origin();
    }

    json::Array groups;
    std::uint32_t id = numberings.back().layer_ids_from;
    for (const std::size_t index : order_by_depth(maps)) {
        const Map& map = maps[index];
        Entry group(writing, nullptr, "level " + in_quotes(map.name));
        for (const std::string& content :
             map.notes ? map.notes->contents : std::vector<std::string>())
            group.lose("a group has no place for " + content);
        if (map.background != maps.front().background)
            group.lose("a group has no background colour");
        const Vec2 offset = to_vec2(map.place.position) - corner + map.projection().origin -
                            maps.front().projection().origin;
        write_layer_basics(++id, map.name, {.offset = offset}, group);
        group.set_unless(map.class_name.empty(), "class", map.class_name);
        group.set_properties(properties_with_fields(map), map.class_name,
                             numberings[index].object_ids_from);
        group.set("layers", write_layers(map, canvas, numberings[index], writing));
        groups.emplace_back(group.finish());
    }
    return groups;
}

}  // namespace

Status write_map(std::span<const Map> maps, Writing& writing) {
    const Map& first = maps.front();
    const bool alone = maps.size() == 1;
    if (alone) writing.start_document(first);
    Entry entry(writing, alone ? first.notes : nullptr,
                first.name.empty() ? "the map" : "map " + in_quotes(first.name));
    const auto canvas = plan_canvas(maps, entry);
    if (!canvas) return canvas.error();
    std::vector<Numbering> numberings = number_maps(maps);

    entry.set("type", "map");
    entry.set_version();
    if (const json::Value* version = entry.kept("tiledversion"))
        entry.set("tiledversion", *version);
    if (alone) entry.set_unless(first.class_name.empty(), "class", first.class_name);
    write_grid(*canvas, first.render_order, entry);
    entry.set_unless(first.parallax_origin == Vec2{}, "parallaxoriginx", first.parallax_origin.x);
    entry.set_unless(first.parallax_origin == Vec2{}, "parallaxoriginy", first.parallax_origin.y);
    if (first.background) entry.set("backgroundcolor", spell_color(*first.background));
    const auto set_next = [&](std::string_view key, std::int64_t highest) {
        entry.set(key, std::max(highest + 1, kept_number(entry, {key})));
    };
    set_next("nextlayerid", numberings.back().layer_ids_from + (alone ? 0 : std::ssize(maps)));
    set_next("nextobjectid", numberings.back().object_ids_from);
    if (alone) entry.set_properties(properties_with_fields(first), first.class_name);
    entry.set("tilesets", write_tileset_list(maps, numberings, writing));
    entry.set("layers", alone ? write_layers(first, *canvas, numberings.front(), writing)
                              : write_groups(maps, *canvas, numberings, writing));
    return writing.print(entry.finish());
}

}  // namespace tileloom::formats::tiled
