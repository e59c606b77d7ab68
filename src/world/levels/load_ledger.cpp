#include "levels/load_ledger.hpp"

#include <algorithm>

#include <tileloom/core/job.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::levels {
namespace {

using Phase = Attempt::Phase;

bool is_wanted(const Attempt& attempt) {
    return attempt.is_current && !attempt.stop.stop_requested();
}

}  // namespace

template <typename Test>
LoadLedger::Handle LoadLedger::first_where(Test test) const {
    const auto found =
        std::ranges::find_if(attempts_, [&](const Handle& attempt) { return test(*attempt); });
    return found == attempts_.end() ? nullptr : *found;
}

/// A request to stop that comes too late leaves the level live.
LoadLedger::Handle LoadLedger::current(const LevelInfo* info) const {
    return first_where([&](const Attempt& attempt) {
        return attempt.info == info && (attempt.phase == Phase::live || is_wanted(attempt));
    });
}

/// Follows who waits for whom. No wait that would close a cycle is let in, so the chain ends.
bool LoadLedger::depends_on_this_thread(const Attempt& attempt) const {
    for (const Attempt* link = &attempt; link->worker != std::this_thread::get_id();) {
        const auto next = awaited_.find(link->worker);
        if (next == awaited_.end()) return false;
        link = next->second;
    }
    return true;
}

template <typename Done>
Status LoadLedger::wait_for(Lock& lock, const Attempt& attempt, const std::stop_token& stop,
                            Done done) {
    if (done()) return {};
    if (depends_on_this_thread(attempt)) {
        return Error(ErrorCode::invalid_input,
                     "loading level " + in_quotes(attempt.info->id) + " would wait for itself",
                     "load it after the provider, factory or teardown has returned");
    }
    awaited_[std::this_thread::get_id()] = &attempt;
    const bool is_done = changed_.wait(lock, stop, done);
    awaited_.erase(std::this_thread::get_id());
    return is_done ? Status() : cancellation();
}

Result<LoadLedger::Handle> LoadLedger::begin(Handle fresh, const std::stop_token& stop) {
    const Lock lock(mutex_);
    if (closed_) return Error(ErrorCode::cancelled, "the world has been shut down");
    if (Handle known = current(fresh->info)) return known;
    if (stop.stop_requested()) return cancellation();
    attempts_.push_back(fresh);
    return fresh;
}

LoadOutcome LoadLedger::await(const Attempt& attempt, const std::stop_token& stop) {
    Lock lock(mutex_);
    const Status waited =
        wait_for(lock, attempt, stop, [&] { return attempt.outcome.has_value(); });
    if (!waited) return waited.error();
    return attempt.outcome.value_or(cancellation());
}

Status LoadLedger::start_spawning(Attempt& attempt) {
    Lock lock(mutex_);
    const Handle earlier = first_where([&](const Attempt& other) {
        return other.info == attempt.info && other.phase != Phase::reading;
    });
    if (earlier != nullptr && is_wanted(attempt)) {
        Status waited = wait_for(lock, *earlier, attempt.stop.get_token(),
                                 [&] { return earlier->phase == Phase::ended; });
        if (!waited) return waited;
    }
    if (!is_wanted(attempt)) return cancellation();
    attempt.phase = Phase::spawning;
    return {};
}

Status LoadLedger::publish(const Handle& attempt, std::atomic<bool>& loaded) {
    const Lock lock(mutex_);
    if (!is_wanted(*attempt)) return cancellation();
    loaded = true;
    attempt->phase = Phase::live;
    attempt->worker = {};
    attempt->outcome = attempt->level;
    std::erase(attempts_, attempt);
    attempts_.push_back(attempt);
    // Their wait is over, although they have yet to wake.
    std::erase_if(awaited_, [&](const auto& wait) { return wait.second == attempt.get(); });
    changed_.notify_all();
    return {};
}

void LoadLedger::end(const Handle& attempt, Error reason) {
    const Lock lock(mutex_);
    attempt->phase = Phase::ended;
    attempt->worker = {};
    if (!attempt->outcome) attempt->outcome = std::move(reason);
    std::erase(attempts_, attempt);
    changed_.notify_all();
}

LoadLedger::Withdrawn LoadLedger::withdraw(const LevelInfo* info) {
    const Lock lock(mutex_);
    const Handle attempt = current(info);
    if (!attempt) return {};
    attempt->is_current = false;
    if (attempt->phase != Phase::live) return {attempt};
    attempt->phase = Phase::leaving;
    attempt->worker = std::this_thread::get_id();
    return {attempt, true};
}

std::vector<LoadLedger::Handle> LoadLedger::close() {
    const Lock lock(mutex_);
    closed_ = true;
    std::vector<Handle> pending;
    for (const Handle& attempt : attempts_) {
        if (attempt->outcome) continue;
        attempt->is_current = false;
        pending.push_back(attempt);
    }
    return pending;
}

void LoadLedger::await_idle() {
    Lock lock(mutex_);
    const auto is_busy = [&](const Attempt& attempt) {
        return attempt.phase != Phase::live && !depends_on_this_thread(attempt);
    };
    while (const Handle busy = first_where(is_busy)) {
        if (!wait_for(lock, *busy, {}, [&] { return busy->phase == Phase::ended; })) return;
    }
}

std::shared_ptr<LiveLevel> LoadLedger::find_live(const LevelInfo* info) const {
    const Lock lock(mutex_);
    const Handle attempt = current(info);
    return attempt != nullptr && attempt->phase == Phase::live ? attempt->level : nullptr;
}

bool LoadLedger::is_pending(const LevelInfo* info) const {
    const Lock lock(mutex_);
    const Handle attempt = current(info);
    return attempt != nullptr && attempt->phase != Phase::live;
}

std::vector<std::shared_ptr<LiveLevel>> LoadLedger::live_levels() const {
    const Lock lock(mutex_);
    std::vector<std::shared_ptr<LiveLevel>> levels;
    for (const Handle& attempt : attempts_) {
        if (attempt->phase == Phase::live) levels.push_back(attempt->level);
    }
    return levels;
}

}  // namespace tileloom::levels
