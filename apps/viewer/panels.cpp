#include "panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

namespace tileloom::viewer {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize |
    ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing;

/// Never as a format, since it may be the user's.
void write(const std::string& text) {
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
}

bool section(const char* name) {
    return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
}

/// The new text, once Enter is pressed.
std::optional<std::string> edit_text(const char* label, const std::string& text) {
    std::array<char, 1024> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    if (!ImGui::InputText(label, buffer.data(), buffer.size(),
                          ImGuiInputTextFlags_EnterReturnsTrue))
        return {};
    return buffer.data();
}

void draw_generating(Viewer& viewer) {
    cli::Arguments& arguments = viewer.request.arguments;
    if (ImGui::InputScalar("seed", ImGuiDataType_U64, &arguments.seed, nullptr, nullptr, nullptr,
                           ImGuiInputTextFlags_EnterReturnsTrue))
        viewer.reload();
    if (ImGui::Button("Reroll (R)")) viewer.reroll();
    auto& parameters = arguments.rules.parameters;
    for (const auto& [name, usual] : viewer.workspace->document->rules->info().parameters) {
        const auto given = parameters.find(name);
        const auto text =
            edit_text(name.c_str(), given != parameters.end() ? given->second : usual);
        if (!text) continue;
        parameters[name] = *text;
        if (text->empty()) parameters.erase(name);
        viewer.reload();
    }
}

void draw_field_choice(Viewer& viewer, const Rules& rules) {
    std::optional<std::string>& field = viewer.request.field;
    if (!ImGui::BeginCombo("field", field.value_or("none").c_str())) return;
    const std::optional<std::string> before = field;
    if (ImGui::Selectable("none##field")) field.reset();
    for (const std::string& name : rules.info().field_names) {
        if (ImGui::Selectable(name.c_str(), field == name)) field = name;
    }
    ImGui::EndCombo();
    if (field != before) viewer.reload();
}

void draw_overlay_choice(Viewer& viewer) {
    OverlayChoice& choice = viewer.overlay_choice;
    ImGui::Checkbox("1 collision", &choice.collision);
    ImGui::SameLine(130);
    ImGui::Checkbox("2 walkability", &choice.walkability);
    ImGui::Checkbox("3 entities", &choice.entities);
    ImGui::SameLine(130);
    ImGui::Checkbox("4 chunks", &choice.chunks);
    if (const auto& rules = viewer.workspace->document->rules) draw_field_choice(viewer, *rules);
    if (!viewer.overlay_note.empty()) write(viewer.overlay_note);
}

/// From the top down. The levels of a world share a row for each name.
void draw_layers(Viewer& viewer) {
    std::vector<std::pair<const Map*, const Layer*>> rows;
    std::set<std::string> labels;
    for (const Map& map : viewer.workspace->maps()) {
        for (const Layer& layer : map.layers()) {
            if (!is_inner_plane(layer) && labels.insert(label_of(map, layer)).second)
                rows.emplace_back(&map, &layer);
        }
    }
    std::ranges::reverse(rows);
    for (const auto& [map, layer] : rows) {
        const std::string label = label_of(*map, *layer);
        ImGui::PushID(layer);
        if (layer->values() != nullptr) {
            ImGui::Dummy({ImGui::GetFrameHeight(), 0});
        } else if (bool shown = layer->style.visible; ImGui::Checkbox("##shown", &shown)) {
            viewer.shown_layers[label] = shown;
        }
        ImGui::SameLine();
        if (ImGui::Selectable(label.c_str(), label == viewer.paint_layer) &&
            (layer->tiles() != nullptr || layer->values() != nullptr))
            viewer.choose_layer(*map, *layer);
        ImGui::PopID();
    }
}

std::string name_of_tile(const Map& map, Tile tile) {
    if (tile.empty() || !map.tilesets().accepts(tile)) return "none";
    const TileData* data = map.tilesets().data(tile);
    return fmt::format("{} {} {}", map.tilesets()[tile.tileset()]->name(), tile.id(),
                       data != nullptr ? data->class_name : "");
}

std::vector<std::pair<std::string, Terrain>> terrains_of(const Map& map) {
    std::vector<std::pair<std::string, Terrain>> all;
    for (std::uint32_t tileset = 0; tileset < map.tilesets().size(); ++tileset) {
        const std::vector<TerrainSet>& sets = map.tilesets()[tileset]->settings().terrain_sets;
        for (std::uint32_t set = 0; set < sets.size(); ++set) {
            for (std::size_t color = 0; color < sets[set].colors.size(); ++color) {
                all.emplace_back(sets[set].colors.size() == 1
                                     ? sets[set].name
                                     : sets[set].name + ": " + sets[set].colors[color].name,
                                 Terrain{{tileset, set}, static_cast<std::uint8_t>(color + 1)});
            }
        }
    }
    return all;
}

std::string name_of_value(const ValueLayer& layer, std::int32_t value) {
    const auto meaning = layer.legend.find(value);
    return fmt::format("{} {}", value, meaning == layer.legend.end() ? "" : meaning->second.name);
}

void draw_value_choice(Viewer& viewer, std::int32_t& chosen) {
    const Layer* layer = find_labelled(viewer.spot().map, viewer.paint_layer);
    if (layer == nullptr || layer->values() == nullptr ||
        !ImGui::BeginCombo("ink", name_of_value(*layer->values(), chosen).c_str()))
        return;
    for (const auto& [value, meaning] : layer->values()->legend) {
        if (ImGui::Selectable(name_of_value(*layer->values(), value).c_str(), value == chosen))
            chosen = value;
    }
    ImGui::EndCombo();
}

void draw_ink_choice(Viewer& viewer) {
    if (std::int32_t* value = std::get_if<std::int32_t>(&viewer.ink)) {
        draw_value_choice(viewer, *value);
        return;
    }
    const Map& map = viewer.workspace->maps().front();
    const auto terrains = terrains_of(map);
    const Terrain* chosen = std::get_if<Terrain>(&viewer.ink);
    std::string shown = chosen != nullptr ? "" : name_of_tile(map, std::get<Tile>(viewer.ink));
    for (const auto& [name, terrain] : terrains) {
        if (chosen != nullptr && chosen->set.tileset == terrain.set.tileset &&
            chosen->set.index == terrain.set.index && chosen->color == terrain.color)
            shown = name;
    }
    if (!ImGui::BeginCombo("ink", shown.c_str())) return;
    for (const auto& entry : terrains) {
        ImGui::PushID(static_cast<int>(&entry - terrains.data()));
        if (ImGui::Selectable(entry.first.c_str(), entry.first == shown))
            viewer.choose_terrain(entry.second);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void draw_painting(Viewer& viewer) {
    Workspace& workspace = *viewer.workspace;
    ImGui::Checkbox("Paint (P)", &viewer.is_painting);
    draw_ink_choice(viewer);
    if (viewer.is_painting)
        write("Left paints on \"" + viewer.paint_layer +
              "\", right erases, and I takes what is under the cursor.");
    if (ImGui::Button("Undo")) viewer.report(workspace.painter.undo());
    ImGui::SameLine();
    if (ImGui::Button("Redo")) viewer.report(workspace.painter.redo());
    ImGui::SameLine();
    if (ImGui::Button("Save")) viewer.save();
    if (viewer.has_unsaved_changes()) {
        ImGui::SameLine();
        if (ImGui::Button("Discard")) viewer.discard_changes();
    }
    write("Saves to " + to_utf8(workspace.save_path));
}

void draw_side_panel(Viewer& viewer, const MeshList& frame) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(
        {Viewer::panel_width, static_cast<float>(viewer.camera.viewport.height)});
    ImGui::Begin("panel", nullptr, fixed_window);
    ImGui::PushItemWidth(150);
    write(viewer.is_busy() ? "Working..." : viewer.status);
    if (viewer.workspace) {
        write(fmt::format("{:.3g}%, {} calls, {} quads", viewer.camera.zoom * 100,
                          frame.calls.size(), frame.stats.instances));
        if (viewer.workspace->document->rules && section("Generating")) draw_generating(viewer);
        if (section("Overlays")) draw_overlay_choice(viewer);
        if (section("Painting")) draw_painting(viewer);
        if (section("Layers")) draw_layers(viewer);
    }
    ImGui::PopItemWidth();
    ImGui::End();
}

void draw_findings(const Viewer& viewer) {
    const float width = static_cast<float>(viewer.camera.viewport.width) - Viewer::panel_width;
    ImGui::SetNextWindowPos({Viewer::panel_width, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, 200});
    ImGui::Begin("findings", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    for (const Diagnostic& finding : viewer.findings) {
        ImGui::PushStyleColor(ImGuiCol_Text, finding.severity == Severity::error
                                                 ? IM_COL32(255, 120, 110, 255)
                                                 : IM_COL32(255, 210, 100, 255));
        write(to_string(finding));
        ImGui::PopStyleColor();
    }
    ImGui::End();
}

std::string what_is_under_cursor(const Viewer& viewer) {
    const Viewer::Spot spot = viewer.spot();
    const Point cell = spot.map.projection().pixel_to_cell(spot.pixel);
    std::string text = spot.map.name + (spot.map.name.empty() ? "" : " ") + to_string(cell);
    if (const auto value = viewer.overlays->field_at(cell); value && viewer.request.field)
        text += fmt::format("\n{} = {:.4g}", *viewer.request.field, *value);
    int lines = 0;
    for (const Layer& layer : spot.map.layers()) {
        const Tile tile =
            layer.tiles() != nullptr ? layer.tiles()->tile_at(spot.cell_in(layer)) : Tile{};
        if (!tile.empty())
            text += fmt::format("\n{}: {}", layer.name, name_of_tile(spot.map, tile));
        if (const std::int32_t value = layer.values() != nullptr ? spot.value_in(layer) : 0)
            text += fmt::format("\n{}: {}", layer.name, name_of_value(*layer.values(), value));
        if (layer.objects() == nullptr || !layer.style.visible) continue;
        const Point point = floor_to_point(
            spot.map.projection().pixel_to_logical(spot.pixel - layer.effective_style().offset));
        for (const MapObject& object : layer.objects()->objects) {
            const Box box = object.shape.bounds();
            if (enclosing_rect({box.x - 3, box.y - 3, box.width + 6, box.height + 6})
                    .contains(point) &&
                ++lines <= 8)
                text += fmt::format("\n{}: {} {}", layer.name, object.class_name, object.name);
        }
    }
    for (const std::string& rule : viewer.workspace->rules_at(spot.map, cell))
        text += "\ndrawn by " + rule;
    return text;
}

void draw_cursor_note(const Viewer& viewer) {
    const Vec2 corner = to_vec2(viewer.camera.viewport);
    ImGui::SetNextWindowPos({static_cast<float>(corner.x), static_cast<float>(corner.y)},
                            ImGuiCond_Always, {1, 1});
    ImGui::Begin("cursor", nullptr,
                 fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
    ImGui::TextUnformatted(what_is_under_cursor(viewer).c_str());
    ImGui::End();
}

}  // namespace

void draw_panels(Viewer& viewer, const MeshList& frame) {
    draw_side_panel(viewer, frame);
    if (!viewer.findings.empty()) draw_findings(viewer);
    if (viewer.workspace && viewer.cursor.x >= Viewer::panel_width) draw_cursor_note(viewer);
}

}  // namespace tileloom::viewer
