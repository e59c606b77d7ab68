#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tileloom/formats/world_file.hpp>
#include <tileloom/world/streamer.hpp>

#include "maps.hpp"

struct tileloom_world {
    explicit tileloom_world(tileloom::Map blank)
        : map(std::move(blank), tileloom_map::Owner::world) {}

    tileloom_map map;
    std::optional<tileloom::WorldFile> file;
    std::optional<tileloom::Streamer> streamer;  ///< It uses both, and so goes first.
    tileloom::c::Findings warnings;

    // What the last call of each kind gave out.
    std::vector<tileloom_rect> loaded;
    std::vector<tileloom_rect> unloaded;
    tileloom::c::Findings failures;
    tileloom_changes changes{};
    std::string entity_id;
    std::string bytes;
};
