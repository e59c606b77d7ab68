#include <tileloom/core/job.hpp>

#include "world/levels/stage.hpp"

namespace tileloom::testing::stage {
namespace {

using Reason = SpawnError::Reason;

constexpr std::uint32_t crowd_size = 6;

Map crowd() {
    std::vector<MapObject> objects;
    for (std::uint32_t id = 1; id <= crowd_size; ++id)
        objects.push_back({.id = id, .class_name = "npc"});
    return map_with(std::move(objects));
}

/// "+1" up to "+count", and then "-count" down to "-1".
Lines there_and_back(std::uint32_t count) {
    Lines lines;
    for (std::uint32_t id = 1; id <= count; ++id) lines.push_back("+" + std::to_string(id));
    for (std::uint32_t id = count; id >= 1; --id) lines.push_back("-" + std::to_string(id));
    return lines;
}

using Spawning = Game;

TEST_F(Spawning, DescriptorsFollowLayersAndThenObjects) {
    Map map = map_with({{.id = 9}, {.id = 2, .source_id = "door"}});
    const Layer* group = *map.add_group({"group"});
    Layer* top = *map.add_object_layer({"top"});
    top->objects()->objects = {{.id = 1}, {}};
    ASSERT_TRUE(map.add_tile_layer({"ground", group}));
    Layer* inner = *map.add_object_layer({"inner", group});
    inner->style.visible = false;
    inner->objects()->objects = {{.id = 5}};

    Lines seen;
    for (const ObjectDescriptor& object : describe_objects(map))
        seen.push_back(object.layer->name + ":" + object.id);
    EXPECT_EQ(seen, (Lines{"things:9", "things:door", "inner:5", "top:1", "top:"}));
}

TEST_F(Spawning, TakesHandPickedObjects) {
    const Map map = crowd();
    const Layer& layer = map.layers().front();
    const std::vector picked{describe_object(map, layer, layer.objects()->objects[4])};
    EXPECT_EQ(picked[0].object, &layer.objects()->objects[4]);
    EXPECT_EQ(picked[0].map, &map);
    EXPECT_TRUE(spawner.spawn(picked));
    EXPECT_EQ(diary.take(), (Lines{"+5", "-5"}));
}

TEST_F(Spawning, TheSetFindsByIdAndTypeAndTearsDownNewestFirst) {
    struct Other : Spawned {};
    auto set = spawner.spawn(crowd());
    ASSERT_TRUE(set);
    EXPECT_EQ(set->find<Witness>("4")->name, "4");
    EXPECT_EQ(set->find("4"), set->entries()[3].spawned.get());
    EXPECT_EQ(set->find<Other>("4"), nullptr);
    EXPECT_EQ(set->find("7"), nullptr);
    set->find<Witness>("4")->on_despawn = [&]() -> Status {
        EXPECT_NE(set->find("3"), nullptr);
        EXPECT_EQ(set->find("5"), nullptr);
        return {};
    };
    set->clear();
    set->clear();
    EXPECT_EQ(diary.take(), there_and_back(crowd_size));
    EXPECT_EQ(set->find("1"), nullptr);
}

TEST_F(Spawning, MovingOntoASetTearsDownWhatItHeld) {
    SpawnSet set = *spawner.spawn(crowd());
    set = SpawnSet();
    EXPECT_EQ(diary.take(), there_and_back(crowd_size));
}

TEST_F(Spawning, AFactoryGetsTheContextAndMayMakeNothing) {
    spawner.factories["sign"] = [&](const auto& object,
                                    const SpawnContext& context) -> FactoryResult {
        diary.note(object.object->name + std::any_cast<std::string>(context.data));
        return nullptr;
    };
    const auto set = spawner.spawn(map_with({{.id = 1, .name = "Hello", .class_name = "sign"}}),
                                   {.data = std::string("!")});
    ASSERT_TRUE(set);
    EXPECT_TRUE(set->entries().empty());
    EXPECT_EQ(diary.take(), Lines{"Hello!"});
}

TEST_F(Spawning, ACallbackMayChooseTheFactory) {
    spawner.key_of = [](const ObjectDescriptor& object) { return object.object->name; };
    EXPECT_TRUE(
        spawner.spawn(map_with({{.id = 1, .name = "npc"}, {.id = 2, .class_name = "npc"}})));
    EXPECT_EQ(diary.take(), there_and_back(1));
}

TEST_F(Spawning, UnknownClassesAreSkippedOrRefused) {
    const Map map = map_with({{.id = 1, .class_name = "npc"}, {.id = 2, .class_name = "npcs"}});
    spawner.factories["npcs"] = nullptr;
    EXPECT_TRUE(spawner.spawn(map));
    EXPECT_EQ(diary.take(), there_and_back(1));

    spawner.refuse_unknown = true;
    const auto set = spawner.spawn(map);
    ASSERT_FALSE(set);
    EXPECT_EQ(set.error().reason, Reason::unknown_class);
    EXPECT_EQ(set.error().object_id, "2");
    EXPECT_EQ(set.error().class_name, "npcs");
    EXPECT_TRUE(contains(set.error().hint, R"("npc")"));
    EXPECT_EQ(diary.take(), Lines());
}

TEST_F(Spawning, ARepeatedIdFailsEvenAmongSkippedObjects) {
    const auto set = spawner.spawn(map_with(
        {{.id = 1, .class_name = "npc"}, {.id = 7}, {.source_id = "7", .class_name = "rock"}}));
    ASSERT_FALSE(set);
    EXPECT_EQ(set.error().reason, Reason::duplicate_id);
    EXPECT_EQ(set.error().object_id, "7");
    EXPECT_EQ(set.error().class_name, "rock");
    EXPECT_EQ(diary.take(), Lines());
}

TEST_F(Spawning, ObjectsWithNoIdSpawnButCannotBeFound) {
    const auto set = spawner.spawn(map_with({{.class_name = "npc"}, {.class_name = "npc"}}));
    ASSERT_TRUE(set);
    EXPECT_EQ(set->entries().size(), 2U);
    EXPECT_EQ(set->find(""), nullptr);
}

TEST_F(Spawning, ARequestThatCameFirstRunsNothing) {
    std::stop_source source;
    source.request_stop();
    EXPECT_TRUE(was_cancelled(spawner.spawn(crowd(), {.stop = source.get_token()})));
    EXPECT_TRUE(was_cancelled(spawner.spawn(map_with({}), {.stop = source.get_token()})));
    EXPECT_EQ(diary.take(), Lines());
}

struct SpawningAt : Game, ::testing::WithParamInterface<std::uint32_t> {
    std::string id = std::to_string(GetParam());
    std::stop_source source;

    SpawnError failure() {
        const auto set = spawner.spawn(crowd(), {.stop = source.get_token()});
        EXPECT_FALSE(set);
        return set.error();
    }
};

INSTANTIATE_TEST_SUITE_P(EveryPosition, SpawningAt, ::testing::Range(1U, crowd_size + 1));

TEST_P(SpawningAt, AFailureRollsBackNewestFirstAndNamesItsCause) {
    when_spawning(id, [](const auto&) { return Error(ErrorCode::io, "no sprite"); });
    const SpawnError error = failure();
    EXPECT_EQ(diary.take(), there_and_back(GetParam() - 1));
    EXPECT_EQ(error.reason, Reason::factory_failed);
    EXPECT_EQ(error.code, ErrorCode::io);
    EXPECT_EQ(error.object_id, id);
    EXPECT_EQ(error.class_name, "npc");
    EXPECT_EQ(error.cause->message, "no sprite");
    EXPECT_EQ(error.message,
              "cannot spawn object \"" + id + R"(" of class "npc" in layer "things": no sprite)");
}

TEST_P(SpawningAt, ACancellationDestroysWhatTheRunningFactoryMakes) {
    when_spawning(id, [&](const SpawnContext& context) -> Status {
        source.request_stop();
        EXPECT_TRUE(context.stop.stop_requested());
        return {};
    });
    const SpawnError error = failure();
    EXPECT_EQ(diary.take(), there_and_back(GetParam()));
    EXPECT_EQ(error.reason, Reason::cancelled);
    EXPECT_EQ(error.code, ErrorCode::cancelled);
}

TEST_P(SpawningAt, AFailureOutranksACancellation) {
    when_spawning(id, [&](const auto&) {
        source.request_stop();
        return Error(ErrorCode::io, "no sprite");
    });
    EXPECT_EQ(failure().reason, Reason::factory_failed);
    EXPECT_EQ(diary.take(), there_and_back(GetParam() - 1));
}

TEST_P(SpawningAt, AFactoryThatGivesUpWhenAskedHasNotFailed) {
    when_spawning(id, [&](const auto&) {
        source.request_stop();
        return cancellation();
    });
    EXPECT_EQ(failure().reason, Reason::cancelled);
    EXPECT_EQ(diary.take(), there_and_back(GetParam() - 1));
}

TEST_P(SpawningAt, RollbackGoesOnPastAnObjectThatFailsToLeave) {
    spawner.factories["npc"] = [&](const ObjectDescriptor& object, const auto&) -> FactoryResult {
        auto made = std::make_unique<Witness>(diary, object.id);
        if (object.id == id) made->on_despawn = [] { return Error(ErrorCode::io, "stuck"); };
        if (object.object->id == crowd_size) source.request_stop();
        return made;
    };
    Lines logged;
    const auto log = [&](const Error& error) { logged.push_back(error.message); };
    EXPECT_TRUE(was_cancelled(spawner.spawn(crowd(), {.stop = source.get_token(), .log = log})));
    EXPECT_EQ(diary.take(), there_and_back(crowd_size));
    EXPECT_EQ(logged, Lines{"cannot despawn object \"" + id + "\": stuck"});
}

}  // namespace
}  // namespace tileloom::testing::stage
