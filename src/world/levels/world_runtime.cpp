#include <tileloom/world/world_runtime.hpp>

#include <tileloom/core/at_exit.hpp>
#include <tileloom/core/job.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "levels/load_ledger.hpp"

namespace tileloom {
namespace {

Error unknown_level(const WorldLayout& layout, std::string_view id) {
    Error error(ErrorCode::invalid_input, "there is no level with the id " + in_quotes(id));
    if (const LevelInfo* named = layout.find_by_name(id)) {
        error.hint = "the level of that name has the id " + in_quotes(named->id);
        return error;
    }
    std::vector<std::string_view> ids;
    ids.reserve(layout.levels().size());
    for (const LevelInfo& level : layout.levels()) ids.push_back(level.id);
    error.hint = suggest(id, ids);
    return error;
}

}  // namespace

/// Each load shares it, so one that is still on its way out may outlast the runtime.
class WorldRuntime::State {
public:
    using Handle = levels::LoadLedger::Handle;

    State(std::shared_ptr<LevelProvider> source, const WorldRuntimeOptions& options)
        : provider(std::move(source)),
          resources(options.parent ? options.parent->child() : ResourceScope()),
          log_(options.log) {}

    std::shared_ptr<LevelProvider> provider;
    ResourceScope resources;
    levels::LoadLedger ledger;

    levels::LoadOutcome load(const LevelInfo& info, const LevelRequest& request) {
        const auto fresh = std::make_shared<levels::Attempt>();
        fresh->info = &info;
        const auto attempt = ledger.begin(fresh, request.stop);
        if (!attempt) return attempt.error();
        if (*attempt != fresh) return ledger.await(**attempt, request.stop);

        Status status = Error(ErrorCode::cancelled, "the load was abandoned");
        // Ends a load that did not succeed, even if the game's code throws, so no one waits for
        // ever.
        const AtExit rollback([&] {
            if (!status) tear_down(fresh, status.error());
        });
        const std::stop_callback forward(request.stop, [&] { fresh->stop.request_stop(); });
        fresh->level.reset(new LiveLevel(info, resources));
        status = fill(*fresh, request);
        if (status) status = ledger.publish(fresh, fresh->level->loaded_);
        if (!status) return status.error();
        return fresh->level;
    }

    bool unload(const LevelInfo* info) {
        const auto [attempt, was_live] = ledger.withdraw(info);
        if (was_live) {
            tear_down(attempt, cancellation());
        } else if (attempt) {
            attempt->stop.request_stop();
        }
        return attempt != nullptr;
    }

private:
    Status fill(levels::Attempt& attempt, const LevelRequest& request) {
        LiveLevel& level = *attempt.level;
        const std::stop_token stop = attempt.stop.get_token();
        auto map = provider->load(*attempt.info, level.resources_, stop);
        if (!map) return map.error();
        const Map& kept = level.map_.emplace(*std::move(map));

        if (Status turn = ledger.start_spawning(attempt); !turn) return turn;
        if (!request.spawner) return {};
        auto objects = request.spawner->spawn(kept, {request.data, stop, &level.resources_, log_});
        if (!objects) return Error(objects.error());
        level.objects_ = *std::move(objects);
        return {};
    }

    void tear_down(const Handle& attempt, Error reason) {
        if (LiveLevel* level = attempt->level.get()) {
            level->loaded_ = false;
            level->objects_.clear();
            level->map_.reset();
            level->resources_.release();
        }
        ledger.end(attempt, std::move(reason));
    }

    TeardownLog log_;
};

WorldRuntime::WorldRuntime(std::shared_ptr<LevelProvider> provider,
                           const WorldRuntimeOptions& options)
    : state_(std::make_shared<State>(std::move(provider), options)) {}

WorldRuntime::~WorldRuntime() {
    shut_down();
}

const WorldLayout& WorldRuntime::layout() const {
    return state_->provider->layout();
}

ResourceScope& WorldRuntime::resources() {
    return state_->resources;
}

Result<std::shared_ptr<LiveLevel>> WorldRuntime::load(std::string_view id,
                                                      const LevelRequest& request) {
    const std::shared_ptr<State> state = state_;
    const LevelInfo* info = layout().find(id);
    if (!info) return unknown_level(layout(), id);
    return state->load(*info, request);
}

bool WorldRuntime::unload(std::string_view id) {
    const std::shared_ptr<State> state = state_;
    return state->unload(layout().find(id));
}

std::shared_ptr<LiveLevel> WorldRuntime::find(std::string_view id) const {
    return state_->ledger.find_live(layout().find(id));
}

bool WorldRuntime::is_loading(std::string_view id) const {
    return state_->ledger.is_pending(layout().find(id));
}

std::vector<std::shared_ptr<LiveLevel>> WorldRuntime::live_levels() const {
    return state_->ledger.live_levels();
}

void WorldRuntime::shut_down() {
    for (const State::Handle& pending : state_->ledger.close()) pending->stop.request_stop();
    state_->ledger.await_idle();
    for (auto live = live_levels(); !live.empty(); live.pop_back()) unload(live.back()->info().id);
    state_->ledger.await_idle();  // Another thread may have taken one of them.
    state_->resources.release();
}

}  // namespace tileloom
