#include <tileloom/tools/picture.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/core.h>

#include <tileloom/files/image/png_size.hpp>
#include <tileloom/map/image_names.hpp>
#include <tileloom/map_files/fresh_art.hpp>
#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/render/still_scene.hpp>

namespace tileloom {
namespace {

/// Gives a PNG writer its strips from whole bands, since strips are too thin for a GPU.
class Bands {
public:
    Bands(std::span<const Map> maps, const PictureOptions& options, Vec2 origin, Size size)
        : options_(options), scene_(maps, options.draw), origin_(origin), size_(size) {}

    /// Threads may call it, and ask for strips in about their order.
    Result<Image> strip(Rect pixels) {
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
            std::ranges::copy(bands_[top].row(y - top), rows.row(y - pixels.y).begin());
        }
        return rows;
    }

private:
    static constexpr std::int32_t piece_side = 2048;
    static constexpr std::int32_t pixels_per_band = 1 << 24;

    Result<Image> draw_band(std::int32_t top) {
        const std::int32_t height = std::min(band_height_, size_.height - top);
        Image band({size_.width, height});
        for (std::int32_t left = 0; left < size_.width; left += piece_side) {
            const Rect piece{left, top, std::min(piece_side, size_.width - left), height};
            auto drawn = options_.renderer(scene_.draw(to_box(piece).moved(origin_)));
            if (!drawn) return drawn;
            if (drawn->size() != piece.size())
                return Error(ErrorCode::invalid_input, "the renderer gave a piece of another size");
            for (std::int32_t y = 0; y < height; ++y)
                std::ranges::copy(drawn->row(y), band.row(y).begin() + left);
        }
        return band;
    }

    const PictureOptions& options_;
    StillScene scene_;
    Vec2 origin_;
    Size size_;
    std::int32_t band_height_ = std::clamp(pixels_per_band / size_.width, 1, piece_side);
    std::mutex lock_;
    std::map<std::int32_t, Image> bands_;  ///< The last two, by their top rows.
};

Result<Size> picture_size(Box view) {
    if (view.width <= 0 || view.height <= 0)
        return Error(ErrorCode::invalid_input, "the picture would have no pixels");
    Result<Size> size = formats::checked_png_size(view.size());
    if (size) return size;
    Error error = size.error();
    // Adding 0 turns -0 into 0.
    error.hint = fmt::format("draw a part (--pixels X,Y,WxH); the picture starts at {},{}",
                             view.x + 0, view.y + 0);
    return error;
}

}  // namespace

Result<PictureStats> write_picture(std::span<const Map> maps, const PictureOptions& options,
                                   const ByteSink& sink, const Job& job) {
    std::vector<Map> copies;
    std::vector<Diagnostic> warnings;
    const auto fresh = formats::with_fresh_art(maps, copies, warnings, {.stop = job.stop});
    if (!fresh) return fresh.error();
    maps = *fresh;

    const bool alone = maps.size() == 1;
    const auto canvas = [&] { return alone ? canvas_of(maps.front()) : canvas_of(maps); };
    const Box view = options.region ? *options.region : canvas();
    const Result<Size> size = picture_size(view);
    if (!size) return size.error();

    std::optional<Bands> bands;
    if (options.renderer) bands.emplace(maps, options, view.origin(), *size);
    std::atomic<std::uint64_t> batches = 0;
    std::atomic<std::uint64_t> quads = 0;
    const auto draw = [&](Rect strip) {
        if (bands) return bands->strip(strip);
        const Box part = to_box(strip).moved(view.origin());
        const DrawList list = alone ? build_draw_list(maps.front(), part, options.draw)
                                    : build_draw_list(maps, part, options.draw);
        batches += list.batches.size();
        quads += list.quads.size();
        return render_on_cpu(list);
    };
    if (const Status written = write_png(*size, draw, sink, options.notes, job); !written)
        return written.error();
    return PictureStats{batches, quads, std::move(warnings)};
}

Status write_enlarged(const Image& image, std::int32_t zoom, const ByteSink& sink, const Job& job) {
    const auto enlarge = [&](Rect strip) -> Result<Image> {
        Image part(strip.size());
        for (std::int32_t y = 0; y < strip.height; ++y) {
            for (std::int32_t x = 0; x < strip.width; ++x)
                part[{x, y}] = image[{(strip.x + x) / zoom, (strip.y + y) / zoom}];
        }
        return part;
    };
    const Result<Size> size = formats::checked_png_size(to_vec2(image.size()) * zoom);
    return size ? write_png(*size, enlarge, sink, {}, job) : size.error();
}

bool is_image_path(const std::filesystem::path& path) {
    return is_image_name(to_utf8(path.extension()));
}

Result<Image> load_image(const std::filesystem::path& path, const FileReader& read) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30;
    const auto bytes = read(path, most_bytes);
    auto image = bytes ? decode_image(*bytes) : bytes.error();
    if (image) return image;
    Error error = image.error();
    error.where.file = to_utf8(path);
    return error;
}

}  // namespace tileloom
