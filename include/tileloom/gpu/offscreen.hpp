#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <tileloom/gpu/renderer.hpp>

namespace tileloom {

enum class Backend : std::uint8_t { gl, webgpu };

/// A renderer with a context of its own and no window, for pictures and tests. Any one thread at a
/// time may use it. With OpenGL, release that thread's own context before any call, and make it
/// current again afterwards.
class OffscreenRenderer {
public:
    /// What every device allows.
    static constexpr std::int32_t max_side = 2048;

    /// Fails if this build lacks the back end, or the machine a driver for it.
    static Result<std::unique_ptr<OffscreenRenderer>> create(Backend backend);

    OffscreenRenderer() = default;
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;
    virtual ~OffscreenRenderer() = default;

    /// On a transparent ground.
    Result<Image> render(const MeshList& list);
    /// The API and the device, as the driver names them.
    virtual std::string adapter() const = 0;
    virtual const RendererStats& stats() const = 0;

private:
    virtual Result<Image> draw_and_read(const MeshList& list) = 0;
};

}  // namespace tileloom
