#pragma once

#include <cstdint>

#include <tileloom/map/image.hpp>

namespace tileloom::formats {

/// Numbered as in the file.
enum class AsepriteBlend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// Lays one pixel over another as Aseprite does. `opacity` is up to 255.
Color laid_over(Color above, int opacity, AsepriteBlend mode, Color below);

}  // namespace tileloom::formats
