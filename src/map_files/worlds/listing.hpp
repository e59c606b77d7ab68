#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/map_files/loading.hpp>
#include <tileloom/world/world_layout.hpp>

namespace tileloom::formats::worlds {

/// A world's file, kept for the loads to come. LDtk's layers are skipped in `root`.
struct Outline {
    SourceText source;
    json::Value root;
};

/// Gives nothing after a fault. Threads may call it at once.
using LevelReader = std::function<std::optional<Map>(Loading&)>;

struct ListedWorld {
    std::string name;
    std::vector<LevelInfo> levels;
    std::vector<LevelReader> readers;  ///< One for each level.
};

// Both report to `loading.fault`, and their readers refer to `file`.
ListedWorld list_tiled_world(const Outline& file, Loading& loading);
/// At least one.
std::vector<ListedWorld> list_ldtk_worlds(const Outline& file, Loading& loading);

/// Makes neighbours of the levels that touch or overlap.
Status link_touching(std::span<LevelInfo> levels);

}  // namespace tileloom::formats::worlds
