#include "wang_pass.hpp"

#include <algorithm>

#include "lattice.hpp"
#include "patterns.hpp"

namespace tileloom::detail {
namespace {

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

template <typename Index, typename Value>
void look_up_each(std::span<const Index> indices, const Value* table, Value* out) {
#pragma GCC unroll 8
    for (const Index index : indices) *out++ = table[index];
}

}  // namespace

void gather_neighbours(const std::uint8_t* __restrict terrain, std::ptrdiff_t stride,
                       std::ptrdiff_t width, std::uint8_t* __restrict out) {
    const std::uint8_t* above = terrain - stride;
    const std::uint8_t* below = terrain + stride;
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        using enum Neighbour::Bit;
        const auto neighbours = static_cast<std::uint8_t>(
            (above[x - 1] & above[x] & top_left) | (above[x] & top) | (above[x + 1] & top_right) |
            (terrain[x - 1] & left) | (terrain[x + 1] & right) | (below[x - 1] & bottom_left) |
            (below[x] & bottom) | (below[x + 1] & bottom_right));
        out[x] = terrain[x] != 0 ? neighbours : not_terrain;
    }
}

WangPass::WangPass(TileLayer& layer, const WangSet& set, const AutotileOptions& options)
    : layer_(layer),
      set_(set),
      tables_(WangTables::of(set)),
      options_(options),
      apron_(layer.projection().is_staggered() ? 2 : 1) {}

AutotileReport WangPass::run(std::span<const Rect> areas) {
    // A set's own tiles stay members, so only a `match` can be misled by an earlier write.
    if (options_.match) {
        const auto snapshots = mapped(areas, [&](Rect area) { return take_snapshot(area); });
        for (std::size_t index = 0; index < areas.size(); ++index)
            retile(areas[index], snapshots[index]);
    } else {
        for (const Rect area : areas) retile(area, take_snapshot(area));
    }
    return {changed_, missing_.list()};
}

/// Marks the terrain in `area` and in the apron around it.
Grid<std::uint8_t> WangPass::mark_terrain(Rect area) {
    const bool outside = layer_.bounds() && options_.outside_is_same;
    Grid<std::uint8_t> terrain({area.width + 2 * apron_, area.height + 2 * apron_},
                               outside ? UINT8_MAX : 0);
    const Rect inside = grown_within(layer_, area, apron_, apron_);
    const Point start = inside.origin() - area.origin() + Point{apron_, apron_};
    const Marks marks{&terrain[start], terrain.size().width};
    if (options_.match) {
        mark_matches(inside, marks);
    } else {
        mark_members(inside, marks);
    }
    return terrain;
}

/// Reads the tiles in their chunks, without a copy.
void WangPass::mark_members(Rect cells, Marks marks) {
    const Point first = layer_.chunk_of(cells.origin());
    const Point last = layer_.chunk_of(cells.origin() + Point{cells.width - 1, cells.height - 1});
    for (Point step; step.y <= last.y - first.y; ++step.y) {
        for (step.x = 0; step.x <= last.x - first.x; ++step.x) {
            const Chunk* chunk = layer_.find_chunk(first + step);
            const Rect part =
                intersection(cells, chunk ? chunk->area : layer_.chunk_area(first + step));
            const Marks out = marks.from(part.origin() - cells.origin());
            if (!chunk) {
                for (std::int32_t y = 0; y < part.height; ++y)
                    std::fill_n(out.row(y), part.width, 0);
            } else if (part.width == chunk->area.width) {
                mark_whole_rows(*chunk, part, out);
            } else {
                mark_part(*chunk, part, out);
            }
        }
    }
}

/// Goes column by column, since most parts are the border column of a neighbouring chunk.
void WangPass::mark_part(const Chunk& chunk, Rect part, Marks marks) const {
    const Tile* tiles = &chunk.tiles[chunk.index_of(part.origin())];
    const std::ptrdiff_t pitch = chunk.area.width;
    for (std::int32_t x = 0; x < part.width; ++x) {
        for (std::int32_t y = 0; y < part.height; ++y)
            marks.row(y)[x] = tables_.members[tables_.member_index(tiles[y * pitch + x])];
    }
}

/// Uses two loops, so that all but the look-up vectorises.
void WangPass::mark_whole_rows(const Chunk& chunk, Rect part, Marks marks) {
    const std::span tiles(&chunk.tiles[chunk.index_of(part.origin())], part.size().area());
    if (member_indices_.size() < tiles.size()) member_indices_.resize(tiles.size());
    std::ranges::transform(tiles, member_indices_.begin(),
                           [&](Tile tile) { return tables_.member_index(tile); });
    for (std::int32_t y = 0; y < part.height; ++y) {
        look_up_each(
            std::span<const std::int32_t>(member_indices_).subspan(y * part.width, part.width),
            tables_.members.data(), marks.row(y));
    }
}

void WangPass::mark_matches(Rect cells, Marks marks) const {
    Grid<Tile> tiles(cells.size());
    layer_.read(cells, tiles.cells());
    for (Point offset; offset.y < cells.height; ++offset.y) {
        for (offset.x = 0; offset.x < cells.width; ++offset.x) {
            const Tile tile = tiles[offset];
            const bool matches = !tile.empty() && options_.match(tile, cells.origin() + offset);
            marks.row(offset.y)[offset.x] = matches ? UINT8_MAX : 0;
        }
    }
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
            gather_neighbours(row, stride, area.width, out);
            continue;
        }
        for (std::int32_t x = 0; x < area.width; ++x)
            out[x] = gather_staggered(row + x, stride, grid, area.origin() + Point{x, y});
    }
    return snapshot;
}

void WangPass::pick_variants(Rect area, const Snapshot& snapshot) {
    column_factors_.resize(area.width);
    for (std::int32_t x = 0; x < area.width; ++x)
        column_factors_[x] = column_factor(options_.seed, area.x + x);
    const Variants* variants = tables_.variants.data();
    const std::uint16_t* variants_at = tables_.variants_at.data();
    const std::uint8_t* neighbours = snapshot.data();
    Tile* picked = picked_.data();
    for (std::int32_t y = 0; y < area.height; ++y) {
        const std::uint32_t row = row_factor(options_.seed, area.y + y);
#pragma GCC unroll 4
        for (const std::uint32_t column : column_factors_)
            *picked++ = variants[variants_at[*neighbours++]].pick(column * row);
    }
}

void WangPass::note_missing(Rect area, const Snapshot& snapshot) {
    const std::uint8_t* neighbours = snapshot.data();
    for (Point offset; offset.y < area.height; ++offset.y) {
        for (offset.x = 0; offset.x < area.width; ++offset.x, ++neighbours) {
            if (tables_.lacking[*neighbours])
                missing_.add(set_, mask_of(tables_.settings.kind, *neighbours),
                             area.origin() + offset);
        }
    }
}

void WangPass::retile(Rect area, const Snapshot& snapshot) {
    picked_.resize(snapshot.size());
    if (tables_.has_choice) {
        pick_variants(area, snapshot);
    } else {
        look_up_each(std::span(snapshot), tables_.only_tiles.data(), picked_.data());
    }
    if (tables_.lacking.any()) note_missing(area, snapshot);
    changed_ += layer_.replace(area, picked_, tables_.kept_bits);
}

}  // namespace tileloom::detail
