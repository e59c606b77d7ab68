#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

#include "database.hpp"

// An edition keeps its tilesets and layers as a Tiled map with no tiles, in the table `files`,
// beside those of its images that have no file of their own.
namespace tileloom::store {

/// Infinite, with the tile layers and object layers of `map` empty and out of their groups.
Result<Map> blank_copy(const Map& map);

Status write_blank_map(Database& database, std::int64_t edition, const Map& blank);
Result<Map> read_blank_map(Database& database, std::int64_t edition, const FileReader& read,
                           std::vector<Diagnostic>& warnings);
/// A reader for when the images are not needed.
Result<std::string> read_no_file(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace tileloom::store
