#include <tileloom/autotile/autotile.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "lattice.hpp"
#include "missing_cases.hpp"
#include "patterns.hpp"

namespace tileloom {
namespace {

Status check_dual(const TileLayer& data, const TileLayer& display, const WangSet& set) {
    if (&data == &display)
        return Error(ErrorCode::invalid_input, "a dual grid needs two different layers");
    if (set.kind() != WangKind::corner)
        return Error(ErrorCode::invalid_input, "a dual grid needs a corner set");
    for (const TileLayer* layer : {&data, &display}) {
        if (!layer->projection().is_staggered()) continue;
        return Error(
            ErrorCode::invalid_input,
            "a " + std::string(name_of(layer->projection().kind)) + " map cannot have a dual grid");
    }
    return set.check(display.tilesets());
}

class DualPass {
public:
    DualPass(const TileLayer& data, TileLayer& display, const WangSet& set,
             const AutotileOptions& options)
        : data_(data), display_(display), set_(set), options_(options) {}

    void draw(Rect area) {
        tiles_.resize(static_cast<std::size_t>(area.size().area()));
        display_.read(area, tiles_);
        auto stored = tiles_.begin();
        for (Point offset; offset.y < area.height; ++offset.y) {
            for (offset.x = 0; offset.x < area.width; ++offset.x) {
                const Tile tile = tile_for(area.origin() + offset);
                changed_ += std::exchange(*stored++, tile) != tile ? 1 : 0;
            }
        }
        static_cast<void>(display_.write(area, tiles_));
    }

    AutotileReport report() const { return {changed_, missing_.list()}; }

private:
    /// The data cell under that corner of a display cell.
    std::optional<Point> data_cell(Point cell, std::size_t place) const {
        const Point step = detail::place_steps[place];
        Point offset{std::min(step.x, 0), std::min(step.y, 0)};
        if (const auto& bounds = data_.bounds(); bounds && options_.outside_is_same) {
            // Along the border, the row or column inside stands for the one outside.
            if (cell.x == bounds->x) offset.x = 0;
            if (cell.y == bounds->y) offset.y = 0;
            if (cell.x == bounds->right()) offset.x = -1;
            if (cell.y == bounds->bottom()) offset.y = -1;
        }
        return detail::offset_within(data_, cell, offset);
    }

    Tile tile_for(Point cell) {
        std::uint8_t mask = 0;
        bool has_data = false;
        for (const std::size_t place : detail::places_of(WangKind::corner)) {
            const std::optional<Point> source = data_cell(cell, place);
            const Tile tile = source ? data_.tile_at(*source) : Tile{};
            if (tile.empty()) continue;
            has_data = true;
            if (options_.match ? options_.match(tile, *source) : set_.is_member(tile))
                mask |= detail::bit_of(WangKind::corner, place);
        }
        // A terrain that lies on top of others has nothing to draw where it is absent.
        if (!has_data || (mask == 0 && !set_.has(mask))) return {};
        if (!set_.has(mask)) missing_.add(set_, mask, cell);
        return set_.pick(mask, cell, options_.seed);
    }

    const TileLayer& data_;
    TileLayer& display_;
    const WangSet& set_;
    const AutotileOptions& options_;
    std::uint64_t changed_ = 0;
    detail::MissingCases missing_;
    std::vector<Tile> tiles_;
};

/// The row and column of each display chunk that lies over data, or holds tiles that may be stale.
std::set<std::pair<std::int32_t, std::int32_t>> chunks_to_draw(const TileLayer& data,
                                                               const TileLayer& display) {
    std::set<std::pair<std::int32_t, std::int32_t>> found;
    for (const Chunk* chunk : display.chunks()) found.emplace(chunk->position.y, chunk->position.x);
    for (const Chunk* chunk : data.chunks()) {
        const Rect over = detail::grown_within(display, chunk->area, 0, 1);
        if (over.empty()) continue;
        const Point first = display.chunk_of(over.origin());
        const Point last = display.chunk_of(over.origin() + Point{over.width - 1, over.height - 1});
        for (Point offset; offset.y <= last.y - first.y; ++offset.y) {
            for (offset.x = 0; offset.x <= last.x - first.x; ++offset.x)
                found.emplace(first.y + offset.y, first.x + offset.x);
        }
    }
    return found;
}

}  // namespace

Result<AutotileReport> autotile_dual(const TileLayer& data, TileLayer& display, const WangSet& set,
                                     const AutotileOptions& options) {
    if (const Status usable = check_dual(data, display, set); !usable) return usable.error();
    DualPass pass(data, display, set, options);
    for (const auto& [y, x] : chunks_to_draw(data, display)) pass.draw(display.chunk_area({x, y}));
    return pass.report();
}

Result<AutotileReport> refresh_dual_cell(const TileLayer& data, TileLayer& display, Point cell,
                                         const WangSet& set, const AutotileOptions& options) {
    if (const Status usable = check_dual(data, display, set); !usable) return usable.error();
    DualPass pass(data, display, set, options);
    pass.draw(detail::grown_within(display, Rect::at(cell, {1, 1}), 0, 1));
    return pass.report();
}

}  // namespace tileloom
