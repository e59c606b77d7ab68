#include <gtest/gtest.h>
#include <zlib.h>

#include <algorithm>
#include <random>
#include <vector>

#include <tileloom/formats/images.hpp>

#include "support/checks.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

using namespace std::string_literals;

enum class Texture : std::uint8_t { blank, stripes, gradient, skewed, noise };

/// Between them, these call for every row filter, and for stored, fixed and dynamic blocks.
Image textured(Size size, Texture texture) {
    Image image(size);
    std::mt19937 random(7);
    const auto low = [](auto value) { return static_cast<std::uint8_t>(value); };
    for (Point at; at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) {
            const auto [x, y] = at;
            const auto bits = random();
            if (texture == Texture::stripes) image[at] = {low(x * x / 7), 9, low(y / 9), 255};
            if (texture == Texture::gradient)
                image[at] = {low(x + y), low(x * y / 99), low(y), 200};
            if (texture == Texture::skewed) image[at] = {low(bits & random() & random()), 0, 0, 9};
            if (texture == Texture::noise)
                image[at] = {low(bits), low(bits >> 8), low(bits >> 16), low(bits >> 24)};
        }
    }
    return image;
}

StripSource strips_of(const Image& image) {
    return [&image](Rect area) -> Result<Image> {
        Image strip(area.size());
        std::copy_n(&image[area.origin()], strip.cells().size(), strip.cells().begin());
        return strip;
    };
}

ByteSink appending_to(std::string& bytes) {
    return [&bytes](std::string_view more) -> Status {
        bytes += more;
        return {};
    };
}

std::string encoded(const Image& image, const Job& job = {}) {
    std::string bytes;
    EXPECT_TRUE(write_png(image.size(), strips_of(image), appending_to(bytes), {}, job));
    return bytes;
}

/// Checks each chunk's CRC, and the stream's end and checksum, with zlib.
void expect_sound(const std::string& png, Size size) {
    const auto* bytes = reinterpret_cast<const Bytef*>(png.data());
    const auto number = [&](std::size_t at) {
        return uLong{bytes[at]} << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3];
    };
    std::vector<Bytef> stream;
    for (std::size_t at = 8; at < png.size(); at += number(at) + 12) {
        EXPECT_EQ(crc32_z(0, bytes + at + 4, number(at) + 4), number(at + 8 + number(at)));
        if (png.substr(at + 4, 4) == "IDAT")
            stream.insert(stream.end(), bytes + at + 8, bytes + at + 8 + number(at));
    }
    std::vector<Bytef> rows(size.area() * 4 + size.height);
    uLongf made = rows.size();
    uLong used = stream.size();
    EXPECT_EQ(uncompress2(rows.data(), &made, stream.data(), &used), Z_OK);
    EXPECT_EQ(made, rows.size());
    EXPECT_EQ(used, stream.size());
}

TEST(PngWriter, KeepsEveryPixelWhateverTheSizeAndContent) {
    using enum Texture;
    for (const Size size : {Size{1, 1}, {3, 5}, {9, 4}, {1, 700}, {300, 1000}, {20'000, 53}}) {
        for (const Texture texture : {blank, stripes, gradient, skewed, noise}) {
            SCOPED_TRACE(std::to_string(size.width) + " " +
                         std::to_string(static_cast<int>(texture)));
            const Image image = textured(size, texture);
            const std::string png = encoded(image);
            expect_sound(png, size);
            const auto back = decode_image(png);
            ASSERT_TRUE(back);
            EXPECT_TRUE(*back == image);
        }
    }
}

TEST(PngWriter, FiltersASmoothPicture) {
    const Image image = textured({512, 256}, Texture::gradient);
    uLongf unfiltered = image.cells().size_bytes() * 2;
    std::vector<Bytef> room(unfiltered);
    compress(room.data(), &unfiltered, reinterpret_cast<const Bytef*>(image.cells().data()),
             image.cells().size_bytes());
    EXPECT_LT(encoded(image).size(), unfiltered / 3);
}

TEST(PngWriter, ThreadsDoNotChangeTheBytes) {
    const Image image = textured({1000, 1100}, Texture::stripes);
    const std::string alone = encoded(image);
    for (const std::size_t count : {1, 3}) {
        Threads threads(count);
        EXPECT_TRUE(encoded(image, {.executor = &threads}) == alone);
    }
}

TEST(PngWriter, NotesBecomeTextChunksOrAreRefused) {
    const Image image({1, 1});
    std::string png;
    ASSERT_TRUE(write_png({1, 1}, strips_of(image), appending_to(png), {{"seed", "42"}}));
    EXPECT_TRUE(contains(png, "\0\0\0\7tEXtseed\0"s + "42"));
    for (const std::string& key : {""s, std::string(80, 'k'), "a\0b"s})
        EXPECT_FALSE(write_png({1, 1}, strips_of(image), appending_to(png), {{key, "1"}}));
}

TEST(PngWriter, StopsAtACancelAFailedStripOrAFailedWrite) {
    const Size size{2048, 100'000};
    int strips = 0;
    const auto blank = [&](Rect area) -> Result<Image> {
        ++strips;
        return Image(area.size());
    };
    std::string png;
    std::stop_source stop;
    const auto cancel = [&](std::string_view, double done) {
        if (done > 0) stop.request_stop();
    };
    const Job job{.progress = cancel, .stop = stop.get_token()};
    EXPECT_EQ(write_png(size, blank, appending_to(png), {}, job).error().code,
              ErrorCode::cancelled);
    EXPECT_EQ(strips, 1);

    const auto full_disk = [&](std::string_view) -> Status {
        if (strips < 2) return {};
        return Error(ErrorCode::io, "full");
    };
    EXPECT_EQ(write_png(size, blank, full_disk).error().message, "full");
    EXPECT_EQ(strips, 2);

    const auto failing = [](Rect) -> Result<Image> { return Error(ErrorCode::io, "no art"); };
    EXPECT_EQ(write_png(size, failing, appending_to(png)).error().message, "no art");
    const auto too_small = [](Rect) -> Result<Image> { return Image({1, 1}); };
    EXPECT_TRUE(
        contains(write_png(size, too_small, appending_to(png)).error().message, "wrong size"));
}

TEST(PngWriter, RefusesASizePastTheLimitsBeforeWriting) {
    std::string png;
    for (const Size size : {Size{0, 1}, {32'769, 32'768}, {1'000'001, 1}, {1, 1'000'001}})
        EXPECT_TRUE(contains(write_png(size, {}, appending_to(png)).error().message, "the limit"));
    EXPECT_EQ(png, "");
}

}  // namespace
}  // namespace tileloom::testing
