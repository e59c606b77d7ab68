#pragma once

#include <tileloom.h>

#include "recipes/support.hpp"

namespace tileloom::testing {

/// Frees what a call made into `&handle`.
template <typename T, void (*free)(T*)>
struct Owned {
    Owned(T* made = nullptr) : handle(made) {}
    Owned(const Owned&) = delete;
    ~Owned() { free(handle); }
    operator T*() const { return handle; }

    T* handle;
};

using OwnedOptions = Owned<tileloom_options, tileloom_options_free>;
using OwnedRules = Owned<tileloom_rules, tileloom_rules_free>;
using OwnedLevel = Owned<tileloom_level, tileloom_level_free>;
using OwnedMap = Owned<tileloom_map, tileloom_map_free>;
using OwnedObjects = Owned<tileloom_objects, tileloom_objects_free>;
using OwnedReport = Owned<tileloom_report, tileloom_report_free>;
using OwnedProject = Owned<tileloom_project, tileloom_project_free>;
using OwnedWorld = Owned<tileloom_world, tileloom_world_free>;

/// Its code and its text.
inline std::string outcome(tileloom_error* error) {
    const Owned<tileloom_error, tileloom_error_free> owned(error);
    return std::to_string(tileloom_error_code(error)) + ' ' + tileloom_error_text(error);
}

#define ASSERT_DONE(call) ASSERT_EQ(outcome(call), "0 ")

inline std::span<const tileloom_object> listed(const tileloom_objects* objects) {
    std::size_t count = 0;
    const tileloom_object* first = tileloom_objects_list(objects, &count);
    return {first, count};
}

inline const void* read_from_memory(void* user, const char* path, std::size_t* size) {
    const auto& files = *static_cast<const MemoryFiles*>(user);
    if (!files.contains(path)) return nullptr;
    *size = files.at(path).size();
    return files.at(path).data();
}

inline std::int32_t write_to_memory(void* user, const char* path, const void* bytes,
                                    std::size_t size) {
    (*static_cast<MemoryFiles*>(user))[path].assign(static_cast<const char*>(bytes), size);
    return 0;
}

/// What one of the calls that give an array and its length gives.
template <typename Item, typename Handle, typename Owner>
std::span<const Item> items(const Item* (*list)(Handle*, std::size_t*), const Owner& owner) {
    std::size_t count = 0;
    const Item* first = list(owner, &count);
    return {first, count};
}

}  // namespace tileloom::testing
