#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "scene/pass.hpp"

namespace tileloom::render {

/// Draws a tile layer from far away, as square pages with a texel for each cell or block of cells.
class Overview {
public:
    void draw(const TileLayer& layer, const CallWriter& writer);

private:
    struct Page {
        Rect cells;
        ImageSource image;  ///< Without pixels if it has no tile.
        std::shared_ptr<const Mesh> mesh;
        Vec2 anchor;
        std::uint64_t last_seen = 0;
    };
    /// Premultiplied, from 0 to 255.
    using Mean = std::array<float, 4>;

    void drop_outdated(const TileLayer& layer);
    Page paint(const TileLayer& layer, Rect cells);
    const Mean& mean_of(const TileLayer& layer, Tile tile);

    std::map<std::array<std::int32_t, 3>, Page> pages_;  ///< By their cells' width, y and x.
    std::unordered_map<std::uint32_t, Mean> means_;
    std::uint64_t revision_ = 0;
    std::uint64_t frame_ = 0;
};

}  // namespace tileloom::render
