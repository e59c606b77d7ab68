#pragma once

#include <map>
#include <mutex>

#include <tileloom/gpu/offscreen.hpp>
#include <tileloom/render/still_scene.hpp>

namespace tileloom::cli {

/// Gives a PNG writer its strips. It draws whole bands, since strips are too thin for a GPU.
class GpuPicture {
public:
    GpuPicture(OffscreenRenderer& renderer, std::span<const Map> maps, const DrawOptions& options,
               Box view);

    /// Threads may call it, and ask for strips in about their order.
    Result<Image> strip(Rect pixels);

private:
    Result<Image> draw_band(std::int32_t top);

    OffscreenRenderer& renderer_;
    StillScene scene_;
    Box view_;
    Rect bounds_;
    std::int32_t band_height_;
    std::mutex lock_;
    std::map<std::int32_t, Image> bands_;  ///< The last two, by their top rows.
};

}  // namespace tileloom::cli
