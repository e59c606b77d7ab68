#include <tileloom/files/image/digits.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace tileloom::formats {

void write_number(Image& image, std::uint64_t number) {
    constexpr Size digit_size{3, 5};
    // One octal digit for each row of three pixels, from the top.
    constexpr std::array<std::uint16_t, 10> glyphs{075557, 026227, 071747, 071317, 055711,
                                                   074717, 074757, 071122, 075757, 075717};
    const std::string digits = std::to_string(number);
    const Size size = image.size();
    const std::int32_t width =
        static_cast<std::int32_t>(digits.size()) * (digit_size.width + 1) - 1;
    if (width > size.width || digit_size.height > size.height) return;
    const std::int32_t scale = std::max(1, std::min(size.width / (2 * width), size.height / 16));

    const Point corner{(size.width - width * scale) / 2,
                       (size.height - digit_size.height * scale) / 2};
    for (std::int32_t y = 0; y < digit_size.height * scale; ++y) {
        for (std::int32_t x = 0; x < width * scale; ++x) {
            const std::int32_t column = x / scale % (digit_size.width + 1);
            const std::uint16_t glyph = glyphs[digits[x / scale / (digit_size.width + 1)] - '0'];
            if (column == digit_size.width || (glyph >> (14 - y / scale * 3 - column) & 1) == 0)
                continue;
            Color& pixel = image[corner + Point{x, y}];
            const bool light = 2 * pixel.r + 5 * pixel.g + pixel.b > 8 * 128;
            pixel = light ? Color{72, 64, 56, 255} : Color{224, 228, 236, 255};
        }
    }
}

}  // namespace tileloom::formats
