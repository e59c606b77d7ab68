#include <tileloom/files/image/aseprite_file.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <tileloom/map/blend_functions.hpp>

namespace tileloom::formats {
namespace {

/// Red, green and blue, from 0 to 1.
using Rgb = std::array<double, 3>;

// The non-separable blend functions of W3C Compositing and Blending.

double luminosity_of(Rgb color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturation_of(Rgb color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

Rgb with_luminosity(Rgb color, double grey) {
    const double lift = grey - luminosity_of(color);
    const double low = std::ranges::min(color) + lift;
    const double high = std::ranges::max(color) + lift;
    // A colour that would leave the range is pulled towards its grey.
    double kept = 1;
    if (low < 0 && low < grey) kept = grey / (grey - low);
    if (high > 1 && high > grey) kept = (1 - grey) / (high - grey);
    for (double& channel : color) channel = grey + (channel + lift - grey) * kept;
    return color;
}

Rgb with_saturation(Rgb color, double saturation) {
    const double low = std::ranges::min(color);
    const double range = saturation_of(color);
    for (double& channel : color) channel = range > 0 ? (channel - low) * saturation / range : 0;
    return color;
}

Rgb blend_colors(AsepriteBlend mode, Rgb below, Rgb above) {
    const auto each = [&](auto blend) {
        return Rgb{blend(below[0], above[0]), blend(below[1], above[1]), blend(below[2], above[2])};
    };
    const auto as = [&](BlendMode same) {
        return each([&](double under, double over) { return blend_channel(same, under, over); });
    };
    switch (mode) {
        case AsepriteBlend::normal: break;
        case AsepriteBlend::multiply: return as(BlendMode::multiply);
        case AsepriteBlend::screen: return as(BlendMode::screen);
        case AsepriteBlend::overlay: return as(BlendMode::overlay);
        case AsepriteBlend::darken: return as(BlendMode::darken);
        case AsepriteBlend::lighten: return as(BlendMode::lighten);
        case AsepriteBlend::color_dodge: return as(BlendMode::color_dodge);
        case AsepriteBlend::color_burn: return as(BlendMode::color_burn);
        case AsepriteBlend::hard_light: return as(BlendMode::hard_light);
        case AsepriteBlend::soft_light: return as(BlendMode::soft_light);
        case AsepriteBlend::difference: return as(BlendMode::difference);
        case AsepriteBlend::exclusion: return as(BlendMode::exclusion);
        case AsepriteBlend::addition: return as(BlendMode::add);
        case AsepriteBlend::subtract:
            return each([](double under, double over) { return under - over; });
        case AsepriteBlend::divide:
            return each([](double under, double over) { return blend_dodge(under, 1 - over); });
        case AsepriteBlend::hue:
            return with_luminosity(with_saturation(above, saturation_of(below)),
                                   luminosity_of(below));
        case AsepriteBlend::saturation:
            return with_luminosity(with_saturation(below, saturation_of(above)),
                                   luminosity_of(below));
        case AsepriteBlend::color: return with_luminosity(above, luminosity_of(below));
        case AsepriteBlend::luminosity: return with_luminosity(below, luminosity_of(above));
    }
    return above;
}

/// What `above` becomes under a blend mode, before it is laid over `below` as usual.
Color blended_with(Color below, Color above, AsepriteBlend mode) {
    const auto unit = [](Color color) {
        return Rgb{color.r / 255.0, color.g / 255.0, color.b / 255.0};
    };
    const Rgb own = unit(above);
    const Rgb blend = blend_colors(mode, unit(below), own);
    // The W3C weighs the blend by the backdrop's alpha alone. Aseprite leans further towards it.
    const double backdrop = below.a / 255.0;
    const double weight = backdrop + (1 - backdrop) * backdrop * above.a / 255.0;
    const auto channel = [&](std::size_t index) {
        const double value = std::lerp(own[index], std::clamp(blend[index], 0.0, 1.0), weight);
        return static_cast<std::uint8_t>(std::lround(value * 255));
    };
    return {channel(0), channel(1), channel(2), above.a};
}

}  // namespace

Color laid_over(Color above, int opacity, AsepriteBlend mode, Color below) {
    above.a = static_cast<std::uint8_t>((above.a * opacity + 127) / 255);
    if (above.a == 0) return below;
    if (mode != AsepriteBlend::normal) above = blended_with(below, above, mode);
    const int alpha = above.a + (below.a * (255 - above.a) + 127) / 255;
    const auto channel = [&](int over, int under) {
        return static_cast<std::uint8_t>(under + (over - under) * above.a / alpha);
    };
    return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b),
            static_cast<std::uint8_t>(alpha)};
}

}  // namespace tileloom::formats
