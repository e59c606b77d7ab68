#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string_view>

#include <tileloom/core/result.hpp>

namespace tileloom {

/// Lends the library threads; it starts none of its own.
class Executor {
public:
    virtual ~Executor() = default;

    /// How many tasks can usefully run at once.
    virtual std::size_t concurrency() const = 0;

    /// Calls `task(0)` to `task(count - 1)`, on any threads, and returns when all have ended.
    /// A task may call `run` itself, so it must not wait for a thread to come free.
    virtual void run(std::size_t count, const std::function<void(std::size_t)>& task) = 0;
};

/// How long work runs. Nothing here changes its result.
struct Job {
    Executor* executor = nullptr;  ///< Null keeps the work on the calling thread.
    /// Takes a stage's name and the share of it done. Called from any of the executor's threads,
    /// but never from two at once.
    std::function<void(std::string_view stage, double done)> progress;
    std::stop_token stop;  ///< A request makes the work fail with `cancelled` soon after.

    void report(std::string_view stage, double done) const {
        if (progress) progress(stage, done);
    }

    /// Calls `work(0)` to `work(count - 1)` on the executor's threads, until a request to stop.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;
};

/// What work fails with after a request to stop.
inline Error cancellation() {
    return {ErrorCode::cancelled, "the work was cancelled"};
}

}  // namespace tileloom
