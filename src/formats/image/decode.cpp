#include <tileloom/formats/images.hpp>

#include <climits>
#include <cstring>

#include <fmt/core.h>
#include <stb_image.h>

#include "image/spng_context.hpp"

namespace tileloom {
namespace {

Error unreadable(std::string_view cause) {
    return {ErrorCode::invalid_input, fmt::format("cannot read the image: {}", cause),
            "save it again as a PNG"};
}

/// Checks the size that a header claims before any memory is spent on it.
Result<Image> make_room(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0 || width * height > max_pixels_read) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("the image is {}x{}; the limit is {} pixels", width, height,
                                 max_pixels_read));
    }
    return Image({static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)});
}

Result<Image> decode_png(std::string_view bytes) {
    const auto context = formats::make_spng_context(0);
    spng_ihdr header{};
    spng_set_chunk_limits(context.get(), std::size_t{64} << 20, std::size_t{64} << 20);
    int status = spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    if (status == 0) status = spng_get_ihdr(context.get(), &header);
    if (status != 0) return unreadable(spng_strerror(status));

    auto image = make_room(header.width, header.height);
    if (!image) return image;
    status = spng_decode_image(context.get(), image->cells().data(), image->cells().size_bytes(),
                               SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != 0) return unreadable(spng_strerror(status));
    return image;
}

Result<Image> decode_other(std::string_view bytes) {
    if (bytes.size() > INT_MAX) return unreadable("it is too large");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, length, &width, &height, nullptr) == 0) {
        return unreadable("it is not PNG, JPEG, BMP, GIF or TGA");
    }
    // A bitmap stored from the top down states a negative height.
    auto image = make_room(width, std::abs(std::int64_t{height}));
    if (!image) return image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, length, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels || Size{width, height} != image->size()) return unreadable("it is damaged");
    std::memcpy(image->cells().data(), pixels.get(), image->cells().size_bytes());
    return image;
}

}  // namespace

Result<Size> measure_image(std::string_view bytes) {
    Size size;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX)),
                              &size.width, &size.height, nullptr) == 0) {
        return unreadable("it is not PNG, JPEG, BMP, GIF or TGA");
    }
    return Size{size.width, std::abs(std::max(size.height, -INT_MAX))};
}

Result<Image> decode_image(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") ? decode_png(bytes) : decode_other(bytes);
}

}  // namespace tileloom
