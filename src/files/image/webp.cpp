#include <webp/decode.h>

#include "image/byte_cursor.hpp"
#include "image/decoding.hpp"

namespace tileloom::formats {
namespace {

constexpr std::size_t riff_header_size = 12;

const std::uint8_t* webp_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

Result<WebPBitstreamFeatures> webp_features(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status = WebPGetFeatures(webp_data(bytes), bytes.size(), &features);
    if (status == VP8_STATUS_OK) return features;
    return unreadable_image(status == VP8_STATUS_NOT_ENOUGH_DATA ? "it is cut short"
                                                                 : "it is damaged");
}

struct WebpFrame {
    Rect place;
    std::string_view data;
};

/// Its place is empty if the animation has no frame.
WebpFrame first_frame_of(std::string_view animation) {
    ByteCursor in(animation.substr(riff_header_size));
    while (!in.rest().empty()) {
        const std::string_view name = in.take(4);
        const std::uint32_t length = in.dword();
        ByteCursor chunk(in.take(length));
        in.take(length % 2);
        if (name != "ANMF") continue;
        const auto field = [&] { return static_cast<std::int32_t>(little_endian(chunk.take(3))); };
        const Rect place{2 * field(), 2 * field(), field() + 1, field() + 1};
        chunk.take(4);  // Its duration, and how it meets the frames around it.
        return {place, chunk.rest()};
    }
    return {};
}

}  // namespace

bool is_webp(std::string_view bytes) {
    return bytes.size() >= riff_header_size && bytes.starts_with("RIFF") &&
           bytes.substr(8, 4) == "WEBP";
}

Result<Size> measure_webp(std::string_view bytes) {
    const auto features = webp_features(bytes);
    if (!features) return features.error();
    return Size{features->width, features->height};
}

Result<Image> decode_webp(std::string_view bytes) {
    const auto features = webp_features(bytes);
    if (!features) return features.error();
    if (const Status fits = check_image_size(features->width, features->height); !fits)
        return fits.error();
    if (ByteCursor(bytes.substr(4)).dword() > bytes.size() - 8)
        return unreadable_image("it is cut short");

    const Rect whole{0, 0, features->width, features->height};
    const auto [place, data] =
        features->has_animation != 0 ? first_frame_of(bytes) : WebpFrame{whole, bytes};
    const Result<Size> stored = measure_webp(data);
    if (!stored || *stored != place.size() || intersection(place, whole) != place)
        return unreadable_image("it is damaged");

    Image image(whole.size());
    Color* const start = &image[place.origin()];
    const std::size_t room = image.cells().size() - (start - image.cells().data());
    if (WebPDecodeRGBAInto(webp_data(data), data.size(), reinterpret_cast<std::uint8_t*>(start),
                           room * sizeof(Color), whole.width * int{sizeof(Color)}) == nullptr)
        return unreadable_image("it is damaged");
    return image;
}

}  // namespace tileloom::formats
