#pragma once

#include <filesystem>
#include <optional>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/generator/rules.hpp>
#include <tileloom/tools/output_batch.hpp>

namespace tileloom {

/// Writes the format that the name ends in: one of `save_map`, ".png", ".csv" or the plain grid.
/// Tilesets are embedded. docs/outputs.md describes each, and the files that go beside them.
/// With `options.into`, the level joins an LDtk project, and all of that is written.
Result<Losses> save_level(const GeneratedLevel& level, const std::filesystem::path& path,
                          const SaveOptions& options = {}, const Job& job = {});

/// Whether an output of that name draws tiles or refers to their images.
bool needs_art(const std::filesystem::path& output);

struct SavedLevel {
    GeneratedLevel level;
    Losses losses;
};

/// Makes a level, or a window, and writes each of the batch's outputs for the caller to commit.
/// Faulty art, a missing folder or a picture past the limit is refused before the level is made.
Result<SavedLevel, RecipeError> generate_files(const Rules& rules, std::uint64_t seed,
                                               std::optional<Rect> region, OutputBatch& batch,
                                               const SaveOptions& options = {},
                                               const Job& job = {});

}  // namespace tileloom
