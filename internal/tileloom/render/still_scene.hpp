#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tileloom/render/map_nodes.hpp>

namespace tileloom {

/// A scene that shows what `build_draw_list` does, so that a GPU can draw the same picture.
class StillScene {
public:
    /// One map lies at (0, 0), and several at their places. They must outlive it.
    explicit StillScene(std::span<const Map> maps, const DrawOptions& options = {});

    /// `view` is in whole pixels. `DrawOptions::camera` has no effect.
    const MeshList& draw(Box view);

private:
    Scene scene_;
    std::vector<std::unique_ptr<MapNode>> nodes_;
    double milliseconds_;
};

}  // namespace tileloom
