#pragma once

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::testing {

inline constexpr Color land{40, 170, 60, 255};
inline constexpr Color sea{30, 60, 200, 255};
inline constexpr int art_side = 12;

/// Which of a tile's nine parts is at that place, clockwise from 0 at the top. The middle is 8.
inline int place_of(Point pixel) {
    constexpr std::array<int, 9> places{7, 0, 1, 6, 8, 2, 5, 4, 3};
    return places[pixel.y / 4 * 3 + pixel.x / 4];
}

/// Each tile has land in its middle, and at the places whose bits are set in its mask.
inline Image blob_sheet(int columns, const std::vector<int>& masks) {
    Image sheet({columns * art_side, static_cast<int>(masks.size()) / columns * art_side});
    for (const Point pixel : CellsIn(sheet.size())) {
        const int mask = masks[pixel.y / art_side * columns + pixel.x / art_side];
        const int place = place_of({pixel.x % art_side, pixel.y % art_side});
        if (mask >= 0) sheet[pixel] = ((mask | 256) >> place & 1) != 0 ? land : sea;
    }
    return sheet;
}

/// Sixteen tiles in a square. Bits 0 to 3 of a tile's number are its top left, top right, bottom
/// left and bottom right corner.
inline Image corner_sheet(int grain) {
    Image sheet({4 * art_side, 4 * art_side});
    Random random(1);
    for (const Point pixel : CellsIn(sheet.size())) {
        const int tile = pixel.y / art_side * 4 + pixel.x / art_side;
        sheet[pixel] = (tile >> (pixel.y / 6 % 2 * 2 + pixel.x / 6 % 2) & 1) != 0 ? land : sea;
        sheet[pixel].g += static_cast<std::uint8_t>(random.below(grain + 1));
    }
    return sheet;
}

}  // namespace tileloom::testing
