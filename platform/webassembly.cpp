// A module has no file system, since its files come from JavaScript. These answers let
// std::filesystem work on paths as text, from the folder "/".
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "disk.hpp"

namespace tileloom::platform {

std::error_code sync_contents(const std::filesystem::path& /*file*/) {
    return {};
}

void sync_name(const std::filesystem::path& /*file*/) {}

std::error_code rename_to_free_name(const std::filesystem::path& /*from*/,
                                    const std::filesystem::path& /*to*/) {
    return std::make_error_code(std::errc::no_such_file_or_directory);
}

FileLock::FileLock(const std::filesystem::path& /*file*/)
    : error_(std::make_error_code(std::errc::no_such_file_or_directory)) {}

}  // namespace tileloom::platform

extern "C" {

int __syscall_getcwd(std::intptr_t buffer, std::size_t size) {
    if (size < 2) return -ERANGE;
    std::memcpy(reinterpret_cast<char*>(buffer), "/", 2);
    return 2;
}

int __syscall_stat64(std::intptr_t /*path*/, std::intptr_t /*status*/) {
    return -ENOENT;
}

int __syscall_lstat64(std::intptr_t /*path*/, std::intptr_t /*status*/) {
    return -ENOENT;
}

}  // extern "C"
