#pragma once

#include <cstdint>

#include <tileloom/core/grid.hpp>

namespace tileloom {

/// sRGB, with alpha that is not premultiplied.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Color, Color) = default;
};

using Image = Grid<Color>;

}  // namespace tileloom
