#include <tileloom/formats/images.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "image/spng_context.hpp"

namespace tileloom {
namespace {

constexpr std::int32_t pixels_per_strip = 1 << 20;

struct Destination {
    const ByteSink& sink;
    Status status;
};

int pass_on(spng_ctx* /*context*/, void* user, void* data, std::size_t length) {
    auto& destination = *static_cast<Destination*>(user);
    destination.status = destination.sink({static_cast<const char*>(data), length});
    return destination.status ? 0 : SPNG_IO_ERROR;
}

std::vector<spng_text> text_chunks(std::map<std::string, std::string>& notes) {
    std::vector<spng_text> chunks;
    for (auto& [key, value] : notes) {
        chunks.push_back({.type = SPNG_TEXT, .length = value.size(), .text = value.data()});
        key.copy(chunks.back().keyword, sizeof(spng_text::keyword) - 1);
    }
    return chunks;
}

int begin_png(spng_ctx* context, Size size, std::vector<spng_text>& chunks,
              Destination& destination) {
    spng_ihdr header{.width = static_cast<std::uint32_t>(size.width),
                     .height = static_cast<std::uint32_t>(size.height),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_png_stream(context, pass_on, &destination);
    spng_set_ihdr(context, &header);
    if (!chunks.empty()) {
        const int status =
            spng_set_text(context, chunks.data(), static_cast<std::uint32_t>(chunks.size()));
        if (status != 0) return status;
    }
    // Tiles repeat exactly, which deflate finds by itself; filters would only blur the repeats.
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_option(context, SPNG_IMG_COMPRESSION_STRATEGY, 0);
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 4);
    return spng_encode_image(context, nullptr, 0, SPNG_FMT_PNG,
                             SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
}

}  // namespace

Status write_png(Size size, const StripSource& source, const ByteSink& sink,
                 std::map<std::string, std::string> notes) {
    if (size.empty() || size.area() > max_pixels_written) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("a picture cannot be {}; the limit is {} pixels", to_string(size),
                                 max_pixels_written));
    }
    const auto context = formats::make_spng_context(SPNG_CTX_ENCODER);
    Destination destination{sink};
    std::vector<spng_text> chunks = text_chunks(notes);  // Borrowed until the picture ends.
    int status = begin_png(context.get(), size, chunks, destination);

    const std::int32_t strip_height = std::max(1, pixels_per_strip / size.width);
    for (std::int32_t top = 0; top < size.height && status == 0; top += strip_height) {
        const Rect area{0, top, size.width, std::min(strip_height, size.height - top)};
        const Result<Image> strip = source(area);
        if (!strip) return strip.error();
        if (strip->size() != area.size()) {
            return Error(ErrorCode::invalid_input, "a strip of the picture has the wrong size");
        }
        for (std::int32_t y = 0; y < area.height && status == 0; ++y) {
            status =
                spng_encode_row(context.get(), strip->row(y).data(), strip->row(y).size_bytes());
        }
    }
    if (!destination.status || status == SPNG_EOI) return destination.status;
    return Error(ErrorCode::io,
                 fmt::format("cannot encode the picture: {}", spng_strerror(status)));
}

Status write_png(const Image& image, const ByteSink& sink) {
    const auto copy_strip = [&](Rect area) -> Result<Image> {
        Image strip(area.size());
        std::copy_n(&image[area.origin()], strip.cells().size(), strip.cells().begin());
        return strip;
    };
    return write_png(image.size(), copy_strip, sink);
}

}  // namespace tileloom
