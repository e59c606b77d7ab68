#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include <tileloom/core/job.hpp>

namespace tileloom::wfc {

/// Shares items out among the job's threads. Each thread keeps one `Worker`, to reuse its memory.
template <typename Worker>
class WorkerPool {
public:
    /// `total` counts the items of all the calls to `for_each`, for progress.
    WorkerPool(const Job& job, std::string_view stage, std::size_t total)
        : job_(job), stage_(stage), total_(total) {}

    /// Calls `work(worker, item)` on every item, in any order, unless the job is stopped.
    /// New workers are built from `arguments`.
    template <typename Items, typename Work, typename... Arguments>
    void for_each(Items& items, Work work, Arguments&... arguments) {
        const std::size_t available = job_.executor ? job_.executor->concurrency() : 1;
        const std::size_t threads = std::min(std::max<std::size_t>(available, 1), items.size());
        if (workers_.size() < threads) workers_.resize(threads);

        std::atomic<std::size_t> next = 0;
        const auto task = [&](std::size_t thread) {
            if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(arguments...);
            for (std::size_t i = next++; i < items.size() && !job_.stop.stop_requested();
                 i = next++) {
                work(*workers_[thread], items[i]);
                count_one();
            }
        };
        if (threads == 1) task(0);
        if (threads > 1) job_.executor->run(threads, task);
    }

private:
    void count_one() {
        if (!job_.progress) return;
        const std::scoped_lock guard(progress_lock_);
        job_.report(stage_, static_cast<double>(++done_) / static_cast<double>(total_));
    }

    const Job& job_;
    std::string_view stage_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::mutex progress_lock_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace tileloom::wfc
