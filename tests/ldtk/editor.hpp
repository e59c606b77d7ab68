#pragma once

#include "ldtk/project.hpp"

// What the LDtk editor does with a project, in code that shares nothing with the library's.
namespace tileloom::testing {

/// Paints a level's tiles one by one. Like the editor, it goes by the definitions, `t` and `d`.
Image editor_picture(Disk& disk, const std::string& path, std::size_t level = 0);
Image editor_picture(Disk& disk, const std::string& path, const Json& project, const Json& level);

/// As the editor changes it on opening a project with that "identifierStyle".
std::string tidy_identifier(const std::string& identifier, const std::string& style = "Free");
/// The project after the editor has opened, tidied and saved it. Throws if that breaks the file.
Json saved_by_editor(Json project);

/// Checks that every reference resolves, that the editor leaves every identifier alone, and that
/// what games read agrees with what the editor does.
void expect_sound_project(const Json& project);
/// Checks that one could have made the level by hand: its entities have their classes' sizes and
/// fields and lie in layers that allow them, and each auto-layer tile names a rule and a cell.
void expect_editable_level(const Json& project, const Json& level);

}  // namespace tileloom::testing
