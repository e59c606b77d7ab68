#pragma once

#include "ldtk/project.hpp"

// What the LDtk editor does with a project, in code that shares nothing with the library's.
namespace tileloom::testing {

/// Paints a level's tiles one by one. Like the editor, it goes by the definitions, `t` and `d`.
Image editor_picture(Disk& disk, const std::string& path, std::size_t level = 0);
Image editor_picture(Disk& disk, const std::string& path, const Json& project, const Json& level);

/// Checks that every reference resolves, and that what games read agrees with what the editor does.
void expect_sound_project(const Json& project);

}  // namespace tileloom::testing
