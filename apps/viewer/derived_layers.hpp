#pragma once

#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>

#include "document.hpp"
#include "painter.hpp"

namespace tileloom::viewer {

/// The layers "blocked" and "collision" of one map, which follow the painting if it has them.
class DerivedLayers {
public:
    DerivedLayers(Map& map, const Document& document);

    /// Before each stroke. Returns what must follow it, or null.
    BlockedLayer* prepare_for(const Ink& ink);

    bool shows_collision() const;
    /// It reads the whole map, so it waits until the layer is shown or saved.
    Status renew_collision();

private:
    bool knows(const Ink& ink) const;

    Map& map_;
    const Document& document_;
    std::optional<BlockedLayer> blocked_;
    std::optional<CollisionLayer> collision_;
    bool is_prepared_ = false;
    std::int32_t samples_taken_ = 0;
    std::uint64_t renewed_at_ = 0;
};

/// It rises whenever a tile changes.
std::uint64_t edits_to(const Map& map);

}  // namespace tileloom::viewer
