#include <gtest/gtest.h>
#include <webp/encode.h>

#include <tileloom/formats/images.hpp>

#include "support/files.hpp"

namespace tileloom::testing {
namespace {

using namespace std::string_literals;

void expect_whole_file_needed(const std::string& file, Size size, Color color) {
    EXPECT_EQ(*measure_image(file), size);
    const auto image = decode_image(file);
    ASSERT_TRUE(image) << image.error().message;
    EXPECT_TRUE(*image == Image(size, color));
    for (std::size_t length = 0; length < file.size(); ++length)
        EXPECT_FALSE(decode_image(file.substr(0, length))) << length;
}

TEST(Decoding, ATargaCutAtAnyLengthIsAnError) {
    const std::string header = "\0\0\2\0\0\0\0\0\0\0\0\0\x28\0\3\0\x18\0"s;
    expect_whole_file_needed(header + std::string(40 * 3 * 3, '\x40'), {40, 3}, {64, 64, 64, 255});
}

TEST(Decoding, ABitmapCutAtAnyLengthIsAnError) {
    const std::string header =
        "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x08\0\0\0\xfa\xff\xff\xff\1\0\x18\0"s +
        std::string(24, '\0');
    expect_whole_file_needed(header + std::string(8 * 6 * 3, '\x40'), {8, 6}, {64, 64, 64, 255});
}

TEST(Decoding, TheSpareByteOfAPlainBitmapIsNoAlpha) {
    const std::string header =
        "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x08\0\0\0\x06\0\0\0\1\0\x20\0"s +
        std::string(24, '\0');
    expect_whole_file_needed(header + std::string(8 * 6 * 4, '\x40'), {8, 6}, {64, 64, 64, 255});
}

TEST(Decoding, ADeepPixmapIsRefusedByName) {
    const auto image = decode_image("P6 1 1 65535\n\1\2\3\4\5\6");
    ASSERT_FALSE(image);
    EXPECT_NE(image.error().message.find("16 bits"), std::string::npos);
}

std::string field(std::size_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

/// Five pixels by three. Colour N of its palette has N in its red channel.
std::string bitmap_of_runs(int depth, const std::string& runs) {
    std::string palette;
    for (std::size_t index = 0; index < 4; ++index) palette += field(index << 16, 4);
    return "BM" + field(0, 4) + field(0, 4) + field(70, 4) + field(40, 4) + field(5, 4) +
           field(3, 4) + field(1, 2) + field(depth, 2) + field(depth == 8 ? 1 : 2, 4) +
           std::string(12, '\0') + field(4, 4) + field(0, 4) + palette + runs;
}

TEST(Decoding, ABitmapMayHaveRunsOfBytesOrOfNibbles) {
    // From the bottom: a run past the row's end, a row of literals, and a jump to one pixel.
    for (const auto& [file, expected] :
         {std::pair{bitmap_of_runs(8, "\6\1\0\0\0\3\1\2\3\0\0\2\1\1\1\2\0\1"s), "000021230011111"},
          {bitmap_of_runs(4, "\6\x12\0\0\0\3\x12\x30\0\2\1\1\1\x20\0\1"s), "000021230012121"}}) {
        EXPECT_EQ(*measure_image(file), (Size{5, 3}));
        const auto image = decode_image(file);
        ASSERT_TRUE(image) << image.error().message;
        std::string reds;
        for (const Color pixel : image->cells()) reds += std::to_string(pixel.r);
        EXPECT_EQ(reds, expected);
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_FALSE(decode_image(file.substr(0, length))) << length;
    }
}

std::string webp_of(const Image& image, bool lossless) {
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.cells().data());
    const auto [width, height] = image.size();
    std::uint8_t* data = nullptr;
    const std::size_t length = lossless
                                   ? WebPEncodeLosslessRGBA(pixels, width, height, 4 * width, &data)
                                   : WebPEncodeRGBA(pixels, width, height, 4 * width, 100, &data);
    std::string file(reinterpret_cast<const char*>(data), length);
    WebPFree(data);
    return file;
}

std::string riff_chunk(const std::string& name, const std::string& data) {
    return name + field(data.size(), 4) + data;
}

/// Its one frame is 3 pixels by 2, and lies at (2, 4).
std::string animated_webp(Size canvas, const std::string& chunks) {
    const std::string header =
        "\x12\0\0\0"s + field(canvas.width - 1, 3) + field(canvas.height - 1, 3);
    const std::string place = field(1, 3) + field(2, 3) + field(2, 3) + field(1, 3) + field(50, 4);
    return riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", header) +
                                  riff_chunk("ANIM", field(0, 6)) +
                                  riff_chunk("ANMF", place + chunks));
}

TEST(Decoding, AWebpMayBeLosslessOrLossyAndKeepsItsAlpha) {
    const Color color{200, 100, 50, 77};
    expect_whole_file_needed(webp_of(Image({9, 5}, color), true), {9, 5}, color);

    const auto lossy = decode_image(webp_of(Image({9, 5}, color), false));
    ASSERT_TRUE(lossy) << lossy.error().message;
    ASSERT_EQ(lossy->size(), (Size{9, 5}));
    for (const Color pixel : lossy->cells()) {
        EXPECT_NEAR(pixel.r, color.r, 3);
        EXPECT_NEAR(pixel.b, color.b, 3);
        EXPECT_EQ(pixel.a, color.a);
    }
}

TEST(Decoding, AnAnimatedWebpGivesItsFirstFrameOnItsCanvas) {
    for (const bool lossless : {true, false}) {
        const std::string still = webp_of(Image({3, 2}, {9, 9, 9, 77}), lossless);
        const std::string chunks = still.substr(still.find(lossless ? "VP8L" : "ALPH"));
        const auto image = decode_image(animated_webp({5, 6}, chunks));
        ASSERT_TRUE(image) << image.error().message;
        std::string covered;
        for (const Color pixel : image->cells()) covered += pixel.a == 77 ? '#' : '.';
        EXPECT_EQ(covered, std::string(20, '.') + "..###..###");
        EXPECT_TRUE(
            contains(decode_image(animated_webp({4, 6}, chunks)).error().message, "damaged"));
        EXPECT_TRUE(contains(decode_image(animated_webp({20'000, 20'000}, chunks)).error().message,
                             "the limit is"));
    }
}

TEST(Decoding, AFormatThatIsNotReadIsNamed) {
    for (const auto& [start, words] : {std::pair{"II*\0"s, "it is TIFF, not PNG, JPEG, WebP"},
                                       {"<?xml version='1.0'?>\n<svg>", "it is SVG"},
                                       {"\0\0\0\x1c"s + "ftypavif", "it is AVIF"},
                                       {"\xff\xd8\xff", "damaged or unusual JPEG"},
                                       {"hello", "it is not PNG"}}) {
        EXPECT_TRUE(contains(decode_image(start + std::string(40, ' ')).error().message, words));
    }
}

}  // namespace
}  // namespace tileloom::testing
