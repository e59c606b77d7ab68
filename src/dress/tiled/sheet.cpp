#include "tiled/sheet.hpp"

#include <algorithm>
#include <array>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {

namespace {

/// Up to here, comparing 64 tiles with each symbol beats looking each tile up.
constexpr std::size_t most_compared_symbols = 8;

/// A bit for each of 64 tiles. The first loop vectorises.
std::uint64_t where_equal(const Tile* tiles, Tile sought) {
    std::array<std::uint8_t, BitPlane::word_cells> is_equal;
    for (std::size_t at = 0; at < is_equal.size(); ++at) is_equal[at] = tiles[at] == sought ? 1 : 0;
    static_assert(std::endian::native == std::endian::little);
    // The product gathers the lowest bit of each byte in its top byte.
    constexpr std::uint64_t gatherer = 0x0102040810204080;
    std::uint64_t bits = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(is_equal))
        bits = bits >> 8 | (eight * gatherer & 0xff00000000000000);
    return bits;
}

}  // namespace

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

void Sheet::expect(Symbol symbol, std::uint64_t cells) {
    if (symbol == Alphabet::unnamed) return;
    if (counts_[symbol] == 0) {
        planes_[symbol].reset(window_);
        words_[symbol] = planes_[symbol].row(window_.y).data();
    }
    counts_[symbol] += cells;
}

void Sheet::sort_word(std::size_t word, std::span<const Tile> tiles) {
    const auto add = [&](Symbol symbol, std::uint64_t bits) {
        if (symbol == Alphabet::unnamed || bits == 0) return;
        expect(symbol, static_cast<std::uint64_t>(std::popcount(bits)));
        words_[symbol][word] |= bits;
    };
    if (tiles.size() < BitPlane::word_cells) {
        for (std::size_t at = 0; at < tiles.size(); ++at)
            add(alphabet_->find(tiles[at]), std::uint64_t{1} << at);
    } else if (alphabet_->size() <= most_compared_symbols) {
        for (Symbol symbol = 1; symbol < alphabet_->size(); ++symbol)
            add(symbol, where_equal(tiles.data(), alphabet_->tile_of(symbol)));
    } else {
        // One tile often fills most of a word.
        const std::uint64_t like_first = where_equal(tiles.data(), tiles[0]);
        add(alphabet_->find(tiles[0]), like_first);
        for_each_bit(~like_first,
                     [&](int at) { add(alphabet_->find(tiles[at]), std::uint64_t{1} << at); });
    }
}

void Sheet::sort_row(std::int32_t y, const Tile* row) {
    std::size_t word = static_cast<std::size_t>(y - window_.y) * BitPlane::stride_of(window_);
    for (std::int32_t x = 0; x < window_.width; x += BitPlane::word_cells)
        sort_word(word++, {row + x, row + std::min(x + BitPlane::word_cells, window_.width)});
}

void Sheet::sort_into_planes(Border border) {
    if (holds(map_, window_)) border = Border::empty;
    if (std::exchange(sorted_for_, border) == border) return;
    tiles();
    planes_.resize(alphabet_->size());
    words_.resize(alphabet_->size());
    counts_.assign(alphabet_->size(), 0);
    bordered_row_.resize(static_cast<std::size_t>(window_.width));
    for (std::int32_t y = window_.y; y < window_.bottom(); ++y) {
        if (border == Border::empty) {
            sort_row(y, &tiles_[index_of({window_.x, y})]);
            continue;
        }
        const std::int32_t shown_y = shown_at({0, y}).y;
        for (std::int32_t x = 0; x < window_.width; ++x) {
            Point shown{window_.x + x, shown_y};
            if (shown.x < 0 || shown.x >= map_.width) shown = shown_at(shown);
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
