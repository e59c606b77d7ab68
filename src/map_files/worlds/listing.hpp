#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/map_files/loading.hpp>
#include <tileloom/world/world_layout.hpp>

#include "document.hpp"

namespace tileloom::formats::worlds {

/// Loads one level, or gives nothing after a fault. Threads may call it at once.
using LevelReader = std::function<std::optional<Map>(Loading&)>;

struct ListedWorld {
    std::string name;
    std::vector<LevelInfo> levels;
    std::vector<LevelReader> readers;  ///< One for each level.
};

// Both report to `loading.fault`. `file` must outlive the readers that they return.
std::vector<ListedWorld> list_tiled_world(const Document& file, Loading& loading);
/// Returns at least one world for a project, and none for the file of one level.
std::vector<ListedWorld> list_ldtk_worlds(const Document& file, Loading& loading);

}  // namespace tileloom::formats::worlds
