#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

#include <tileloom/core/at_exit.hpp>
#include <tileloom/world/streamer.hpp>

namespace tileloom::streaming {

using Duration = StreamerOptions::Duration;

/// When work that failed may be tried again.
class Backoff {
public:
    bool allows(Duration now) const { return now - failed_at_ >= wait_ || wait_ == Duration(); }
    void fail(Duration now, const StreamerOptions& options) {
        const Duration doubled = wait_ + std::min(wait_, options.longest_retry - wait_);
        wait_ = std::max(doubled, options.first_retry);
        failed_at_ = now;
    }

private:
    Duration failed_at_{};
    Duration wait_{};
};

/// Work that was handed to a worker. The owner polls it.
template <typename T>
class Task {
public:
    bool has_ended() const { return ended_.load(std::memory_order_acquire); }
    void cancel() const { std::stop_source(stop_).request_stop(); }
    bool is_cancelled() const { return stop_.stop_requested(); }
    /// Only once it has ended.
    Result<T> take() {
        if (result_) return *std::move(result_);
        return Error(ErrorCode::cancelled, "the workers dropped the task");
    }

private:
    friend class Workers;

    std::stop_source stop_;
    std::optional<Result<T>> result_;
    std::atomic<bool> ended_ = false;
};

/// Runs work on the game's workers, or at once if there are none.
class Workers {
public:
    explicit Workers(TaskLauncher launch) : launch_(std::move(launch)) {}

    bool are_lent() const { return static_cast<bool>(launch_); }

    /// `work` takes a stop token. It may refer to anything that lives until `close`.
    template <typename T, typename Work>
    std::shared_ptr<Task<T>> start(Work work) {
        auto task = std::make_shared<Task<T>>();
        // Its last copy ends the task, so one that is dropped or that throws is not awaited for
        // ever.
        const std::shared_ptr<Task<T>> ticket(task.get(),
                                              [task](Task<T>*) { task->ended_ = true; });
        auto run = [ticket, gate = gate_, work = std::move(work)] {
            gate->admit([&] {
                if (!ticket->is_cancelled())
                    ticket->result_.emplace(work(ticket->stop_.get_token()));
            });
            ticket->ended_ = true;
        };
        if (launch_) {
            launch_(std::move(run));
        } else {
            run();
        }
        return task;
    }

    /// Waits for the work that is running. What is still queued will do nothing, so this returns
    /// even if the workers never get to it.
    void close() {
        std::unique_lock lock(gate_->mutex);
        gate_->closed = true;
        gate_->left.wait(lock, [&] { return gate_->inside == 0; });
    }

private:
    struct Gate {
        std::mutex mutex;
        std::condition_variable left;
        int inside = 0;
        bool closed = false;

        /// Runs `work`, unless the gate is closed.
        template <typename Work>
        void admit(const Work& work) {
            {
                const std::scoped_lock lock(mutex);
                if (closed) return;
                ++inside;
            }
            const AtExit leave([this] {
                const std::scoped_lock lock(mutex);
                --inside;
                left.notify_all();
            });
            work();
        }
    };

    TaskLauncher launch_;
    std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();
};

}  // namespace tileloom::streaming
