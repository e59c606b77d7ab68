#pragma once

#include <set>
#include <utility>

#include <tileloom/formats/files.hpp>

namespace tileloom {

namespace formats {
class Companions;
}

/// The files that one piece of work writes: the outputs that the user named, and their companions
/// (see docs/outputs.md). None replaces another, or a file that the work has read.
class OutputBatch {
public:
    using Path = std::filesystem::path;

    /// Without an `opener`, the files go to the disk, and replace old ones only at `commit`.
    explicit OutputBatch(std::vector<Path> outputs, FileOpener opener = {});
    ~OutputBatch();

    const std::vector<Path>& outputs() const { return outputs_; }
    bool is_on_disk() const { return !opener_; }

    /// Wraps `read`, so that no output replaces a file that it reads. The batch must outlive it.
    FileReader guard(FileReader read = read_file);
    void allow_replacing(const Path& input);

    /// Fails on an input, or on a file that is open already.
    Result<ByteSink> open(const Path& output);
    /// A sink that gives every output the same bytes.
    Result<ByteSink> open_all();
    Status commit() { return files_.commit(); }

    /// Outputs and companions, in the order in which they were opened.
    const std::vector<Path>& written() const { return written_; }
    /// The usual and the given path of each companion whose usual name another file has.
    const std::vector<std::pair<Path, Path>>& renamed() const;

    /// For the library's own use.
    formats::Companions& companions() { return *companions_; }

private:
    Result<ByteSink> start(const Path& path, bool is_companion);

    std::vector<Path> outputs_;
    FileOpener opener_;
    OutputFiles files_;
    std::unique_ptr<formats::Companions> companions_;
    std::set<Path> taken_;
    std::vector<Path> written_;
};

}  // namespace tileloom
