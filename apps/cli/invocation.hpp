#pragma once

#include <tileloom/core/text.hpp>
#include <tileloom/tools/output_batch.hpp>

#include "arguments.hpp"
#include "terminal.hpp"

namespace tileloom::cli {

/// What every command needs: its arguments, the terminal, threads, and the files it touches.
class Invocation {
public:
    explicit Invocation(Arguments parsed);

    Arguments arguments;
    Terminal terminal;
    Job job;
    OutputBatch files;

    /// A file that the command line names may be a pipe.
    FileReader unguarded_reader() const;
    /// No output replaces a file that this has read.
    FileReader reader() { return files.guard(unguarded_reader()); }
    /// Draws a seed and says it, unless the user gave one.
    void choose_seed();
    /// A warning that names no file is about the input.
    void warn(std::span<const Diagnostic> warnings);
    /// Replaces all the outputs, and says so with `detail` after their names.
    Status commit(std::string_view detail = {});

    /// Says the error, and that the outputs were left as they were.
    Exit fail(const Error& error);
    Exit leave_outputs(ErrorCode code);

private:
    std::unique_ptr<Executor> pool_;
};

/// Writes `image` to each output, with every pixel `zoom` times as wide, and commits them.
Status save_zoomed(Invocation& invocation, const Image& image, std::int32_t zoom);

/// generate, bench, check, inspect and sweep.
Exit run_on_rules(Invocation& invocation);

/// render, convert, autotile, fill, dress, collide and info.
Status run_on_map(Invocation& invocation);

Status run_new(Invocation& invocation);
Status run_learn(Invocation& invocation);
Status run_import(Invocation& invocation);
Status run_merge(Invocation& invocation);

}  // namespace tileloom::cli
