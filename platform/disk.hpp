#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <system_error>

namespace tileloom::platform {

/// Makes what was written to a file outlast a power cut. It is no error if the file system cannot.
std::error_code sync_contents(const std::filesystem::path& file);

/// Makes the name of a new file outlast a power cut, as far as its file system can.
void sync_name(const std::filesystem::path& file);

/// Fails with `file_exists` rather than replace anything, where the file system can see to that.
std::error_code rename_to_free_name(const std::filesystem::path& from,
                                    const std::filesystem::path& to);

/// A lock on a file, which the system releases however the program ends.
class FileLock {
public:
    enum class State : std::uint8_t {
        held,
        busy,         ///< Another has it, or has just removed the file.
        unsupported,  ///< The file is there, but its file system has no locks.
        failed,       ///< The file cannot be opened, and `error` says why.
    };

    /// Creates the file if it is missing. Never waits.
    explicit FileLock(const std::filesystem::path& file);

    State state() const { return state_; }
    std::error_code error() const { return error_; }

private:
    std::shared_ptr<void> open_file_;
    State state_ = State::failed;
    std::error_code error_;
};

}  // namespace tileloom::platform
