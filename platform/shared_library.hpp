#pragma once

#include <initializer_list>

#include <tileloom/core/result.hpp>

namespace tileloom::platform {

/// A library that is loaded when it is needed, so that a program starts without it. It is never
/// unloaded, since drivers leave threads and exit handlers behind.
class SharedLibrary {
public:
    /// The first of these files that loads.
    static Result<SharedLibrary> load(std::initializer_list<const char*> files);

    /// Null if it has no such function.
    void* find(const char* name) const;

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}

    void* handle_;
};

}  // namespace tileloom::platform
