#pragma once

#include <algorithm>
#include <cmath>

#include <tileloom/map/map.hpp>

// The separable blend functions of W3C Compositing and Blending, on channels from 0 to 1.
namespace tileloom {

inline double blend_hard_light(double surface, double light) {
    return light <= 0.5 ? 2 * surface * light : 1 - 2 * (1 - surface) * (1 - light);
}

inline double blend_soft_light(double below, double above) {
    if (above <= 0.5) return below - (1 - 2 * above) * below * (1 - below);
    const double lifted =
        below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    return below + (2 * above - 1) * (lifted - below);
}

inline double blend_dodge(double below, double above) {
    if (below <= 0) return 0;
    return above >= 1 ? 1 : std::min(1.0, below / (1 - above));
}

inline double blend_channel(BlendMode mode, double below, double above) {
    switch (mode) {
        case BlendMode::multiply: return below * above;
        case BlendMode::screen: return below + above - below * above;
        case BlendMode::overlay: return blend_hard_light(above, below);
        case BlendMode::darken: return std::min(below, above);
        case BlendMode::lighten: return std::max(below, above);
        case BlendMode::color_dodge: return blend_dodge(below, above);
        case BlendMode::color_burn: return 1 - blend_dodge(1 - below, 1 - above);
        case BlendMode::hard_light: return blend_hard_light(below, above);
        case BlendMode::soft_light: return blend_soft_light(below, above);
        case BlendMode::difference: return std::abs(below - above);
        case BlendMode::exclusion: return below + above - 2 * below * above;
        case BlendMode::add: return std::min(below + above, 1.0);
        case BlendMode::normal: break;
    }
    return above;
}

}  // namespace tileloom
