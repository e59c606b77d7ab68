#include "ldtk/draft/packed_sheet.hpp"

#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/images.hpp>

namespace tileloom::formats::ldtk {

PackedSheet::PackedSheet(std::int32_t side)
    : side_(side), columns_(std::clamp(4096 / side, 1, 32)) {}

std::int32_t PackedSheet::add(TilePicture picture, const Affine& placing) {
    const Box source = to_box(picture.source);
    const auto& [x_axis, y_axis, origin] = placing;
    const std::array<double, 10> look{source.x, source.y, source.width, source.height, x_axis.x,
                                      x_axis.y, y_axis.x, y_axis.y,     origin.x,      origin.y};
    const auto [known, is_new] =
        ids_.try_emplace({picture.image, look}, static_cast<std::int32_t>(slots_.size()));
    if (is_new) slots_.push_back({picture, placing});
    return known->second;
}

SheetGrid PackedSheet::grid() const {
    const std::int64_t count = std::max<std::int64_t>(1, std::ssize(slots_));
    const Vec2 cells =
        to_vec2(Point{static_cast<std::int32_t>(std::min<std::int64_t>(count, columns_)),
                      cells_across(count, columns_)});
    const Point pixels = floor_to_point(cells * side_);
    return {.image = {pixels.x, pixels.y}, .side = side_};
}

Status PackedSheet::write(const ByteSink& sink) const {
    const SheetGrid layout = grid();
    const auto draw_strip = [&](Rect strip) -> Result<Image> {
        Image pixels(strip.size());
        const std::int64_t first = std::int64_t{strip.y / side_} * columns_;
        const std::int64_t end = std::int64_t{cells_across(strip.bottom(), side_)} * columns_;
        for (std::int64_t id = first; id < end && id < std::ssize(slots_); ++id)
            draw(slots_[id], layout.corner_of(layout.cell_of(id)), strip, pixels);
        return pixels;
    };
    return write_png(layout.image, draw_strip, sink);
}

void PackedSheet::draw(const Slot& slot, Point corner, Rect strip, Image& target) const {
    const Image& image = *slot.picture.image->pixels;
    const Rect source = intersection(slot.picture.source, image.bounds());
    const Affine back =
        slot.placing.inverse().then(Affine::translation(to_vec2(slot.picture.source.origin())));
    const Rect area = intersection(Rect::at(corner, {side_, side_}), strip);
    for (const Point at : CellsIn(area)) {
        const Point from = floor_to_point(back.apply(to_vec2(at - corner) + Vec2{0.5, 0.5}));
        if (source.contains(from)) target[at - strip.origin()] = image[from];
    }
}

}  // namespace tileloom::formats::ldtk
