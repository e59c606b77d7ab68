#include "tiled/sheet.hpp"

#include <algorithm>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {

void Sheet::open(const TileLayer* source, Rect window, Rect map, const Alphabet& alphabet) {
    source_ = source;
    alphabet_ = &alphabet;
    window_ = window;
    map_ = map;
    is_loaded_ = is_changed_ = false;
    sorted_for_.reset();
}

std::span<const Tile> Sheet::tiles() {
    if (std::exchange(is_loaded_, true)) return tiles_;
    tiles_.resize(static_cast<std::size_t>(window_.size().area()));
    if (source_) {
        source_->read(window_, tiles_);
    } else {
        std::ranges::fill(tiles_, Tile{});
    }
    return tiles_;
}

std::span<Tile> Sheet::change_tiles() {
    tiles();
    is_changed_ = true;
    sorted_for_.reset();
    return tiles_;
}

Point Sheet::shown_at(Point cell) const {
    if (sorted_for_ == Border::wrap) return wrapped(cell, map_.size());
    return {std::clamp(cell.x, 0, map_.width - 1), std::clamp(cell.y, 0, map_.height - 1)};
}

void Sheet::expect(Symbol symbol) {
    if (symbol != Alphabet::unnamed && counts_[symbol]++ == 0) planes_[symbol].reset(window_);
}

void Sheet::sort_row(std::int32_t y, const Tile* row) {
    for (std::int32_t x = 0; x < window_.width; ++x) {
        const Symbol symbol = alphabet_->find(row[x]);
        if (symbol == Alphabet::unnamed) continue;
        expect(symbol);
        planes_[symbol].set({window_.x + x, y});
    }
}

void Sheet::sort_into_planes(Border border) {
    if (holds(map_, window_)) border = Border::empty;
    if (std::exchange(sorted_for_, border) == border) return;
    tiles();
    planes_.resize(alphabet_->size());
    counts_.assign(alphabet_->size(), 0);
    bordered_row_.resize(static_cast<std::size_t>(window_.width));
    for (std::int32_t y = window_.y; y < window_.bottom(); ++y) {
        if (border == Border::empty) {
            sort_row(y, &tiles_[index_of({window_.x, y})]);
            continue;
        }
        for (std::int32_t x = 0; x < window_.width; ++x) {
            const Point shown = shown_at({window_.x + x, y});
            bordered_row_[x] = window_.contains(shown) ? tiles_[index_of(shown)] : Tile{};
        }
        sort_row(y, bordered_row_.data());
    }
}

void Sheet::move_bit(Point cell, Symbol from, Symbol to) {
    const auto column = static_cast<std::uint32_t>(cell.x - window_.x);
    const std::uint64_t bit = std::uint64_t{1} << column % BitPlane::word_cells;
    if (from != Alphabet::unnamed) planes_[from].row(cell.y)[column / BitPlane::word_cells] &= ~bit;
    expect(to);
    if (to != Alphabet::unnamed) planes_[to].set(cell);
}

void Sheet::draw_live(Point cell, Tile tile, Symbol symbol) {
    is_changed_ = true;
    const Symbol old = alphabet_->find(std::exchange(tiles_[index_of(cell)], tile));
    if (old == symbol) return;
    if (sorted_for_ == Border::empty) {
        move_bit(cell, old, symbol);
    } else if (sorted_for_ == Border::overflow) {
        const auto copies = [](std::int32_t at, std::int32_t side) {
            constexpr std::int32_t far = 1 << 24;
            return std::pair(at == 0 ? -far : at,
                             1 + (at == 0 ? far : 0) + (at == side - 1 ? far : 0));
        };
        const auto [x, width] = copies(cell.x, map_.width);
        const auto [y, height] = copies(cell.y, map_.height);
        for (const Point copy : CellsIn(intersection({x, y, width, height}, window_)))
            move_bit(copy, old, symbol);
    } else {
        const Point first = window_.origin() + wrapped(cell - window_.origin(), map_.size());
        for (Point copy = first; copy.y < window_.bottom(); copy.y += map_.height) {
            for (copy.x = first.x; copy.x < window_.right(); copy.x += map_.width)
                move_bit(copy, old, symbol);
        }
    }
}

}  // namespace tileloom::dressing::automap
