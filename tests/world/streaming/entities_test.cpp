#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

using Names = std::multiset<std::string>;

/// In the middle of that chunk.
Vec2 spot_in(Point chunk) {
    return to_vec2(chunk) * 32 + Vec2{16, 16};
}

MapObject cat_in(Point chunk, std::string id = {}) {
    return {.source_id = std::move(id),
            .class_name = "cat",
            .shape = {ShapeKind::point, spot_in(chunk)}};
}

class StreamedEntities : public Streaming {
protected:
    StreamedEntities() { options.entity_layer = "entities"; }

    /// Goes there, and gives the classes of what the layer then holds.
    Names classes_in(Point chunk) {
        look_at({500, 500});
        look_at(chunk);
        Names shown;
        for (const MapObject& object : objects()) shown.insert(object.class_name);
        EXPECT_EQ(streamer->entities(chunk).size(), shown.size());
        return shown;
    }

    MapObject& object(const std::string& id) {
        return objects().at(std::ranges::find(objects(), id, &MapObject::source_id) -
                            objects().begin());
    }
};

TEST_F(StreamedEntities, EditsInTheLayerOutlastEvictionAndARestart) {
    options.store = &store;
    look({{0, 0, 128, 32}});
    object("coin 0 0").properties.set({"worth", std::int64_t{5}});
    object("coin 4 0").shape.position = spot_in({0, 0});
    object("coin 8 0").shape.position = spot_in({-9, 3});
    std::erase_if(objects(), [](const MapObject& one) { return one.source_id == "coin 12 0"; });
    objects().push_back(cat_in({1, 0}));
    for (int day = 0; day < 2; ++day) {
        EXPECT_EQ(classes_in({0, 0}), (Names{"coin", "coin"}));
        EXPECT_EQ(object("coin 0 0").properties.get<std::int64_t>("worth"), 5);
        EXPECT_EQ(object("coin 4 0").shape.position, spot_in({0, 0}));
        EXPECT_EQ(classes_in({1, 0}), Names{"cat"});
        EXPECT_EQ(classes_in({2, 0}), Names());
        EXPECT_EQ(classes_in({3, 0}), Names());
        EXPECT_EQ(classes_in({-9, 3}), (Names{"coin", "coin"}));
        streamer.reset();
        EXPECT_TRUE(objects().empty());
    }
}

TEST_F(StreamedEntities, CallsNeedNeitherALayerNorAStoreNorALoadedChunk) {
    options.entity_layer.reset();
    look_at({0, 0});
    MapObject coin = streamer->find_entity("coin 0 0").value();
    coin.shape.position = spot_in({7, 0});
    ASSERT_TRUE(streamer->put_entity(coin));
    EXPECT_TRUE(streamer->entities({0, 0}).empty());
    const std::string cat = *streamer->put_entity(cat_in({7, 0}));
    EXPECT_NE(cat, *streamer->put_entity(cat_in({8, 0})));
    ASSERT_TRUE(streamer->put_entity(cat_in({8, 0}, "coin 28 0")));
    look_at({0, 0});
    EXPECT_FALSE(streamer->find_entity(cat));

    look({{0, 0, 9 * 32, 32}});
    EXPECT_TRUE(streamer->entities({0, 0}).empty());
    EXPECT_EQ(streamer->entities({7, 0}).size(), 2U);
    EXPECT_EQ(streamer->entities({8, 0}).size(), 3U);
    EXPECT_EQ(streamer->find_entity(cat).value().class_name, "cat");
}

TEST_F(StreamedEntities, NothingIsSavedUntilTheGameChangesSomething) {
    options.store = &store;
    objects().push_back({.class_name = "player"});
    objects().push_back({.id = 7, .class_name = "pet"});
    for (int x = 0; x < 4; ++x) {
        look_at({x, 0});
        objects()[0].shape.position = spot_in({x, 0});
        ASSERT_TRUE(streamer->save());
    }
    EXPECT_FALSE(streamer->put_entity(objects()[0]));
    streamer.reset();
    EXPECT_EQ(store.saves, 0);
    EXPECT_EQ(objects().size(), 2U);
}

TEST_F(StreamedEntities, ACopyIsAnEntityOfItsOwn) {
    look_at({0, 0});
    objects().push_back(objects()[0]);
    EXPECT_EQ(classes_in({0, 0}), (Names{"coin", "coin"}));
    EXPECT_NE(objects()[0].source_id, objects()[1].source_id);
}

TEST_F(StreamedEntities, OneThatCouldNotBeLoadedAgainIsRefused) {
    look_at({0, 0});
    EXPECT_TRUE(contains(streamer->put_entity({.tile = tile(99)}).error().message, "bad tile"));
    const MapObject lost{.shape = {.position = {std::numeric_limits<double>::infinity(), 0}}};
    EXPECT_TRUE(contains(streamer->put_entity(lost).error().message, "not finite"));
    EXPECT_EQ(objects().size(), 1U);
}

TEST_F(StreamedEntities, TwoStreamersCannotShareALayerOfThem) {
    options.layers = {"ground"};
    look_at({0, 0});
    options.layers = {"roofs"};
    EXPECT_TRUE(contains(Streamer::create(map, meadow, options).error().message, "another"));
}

/// By id, an entity's chunk and its name.
using Census = std::map<std::string, std::pair<int, std::string>>;

std::multimap<std::string, std::string> names_in(int chunk, const Census& census) {
    std::multimap<std::string, std::string> names;
    for (const auto& [id, state] : census) {
        if (state.first == chunk) names.emplace(id, state.second);
    }
    return names;
}

/// The test keeps its own list of the entities, while workers load and save.
TEST_F(StreamedEntities, AWalkOnWorkersNeverLosesOrDoublesOne) {
    Pool pool(3);
    options.launch = pool.launcher();
    options.store = &store;
    options.autosave = 0s;
    Census expected;
    for (int x = 0; x < 6; ++x) expected[coin_at({4 * x, 0})] = {x, ""};
    Random random(5);
    const auto any_chunk = [&] { return static_cast<int>(random.below(6)); };
    for (int step = 0; step < 600; ++step) {
        if (step % 50 == 0) start();
        ASSERT_TRUE(streamer->update(view_of({any_chunk(), 0})));
        const int here = any_chunk();
        settle(*streamer, view_of({here, 0}));
        std::multimap<std::string, std::string> found;
        const auto wanted = names_in(here, expected);
        for (const MapObject& one : objects()) found.emplace(one.source_id, one.name);
        // One that has walked out stays in the layer until the streamer next looks.
        std::erase_if(found, [&](const auto& one) { return expected.at(one.first).first != here; });
        ASSERT_EQ(found, wanted) << step;

        const bool by_call = random.below(2) == 0;
        const bool is_new = wanted.empty() || random.below(4) == 0;
        MapObject one = is_new ? cat_in({}, std::to_string(step)) : object(wanted.begin()->first);
        const std::string id = one.source_id;
        const auto is_it = [&](const MapObject& other) { return other.source_id == id; };
        if (!is_new && random.below(4) == 0) {
            expected.erase(id);
            by_call ? streamer->remove_entity(id) : void(std::erase_if(objects(), is_it));
            continue;
        }
        expected[id] = {any_chunk(), one.name = std::to_string(step)};
        one.shape.position = spot_in({expected[id].first, 0});
        if (by_call) {
            ASSERT_TRUE(streamer->put_entity(one));
        } else {
            (is_new ? objects().emplace_back() : object(id)) = one;
        }
    }
    streamer.reset();
}

}  // namespace
}  // namespace tileloom::testing::endless
