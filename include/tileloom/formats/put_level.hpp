#pragma once

#include <cstddef>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/map_file.hpp>

namespace tileloom {

struct PutLevelReport {
    std::size_t index = 0;  ///< Of the level in `MapFile::maps`.
    bool replaced = false;
    /// The definitions that the project gains, the references that it loses, and what the editor
    /// will mark as wrong.
    std::vector<Diagnostic> warnings;
};

/// Makes a level of a whole LDtk project from `map`, in the project's own layers, tilesets, entity
/// classes and fields, and runs the project's rules on it. `save_map_file` then writes it.
///
/// `options.level` is the name, "WORLD/NAME" or iid of the level to replace or to add. Without it,
/// nothing is replaced: the level takes the map's name, with a number if a different level has it.
/// The other options are for the tilesets' images. A failure changes nothing. See docs/ldtk.md.
Result<PutLevelReport> put_level(MapFile& project, const Map& map, const LoadOptions& options = {},
                                 const Job& job = {});

}  // namespace tileloom
