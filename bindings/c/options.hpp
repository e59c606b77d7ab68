#pragma once

#include <functional>
#include <optional>
#include <string>

#include <tileloom/generator/rules.hpp>
#include <tileloom/world/streamer.hpp>

#include "errors.hpp"

namespace tileloom::c {

template <typename Function>
struct Callback {
    Function call = nullptr;
    void* user = nullptr;
};

}  // namespace tileloom::c

struct tileloom_options {
    tileloom::RulesSettings settings;
    std::optional<std::string> level;
    std::optional<std::int32_t> chunk_budget;
    tileloom::c::Callback<tileloom_reader> reader;
    tileloom::c::Callback<tileloom_reader> lister;
    tileloom::c::Callback<tileloom_writer> writer;
    tileloom::c::Callback<tileloom_progress> progress;
    tileloom::c::Callback<tileloom_launcher> launcher;
    tileloom::c::Callback<tileloom_warner> warner;
    const char* fault = nullptr;  ///< Of the first setter that went wrong.
    bool embed = false;
};

namespace tileloom::c {

/// The defaults for null. Fails if a setter did.
Result<tileloom_options> checked_options(const tileloom_options* options);

void warn(const tileloom_options* options, std::vector<Diagnostic> warnings);

}  // namespace tileloom::c
