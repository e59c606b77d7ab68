#pragma once

#include <string_view>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>

// BMP files with run-length coding, RLE8 or RLE4, which stb_image does not read.
namespace tileloom::formats {

bool is_bmp_with_runs(std::string_view bytes);
Size measure_bmp_with_runs(std::string_view bytes);
/// Pixels that the file skips get the palette's first colour.
Result<Image> decode_bmp_with_runs(std::string_view bytes);

}  // namespace tileloom::formats
