#include "options.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom::c {
namespace {

template <typename Change>
void set(tileloom_options* options, bool is_valid, const char* fault, Change change) noexcept {
    if (options == nullptr || options->fault != nullptr) return;
    try {
        if (is_valid) change(*options);
        if (!is_valid) options->fault = fault;
    } catch (...) {
        options->fault = "memory ran out while an option was set";
    }
}

template <typename Change>
void set(tileloom_options* options, Change change) noexcept {
    set(options, true, nullptr, change);
}

}  // namespace

Result<tileloom_options> checked_options(const tileloom_options* options) {
    if (options == nullptr) return tileloom_options();
    if (options->fault) return Error(ErrorCode::invalid_input, options->fault);
    return *options;
}

void warn(const tileloom_options* options, std::vector<Diagnostic> warnings) {
    if (options == nullptr || options->warner.call == nullptr) return;
    const Findings findings(std::move(warnings));
    for (const tileloom_finding& finding : findings.list())
        options->warner.call(options->warner.user, &finding);
}

}  // namespace tileloom::c

using tileloom::c::set;

tileloom_options* tileloom_options_new() {
    return new (std::nothrow) tileloom_options;
}

void tileloom_options_free(tileloom_options* options) {
    delete options;
}

void tileloom_options_set_size(tileloom_options* options, int32_t width, int32_t height) {
    set(options, std::min(width, height) > 0, "a size must be at least 1x1",
        [&](auto& all) { all.settings.size = {width, height}; });
}

void tileloom_options_set_parameter(tileloom_options* options, const char* name,
                                    const char* value) {
    set(options, name != nullptr && value != nullptr, "a parameter needs a name and a value",
        [&](auto& all) { all.settings.parameters[name] = value; });
}

void tileloom_options_set_endless(tileloom_options* options, int32_t endless) {
    set(options, [&](auto& all) { all.settings.endless = endless != 0; });
}

void tileloom_options_set_wrap(tileloom_options* options, int32_t wrap) {
    set(options, [&](auto& all) { all.settings.wrap = wrap != 0; });
}

void tileloom_options_set_subset(tileloom_options* options, const char* name) {
    tileloom_options_set_parameter(options, "subset", name);
}

void tileloom_options_set_rooms(tileloom_options* options, const char* handling) {
    tileloom_options_set_parameter(options, "rooms", handling);
}

void tileloom_options_add_floor(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "the floor's name is NULL",
        [&](auto& all) { all.settings.parameters["floor"].append(name).append("\n"); });
}

void tileloom_options_set_effort(tileloom_options* options, int32_t effort) {
    set(options, [&](auto& all) { all.settings.parameters["effort"] = std::to_string(effort); });
}

void tileloom_options_set_tileset(tileloom_options* options, const char* image) {
    tileloom_options_set_parameter(options, "tileset", image);
}

void tileloom_options_set_tile_size(tileloom_options* options, int32_t width, int32_t height) {
    set(options, [&](auto& all) {
        all.settings.parameters["tile_size"] = to_string(tileloom::Size{width, height});
    });
}

void tileloom_options_set_level(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "the level's name is NULL", [&](auto& all) { all.level = name; });
}

void tileloom_options_set_embed(tileloom_options* options, int32_t embed) {
    set(options, [&](auto& all) { all.embed = embed != 0; });
}

void tileloom_options_set_reader(tileloom_options* options, tileloom_reader reader, void* user) {
    set(options, [&](auto& all) { all.reader = {reader, user}; });
}

void tileloom_options_set_lister(tileloom_options* options, tileloom_reader lister, void* user) {
    set(options, [&](auto& all) { all.lister = {lister, user}; });
}

void tileloom_options_set_writer(tileloom_options* options, tileloom_writer writer, void* user) {
    set(options, [&](auto& all) { all.writer = {writer, user}; });
}

void tileloom_options_set_progress(tileloom_options* options, tileloom_progress progress,
                                   void* user) {
    set(options, [&](auto& all) { all.progress = {progress, user}; });
}

void tileloom_options_set_warner(tileloom_options* options, tileloom_warner warner, void* user) {
    set(options, [&](auto& all) { all.warner = {warner, user}; });
}

void tileloom_options_set_launcher(tileloom_options* options, tileloom_launcher launcher,
                                   void* user) {
    set(options, [&](auto& all) { all.launcher = {launcher, user}; });
}

void tileloom_options_set_chunk_budget(tileloom_options* options, int32_t chunks) {
    set(options, chunks > 0, "the chunk budget must be at least 1",
        [&](auto& all) { all.chunk_budget = chunks; });
}
