#include "picture.hpp"

#include <fmt/core.h>

#include <tileloom/formats/images.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "image/png_size.hpp"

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

}  // namespace

Status write_picture(std::span<const Map> maps, const DrawOptions& options,
                     std::optional<Box> region, const std::map<std::string, std::string>& notes,
                     const ByteSink& sink, const Job& job) {
    const bool alone = maps.size() == 1;
    const auto canvas = [&] { return alone ? canvas_of(maps.front()) : canvas_of(maps); };
    const Box view = region ? *region : canvas();
    const Result<Size> size = picture_size(view);
    if (!size) return size.error();

    const auto draw = [&](Rect strip) {
        const Box part = to_box(strip).moved(view.origin());
        return render_on_cpu(alone ? build_draw_list(maps.front(), part, options)
                                   : build_draw_list(maps, part, options));
    };
    return write_png(*size, draw, sink, notes, job);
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
