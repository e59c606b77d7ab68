#include "gpu_picture.hpp"

#include <algorithm>

namespace tileloom::cli {

GpuPicture::GpuPicture(OffscreenRenderer& renderer, std::span<const Map> maps,
                       const DrawOptions& options, Box view)
    : renderer_(renderer),
      scene_(maps, options),
      view_(view),
      bounds_(enclosing_rect(Box::at({}, view.size()))),
      band_height_(std::clamp((1 << 24) / bounds_.width, 1, OffscreenRenderer::max_side)) {}

Result<Image> GpuPicture::strip(Rect pixels) {
    const std::scoped_lock guard(lock_);
    Image rows(pixels.size());
    for (std::int32_t y = pixels.y; y < pixels.bottom(); ++y) {
        const std::int32_t top = y - y % band_height_;
        if (!bands_.contains(top)) {
            if (bands_.size() == 2) bands_.erase(bands_.begin());
            auto band = draw_band(top);
            if (!band) return band;
            bands_[top] = *std::move(band);
        }
        std::ranges::copy(bands_[top].row(y - top).subspan(pixels.x, pixels.width),
                          rows.row(y - pixels.y).begin());
    }
    return rows;
}

Result<Image> GpuPicture::draw_band(std::int32_t top) {
    Image band(intersection({0, top, bounds_.width, band_height_}, bounds_).size());
    for (std::int32_t left = 0; left < bounds_.width; left += OffscreenRenderer::max_side) {
        const Rect part =
            intersection({left, top, OffscreenRenderer::max_side, band_height_}, bounds_);
        auto drawn = renderer_.render(scene_.draw(to_box(part).moved(view_.origin())));
        if (!drawn) return drawn;
        for (std::int32_t y = 0; y < part.height; ++y)
            std::ranges::copy(drawn->row(y), band.row(y).begin() + left);
    }
    return band;
}

}  // namespace tileloom::cli
