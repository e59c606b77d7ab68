#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <libdeflate.h>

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

/// Keeps one thread's working memory from strip to strip. No result depends on an earlier one.
class PngPacker {
public:
    Result<PngStrip> pack(const Image& rows, PngEffort effort);

private:
    using Compressor = std::shared_ptr<libdeflate_compressor>;

    /// Compresses `filtered_`. Empty if memory ran out, and otherwise valid until the next call.
    std::string_view compress(int level);

    std::array<Compressor, 7> compressors_;  ///< By level, made when first needed.
    std::vector<std::uint8_t> filtered_;
    std::string compressed_;
};

}  // namespace tileloom::formats
