#include "cut_sheet.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "draft.hpp"
#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

constexpr std::int64_t most_tiles_cut = 1 << 20;

/// How many tiles fill `length` exactly, or 0. The margin after the last tile may be missing.
std::int32_t tiles_along(std::int64_t length, std::int64_t tile, const SheetGrid& grid) {
    for (const std::int64_t margins : {2 * grid.margin, grid.margin, grid.margin + grid.spacing}) {
        const std::int64_t room = length - margins + grid.spacing;
        if (room > 0 && room % (tile + grid.spacing) == 0)
            return static_cast<std::int32_t>(room / (tile + grid.spacing));
    }
    return 0;
}

Size tiles_in(Size sheet, const SheetGrid& grid) {
    return {tiles_along(sheet.width, grid.tile_size.width, grid),
            tiles_along(sheet.height, grid.tile_size.height, grid)};
}

std::string grids_that_fit(Size sheet, Size tile_size) {
    for (std::int32_t spacing = 0; spacing <= 4; ++spacing) {
        for (std::int32_t margin = 0; margin <= 2; ++margin) {
            if (!tiles_in(sheet, {tile_size, margin, spacing}).empty())
                return fmt::format("it would with other gaps (--margin {} --spacing {}); or else ",
                                   margin, spacing);
        }
    }
    return {};
}

Error does_not_divide(Size sheet, const SheetGrid& grid, const std::string& file) {
    std::string sizes;
    for (std::int32_t side = 8; side <= 256; ++side) {
        if (!tiles_in(sheet, {{side, side}, grid.margin, grid.spacing}).empty())
            sizes += fmt::format("{}{}", sizes.empty() ? "" : ", ", side);
    }
    return {ErrorCode::invalid_input,
            fmt::format("the {} sheet does not divide into tiles of {}", to_string(sheet),
                        to_string(grid.tile_size)),
            grids_that_fit(sheet, grid.tile_size) + (sizes.empty()
                                                         ? "check the tile size, or crop the sheet"
                                                         : "try a tile size of " + sizes),
            {file}};
}

}  // namespace

Result<Grid<Image>> cut_into_tiles(const Image& sheet, const SheetGrid& grid,
                                   const std::string& file) {
    const Size tile = grid.tile_size;
    if (tile.empty() || std::min(grid.margin, grid.spacing) < 0 ||
        std::max(grid.margin, grid.spacing) > 4096) {
        return error_in(file,
                        "a sheet needs a tile size, and a margin and a spacing from 0 to 4096");
    }
    const Size count = tiles_in(sheet.size(), grid);
    if (count.empty()) return does_not_divide(sheet.size(), grid, file);
    if (count.area() >= most_tiles_cut) {
        return error_in(file,
                        fmt::format("the sheet has {} tiles of {}", count.area(), to_string(tile)),
                        "check the tile size");
    }
    Grid<Image> tiles(count, Image(tile));
    for (const Point place : CellsIn(count)) {
        const Point corner{grid.margin + place.x * (tile.width + grid.spacing),
                           grid.margin + place.y * (tile.height + grid.spacing)};
        for (const Point pixel : CellsIn(tile)) {
            const Color color = sheet[corner + pixel];
            if (color.a != 0) tiles[place][pixel] = color;
        }
    }
    return tiles;
}

std::string yaml_sheet(const std::string& path, const SheetGrid& grid, const std::string& name) {
    return fmt::format("{{image: {}, name: {}, tile_size: {}{}{}}}", yaml_text(path),
                       yaml_text(name), to_string(grid.tile_size),
                       grid.margin == 0 ? "" : fmt::format(", margin: {}", grid.margin),
                       grid.spacing == 0 ? "" : fmt::format(", spacing: {}", grid.spacing));
}

bool is_blank(const Image& tile) {
    return std::ranges::all_of(tile.cells(), [](Color color) { return color.a == 0; });
}

EdgeLine::EdgeLine(const Image& tile, Side side, std::int32_t depth) : sums_(4) {
    const Size size = tile.size();
    const bool across = side == Side::up || side == Side::down;
    const std::int32_t last = (across ? size.height : size.width) - 1;
    depth = std::min(depth, last);
    const std::int32_t line = side == Side::up || side == Side::left ? depth : last - depth;
    for (std::int32_t along = 0; along < (across ? size.width : size.height); ++along) {
        const Color color = tile[across ? Point{along, line} : Point{line, along}];
        const Color shown = multiply(color, {color.a, color.a, color.a, 255});
        for (const std::int32_t channel : {shown.r, shown.g, shown.b, shown.a})
            sums_.push_back(sums_[sums_.size() - 4] + channel);
    }
}

std::int32_t EdgeLine::mismatch(const EdgeLine& other, std::int32_t enough) const {
    const auto pixels = static_cast<std::int32_t>(sums_.size() / 4 - 1);
    const std::int32_t window = std::max(pixels / 4, 1);
    const std::size_t reach = 4 * static_cast<std::size_t>(window);
    std::int32_t worst = 0;
    for (std::size_t at = 0; at + reach < sums_.size() && worst <= enough * window; ++at) {
        worst = std::max(worst, std::abs(sums_[at + reach] - sums_[at] - other.sums_[at + reach] +
                                         other.sums_[at]));
    }
    if (worst == 0) return sums_ == other.sums_ ? 0 : 1;
    return (worst + window - 1) / window;
}

}  // namespace tileloom::learn
