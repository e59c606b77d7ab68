#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>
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

/// The first frame of an Aseprite file. Its pixels stay in the file's bytes, as they are stored.
struct AsepriteFile {
    struct Layer {
        bool visible = true;  ///< With its groups.
        std::uint8_t opacity = 0;
        bool is_background = false;
        AsepriteBlend blend = AsepriteBlend::normal;
        std::uint32_t tileset = 0;
        std::optional<std::uint32_t> group;  ///< An earlier layer.
        /// A group that must be flattened by itself, and then laid over what is below it.
        bool is_isolated = false;
    };

    /// What the bits of a tile map's cell mean.
    struct TileMasks {
        std::uint32_t id = 0;
        std::uint32_t flip_x = 0;
        std::uint32_t flip_y = 0;
        std::uint32_t transpose = 0;
    };

    /// What one layer holds in the frame.
    struct Cel {
        std::uint32_t layer = 0;
        std::int32_t z_shift = 0;  ///< Moves it by that many layers.
        Point position;
        Size size;  ///< In pixels, or in tiles.
        std::uint8_t opacity = 0;
        bool is_compressed = true;
        std::optional<TileMasks> tiles;
        std::string_view data;
    };

    struct Tileset {
        Size tile_size;
        std::uint32_t tile_count = 0;
        std::string_view data;  ///< One column of tiles, compressed.
    };

    Size size;
    std::uint32_t pixel_bytes = 4;  ///< 4 for RGBA, 2 for grey with alpha, 1 for an index.
    std::uint8_t transparent_index = 0;
    std::array<Color, 256> palette{};
    std::vector<Layer> layers;
    std::vector<Cel> cels;  ///< Each names one of `layers`.
    std::map<std::uint32_t, Tileset> tilesets;
};

bool is_aseprite(std::string_view bytes);
Result<Size> measure_aseprite(std::string_view bytes);
Result<AsepriteFile> parse_aseprite(std::string_view bytes);

}  // namespace tileloom::formats
