#include <box2d/box2d.h>

#include <cmath>
#include <map>

#include "scene.hpp"

namespace tileloom::testing {
namespace {

constexpr double pixels_per_metre = 16;
constexpr float tick = 1.0F / 60;

b2Vec2 in_metres(Vec2 pixels) {
    return {static_cast<float>(pixels.x / pixels_per_metre),
            static_cast<float>(pixels.y / pixels_per_metre)};
}

Vec2 in_pixels(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} * pixels_per_metre;
}

enum class Colliders : std::uint8_t { chains, loops, tile_boxes, loops_per_chunk };

/// A frictionless world with the scene's collision and one box that cannot turn.
class Physics {
public:
    Physics(const Scene& scene, Colliders colliders) : scene_(scene), colliders_(colliders) {
        if (colliders == Colliders::loops) {
            add_loops(*new_body(), {});
        } else {
            follow_edits();
        }
    }

    void follow_edits() {
        for (const Point position : *tracker_.update(scene_.map)) {
            b2Body*& body = bodies_[{position.x, position.y}];
            if (body) world_.DestroyBody(body);
            body = new_body();
            const CollisionChunk* chunk = tracker_.find_chunk(position);
            if (!chunk) continue;
            if (colliders_ == Colliders::tile_boxes) {
                for (const CollisionRect& rect : chunk->geometry.rects) add_box(*body, rect.box);
            } else if (colliders_ == Colliders::loops_per_chunk) {
                add_loops(*body, {.region = scene_.layer->tiles()->chunk_area(position)});
            } else {
                for (const CollisionChain& chain : chunk->chains) add_chain(*body, chain);
            }
        }
    }

    /// Throws the box from `centre` and returns where it is after that many ticks.
    /// All are in pixels and seconds.
    Vec2 throw_box(Vec2 centre, Vec2 velocity, Vec2 gravity, int ticks) {
        world_.SetGravity(in_metres(gravity));
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = in_metres(centre);
        definition.linearVelocity = in_metres(velocity);
        b2Body* box = world_.CreateBody(&definition);
        add_box(*box, {-6, -6, 12, 12});
        for (int i = 0; i < ticks; ++i) world_.Step(tick, 8, 3);
        const Vec2 end = in_pixels(box->GetPosition());
        world_.DestroyBody(box);
        return end;
    }

private:
    b2Body* new_body() {
        const b2BodyDef fixed;
        return world_.CreateBody(&fixed);
    }

    static void add_box(b2Body& body, Box box) {
        const b2Vec2 half = in_metres(box.size() * 0.5);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, in_metres(box.origin()) + half, 0);
        body.CreateFixture(&shape, 1)->SetFriction(0);
    }

    static void add_chain(b2Body& body, const CollisionChain& chain) {
        std::vector<b2Vec2> points(chain.points.size());
        std::ranges::transform(chain.points, points.begin(), in_metres);
        const auto count = static_cast<int>(points.size());
        b2ChainShape shape;
        if (chain.closed) {
            shape.CreateLoop(points.data(), count);
        } else {
            shape.CreateChain(points.data(), count, in_metres(chain.before),
                              in_metres(chain.after));
        }
        body.CreateFixture(&shape, 0)->SetFriction(0);
    }

    void add_loops(b2Body& body, const CollisionOptions& options) const {
        for (const Points& loop : scene_.loops(options))
            add_chain(body, {.points = loop, .closed = true});
    }

    const Scene& scene_;
    Colliders colliders_;
    b2World world_{{0, 0}};
    CollisionTracker tracker_{{.merge = false}};
    std::map<std::pair<int, int>, b2Body*> bodies_;
};

/// A room whose inside goes from pixel 0 to 512 both ways, with a chunk border every 64.
Scene room() {
    Scene scene;
    EXPECT_TRUE(scene.layer->tiles()->fill({-2, -2, 36, 36}, tile_of(0)));
    scene.layer->tiles()->clear({0, 0, 32, 32});
    return scene;
}

/// Of 20 slides of 400 pixels at different speeds and depths, pressed against one side, how many
/// lose way.
int count_catches(const Scene& scene, Colliders colliders, Side side) {
    Physics physics(scene, colliders);
    const Vec2 into = to_vec2(step(side));
    const Vec2 along{into.y, -into.x};
    int catches = 0;
    for (int i = 0; i < 20; ++i) {
        // Just short of a chunk border, and sunk in by up to a pixel, as after a hard landing.
        const Vec2 start = Vec2{256, 256} + into * (249.75 + 0.05 * i) - along * 198.1;
        const int ticks = 100 + 37 * i;
        const Vec2 end =
            physics.throw_box(start, along * (400.0 / tick / ticks), into * 1000, ticks);
        const bool held = std::abs(dot(end - start, into)) < 1.5;
        if (!held || std::abs(dot(end - start, along) - 400) > 0.1) ++catches;
    }
    return catches;
}

TEST(Box2D, ABoxSlidesAlongFloorWallsAndCeilingWhereTileBoxesCatchIt) {
    const Scene scene = room();
    for (const Side side : all_sides) {
        SCOPED_TRACE(name_of(side));
        EXPECT_EQ(count_catches(scene, Colliders::chains, side), 0);
        EXPECT_EQ(count_catches(scene, Colliders::loops, side), 0);
        EXPECT_GT(count_catches(scene, Colliders::tile_boxes, side), 0);
    }
}

TEST(Box2D, ChunksTracedAloneCatchItAtTheirBorders) {
    EXPECT_GT(count_catches(room(), Colliders::loops_per_chunk, Side::down), 0);
}

TEST(Box2D, ABoxSlidesDownASlopeAndOnAlongTheFloor) {
    const Scene scene = room();
    for (int i = 0; i < 10; ++i) scene.draw({std::string(i, '#') + '\\'}, {0, 22 + i});
    for (const Colliders colliders : {Colliders::chains, Colliders::loops}) {
        Physics physics(scene, colliders);
        const auto after = [&](int ticks) {
            return physics.throw_box({16.2, 355.8}, {}, {0, 400}, ticks);
        };
        // On a smooth slope of 45 degrees it gains half of gravity along each axis.
        EXPECT_NEAR(after(60).x, 16.2 + 200.0 / 2, 2.5);
        // It drops 150 pixels, and keeps the level part of that speed.
        EXPECT_NEAR(after(120).x - after(90).x, std::sqrt(400 * 150) / 2, 2.5);
        EXPECT_NEAR(after(120).y, 506, 0.5);
    }
}

TEST(Box2D, ABoxJumpsUpThroughAOneWayLedgeAndLandsOnIt) {
    const Scene scene = room();
    scene.draw({"--------------------"}, {2, 28});
    Physics physics(scene, Colliders::chains);
    const Vec2 end = physics.throw_box({60, 502}, {100, -300}, {0, 400}, 180);
    EXPECT_NEAR(end.x, 360, 0.1);
    EXPECT_NEAR(end.y, 28 * 16 - 6, 0.5);
}

TEST(Box2D, ABoxFallsIntoAHoleOnceItIsDug) {
    const Scene scene = room();
    Physics physics(scene, Colliders::chains);
    EXPECT_NEAR(physics.throw_box({72, 502}, {}, {0, 400}, 60).y, 506, 0.5);
    scene.put({4, 32}, {});
    physics.follow_edits();
    EXPECT_NEAR(physics.throw_box({72, 502}, {}, {0, 400}, 60).y, 522, 0.5);
}

}  // namespace
}  // namespace tileloom::testing
