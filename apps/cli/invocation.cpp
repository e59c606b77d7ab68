#include "invocation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/files/disk/read_stream.hpp>
#include <tileloom/map_files/saving.hpp>

#include "thread_pool.hpp"

namespace tileloom::cli {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : real;
}

Invocation::Invocation(Arguments parsed)
    : arguments(std::move(parsed)),
      terminal(arguments.quiet),
      companions([this](const fs::path& path) {
          opened_.push_back(path);
          return files_.open_companion(path);
      }),
      pool_(make_thread_pool(arguments.threads)) {
    for (const fs::path& output : arguments.outputs) companions.reserve(output);
    job.executor = pool_.get();
    if (!terminal.shows_progress()) return;
    job.progress = [this](std::string_view stage, double done) {
        terminal.show_progress(stage, done);
    };
}

FileReader Invocation::reader() {
    return [this](const fs::path& path, std::size_t most_bytes) -> Result<std::string> {
        const bool is_named = path == arguments.input || path == arguments.learning.rules ||
                              std::ranges::count(arguments.inputs, path) > 0;
        auto bytes =
            is_named ? formats::read_stream(path, most_bytes) : read_file(path, most_bytes);
        if (!bytes) return bytes;
        taken_.insert(real_path(path));
        companions.keep(path);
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
    opened_.push_back(output);
    const bool is_named = std::ranges::count(arguments.outputs, output) > 0;
    return is_named ? files_.open(output) : files_.open_companion(output);
}

Status Invocation::save(std::span<const Map> maps, const Notes& notes, const fs::path& output,
                        SaveOptions options) {
    if (!options.open) options.open = [this](const fs::path& path) { return open(path); };
    const auto losses = formats::save_maps(maps, notes, output, options, companions);
    if (!losses) return losses.error();
    for (const Diagnostic& loss : *losses) terminal.say(loss);
    return {};
}

Status Invocation::commit(std::string_view detail) {
    if (Status replaced = files_.commit(); !replaced) return replaced;
    constexpr std::size_t most_named = 8;
    const std::span renamed(companions.renamed());
    for (const auto& [wanted, given] : renamed.first(std::min(renamed.size(), most_named))) {
        terminal.note(fmt::format("{} holds something else and stays; the new file is {}.",
                                  to_utf8(wanted), to_utf8(given)));
    }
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
