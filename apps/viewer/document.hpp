#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/generator/rules.hpp>

#include "arguments.hpp"

namespace tileloom::viewer {

/// What to show: the command line, as the panels have since changed it.
struct Request {
    cli::Arguments arguments;
    std::optional<std::string> field;  ///< One of `RulesInfo::field_names`.
};

/// Numbers for the cells of an area, or for as much of it as there is.
using CellValues = std::function<Result<rules::Raster<float>>(Rect area)>;

/// A file that was opened, or what was generated from it.
struct Document {
    MapFile file;                             ///< Never without a map.
    std::filesystem::file_time_type written;  ///< Of a map's file, when it was read.
    bool has_level_files = false;
    std::optional<Rules> rules;  ///< Unless the map was loaded.
    ChunkSource source;          ///< Set for an endless world, whose one map starts empty.
    WorldOrigin origin;
    /// Further maps or windows of the rules, by number, where they are quick to make.
    std::function<Result<Map>(std::int32_t number)> sample;
    CellValues field;
    CellValues walkable;  ///< For a generated map that has no layer "blocked".
};

struct Opening {
    std::unique_ptr<Document> document;  ///< Null after an error.
    std::vector<Diagnostic> findings;
    /// All that it tried to read, and when each had last been written.
    std::map<std::filesystem::path, std::filesystem::file_time_type> files;
};

Opening open_document(const Request& request, const Job& job);

/// The earliest time for a file that is not there.
std::filesystem::file_time_type written_at(const std::filesystem::path& path);

}  // namespace tileloom::viewer
