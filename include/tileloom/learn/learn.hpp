#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/learn/sheet_grid.hpp>
#include <tileloom/map/map.hpp>

// Derives recipes from art, as docs/learning.md describes. Equal arguments give equal text on every
// platform.
namespace tileloom::learn {

/// A file that has been loaded. The recipe refers to it for its art.
struct Source {
    std::string name;  ///< For messages.
    std::string path;  ///< From the folder that the recipe will lie in.
};

struct Learned {
    std::string recipe;                ///< YAML.
    std::string summary;               ///< Such as "40 tiles and 212 pairs".
    std::vector<Diagnostic> warnings;  ///< What the source lacks, each with its remedy.
};

struct MapSample {
    Source file;
    std::span<const Map> maps;
    bool negative = false;         ///< It shows what must not occur. Its empty cells say nothing.
    bool is_part_of_file = false;  ///< `maps` are not all of its levels.
};

struct PictureSample {
    Source file;
    const Image& pixels;
    bool negative = false;  ///< Its transparent cells say nothing.
};

struct PatternOptions {
    std::int32_t side = 3;
    bool turn = false;    ///< The samples also count turned,
    bool mirror = false;  ///< and mirrored.
    bool ground = false;  ///< For a side view: maps stand on the samples' bottom rows.
};

struct SampleOptions {
    std::optional<Size> size;         ///< Of the recipe's maps. By default, the samples decide.
    std::vector<std::string> layers;  ///< The layers or groups to learn. By default, all.
    bool periodic = false;            ///< The opposite edges of each sample meet.
    /// With them, maps hold only squares that the samples hold. Without, only their pairs of
    /// neighbours, with weights that are tuned on trial maps towards the samples' mix of tiles. An
    /// IntGrid that LDtk's rules dress is learned with patterns in any case.
    std::optional<PatternOptions> patterns;
};

/// All that a cell holds, on every layer, counts as one tile.
Result<Learned> from_maps(std::span<const MapSample> samples, const SampleOptions& options = {},
                          const Job& job = {});

/// Each pixel is a cell or, with a `grid`, each tile.
Result<Learned> from_pictures(std::span<const PictureSample> samples,
                              const std::optional<SheetGrid>& grid,
                              const SampleOptions& options = {}, const Job& job = {});

struct TerrainSetOptions {
    std::optional<Size> size;
    std::optional<std::string> name;  ///< Of the terrain set. By default, the first that has tiles.
};

/// Tiles meet with equal terrains, and are weighted by their own and their terrains' probabilities.
Result<Learned> from_terrain_set(const Source& file, const TilesetList& tilesets,
                                 const TerrainSetOptions& options = {});

struct SheetOptions {
    SheetGrid grid;
    std::optional<Size> size;
    /// How far touching edges may differ in any channel, from 0 to 255. By default, the sheet's own
    /// grain decides.
    std::optional<std::int32_t> tolerance;
};

/// Tiles meet where the pixels along their edges match.
Result<Learned> from_sheet(const Source& file, const Image& sheet, const SheetOptions& options,
                           const Job& job = {});

}  // namespace tileloom::learn
