#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <tileloom/gpu/renderer.hpp>
#include <tileloom/render/mesh_list.hpp>

// Draws a scene's frames into a graphics context that the game owns. See docs/drawing.md.
namespace tileloom {

/// Gives a function of the graphics library by name, or null. `SDL_GL_GetProcAddress` is one.
using FunctionFinder = void* (*)(const char* name);

/// An OpenGL ES 3.0 or WebGL 2 context. It must be current whenever the renderer is made, used or
/// destroyed. Frames go to the bound framebuffer, whose viewport must have the list's size.
/// If it is lost, destroy the renderer before you make the next context, which reuses its names.
struct GlContext {
    FunctionFinder find_function = nullptr;
};

/// A device of wgpu-native. Each frame is one submission to its queue.
struct WebGpuContext {
    void* device = nullptr;  ///< A `WGPUDevice`, which must outlive the renderer.
    /// Gives the `WGPUTexture` for this frame: of the list's size, and not of an sRGB format.
    /// The renderer only borrows it.
    std::function<void*()> target;
    FunctionFinder find_function = nullptr;  ///< By default, it looks in the shared library.
};

/// Sums over a renderer's life.
struct RendererStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t instances = 0;
    std::uint64_t meshes_uploaded = 0;
    std::uint64_t textures_uploaded = 0;
    std::uint64_t uploads_freed = 0;
};

class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    /// Lays the list over what the target holds, in premultiplied alpha. It uploads the meshes and
    /// images that are new, and frees those that no longer exist.
    ///
    /// Fails on an image that is not loaded, on an image or a buffer larger than the device allows,
    /// on a target that it cannot draw to, and on a lost WebGPU device.
    virtual Status draw(const MeshList& list) = 0;

    const RendererStats& stats() const { return stats_; }

protected:
    RendererStats stats_;
};

/// Each fails, and says what to install, if this build lacks that back end.
Result<std::unique_ptr<Renderer>> create_renderer(const GlContext& context);
Result<std::unique_ptr<Renderer>> create_renderer(const WebGpuContext& context);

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
