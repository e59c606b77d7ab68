#pragma once

#include <cstdint>
#include <string_view>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>

// The decoders behind `decode_image`, and what they share.
namespace tileloom::formats {

/// DEFLATE cannot make more bytes than this out of one.
inline constexpr std::uint64_t most_inflation = 1032;

Error unreadable_image(std::string_view cause);

/// Checks the size that a header claims before any memory is spent on it.
Status check_image_size(std::int64_t width, std::int64_t height);

/// Flattens the visible layers of the first frame.
Result<Image> decode_aseprite(std::string_view bytes);

bool is_webp(std::string_view bytes);
Result<Size> measure_webp(std::string_view bytes);
/// An animation gives its first frame.
Result<Image> decode_webp(std::string_view bytes);

/// BMP files with run-length coding, RLE8 or RLE4, which stb_image does not read.
bool is_bmp_with_runs(std::string_view bytes);
Size measure_bmp_with_runs(std::string_view bytes);
/// Pixels that the file skips get the palette's first colour.
Result<Image> decode_bmp_with_runs(std::string_view bytes);

}  // namespace tileloom::formats
