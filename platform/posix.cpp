#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <vector>

#include "disk.hpp"
#include "process.hpp"
#include "shared_library.hpp"

namespace tileloom::platform {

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

void sync_name(const std::filesystem::path& file) {
    const int folder = open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void set_default_variable(const char* name, const char* value) {
    setenv(name, value, 0);
}

std::filesystem::path own_program() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::error_code become(const std::filesystem::path& program, std::span<char*> arguments) {
    std::string name = program.string();
    std::vector<char*> words{name.data()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(nullptr);
    execvp(name.c_str(), words.data());
    return {errno, std::generic_category()};
}

}  // namespace tileloom::platform
