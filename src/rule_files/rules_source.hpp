#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/files/text/source_text.hpp>
#include <tileloom/formats/rules_file.hpp>

namespace tileloom {

namespace formats {

/// Past this many findings of one kind, more would only bury the first.
inline constexpr std::size_t max_findings = 100;

/// Where one tile of the rule set came from.
struct TileOrigin {
    std::size_t offset = 0;
    SpriteIndex sprite = 0;
    std::string name;  ///< As written, so the same for all its orientations.
    std::string type;
    /// Indexed by `Side`, if the format has sockets. They read clockwise.
    std::optional<std::array<std::string, 4>> sockets;
};

/// One sheet that the rules name.
struct SheetSource {
    std::filesystem::path path;
    std::optional<Size> tile_size;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    std::size_t offset = 0;
};

/// One image for each cell of a sheet that is yet to be made.
struct LooseImages {
    struct File {
        std::uint32_t sheet_id;
        std::string name;
        std::size_t offset;
    };

    std::vector<std::filesystem::path> folders;  ///< Where they may be, the likeliest first.
    std::vector<File> files;
};

/// What the reader of a format returns.
struct ParsedRules {
    TileModel model;
    std::vector<TileOrigin> tiles;
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> remarks;  ///< Harmless to a map, so shown only by `check`.
    std::optional<SheetSource> sheet;
    LooseImages images;
};

/// Reads a BlazinWFC definition. The path of its sheet starts from `folder`.
/// When `forgiving`, a fault in a setting that BlazinWFC passes over is only a warning.
Result<ParsedRules> read_blazin(const SourceText& source, const std::filesystem::path& folder,
                                bool forgiving = false);

/// Reads an XML tile set of mxgmn's WaveFunctionCollapse, whose file is at `path`.
Result<ParsedRules> read_mxgmn(const SourceText& source, const std::filesystem::path& path,
                               const std::optional<std::string>& subset);

}  // namespace formats

/// What a `RulesFile` holds.
struct RulesSource : formats::ParsedRules {
    formats::SourceText text;
    FileReader read;
    FolderLister list;
};

}  // namespace tileloom
