#include "physics.hpp"

#include <algorithm>

namespace game {
namespace {

using namespace tileloom;

constexpr double pixels_a_metre = 16;

b2Vec2 metres(Vec2 pixels) {
    return {static_cast<float>(pixels.x / pixels_a_metre),
            static_cast<float>(pixels.y / pixels_a_metre)};
}

void add_chain(b2Body& body, const CollisionChain& chain) {
    std::vector<b2Vec2> points(chain.points.size());
    std::ranges::transform(chain.points, points.begin(), metres);
    const auto count = static_cast<int>(points.size());
    b2ChainShape shape;
    if (chain.closed) {
        shape.CreateLoop(points.data(), count);
    } else {
        shape.CreateChain(points.data(), count, metres(chain.before), metres(chain.after));
    }
    body.CreateFixture(&shape, 0)->SetFriction(0);
}

}  // namespace

Physics::Physics(Vec2 start) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = metres(start);
    body.fixedRotation = true;
    player_ = world_.CreateBody(&body);
    b2CircleShape feet;
    feet.m_radius = 0.3F;
    player_->CreateFixture(&feet, 1);
}

Status Physics::follow(const Map& map) {
    const auto changed = tracker_.update(map);
    if (!changed) return changed.error();
    for (const Point position : *changed) {
        if (auto old = ground_.extract({position.x, position.y})) world_.DestroyBody(old.mapped());
        const CollisionChunk* chunk = tracker_.find_chunk(position);
        if (chunk == nullptr) continue;
        const b2BodyDef fixed;
        b2Body* body = ground_[{position.x, position.y}] = world_.CreateBody(&fixed);
        for (const CollisionChain& chain : chunk->chains) add_chain(*body, chain);
    }
    return {};
}

void Physics::step(Vec2 velocity, double seconds) {
    player_->SetLinearVelocity(metres(velocity));
    world_.Step(static_cast<float>(seconds), 8, 3);
}

Vec2 Physics::player() const {
    return Vec2{player_->GetPosition().x, player_->GetPosition().y} * pixels_a_metre;
}

}  // namespace game
