#include "viewer.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include <fmt/core.h>

#include <tileloom/dress/auto_layers.hpp>

namespace tileloom::viewer {
namespace {

/// Streaming more than this across would take too long, and too much memory.
constexpr double widest_endless_view = 1024;

bool has_ink(const Map& map, const Ink& ink) {
    if (std::holds_alternative<std::int32_t>(ink)) return true;
    if (const Tile* tile = std::get_if<Tile>(&ink))
        return !tile->empty() && map.tilesets().accepts(*tile);
    const auto [set, color] = std::get<Terrain>(ink);
    if (set.tileset >= map.tilesets().size()) return false;
    const std::vector<TerrainSet>& sets = map.tilesets()[set.tileset]->settings().terrain_sets;
    return set.index < sets.size() && color <= sets[set.index].colors.size();
}

/// Of a layer of tiles or of values.
Projection grid_of(const Map& map, const Layer& layer) {
    if (layer.tiles() != nullptr) return layer.tiles()->projection();
    Projection grid = map.projection();
    if (grid.kind == GridKind::orthogonal) grid.cell_size = layer.values()->cell_size;
    return grid;
}

}  // namespace

Viewer::Viewer(cli::Arguments arguments)
    : request{std::move(arguments)}, loader_(request.arguments.threads) {
    if (!request.arguments.seed_given) request.arguments.seed = std::random_device()();
    loader_.start(request);
}

void Viewer::update() {
    if (loader_.files_have_changed() && !wants_reload_) reload();
    if (wants_reload_ && !has_unsaved_changes()) {
        wants_reload_ = false;
        loader_.start(request);
    }
    if (!has_unsaved_changes()) {
        if (auto opening = loader_.take()) show(*std::move(opening));
    }
    if (!workspace) return;
    report(workspace->show_layers(shown_layers));
    zoom_by(1, {});
    const auto missing = workspace->stream(camera.view());
    missing_chunks = missing ? *missing : 0;
    if (!missing && status != to_string(missing.error())) report(missing.error());
    overlay_note = overlays->update(overlay_choice, camera);
}

void Viewer::show(Opening opening) {
    findings = std::move(opening.findings);
    const bool opened = opening.document != nullptr;
    if (opened) {
        const bool is_first = !workspace;
        stroke_place_.reset();
        overlays.reset();
        workspace = std::make_unique<Workspace>(std::move(opening.document), request, findings);
        overlays = std::make_unique<Overlays>(*workspace);
        choose_usual_ink();
        if (is_first) fit();
    }
    for (const Diagnostic& finding : findings) fmt::print(stderr, "{}\n", to_string(finding));
    const std::string name = to_utf8(request.arguments.input.filename());
    if (!opened) {
        say(workspace ? "The last good map stays." : "Mend " + name + ", and it will open.");
    } else if (workspace->document->rules) {
        say(fmt::format("Showing {} with seed {}.", name, request.arguments.seed));
    } else {
        say("Showing " + name + ".");
    }
}

void Viewer::choose_usual_ink() {
    Map& map = workspace->maps().front();
    if (has_ink(map, ink) && find_labelled(map, paint_layer) != nullptr) return;
    ink = Tile{};
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() != nullptr && layer.style.visible && !is_inner_plane(layer))
            paint_layer = label_of(map, layer);
    }
    for (const Layer& layer : map.layers()) {
        if (layer.values() != nullptr && workspace->streamer() == nullptr &&
            is_read_by_rules(map, layer))
            choose_layer(map, layer);
    }
    for (std::uint32_t tileset = 0; tileset < map.tilesets().size() && !has_ink(map, ink);
         ++tileset) {
        if (has_ink(map, Terrain{{tileset, 0}})) choose_terrain({{tileset, 0}});
    }
}

void Viewer::choose_layer(const Map& map, const Layer& layer) {
    paint_layer = label_of(map, layer);
    const std::int32_t* value = std::get_if<std::int32_t>(&ink);
    if (const ValueLayer* values = layer.values()) {
        if (value == nullptr || !values->legend.contains(*value))
            ink = values->legend.empty() ? 1 : values->legend.begin()->first;
    } else if (value != nullptr) {
        ink = Tile{};
    }
}

void Viewer::choose_terrain(Terrain terrain) {
    ink = terrain;
    const Map& map = workspace->maps().front();
    const TerrainSet& set =
        map.tilesets()[terrain.set.tileset]->settings().terrain_sets[terrain.set.index];
    // An endless world has no tiles yet.
    if (map.find_layer(set.name) != nullptr) paint_layer = set.name;
    std::set<std::uint32_t> ids;
    for (const TerrainTile& tile : set.tiles) ids.insert(tile.id);
    std::int64_t most = 0;
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() == nullptr || is_inner_plane(layer)) continue;
        const std::vector<const Chunk*> chunks = layer.tiles()->chunks();
        std::int64_t count = 0;
        for (std::size_t index = 0; index < chunks.size(); index += chunks.size() / 64 + 1) {
            count += std::ranges::count_if(chunks[index]->tiles, [&](Tile tile) {
                return !tile.empty() && tile.tileset() == terrain.set.tileset &&
                       ids.contains(tile.id());
            });
        }
        if (count > most) paint_layer = label_of(map, layer);
        most = std::max(most, count);
    }
}

void Viewer::reload() {
    wants_reload_ = true;
    if (has_unsaved_changes())
        say("Save or discard your painting, and the map will be loaded again.");
}

void Viewer::reroll() {
    if (workspace && !workspace->document->rules) return;
    request.arguments.seed = std::random_device()();
    reload();
}

void Viewer::discard_changes() {
    workspace->painter.mark_saved();
    reload();
}

void Viewer::save() {
    if (!workspace) return;
    if (!workspace->document->rules && !has_unsaved_changes()) {
        say("There is nothing to save.");
        return;
    }
    const auto losses = workspace->save();
    if (!losses) {
        report(losses.error());
        return;
    }
    findings = *losses;
    if (workspace->save_path == request.arguments.input) loader_.accept_files();
    say("Saved " + to_utf8(workspace->save_path) + ".");
}

void Viewer::fit() {
    if (!workspace) return;
    const Box home = workspace->home();
    const Vec2 room = to_vec2(camera.viewport) - Vec2{panel_width, 0};
    const double zoom =
        std::min(room.x / std::max(home.width, 1.0), room.y / std::max(home.height, 1.0));
    camera.zoom = std::clamp(zoom >= 1 ? std::floor(zoom) : zoom, 1e-6, 8.0);
    camera.center = home.origin() + home.size() * 0.5 - Vec2{panel_width * 0.5 / camera.zoom, 0};
}

void Viewer::zoom_by(double factor, Vec2 fixed_point) {
    double least = 1e-6;
    if (workspace && workspace->streamer() != nullptr) {
        const Size cell = workspace->maps().front().projection().cell_size;
        least = std::max(camera.viewport.width, camera.viewport.height) /
                (widest_endless_view * std::min(cell.width, cell.height));
    }
    const Vec2 before = camera.to_scene(fixed_point);
    camera.zoom = std::min(std::max(camera.zoom * factor, least), 64.0);
    camera.center = camera.center + before - camera.to_scene(fixed_point);
}

Point Viewer::Spot::cell_in(const Layer& layer) const {
    return grid_of(map, layer).pixel_to_cell(pixel - layer.effective_style().offset);
}

std::int32_t Viewer::Spot::value_in(const Layer& layer) const {
    const Grid<std::int32_t>& values = layer.values()->values;
    return values.bounds().contains(cell_in(layer)) ? values[cell_in(layer)] : 0;
}

Viewer::Spot Viewer::spot() const {
    const Vec2 point = camera.to_scene(cursor);
    Map& map = workspace->map_at(point);
    return {map, point - workspace->position_of(map)};
}

void Viewer::begin_stroke(bool erasing) {
    if (!workspace) return;
    Map& map = spot().map;
    Layer* layer = find_labelled(map, paint_layer);
    const bool is_value = std::holds_alternative<std::int32_t>(ink);
    if (layer == nullptr || (is_value ? layer->values() == nullptr : layer->tiles() == nullptr) ||
        (!erasing && !has_ink(map, ink))) {
        say("Choose a layer, and a terrain, a tile or a value.");
        return;
    }
    stroke_place_.reset();
    const Status begun = workspace->begin_stroke(map, *layer, ink, erasing);
    report(begun);
    if (begun) stroke_place_ = {&map, layer};
    continue_stroke();
}

void Viewer::continue_stroke() {
    if (!workspace || !stroke_place_ || stroke_place_->first != &spot().map) return;
    const Layer& layer = *stroke_place_->second;
    if (grid_of(spot().map, layer).cell_size.height * camera.zoom >= 1) {
        report(workspace->painter.drag_to(spot().cell_in(layer)));
        return;
    }
    stroke_place_.reset();
    say("Zoom in to paint.");
}

void Viewer::pick_tile() {
    const Layer* layer = workspace ? find_labelled(spot().map, paint_layer) : nullptr;
    if (layer == nullptr) return;
    if (layer->tiles() != nullptr) ink = layer->tiles()->tile_at(spot().cell_in(*layer));
    if (layer->values() != nullptr) ink = spot().value_in(*layer);
}

void Viewer::say(const std::string& text) {
    status = text;
    fmt::print(stderr, "{}\n", text);
}

void Viewer::report(const Status& result) {
    if (!result) say(to_string(result.error()));
}

}  // namespace tileloom::viewer
