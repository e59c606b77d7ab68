#include "back_ends.hpp"

#include <algorithm>
#include <string>

#include <tileloom/core/text.hpp>

#include "steps.hpp"

namespace tileloom {
namespace {

Error not_built(Backend backend) {
    const std::string name = backend == Backend::gl ? "gl" : "webgpu";
    return {ErrorCode::invalid_input, "this build has no " + name + " back end",
            "run `scripts/install " + name + "`, and configure with -DTILELOOM_" +
                (backend == Backend::gl ? "GL" : "WEBGPU") + "=ON"};
}

}  // namespace

Result<std::unique_ptr<Renderer>> create_renderer([[maybe_unused]] const GlContext& context) {
    if constexpr (gpu::has_gl) return gpu::gl::create_renderer(context);
    return not_built(Backend::gl);
}

Result<std::unique_ptr<Renderer>> create_renderer([[maybe_unused]] const WebGpuContext& context) {
    if constexpr (gpu::has_webgpu) return gpu::webgpu::create_renderer(context);
    return not_built(Backend::webgpu);
}

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::create(Backend backend) {
    if constexpr (gpu::has_gl) {
        if (backend == Backend::gl) return gpu::gl::create_offscreen();
    }
    if constexpr (gpu::has_webgpu) {
        if (backend == Backend::webgpu) return gpu::webgpu::create_offscreen();
    }
    return not_built(backend);
}

Result<Image> OffscreenRenderer::render(const MeshList& list) {
    if (list.size.empty()) return Image();
    if (std::max(list.size.width, list.size.height) <= max_side) return draw_and_read(list);
    return Error(
        ErrorCode::invalid_input,
        to_string(list.size) + " pixels pass the limit of " + std::to_string(max_side) + " a side",
        "draw it in pieces");
}

Status gpu::check_images(const MeshList& list, std::int32_t max_side) {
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

Color gpu::straight_color(const std::array<float, 4>& premultiplied) {
    const float alpha = std::min(premultiplied[3], 1.0F);
    if (!(alpha > 0)) return {};
    const auto byte = [](float share) {
        return static_cast<std::uint8_t>(
            static_cast<unsigned>(std::clamp(share, 0.0F, 1.0F) * 510 + 1) / 2);
    };
    return {byte(premultiplied[0] / alpha), byte(premultiplied[1] / alpha),
            byte(premultiplied[2] / alpha), byte(alpha)};
}

}  // namespace tileloom
