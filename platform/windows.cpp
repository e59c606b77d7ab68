#include <windows.h>

#include <system_error>

#include "disk.hpp"
#include "shared_library.hpp"

namespace tileloom::platform {
namespace {

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace

Result<SharedLibrary> SharedLibrary::load(std::initializer_list<const char*> files) {
    for (const char* file : files) {
        if (HMODULE handle = LoadLibraryA(file)) return SharedLibrary(handle);
    }
    return Error(ErrorCode::io, std::system_category().message(static_cast<int>(GetLastError())));
}

void* SharedLibrary::find(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::error_code sync_contents(const std::filesystem::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return last_error();
    const bool is_done = FlushFileBuffers(handle) != 0 || GetLastError() == ERROR_INVALID_FUNCTION;
    const std::error_code error = is_done ? std::error_code() : last_error();
    CloseHandle(handle);
    return error;
}

/// Windows flushes a file's name with the file.
void sync_name(const std::filesystem::path& file) {
    static_cast<void>(sync_contents(file));
}

std::error_code rename_to_free_name(const std::filesystem::path& from,
                                    const std::filesystem::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), 0) != 0) return {};
    const bool is_taken =
        GetLastError() == ERROR_ALREADY_EXISTS || GetLastError() == ERROR_FILE_EXISTS;
    return is_taken ? std::make_error_code(std::errc::file_exists) : last_error();
}

/// The lock is a handle that shares only the right to delete.
FileLock::FileLock(const std::filesystem::path& file) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE,
                                nullptr, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (handle != INVALID_HANDLE_VALUE) {
        open_file_ = std::shared_ptr<void>(handle, CloseHandle);
        state_ = State::held;
    } else if (GetLastError() == ERROR_SHARING_VIOLATION) {
        state_ = State::busy;
    } else {
        error_ = last_error();
    }
}

}  // namespace tileloom::platform
