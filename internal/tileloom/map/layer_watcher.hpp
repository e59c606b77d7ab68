#pragma once

#include <tileloom/map/tile_layer.hpp>

namespace tileloom::detail {

/// The streamer of a layer, as the layer sees it. Each `area` is within the bounds and not empty.
class LayerWatcher {
public:
    /// Null unless the layer is streamed.
    static LayerWatcher* of(const TileLayer& layer) { return layer.watcher_; }
    static void set(TileLayer& layer, LayerWatcher* watcher) { layer.watcher_ = watcher; }

    virtual ~LayerWatcher() = default;

    /// Chunks cannot show a write that changes nothing, which may still be an edit to save. A
    /// failure refuses the write.
    virtual Status before_write(const TileLayer& layer, Rect area) = 0;
    virtual Status fetch(const TileLayer& layer, Rect area) = 0;
};

}  // namespace tileloom::detail
