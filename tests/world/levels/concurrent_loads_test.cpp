#include <atomic>
#include <future>
#include <latch>
#include <map>
#include <random>

#include "support/threads.hpp"
#include "world/levels/stage.hpp"

namespace tileloom::testing::stage {
namespace {

using Loaded = Result<std::shared_ptr<LiveLevel>>;

/// Holds the first thread that comes, and lets later ones by.
class Turnstile {
public:
    Status pass() {
        if (taken_.exchange(true)) return {};
        reached_.count_down();
        opened_.wait();
        return {};
    }
    void await_arrival() const { reached_.wait(); }
    void open() { opened_.count_down(); }

private:
    std::atomic<bool> taken_ = false;
    std::latch reached_{1};
    std::latch opened_{1};
};

struct ConcurrentLoads : Game {
    Turnstile turnstile;

    std::future<Loaded> start(const std::string& id, const LevelRequest& request) {
        return std::async(std::launch::async, [=, this] { return world.load(id, request); });
    }

    /// Starts to load "a", and returns once that is held in the provider.
    std::future<Loaded> start_held(const std::stop_token& stop = {}) {
        provider->midway = [this](const LevelInfo& level, const auto&) {
            return level.id == "a" ? turnstile.pass() : Status();
        };
        auto load = start("a", {.spawner = &spawner, .stop = stop});
        turnstile.await_arrival();
        return load;
    }

    /// Loads "a", and returns what a second load of it gets. The first goes on to `finish_first`
    /// only when the second is certain to be waiting: the second comes from within a load of "b",
    /// so from then on the first is refused "b" as a deadlock.
    Loaded join_then(const std::function<Status()>& finish_first, const std::stop_token& stop,
                     std::optional<Loaded>& first) {
        std::latch in_a{1};
        std::latch in_b{1};
        std::optional<Loaded> joined;
        std::stop_source at_once;
        at_once.request_stop();
        provider->midway = [&](const LevelInfo& level, const auto&) -> Status {
            if (level.id == "b") {
                in_b.count_down();
                joined = world.load("a", {.data = std::string("second")});
                return {};
            }
            in_a.count_down();
            in_b.wait();
            while (was_cancelled(world.load("b", {.stop = at_once.get_token()})))
                std::this_thread::yield();
            return finish_first();
        };
        auto leader = start("a", {&spawner, std::string("first"), stop});
        in_a.wait();
        EXPECT_TRUE(world.load("b"));
        first = leader.get();
        return *joined;
    }
};

TEST_F(ConcurrentLoads, ASecondLoadJoinsTheFirstWhoseRequestAloneApplies) {
    when_spawning("a1", [&](const SpawnContext& context) -> Status {
        diary.note(std::any_cast<std::string>(context.data));
        return {};
    });
    std::optional<Loaded> first;
    const Loaded second = join_then([] { return Status(); }, {}, first);
    EXPECT_EQ(*second, **first);
    EXPECT_EQ(diary.take(),
              (Lines{"+a asset", "+b asset", "+a map", "first", "+a1", "+a2", "+b map"}));
}

TEST_F(ConcurrentLoads, ThoseWhoJoinedShareAFailureAfterItsTeardown) {
    std::optional<Loaded> first;
    const Loaded second = join_then([] { return Error(ErrorCode::io, "no disc"); }, {}, first);
    EXPECT_EQ(first->error().message, "no disc");
    EXPECT_EQ(second.error().message, "no disc");
    EXPECT_EQ(diary.take(), (Lines{"+a asset", "+b asset", "-a asset", "+b map"}));
}

TEST_F(ConcurrentLoads, TheFirstTokenCancelsForAll) {
    std::stop_source source;
    const auto cancel = [&]() -> Status {
        source.request_stop();
        return {};
    };
    std::optional<Loaded> first;
    EXPECT_TRUE(was_cancelled(join_then(cancel, source.get_token(), first)));
    EXPECT_TRUE(was_cancelled(*first));
}

TEST_F(ConcurrentLoads, ALaterTokenEndsOnlyItsOwnWait) {
    auto first = start_held();
    std::stop_source source;
    auto second = start("a", {.stop = source.get_token()});
    source.request_stop();
    EXPECT_TRUE(was_cancelled(second.get()));
    EXPECT_TRUE(world.is_loading("a"));
    turnstile.open();
    EXPECT_TRUE(first.get());
}

TEST_F(ConcurrentLoads, OtherLevelsDoNotWait) {
    auto first = start_held();
    EXPECT_TRUE(world.load("b"));
    EXPECT_EQ(world.find("a"), nullptr);
    turnstile.open();
    EXPECT_TRUE(first.get());
}

TEST_F(ConcurrentLoads, UnloadingCancelsAndAnImmediateReloadStartsAfresh) {
    auto first = start_held();
    EXPECT_TRUE(world.unload("a"));
    EXPECT_FALSE(world.unload("a"));
    const Loaded second = world.load("a", {&spawner});
    diary.take();
    turnstile.open();
    EXPECT_TRUE(was_cancelled(first.get()));
    EXPECT_EQ(diary.take(), (Lines{"+a map", "-a map", "-a asset"}));
    EXPECT_EQ(world.find("a"), *second);
}

TEST_F(ConcurrentLoads, ANewLoadDoesNotJoinOneThatIsCancelled) {
    std::stop_source source;
    auto first = start_held(source.get_token());
    source.request_stop();
    EXPECT_TRUE(world.load("a"));
    turnstile.open();
    EXPECT_TRUE(was_cancelled(first.get()));
}

TEST_F(ConcurrentLoads, AReloadSpawnsOnlyOnceTheCancelledObjectsAreGone) {
    when_spawning("a2", [&](const auto&) { return turnstile.pass(); });
    auto first = start("a", {&spawner});
    turnstile.await_arrival();
    EXPECT_TRUE(world.unload("a"));
    auto second = start("a", {&spawner});
    // Long enough for a load that did not wait to end. One that waits passes at any speed.
    EXPECT_EQ(second.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    turnstile.open();
    EXPECT_TRUE(was_cancelled(first.get()));
    EXPECT_TRUE(second.get());
    Lines objects = diary.take();
    std::erase_if(objects, [](const std::string& line) { return line.size() > 3; });
    EXPECT_EQ(objects, (Lines{"+a1", "+a2", "-a2", "-a1", "+a1", "+a2"}));
}

TEST_F(ConcurrentLoads, ShutdownEndsPendingLoadsBeforeItUnloads) {
    ASSERT_TRUE(world.load("b"));
    std::latch reached{1};
    provider->midway = [&](const auto&, const std::stop_token& stop) -> Status {
        reached.count_down();
        while (!stop.stop_requested()) std::this_thread::yield();
        return {};
    };
    auto pending = start("a", {&spawner});
    reached.wait();
    diary.take();
    world.shut_down();
    EXPECT_EQ(diary.take(), (Lines{"+a map", "-a map", "-a asset", "-b map", "-b asset"}));
    EXPECT_TRUE(was_cancelled(pending.get()));
}

TEST_F(ConcurrentLoads, AStormNeverHasAnObjectTwiceAndLeavesNothing) {
    Threads(6).run(6, [&](std::size_t thread) {
        std::minstd_rand random(static_cast<unsigned>(thread) + 1);
        for (int turn = 0; turn < 300; ++turn) {
            const std::string id(1, static_cast<char>('a' + random() % 2));
            if (random() % 2 == 0) {
                world.unload(id);
            } else {
                const Loaded level = world.load(id, {&spawner});
                EXPECT_TRUE(level.has_value() || was_cancelled(level));
            }
        }
    });
    world.shut_down();

    std::map<std::string, int> alive;
    for (const std::string& line : diary.take()) {
        const int count = alive[line.substr(1)] += line[0] == '+' ? 1 : -1;
        const bool is_object = line.size() == 3;
        ASSERT_TRUE(!is_object || count <= 1) << line;
    }
    EXPECT_EQ(alive.size(), 8U);
    for (const auto& [name, count] : alive) EXPECT_EQ(count, 0) << name;
}

}  // namespace
}  // namespace tileloom::testing::stage
