#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/files/image/digits.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include <tileloom/generator/engine.hpp>
#include "tile_faults.hpp"

namespace tileloom {
namespace {

using generator::TileFault;

constexpr std::int32_t shown_side = 64;
constexpr std::int32_t panel_side = 3 * shown_side + 16;
constexpr std::int32_t panels_in_row = 4;
constexpr std::size_t most_panels = 48;
constexpr Size shown_size{shown_side, shown_side};

constexpr Color fault_red{255, 48, 48, 255};
constexpr Color mend_green{64, 255, 96, 255};

/// How far a pixel lies from that side of a tile.
std::int32_t depth_from(Side side, Point pixel) {
    const std::array depths{pixel.y, shown_side - 1 - pixel.x, shown_side - 1 - pixel.y, pixel.x};
    return depths[side];
}

/// The tile that carries on from that side of `tile` without a seam: its mirror image.
Image reflected(const Image& tile, Side side) {
    const bool sideways = side == Side::left || side == Side::right;
    const Orientation flip{.flip_x = sideways, .flip_y = !sideways};
    Image image(shown_size);
    for (const Point pixel : CellsIn(shown_size))
        image[flip.apply(pixel, shown_size)] = tile[pixel];
    return image;
}

class FaultPanel {
public:
    explicit FaultPanel(const SolverTiles& tiles) : tiles_(tiles) {}

    Result<Image> draw(const TileFault& fault, std::size_t number) {
        put(picture_of(fault.tile), {});
        if (fault.corner) {
            draw_corner(*fault.corner);
        } else if (fault.side) {
            put(fault.lost ? picture_of(*fault.lost)
                           : reflected(picture_of(fault.tile), *fault.side),
                step(*fault.side));
            frame(step(*fault.side), fault.lost ? fault_red : mend_green);
            mark({}, *fault.side);
        } else {
            for (const Side side : all_sides) mark({}, side);
        }
        if (error_) return *error_;
        Image label({40, 32}, {24, 24, 28, 255});
        formats::write_number(label, number);
        for (const Point pixel : CellsIn(label.size())) image_[pixel] = label[pixel];
        return std::move(image_);
    }

private:
    Image picture_of(wfc::TileIndex tile) {
        const auto map = tiles_.map_of(tile);
        const auto drawn = map ? render_on_cpu(*map, enclosing_rect(canvas_of(*map))) : map.error();
        Image shown(shown_size);
        if (!drawn) error_ = drawn.error();
        for (const Point pixel : CellsIn(drawn ? shown_size : Size{})) {
            const Color color = (*drawn)[{pixel.x * drawn->size().width / shown_side,
                                          pixel.y * drawn->size().height / shown_side}];
            const std::uint8_t check = (pixel.x / 8 + pixel.y / 8) % 2 == 0 ? 96 : 120;
            const auto over = [&](std::uint8_t channel) {
                return static_cast<std::uint8_t>((channel * color.a + check * (255 - color.a)) /
                                                 255);
            };
            shown[pixel] = {over(color.r), over(color.g), over(color.b), 255};
        }
        return shown;
    }

    /// `place` counts tiles from the middle one.
    Color& at(Point place, Point pixel) {
        return image_[Point{8 + (place.x + 1) * shown_side, 8 + (place.y + 1) * shown_side} +
                      pixel];
    }

    void put(const Image& tile, Point place) {
        for (const Point pixel : CellsIn(shown_size)) at(place, pixel) = tile[pixel];
    }

    void mark(Point place, Side side) {
        for (const Point pixel : CellsIn(shown_size)) {
            if (depth_from(side, pixel) < 3) at(place, pixel) = fault_red;
        }
    }

    void frame(Point place, Color color) {
        for (const Point pixel : CellsIn(shown_size)) {
            const bool on_rim = std::ranges::any_of(
                all_sides, [&](Side side) { return depth_from(side, pixel) < 2; });
            if (on_rim && (pixel.x / 4 + pixel.y / 4) % 2 == 0) at(place, pixel) = color;
        }
    }

    /// Each half of the missing tile carries on from the neighbour nearer to it.
    void draw_corner(const wfc::MissingCorner& corner) {
        const Side next = all_sides[(corner.side + 1) % 4];
        put(picture_of(corner.first), step(corner.side));
        put(picture_of(corner.second), step(next));
        Image missing = reflected(picture_of(corner.first), next);
        const Image other = reflected(picture_of(corner.second), corner.side);
        for (const Point pixel : CellsIn(shown_size)) {
            if (depth_from(opposite(corner.side), pixel) < depth_from(opposite(next), pixel))
                missing[pixel] = other[pixel];
        }
        put(missing, step(corner.side) + step(next));
        frame(step(corner.side) + step(next), mend_green);
        mark(step(corner.side), next);
        mark(step(next), corner.side);
    }

    const SolverTiles& tiles_;
    Image image_{{panel_side - 2, panel_side - 2}, {44, 46, 54, 255}};
    std::optional<Error> error_;
};

}  // namespace

Result<Drawing> draw_tile_faults(const Rules& rules) {
    std::vector<Image> panels;
    std::vector<std::string> captions;
    std::size_t total = 0;
    for (const SolverTiles& tiles : rules.engine().solver_tiles()) {
        for (const TileFault& fault : generator::find_tile_faults(tiles.rules)) {
            if (++total > most_panels) continue;
            auto panel = FaultPanel(tiles).draw(fault, total);
            if (!panel) return panel.error();
            panels.push_back(*std::move(panel));
            captions.push_back(fmt::format("panel {}: {}", total, fault.description));
        }
    }
    if (total > most_panels)
        captions.push_back(fmt::format("{} more are not drawn", total - most_panels));
    if (total == 0) captions.emplace_back("no tile is at fault, so the picture is empty");

    const auto count = std::max(static_cast<std::int32_t>(panels.size()), 1);
    Image sheet({panel_side * std::min(count, panels_in_row),
                 panel_side * ((count + panels_in_row - 1) / panels_in_row)},
                {24, 24, 28, 255});
    for (std::int32_t index = 0; index < std::ssize(panels); ++index) {
        const Point corner{1 + index % panels_in_row * panel_side,
                           1 + index / panels_in_row * panel_side};
        for (const Point pixel : CellsIn(panels[index].size()))
            sheet[corner + pixel] = panels[index][pixel];
    }
    return Drawing{std::move(sheet), std::move(captions)};
}

}  // namespace tileloom
