#include "images.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom::gpu {

Status check_images(const MeshList& list, std::int32_t max_side) {
    for (const MeshCall& call : list.calls) {
        if (Status loaded = call.check_loaded(); !loaded) return loaded;
        const Size size = call.image->pixels->size();
        if (!size.empty() && std::max(size.width, size.height) <= max_side) continue;
        return Error(ErrorCode::invalid_input,
                     "the image has " + to_string(size) +
                         " pixels, and this device takes from 1 to " + std::to_string(max_side) +
                         " a side",
                     "cut it up, or draw on the CPU", {call.image->path});
    }
    return {};
}

Color straight_color(const std::array<float, 4>& premultiplied) {
    const float alpha = std::min(premultiplied[3], 1.0F);
    if (!(alpha > 0)) return {};
    const auto byte = [](float share) {
        return static_cast<std::uint8_t>(
            static_cast<unsigned>(std::clamp(share, 0.0F, 1.0F) * 510 + 1) / 2);
    };
    return {byte(premultiplied[0] / alpha), byte(premultiplied[1] / alpha),
            byte(premultiplied[2] / alpha), byte(alpha)};
}

}  // namespace tileloom::gpu
