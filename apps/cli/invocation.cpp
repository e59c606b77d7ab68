#include "invocation.hpp"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <tileloom/tools/picture.hpp>

#include "thread_pool.hpp"

namespace tileloom::cli {

namespace fs = std::filesystem;

Invocation::Invocation(Arguments parsed)
    : arguments(std::move(parsed)),
      terminal(arguments.quiet),
      files(arguments.outputs),
      pool_(make_thread_pool(arguments.threads)) {
    job.executor = pool_.get();
    if (!terminal.shows_progress()) return;
    job.progress = [this](std::string_view stage, double done) {
        terminal.show_progress(stage, done);
    };
}

FileReader Invocation::unguarded_reader() const {
    return [this](const fs::path& path, std::size_t most_bytes) {
        const bool is_named = path == arguments.input || path == arguments.learning.rules ||
                              std::ranges::count(arguments.inputs, path) > 0;
        return is_named ? read_stream(path, most_bytes) : read_file(path, most_bytes);
    };
}

void Invocation::choose_seed() {
    if (arguments.seed_given) return;
    arguments.seed = std::random_device()();
    terminal.say(fmt::format("seed {}", arguments.seed));
}

void Invocation::warn(std::span<const Diagnostic> warnings) {
    for (Diagnostic warning : warnings) {
        if (warning.where.file.empty()) warning.where.file = to_utf8(arguments.input);
        terminal.say(warning);
    }
}

Status Invocation::commit(std::string_view detail) {
    if (Status replaced = files.commit(); !replaced) return replaced;
    constexpr std::size_t most_named = 8;
    const std::span renamed(files.renamed());
    for (const auto& [wanted, given] : renamed.first(std::min(renamed.size(), most_named))) {
        terminal.note(fmt::format("{} holds something else and stays; the new file is {}.",
                                  to_utf8(wanted), to_utf8(given)));
    }
    // A world file is changed in place, and not through the batch.
    const std::span written(files.written().empty() ? files.outputs() : files.written());
    std::string names;
    for (std::size_t i = 0; i < std::min(written.size(), most_named); ++i)
        names += (i == 0 ? "" : ", ") + to_utf8(written[i]);
    if (written.size() > most_named)
        names += fmt::format(" and {} more", written.size() - most_named);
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

Status save_zoomed(Invocation& invocation, const Image& image, std::int32_t zoom) {
    const auto sink = invocation.files.open_all();
    const Status written = sink ? write_enlarged(image, zoom, *sink, invocation.job) : sink.error();
    return written ? invocation.commit() : written;
}

}  // namespace tileloom::cli
