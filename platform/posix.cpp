#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include "disk.hpp"
#include "shared_library.hpp"

namespace tileloom::platform {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code sync_file_or_folder(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return last_error();
    // EINVAL comes from a file system that cannot sync.
    const std::error_code error =
        fsync(file) == 0 || errno == EINVAL ? std::error_code() : last_error();
#ifdef F_FULLFSYNC
    fcntl(file, F_FULLFSYNC);  // On macOS, fsync leaves the bytes in the disk's cache.
#endif
    close(file);
    return error;
}

bool is_file_at(int file, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace

Result<SharedLibrary> SharedLibrary::load(std::initializer_list<const char*> files) {
    for (const char* file : files) {
        if (void* handle = dlopen(file, RTLD_NOW | RTLD_LOCAL)) return SharedLibrary(handle);
    }
    const char* reason = dlerror();
    return Error(ErrorCode::io, reason ? reason : "no library was named");
}

void* SharedLibrary::find(const char* name) const {
    return dlsym(handle_, name);
}

std::error_code sync_contents(const std::filesystem::path& file) {
    return sync_file_or_folder(file);
}

void sync_name(const std::filesystem::path& file) {
    std::ignore = sync_file_or_folder(file.parent_path() / ".");
}

std::error_code rename_to_free_name(const std::filesystem::path& from,
                                    const std::filesystem::path& to) {
#ifdef RENAME_NOREPLACE
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
    if (errno == EEXIST) return last_error();
#elif defined(RENAME_EXCL)
    if (renamex_np(from.c_str(), to.c_str(), RENAME_EXCL) == 0) return {};
    if (errno == EEXIST) return last_error();
#endif
    return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

FileLock::FileLock(const std::filesystem::path& file) {
    constexpr mode_t for_all = 0666;
    const int opened =
        open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, for_all);
    if (opened < 0) {
        error_ = last_error();
        return;
    }
    open_file_ = std::shared_ptr<void>(nullptr, [opened](void*) { close(opened); });
    if (flock(opened, LOCK_EX | LOCK_NB) == 0) {
        state_ = is_file_at(opened, file) ? State::held : State::busy;
    } else {
        state_ = errno == EWOULDBLOCK ? State::busy : State::unsupported;
    }
}

}  // namespace tileloom::platform
