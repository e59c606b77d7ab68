#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/world/world_runtime.hpp>

// Loads the levels of a Tiled world or an LDtk project one at a time. See docs/levels.md.
namespace tileloom {

/// As in `LoadOptions`. The callbacks run on whichever threads load levels.
struct LevelFileOptions {
    bool images = true;
    bool require_images = true;
    FileReader read = read_file;
    FolderLister list;
    std::function<void(const Diagnostic&)> warn;  ///< Takes the warnings of each level's load.
};

/// A provider for each world of the file, of which only LDtk has several. It reads that one file,
/// and passes over the layers in it. Levels that are loaded together share tilesets and images.
Result<std::vector<std::shared_ptr<LevelProvider>>> open_levels_by_world(
    const std::filesystem::path& path, const LevelFileOptions& options = {});

/// The file's first world.
Result<std::shared_ptr<LevelProvider>> open_levels(const std::filesystem::path& path,
                                                   const LevelFileOptions& options = {});

}  // namespace tileloom
