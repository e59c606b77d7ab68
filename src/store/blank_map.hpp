#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/map_files/layerless_copy.hpp>

#include "database.hpp"

// An edition keeps its tilesets and layers as a Tiled map with no tiles, in the table `files`,
// beside those of its images that have no file of their own.
namespace tileloom::store {

/// Infinite, with the tile layers and object layers of `map` empty and out of their groups.
Result<Map> blank_copy(const Map& map, const formats::ImageTest& has_no_file = {});

Status write_blank_map(Database& database, std::int64_t edition, const Map& blank);
Result<Map> read_blank_map(Database& database, std::int64_t edition, const FileReader& read,
                           std::vector<Diagnostic>& warnings);

}  // namespace tileloom::store
