#include <tileloom/autotile/autotile.hpp>

#include <array>
#include <span>
#include <utility>

#include <tileloom/core/grid.hpp>

#include "lattice.hpp"
#include "missing_cases.hpp"
#include "patterns.hpp"

namespace tileloom {
namespace {

constexpr std::uint32_t orientation_bits =
    Tile::pack(0, 0, {true, true, true, true})->word() ^ Tile::pack(0)->word();

/// Up to this many cells are retiled in one write, wherever chunks end.
constexpr std::int64_t small_area = 64;

/// Which cells of an area, and of an apron around it, were terrain before any of them changed.
struct Snapshot {
    Rect area;
    Grid<std::uint8_t> terrain;
};

/// Retiles areas that do not overlap. The layer must have every tile of the set.
class Pass {
public:
    Pass(TileLayer& layer, const WangSet& set, const AutotileOptions& options)
        : layer_(layer),
          set_(set),
          options_(options),
          apron_(layer.projection().is_staggered() ? 2 : 1) {}

    AutotileReport run(std::span<const Rect> areas) {
        // A set's own tiles stay members, so only a `match` can be misled by an earlier write.
        if (options_.match) {
            std::vector<Snapshot> snapshots;
            snapshots.reserve(areas.size());
            for (const Rect area : areas) snapshots.push_back(take_snapshot(area));
            for (const Snapshot& snapshot : snapshots) retile(snapshot);
        } else {
            for (const Rect area : areas) retile(take_snapshot(area));
        }
        return {changed_, missing_.list()};
    }

private:
    void read(Rect area) {
        tiles_.resize(static_cast<std::size_t>(area.size().area()));
        layer_.read(area, tiles_);
    }

    std::span<Tile> tile_row(Rect area, std::int32_t y) {
        return std::span(tiles_).subspan(static_cast<std::size_t>(y) * area.width, area.width);
    }

    Snapshot take_snapshot(Rect area) {
        const bool outside = layer_.bounds() && options_.outside_is_same;
        Grid<std::uint8_t> terrain({area.width + 2 * apron_, area.height + 2 * apron_},
                                   outside ? 1 : 0);
        const Rect inside = detail::grown_within(layer_, area, apron_, apron_);
        const Point start = inside.origin() - area.origin() + Point{apron_, apron_};
        read(inside);
        for (std::int32_t y = 0; y < inside.height; ++y) {
            mark_terrain(tile_row(inside, y), {inside.x, inside.y + y},
                         &terrain[{start.x, start.y + y}]);
        }
        return {area, std::move(terrain)};
    }

    void mark_terrain(std::span<const Tile> row, Point first, std::uint8_t* __restrict terrain) {
        if (!options_.match) {
            for (const Tile tile : row) *terrain++ = set_.is_member(tile) ? 1 : 0;
            return;
        }
        for (std::int32_t x = 0; std::cmp_less(x, row.size()); ++x)
            terrain[x] = !row[x].empty() && options_.match(row[x], {first.x + x, first.y}) ? 1 : 0;
    }

    void retile(const Snapshot& snapshot) {
        const Rect area = snapshot.area;
        const std::uint64_t changed_before = changed_;
        read(area);
        neighbours_.resize(area.width);
        columns_.resize(area.width);
        for (std::int32_t y = 0; y < area.height; ++y) {
            const Point first{area.x, area.y + y};
            const std::uint8_t* terrain = &snapshot.terrain[{apron_, apron_ + y}];
            if (layer_.projection().is_staggered()) {
                find_staggered_neighbours(terrain, snapshot.terrain.size().width, first);
            } else {
                find_neighbours(terrain, snapshot.terrain.size().width);
            }
            retile_row(tile_row(area, y), terrain_columns(terrain), first);
        }
        if (changed_ != changed_before) static_cast<void>(layer_.write(area, tiles_));
    }

    void find_neighbours(const std::uint8_t* terrain, std::ptrdiff_t stride) {
        const std::uint8_t* above = terrain - stride;
        const std::uint8_t* below = terrain + stride;
        std::uint8_t* __restrict out = neighbours_.data();
        const std::ptrdiff_t width = std::ssize(neighbours_);
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            out[x] = static_cast<std::uint8_t>(
                above[x - 1] + above[x] * 2 + above[x + 1] * 4 + terrain[x - 1] * 8 +
                terrain[x + 1] * 16 + below[x - 1] * 32 + below[x] * 64 + below[x + 1] * 128);
        }
    }

    void find_staggered_neighbours(const std::uint8_t* terrain, std::ptrdiff_t stride,
                                   Point first) {
        for (std::int32_t x = 0; std::cmp_less(x, neighbours_.size()); ++x) {
            neighbours_[x] = 0;
            for (std::size_t place = 0; place < detail::place_count; ++place) {
                const Point offset = detail::lattice_offset(
                    layer_.projection(), {first.x + x, first.y}, detail::place_steps[place]);
                if (terrain[offset.y * stride + offset.x + x] != 0)
                    neighbours_[x] |= detail::bit_of(WangKind::blob, place);
            }
        }
    }

    /// Listing them first spares the loop over them a branch that ragged terrain would defeat.
    std::span<const std::int32_t> terrain_columns(const std::uint8_t* terrain) {
        std::size_t count = 0;
        for (std::int32_t x = 0; std::cmp_less(x, columns_.size()); ++x) {
            columns_[count] = x;
            count += terrain[x];
        }
        return std::span(columns_).first(count);
    }

    void retile_row(std::span<Tile> row, std::span<const std::int32_t> columns, Point first) {
        const WangKind kind = set_.kind();
        const std::uint32_t kept_bits = set_.keeps_flips() ? orientation_bits : 0;
        std::uint64_t changed = 0;
        for (const std::int32_t x : columns) {
            const Point cell{first.x + x, first.y};
            const std::uint8_t mask = mask_of(kind, neighbours_[x]);
            const Tile picked = set_.pick(mask, cell, options_.seed);
            if (!set_.has(mask)) missing_.add(set_, mask, cell);
            if (picked.empty()) continue;
            const Tile tile = Tile::from_word(picked.word() | (row[x].word() & kept_bits));
            changed += tile != row[x] ? 1 : 0;
            row[x] = tile;
        }
        changed_ += changed;
    }

    TileLayer& layer_;
    const WangSet& set_;
    const AutotileOptions& options_;
    std::int32_t apron_;
    std::uint64_t changed_ = 0;
    detail::MissingCases missing_;
    std::vector<Tile> tiles_;
    std::vector<std::uint8_t> neighbours_;  ///< Of each cell of a row, in blob order.
    std::vector<std::int32_t> columns_;
};

Result<AutotileReport> run_pass(TileLayer& layer, std::span<const Rect> areas, const WangSet& set,
                                const AutotileOptions& options) {
    if (const Status grid = detail::check_four_sided(layer.projection()); !grid)
        return grid.error();
    if (const Status known = set.check(layer.tilesets()); !known) return known.error();
    return Pass(layer, set, options).run(areas);
}

}  // namespace

Result<AutotileReport> autotile(TileLayer& layer, const WangSet& set,
                                const AutotileOptions& options) {
    const std::vector<const Chunk*> chunks = layer.chunks();
    std::vector<Rect> areas;
    areas.reserve(chunks.size());
    for (const Chunk* chunk : chunks) areas.push_back(chunk->area);
    return run_pass(layer, areas, set, options);
}

Result<AutotileReport> autotile_area(TileLayer& layer, Rect area, const WangSet& set,
                                     const AutotileOptions& options) {
    area = detail::grown_within(layer, area, 0, 0);
    if (area.empty()) return run_pass(layer, {}, set, options);
    if (area.size().area() <= small_area) return run_pass(layer, {&area, 1}, set, options);

    const std::vector<const Chunk*> chunks = layer.chunks_touching(area);
    std::vector<Rect> areas;
    areas.reserve(chunks.size());
    for (const Chunk* chunk : chunks) areas.push_back(intersection(chunk->area, area));
    return run_pass(layer, areas, set, options);
}

Result<AutotileReport> refresh_cell(TileLayer& layer, Point cell, const WangSet& set,
                                    const AutotileOptions& options) {
    const Projection& grid = layer.projection();
    if (!grid.is_staggered()) {
        const Rect around = detail::grown_within(layer, Rect::at(cell, {1, 1}), 1, 1);
        return autotile_area(layer, around, set, options);
    }
    std::vector<Rect> areas;
    for (Point steps{-1, -1}; steps.y <= 1; ++steps.y) {
        for (steps.x = -1; steps.x <= 1; ++steps.x) {
            const Point offset = detail::lattice_offset(grid, cell, steps);
            if (const auto near = detail::offset_within(layer, cell, offset))
                areas.push_back(Rect::at(*near, {1, 1}));
        }
    }
    return run_pass(layer, areas, set, options);
}

}  // namespace tileloom
