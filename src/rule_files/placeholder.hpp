#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/map/image.hpp>

#include "rules_source.hpp"

namespace tileloom::formats {

/// Draws a stand-in for each tile: its number, and edges whose colours match where tiles fit.
class PlaceholderPainter {
public:
    explicit PlaceholderPainter(const ParsedRules& rules);

    /// Large enough for the longest number.
    Size natural_tile_size() const;

    /// Paints one tile of the rules, as its sheet cell shows it before any turn.
    Image paint(wfc::TileIndex tile, Size size) const;

private:
    /// The colours along each side of a sheet cell, clockwise, as numbers.
    using Edges = std::array<std::vector<std::uint32_t>, 4>;

    void colour_by_socket();
    void colour_by_fit();

    const ParsedRules& rules_;
    std::vector<Edges> edges_;  ///< By sheet id.
};

}  // namespace tileloom::formats
