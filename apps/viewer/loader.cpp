#include "loader.hpp"

#include "thread_pool.hpp"

namespace tileloom::viewer {

Loader::Loader(std::optional<std::uint32_t> threads) : pool_(cli::make_thread_pool(threads)) {}

void Loader::start(const Request& request) {
    worker_ = {};
    changed_ = false;
    std::packaged_task<Opening(std::stop_token)> task([this, request](std::stop_token stop) {
        try {
            return open_document(request, {.executor = pool_.get(), .stop = std::move(stop)});
        } catch (const std::bad_alloc&) {
            return Opening{.findings = {Error(ErrorCode::invalid_input, "out of memory")}};
        }
    });
    result_ = task.get_future();
    worker_ = std::jthread(std::move(task));
}

std::optional<Opening> Loader::take() {
    if (!is_busy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return {};
    Opening opening = result_.get();
    if (!opening.files.empty()) read_ = last_seen_ = opening.files;
    return opening;
}

bool Loader::files_have_changed() {
    const auto now = std::chrono::steady_clock::now();
    if (changed_ || is_busy() || now < next_look_) return changed_;
    next_look_ = now + std::chrono::milliseconds(100);
    const Times times = times_now();
    changed_ = times != read_ && times == last_seen_;
    last_seen_ = times;
    return changed_;
}

void Loader::accept_files() {
    read_ = last_seen_ = times_now();
    changed_ = false;
}

Loader::Times Loader::times_now() const {
    Times times = read_;
    for (auto& [path, time] : times) time = written_at(path);
    return times;
}

}  // namespace tileloom::viewer
