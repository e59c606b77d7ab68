#include <tileloom/core/job.hpp>

#include <algorithm>
#include <atomic>

namespace tileloom {

void Job::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&](std::size_t /*thread*/) {
        for (std::size_t item = next++; item < count && !stop.stop_requested(); item = next++)
            work(item);
    };
    const std::size_t threads = executor ? std::min(executor->concurrency(), count) : 1;
    if (threads > 1) {
        executor->run(threads, take_turns);
    } else {
        take_turns(0);
    }
}

}  // namespace tileloom
