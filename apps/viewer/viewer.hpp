#pragma once

#include "loader.hpp"
#include "overlays.hpp"

namespace tileloom::viewer {

/// All that the user has chosen, and what can be done with it. It knows no window.
class Viewer {
public:
    static constexpr std::int32_t panel_width = 280;

    explicit Viewer(cli::Arguments arguments);

    Request request;
    Camera camera;
    OverlayChoice overlay_choice;
    std::map<std::string, bool> shown_layers;  ///< By label, so that they outlast a reload.
    bool is_painting = false;
    std::string paint_layer;
    Ink ink = Tile{};
    Vec2 cursor;  ///< In the window.

    std::unique_ptr<Workspace> workspace;  ///< The last good one, if there has been one.
    std::unique_ptr<Overlays> overlays;
    std::vector<Diagnostic> findings;
    std::string status;
    std::string overlay_note;
    std::size_t missing_chunks = 0;

    /// Once a frame: takes what has loaded, follows the files, and streams.
    void update();
    bool is_busy() const { return loader_.is_busy() || missing_chunks > 0; }
    bool has_unsaved_changes() const {
        return workspace && workspace->painter.has_unsaved_changes();
    }

    /// These two wait while there are unsaved changes.
    void reload();
    void reroll();
    void discard_changes();
    void save();

    void fit();
    void zoom_by(double factor, Vec2 fixed_point);
    void pan_by(Vec2 on_screen) { camera.center = camera.center - on_screen * (1 / camera.zoom); }

    struct Spot {
        Map& map;
        Vec2 pixel;  ///< In the map's own.
        Point cell_in(const Layer& layer) const;
        std::int32_t value_in(const Layer& layer) const;
    };
    /// Under the cursor. There must be a workspace.
    Spot spot() const;
    void begin_stroke(bool erasing);
    void continue_stroke();
    /// Also chooses the layer that has the most of it.
    void choose_terrain(Terrain terrain);
    /// Also chooses an ink, if the last does not suit that kind of layer.
    void choose_layer(const Map& map, const Layer& layer);
    /// Takes the paint layer's tile or value under the cursor as the ink.
    void pick_tile();

    /// Shows it in the panel, and prints it.
    void say(const std::string& text);
    void report(const Status& result);

private:
    void show(Opening opening);
    void choose_usual_ink();

    Loader loader_;
    bool wants_reload_ = false;
    std::optional<std::pair<const Map*, const Layer*>> stroke_place_;
};

}  // namespace tileloom::viewer
