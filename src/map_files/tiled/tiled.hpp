#pragma once

#include <span>

#include <tileloom/map_files/loading.hpp>
#include <tileloom/map_files/saving.hpp>

// Tiled has an XML and a JSON syntax for one model. syntax/ turns XML into the tree that the JSON
// would give, and back, so read/ and write/ know only that tree.
namespace tileloom::formats {

/// `root` is a parsed map, tileset, template or world.
Result<MapFile> read_tiled(json::Value root, const SourceText& source, Loading& loading);

Status write_tiled(MapFormat format, std::span<const Map> maps, const Notes& file_notes,
                   Saving& saving);

}  // namespace tileloom::formats
