#include "image/png_strip.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include <libdeflate.h>

#include "image/deflate_join.hpp"

namespace tileloom::formats {
namespace {

/// With PNG's numbers.
enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2, paeth = 4 };

using Compressor = std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>;

Compressor make_compressor(int level) {
    return {libdeflate_alloc_compressor(level), libdeflate_free_compressor};
}

std::string deflated(const Compressor& compressor, std::span<const std::uint8_t> bytes) {
    std::string out(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
    out.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), out.data(),
                                           out.size()));
    return out;
}

/// In 16 bits and without branches, so that it is vectorised.
std::uint8_t paeth_guess(std::uint8_t left, std::uint8_t up, std::uint8_t corner) {
    const auto magnitude = [](int value) {
        return std::max(static_cast<std::int16_t>(value), static_cast<std::int16_t>(-value));
    };
    const std::int16_t from_left = magnitude(up - corner);
    const std::int16_t from_up = magnitude(left - corner);
    const std::int16_t from_corner = magnitude(left + up - 2 * corner);
    const std::uint8_t other = from_up <= from_corner ? up : corner;
    return from_left <= std::min(from_up, from_corner) ? left : other;
}

/// Writes the filter's number and the filtered row.
void filter_row(const Image& image, std::int32_t y, RowFilter filter, std::uint8_t* out) {
    constexpr std::size_t pixel = sizeof(Color);
    // The row above the first belongs to another strip.
    if (y == 0 && filter != RowFilter::none) filter = RowFilter::left;
    const auto* row = reinterpret_cast<const std::uint8_t*>(image.row(y).data());
    const std::size_t size = image.row(y).size_bytes();
    const std::uint8_t* above = y == 0 ? row : row - size;
    const auto subtract = [&](std::size_t first, std::size_t last, auto guess) {
        for (std::size_t i = first; i < last; ++i)
            out[i + 1] = static_cast<std::uint8_t>(row[i] - guess(i));
    };
    const auto nothing = [](std::size_t) { return 0; };
    const auto up = [=](std::size_t i) { return above[i]; };

    out[0] = static_cast<std::uint8_t>(filter);
    switch (filter) {
        case RowFilter::none: subtract(0, size, nothing); break;
        case RowFilter::up: subtract(0, size, up); break;
        case RowFilter::left:
            subtract(0, pixel, nothing);
            subtract(pixel, size, [=](std::size_t i) { return row[i - pixel]; });
            break;
        case RowFilter::paeth:
            subtract(0, pixel, up);
            subtract(pixel, size, [=](std::size_t i) {
                return paeth_guess(row[i - pixel], above[i], above[i - pixel]);
            });
            break;
    }
}

std::vector<std::uint8_t> filtered(const Image& image, std::int32_t top, std::int32_t count,
                                   RowFilter filter) {
    const std::size_t pitch = image.row(0).size_bytes() + 1;
    std::vector<std::uint8_t> bytes(pitch * count);
    for (std::int32_t y = 0; y < count; ++y) filter_row(image, top + y, filter, &bytes[y * pitch]);
    return bytes;
}

struct FilterTrial {
    RowFilter filter = RowFilter::none;
    double share = 2;  ///< Of the bytes, after compression.
};

/// Pixel art packs best unfiltered and smooth art filtered, which only a trial tells apart.
FilterTrial try_filters(const Image& image, std::int32_t rows, const Compressor& compressor) {
    // Off the middle, which is often the edge of a row of tiles.
    const std::int32_t top = (image.size().height - rows) * 3 / 5;
    FilterTrial best;
    for (const RowFilter filter : {RowFilter::none, RowFilter::up, RowFilter::paeth}) {
        const std::vector<std::uint8_t> sample = filtered(image, top, rows, filter);
        const double share = static_cast<double>(deflated(compressor, sample).size()) /
                             static_cast<double>(sample.size());
        if (share < best.share) best = {filter, share};
    }
    return best;
}

}  // namespace

Result<PngStrip> pack_png_strip(const Image& rows, PngEffort effort) {
    const Error no_memory(ErrorCode::io, "there is no memory to compress the picture");
    const std::int32_t height = rows.size().height;
    const bool quick = effort == PngEffort::quick;
    Compressor compressor = make_compressor(1);
    if (!compressor) return no_memory;
    const FilterTrial trial =
        try_filters(rows, quick ? std::max(1, height / 32) : height, compressor);
    if (!quick) compressor = make_compressor(6);
    if (!compressor) return no_memory;

    const std::vector<std::uint8_t> bytes = filtered(rows, 0, height, trial.filter);
    PngStrip strip{deflated(compressor, bytes), bytes.size(),
                   libdeflate_adler32(1, bytes.data(), bytes.size())};
    leave_deflate_open(strip.deflated);
    return strip;
}

}  // namespace tileloom::formats
