#include "overlays.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace tileloom::viewer {
namespace {

constexpr std::int64_t most_cells = std::int64_t{512} * 384;
constexpr int most_entities = 2000;

/// In whole blocks, so that most pans change nothing.
Rect cells_in_view(const Map& map, Box view) {
    constexpr double block = 32;
    const Rect seen = map.projection().cells_touching(view);
    const Rect blocks = enclosing_rect(
        Box::at(to_vec2(seen.origin()) * (1 / block), to_vec2(seen.size()) * (1 / block)));
    const Rect cells =
        enclosing_rect(Box::at(to_vec2(blocks.origin()) * block, to_vec2(blocks.size()) * block));
    return map.settings().infinite ? cells : intersection(cells, Rect::at({}, map.size()));
}

/// From dark blue to yellow.
Color heat(float share) {
    const auto between = [&](float low, float high) {
        return static_cast<std::uint8_t>(std::lerp(low, high, share));
    };
    return {between(30, 255), between(20, 230), between(120, 40), 190};
}

std::string shade_field(const rules::Raster<float>& field, Rect cells, Image& shades) {
    if (field.cells().empty()) return {};
    const auto [least, most] = std::ranges::minmax(field.cells());
    for (std::size_t index = 0; index < field.cells().size(); ++index) {
        const float share = (field.cells()[index] - least) / (most - least);
        shades[field.cell_at(index) - cells.origin()] = heat(share > 0 ? std::min(share, 1.0F) : 0);
    }
    return fmt::format("Blue is {:.3g}, and yellow {:.3g}.", least, most);
}

Status shade_blocked(const Document& document, const Map& map, Rect cells, Image& shades) {
    const auto shade = [&](Point cell) { shades[cell - cells.origin()] = {224, 32, 32, 140}; };
    if (const Layer* layer = map.find_layer("blocked");
        layer != nullptr && layer->tiles() != nullptr) {
        layer->tiles()->for_each_tile(cells, [&](Point cell, Tile) { shade(cell); });
        return {};
    }
    if (!document.walkable)
        return Error(ErrorCode::invalid_input, "nothing says what can be walked on");
    const auto walkable = document.walkable(cells);
    if (!walkable) return walkable.error();
    for (std::size_t index = 0; index < walkable->cells().size(); ++index) {
        if (walkable->cells()[index] == 0) shade(walkable->cell_at(index));
    }
    return {};
}

/// Draws in one map's logical pixels.
struct Pen {
    const Map& map;
    Vec2 position;
    const Camera& camera;

    ImVec2 from_display(Vec2 pixel) const {
        const Vec2 point = camera.to_target(pixel + position);
        return {static_cast<float>(point.x), static_cast<float>(point.y)};
    }
    ImVec2 from_logical(Vec2 point) const {
        return from_display(map.projection().logical_to_pixel(point));
    }
    bool sees(ImVec2 point) const {
        return Rect::at({}, camera.viewport).contains(floor_to_point({point.x, point.y}));
    }

    void line(std::span<const Vec2> points, bool closed, ImU32 color) const {
        std::vector<ImVec2> placed(points.size());
        std::ranges::transform(points, placed.begin(),
                               [&](Vec2 point) { return from_logical(point); });
        if (closed && !placed.empty()) placed.push_back(placed.front());
        for (std::size_t index = 1; index < placed.size(); ++index) {
            if (sees(placed[index - 1]) || sees(placed[index]) || placed.size() < 64)
                ImGui::GetBackgroundDrawList()->AddLine(placed[index - 1], placed[index], color, 2);
        }
    }
};

void draw_entities(const Pen& pen) {
    constexpr ImU32 color = IM_COL32(255, 255, 255, 255);
    int drawn = 0;
    for (const Layer& layer : pen.map.layers()) {
        if (layer.objects() == nullptr || !layer.effective_style().visible) continue;
        const Pen shifted{pen.map, pen.position + layer.effective_style().offset, pen.camera};
        for (const MapObject& object : layer.objects()->objects) {
            const ImVec2 spot = shifted.from_logical(object.shape.pivot());
            if (!pen.sees(spot) || ++drawn > most_entities) continue;
            shifted.line(object.shape.outline(), object.shape.kind != ShapeKind::polyline, color);
            ImGui::GetBackgroundDrawList()->AddCircleFilled(spot, 3, color, 8);
            const std::string& label = object.class_name.empty() ? object.name : object.class_name;
            ImGui::GetBackgroundDrawList()->AddText({spot.x + 5, spot.y + 2}, IM_COL32_BLACK,
                                                    label.c_str());
            ImGui::GetBackgroundDrawList()->AddText({spot.x + 4, spot.y + 1}, color, label.c_str());
        }
    }
}

void draw_chunks(const Pen& pen, Rect cells, const Streamer* streamer) {
    const TileLayer* tiles = first_tiles(pen.map);
    if (tiles == nullptr || cells.empty()) return;
    const Point first = tiles->chunk_of(cells.origin());
    const Point last = tiles->chunk_of(cells.origin() + Point{cells.width - 1, cells.height - 1});
    if (Size{last.x - first.x + 1, last.y - first.y + 1}.area() > 2000) return;
    for (Point at = first; at.y <= last.y; ++at.y) {
        for (at.x = first.x; at.x <= last.x; ++at.x) {
            const Rect area = tiles->chunk_area(at);
            const auto corner = [&](std::int32_t x, std::int32_t y) {
                return pen.from_display(
                    tiles->projection().cell_to_pixel(area.origin() + Point{x, y}));
            };
            const bool waits = streamer != nullptr && streamer->state_of(at) != ChunkState::loaded;
            const ImU32 color = waits ? IM_COL32(255, 160, 0, 255) : IM_COL32(255, 255, 255, 150);
            ImGui::GetBackgroundDrawList()->AddQuad(corner(0, 0), corner(area.width, 0),
                                                    corner(area.width, area.height),
                                                    corner(0, area.height), color);
            if (corner(area.width, 0).x - corner(0, 0).x > 70)
                ImGui::GetBackgroundDrawList()->AddText(corner(0, 0), color,
                                                        fmt::format(" {}, {}", at.x, at.y).c_str());
        }
    }
}

}  // namespace

Overlays::Overlays(Workspace& workspace) : workspace_(workspace) {
    workspace.scene.add(node_);
}

std::string Overlays::update(const OverlayChoice& choice, const Camera& camera) {
    std::string note;
    node_.actors.clear();
    for (const Map& map : workspace_.maps()) {
        const Vec2 position = workspace_.position_of(map);
        const Rect cells = cells_in_view(map, camera.view().moved(-position));
        const unsigned kinds = (choice.collision ? 1U : 0U) + (choice.walkability ? 2U : 0U);
        const std::uint64_t revision = kinds != 0 ? revision_of(map) : 0;
        Part& part = parts_[&map];
        if (part.cells != cells || part.revision != revision || part.kinds != kinds) {
            part = {cells, revision, kinds};
            work_out(map, choice, part);
        }
        if (!part.note.empty()) note = part.note;
        if (!part.shades.pixels) continue;
        node_.actors.push_back(
            {.image = &part.shades,
             .position = position + map.projection().cell_to_pixel(cells.origin()),
             .anchor = {},
             .scale = to_vec2(map.projection().cell_size)});
    }
    return note;
}

void Overlays::work_out(const Map& map, const OverlayChoice& choice, Part& part) const {
    const Document& document = *workspace_.document;
    if (part.cells.empty() || (part.kinds == 0 && !document.field)) return;
    if (part.cells.size().area() > most_cells) {
        part.note = "Zoom in to see the overlays.";
        return;
    }
    const auto keep = [&](auto result, auto& value) {
        if (result) {
            value = *std::move(result);
        } else {
            part.note = result.error().message;
        }
    };
    if (choice.collision) keep(trace_outlines(map, {.region = part.cells}), part.outlines);
    if (document.field) keep(document.field(part.cells), part.field);
    if (map.projection().kind != GridKind::orthogonal) return;
    Image shades(part.cells.size());
    part.note += shade_field(part.field, part.cells, shades);
    if (const Status shaded =
            choice.walkability ? shade_blocked(document, map, part.cells, shades) : Status();
        !shaded)
        part.note = shaded.error().message;
    part.shades.pixels = std::make_shared<const Image>(std::move(shades));
}

void Overlays::draw_lines(const OverlayChoice& choice, const Camera& camera) const {
    for (const auto& [map, part] : parts_) {
        const Pen pen{*map, workspace_.position_of(*map), camera};
        for (const Outline& loop : part.outlines.loops)
            pen.line(loop.points, true, IM_COL32(255, 64, 255, 255));
        for (const Outline& edge : part.outlines.one_way_edges)
            pen.line(edge.points, false, IM_COL32(64, 255, 255, 255));
        if (choice.entities) draw_entities(pen);
        if (choice.chunks) draw_chunks(pen, part.cells, workspace_.streamer());
    }
}

std::optional<float> Overlays::field_at(Point cell) const {
    for (const auto& [map, part] : parts_) {
        if (part.field.area().contains(cell)) return part.field[cell];
    }
    return {};
}

}  // namespace tileloom::viewer
