#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/generate.hpp>

namespace tileloom {

struct RulesOptions {
    std::optional<std::string> subset;  ///< Of an mxgmn tile set.
    /// Names or types of the tiles that can be walked on, in place of what the file says.
    std::vector<std::string> floor;
    FileReader read = read_file;  ///< Kept, and used again for the art.
    FolderLister list;            ///< Likewise; as in `LoadOptions`.
};

struct ArtOptions {
    std::optional<std::filesystem::path> sheet;  ///< In place of the art that the rules name.
    std::optional<Size> tile_size;               ///< Of the sheet, in pixels.
    /// Where the caller will save a sheet that has to be made. Maps refer to it there.
    std::filesystem::path made_sheet_path;
};

struct Art {
    enum class Origin : std::uint8_t {
        sheet,        ///< An existing file.
        atlas,        ///< Made from one image for each tile.
        placeholder,  ///< Made from the rules: edges that fit have the same colour.
    };

    std::shared_ptr<const Tileset> tileset;
    Origin origin = Origin::sheet;
    std::vector<Diagnostic> warnings;
};

struct RulesSource;

/// A BlazinWFC definition or an mxgmn tile set. Immutable and cheap to copy.
class RulesFile {
public:
    /// Tells the format by content. Nothing in the file is ever run, and no image is read yet.
    static Result<RulesFile> load(const std::filesystem::path& path,
                                  const RulesOptions& options = {});

    const TileModel& model() const;
    /// Where the file defines that tile of the model's rules.
    SourceLocation place_of(wfc::TileIndex tile) const;

    /// What was read in a way that the author may not have meant.
    const std::vector<Diagnostic>& warnings() const;

    /// Looks for edges that nothing fits and tiles that can never appear, which are errors, and
    /// for one-sided exceptions and unknown type names, which are warnings.
    std::vector<Diagnostic> check() const;

    Result<Art> load_art(const ArtOptions& options = {}) const;

private:
    explicit RulesFile(std::shared_ptr<const RulesSource> source) : source_(std::move(source)) {}

    std::shared_ptr<const RulesSource> source_;
};

}  // namespace tileloom
