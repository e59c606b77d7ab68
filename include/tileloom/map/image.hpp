#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <tileloom/core/grid.hpp>
#include <tileloom/map/notes.hpp>

namespace tileloom {

/// sRGB, with alpha that is not premultiplied.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255, 255};

/// Channel by channel, as tints combine.
constexpr Color multiply(Color a, Color b) {
    const auto channel = [](std::uint8_t x, std::uint8_t y) {
        return static_cast<std::uint8_t>((x * y + 127) / 255);
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

using Image = Grid<Color>;

/// A picture that a map uses.
struct ImageSource {
    /// UTF-8; absolute, or from the working directory. Empty for a picture with no file.
    std::string path;
    Size size;                            ///< In pixels. Empty when it is not known.
    std::optional<Color> color_key;       ///< Already made transparent in `pixels`.
    std::shared_ptr<const Image> pixels;  ///< Needed only for drawing.
    Notes notes;
};

}  // namespace tileloom
