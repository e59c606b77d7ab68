#pragma once

#include <tileloom/tools/map_input.hpp>
#include <tileloom/tools/output_batch.hpp>
#include <tileloom/tools/picture.hpp>

// Saves maps in the format that each output's name says: one that `save_map` writes, or ".png".
namespace tileloom {

struct SaveAsOptions {
    SaveOptions map;
    PictureOptions picture;
    /// One of an input's maps. Only an LDtk project then gets the others too.
    const Map* level = nullptr;
};

struct SaveReport {
    std::vector<Diagnostic> warnings;  ///< Of what a format could not carry, above all.
    PictureStats picture;              ///< Of the last one.
};

Result<SaveReport> save_as(const Map& map, const std::filesystem::path& path,
                           const SaveAsOptions& options = {}, const Job& job = {});

/// Writes each of the batch's outputs, for the caller to commit. One may replace the input, which
/// then keeps its format. The batch opens the files, and not `options.map.open`.
///
/// Only LDtk keeps several worlds apart. For other outputs they lie one below another, so their
/// maps are moved, and then moved back.
Result<SaveReport> save_as(MapInput& input, OutputBatch& batch, const SaveAsOptions& options = {},
                           const Job& job = {});

}  // namespace tileloom
