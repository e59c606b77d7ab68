#pragma once

#include <chrono>
#include <string_view>

#include <tileloom/core/result.hpp>

namespace tileloom::cli {

/// Messages and progress, on stderr. Progress shows only on a terminal, and only for long work.
class Terminal {
public:
    explicit Terminal(bool quiet);
    ~Terminal() { clear_progress(); }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    void say(std::string_view line);
    void say(const Diagnostic& diagnostic) { say(to_string(diagnostic)); }
    /// As `say`, unless asked to be quiet.
    void note(std::string_view line);
    bool shows_progress() const { return shows_progress_; }
    void show_progress(std::string_view stage, double done);
    void clear_progress();

private:
    bool quiet_;
    bool shows_progress_;
    bool progress_on_screen_ = false;
    std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace tileloom::cli
