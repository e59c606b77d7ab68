#include <tileloom/collision/tracker.hpp>
#include <tileloom/world/spawner.hpp>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

using Ids = std::multiset<std::string>;

Ids ids_of(std::span<const MapObject> objects) {
    Ids ids;
    for (const MapObject& object : objects) ids.insert(object.source_id);
    return ids;
}

TEST_F(Streaming, EntitiesComeAndGoWithTheirChunksAndTheGamesOwnStay) {
    options.entity_layer = "entities";
    objects().push_back({.source_id = "player"});
    look({{0, 0, 64, 32}});
    EXPECT_EQ(ids_of(objects()), (Ids{"player", "coin 0 0", "coin 4 0"}));
    look({{32, 0, 64, 32}});
    EXPECT_EQ(ids_of(objects()), (Ids{"player", "coin 4 0", "coin 8 0"}));
    EXPECT_EQ(ids_of(streamer->entities({2, 0})), Ids{"coin 8 0"});
    EXPECT_TRUE(streamer->entities({0, 0}).empty());
    streamer.reset();
    EXPECT_EQ(ids_of(objects()), Ids{"player"});
}

TEST_F(Streaming, ARemovedEntityStaysAwayAfterEvictionAndARestart) {
    options.entity_layer = "entities";
    options.store = &store;
    look_at({0, 0});
    streamer->remove_entity(streamer->entities({0, 0})[0].source_id);
    EXPECT_EQ(objects().size() + streamer->entities({0, 0}).size(), 0U);
    streamer->remove_entity("coin 4 0");
    for (int day = 0; day < 2; ++day) {
        look({{0, 0, 96, 32}});
        EXPECT_EQ(ids_of(objects()), Ids{"coin 8 0"});
        streamer.reset();
    }
}

class CountedCoin final : public Spawned {
public:
    explicit CountedCoin(int& alive) : alive_(++alive) {}
    ~CountedCoin() override { --alive_; }

private:
    int& alive_;
};

TEST_F(Streaming, ReportsDriveASpawner) {
    options = {};
    int alive = 0;
    Spawner spawner;
    spawner.factories["coin"] = [&](const ObjectDescriptor&, const SpawnContext&) {
        return std::unique_ptr<Spawned>(std::make_unique<CountedCoin>(alive));
    };
    std::map<std::pair<int, int>, SpawnSet> spawned;
    for (int x = 0; x < 6; ++x) {
        const StreamReport report = look_at({x * x, x});
        for (const Point chunk : report.unloaded) spawned.erase({chunk.x, chunk.y});
        for (const Point chunk : report.loaded) {
            const auto coin =
                describe_object(map, *map.find_layer("entities"), streamer->entities(chunk)[0]);
            spawned[{chunk.x, chunk.y}] = *spawner.spawn({&coin, 1});
        }
        EXPECT_EQ(alive, std::ssize(ground().chunks()));
    }
}

TEST_F(Streaming, CollisionFollowsChunksInAndOut) {
    // The widest view changes more chunks at once than a layer remembers.
    options.chunk_budget = 1000;
    CollisionTracker tracker;
    for (const Box view :
         {Box{0, 0, 96, 96}, Box{32, 0, 96, 96}, Box{-200, -200, 400, 400}, Box{900, 0, 64, 64}}) {
        look({view});
        ASSERT_TRUE(tracker.update(map));
        double solid = 0;
        for (const CollisionChunk* chunk : tracker.chunks()) {
            EXPECT_EQ(streamer->state_of(chunk->position), ChunkState::loaded);
            for (const CollisionRect& rect : chunk->geometry.rects)
                solid += rect.box.width * rect.box.height;
        }
        const Points cells = points_in(ground().used_area());
        const auto rocks = std::ranges::count(cells, tile(0), ground_at);
        EXPECT_GT(rocks, 0);
        EXPECT_EQ(solid, 64.0 * static_cast<double>(rocks));
    }
    streamer.reset();
    ASSERT_TRUE(tracker.update(map));
    EXPECT_TRUE(tracker.chunks().empty());
}

}  // namespace
}  // namespace tileloom::testing::endless
