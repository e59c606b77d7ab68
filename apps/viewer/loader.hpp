#pragma once

#include <chrono>
#include <future>
#include <thread>

#include "document.hpp"

namespace tileloom::viewer {

/// Opens documents on a thread of its own, and watches the files of the last.
class Loader {
public:
    explicit Loader(std::optional<std::uint32_t> threads);

    /// Cancels the one that is being opened.
    void start(const Request& request);
    bool is_busy() const { return result_.valid(); }
    /// Nothing until it is done.
    std::optional<Opening> take();

    /// True from when a file has changed and then stayed the same for a moment, as an editor may
    /// write it in several steps, until the next `start`.
    bool files_have_changed();
    /// After the viewer has written one itself.
    void accept_files();

private:
    using Times = decltype(Opening::files);
    Times times_now() const;

    std::unique_ptr<Executor> pool_;
    Times read_;
    Times last_seen_;
    bool changed_ = false;
    std::chrono::steady_clock::time_point next_look_;
    std::future<Opening> result_;
    std::jthread worker_;
};

}  // namespace tileloom::viewer
