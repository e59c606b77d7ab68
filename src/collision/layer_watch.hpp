#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "layer_reader.hpp"

namespace tileloom::collision {

/// Remembers a layer as a reader found it. Only tile layers report their edits, so values and
/// objects are compared with a copy.
class LayerWatch {
public:
    explicit LayerWatch(const LayerReader& reader)
        : layer_(&reader.layer()),
          grid_(reader.grid()),
          is_marker_(reader.is_marker()),
          one_way_(one_way_mark({&layer_->properties})) {
        if (layer_->values()) values_ = *layer_->values();
        if (!layer_->objects()) return;
        for (const MapObject& object : layer_->objects()->objects)
            objects_.push_back({&object, object});
    }

    /// Whether all that the first reader took for granted holds for this one too.
    bool still_fits(const LayerReader& reader) const {
        if (&reader.layer() != layer_ || reader.grid() != grid_ ||
            reader.is_marker() != is_marker_ || one_way_mark({&layer_->properties}) != one_way_)
            return false;
        if (const ObjectLayer* now = layer_->objects())
            return std::ranges::equal(objects_, now->objects, &WatchedObject::is);
        const ValueLayer* now = layer_->values();
        if (now == nullptr || !values_) return now == nullptr && !values_;
        return now->values.size() == values_->values.size() &&
               std::ranges::equal(now->legend, values_->legend, [](const auto& a, const auto& b) {
                   return a.first == b.first && a.second.name == b.second.name;
               });
    }

    /// The cells of a value layer that changed since the last call. It must still fit.
    std::vector<Rect> take_edited_values() {
        std::vector<Rect> edited;
        if (!values_) return edited;
        for (std::int32_t y = 0; y < values_->values.size().height; ++y) {
            const auto now = layer_->values()->values.row(y);
            const auto seen = values_->values.row(y);
            if (std::equal(now.data(), now.data() + now.size(), seen.data())) continue;
            for (std::int32_t x = 0; x < std::ssize(now); ++x) {
                if (seen[x] == now[x]) continue;
                seen[x] = now[x];
                if (edited.empty() || edited.back().y != y || edited.back().right() != x)
                    edited.push_back({x, y, 0, 1});
                ++edited.back().width;
            }
        }
        return edited;
    }

private:
    struct WatchedObject {
        const MapObject* address = nullptr;
        MapObject copy;

        bool is(const MapObject& object) const {
            return &object == address && object.shape == copy.shape && object.tile == copy.tile &&
                   object.class_name == copy.class_name &&
                   one_way_mark({&object.properties}) == one_way_mark({&copy.properties});
        }
    };

    const Layer* layer_;
    LayerGrid grid_;
    bool is_marker_;
    std::optional<bool> one_way_;
    std::optional<ValueLayer> values_;
    std::vector<WatchedObject> objects_;
};

}  // namespace tileloom::collision
