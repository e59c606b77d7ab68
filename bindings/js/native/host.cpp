// JavaScript cannot make a function pointer, so its callbacks are imports.
#include <malloc.h>

#include <tileloom.h>

#include "exports.hpp"

TILELOOM_IMPORT(read) const void* host_read(void* user, const char* path, size_t* size);
TILELOOM_IMPORT(write)
int32_t host_write(void* user, const char* path, const void* bytes, size_t size);
TILELOOM_IMPORT(warn) void host_warn(void* user, const tileloom_finding* warning);
TILELOOM_IMPORT(progress) int32_t host_progress(void* user, const char* stage, double done);

TILELOOM_EXPORT(use_host_files) void use_host_files(tileloom_options* options) {
    tileloom_options_set_reader(options, host_read, nullptr);
    tileloom_options_set_lister(options, host_read, nullptr);
    tileloom_options_set_writer(options, host_write, nullptr);
    tileloom_options_set_warner(options, host_warn, nullptr);
}

TILELOOM_EXPORT(use_host_progress) void use_host_progress(tileloom_options* options) {
    tileloom_options_set_progress(options, host_progress, nullptr);
}

TILELOOM_EXPORT(bytes_in_use) size_t bytes_in_use() {
    return mallinfo().uordblks;
}
