#include <tuple>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/rules/wiring.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// LDtk places a background by the share of the spare room that lies before it, and shows only
/// the part in the level. Nothing if no share gives that offset.
std::optional<double> pivot_for(double offset, double picture, double level) {
    if (offset == 0) return 0;
    const double pivot = picture == level ? -1 : offset / (level - picture);
    return pivot >= 0 && pivot <= 1 ? std::optional(pivot) : std::nullopt;
}

void place_background(const Layer& layer, LevelWriting& level, json::Object& members) {
    const ImageLayer& picture = *layer.image();
    const LayerStyle style = layer.effective_style();
    const Vec2 room = to_vec2(level.area.size());
    const Vec2 size = picture.image->size.empty() ? room : to_vec2(picture.image->size);
    const Vec2 offset = style.offset - to_vec2(level.area.origin());
    const auto across = pivot_for(offset.x, size.x, room.x);
    const auto down = pivot_for(offset.y, size.y, room.y);
    if (!across || !down || picture.crop || picture.scale != Vec2{1, 1} ||
        picture.repeat_x != picture.repeat_y || style.opacity != 1 ||
        style.parallax != Vec2{1, 1}) {
        level.draft.saving.lose(
            "a level's background image has no free offset, scale, opacity or parallax, and "
            "repeats both ways or not at all",
            place_named("layer", layer.name));
    }
    const Vec2 pivot{across.value_or(0), down.value_or(0)};
    const Vec2 shown{std::min(size.x, room.x), std::min(size.y, room.y)};
    const Vec2 crop = pivot * (size - shown);
    const Point corner = floor_to_point(pivot * (room - shown) + Vec2{0.5, 0.5});
    assign(members, {{"bgPos", picture.repeat_x && picture.repeat_y ? "Repeat" : "Unscaled"},
                     {"bgPivotX", pivot.x},
                     {"bgPivotY", pivot.y},
                     {"__bgPos",
                      json::Object{{"topLeftPx", pair_of(corner)},
                                   {"scale", pair_of({1, 1})},
                                   {"cropRect", json::Array{crop.x, crop.y, shown.x, shown.y}}}}});
}

bool is_placed_as_read(const Layer& layer, const Draft& draft) {
    const auto* notes = draft.kept<BackgroundNotes>(layer.notes);
    const auto placing = [](const ImageLayer& picture) {
        return std::tie(picture.crop, picture.scale, picture.repeat_x, picture.repeat_y);
    };
    return notes != nullptr && notes->style == layer.effective_style() &&
           placing(notes->picture) == placing(*layer.image());
}

/// The lowest layer may be the level's background, and no other image has a place.
void write_image_layers(LevelWriting& level, json::Object& members) {
    bool is_lowest = true;
    bool has_background = false;
    for (const Layer& layer : level.map.layers()) {
        if (layer.is_group()) continue;
        const bool may_be_background = std::exchange(is_lowest, false);
        if (!layer.image()) continue;
        const std::optional<ImageSource>& image = layer.image()->image;
        const std::optional<std::string> path =
            may_be_background && image && layer.effective_style().visible
                ? level.sheets.reference_to(*image)
                : std::nullopt;
        if (!path) {
            level.draft.saving.lose("LDtk has no image layers but a level's background",
                                    place_named("layer", layer.name));
            continue;
        }
        has_background = true;
        json::set(members, "bgRelPath", *path);
        if (!is_placed_as_read(layer, level.draft) || text_at(members, "bgPos").empty())
            place_background(layer, level, members);
    }
    if (!has_background) assign(members, {{"bgRelPath", {}}, {"__bgPos", {}}});
}

void write_background_color(const Map& map, const Draft& draft, json::Object& members) {
    const std::string usual = text_at(draft.settings, "defaultLevelBgColor");
    const std::string color = map.background ? spell_rgb(*map.background) : usual;
    json::set(members, "__bgColor", color);
    if (color != usual || !text_at(members, "bgColor").empty())
        json::set(members, "bgColor", color);
}

/// Rules may put tiles outside the level, which does not grow for them.
bool is_drawn_by_rules(const Layer& layer) {
    const LayerNotes* notes = layer_notes_of(layer);
    if (notes == nullptr && layer.group() != nullptr) notes = layer_notes_of(*layer.group());
    return notes != nullptr && notes->dressing;
}

void report_map_losses(const LevelWriting& level, const std::string& place) {
    const Map& map = level.map;
    const auto lose_if = [&](bool present, const char* kind) {
        if (present) level.draft.saving.lose(kind, place);
    };
    const Size cell = map.projection().cell_size;
    lose_if(map.projection().kind != GridKind::orthogonal || cell.width != cell.height,
            "LDtk's cells are upright squares, so tiles and objects keep their places on a finer "
            "grid");
    lose_if(map.settings().infinite, "an infinite map becomes a level around its tiles");
    lose_if(!map.class_name.empty(), "LDtk's levels have no class");
    lose_if(map.background && map.background->a != 255, "LDtk's colours are opaque");
    const auto moves = [](const Layer& layer) { return layer.style.parallax != Vec2{1, 1}; };
    lose_if(level.draft.kept(map.notes) == nullptr && std::ranges::any_of(map.layers(), moves) &&
                map.parallax_origin != to_vec2(level.area.size()) * 0.5,
            "LDtk measures parallax from the middle of the level");
    level.draft.lose_notes(map.notes, place);
}

}  // namespace

Result<Rect> level_area_of(const Map& map) {
    std::optional<Box> box;
    std::optional<Rect> frame = map.frame;
    const auto include = [&](Box more) { box = box ? enclosing(*box, more) : more; };
    if (!map.settings().infinite) include(map.projection().bounds(Rect::at({}, map.size())));
    for (const Layer& layer : map.layers()) {
        const TileLayer* tiles = layer.tiles();
        if (tiles == nullptr || tiles->tile_count() == 0 || is_drawn_by_rules(layer)) continue;
        // LDtk keeps a tile only if its cell lies in the level before the layer's offset.
        const Box cells = tiles->projection().bounds(tiles->used_area());
        include(enclosing(cells, cells.moved(layer.effective_style().offset)));
        // So a new level outgrows its frame, to hold the extra row and column of a dual grid.
        const Rect with_rim{0, 0, map.size().width + 1, map.size().height + 1};
        if (map.source_id.empty() && tiles->bounds() == with_rim) frame.reset();
    }
    if (!box) include(map.projection().bounds(enclosing(Rect::at({}, map.size()), {0, 0, 1, 1})));
    const Rect area = frame.value_or(enclosing_rect(box.value_or(Box())));
    if (!area.empty() && area.width <= max_pixel && area.height <= max_pixel &&
        std::min(area.x, area.y) >= -max_pixel && std::max(area.x, area.y) <= max_pixel)
        return area;
    return Error(ErrorCode::invalid_input,
                 fmt::format("a level cannot be {} pixels at {}; the limit for each is {}",
                             to_string(area.size()), to_string(area.origin()), max_pixel));
}

json::Object write_level(LevelWriting& level, const std::string& identifier) {
    const Map& map = level.map;
    Draft& draft = level.draft;
    const std::string place = place_named("level", map.name.empty() ? identifier : map.name);
    report_map_losses(level, place);

    const auto* notes = draft.kept(map.notes);
    json::Object members = notes ? notes->members : json::Object();
    const Uid uid = draft.level_uid(members);
    draft.conform("level", members);
    if (text_at(members, "identifier") != identifier)
        json::set(members, "useAutoIdentifier", false);
    const Point position =
        draft.to_pixel(to_vec2(map.place.position) + to_vec2(level.area.origin()), place);
    assign(
        members,
        {{"identifier", identifier},
         {"iid", draft.iids.of(map)},
         {"uid", uid},
         {"worldX", position.x},
         {"worldY", position.y},
         {"worldDepth", map.place.depth},
         {"pxWid", level.area.width},
         {"pxHei", level.area.height},
         {"fieldInstances",
          write_fields(map.properties, {draft.level_fields, members, draft.iids.of(map)}, level)}});
    if (!flag_at(draft.settings, "externalLevels")) json::set(members, "externalRelPath", {});
    write_background_color(map, draft, members);
    write_image_layers(level, members);
    return members;
}

}  // namespace tileloom::formats::ldtk
