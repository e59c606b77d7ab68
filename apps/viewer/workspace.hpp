#pragma once

#include <tbb/task_arena.h>

#include <tileloom/render/map_nodes.hpp>
#include <tileloom/world/streamer.hpp>

#include "document.hpp"
#include "held_edits.hpp"
#include "live_art.hpp"
#include "painter.hpp"

namespace tileloom::viewer {

/// One document as it is shown, streamed, painted and saved.
class Workspace {
public:
    /// What it finds on the way goes to `findings`.
    Workspace(std::unique_ptr<Document> opened, const Request& request,
              std::vector<Diagnostic>& findings);

    std::unique_ptr<Document> document;
    Scene scene;
    Painter painter;
    std::filesystem::path save_path;

    std::span<Map> maps() const { return document->file.maps; }
    /// In the scene's pixels.
    Vec2 position_of(const Map& map) const;
    /// The uppermost there, or else the first.
    Map& map_at(Vec2 point) const;
    /// What to show at first.
    Box home() const;
    const Streamer* streamer() const { return streamer_ ? &*streamer_ : nullptr; }

    Status begin_stroke(Map& map, Layer& layer, const Ink& ink, bool erasing);
    /// As `LiveArt::rules_at`.
    std::vector<std::string> rules_at(const Map& map, Point cell);
    /// Once a frame. The choices are for the view, and are not saved.
    Status show_layers(const std::map<std::string, bool>& shown_by_label);
    /// Returns how many chunks are still to come.
    Result<std::size_t> stream(Box view);
    /// Moves `save_path` to a copy if another program has changed the file, or the writer would
    /// lose part of it.
    Result<Losses> save();

private:
    void start_streaming(std::vector<Diagnostic>& findings);
    Status start_dressing(Map& map);
    Status follow_stroke(const Map& map, const Layer& layer, Rect cells);
    void note_visibility();
    void restore_visibility();
    Result<Losses> save_maps();
    bool is_loaded(Rect cells) const;

    std::map<const Map*, MapNode> nodes_;
    std::map<const Map*, LiveArt> art_;
    std::map<const Map*, DerivedLayers> derived_;
    std::vector<std::pair<Layer*, bool>> visible_in_file_;
    tbb::task_arena workers_;
    std::optional<HeldEdits> edits_;
    std::optional<Streamer> streamer_;
    Point home_cell_;
    std::filesystem::file_time_type saved_at_;
    bool saves_in_place_;
};

/// Whether it is one of the planes in the group of an auto-layer, which the panels treat as a
/// whole.
bool is_inner_plane(const Layer& layer);

/// Its name, with its id if the map has several of that name.
std::string label_of(const Map& map, const Layer& layer);
Layer* find_labelled(Map& map, const std::string& label);

/// The lowest, or null.
const TileLayer* first_tiles(const Map& map);

}  // namespace tileloom::viewer
