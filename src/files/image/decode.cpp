#include <tileloom/formats/images.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <spng.h>
#include <stb_image.h>

#include <tileloom/files/image/aseprite_file.hpp>

#include "image/decoding.hpp"

namespace tileloom {
namespace formats {

Error unreadable_image(std::string_view cause) {
    return {ErrorCode::invalid_input, fmt::format("cannot read the image: {}", cause),
            "save it again as a PNG"};
}

Status check_image_size(std::int64_t width, std::int64_t height) {
    if (width > 0 && height > 0 && width <= max_pixels_read / height) return {};
    return Error(ErrorCode::invalid_input, fmt::format("the image is {}x{}; the limit is {} pixels",
                                                       width, height, max_pixels_read));
}

}  // namespace formats

namespace {

using formats::unreadable_image;

Result<Image> decode_png(std::string_view bytes) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0),
                                                                      spng_ctx_free);
    spng_ihdr header{};
    spng_set_chunk_limits(context.get(), std::size_t{64} << 20, std::size_t{64} << 20);
    int status = spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    if (status == 0) status = spng_get_ihdr(context.get(), &header);
    if (status != 0) return unreadable_image(spng_strerror(status));
    if (const Status fits = formats::check_image_size(header.width, header.height); !fits)
        return fits.error();
    const Size size{static_cast<std::int32_t>(header.width),
                    static_cast<std::int32_t>(header.height)};
    if (size.area() * header.bit_depth / 8 / formats::most_inflation > bytes.size())
        return unreadable_image("it is cut short");

    Image image(size);
    status = spng_decode_image(context.get(), image.cells().data(), image.cells().size_bytes(),
                               SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != 0) return unreadable_image(spng_strerror(status));
    return image;
}

/// For a file whose header stb_image refuses.
Error unknown_image(std::string_view bytes) {
    using namespace std::string_view_literals;
    struct Signature {
        std::string_view format;
        std::string_view mark;
        std::size_t offset = 0;
    };
    static constexpr auto readable = std::to_array<Signature>(
        {{"PNG", "\x89PNG"}, {"JPEG", "\xff\xd8\xff"}, {"BMP", "BM"}, {"GIF", "GIF8"}});
    // What Tiled opens, with or without Qt's optional plugins.
    static constexpr auto others = std::to_array<Signature>(
        {{"TIFF", "II*\0"sv},    {"TIFF", "MM\0*"sv},    {"ICO", "\0\0\1\0"sv},
         {"ICNS", "icns"},       {"XPM", "/* XPM"},      {"XBM", "#define "},
         {"PBM", "P1"},          {"PBM", "P4"},          {"PGM as text", "P2"},
         {"PPM as text", "P3"},  {"MNG", "\x8aMNG"},     {"DDS", "DDS "},
         {"KTX", "\xabKTX"},     {"QOI", "qoif"},        {"XCF", "gimp xcf"},
         {"AVIF", "ftypavi", 4}, {"HEIF", "ftyphei", 4}, {"JPEG 2000", "jP  ", 4},
         {"JPEG XL", "JXL ", 4}, {"JPEG XL", "\xff\x0a"}});
    const auto has = [&](const Signature& signature) {
        return bytes.substr(std::min(signature.offset, bytes.size())).starts_with(signature.mark);
    };
    if (const auto found = std::ranges::find_if(readable, has); found != readable.end())
        return unreadable_image(fmt::format("it is a damaged or unusual {}", found->format));

    constexpr std::string_view formats_read = "PNG, JPEG, WebP, BMP, GIF, TGA or Aseprite";
    constexpr std::size_t longest_prologue = 4096;
    std::string_view format;
    if (bytes.substr(0, longest_prologue).find("<svg") != std::string_view::npos) format = "SVG";
    if (const auto found = std::ranges::find_if(others, has); found != others.end())
        format = found->format;
    if (format.empty()) return unreadable_image(fmt::format("it is not {}", formats_read));
    return unreadable_image(fmt::format("it is {}, not {}", format, formats_read));
}

/// Feeds stb_image, which would quietly take zeros for the missing end of a file.
struct StbFeed {
    std::string_view left;
    const char* buffer = nullptr;  ///< Its own, which it asks to have filled whatever it needs.
    bool ran_out = false;

    static int read(void* user, char* data, int size) {
        auto& feed = *static_cast<StbFeed*>(user);
        if (feed.buffer == nullptr) feed.buffer = data;
        const auto got = static_cast<int>(feed.left.copy(data, size));
        feed.left.remove_prefix(got);
        if (got < (data == feed.buffer ? 1 : size)) feed.ran_out = true;
        return got;
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<StbFeed*>(user)->left;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int at_end(void* user) { return static_cast<StbFeed*>(user)->left.empty() ? 1 : 0; }
};

/// A bitmap with the oldest header and no masks has a spare byte, which stb_image takes for alpha.
bool is_bmp_without_alpha(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("BM") && bytes.size() >= 34 && bytes.substr(14, 4) == "\x28\0\0\0"sv &&
           bytes.substr(30, 4) == "\0\0\0\0"sv;
}

Result<Image> decode_other(std::string_view bytes) {
    const Result<Size> claimed = measure_image(bytes);
    if (!claimed) return claimed.error();
    if (const Status fits = formats::check_image_size(claimed->width, claimed->height); !fits)
        return fits.error();

    StbFeed feed{bytes};
    const stbi_io_callbacks callbacks{StbFeed::read, StbFeed::skip, StbFeed::at_end};
    Size size;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &feed, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (feed.ran_out) return unreadable_image("it is cut short");
    if (!pixels || size != *claimed) return unreadable_image("it is damaged");
    Image image(size);
    std::memcpy(image.cells().data(), pixels.get(), image.cells().size_bytes());
    if (is_bmp_without_alpha(bytes)) {
        for (Color& pixel : image.cells()) pixel.a = 255;
    }
    return image;
}

}  // namespace

Result<Size> measure_image(std::string_view bytes) {
    if (formats::is_aseprite(bytes)) return formats::measure_aseprite(bytes);
    if (formats::is_webp(bytes)) return formats::measure_webp(bytes);
    if (formats::is_bmp_with_runs(bytes)) return formats::measure_bmp_with_runs(bytes);
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    Size size;
    if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) == 0)
        return unknown_image(bytes);
    // stb_image would scramble these.
    if (bytes.starts_with('P') && stbi_is_16_bit_from_memory(data, length) != 0)
        return unreadable_image("it is a PPM or PGM with 16 bits a channel");
    // A bitmap stored from the top down states a negative height.
    return Size{size.width, std::abs(std::max(size.height, -INT_MAX))};
}

Result<Image> decode_image(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (formats::is_aseprite(bytes)) return formats::decode_aseprite(bytes);
    if (formats::is_webp(bytes)) return formats::decode_webp(bytes);
    if (formats::is_bmp_with_runs(bytes)) return formats::decode_bmp_with_runs(bytes);
    return decode_other(bytes);
}

}  // namespace tileloom
