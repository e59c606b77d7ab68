#include "invocation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "files/read_stream.hpp"
#include "thread_pool.hpp"

namespace tileloom::cli {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Invocation::Invocation(Arguments parsed, std::stop_token interrupts)
    : arguments(std::move(parsed)),
      terminal(arguments.quiet),
      pool_(make_thread_pool(arguments.threads)) {
    job.executor = pool_.get();
    job.stop = std::move(interrupts);
    if (!terminal.shows_progress()) return;
    job.progress = [this](std::string_view stage, double done) {
        terminal.show_progress(stage, done);
    };
}

FileReader Invocation::reader() {
    return [this](const fs::path& path, std::size_t most_bytes) -> Result<std::string> {
        if (job.stop.stop_requested()) return cancellation();
        const bool is_named = path == arguments.input || path == arguments.learning.rules ||
                              std::ranges::count(arguments.inputs, path) > 0;
        auto bytes =
            is_named ? formats::read_stream(path, most_bytes) : read_file(path, most_bytes);
        if (bytes) taken_.insert(real_path(path));
        return bytes;
    };
}

void Invocation::allow_replacing(const fs::path& input) {
    taken_.erase(real_path(input));
}

Result<ByteSink> Invocation::open(const fs::path& output) {
    if (!taken_.insert(real_path(output)).second) {
        return Error(ErrorCode::invalid_input,
                     "this output would replace an input, or another output", "choose another name",
                     {to_utf8(output)});
    }
    const bool is_named = std::ranges::count(arguments.outputs, output) > 0;
    auto sink = is_named ? files_.open(output) : files_.open_companion(output);
    if (!sink) return sink;
    opened_.push_back(output);
    return ByteSink([this, file = *std::move(sink)](std::string_view bytes) {
        return job.stop.stop_requested() ? cancellation() : file(bytes);
    });
}

FileOpener Invocation::opener() {
    return [this](const fs::path& output) { return open(output); };
}

Status Invocation::commit(std::string_view detail) {
    if (Status replaced = files_.commit(); !replaced) return replaced;
    constexpr std::size_t most_named = 8;
    std::string names;
    for (std::size_t i = 0; i < std::min(opened_.size(), most_named); ++i)
        names += (i == 0 ? "" : ", ") + to_utf8(opened_[i]);
    if (opened_.size() > most_named)
        names += fmt::format(" and {} more", opened_.size() - most_named);
    terminal.note(detail.empty() ? fmt::format("Wrote {}.", names)
                                 : fmt::format("Wrote {} ({}).", names, detail));
    return {};
}

Exit Invocation::fail(const Error& error) {
    terminal.say(error);
    return leave_outputs(error.code);
}

Exit Invocation::leave_outputs(ErrorCode code) {
    for (const fs::path& path : arguments.outputs) {
        std::error_code ignored;
        if (fs::is_regular_file(path, ignored))
            terminal.say(to_utf8(path) + " was left unchanged.");
    }
    return exit_for(code);
}

}  // namespace tileloom::cli
