#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/world/world_runtime.hpp>

#include "support/files.hpp"

// A make-believe game that writes down all that comes and goes.
namespace tileloom::testing::stage {

using Lines = std::vector<std::string>;

class Diary {
public:
    void note(std::string line) {
        const std::scoped_lock lock(mutex_);
        lines_.push_back(std::move(line));
    }
    /// What has happened since the last call.
    Lines take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(lines_, {});
    }

private:
    std::mutex mutex_;
    Lines lines_;
};

/// Notes "+name" and "-name". It can be an object, an asset or a part of a map.
class Witness : public Spawned, public FormatNotes {
public:
    Witness(Diary& diary, std::string label) : name(std::move(label)), diary_(diary) {
        diary_.note("+" + name);
    }
    ~Witness() override { diary_.note("-" + name); }

    Status despawn() override { return on_despawn ? on_despawn() : Status(); }

    std::string name;
    std::function<Status()> on_despawn;

private:
    Diary& diary_;
};

inline Map map_with(std::vector<MapObject> objects) {
    Map map = *Map::create({.size = {4, 4}});
    (*map.add_object_layer({"things"}))->objects()->objects = std::move(objects);
    return map;
}

inline Spawner witness_spawner(Diary& diary) {
    Spawner spawner;
    spawner.factories["npc"] = [&diary](const ObjectDescriptor& object, const auto&) {
        return std::make_unique<Witness>(diary, object.id);
    };
    return spawner;
}

/// The levels "a", "b" and "c". The first has the objects "a1" and "a2", and so on.
class Provider final : public LevelProvider {
public:
    explicit Provider(Diary& diary) : diary_(diary) {}

    /// Runs once the level has its asset, and before it has a map.
    std::function<Status(const LevelInfo&, const std::stop_token&)> midway;

    const WorldLayout& layout() const override { return layout_; }

    Result<Map> load(const LevelInfo& level, ResourceScope& resources,
                     std::stop_token stop) override {
        resources.keep(std::make_shared<Witness>(diary_, level.id + " asset"));
        if (const Status status = midway ? midway(level, stop) : Status(); !status)
            return status.error();
        Map map = map_with({{.source_id = level.id + "1", .class_name = "npc"},
                            {.source_id = level.id + "2", .class_name = "npc"}});
        map.name = level.name;
        map.notes = std::make_shared<Witness>(diary_, level.id + " map");
        return map;
    }

private:
    Diary& diary_;
    WorldLayout layout_ = *WorldLayout::create({{"a", "Attic"}, {"b", "Barn"}, {"c", "Cellar"}});
};

struct Game : ::testing::Test {
    Diary diary;
    Spawner spawner = witness_spawner(diary);
    std::shared_ptr<Provider> provider = std::make_shared<Provider>(diary);
    WorldRuntime world{provider,
                       {.log = [this](const Error& error) { diary.note(error.message); }}};

    /// Runs `action` in the factory of that object, just before the object is made.
    void when_spawning(std::string id, std::function<Status(const SpawnContext&)> action) {
        spawner.factories["npc"] =
            [id = std::move(id), action = std::move(action), make = spawner.factories["npc"]](
                const ObjectDescriptor& object, const SpawnContext& context) -> FactoryResult {
            if (const Status status = object.id == id ? action(context) : Status(); !status)
                return status.error();
            return make(object, context);
        };
    }
};

template <typename T, typename E>
bool was_cancelled(const Result<T, E>& result) {
    return !result && result.error().code == ErrorCode::cancelled;
}

}  // namespace tileloom::testing::stage
