#pragma once

#include <filesystem>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>

#include "arguments.hpp"
#include "terminal.hpp"

namespace tileloom::cli {

/// What every command needs: its arguments, the terminal, threads, and the files it touches.
class Invocation {
public:
    Invocation(Arguments parsed, std::stop_token interrupts);
    Invocation(const Invocation&) = delete;
    Invocation& operator=(const Invocation&) = delete;
    ~Invocation() = default;

    Arguments arguments;
    Terminal terminal;
    Job job;

    /// Remembers what it reads, so that no output replaces it.
    FileReader reader();
    void allow_replacing(const std::filesystem::path& input);
    /// Fails on an input or an earlier output. The sink fails once the user interrupts.
    Result<ByteSink> open(const std::filesystem::path& output);
    FileOpener opener();
    /// Replaces all the outputs, and says so with `detail` after their names.
    Status commit(std::string_view detail = {});

    /// Says the error, and that the outputs were left as they were.
    Exit fail(const Error& error);
    Exit leave_outputs(ErrorCode code);

private:
    std::unique_ptr<Executor> pool_;
    std::set<std::filesystem::path> taken_;
    std::vector<std::filesystem::path> opened_;
    OutputFiles files_;
};

/// One spelling for each file, whether it exists or not.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace tileloom::cli
