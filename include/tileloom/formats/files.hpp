#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>

namespace tileloom {

/// Returns a file's bytes. It fails with `io` if the file cannot be read, and with
/// `invalid_input` past `most_bytes`. Supply one to load from packed assets or from memory.
using FileReader =
    std::function<Result<std::string>(const std::filesystem::path& path, std::size_t most_bytes)>;

/// The `FileReader` for the file system. It refuses pipes and devices, which may never end.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t most_bytes);
/// As `read_file`, but it also waits for a pipe or a device. For a path that the user gave.
Result<std::string> read_stream(const std::filesystem::path& path, std::size_t most_bytes);

/// Returns the names of the files in a folder, sorted. It may also name the folders in it, each
/// with a final slash. An empty path is the working directory.
using FolderLister = std::function<Result<std::vector<std::string>>(const std::filesystem::path&)>;

/// The `FolderLister` for the file system, which names folders too.
Result<std::vector<std::string>> list_entries(const std::filesystem::path& folder);

/// Takes the next bytes of an output. A writer stops at the first failure and returns it.
using ByteSink = std::function<Status(std::string_view bytes)>;

/// Starts an output file.
using FileOpener = std::function<Result<ByteSink>(const std::filesystem::path& path)>;

/// Paths are UTF-8 with forward slashes in files and messages, whatever the platform.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path path_from_utf8(std::string_view text);

/// Makes any folders above it too, and returns once its name is on the disk.
Status create_folder(const std::filesystem::path& folder);

/// Files that replace their targets whole, and only once every one of them is written.
/// Whatever is not committed is removed on destruction, or after a kill by the next `OutputFiles`
/// that writes to that folder.
class OutputFiles {
public:
    OutputFiles();
    ~OutputFiles();
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;

    /// Starts a temporary file beside `target`. The sink is valid until `commit`. A target that is
    /// a link is written through.
    Result<ByteSink> open(const std::filesystem::path& target);
    /// For a file whose name the user did not choose. A link there is replaced, since a stranger's
    /// folder could lead anywhere with it. The commit fails if another program has put other bytes
    /// there in the meantime.
    Result<ByteSink> open_companion(const std::filesystem::path& target);
    /// Opens `main`, and any other path as its companion.
    FileOpener opener(std::filesystem::path main);

    /// Returns once the files are on the disk. A target that exists keeps its permissions.
    Status commit();

    /// For a program that is about to end. Removes all its uncommitted files, and stops any thread
    /// that goes on to open or commit one.
    static void abandon_all();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tileloom
