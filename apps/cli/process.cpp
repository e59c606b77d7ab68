#include "process.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <fmt/core.h>

#include <tileloom/formats/world_file.hpp>

namespace tileloom::cli {
namespace {

constexpr std::string_view roll_back_flag = "--roll-back-interrupted-merge";

/// Without those that are ignored, as under nohup.
sigset_t interrupt_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&signals, number);
    }
    return signals;
}

/// Empty if the system does not say.
std::filesystem::path own_program() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

/// Runs another program in place of this one, and so returns only on failure.
void become(std::string program, std::span<char*> arguments) {
    std::vector<char*> words{program.data()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(nullptr);
    execvp(program.c_str(), words.data());
}

/// A signal that is pending then ends the program.
void unblock_interrupts() {
    const sigset_t signals = interrupt_signals();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

/// `merge` changes a world that exists in place, in a transaction that only its own thread could
/// undo, and that thread may be deep in a shard. Starting the program again in this process ends
/// the thread and frees SQLite's locks. If that fails, whoever opens the world next rolls it back.
void restart_to_roll_back(std::string world) {
    std::string flag(roll_back_flag);
    std::array words{flag.data(), world.data()};
    become(own_program(), words);
}

}  // namespace

void end_cleanly_on_interrupt(const std::vector<std::filesystem::path>& outputs) {
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
    const sigset_t signals = interrupt_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals, outputs] {
        int number = 0;
        sigwait(&signals, &number);
        // The signal stays pending while it is blocked, even through a restart.
        kill(getpid(), number);
        OutputFiles::abandon_all();
        // The shell's prompt would follow the progress bar.
        if (isatty(STDERR_FILENO) != 0) std::fputs("\r\x1b[K", stderr);
        const auto world = std::ranges::find_if(outputs, is_world_path);
        if (std::error_code ignored; world != outputs.end() && exists(*world, ignored))
            restart_to_roll_back(*world);
        unblock_interrupts();
    }).detach();
}

void finish_interrupted_run(std::span<char*> command_line) {
    if (command_line.size() != 3 || command_line[1] != roll_back_flag) return;
    roll_back_journal(command_line[2]);
    unblock_interrupts();
    std::_Exit(EXIT_FAILURE);
}

void launch_viewer(std::span<char*> command_line) {
    std::filesystem::path self = own_program();
    if (self.empty()) self = command_line.front();
    const std::string viewer = self.replace_filename("tileloom-viewer");
    become(viewer, command_line.subspan(1));
    if (errno == ENOENT) {
        fmt::print(stderr,
                   "error: the viewer was not built: there is no {}\n"
                   "  hint: \"scripts/run view FILE\" installs what it needs and builds it\n",
                   viewer);
    } else {
        fmt::print(stderr, "error: cannot start {}: {}\n", viewer,
                   std::generic_category().message(errno));
    }
}

}  // namespace tileloom::cli
