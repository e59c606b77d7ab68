#pragma once

#include <tileloom/core/job.hpp>
#include <tileloom/map_files/saving.hpp>

#include "ldtk/fit/target.hpp"

// Turns any map into one that could have been read from a given project, so that the writer puts
// it into that project's own definitions.
namespace tileloom::formats::ldtk {

/// Who the level is in its project.
struct LevelIdentity {
    std::string name;
    std::string iid;
    const Map* former = nullptr;  ///< The level that it replaces.
    /// In a project that is written for this map alone, what the project lacks keeps its name, and
    /// a generated map keeps its hidden layers, its seed and the names of its objects.
    bool owns_project = false;
};

/// The level's place is left to the caller, who gives it with `move_level`.
Result<Map> fit_level(const Map& map, const LevelIdentity& identity, Target& target,
                      const LoadOptions& options, const Job& job = {});

/// If maps from elsewhere were dressed with a project's rules, the levels of a new project that has
/// its definitions. Otherwise none.
Result<std::vector<Map>> fit_to_their_rules(std::span<const Map> maps, const Notes& file_notes,
                                            Saving& saving);

/// Moves a level of a project without changing the layout of its world.
void move_level(Map& level, WorldPlace place);

}  // namespace tileloom::formats::ldtk
