#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>

namespace tileloom {

/// Whether a file's name has the extension of an image that Tileloom reads.
inline bool is_image_name(std::string_view name) {
    constexpr auto extensions = std::to_array<std::string_view>(
        {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga", ".ase", ".aseprite"});
    const std::string lower = lower_case(std::string(name));
    return std::ranges::any_of(extensions, [&](auto ending) { return lower.ends_with(ending); });
}

}  // namespace tileloom
