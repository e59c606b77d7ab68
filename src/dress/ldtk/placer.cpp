#include <tileloom/dress/ldtk/placer.hpp>

#include <algorithm>
#include <cstdlib>

#include <tileloom/core/reading_order.hpp>

#include "ldtk/areas.hpp"

namespace tileloom::dressing::ldtk {

Placer::Placer(const AutoLayer& layer, const PlaneLayout& layout)
    : layer_(&layer), layout_(&layout), matcher_(layer), tiles_(layout.planes.size()) {}

void Placer::place(const RuleInput& input, Rect area) {
    for (const std::uint32_t plane : used_) tiles_[plane].clear();
    used_.clear();
    area_ = area;
    level_ = Rect::at({}, input.cells);
    matcher_.match(input, swept(area, mirrored_area(layout_->influence, 3)));
    for (const Band& band : layout_->bands) {
        if (band.is_stacked) {
            stack(band);
        } else {
            overlap(band, input);
        }
    }
}

inline void Placer::put(std::uint32_t plane, Point cell, const Piece& piece, std::size_t rule) {
    if (piece.step != Point() && !level_.contains(cell)) ++plane;
    std::vector<PlacedTile>& tiles = tiles_[plane];
    if (tiles.empty()) used_.push_back(plane);
    tiles.emplace_back() = {cell, piece.tile, static_cast<std::uint16_t>(rule),
                            static_cast<std::int8_t>(piece.step.x),
                            static_cast<std::int8_t>(piece.step.y)};
}

void Placer::stack(const Band& band) {
    const Rect area = area_;
    const auto width = static_cast<std::uint32_t>(area.width);
    const auto height = static_cast<std::uint32_t>(area.height);
    heights_.assign(area.size().area(), 0);
    const std::span<std::uint16_t> heights = heights_;
    const std::span<const std::uint32_t> planes = band.planes;
    for (std::size_t rule = band.bottom_rule + 1; rule-- > band.top_rule;) {
        const std::span<const std::vector<Piece>> pieces = layout_->pieces[rule];
        for (const Match& match : matcher_.matches_of(rule)) {
            for (const Piece& piece : pieces[4 * match.choice + match.flips]) {
                const Point cell = match.cell + piece.step;
                const std::uint32_t x = detail::steps_between(area.x, cell.x);
                const std::uint32_t y = detail::steps_between(area.y, cell.y);
                if (x < width && y < height)
                    put(planes[heights[y * width + x]++], cell, piece, rule);
            }
        }
    }
}

void Placer::overlap(const Band& band, const RuleInput& input) {
    const std::size_t rule = band.top_rule;
    const std::int32_t grid = layer_->grid;
    loose_.clear();
    for (const Match& match : matcher_.matches_of(rule)) {
        const Point jitter = jitter_of(layer_->rules[rule], match, input);
        for (const Piece& piece : layout_->pieces[rule][4 * match.choice + match.flips]) {
            LooseTile tile{
                match.cell, match.cell + piece.step, piece.footing.offset + jitter,
                piece.footing.corner + jitter + Point{piece.step.x * grid, piece.step.y * grid}};
            if (band.overlap_heights > 0) {
                raise(tile, band);
                loose_.push_back(tile);
            }
            if (!area_.contains(tile.cell)) continue;
            const auto offset =
                std::ranges::lower_bound(band.offsets, tile.offset, is_drawn_before);
            put(band.planes[tile.height * band.offsets.size() + (offset - band.offsets.begin())],
                tile.cell, piece, rule);
        }
    }
}

/// Lifts it over the earlier tiles that it overlaps, and over any that would share its place.
void Placer::raise(LooseTile& tile, const Band& band) const {
    const std::int32_t reach = band.overlap_reach;
    const std::int32_t side = layer_->tile_side;
    for (std::int32_t up = 0; up <= reach; ++up) {
        const Point first = tile.matched_at - Point{reach, up};
        for (auto earlier =
                 std::ranges::lower_bound(loose_, first, ReadingOrder(), &LooseTile::matched_at);
             earlier != loose_.end() && earlier->matched_at.y == first.y &&
             earlier->matched_at.x <= tile.matched_at.x + reach;
             ++earlier) {
            const Point cells = earlier->matched_at - tile.matched_at;
            const Point apart = earlier->corner - tile.corner +
                                Point{cells.x * layer_->grid, cells.y * layer_->grid};
            if (std::abs(apart.x) >= side || std::abs(apart.y) >= side) continue;
            tile.overlaps =
                std::max(tile.overlaps, std::min(earlier->overlaps + 1, band.overlap_heights));
            if (earlier->cell == tile.cell && earlier->offset == tile.offset)
                tile.height = std::max(tile.height, earlier->height + 1);
        }
    }
    tile.height = std::max(tile.height, tile.overlaps);
}

void Placer::count_matches(std::span<std::uint64_t> counts) const {
    for (std::size_t rule = 0; rule < layer_->rules.size(); ++rule) {
        Point last{-1, -1};
        std::uint64_t count = 0;
        for (const Match& match : matcher_.matches_of(rule))
            count += std::exchange(last, match.cell) != match.cell && area_.contains(last) ? 1 : 0;
        counts[rule] += count;
    }
}

Rect Placer::cells_depending_on(const RuleInput& input, Rect edited) const {
    const Rect matching =
        intersection(matcher_.cells_reading(input, edited), Rect::at({}, input.cells));
    return swept(matching, layout_->influence);
}

}  // namespace tileloom::dressing::ldtk
