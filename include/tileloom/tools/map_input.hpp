#pragma once

#include <tileloom/core/job.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/world/store.hpp>

namespace tileloom {

/// Maps, and the file that they came from.
struct MapInput : MapFile {
    struct World {
        WorldOrigin origin;
        Rect baked;  ///< The smallest rectangle around all baked cells.
        Rect area;   ///< The cells that were read. Empty if none were.
    };

    std::filesystem::path path;
    bool is_one_level = false;   ///< The file may hold others.
    std::optional<World> world;  ///< If it is a world file.
};

struct InputOptions {
    LoadOptions load;
    /// The cells to read of a world file; by default, all that are baked. Other files load whole.
    std::optional<Rect> region;
    /// Otherwise a world file with too many cells for one map, or with none, gives empty layers.
    bool require_cells = true;
    bool world_is_on_disk = true;  ///< Otherwise `load.read` gives a world file, whole.
};

/// Options that load the images of `input` only as far as it needs them to be saved as `outputs`.
LoadOptions load_options_for(const std::filesystem::path& input,
                             std::span<const std::filesystem::path> outputs);

/// As `load_map_file`, but it also takes a world file, whose baked cells and edits
/// become one infinite map.
Result<MapInput> open_maps(const std::filesystem::path& path, const InputOptions& options = {},
                           const Job& job = {});

/// The file's only map, or else the one that `level` names as `LoadOptions::level` would.
Result<Map*> find_level(MapFile& file, const std::optional<std::string>& level);

}  // namespace tileloom
