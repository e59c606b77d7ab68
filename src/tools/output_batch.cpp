#include <tileloom/tools/output_batch.hpp>

#include <algorithm>

#include <tileloom/map_files/companions.hpp>

#include "shared.hpp"

namespace tileloom {

OutputBatch::OutputBatch(std::vector<Path> outputs, FileOpener opener)
    : outputs_(std::move(outputs)),
      opener_(std::move(opener)),
      companions_(std::make_unique<formats::Companions>(
          [this](const Path& path) { return start(path, true); })) {
    for (const Path& output : outputs_) companions_->reserve(output);
}

OutputBatch::~OutputBatch() = default;

FileReader OutputBatch::guard(FileReader read) {
    return [this, read = std::move(read)](const Path& path, std::size_t most_bytes) {
        auto bytes = read(path, most_bytes);
        if (!bytes) return bytes;
        taken_.insert(tools::real_path(path));
        companions_->keep(path);
        return bytes;
    };
}

void OutputBatch::allow_replacing(const Path& input) {
    taken_.erase(tools::real_path(input));
}

Result<ByteSink> OutputBatch::open(const Path& output) {
    if (taken_.insert(tools::real_path(output)).second)
        return start(output, std::ranges::count(outputs_, output) == 0);
    const bool is_project = map_format_of(output) == MapFormat::ldtk;
    return Error(ErrorCode::invalid_input, "this output would replace an input, or another output",
                 is_project ? "choose another name, or add a level to it with generate --into"
                            : "choose another name",
                 {to_utf8(output)});
}

Result<ByteSink> OutputBatch::open_all() {
    std::vector<ByteSink> sinks;
    for (const Path& output : outputs_) {
        auto sink = open(output);
        if (!sink) return sink;
        sinks.push_back(*std::move(sink));
    }
    return ByteSink([sinks](std::string_view bytes) {
        for (const ByteSink& sink : sinks) {
            if (Status written = sink(bytes); !written) return written;
        }
        return Status();
    });
}

const std::vector<std::pair<OutputBatch::Path, OutputBatch::Path>>& OutputBatch::renamed() const {
    return companions_->renamed();
}

Result<ByteSink> OutputBatch::start(const Path& path, bool is_companion) {
    written_.push_back(path);
    if (opener_) return opener_(path);
    return is_companion ? files_.open_companion(path) : files_.open(path);
}

}  // namespace tileloom
