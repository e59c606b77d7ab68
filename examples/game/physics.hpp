#pragma once

#include <box2d/box2d.h>

#include <map>

#include <tileloom/collision/tracker.hpp>

namespace game {

/// A round player among a map's solid cells, seen from above. Positions are in the map's pixels.
class Physics {
public:
    explicit Physics(tileloom::Vec2 start);

    /// Rebuilds the bodies of the chunks that came, went or changed.
    tileloom::Status follow(const tileloom::Map& map);
    void step(tileloom::Vec2 velocity, double seconds);
    tileloom::Vec2 player() const;

private:
    b2World world_{{0, 0}};
    b2Body* player_;
    // Half-pixel steps keep every edge above Box2D's shortest.
    tileloom::CollisionTracker tracker_{{.layer_names = {"blocked"}, .steps_per_pixel = 2}};
    std::map<std::pair<int, int>, b2Body*> ground_;
};

}  // namespace game
