#pragma once

#include <tileloom/dress/dress.hpp>

#include "format.hpp"

// LDtk projects. docs/ldtk.md says how they and maps correspond.
namespace tileloom::formats {

inline constexpr std::string_view ldtk_layers_key = "layerInstances";

/// A project or a level's file, with the layers of each level skipped until that level is read.
Result<json::Value> parse_ldtk_outline(const SourceText& source);

/// Whether `root` has a member that only LDtk's files have.
bool has_ldtk_members(const json::Value& root);

inline bool is_ldtk(const Format& /*format*/, const Document& document) {
    return has_ldtk_members(document.root);
}

/// By the file's name, or else by its members.
bool is_ldtk_text(const SourceText& source);

/// Reads a project, or a separate level file whose project lies where LDtk puts it.
Result<MapFile> read_ldtk(const Format& format, Document& document, Loading& loading);

/// `load_dress_rules`, for a project or one of its level files.
Result<DressRules> load_ldtk_rules(const std::filesystem::path& path, const LoadOptions& options,
                                   const DressStyle& style);

/// Writes one project, with a level for each map.
Status write_ldtk(const Format& format, std::span<const Map> maps, const Notes& file_notes,
                  Saving& saving);

}  // namespace tileloom::formats
