#include "brush.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <tileloom/map/blend_functions.hpp>

// The roundings are those of Tiled, which premultiplies images in 8 bits, blends in 16, and keeps
// a canvas that is not premultiplied. Exact sums would differ visibly where alpha is low.
namespace tileloom::render {
namespace {

constexpr std::uint32_t widen = 257;
constexpr std::uint32_t full = 65'535;

/// a * b / (2^Bits - 1), rounded.
template <unsigned Bits>
std::uint32_t times(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t product = a * b;
    return (product + (product >> Bits) + (1U << (Bits - 1))) >> Bits;
}

struct Premultiplied {
    std::uint32_t r;
    std::uint32_t g;
    std::uint32_t b;
    std::uint32_t a;

    template <unsigned Bits>
    Premultiplied scaled(std::uint32_t by) const {
        return {times<Bits>(r, by), times<Bits>(g, by), times<Bits>(b, by), times<Bits>(a, by)};
    }
    Premultiplied widened() const { return {r * widen, g * widen, b * widen, a * widen}; }
    Premultiplied plus(Premultiplied other) const {
        return {std::min(r + other.r, full), std::min(g + other.g, full),
                std::min(b + other.b, full), std::min(a + other.a, full)};
    }
};

Premultiplied opaque(Color color) {
    return {color.r, color.g, color.b, 255};
}

/// In 16 bits.
Premultiplied from_canvas(Color color) {
    const Premultiplied wide = opaque(color).widened();
    return color.a == 255 ? wide : wide.scaled<16>(color.a * widen);
}

Color to_canvas(Premultiplied color) {
    const auto narrow = [](std::uint32_t wide) {
        return static_cast<std::uint8_t>((wide + widen / 2) / widen);
    };
    if (color.a == full) return {narrow(color.r), narrow(color.g), narrow(color.b), 255};
    if (color.a == 0) return {};
    const auto straight = [&](std::uint32_t channel) {
        return static_cast<std::uint8_t>(std::min((channel * 255 + color.a / 2) / color.a, 255U));
    };
    return {straight(color.r), straight(color.g), straight(color.b), narrow(color.a)};
}

/// In 8 bits. Tiled tints a translucent pixel as it would look on white.
Premultiplied tinted(Color color, Color tint) {
    const Premultiplied own = opaque(color).scaled<8>(color.a);
    if (tint == white) return own;
    const std::uint32_t ground = 255U - color.a;
    const Premultiplied on_white{times<8>(own.r + ground, tint.r), times<8>(own.g + ground, tint.g),
                                 times<8>(own.b + ground, tint.b), 255};
    return on_white.scaled<8>(color.a).scaled<8>(tint.a);
}

/// What `above` becomes under a blend mode, before it is laid over `below` as usual.
Premultiplied mixed(BlendMode mode, Premultiplied above, Color below) {
    const auto channel = [&](std::uint32_t top, std::uint8_t bottom) {
        const double own = static_cast<double>(top) / above.a;
        const double value =
            std::lerp(own, blend_channel(mode, bottom / 255.0, own), below.a / 255.0);
        return static_cast<std::uint32_t>(std::lround(value * above.a));
    };
    return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b),
            above.a};
}

/// `above` and `opacity` are in 16 bits.
Color composite(Premultiplied above, std::uint32_t opacity, Color below, BlendMode mode) {
    const Premultiplied ground = from_canvas(below);
    // The sum stops at white before the opacity applies, so a faint layer never reaches white.
    if (mode == BlendMode::add)
        return to_canvas(
            above.plus(ground).scaled<16>(opacity).plus(ground.scaled<16>(full - opacity)));
    above = above.scaled<16>(opacity);
    if (above.a == 0) return below;
    if (mode != BlendMode::normal) above = mixed(mode, above, below);
    return to_canvas(above.plus(ground.scaled<16>(full - above.a)));
}

/// Returns whether any pixel is translucent. It has no branches, so that it is vectorised.
bool copy_opaque(const Color* source, std::span<Color> target) {
    constexpr auto alpha = std::bit_cast<std::uint32_t>(Color{0, 0, 0, 255});
    std::uint32_t translucent = 0;
    for (std::size_t x = 0; x < target.size(); ++x) {
        std::uint32_t above = 0;
        std::uint32_t below = 0;
        std::memcpy(&above, &source[x], sizeof above);
        std::memcpy(&below, &target[x], sizeof below);
        const std::uint32_t covers = (above & alpha) == alpha ? ~0U : 0U;
        translucent |= above & alpha & ~covers;
        below = (above & covers) | (below & ~covers);
        std::memcpy(static_cast<void*>(&target[x]), &below, sizeof below);
    }
    return translucent != 0;
}

}  // namespace

Brush::Brush(const DrawBatch& batch)
    : tint_(batch.tint), opacity_(batch.alpha()), mode_(batch.blend) {}

void Brush::paint(const Color* source, std::span<Color> target) const {
    const bool plain = tint_ == white && opacity_ == 255 && mode_ == BlendMode::normal;
    if (plain && !copy_opaque(source, target)) return;
    for (std::size_t x = 0; x < target.size(); ++x) {
        const Color color = source[x];
        if (color.a == 0 || (plain && color.a == 255)) continue;
        target[x] = composite(tinted(color, tint_).widened(), opacity_ * widen, target[x], mode_);
    }
}

}  // namespace tileloom::render
