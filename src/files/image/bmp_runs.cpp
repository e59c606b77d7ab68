#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <optional>

#include "image/byte_cursor.hpp"
#include "image/decoding.hpp"

namespace tileloom::formats {
namespace {

struct RunsHeader {
    Size size;
    bool top_down = false;
    bool has_nibbles = false;  ///< RLE4, which has two pixels in a byte.
    std::array<Color, 256> palette{};
    std::string_view runs;

    Color color_in(std::uint8_t byte, int place_in_run) const {
        if (!has_nibbles) return palette[byte];
        return palette[place_in_run % 2 == 0 ? byte >> 4 : byte & 15];
    }
};

std::optional<RunsHeader> read_runs_header(std::string_view bytes) {
    constexpr std::uint32_t shortest_info = 40;
    enum : std::uint8_t { rle8 = 1, rle4 = 2 };
    if (!bytes.starts_with("BM")) return {};
    ByteCursor in(bytes);
    in.take(10);
    const std::size_t runs_start = in.dword();
    const std::uint32_t info_size = in.dword();
    const auto width = static_cast<std::int32_t>(in.dword());
    const auto height = static_cast<std::int32_t>(in.dword());
    in.take(2);
    const std::uint32_t depth = in.word();
    const std::uint32_t coding = in.dword();
    const bool has_runs = (coding == rle8 && depth == 8) || (coding == rle4 && depth == 4);
    if (info_size < shortest_info || !has_runs) return {};
    in.take(12);
    const std::uint32_t stated_colors = in.dword();
    in.take(4);
    in.take(info_size - shortest_info);

    RunsHeader header{.size = {width, std::abs(std::max(height, -INT_MAX))},
                      .top_down = height < 0,
                      .has_nibbles = coding == rle4,
                      .runs = bytes.substr(std::min(runs_start, bytes.size()))};
    header.palette.fill({0, 0, 0, 255});
    const std::uint32_t most_colors = 1U << depth;
    const std::uint32_t colors =
        stated_colors == 0 ? most_colors : std::min(stated_colors, most_colors);
    for (std::uint32_t index = 0; index < colors; ++index) {
        Color& color = header.palette[index];
        color.b = in.byte();
        color.g = in.byte();
        color.r = in.byte();
        in.take(1);
    }
    return header;
}

}  // namespace

bool is_bmp_with_runs(std::string_view bytes) {
    return read_runs_header(bytes).has_value();
}

Size measure_bmp_with_runs(std::string_view bytes) {
    return read_runs_header(bytes).value_or(RunsHeader{}).size;
}

Result<Image> decode_bmp_with_runs(std::string_view bytes) {
    const RunsHeader header = read_runs_header(bytes).value_or(RunsHeader{});
    const Size size = header.size;
    if (const Status fits = check_image_size(size.width, size.height); !fits) return fits.error();

    Image image(size, header.palette[0]);
    Point at;
    // Encoders pad rows, so pixels past a row's end are dropped.
    const auto put = [&](std::uint8_t byte, int place_in_run) {
        if (at.x >= size.width) return;
        const std::int32_t row = header.top_down ? at.y : size.height - 1 - at.y;
        image[{at.x++, row}] = header.color_in(byte, place_in_run);
    };
    enum : std::uint8_t { end_of_row, end_of_image, skip };
    const int per_byte = header.has_nibbles ? 2 : 1;
    for (ByteCursor in(header.runs); at.y < size.height;) {
        const std::uint8_t count = in.byte();
        const std::uint8_t code = in.byte();
        if (in.ran_out()) return unreadable_image("it is cut short");
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(code, i);
        } else if (code == end_of_row) {
            at = {0, at.y + 1};
        } else if (code == end_of_image) {
            break;
        } else if (code == skip) {
            at.x = std::min(at.x + in.byte(), size.width);
            at.y += in.byte();
        } else {
            const std::size_t length = (code + per_byte - 1) / per_byte;
            const std::string_view pixels = in.take(length + length % 2);
            for (int i = 0; i < code && !in.ran_out(); ++i)
                put(static_cast<std::uint8_t>(pixels[i / per_byte]), i);
        }
    }
    return image;
}

}  // namespace tileloom::formats
