#include "thread_pool.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace tileloom::cli {
namespace {

class ThreadPool final : public Executor {
public:
    explicit ThreadPool(int threads)
        : threads_(threads),
          limit_(tbb::global_control::max_allowed_parallelism, threads),
          arena_(threads) {}

    std::size_t concurrency() const override { return threads_; }

    void run(std::size_t count, const std::function<void(std::size_t)>& task) override {
        arena_.execute(
            [&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner()); });
    }

private:
    std::size_t threads_;
    tbb::global_control limit_;  ///< Lets the count pass the number of cores.
    tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_thread_pool(std::optional<std::uint32_t> threads) {
    return std::make_unique<ThreadPool>(threads ? static_cast<int>(*threads)
                                                : tbb::info::default_concurrency());
}

}  // namespace tileloom::cli
