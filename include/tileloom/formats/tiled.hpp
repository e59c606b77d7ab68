#pragma once

#include <filesystem>

#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

// Both forms embed their tilesets and leave layers uncompressed, so every engine reads them.
// `folder` is where the file will be: image paths are written from there.
namespace tileloom {

Status write_tmx(const Map& map, const std::filesystem::path& folder, const ByteSink& sink);
Status write_tmj(const Map& map, const std::filesystem::path& folder, const ByteSink& sink);

}  // namespace tileloom
