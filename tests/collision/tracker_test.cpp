#include <cmath>
#include <map>

#include "scene.hpp"

namespace tileloom::testing {
namespace {

using Positions = std::vector<Point>;
using Chunks = std::map<std::pair<int, int>, CollisionChunk>;

Chunks chunks_of(const CollisionTracker& tracker) {
    Chunks chunks;
    for (const CollisionChunk* chunk : tracker.chunks())
        chunks[{chunk->position.x, chunk->position.y}] = *chunk;
    return chunks;
}

/// A game that hears of chunks only through `update`.
struct Follower {
    CollisionOptions options;
    CollisionTracker tracker{options};
    Chunks known;

    void expect_in_step(const Map& map) {
        for (const Point position : *tracker.update(map)) {
            const std::pair key(position.x, position.y);
            if (const CollisionChunk* chunk = tracker.find_chunk(position)) {
                EXPECT_NE(known[key], *chunk) << "reported, but the same";
                known[key] = *chunk;
            } else {
                EXPECT_EQ(known.erase(key), 1U);
            }
        }
        CollisionTracker fresh(options);
        ASSERT_TRUE(fresh.update(map));
        EXPECT_TRUE(known == chunks_of(fresh));
    }
};

bool same_direction(Vec2 a, Vec2 b) {
    return dot(a, b) > 0 && std::abs(cross(a, b)) < 1e-6 * dot(a, b);
}

/// Each open solid chain must go on in another, and their ghosts must lie along each other.
void expect_ghosts_agree(const Chunks& chunks) {
    std::vector<const CollisionChain*> open;
    for (const auto& [key, chunk] : chunks) {
        for (const CollisionChain& chain : chunk.chains) {
            if (!chain.closed && !chain.one_way) open.push_back(&chain);
        }
    }
    for (const CollisionChain* chain : open) {
        const Vec2 end = chain->points.back();
        const auto goes_on = [&](const CollisionChain* next) {
            return next->points[0] == end && next->class_name == chain->class_name &&
                   same_direction(chain->after - end, next->points[1] - end) &&
                   same_direction(next->before - end, chain->points.end()[-2] - end);
        };
        EXPECT_EQ(std::ranges::count_if(open, goes_on), 1) << end;
    }
}

double area_within_chains(const Chunks& chunks) {
    double area = 0;
    for (const auto& [key, chunk] : chunks) {
        for (const CollisionChain& chain : chunk.chains) {
            if (chain.one_way) continue;
            area += area_of(chain.points);
            if (!chain.closed) area += cross(chain.points.front(), chain.points.back()) / 2;
        }
    }
    return area;
}

void edit_at_random(TileLayer& layer, Random& random) {
    const Rect area{-6, -6, 12, 12};
    const auto any_tile = [&] {
        const std::uint32_t id = random.below(14);
        return id < 9 ? tile_of(id, nth_orientation(random.below(8))) : Tile{};
    };
    const std::uint32_t kind = random.below(10);
    const Rect block = Rect::at(random_cell(random, area), {5, 4});
    if (kind < 3) {
        ASSERT_TRUE(layer.fill(block, any_tile()));
        return;
    }
    // Enough edits to overflow the layer's list of changes, after one that empties chunks.
    if (kind == 3) layer.clear({block.x, block.y, 9, 9});
    const Rect target = kind == 3 ? Rect{2, 2, 4, 4} : area;
    for (int i = 0; i < (kind == 3 ? 300 : 2); ++i)
        ASSERT_TRUE(layer.set_tile(random_cell(random, target), any_tile()));
}

TEST(Tracker, EqualsAFreshOneAfterAnyEdits) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Scene scene(tileset_of(standard_tiles()), {}, {.chunk_size = {seed % 2 == 0 ? 4 : 3, 4}});
        Layer* lower = scene.layer;
        scene.add_layer({seed * 2.5, -8});
        const std::array layers{lower, scene.layer};
        CollisionOptions options;
        if (seed % 3 == 0) {
            options.cells = [&tiles = *lower->tiles()](Point cell) -> std::optional<std::string> {
                const bool in_chunk = tiles.find_chunk(tiles.chunk_of(cell)) != nullptr;
                return in_chunk && derive_seed(1, cell) % 4 == 0 ? std::optional("") : std::nullopt;
            };
        }
        Follower game{options};
        for (int round = 0; round < 25; ++round) {
            edit_at_random(*layers[random.below(2)]->tiles(), random);
            game.expect_in_step(scene.map);
            expect_ghosts_agree(game.known);
        }
        ASSERT_FALSE(game.known.empty());
        EXPECT_NEAR(area_within_chains(game.known), area_of(scene.loops(options)), 1e-6);
    }
}

TEST(Tracker, ReadsAndReportsOnlyWhatAnEditTouched) {
    const Scene scene;
    ASSERT_TRUE(scene.layer->tiles()->fill({0, 0, 40, 40}, tile_of(0)));
    Rect read;
    CollisionTracker tracker({.filter = [&](const MapObject&, Point cell) {
        read = enclosing(read, Rect::at(cell, {1, 1}));
        return true;
    }});
    EXPECT_EQ(tracker.update(scene.map)->size(), 100U);
    EXPECT_EQ(*tracker.update(scene.map), Positions{});
    EXPECT_TRUE(tracker.find_chunk({2, 2})->chains.empty());

    read = {};
    scene.put({9, 9}, {});
    EXPECT_EQ(*tracker.update(scene.map), (Positions{{2, 2}}));
    scene.put({11, 10}, {});  // The next chunk now has a wall to show.
    EXPECT_EQ(*tracker.update(scene.map), (Positions{{2, 2}, {3, 2}}));
    scene.put({8, 8}, tile_of(0, {.flip_x = true}));
    EXPECT_EQ(*tracker.update(scene.map), Positions{});
    EXPECT_EQ(read, (Rect{8, 8, 4, 4}));
}

TEST(Tracker, GhostsShowTheWayThroughTheNextChunk) {
    const Scene scene;
    scene.draw({"    /", "#####", "  ==="});
    CollisionTracker tracker;
    ASSERT_TRUE(tracker.update(scene.map));
    const CollisionChain floor{
        {{64, 32}, {0, 32}, {0, 16}, {64, 16}}, "", false, false, {80, 32}, {80, 0}};
    const CollisionChain ledge{{{32, 32}, {64, 32}}, "", true, false, {16, 32}, {80, 32}};
    EXPECT_EQ(tracker.find_chunk({0, 0})->chains, (std::vector{floor, ledge}));
}

TEST(Tracker, FollowsLayersThatMoveComeAndGoAndValuesThatChange) {
    Scene scene;
    scene.draw({"##o"});
    Follower game;
    game.expect_in_step(scene.map);
    scene.layer->style.offset = {100, 3};
    game.expect_in_step(scene.map);

    ValueLayer& values = *(*scene.map.add_value_layer({"values"}))->values();
    values.values = Grid<std::int32_t>({20, 20});
    game.expect_in_step(scene.map);
    values.values[{15, 15}] = 1;
    game.expect_in_step(scene.map);

    scene.map.remove_layer(scene.layer->id());
    game.expect_in_step(scene.map);
    EXPECT_EQ(area_within_chains(game.known), 256);
}

TEST(Tracker, AsksTheFilterAgainWhereItIsToldTo) {
    const Scene scene;
    scene.draw({"##"});
    bool is_shut = true;
    Follower game{{.filter = [&](const MapObject&, Point cell) { return is_shut || cell.x == 0; }}};
    game.expect_in_step(scene.map);
    is_shut = false;
    game.tracker.invalidate({1, 0, 1, 1});
    game.expect_in_step(scene.map);
    EXPECT_EQ(area_within_chains(game.known), 256);
}

TEST(Tracker, AVastEditCostsOnlyTheChunksThatExist) {
    const Scene scene;
    constexpr int far = 1'000'000'000;
    for (const Point cell : {Point{-far, -far}, Point{far, far}, Point{INT32_MAX, INT32_MIN}})
        scene.draw({"o"}, cell);
    Follower game;
    game.expect_in_step(scene.map);
    scene.layer->tiles()->clear({-far, -far, INT32_MAX, INT32_MAX});
    game.expect_in_step(scene.map);
    ASSERT_FALSE(game.known.empty());
    for (const auto& [key, chunk] : game.known) EXPECT_GE(chunk.position.x, INT32_MAX / 4);
}

TEST(Tracker, LosesNoChangeToABadShape) {
    const Scene scene(tileset_of({{box_shape({0, 0, 16, 16})}, {box_shape({0, 0, 1e9, 1})}}));
    scene.draw({"#   ~"});
    CollisionTracker tracker;
    EXPECT_FALSE(tracker.update(scene.map));
    EXPECT_EQ(*tracker.update(scene.map), (Positions{{0, 0}, {1, 0}}));
}

}  // namespace
}  // namespace tileloom::testing
