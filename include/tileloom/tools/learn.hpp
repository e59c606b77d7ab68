#pragma once

#include <variant>

#include <tileloom/learn/import.hpp>
#include <tileloom/learn/learn.hpp>
#include <tileloom/tools/output_batch.hpp>

// Learning and importing, from files. docs/learning.md and docs/sheets.md describe them.
namespace tileloom::learn {

struct SampleFiles {
    std::vector<std::filesystem::path> positive;
    std::vector<std::filesystem::path> negative;  ///< They show what must not occur.
};

/// Tiled or LDtk maps. A tileset by itself stands for its first terrain set.
struct MapFiles {
    SampleFiles files;
    SampleOptions options;
    std::optional<std::string> level;  ///< Of each positive file. By default, all its levels.
};

struct PictureFiles {
    SampleFiles files;
    SampleOptions options;
    std::optional<SheetGrid> grid;  ///< Without it, each pixel is a cell.
};

struct TerrainSetFile {
    std::filesystem::path path;  ///< Of a tileset or a map.
    TerrainSetOptions options;
    std::optional<std::string> level;  ///< Whose tilesets are searched. By default, the first.
};

struct SheetFile {
    std::filesystem::path path;
    SheetOptions options;
};

using Sources = std::variant<MapFiles, PictureFiles, TerrainSetFile, SheetFile>;

/// Gives the text of a recipe that loads once it is saved as `recipe`, and writes nothing. `list`
/// is as in `LoadOptions`.
Result<Learned> from_files(const Sources& sources, const std::filesystem::path& recipe,
                           const FileReader& read = read_file, const FolderLister& list = {},
                           const Job& job = {});

/// Imports an image, and writes the batch's outputs for the caller to commit: the tileset to each
/// ".tsx" or ".tsj", and the preview to each ".png" or else beside the first. Without
/// `options.name`, the tileset is named as the image is.
Result<ImportedSheet> import_file(const std::filesystem::path& image, ImportOptions options,
                                  OutputBatch& batch, const FileReader& read = read_file,
                                  const Job& job = {});

}  // namespace tileloom::learn
