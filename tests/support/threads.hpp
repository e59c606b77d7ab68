#pragma once

#include <thread>
#include <vector>

#include <tileloom/core/job.hpp>

namespace tileloom::testing {

/// One thread for each task, started last to first.
class Threads final : public Executor {
public:
    explicit Threads(std::size_t count) : count_(count) {}

    std::size_t concurrency() const override { return count_; }

    void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
        std::vector<std::jthread> threads;
        while (count-- > 0) threads.emplace_back(task, count);
    }

private:
    std::size_t count_;
};

}  // namespace tileloom::testing
