#include <algorithm>
#include <memory>

#include <tileloom/autotile/corner_fit.hpp>
#include <tileloom/core/cells_in.hpp>

#include <tileloom/autotile/neighbours.hpp>
#include "steps/tiles/terrain_tiles.hpp"

namespace tileloom::recipe {
namespace {

using detail::Corner;
using detail::CornerFit;

/// The corners of a cell that its terrain neighbours touch, as a mask of a corner set.
std::uint8_t touched_corners(std::uint8_t neighbours) {
    using enum detail::Neighbour::Bit;
    constexpr std::array cells_at_corner{top | top_right | right, right | bottom_right | bottom,
                                         bottom | bottom_left | left, left | top_left | top};
    unsigned mask = 0;
    for (std::size_t corner = 0; corner < cells_at_corner.size(); ++corner) {
        if ((neighbours & cells_at_corner[corner]) != 0) mask |= 1U << corner;
    }
    return static_cast<std::uint8_t>(mask);
}

class CornerTiles {
public:
    CornerTiles(const TerrainStep& drawing, const WangSet& set, GroundLabels ground)
        : fit_(drawing.sheet, {.terrain = drawing.terrain.color,
                               .background = drawing.background,
                               .keeps_to_background = drawing.keeps_to_background,
                               .spreads = true,
                               .neighbours = drawing.neighbours}),
          layer_(drawing.layer),
          ground_(ground) {
        Palette& palette = drawing.step.scope.palette;
        // Labels are numbered in order of first use, and a seed's plain grid depends on that order.
        for (unsigned neighbours = 0; neighbours <= UINT8_MAX; ++neighbours)
            variants_of_mask(set, touched_corners(static_cast<std::uint8_t>(neighbours)), palette);
        for (const CornerFit::Case& entry : fit_.cases()) {
            const std::uint8_t color = fit_.sheet().shows(entry.pattern, drawing.terrain.color)
                                           ? drawing.terrain.color
                                           : fit_.sheet().main_color(entry.pattern);
            variants_.emplace_back(
                entry.tiles.tiles, drawing.terrain.set.tileset,
                color == 0 ? set.settings().name : fit_.sheet().set().colors[color - 1].name,
                palette);
        }
        patterns_ = patterns_of_labels(palette, fit_.sheet());
    }

    const CornerFit& fit() const { return fit_; }

    std::uint64_t draw(rules::Board& board, Rect block, std::uint64_t seed) const {
        const Rect around = grown(block, CornerFit::reach);
        const Grid<std::uint16_t> records = read(board[ground_.records], around);
        if (std::ranges::none_of(records.cells(), is_in_step)) return 0;
        const Grid<std::uint16_t> seen = read(board[ground_.seen], around);
        Grid<detail::CornerCell> cells(around.size());
        std::ranges::transform(
            records.cells(), seen.cells(), cells.cells().begin(),
            [&](std::uint16_t record, std::uint16_t label) { return cell_of(record, label); });
        const Grid<TerrainPattern> patterns = fit_.fit(cells);

        std::uint64_t count = 0;
        for (const Point offset : CellsIn(block.size())) {
            const Point at = offset + Point{CornerFit::reach, CornerFit::reach};
            const Point cell = block.origin() + offset;
            std::uint16_t& label = board[layer_][cell];
            if (!is_in_step(records[at])) {
                const bool is_bare = label == 0 && seen[at] == 0;
                if (!is_redrawn(records, at, patterns[offset] != cells[at].shown, is_bare))
                    continue;
            }
            label = label_for(patterns[offset], cells[at].color, cell, seed);
            ++count;
        }
        return count;
    }

    std::uint64_t draw_dual(rules::Board& board, Rect block, std::uint64_t seed) const {
        const Grid<std::uint16_t> records = read(board[ground_.records], grown(block, 1));
        std::uint64_t count = 0;
        for (const Point offset : CellsIn(block.size())) {
            bool is_drawn = false;
            const TerrainPattern pattern = detail::dual_pattern([&](Point towards) {
                const std::uint16_t record = records[offset + towards + Point{1, 1}];
                is_drawn = is_drawn || is_in_step(record);
                return is_new(record) ? fit_.settings().terrain : TerrainRecord::color_of(record);
            });
            if (!is_drawn) continue;
            const Point cell = block.origin() + offset;
            board[layer_][cell] = label_for(pattern, pattern[Corner::bottom_right], cell, seed);
            ++count;
        }
        return count;
    }

    /// Notes the tiles that continue the dual grid past the level's last row and column.
    void note_rim(LayerLook& look) const {
        const auto label_showing = [&](const TerrainPattern& inner, Point step) -> std::uint16_t {
            const TerrainPattern pattern = detail::dual_pattern([&](Point towards) {
                const bool is_right = towards.x + step.x >= 0;
                if (towards.y + step.y >= 0)
                    return inner[is_right ? Corner::bottom_right : Corner::bottom_left];
                return inner[is_right ? Corner::top_right : Corner::top_left];
            });
            if (pattern == TerrainPattern{}) return 0;
            return variants_[fit_.nearest(pattern, pattern[Corner::bottom_right])].first();
        };
        for (std::size_t label = 1; label < patterns_.size(); ++label) {
            const std::optional<TerrainPattern>& inner = patterns_[label];
            if (!inner || !fit_.has(*inner)) continue;
            look.dual_rim[static_cast<std::uint16_t>(label)] = {label_showing(*inner, {1, 0}),
                                                                label_showing(*inner, {0, 1}),
                                                                label_showing(*inner, {1, 1})};
        }
    }

private:
    static bool is_in_step(std::uint16_t record) { return (record & TerrainRecord::in_step) != 0; }
    static bool is_joined(std::uint16_t record) { return (record & TerrainRecord::joined) != 0; }
    static bool is_new(std::uint16_t record) { return is_in_step(record) || is_joined(record); }

    static Grid<std::uint16_t> read(const rules::Raster<std::uint16_t>& layer, Rect area) {
        Grid<std::uint16_t> cells(area.size());
        layer.read(area, cells.cells());
        return cells;
    }

    /// Whether a cell outside the step's `where` gets a new tile. Joined cells cause no
    /// transitions. An empty gap gets the background, so that no hole shows between two shores.
    static bool is_redrawn(const Grid<std::uint16_t>& records, Point at, bool changes,
                           bool is_bare) {
        if (is_joined(records[at]) || (!changes && !is_bare)) return false;
        bool touches_joined = false;
        for (const Point near : CellsIn(grown(Rect::at(at, {1, 1}), 1))) {
            if (is_in_step(records[near])) return true;
            touches_joined = touches_joined || is_joined(records[near]);
        }
        return changes && !touches_joined;
    }

    detail::CornerCell cell_of(std::uint16_t record, std::uint16_t seen) const {
        const std::uint8_t color = TerrainRecord::color_of(record);
        const bool is_known = seen < patterns_.size() && patterns_[seen];
        return {.color = is_new(record) ? fit_.settings().terrain : color,
                .is_new = is_new(record),
                .shown = is_known ? *patterns_[seen] : fit_.sheet().solid(color)};
    }

    std::uint16_t label_for(const TerrainPattern& pattern, std::uint8_t own, Point cell,
                            std::uint64_t seed) const {
        if (pattern == TerrainPattern{}) return 0;
        return variants_[fit_.nearest(pattern, own)].pick(
            TerrainVariants::seed_of_row(seed, cell.y), cell.x);
    }

    CornerFit fit_;
    rules::Labels layer_;
    GroundLabels ground_;
    std::vector<TerrainVariants> variants_;  ///< For each of the fit's cases.
    LabelPatterns patterns_;
};

}  // namespace

void draw_corners(const TerrainStep& drawing, const WangSet& set, LayerLook* dual) {
    const GroundLabels ground = add_ground_stage(drawing);
    const auto tiles = std::make_shared<const CornerTiles>(drawing, set, ground);
    if (dual != nullptr) tiles->note_rim(*dual);

    // A colour that links the terrain to another is now on the map, so later steps may border on
    // it.
    TerrainNotes& notes = drawing.notes();
    for (std::size_t color = 0; color <= drawing.sheet.set().colors.size(); ++color) {
        if (drawing.neighbours[color])
            notes.unnamed.set(tiles->fit().shore_towards(static_cast<std::uint8_t>(color)));
    }

    const auto work = [tiles, is_dual = dual != nullptr](rules::Board& board, std::uint64_t seed,
                                                         const Job& job) {
        return rules::for_each_block(board.focus(), job, [&](Rect block) {
            return is_dual ? tiles->draw_dual(board, block, seed) : tiles->draw(board, block, seed);
        });
    };
    const rules::Access reads{.reads = {ground.records, ground.seen}};
    drawing.step.add({drawing.step.name,
                      reads.further(dual != nullptr ? 1 : CornerFit::reach) |
                          rules::Access{.writes = {drawing.layer}},
                      work});
}

}  // namespace tileloom::recipe
