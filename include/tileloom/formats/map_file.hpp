#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>

// Reads and writes the files of Tiled and LDtk. docs/maps.md says what each can hold.
namespace tileloom {

enum class MapFormat : std::uint8_t { tmx, tmj, world, ldtk, tsx, tsj, tx, tj, csv, grid };

/// What one file holds.
enum class MapContents : std::uint8_t {
    map,
    project,  ///< Any number of levels.
    world,    ///< The places of maps that have files of their own.
    tileset,  ///< It loads as a map that has only the tileset.
    object,   ///< A template. It loads as a map that has only the object and its tileset.
    grid,     ///< The numbers of tiles, without their art.
};

struct MapFormatInfo {
    MapFormat format;
    std::string_view extension;  ///< With its dot, in lower case.
    std::string_view editor;     ///< Such as "Tiled". Empty for a format that is only written.
    MapContents holds;
};

std::vector<MapFormatInfo> map_formats();
/// Of the formats that hold one of `contents`; without any, of all formats.
std::vector<std::string> map_extensions(const std::vector<MapContents>& contents = {});
/// The format that a file of that name is written in, whatever the case of its extension.
std::optional<MapFormat> map_format_of(const std::filesystem::path& path);
/// Whether it is for `load_map_file`. Content decides where the name does not, as for ".json".
bool is_map_file(const std::filesystem::path& path, const FileReader& read = read_file);

/// One map, or the levels of a Tiled world or an LDtk project.
struct MapFile {
    std::vector<Map> maps;
    std::optional<MapFormat> format;  ///< That it was read in.
    std::vector<Diagnostic> warnings;
    Notes notes;
};

struct LoadOptions {
    bool images = true;  ///< Without them a map cannot be drawn, but needs no image to exist.
    /// Loads only the first map with this name or source id, or "WORLD/NAME".
    std::optional<std::string> level;
    FileReader read = read_file;
    /// Finds a Tiled project, files named in the wrong letter case, and the maps of a world's
    /// patterns. Unset, it is the file system's; with a `read` of your own, only for the patterns.
    FolderLister list;
    bool require_images = true;  ///< Otherwise one that is missing or broken just has no pixels.
};

/// Tells the format by content. An error names the file, line and column.
Result<MapFile> load_map_file(const std::filesystem::path& path, const LoadOptions& options = {});
/// The file's first map, or the one that `options.level` names.
Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options = {});

enum class TileEncoding : std::uint8_t { csv, xml, base64, gzip, zlib, zstd };

/// An LDtk project that takes what is saved as one of its levels. See `put_level`.
struct IntoProject {
    std::filesystem::path path;
    /// The level to replace or to add. Without it, no level is replaced.
    std::optional<std::string> level;
    FileReader read = read_file;
    FolderLister list;
};

struct SaveOptions {
    std::optional<MapFormat> format;  ///< By default, the extension says.
    /// Of Tiled's tile layers. By default each stays as it was read, and a new one is CSV.
    std::optional<TileEncoding> encoding;
    /// Copies external tilesets and templates into a Tiled map, as Phaser needs.
    bool embed = false;
    /// A Tiled world refers to the files that its maps came from, instead of writing them anew.
    bool link_maps = false;
    /// By default, files are replaced whole, and only once all of them are written.
    FileOpener open;
    /// The file that is written is then this whole project, under its own name or another.
    std::optional<IntoProject> into;
};

/// Warnings of what the format could not carry. Empty when nothing was lost.
using Losses = std::vector<Diagnostic>;

/// Paths in the file are written from its new folder.
Result<Losses> save_map(const Map& map, const std::filesystem::path& path,
                        const SaveOptions& options = {});
/// Several maps in a TMX or TMJ file become one group each.
Result<Losses> save_map_file(const MapFile& file, const std::filesystem::path& path,
                             const SaveOptions& options = {});

}  // namespace tileloom
