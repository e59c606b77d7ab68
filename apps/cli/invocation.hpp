#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/companions.hpp>

#include "arguments.hpp"
#include "terminal.hpp"

namespace tileloom::cli {

/// What every command needs: its arguments, the terminal, threads, and the files it touches.
class Invocation {
public:
    explicit Invocation(Arguments parsed);
    Invocation(const Invocation&) = delete;
    Invocation& operator=(const Invocation&) = delete;
    ~Invocation() = default;

    Arguments arguments;
    Terminal terminal;
    Job job;
    /// For every file whose name the user did not choose.
    formats::Companions companions;

    /// Remembers what it reads, so that no output replaces it.
    FileReader reader();
    void allow_replacing(const std::filesystem::path& input);
    /// Fails on an input or an earlier output.
    Result<ByteSink> open(const std::filesystem::path& output);
    /// With `options.open`, if that is set, for the file `output` itself. Says what was lost.
    Status save(std::span<const Map> maps, const Notes& notes, const std::filesystem::path& output,
                SaveOptions options);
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
