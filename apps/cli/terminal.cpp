#include "terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/core.h>

namespace tileloom::cli {

using namespace std::chrono_literals;

Terminal::Terminal(bool quiet)
    : quiet_(quiet),
      shows_progress_(!quiet && isatty(STDERR_FILENO) != 0),
      next_progress_(std::chrono::steady_clock::now() + 250ms) {}

void Terminal::say(std::string_view line) {
    clear_progress();
    std::fputs(fmt::format("{}\n", line).c_str(), stderr);
}

void Terminal::note(std::string_view line) {
    if (!quiet_) say(line);
}

void Terminal::show_progress(std::string_view stage, double done) {
    if (!shows_progress_) return;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_progress_) return;
    next_progress_ = now + 100ms;
    constexpr int width = 30;
    const int percent = std::clamp(static_cast<int>(done * 100), 0, 100);
    const std::string bar(percent * width / 100, '#');
    std::fputs(fmt::format("\r\x1b[K[{:<{}}] {:3}% {:.40}", bar, width, percent, stage).c_str(),
               stderr);
    progress_on_screen_ = true;
}

void Terminal::clear_progress() {
    if (progress_on_screen_) std::fputs("\r\x1b[K", stderr);
    progress_on_screen_ = false;
}

}  // namespace tileloom::cli
