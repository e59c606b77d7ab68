#include <tileloom/rules/areas.hpp>

#include <algorithm>
#include <cmath>

namespace tileloom::rules {
namespace {

Rect with_margin(Rect block, std::int32_t margin) {
    return {block.x - margin, block.y - margin, block.width + 2 * margin,
            block.height + 2 * margin};
}

std::size_t squares_along(std::int32_t cells) {
    return static_cast<std::size_t>((cells - 1) / AreaIndex::square_side) + 1;
}

/// For each cell that is `reach` or more from the edge of `cells`, the squared distance to the
/// nearest that equals `target`, or (reach + 1)^2 if that is less. Every inner loop is a plain run
/// of 16-bit minima, which compilers turn into vector instructions.
std::vector<std::int16_t> squared_distances(std::span<const std::uint8_t> cells, Size size,
                                            std::int32_t reach, std::uint8_t target) {
    const auto far = static_cast<std::int16_t>((reach + 1) * (reach + 1));
    const std::size_t wide = size.width;
    const std::size_t width = size.width - 2 * reach;
    const std::size_t height = size.height - 2 * reach;
    std::vector<std::int16_t> start(cells.size());
    std::ranges::transform(cells, start.begin(), [=](std::uint8_t cell) {
        return cell == target ? std::int16_t{0} : far;
    });

    const auto relax = [](std::span<std::int16_t> best, const std::int16_t* from, int away) {
        const auto cost = static_cast<std::int16_t>(away * away);
        for (std::size_t at = 0; at < best.size(); ++at)
            best[at] = std::min(best[at], static_cast<std::int16_t>(from[at] + cost));
    };
    std::vector<std::int16_t> upright(wide * height, far);
    for (std::int32_t dy = -reach; dy <= reach; ++dy)
        relax(upright, &start[(dy + reach) * wide], dy);
    std::vector<std::int16_t> nearest(width * height, far);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::int32_t dx = -reach; dx <= reach; ++dx)
            relax(std::span(nearest).subspan(y * width, width), &upright[y * wide + (dx + reach)],
                  dx);
    }
    return nearest;
}

}  // namespace

std::int32_t Blend::reach() const {
    if (!valid()) return 0;
    return static_cast<std::int32_t>(std::ceil(std::max(depth - spill, spill) + 0.5)) - 1;
}

AreaIndex::AreaIndex(const Board& board, std::vector<Tag> masks, Blend blend, const Job& job)
    : board_(&board), masks_(std::move(masks)), columns_(squares_along(board.area().width)) {
    if (!blend.valid()) blend = {};
    reach_ = blend.reach();
    for (std::int32_t squared = 0; squared <= (reach_ + 1) * (reach_ + 1); ++squared) {
        const double edge = std::sqrt(static_cast<double>(squared)) - 0.5;
        inside_.push_back(static_cast<float>(std::clamp(blend.spill + edge, 0.0, blend.depth)));
        outside_.push_back(static_cast<float>(std::clamp(blend.spill - edge, 0.0, blend.depth)));
    }
    const Rect area = board.area();
    squares_.resize(columns_ * squares_along(area.height));
    job.for_each(squares_along(area.height), [&](std::size_t row) {
        const std::int32_t y = area.y + static_cast<std::int32_t>(row) * square_side;
        for (std::int32_t x = area.x; x < area.right(); x += square_side)
            index_square({x, y, square_side, square_side});
    });
}

void AreaIndex::index_square(Rect square) {
    const Rect around = intersection(with_margin(square, reach_), board_->area());
    for (std::size_t area = 0; area < masks_.size(); ++area) {
        const Mask& mask = (*board_)[masks_[area]];
        std::uint8_t any = 0;
        std::uint8_t all = 1;
        for (std::int32_t y = around.y; y < around.bottom() && any == (any & all); ++y) {
            for (const std::uint8_t cell : std::span(&mask[{around.x, y}], around.width)) {
                any |= cell;
                all &= cell;
            }
        }
        if (any != 0) squares_[square_of(square.origin())].push_back({area, all != 0});
    }
}

std::size_t AreaIndex::square_of(Point cell) const {
    const Point from_corner = cell - board_->area().origin();
    return from_corner.y / square_side * columns_ + from_corner.x / square_side;
}

std::span<const AreaIndex::Presence> AreaIndex::areas_near(Point cell) const {
    if (!board_->area().contains(cell)) return {};
    return squares_[square_of(cell)];
}

std::vector<std::size_t> AreaIndex::areas_at(Point cell) const {
    std::vector<std::size_t> areas;
    for (const Presence near : areas_near(cell)) {
        if ((*board_)[masks_[near.area]][cell] != 0) areas.push_back(near.area);
    }
    return areas;
}

float AreaIndex::influence(std::size_t area, Point cell) const {
    const std::span<const Presence> near = areas_near(cell);
    const auto found = std::ranges::lower_bound(near, area, {}, &Presence::area);
    if (found == near.end() || found->area != area) return 0;
    if (found->full) return inside_.back();

    const Mask& mask = (*board_)[masks_[area]];
    const Rect around = intersection(with_margin({cell.x, cell.y, 1, 1}, reach_), board_->area());
    const std::uint8_t own = mask[cell];
    std::int32_t nearest = (reach_ + 1) * (reach_ + 1);
    for (std::int32_t y = around.y; y < around.bottom(); ++y) {
        const std::int32_t down = (y - cell.y) * (y - cell.y);
        for (std::int32_t x = around.x; x < around.right() && down < nearest; ++x) {
            if (mask[{x, y}] != own)
                nearest = std::min(nearest, down + (x - cell.x) * (x - cell.x));
        }
    }
    return (own != 0 ? inside_ : outside_)[nearest];
}

void AreaIndex::fill(std::size_t area, Rect block, std::span<float> out) const {
    const Rect around = with_margin(block, reach_);
    std::vector<std::uint8_t> cells(around.size().area());
    (*board_)[masks_[area]].read(around, cells);
    const auto to_outside = squared_distances(cells, around.size(), reach_, 0);
    const auto to_inside = squared_distances(cells, around.size(), reach_, 1);
    for (std::size_t at = 0; at < to_inside.size(); ++at)
        out[at] = to_inside[at] == 0 ? inside_[to_outside[at]] : outside_[to_inside[at]];
}

}  // namespace tileloom::rules
