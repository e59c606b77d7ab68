#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <tileloom/map/image.hpp>

namespace tileloom {

/// As Tiled takes them: "#rgb", "#rrggbb" or "#aarrggbb", with or without the "#", or one of SVG's
/// colour names in any case and with any spaces.
std::optional<Color> parse_color(std::string_view text);

/// "#aarrggbb", or "#rrggbb" if it is opaque.
std::string spell_color(Color color, bool always_alpha = false);

}  // namespace tileloom
