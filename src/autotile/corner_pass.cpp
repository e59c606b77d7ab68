#include "corner_pass.hpp"

#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/map/layer_watcher.hpp>

#include "lattice.hpp"
#include "patterns.hpp"

namespace tileloom::detail {
namespace {

/// In rows or columns, how far a transition can lie from the terrain, on a staggered grid too.
constexpr std::int32_t farthest_transition = 4;

/// The range of `lattice_offset` steps that covers an area, from the area's first cell.
Rect steps_over(const Projection& grid, Size area) {
    if (!grid.is_staggered()) return Rect::at({}, area);
    const std::int32_t across = area.width + area.height + 3;
    return {-1, -area.width - 1, across, across};
}

/// A streamed layer saves every tile that is written to it, so it gets only those that differ.
void write_changes(TileLayer& layer, Rect area, std::span<const Tile> tiles) {
    if (LayerWatcher::of(layer) == nullptr) {
        static_cast<void>(layer.write(area, tiles));
        return;
    }
    for (auto tile = tiles.begin(); const Point cell : CellsIn(area)) {
        if (*tile != layer.tile_at(cell)) static_cast<void>(layer.set_tile(cell, *tile));
        ++tile;
    }
}

}  // namespace

struct CornerPass::Site {
    std::optional<Point> cell;  ///< Nothing outside the layer.
    Tile tile;
    bool is_rough = false;   ///< The cell is to become terrain.
    bool is_in_set = false;  ///< The cell's tile belongs to the terrain set.
    CornerCell seen;
};

CornerPass::CornerPass(const TerrainSheet& sheet, std::uint8_t terrain, const WangSet& set,
                       const TerrainOptions& options, const AutotileOptions& pass)
    : terrain_(terrain),
      set_(set),
      options_(options),
      pass_(pass),
      ground_(sheet, terrain, options),
      fit_(sheet, {.terrain = terrain,
                   .background = ground_.background(),
                   .keeps_to_background = options.background.has_value()}) {}

Result<AutotileReport> CornerPass::retile(TileLayer& layer) {
    const std::vector<Rect> areas =
        chunks_near(layer, layer, farthest_transition, farthest_transition);
    if (const Status fetched = fetch_around(layer, areas, CornerFit::reach + 1); !fetched)
        return fetched.error();
    may_be_finished_ = !has_plain_ground(layer);
    // Nothing is written until all is read.
    std::vector<std::pair<Rect, std::vector<Tile>>> results;
    results.reserve(areas.size());
    for (const Rect area : areas) results.emplace_back(area, retiled(layer, area));
    for (const auto& [area, tiles] : results) write_changes(layer, area, tiles);
    return AutotileReport{changed_, missing_.list()};
}

/// Whether a rough cell holds a plain tile of another colour. No earlier run would leave one.
bool CornerPass::has_plain_ground(const TileLayer& layer) {
    for (const Chunk* chunk : layer.chunks()) {
        for (const Point cell : CellsIn(chunk->area)) {
            const Tile tile = layer.tile_at(cell);
            const std::optional<TerrainPattern>& pattern = ground_.pattern_of(tile);
            if (tile.empty() || !pattern) continue;
            const std::uint8_t color = (*pattern)[Corner::top_left];
            if (color != terrain_ && *pattern == fit_.sheet().solid(color) &&
                pass_.match(tile, cell))
                return true;
        }
    }
    return false;
}

Grid<CornerPass::Site> CornerPass::read_sites(const TileLayer& layer, Point origin, Rect steps) {
    const TerrainSheet& sheet = fit_.sheet();
    const std::uint8_t outside =
        layer.bounds() && pass_.outside_is_same ? terrain_ : ground_.background();
    Grid<Site> sites(steps.size());
    for (const Point at : CellsIn(steps)) {
        Site& site = sites[at - steps.origin()];
        site.cell = offset_within(layer, origin, lattice_offset(layer.projection(), origin, at));
        if (!site.cell) {
            site.seen = {.color = outside, .shown = sheet.solid(outside)};
            continue;
        }
        site.tile = layer.tile_at(*site.cell);
        site.is_rough = !site.tile.empty() && pass_.match(site.tile, *site.cell);
        const std::optional<TerrainPattern>& pattern = ground_.pattern_of(site.tile);
        site.is_in_set = pattern.has_value();
        site.seen = pattern ? CornerCell{.color = sheet.main_color(*pattern), .shown = *pattern}
                            : ground_.at(*site.cell);
    }
    return sites;
}

/// Whether a rough cell looks as an earlier run would have left it. If the transitions around a
/// thin stroke were taken for more of the stroke, each run would widen it.
bool CornerPass::is_finished(const Grid<Site>& sites, Point at) const {
    const Site& site = sites[at];
    if (!may_be_finished_ || !site.is_in_set) return false;
    bool touches_empty = false;
    for (const std::size_t place : places_of(WangKind::corner)) {
        const Point towards = place_steps[place];
        // The other three cells at that corner, each with the place that the corner has there.
        const std::array<std::pair<Point, std::size_t>, 3> others{
            {{{towards.x, 0}, place_count - place},
             {{0, towards.y}, (place_count + 4 - place) % place_count},
             {towards, (place + 4) % place_count}}};
        for (const auto& [offset, its_place] : others) {
            const Site& other = sites[at + offset];
            if (!other.cell) continue;
            if (other.is_rough && !other.is_in_set) return false;
            if (other.seen.shown[its_place] != site.seen.shown[place]) return false;
            touches_empty = touches_empty || other.tile.empty();
        }
    }
    // The outermost transitions may lead from the terrain's shore to another colour beneath.
    return fit_.sheet().shows(site.seen.shown, terrain_) || (touches_empty && !ground_.is_bare());
}

std::vector<Tile> CornerPass::retiled(const TileLayer& layer, Rect area) {
    constexpr std::int32_t margin = CornerFit::reach + 1;
    const Rect steps = steps_over(layer.projection(), area.size());
    const Grid<Site> sites = read_sites(layer, area.origin(), grown(steps, margin));

    Grid<CornerCell> cells(grown(steps, CornerFit::reach).size());
    for (const Point at : CellsIn(cells.size())) {
        const Site& site = sites[at + Point{1, 1}];
        CornerCell& cell = cells[at] = site.seen;
        if (!site.is_rough) continue;
        cell.is_new = !is_finished(sites, at + Point{1, 1});
        if (cell.is_new || fit_.sheet().shows(cell.shown, terrain_)) cell.color = terrain_;
    }

    const Grid<TerrainPattern> patterns = fit_.fit(cells);
    Grid<Tile> tiles(area.size());
    for (const Point at : CellsIn(patterns.size())) {
        const Site& site = sites[at + Point{margin, margin}];
        if (!site.cell || !area.contains(*site.cell)) continue;
        const std::uint8_t own = cells[at + Point{CornerFit::reach, CornerFit::reach}].color;
        const Tile tile = tiles[*site.cell - area.origin()] = new_tile(site, patterns[at], own);
        if (tile != site.tile) ++changed_;
    }
    return {tiles.cells().begin(), tiles.cells().end()};
}

Tile CornerPass::new_tile(const Site& site, const TerrainPattern& pattern, std::uint8_t own) {
    const bool is_foreign = !site.tile.empty() && !site.is_in_set;
    if (!site.is_rough && (is_foreign || pattern == site.seen.shown)) return site.tile;
    const Tile tile = tile_for(pattern, own, *site.cell).value_or(site.tile);
    return options_.keep_flips ? with_flips_of(site.tile, tile) : tile;
}

std::optional<Tile> CornerPass::tile_for(const TerrainPattern& pattern, std::uint8_t own,
                                         Point cell) {
    if (pattern == TerrainPattern{}) return Tile{};
    const CornerFit::Case& found = fit_.cases()[fit_.nearest(pattern, own)];
    if (found.pattern != pattern) {
        // Unless a background is named, any other colour will do around the right outline.
        const std::uint8_t mask = mask_where(WangKind::corner, pattern, terrain_);
        if (options_.background || mask != mask_where(WangKind::corner, found.pattern, terrain_)) {
            missing_.add(set_, mask, cell);
            if (!options_.use_nearest) return {};
        }
    }
    return found.tiles.variants.pick(cell, pass_.seed);
}

std::uint8_t CornerPass::dual_color(const TileLayer& data, Point cell, Point offset) {
    const std::optional<Point> source = under_dual(data, cell, offset, pass_.outside_is_same);
    if (!source) return ground_.background();
    const Tile tile = data.tile_at(*source);
    if (!tile.empty() && pass_.match(tile, *source)) return terrain_;
    const std::uint8_t color = ground_.at(*source).color;
    return color == terrain_ ? ground_.background() : fit_.shore_towards(color);
}

AutotileReport CornerPass::draw_dual(const TileLayer& data, TileLayer& display, bool fills) {
    const std::vector<Rect> areas =
        fills ? std::vector{*display.bounds()} : chunks_near(display, data, 0, 1);
    for (const Rect area : areas) {
        for (const Point cell : CellsIn(area)) {
            const TerrainPattern pattern =
                dual_pattern([&](Point offset) { return dual_color(data, cell, offset); });
            Tile tile;
            if (fit_.sheet().shows(pattern, terrain_)) {
                tile = tile_for(pattern, terrain_, cell).value_or(Tile{});
            } else if (fills && fit_.has(pattern)) {
                tile = tile_for(pattern, ground_.background(), cell).value_or(Tile{});
            }
            if (display.tile_at(cell) == tile) continue;
            static_cast<void>(display.set_tile(cell, tile));
            ++changed_;
        }
    }
    return {changed_, missing_.list()};
}

}  // namespace tileloom::detail
