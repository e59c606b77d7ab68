#include "interrupt.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tuple>

#include <tileloom/files/disk/temporary_files.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/store/journals.hpp>

#include "platform/process.hpp"

namespace tileloom::cli {
namespace {

constexpr std::string_view roll_back_flag = "--roll-back-interrupted-merge";

/// `merge` changes a world that exists in place, in a transaction that only its own thread could
/// undo, and that thread may be deep in a shard. Starting the program again in this process ends
/// the thread and frees SQLite's locks.
void restart_to_roll_back(const std::filesystem::path& world) {
    std::string flag(roll_back_flag);
    std::string name = world.string();
    std::array words{flag.data(), name.data()};
    // If it fails, whoever opens the world next rolls it back.
    std::ignore = platform::become(platform::own_program(), words);
}

}  // namespace

void end_cleanly_on_interrupt(const Arguments& arguments) {
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
    platform::on_interrupt([outputs = arguments.outputs] {
        formats::TemporaryFiles::abandon_all();
        // The shell's prompt would follow the progress bar.
        if (platform::stderr_is_terminal()) std::fputs("\r\x1b[K", stderr);
        const auto world = std::ranges::find_if(outputs, is_world_path);
        if (std::error_code ignored; world != outputs.end() && exists(*world, ignored))
            restart_to_roll_back(*world);
    });
}

void finish_interrupted_run(std::span<char*> command_line) {
    if (command_line.size() != 3 || command_line[1] != roll_back_flag) return;
    store::roll_back_journal(command_line[2]);
    platform::end_if_interrupted();
    std::_Exit(EXIT_FAILURE);
}

}  // namespace tileloom::cli
