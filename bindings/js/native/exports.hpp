#pragma once

#ifdef __wasm__
#define TILELOOM_EXPORT(name) extern "C" __attribute__((export_name(#name)))
#define TILELOOM_IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(#name)))
#else  // For the linter.
#define TILELOOM_EXPORT(name) extern "C"
#define TILELOOM_IMPORT(name) extern "C"
#endif
