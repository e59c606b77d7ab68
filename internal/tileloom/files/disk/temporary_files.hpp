#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <system_error>
#include <vector>

#include <tileloom/core/result.hpp>

#include "platform/disk.hpp"

namespace tileloom::formats {

/// The hidden files in which one writer drafts its outputs for one folder. They are named
/// ".tileloom-ID-N.tmp", and the writer holds a lock on ".tileloom-ID.tmp". The system frees the
/// lock when a writer is killed, which is how the next one tells litter from work in progress.
class TemporaryFiles {
public:
    /// Removes the litter in `folder`.
    explicit TemporaryFiles(std::filesystem::path folder);
    TemporaryFiles(const TemporaryFiles&) = delete;
    TemporaryFiles& operator=(const TemporaryFiles&) = delete;
    /// Removes those that were not renamed.
    ~TemporaryFiles();

    /// An empty file.
    Result<std::filesystem::path, std::error_code> create();

    /// Makes `abandon_all` wait, for renames that must all happen or none.
    static std::unique_lock<std::mutex> hold();
    /// For a program that is about to end. Removes the files of all its writers, and stops any
    /// thread that goes on to create or rename one.
    static void abandon_all();

private:
    std::error_code take_lock();

    std::filesystem::path folder_;
    std::string prefix_;  ///< ".tileloom-ID"
    std::optional<platform::FileLock> lock_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace tileloom::formats
