#include "picture.hpp"

#include <atomic>

#include <fmt/core.h>

#include <tileloom/files/image/png_size.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "gpu_picture.hpp"
#include "platform/process.hpp"

namespace tileloom::cli {
namespace {

Result<Size> picture_size(Box view) {
    if (view.width <= 0 || view.height <= 0)
        return Error(ErrorCode::invalid_input, "the picture would have no pixels");
    Result<Size> size = formats::checked_png_size(view.size());
    if (size) return size;
    Error error = size.error();
    error.hint = fmt::format("draw a part with --pixels X,Y,WxH; the picture starts at {},{}",
                             view.x + 0, view.y + 0);
    return error;
}

Result<PictureStats> draw_on_cpu(std::span<const Map> maps, const PictureOptions& options, Box view,
                                 Size size, const ByteSink& sink, const Job& job) {
    std::atomic<std::uint64_t> batches = 0;
    std::atomic<std::uint64_t> quads = 0;
    const auto draw = [&](Rect strip) {
        const Box part = to_box(strip).moved(view.origin());
        const DrawList list = maps.size() == 1 ? build_draw_list(maps.front(), part, options.draw)
                                               : build_draw_list(maps, part, options.draw);
        batches += list.batches.size();
        quads += list.quads.size();
        return render_on_cpu(list);
    };
    if (const Status written = write_png(size, draw, sink, options.notes, job); !written)
        return written.error();
    return PictureStats{"cpu", batches, quads};
}

}  // namespace

Result<PictureStats> write_picture(std::span<const Map> maps, const PictureOptions& options,
                                   const ByteSink& sink, const Job& job) {
    const auto canvas = [&] {
        return maps.size() == 1 ? canvas_of(maps.front()) : canvas_of(maps);
    };
    const Box view = options.region ? *options.region : canvas();
    const Result<Size> size = picture_size(view);
    if (!size) return size.error();
    if (!options.backend) return draw_on_cpu(maps, options, view, *size, sink, job);

    // Without it, Mesa's Vulkan driver prints an error that does not matter.
    platform::set_default_variable("XDG_RUNTIME_DIR", "/tmp");
    const auto made = OffscreenRenderer::create(*options.backend);
    if (!made) return made.error();
    OffscreenRenderer& renderer = **made;
    GpuPicture picture(renderer, maps, options.draw, view);
    const Status written = write_png(
        *size, [&](Rect strip) { return picture.strip(strip); }, sink, options.notes, job);
    if (!written) return written.error();
    return PictureStats{renderer.adapter(), renderer.stats().draw_calls,
                        renderer.stats().instances};
}

Result<Image> read_picture(Invocation& invocation, const std::filesystem::path& path) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30;
    const auto bytes = invocation.reader()(path, most_bytes);
    auto image = bytes ? decode_image(*bytes) : bytes.error();
    if (image) return image;
    Error error = image.error();
    error.where.file = to_utf8(path);
    return error;
}

Status save_zoomed(Invocation& invocation, const Image& image, std::int32_t zoom) {
    const auto enlarge = [&](Rect strip) -> Result<Image> {
        Image part(strip.size());
        for (std::int32_t y = 0; y < strip.height; ++y) {
            for (std::int32_t x = 0; x < strip.width; ++x)
                part[{x, y}] = image[{(strip.x + x) / zoom, (strip.y + y) / zoom}];
        }
        return part;
    };
    for (const std::filesystem::path& path : invocation.arguments.outputs) {
        const auto sink = invocation.open(path);
        if (!sink) return sink.error();
        const Size size{image.size().width * zoom, image.size().height * zoom};
        if (Status written = write_png(size, enlarge, *sink, {}, invocation.job); !written)
            return written;
    }
    return invocation.commit();
}

}  // namespace tileloom::cli
