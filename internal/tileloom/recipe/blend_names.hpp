#pragma once

#include <array>
#include <string_view>

namespace tileloom::recipe {

/// As a recipe spells them, indexed by `BlendMode`.
inline constexpr std::array<std::string_view, 13> blend_names{
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
    "color_dodge", "color_burn", "hard_light", "soft_light", "difference", "exclusion"};

}  // namespace tileloom::recipe
