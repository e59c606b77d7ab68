#pragma once

#include <span>

#include <tileloom/map_files/loading.hpp>
#include <tileloom/map_files/saving.hpp>

// LDtk projects. docs/ldtk.md says how they and maps correspond.
namespace tileloom::formats {

inline constexpr std::string_view ldtk_layers_key = "layerInstances";

/// A project or a level's file, with the layers of each level skipped until that level is read.
Result<json::Value> parse_ldtk_outline(const SourceText& source);

/// Whether it has a member that only LDtk's files have.
bool is_ldtk(const json::Value& root);

/// `root` is a project, or a separate level file whose project lies where LDtk puts it.
Result<MapFile> read_ldtk(const json::Value& root, const SourceText& source, Loading& loading);

/// One project, with a level for each map.
Status write_ldtk(std::span<const Map> maps, const Notes& file_notes, Saving& saving);

}  // namespace tileloom::formats
