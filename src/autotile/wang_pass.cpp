#include "wang_pass.hpp"

#include "lattice.hpp"
#include "patterns.hpp"

namespace tileloom::detail {
namespace {

/// `terrain` points into rows of 0 and 1 that are `stride` apart.
void gather_row(const std::uint8_t* __restrict terrain, std::ptrdiff_t stride, std::ptrdiff_t width,
                std::uint8_t* __restrict out) {
    const std::uint8_t* above = terrain - stride;
    const std::uint8_t* below = terrain + stride;
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        const auto neighbours = static_cast<std::uint8_t>(
            (above[x - 1] & above[x]) + above[x] * 2 + above[x + 1] * 4 + terrain[x - 1] * 8 +
            terrain[x + 1] * 16 + below[x - 1] * 32 + below[x] * 64 + below[x + 1] * 128);
        out[x] = terrain[x] != 0 ? neighbours : not_terrain;
    }
}

std::uint8_t gather_staggered(const std::uint8_t* terrain, std::ptrdiff_t stride,
                              const Projection& grid, Point cell) {
    if (*terrain == 0) return not_terrain;
    std::uint8_t neighbours = 0;
    for (std::size_t place = 0; place < place_count; ++place) {
        const Point offset = lattice_offset(grid, cell, place_steps[place]);
        if (terrain[offset.y * stride + offset.x] != 0) neighbours |= bit_of(WangKind::blob, place);
    }
    return mask_of(WangKind::blob, neighbours);
}

// `__restrict` lets the tables stay in registers, which stores of bytes would otherwise forbid.
void mark_members(const WangSet& set, std::span<const Tile> row, std::uint8_t* __restrict terrain) {
#pragma GCC unroll 4
    for (const Tile tile : row) *terrain++ = set.is_member(tile) ? 1 : 0;
}

/// Returns how many tiles changed.
std::uint32_t overlay(std::span<const Tile> picked, std::uint32_t kept_bits,
                      Tile* __restrict tiles) {
    std::uint32_t changed = 0;
    for (std::size_t index = 0; index < picked.size(); ++index) {
        const std::uint32_t old = tiles[index].word();
        const std::uint32_t word = picked[index].word();
        const std::uint32_t merged = word != 0 ? word | (old & kept_bits) : old;
        changed += merged != old ? 1 : 0;
        tiles[index] = Tile::from_word(merged);
    }
    return changed;
}

}  // namespace

WangPass::WangPass(TileLayer& layer, const WangSet& set, const AutotileOptions& options)
    : layer_(layer),
      set_(set),
      options_(options),
      apron_(layer.projection().is_staggered() ? 2 : 1) {}

AutotileReport WangPass::run(std::span<const Rect> areas) {
    // A set's own tiles stay members, so only a `match` can be misled by an earlier write.
    if (options_.match) {
        std::vector<Snapshot> snapshots;
        snapshots.reserve(areas.size());
        for (const Rect area : areas) snapshots.push_back(take_snapshot(area));
        for (std::size_t index = 0; index < areas.size(); ++index)
            retile(areas[index], snapshots[index]);
    } else {
        for (const Rect area : areas) retile(area, take_snapshot(area));
    }
    return {changed_, missing_.list()};
}

void WangPass::read(Rect area) {
    const auto count = static_cast<std::size_t>(area.size().area());
    if (tiles_.size() < count) tiles_.resize(count);
    layer_.read(area, std::span(tiles_).first(count));
}

/// 1 for each terrain cell of the area and its apron.
Grid<std::uint8_t> WangPass::mark_terrain(Rect area) {
    const bool outside = layer_.bounds() && options_.outside_is_same;
    Grid<std::uint8_t> terrain({area.width + 2 * apron_, area.height + 2 * apron_},
                               outside ? 1 : 0);
    const Rect inside = grown_within(layer_, area, apron_, apron_);
    const Point start = inside.origin() - area.origin() + Point{apron_, apron_};
    read(inside);
    for (std::int32_t y = 0; y < inside.height; ++y) {
        mark_row(&tiles_[y * inside.width], {inside.x, inside.y + y, inside.width, 1},
                 &terrain[{start.x, start.y + y}]);
    }
    return terrain;
}

void WangPass::mark_row(const Tile* row, Rect cells, std::uint8_t* terrain) const {
    if (!options_.match) {
        mark_members(set_, std::span(row, cells.width), terrain);
        return;
    }
    for (std::int32_t x = 0; x < cells.width; ++x)
        terrain[x] = !row[x].empty() && options_.match(row[x], {cells.x + x, cells.y}) ? 1 : 0;
}

WangPass::Snapshot WangPass::take_snapshot(Rect area) {
    const Grid<std::uint8_t> terrain = mark_terrain(area);
    const std::ptrdiff_t stride = terrain.size().width;
    const Projection& grid = layer_.projection();
    Snapshot snapshot(static_cast<std::size_t>(area.size().area()));
    for (std::int32_t y = 0; y < area.height; ++y) {
        const std::uint8_t* row = &terrain[{apron_, apron_ + y}];
        std::uint8_t* out = &snapshot[y * area.width];
        if (!grid.is_staggered()) {
            gather_row(row, stride, area.width, out);
            continue;
        }
        for (std::int32_t x = 0; x < area.width; ++x)
            out[x] = gather_staggered(row + x, stride, grid, area.origin() + Point{x, y});
    }
    return snapshot;
}

void WangPass::pick_tiles(Rect area, const Snapshot& snapshot) {
    picked_.resize(snapshot.size());
    Tile* picked = picked_.data();
    const Tile* certain = set_.certain_tiles_.data();
#pragma GCC unroll 4
    for (const std::uint8_t neighbours : snapshot) *picked++ = certain[neighbours];
    if (!set_.always_certain_) pick_uncertain_tiles(area, snapshot);
}

/// The terrain cells with several variants, or none.
void WangPass::pick_uncertain_tiles(Rect area, const Snapshot& snapshot) {
    uncertain_.resize(area.width);
    for (std::int32_t y = 0; y < area.height; ++y) {
        const std::uint8_t* neighbours = &snapshot[y * area.width];
        Tile* picked = &picked_[y * area.width];
        std::size_t count = 0;
        for (std::int32_t x = 0; x < area.width; ++x) {
            uncertain_[count] = x;
            count += (picked[x].empty() ? 1 : 0) & (neighbours[x] != not_terrain ? 1 : 0);
        }
        for (const std::int32_t x : std::span(uncertain_).first(count)) {
            const Point cell = area.origin() + Point{x, y};
            const std::uint8_t mask = mask_of(set_.kind(), neighbours[x]);
            if (!set_.has(mask)) missing_.add(set_, mask, cell);
            picked[x] = set_.pick(mask, cell, options_.seed);
        }
    }
}

void WangPass::retile(Rect area, const Snapshot& snapshot) {
    pick_tiles(area, snapshot);
    read(area);
    const std::uint32_t changed = overlay(picked_, set_.kept_bits_, tiles_.data());
    changed_ += changed;
    if (changed > 0) static_cast<void>(layer_.write(area, std::span(tiles_).first(picked_.size())));
}

}  // namespace tileloom::detail
