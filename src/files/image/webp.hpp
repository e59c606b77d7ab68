#pragma once

#include <string_view>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::formats {

bool is_webp(std::string_view bytes);
Result<Size> measure_webp(std::string_view bytes);
/// An animation gives its first frame.
Result<Image> decode_webp(std::string_view bytes);

}  // namespace tileloom::formats
