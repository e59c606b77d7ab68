#pragma once

#include <string_view>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::formats {

/// Flattens the visible layers of the first frame.
Result<Image> decode_aseprite(std::string_view bytes);

}  // namespace tileloom::formats
