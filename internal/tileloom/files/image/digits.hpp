#pragma once

#include <cstdint>

#include <tileloom/map/image.hpp>

namespace tileloom::formats {

/// In the middle of the image, light on dark or dark on light, and only if it fits.
void write_number(Image& image, std::uint64_t number);

}  // namespace tileloom::formats
