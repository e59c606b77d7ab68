#pragma once

#include <cstdint>
#include <string_view>

#include <tileloom/core/result.hpp>

// What the image decoders share.
namespace tileloom::formats {

/// DEFLATE cannot make more bytes than this out of one.
inline constexpr std::uint64_t most_inflation = 1032;

Error unreadable_image(std::string_view cause);

/// Checks the size that a header claims before any memory is spent on it.
Status check_image_size(std::int64_t width, std::int64_t height);

}  // namespace tileloom::formats
