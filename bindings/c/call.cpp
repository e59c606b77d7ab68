#include "call.hpp"

#include <algorithm>

#include <tileloom/core/spelling.hpp>

namespace tileloom::c {
namespace {

FileReader reader_of(Callback<tileloom_reader> reader) {
    return [=](const std::filesystem::path& path, std::size_t most_bytes) -> Result<std::string> {
        const std::string name = to_utf8(path.lexically_normal());
        std::size_t size = 0;
        const void* bytes = reader.call(reader.user, name.c_str(), &size);
        if (!bytes)
            return Error(ErrorCode::io, "cannot read the file: it was not found", {}, {name});
        if (size <= most_bytes) return std::string(static_cast<const char*>(bytes), size);
        return Error(
            ErrorCode::invalid_input,
            "the file is larger than the limit of " + std::to_string(most_bytes >> 20) + " MiB", {},
            {name});
    };
}

FolderLister lister_of(Callback<tileloom_reader> lister) {
    return [=](const std::filesystem::path& folder) -> Result<std::vector<std::string>> {
        std::string path = folder.empty() ? "." : to_utf8(folder.lexically_normal());
        if (!path.ends_with('/')) path += '/';
        std::size_t size = 0;
        const void* bytes = lister.call(lister.user, path.c_str(), &size);
        if (!bytes) return Error(ErrorCode::io, "cannot list the folder", {}, {path});
        std::vector<std::string> names = split_lines({static_cast<const char*>(bytes), size});
        std::erase(names, "");
        std::ranges::sort(names);
        return names;
    };
}

Job job_of(Callback<tileloom_progress> progress) {
    std::stop_source stop;
    return {.progress =
                [progress, stop](std::string_view stage, double done) mutable {
                    if (progress.call(progress.user, std::string(stage).c_str(), done) != 0)
                        stop.request_stop();
                },
            .stop = stop.get_token()};
}

const tileloom_options& default_options() {
    static const tileloom_options options;
    return options;
}

}  // namespace

Call::Call(const tileloom_options* given) : options(given ? *given : default_options()) {
    if (options.progress.call) job = job_of(options.progress);
    if (options.reader.call) {
        read = reader_of(options.reader);
        list = nullptr;
    }
    if (options.lister.call) list = lister_of(options.lister);
}

FileOpener Call::opener() {
    if (!options.writer.call) return {};
    return [this](const std::filesystem::path& path) -> Result<ByteSink> {
        std::string& file = files_.emplace_back(to_utf8(path), "").second;
        return ByteSink([&file](std::string_view bytes) {
            file += bytes;
            return Status();
        });
    };
}

Status Call::save(const char* path, const std::function<Status(OutputBatch&)>& write) {
    OutputBatch batch({path_from_utf8(path)}, opener());
    const Status written = write(batch);
    return written ? batch.commit() : written;
}

Status Call::finish() const {
    for (const auto& [path, bytes] : files_) {
        if (options.writer.call(options.writer.user, path.c_str(), bytes.data(), bytes.size()) != 0)
            return Error(ErrorCode::io, "cannot write the file: the writer refused it", {}, {path});
    }
    return {};
}

void Call::warn(std::vector<Diagnostic> warnings) const {
    if (!options.warner.call) return;
    const Findings findings(std::move(warnings));
    for (const tileloom_finding& finding : findings.list())
        options.warner.call(options.warner.user, &finding);
}

Result<std::vector<std::filesystem::path>> checked_paths(const char* const* paths,
                                                         std::size_t count) {
    if (count == 0) return Error(ErrorCode::invalid_input, "no file was given");
    std::vector<std::filesystem::path> checked;
    for (const char* path : std::span(paths, count)) {
        if (!path) return Error(ErrorCode::invalid_input, "a path is NULL");
        checked.push_back(path_from_utf8(path));
    }
    return checked;
}

}  // namespace tileloom::c
