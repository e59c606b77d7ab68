#pragma once

#include <optional>
#include <vector>

#include "layer_reader.hpp"

namespace tileloom::collision {

/// Remembers a layer as a reader found it. Only tile layers report their edits, so values and
/// objects are compared with a copy.
class LayerWatch {
public:
    explicit LayerWatch(const LayerReader& reader);

    /// Whether all that the first reader took for granted holds for this one too.
    bool still_fits(const LayerReader& reader) const;
    /// The cells of a value layer that changed since the last call. It must still fit.
    std::vector<Rect> take_edited_values();

private:
    struct WatchedObject {
        const MapObject* address = nullptr;
        MapObject copy;

        bool is(const MapObject& object) const;
    };

    const Layer* layer_;
    LayerGrid grid_;
    bool is_marker_;
    std::optional<bool> one_way_;
    std::optional<ValueLayer> values_;
    std::vector<WatchedObject> objects_;
};

}  // namespace tileloom::collision
