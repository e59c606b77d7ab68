#pragma once

#include <map>

#include <tileloom/collision/outlines.hpp>

#include "workspace.hpp"

namespace tileloom::viewer {

struct OverlayChoice {
    bool collision = false;
    bool walkability = false;
    bool entities = false;
    bool chunks = false;
};

/// What is drawn over one workspace. It works out only what is in view, and again only when that
/// changes.
class Overlays {
public:
    explicit Overlays(Workspace& workspace);

    /// Before the scene is drawn, since shaded cells are part of it. Returns a note for the user.
    std::string update(const OverlayChoice& choice, const Camera& camera);
    /// With ImGui, behind its windows.
    void draw_lines(const OverlayChoice& choice, const Camera& camera) const;
    std::optional<float> field_at(Point cell) const;

private:
    struct Part {
        Rect cells;
        std::uint64_t revision = 0;
        unsigned kinds = 0;
        std::string note;
        CollisionOutlines outlines;
        rules::Raster<float> field;
        ImageSource shades;
    };

    void work_out(const Map& map, const OverlayChoice& choice, Part& part) const;

    Workspace& workspace_;
    ActorNode node_;
    std::map<const Map*, Part> parts_;
};

}  // namespace tileloom::viewer
