#include "image/png_strip.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "image/deflate_join.hpp"

namespace tileloom::formats {
namespace {

/// With PNG's numbers.
enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2, paeth = 4 };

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

void filter_rows(const Image& image, std::int32_t top, std::int32_t count, RowFilter filter,
                 std::vector<std::uint8_t>& bytes) {
    const std::size_t pitch = image.row(0).size_bytes() + 1;
    bytes.resize(pitch * count);
    for (std::int32_t y = 0; y < count; ++y) filter_row(image, top + y, filter, &bytes[y * pitch]);
}

/// `share` is what level 1 left of a sample. A harder search gains little on noise, busy pixel art
/// and flat colour. It pays on smooth art, and where a few tiles repeat.
int quick_level(double share, RowFilter filter) {
    if (share > 0.4 || share < 0.005) return 1;
    if (share < 0.05) return 4;
    if (share < 0.09) return 3;
    return share > 0.2 && filter != RowFilter::none ? 2 : 1;
}

}  // namespace

std::string_view PngPacker::compress(int level) {
    Compressor& compressor = compressors_[level];
    if (!compressor) compressor = {libdeflate_alloc_compressor(level), libdeflate_free_compressor};
    if (!compressor) return {};
    const std::size_t room = libdeflate_deflate_compress_bound(compressor.get(), filtered_.size());
    if (compressed_.size() < room) compressed_.resize(room);
    return {compressed_.data(),
            libdeflate_deflate_compress(compressor.get(), filtered_.data(), filtered_.size(),
                                        compressed_.data(), room)};
}

Result<PngStrip> PngPacker::pack(const Image& rows, PngEffort effort) {
    const bool quick = effort == PngEffort::quick;
    const std::int32_t height = rows.size().height;

    // Pixel art packs best unfiltered and smooth art filtered, which only a trial tells apart.
    // The sample lies off the middle, which is often the edge of a row of tiles.
    const std::int32_t sample = quick ? std::max(1, height / 32) : height;
    std::pair<double, RowFilter> best{2, RowFilter::none};
    for (const RowFilter filter : {RowFilter::none, RowFilter::up, RowFilter::paeth}) {
        filter_rows(rows, (height - sample) * 3 / 5, sample, filter, filtered_);
        const auto size = static_cast<double>(compress(1).size());
        best = std::min(best, {size / static_cast<double>(filtered_.size()), filter});
    }

    filter_rows(rows, 0, height, best.second, filtered_);
    const std::string_view deflated = compress(quick ? quick_level(best.first, best.second) : 6);
    if (deflated.empty()) return Error(ErrorCode::io, "there is no memory to compress the picture");
    return PngStrip{left_open(deflated), filtered_.size(),
                    libdeflate_adler32(1, filtered_.data(), filtered_.size())};
}

}  // namespace tileloom::formats
