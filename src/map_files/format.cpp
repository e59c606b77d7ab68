#include "format.hpp"

#include <algorithm>
#include <array>

#include <tileloom/files/disk/extension.hpp>

#include "grid/map_grid.hpp"
#include "ldtk/ldtk.hpp"
#include "tiled/tiled.hpp"

namespace tileloom {
namespace formats {
namespace {

/// Every map format. The first row that recognises a file reads it, and help lists them in order.
// clang-format off
constexpr auto format_table = std::to_array<Format>({
    {{MapFormat::tmj,   ".tmj",   "Tiled", MapContents::map},     Syntax::json, is_tiled, read_tiled, write_tiled},
    {{MapFormat::tmx,   ".tmx",   "Tiled", MapContents::map},     Syntax::xml,  is_tiled, read_tiled, write_tiled},
    {{MapFormat::ldtk,  ".ldtk",  "LDtk",  MapContents::project}, Syntax::json, is_ldtk,  read_ldtk,  write_ldtk,  worlds::list_ldtk_worlds},
    {{MapFormat::csv,   ".csv",   "",      MapContents::grid},    Syntax::text, nullptr,  nullptr,    write_map_grid},
    {{MapFormat::grid,  ".json",  "",      MapContents::grid},    Syntax::json, nullptr,  nullptr,    write_map_grid},
    {{MapFormat::world, ".world", "Tiled", MapContents::world},   Syntax::json, is_tiled, read_tiled, write_tiled, worlds::list_tiled_world},
    {{MapFormat::tsx,   ".tsx",   "Tiled", MapContents::tileset}, Syntax::xml,  is_tiled, read_tiled, write_tiled},
    {{MapFormat::tsj,   ".tsj",   "Tiled", MapContents::tileset}, Syntax::json, is_tiled, read_tiled, write_tiled},
    {{MapFormat::tx,    ".tx",    "Tiled", MapContents::object},  Syntax::xml,  is_tiled, read_tiled, write_tiled},
    {{MapFormat::tj,    ".tj",    "Tiled", MapContents::object},  Syntax::json, is_tiled, read_tiled, write_tiled},
});
// clang-format on

}  // namespace

const Format* find_format(MapFormat format) {
    const auto found = std::ranges::find(format_table, format, &Format::format);
    return found == format_table.end() ? nullptr : &*found;
}

const Format* find_format(const Document& document) {
    const Syntax syntax = syntax_of(document.source);
    for (const Format& format : format_table) {
        if (format.recognises != nullptr && format.syntax == syntax &&
            format.recognises(format, document))
            return &format;
    }
    return nullptr;
}

}  // namespace formats

std::vector<MapFormatInfo> map_formats() {
    return {formats::format_table.begin(), formats::format_table.end()};
}

std::vector<std::string> map_extensions(const std::vector<MapContents>& contents) {
    std::vector<std::string> extensions;
    for (const MapFormatInfo& format : formats::format_table) {
        if (contents.empty() || std::ranges::count(contents, format.holds) > 0)
            extensions.emplace_back(format.extension);
    }
    return extensions;
}

std::optional<MapFormat> map_format_of(const std::filesystem::path& path) {
    const auto found =
        std::ranges::find(formats::format_table, extension_of(path), &MapFormatInfo::extension);
    return found == formats::format_table.end() ? std::nullopt : std::optional(found->format);
}

}  // namespace tileloom
