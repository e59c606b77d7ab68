#include <tileloom/rules/themes.hpp>

#include <algorithm>
#include <cmath>

#include "board/bands.hpp"
#include "board/weights.hpp"

namespace tileloom::rules {
namespace {

/// One pass of a distance transform. For each value at least `reach` strides from both ends, gives
/// the least of the nearby values plus their squared distance in strides. The loops vectorise.
template <typename T>
std::vector<T> least_along(const std::vector<T>& values, std::size_t stride, std::int32_t reach) {
    const T* middle = values.data() + stride * reach;
    std::vector<T> least(middle, middle + (values.size() - 2 * stride * reach));
    const std::span<T> out = least;
    for (std::int32_t away = 1; away <= reach; ++away) {
        const T* before = middle - stride * away;
        const T* after = middle + stride * away;
        const auto cost = static_cast<T>(away * away);
        for (std::size_t at = 0; at < out.size(); ++at) {
            const T nearer = std::min(before[at], after[at]);
            out[at] = std::min(out[at], static_cast<T>(nearer + cost));
        }
    }
    return least;
}

/// For each cell at least `reach` from the edge, the squared distance to the nearest cell that
/// equals `target`, capped at (reach + 1)^2. Rows still start `width` apart.
template <typename T>
std::vector<T> squared_distances(std::span<const std::uint8_t> cells, std::size_t width,
                                 std::int32_t reach, std::uint8_t target) {
    const auto far = static_cast<T>((reach + 1) * (reach + 1));
    std::vector<T> start(cells.size());
    std::ranges::transform(cells, start.begin(),
                           [=](std::uint8_t cell) { return cell == target ? T{0} : far; });
    return least_along(least_along(start, width, reach), 1, reach);
}

/// `T` must hold (reach + 1)^2 + reach^2.
template <typename T>
void fill_influence(const Mask& mask, Rect block, std::int32_t reach, const float* at_edge,
                    std::span<float> out) {
    const Rect around = grown(block, reach);
    std::vector<std::uint8_t> cells(around.size().area());
    mask.read(around, cells);
    const std::size_t stride = around.width;
    const auto to_outside = squared_distances<T>(cells, stride, reach, 0);
    const auto to_inside = squared_distances<T>(cells, stride, reach, 1);
    float* next = out.data();
    for (std::size_t row = 0; row < stride * block.height; row += stride) {
        for (std::size_t at = row; at < row + block.width; ++at)
            *next++ = at_edge[std::ptrdiff_t{to_outside[at]} - to_inside[at]];
    }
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
    const std::int32_t far = (reach_ + 1) * (reach_ + 1);
    for (std::int32_t squared = -far; squared <= far; ++squared) {
        const double edge = std::sqrt(std::fabs(squared)) - 0.5;
        const double influence = blend.spill + (squared < 0 ? -edge : edge);
        influences_.push_back(static_cast<float>(std::clamp(influence, 0.0, blend.depth)));
    }
    const Rect area = board.area();
    squares_.resize(columns_ * squares_along(area.height));
    for_each_block(area, {square_side, square_side}, job, [&](Rect square) {
        index_square(square);
        return 0U;
    });
}

std::size_t AreaIndex::squares_along(std::int32_t cells) {
    return static_cast<std::size_t>((cells - 1) / square_side) + 1;
}

void AreaIndex::index_square(Rect square) {
    const Rect around = intersection(grown(square, reach_), board_->area());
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
    if (found->full) return influences_.back();

    const Mask& mask = (*board_)[masks_[area]];
    const Rect around = intersection(grown({cell.x, cell.y, 1, 1}, reach_), board_->area());
    const std::uint8_t own = mask[cell];
    std::int32_t nearest = (reach_ + 1) * (reach_ + 1);
    for (std::int32_t y = around.y; y < around.bottom(); ++y) {
        const std::int32_t down = (y - cell.y) * (y - cell.y);
        for (std::int32_t x = around.x; x < around.right() && down < nearest; ++x) {
            if (mask[{x, y}] != own)
                nearest = std::min(nearest, down + (x - cell.x) * (x - cell.x));
        }
    }
    return influences_[influences_.size() / 2 + (own != 0 ? nearest : -nearest)];
}

std::optional<std::size_t> AreaIndex::draw(Point cell, std::uint64_t seed) const {
    const std::span<const Presence> near = areas_near(cell);
    const auto holds = [&](Presence one) { return (*board_)[masks_[one.area]][cell] != 0; };
    if (std::ranges::none_of(near, holds)) return {};
    if (near.size() == 1) return near.front().area;
    std::vector<float> weights(near.size());
    for (std::size_t at = 0; at < near.size(); ++at) weights[at] = influence(near[at].area, cell);
    return near[draw_by_weight(weights, seed).value_or(0)].area;
}

void AreaIndex::fill(std::size_t area, Rect block, std::span<float> out) const {
    if (block.empty()) return;
    const auto fill = reach_ <= 10 ? fill_influence<std::uint8_t> : fill_influence<std::int16_t>;
    fill((*board_)[masks_[area]], block, reach_, &influences_[influences_.size() / 2], out);
}

}  // namespace tileloom::rules
