#include "shared_library.hpp"

#include <dlfcn.h>

namespace tileloom::gpu {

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

}  // namespace tileloom::gpu
