#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include <tileloom/world/world_runtime.hpp>

namespace tileloom::levels {

using LoadOutcome = Result<std::shared_ptr<LiveLevel>>;

/// One level from the start of its load to the end of its teardown. An id has one current attempt
/// at most, but cancelled ones may still be winding down beside it.
struct Attempt {
    enum class Phase : std::uint8_t { reading, spawning, live, leaving, ended };

    const LevelInfo* info = nullptr;
    std::stop_source stop;
    std::shared_ptr<LiveLevel> level;

    // The ledger's lock guards the rest.
    Phase phase = Phase::reading;
    bool is_current = true;
    std::thread::id worker = std::this_thread::get_id();  ///< No one while it is live.
    std::optional<LoadOutcome> outcome;
};

/// Who is loading, holding or tearing down which level. This is all of the runtime's locking, and
/// no code of the game's runs under the lock.
class LoadLedger {
public:
    using Handle = std::shared_ptr<Attempt>;

    /// Returns the level's current attempt. That is `fresh` if there was none to join, and the
    /// caller must then `publish` or `end` it.
    Result<Handle> begin(Handle fresh, const std::stop_token& stop);
    LoadOutcome await(const Attempt& attempt, const std::stop_token& stop);
    /// Waits for the objects of an earlier attempt to go, so that the game never has them twice.
    Status start_spawning(Attempt& attempt);
    /// Makes it live, unless it was cancelled.
    Status publish(const Handle& attempt, std::atomic<bool>& loaded);
    /// After its teardown. Those who wait for it get `reason`.
    void end(const Handle& attempt, Error reason);

    struct Withdrawn {
        Handle attempt;
        bool was_live = false;  ///< Then the caller must tear it down and `end` it.
    };
    /// Makes room for a new attempt at that level. The caller stops a pending one.
    Withdrawn withdraw(const LevelInfo* info);

    /// Refuses new attempts from now on, and withdraws the pending ones for the caller to stop.
    std::vector<Handle> close();
    /// Waits for every load and teardown, except those that are waiting for this thread.
    void await_idle();

    std::shared_ptr<LiveLevel> find_live(const LevelInfo* info) const;
    bool is_pending(const LevelInfo* info) const;
    /// Oldest first.
    std::vector<std::shared_ptr<LiveLevel>> live_levels() const;

private:
    using Lock = std::unique_lock<std::mutex>;

    Handle current(const LevelInfo* info) const;
    template <typename Test>
    Handle first_where(Test test) const;
    bool depends_on_this_thread(const Attempt& attempt) const;
    template <typename Done>
    Status wait_for(Lock& lock, const Attempt& attempt, const std::stop_token& stop, Done done);

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Handle> attempts_;  ///< That have not ended. Live ones are in order of age.
    std::map<std::thread::id, const Attempt*> awaited_;
    bool closed_ = false;
};

}  // namespace tileloom::levels
