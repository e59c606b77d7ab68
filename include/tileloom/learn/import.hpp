#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/learn/sheet_grid.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::learn {

/// docs/sheets.md shows them. A sheet may hold several blocks, each a terrain of its own.
enum class SheetLayout : std::uint8_t {
    blob47,
    corner16,
    edge16,
    three_by_three,  ///< With its four inner corners beside or below it.
    a2,              ///< RPG Maker's ground tiles.
    plain,           ///< No terrain.
};

struct ImportOptions {
    SheetGrid grid;
    std::optional<SheetLayout> layout;  ///< By default, the sheet's size and pixels decide.
    std::int32_t extrude = 0;           ///< Repeats each tile's outermost pixels this often.
    std::string name;                   ///< Of the tileset.
};

struct ImportedSheet {
    /// If its sheet had to be made, that has pixels and no path.
    std::shared_ptr<const Tileset> tileset;
    Map preview;  ///< Every case of every terrain, with magenta for those that are missing.
    std::string summary;
    std::vector<Diagnostic> warnings;  ///< The missing cases are their details.
};

/// Gives a sheet in a common layout its terrain sets. `sheet` must have its pixels.
Result<ImportedSheet> import_sheet(const ImageSource& sheet, const ImportOptions& options);

}  // namespace tileloom::learn
