#include <tileloom/render/cpu_renderer.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/render/draw_list.hpp>

namespace tileloom {
namespace {

/// a * b / (2^Bits - 1), rounded.
template <unsigned Bits>
std::uint32_t times(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t product = a * b;
    return (product + (product >> Bits) + (1U << (Bits - 1))) >> Bits;
}

/// Source-over with Tiled's rounding, so that pictures match: the tile is premultiplied in
/// 8 bits, and the rest happens in 16.
Color blend(Color over, Color under) {
    constexpr std::uint32_t widen = 257;
    const std::uint32_t through = 65'535 - over.a * widen;
    const std::uint32_t alpha = over.a * widen + times<16>(under.a * widen, through);
    const auto channel = [&](std::uint8_t top, std::uint8_t bottom) {
        const std::uint32_t below = times<16>(bottom * widen, under.a * widen);
        const std::uint32_t sum = times<8>(top, over.a) * widen + times<16>(below, through);
        return static_cast<std::uint8_t>((sum * 255 + alpha / 2) / alpha);
    };
    return {channel(over.r, under.r), channel(over.g, under.g), channel(over.b, under.b),
            static_cast<std::uint8_t>((alpha + widen / 2) / widen)};
}

void draw(const Quad& quad, const Image& sheet, Rect view, Image& canvas) {
    const Size size = quad.orientation.apply(quad.source.size());
    const Rect target =
        intersection({quad.position.x, quad.position.y, size.width, size.height}, view);
    const Orientation back = quad.orientation.inverse();
    const Point stride = back.apply({1, 0}, size) - back.apply({0, 0}, size);

    for (std::int32_t y = target.y; y < target.bottom(); ++y) {
        Point from = quad.source.origin() + back.apply(Point{target.x, y} - quad.position, size);
        for (Color& pixel : canvas.row(y - view.y).subspan(target.x - view.x, target.width)) {
            const Color color = sheet[from];
            if (color.a != 0) pixel = color.a == 255 ? color : blend(color, pixel);
            from = from + stride;
        }
    }
}

}  // namespace

Result<Image> render_on_cpu(const Map& map, Rect view) {
    Image canvas(view.size());
    for (const Quad& quad : build_draw_list(map, view)) {
        const TilesetSettings& tileset = quad.tileset->settings();
        if (!tileset.sheet->pixels) {
            return Error(ErrorCode::invalid_input,
                         "the image of tileset " + in_quotes(tileset.name) + " is not loaded");
        }
        draw(quad, *tileset.sheet->pixels, view, canvas);
    }
    return canvas;
}

}  // namespace tileloom
