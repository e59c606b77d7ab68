#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/projection.hpp>
#include <tileloom/map/tile.hpp>

// Tiled's words, each list in the order of the enumeration that it spells.
namespace tileloom::formats::tiled {

template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(Words... each) {
    return {each...};
}

inline constexpr auto orientations =
    words("orthogonal", "isometric", "staggered", "hexagonal", "oblique");
inline constexpr auto render_orders = words("right-down", "right-up", "left-down", "left-up");
inline constexpr auto stagger_axes = words("y", "x");
inline constexpr auto stagger_indices = words("odd", "even");
inline constexpr auto blend_modes =
    words("normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
          "color-burn", "hard-light", "soft-light", "difference", "exclusion");
inline constexpr auto draw_orders = words("topdown", "index");
inline constexpr auto text_across = words("left", "center", "right", "justify");
inline constexpr auto text_down = words("top", "center", "bottom");
inline constexpr auto terrain_kinds = words("corner", "edge", "mixed");
inline constexpr auto render_sizes = words("tile", "grid");
inline constexpr auto fill_modes = words("stretch", "preserve-aspect-fit");
inline constexpr auto compressions = words("", "gzip", "zlib", "zstd");
inline constexpr auto alignments = words("unspecified", "topleft", "top", "topright", "left",
                                         "center", "right", "bottomleft", "bottom", "bottomright");

/// The anchor of a tile object whose tileset has that index among `alignments`.
constexpr Vec2 anchor_of(std::size_t alignment, GridKind grid) {
    if (alignment == 0) return {grid == GridKind::isometric ? 0.5 : 0, 1};
    const auto place = static_cast<std::int32_t>(alignment - 1);
    return to_vec2(Point{place % 3, place / 3}) * 0.5;
}

/// The rest of a global tile id says how the tile is turned.
inline constexpr std::uint32_t gid_bits = 0x0fffffff;

constexpr Orientation orientation_in(std::uint32_t gid) {
    return {(gid >> 31 & 1) != 0, (gid >> 30 & 1) != 0, (gid >> 29 & 1) != 0, (gid >> 28 & 1) != 0};
}

constexpr std::uint32_t gid_flags_of(Orientation turn) {
    return (turn.flip_x ? 1U << 31 : 0) | (turn.flip_y ? 1U << 30 : 0) |
           (turn.transpose ? 1U << 29 : 0) | (turn.hex_turn ? 1U << 28 : 0);
}

/// Of a new file. Tiled 1.9 alone spells a class "class"; every version reads "type", as 1.8 wrote
/// it.
inline constexpr std::string_view format_version = "1.8";

// These hold what Tiled has no field for.
inline constexpr std::string_view source_id_property = "tileloom:source_id";
inline constexpr std::string_view depth_property = "tileloom:depth";
inline constexpr std::string_view parallax_scale_property = "tileloom:parallax_scale";
inline constexpr std::string_view colorless_tiles_property = "tileloom:colorless_tiles";

}  // namespace tileloom::formats::tiled
