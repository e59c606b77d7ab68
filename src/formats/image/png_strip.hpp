#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <tileloom/core/result.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::formats {

/// Rows of a PNG, filtered and compressed without reference to any others.
struct PngStrip {
    std::string deflated;  ///< Left open for the next strip.
    std::size_t filtered_size = 0;
    std::uint32_t adler = 1;  ///< The checksum of the filtered bytes.
};

enum class PngEffort : std::uint8_t { quick, thorough };

Result<PngStrip> pack_png_strip(const Image& rows, PngEffort effort);

}  // namespace tileloom::formats
