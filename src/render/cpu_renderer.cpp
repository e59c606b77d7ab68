#include <tileloom/render/cpu_renderer.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "boxes.hpp"
#include "brush.hpp"

namespace tileloom {
namespace {

using render::covered_by;
using render::nearest_whole;

// Resampling steps through the source in 16.16 fixed point, as Tiled's does, so that the same
// texel wins a near tie. It starts afresh now and then, before the error adds up.
constexpr int fraction_bits = 16;
constexpr double fixed_one = 1 << fraction_bits;
constexpr double longest_run = 2048;

std::int64_t to_fixed(double value) {
    constexpr double limit = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::int64_t>(std::clamp(value, -limit, limit) * fixed_one);
}

struct Interval {
    double low;
    double high;
};

/// The part of `span` where `start + slope * x` lies between 0 and `limit`.
Interval narrowed(Interval span, double start, double slope, double limit) {
    if (slope == 0) return span;
    const double enter = -start / slope;
    const double leave = (limit - start) / slope;
    return {std::max(span.low, std::min(enter, leave)),
            std::min(span.high, std::max(enter, leave))};
}

/// Whether each texel lands on exactly one pixel, so that nothing needs resampling.
bool is_pixel_for_pixel(const Affine& transform) {
    const auto is_unit = [](Vec2 v) { return v.x * v.y == 0 && std::abs(v.x + v.y) == 1; };
    const auto is_whole = [](double value) { return value == std::floor(value); };
    if (!is_unit(transform.x_axis) || !is_unit(transform.y_axis)) return false;
    return (transform.x_axis.x == 1 && transform.y_axis.y == 1) ||
           (is_whole(transform.origin.x) && is_whole(transform.origin.y));
}

bool can_be_undone(const Affine& transform) {
    return std::isnormal(transform.determinant()) &&
           std::isfinite(transform.origin.x + transform.origin.y);
}

/// Draws the quads of one batch. Positions stay in the view's own pixels until a pixel is
/// written, so a picture is the same whole or in pieces.
class BatchPainter {
public:
    BatchPainter(const DrawBatch& batch, Box view, Image& canvas, std::vector<Color>& scratch)
        : image_(*batch.image->pixels),
          fill_(batch.fill),
          brush_(batch),
          view_(view),
          canvas_(canvas),
          scratch_(scratch) {}

    void draw(Quad quad) {
        const Rect source = intersection(quad.source, image_.bounds());
        if (source.empty() || !can_be_undone(quad.transform)) return;
        quad.transform.origin =
            quad.transform.apply(to_vec2(source.origin()) - to_vec2(quad.source.origin()));
        quad.source = source;

        const Box bounds = fill_.value_or(quad.bounds());
        const Box target = render::common_part(covered_by(bounds), view_);
        if (!render::has_area(target)) return;
        if (fill_) {
            repeat(quad, target);
        } else if (is_pixel_for_pixel(quad.transform)) {
            copy(quad, covered_by(bounds).origin());
        } else {
            resample(quad, bounds, target);
        }
    }

private:
    Rect on_canvas(Box target) const {
        return {static_cast<std::int32_t>(target.x - view_.x),
                static_cast<std::int32_t>(target.y - view_.y),
                static_cast<std::int32_t>(target.width), static_cast<std::int32_t>(target.height)};
    }

    void paint_row(const Color* pixels, Rect area, std::int32_t row) {
        brush_.paint(pixels, canvas_.row(area.y + row).subspan(area.x, area.width));
    }

    void copy(const Quad& quad, Vec2 corner) {
        const Vec2 across = quad.transform.x_axis;
        const Vec2 down = quad.transform.y_axis;
        const Orientation back = Orientation{.flip_x = across.x + down.x < 0,
                                             .flip_y = across.y + down.y < 0,
                                             .transpose = across.x == 0}
                                     .inverse();
        // The size is the source's, since two edges that are rounded apart may hold a pixel more.
        const Rect whole =
            Rect::at(floor_to_point(corner - view_.origin()), back.apply(quad.source.size()));
        const Rect area = intersection(whole, canvas_.bounds());
        if (area.empty()) return;
        const Point first = back.apply(area.origin() - whole.origin(), whole.size());
        const double pitch = image_.size().width;
        const auto column_step = static_cast<std::ptrdiff_t>(across.x + down.x * pitch);
        const auto row_step = static_cast<std::ptrdiff_t>(across.y + down.y * pitch);

        const Color* start = &image_[quad.source.origin() + first];
        for (std::int32_t y = 0; y < area.height; ++y) {
            const Color* row = start + y * row_step;
            if (column_step != 1) {
                for (std::int32_t x = 0; x < area.width; ++x) scratch_[x] = row[x * column_step];
                row = scratch_.data();
            }
            paint_row(row, area, y);
        }
    }

    void resample(const Quad& quad, Box bounds, Box target) {
        const Vec2 size = to_vec2(quad.source.size());
        const Vec2 slope = quad.transform.inverse().x_axis;
        const double anchor = quad.transform.origin.x;
        for (std::int32_t row = 0; row < on_canvas(target).height; ++row) {
            const double y = target.y + row;
            const Vec2 start = quad.transform.undo({anchor, y + 0.5});
            Interval span{bounds.x - anchor, bounds.right() - anchor};
            span = narrowed(narrowed(span, start.x, slope.x, size.x), start.y, slope.y, size.y);
            const double left = nearest_whole(anchor + span.low);
            const double right = std::min(nearest_whole(anchor + span.high), target.right());

            for (double x = std::max(left, target.x); x < right;) {
                const double skipped = std::fmod(x - left, longest_run);
                const double end = std::min(x - skipped + longest_run, right);
                if (!(end > x)) break;
                const Vec2 texel = quad.transform.undo({x - skipped + 0.5, y + 0.5});
                sample_run(quad.source, texel, slope, skipped, {x, y, end - x, 1});
                x = end;
            }
        }
    }

    /// `texel` is under the pixel that lies `skipped` to the left of `run`.
    void sample_run(Rect source, Vec2 texel, Vec2 slope, double skipped, Box run) {
        if (std::isnan(texel.x + texel.y + slope.x + slope.y)) return;
        const std::int64_t du = to_fixed(slope.x);
        const std::int64_t dv = to_fixed(slope.y);
        // A centre on the line between two texels takes the earlier one.
        std::int64_t u = to_fixed(texel.x) - 1 + du * static_cast<std::int64_t>(skipped);
        std::int64_t v = to_fixed(texel.y) - 1 + dv * static_cast<std::int64_t>(skipped);
        const auto within = [](std::int64_t fixed, std::int32_t length) {
            return static_cast<std::int32_t>(
                std::clamp<std::int64_t>(fixed >> fraction_bits, 0, length - 1));
        };
        const Rect area = on_canvas(run);
        for (std::int32_t x = 0; x < area.width; ++x, u += du, v += dv) {
            scratch_[x] =
                image_[source.origin() + Point{within(u, source.width), within(v, source.height)}];
        }
        paint_row(scratch_.data(), area, 0);
    }

    void repeat(const Quad& quad, Box target) {
        const auto wrap = [](double texel, std::int32_t length) {
            const double place = std::fmod(std::floor(texel - 1 / fixed_one), length);
            return std::isnan(place) ? 0 : floor_mod(static_cast<std::int32_t>(place), length);
        };
        const auto texel_at = [&](std::int32_t x, std::int32_t y) {
            const Vec2 texel = quad.transform.undo({target.x + x + 0.5, target.y + y + 0.5});
            return quad.source.origin() +
                   Point{wrap(texel.x, quad.source.width), wrap(texel.y, quad.source.height)};
        };
        const Rect area = on_canvas(target);
        std::vector<std::int32_t> columns(area.width);
        for (std::int32_t x = 0; x < area.width; ++x) columns[x] = texel_at(x, 0).x;
        for (std::int32_t y = 0; y < area.height; ++y) {
            const std::span<const Color> row = image_.row(texel_at(0, y).y);
            for (std::int32_t x = 0; x < area.width; ++x) scratch_[x] = row[columns[x]];
            paint_row(scratch_.data(), area, y);
        }
    }

    const Image& image_;
    std::optional<Box> fill_;
    render::Brush brush_;
    Box view_;
    Image& canvas_;
    std::vector<Color>& scratch_;  ///< One row of the canvas.
};

}  // namespace

Result<Image> render_on_cpu(const DrawList& list) {
    if (!render::has_area(list.view)) return Image();
    const Box view = render::rounded_outwards(list.view);
    if (!(view.width * view.height <= static_cast<double>(max_pixels_drawn))) {
        return Error(ErrorCode::invalid_input,
                     "the view passes the limit of " + std::to_string(max_pixels_drawn) + " pixels",
                     "draw it in pieces");
    }
    if (!render::has_area(view))
        return Error(ErrorCode::invalid_input, "the view is too far away to tell its pixels apart");
    Image canvas({static_cast<std::int32_t>(view.width), static_cast<std::int32_t>(view.height)});
    std::vector<Color> scratch(canvas.size().width);
    for (const DrawBatch& batch : list.batches) {
        if (const Status loaded = batch.check_loaded(); !loaded) return loaded.error();
        BatchPainter painter(batch, view, canvas, scratch);
        for (const Quad& quad : list.quads_of(batch)) painter.draw(quad);
    }
    return canvas;
}

Result<Image> render_on_cpu(const Map& map, Rect view, const DrawOptions& options) {
    return render_on_cpu(build_draw_list(map, to_box(view), options));
}

}  // namespace tileloom
