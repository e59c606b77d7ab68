#include "workspace.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/dress/auto_layers.hpp>
#include <tileloom/render/canvas.hpp>

namespace tileloom::viewer {
namespace {

/// With a number before its extension, if a file has that name.
std::filesystem::path free_path(const std::filesystem::path& wanted) {
    std::filesystem::path path = wanted;
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(path, ignored); ++copy)
        path.replace_filename(path_from_utf8(
            fmt::format("{}-{}{}", to_utf8(wanted.stem()), copy, to_utf8(wanted.extension()))));
    return path;
}

/// An endless world's edits go where they are found again.
std::filesystem::path usual_save_path(const Document& document, const Request& request) {
    const std::filesystem::path& input = request.arguments.input;
    // Only the main file is checked for another program's changes, and levels could be renamed.
    if (document.has_level_files) return free_path(input);
    if (!document.rules) return input;
    const std::string stem = fmt::format("{}-{}", to_utf8(input.stem()), request.arguments.seed);
    return document.source ? path_from_utf8(stem + ".db")
                           : free_path(path_from_utf8(stem + ".tmj"));
}

}  // namespace

const TileLayer* first_tiles(const Map& map) {
    const auto found = std::ranges::find_if(
        map.layers(), [](const Layer& layer) { return layer.tiles() != nullptr; });
    return found == map.layers().end() ? nullptr : found->tiles();
}

bool is_inner_plane(const Layer& layer) {
    return layer.group() != nullptr && auto_layer_of(layer) == layer.group();
}

std::string label_of(const Map& map, const Layer& layer) {
    if (std::ranges::count(map.layers(), layer.name, &Layer::name) == 1) return layer.name;
    return fmt::format("{} ({})", layer.name, layer.id());
}

Layer* find_labelled(Map& map, const std::string& label) {
    for (const Layer& layer : map.layers()) {
        if (!is_inner_plane(layer) && label_of(map, layer) == label)
            return map.find_layer(layer.id());
    }
    return nullptr;
}

Workspace::Workspace(std::unique_ptr<Document> opened, const Request& request,
                     std::vector<Diagnostic>& findings)
    : document(std::move(opened)),
      painter([this](Rect cells) { return is_loaded(cells); }),
      save_path(usual_save_path(*document, request)),
      saves_in_place_(save_path == request.arguments.input) {
    for (const std::size_t index : order_by_depth(maps())) {
        MapNode& node = nodes_.try_emplace(&maps()[index], maps()[index]).first->second;
        node.position = position_of(maps()[index]);
        // The worlds of one project would lie on each other.
        node.visible = maps()[index].place.world == maps().front().place.world;
        scene.add(node);
    }
    for (Map& map : maps()) {
        derived_.try_emplace(&map, map, document->sample);
        art_.try_emplace(&map, map);
    }
    note_visibility();
    saved_at_ = saves_in_place_ ? document->written : written_at(save_path);
    if (document->source) start_streaming(findings);
}

void Workspace::start_streaming(std::vector<Diagnostic>& findings) {
    Map& map = maps().front();
    std::optional<WorldFile> saved;
    if (std::error_code ignored; std::filesystem::exists(save_path, ignored)) {
        const auto file = WorldFile::open(save_path, map, document->origin);
        if (file) {
            saved = *file;
            findings.insert(findings.end(), file->warnings().begin(), file->warnings().end());
        } else {
            findings.push_back(file.error());
        }
    }
    if (const auto baked = saved ? saved->baked_area() : Rect{})
        home_cell_ = baked->origin() + Point{baked->width / 2, baked->height / 2};

    StreamerOptions options{.chunk_budget = 64, .time_budget = std::chrono::milliseconds(6)};
    options.launch = [this](std::function<void()> task) { workers_.enqueue(std::move(task)); };
    options.store = &edits_.emplace(std::move(saved));
    for (const Layer& layer : map.layers()) {
        if (layer.objects() != nullptr && !options.entity_layer) options.entity_layer = layer.name;
    }
    auto made = Streamer::create(map, document->source, std::move(options));
    if (made) {
        streamer_ = *std::move(made);
    } else {
        findings.push_back(made.error());
    }
}

Vec2 Workspace::position_of(const Map& map) const {
    return maps().size() == 1 ? Vec2{} : to_vec2(map.place.position);
}

Map& Workspace::map_at(Vec2 point) const {
    Map* found = &maps().front();
    if (maps().size() == 1) return *found;
    for (const std::size_t index : order_by_depth(maps())) {
        Map& map = maps()[index];
        if (map.place.world == maps().front().place.world &&
            enclosing_rect(canvas_of({&map, 1})).contains(floor_to_point(point)))
            found = &map;
    }
    return *found;
}

Box Workspace::home() const {
    const Map& map = maps().front();
    if (document->source)
        return map.projection().bounds(Rect::at(home_cell_ - Point{24, 16}, {48, 32}));
    return maps().size() == 1 ? canvas_of(map) : canvas_of(maps());
}

Status Workspace::begin_stroke(Map& map, Layer& layer, const Ink& ink, bool erasing) {
    painter.end();
    if (streamer_ && layer.values() != nullptr)
        return Error(ErrorCode::invalid_input, "an endless world keeps only painted tiles");
    if (!streamer_ && auto_layer_of(layer) != nullptr) {
        return Error(ErrorCode::invalid_input, "rules draw the layer " + in_quotes(layer.name),
                     "paint its IntGrid, or a layer of plain tiles");
    }
    if (!streamer_ && !art_.at(&map).has_started() && is_read_by_rules(map, layer)) {
        if (Status started = start_dressing(map); !started) return started;
    }
    return painter.begin(layer, ink, erasing, derived_.at(&map),
                         std::bind_front(&Workspace::follow_stroke, this, std::cref(map)));
}

/// The rules replace their planes, so all that points to layers is made again.
Status Workspace::start_dressing(Map& map) {
    if (Status renewed = derived_.at(&map).renew_collision(); !renewed) return renewed;
    restore_visibility();
    Status started = art_.at(&map).start();
    note_visibility();
    nodes_.at(&map).refresh_layers();
    derived_.erase(&map);
    derived_.try_emplace(&map, map, document->sample);
    return started;
}

Status Workspace::follow_stroke(const Map& map, const Layer& layer, Rect cells) {
    const std::uint64_t revision = map.revision();
    Status followed = art_.at(&map).follow(layer, cells);
    if (map.revision() != revision) nodes_.at(&map).refresh_layers();
    return followed;
}

std::vector<std::string> Workspace::rules_at(const Map& map, Point cell) {
    return streamer_ ? std::vector<std::string>() : art_.at(&map).rules_at(cell);
}

void Workspace::note_visibility() {
    visible_in_file_.clear();
    for (Map& map : maps()) {
        for (const Layer& layer : map.layers()) {
            if (!is_inner_plane(layer))
                visible_in_file_.emplace_back(map.find_layer(layer.id()), layer.style.visible);
        }
    }
}

/// The next frame shows the user's choice again.
void Workspace::restore_visibility() {
    for (const auto& [layer, visible] : visible_in_file_) layer->style.visible = visible;
}

Status Workspace::show_layers(const std::map<std::string, bool>& shown_by_label) {
    Status status;
    for (Map& map : maps()) {
        for (const Layer& layer : map.layers()) {
            if (is_inner_plane(layer)) continue;
            if (const auto shown = shown_by_label.find(label_of(map, layer));
                shown != shown_by_label.end())
                map.find_layer(layer.id())->style.visible = shown->second;
        }
        DerivedLayers& derived = derived_.at(&map);
        const Layer* collision = derived.collision();
        if (status && collision != nullptr && collision->effective_style().visible)
            status = derived.renew_collision();
    }
    return status;
}

Result<std::size_t> Workspace::stream(Box view) {
    if (!streamer_) return std::size_t{0};
    const auto report = streamer_->update(view);
    if (!report) return report.error();
    if (!report->failures.empty()) return report->failures.front();
    return report->missing;
}

bool Workspace::is_loaded(Rect cells) const {
    if (!streamer_) return true;
    const TileLayer& grid = *first_tiles(maps().front());
    return std::ranges::all_of(std::array<Point, 4>{{{0, 0},
                                                     {cells.width - 1, 0},
                                                     {0, cells.height - 1},
                                                     {cells.width - 1, cells.height - 1}}},
                               [&](Point corner) {
                                   return streamer_->state_of(grid.chunk_of(
                                              cells.origin() + corner)) == ChunkState::loaded;
                               });
}

Result<Losses> Workspace::save_maps() {
    for (auto& [map, derived] : derived_) {
        if (const Status renewed = derived.renew_collision(); !renewed) return renewed.error();
    }
    SaveOptions options{.format = document->file.format, .embed = document->rules.has_value()};
    options.open = [](const std::filesystem::path&) {
        return ByteSink([](std::string_view) { return Status(); });
    };
    auto trial = save_map_file(document->file, save_path, options);
    if (!trial) return trial;
    if ((saves_in_place_ && !trial->empty()) || written_at(save_path) != saved_at_) {
        save_path = free_path(save_path);
        saves_in_place_ = false;
    }
    options.open = nullptr;
    auto losses = save_map_file(document->file, save_path, options);
    saved_at_ = written_at(save_path);
    return losses;
}

Result<Losses> Workspace::save() {
    painter.end();
    restore_visibility();
    Result<Losses> result = Losses();
    if (streamer_) {
        auto file = WorldFile::open(save_path, maps().front(), document->origin);
        Status status = file ? streamer_->save() : file.error();
        if (status) status = edits_->write_to(*file);
        if (!status) return status.error();
    } else {
        result = save_maps();
    }
    if (result) painter.mark_saved();
    return result;
}

}  // namespace tileloom::viewer
