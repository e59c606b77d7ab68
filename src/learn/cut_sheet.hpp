#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/learn/sheet_grid.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::learn {

/// Fails, and names grids that would do, unless the sheet divides into whole tiles. Pixels that
/// are fully transparent all become the same.
Result<Grid<Image>> cut_into_tiles(const Image& sheet, const SheetGrid& grid,
                                   const std::string& file);

/// An entry of a recipe's `tilesets`.
std::string yaml_sheet(const std::string& path, const SheetGrid& grid, const std::string& name);

bool is_blank(const Image& tile);

/// The pixels along a side, left to right or top to bottom, as running sums of each channel.
class EdgeLine {
public:
    /// `depth` counts inwards from the outermost line.
    EdgeLine(const Image& tile, Side side, std::int32_t depth = 0);

    /// From 0, only for equal pixels, to 255: the largest difference in any channel, averaged over
    /// a quarter of the edge. So grain counts for little, and a border that runs into nothing for
    /// much. It may stop once it is past `enough`.
    std::int32_t mismatch(const EdgeLine& other, std::int32_t enough = 255) const;

    friend auto operator<=>(const EdgeLine&, const EdgeLine&) = default;

private:
    std::vector<std::int32_t> sums_;
};

}  // namespace tileloom::learn
