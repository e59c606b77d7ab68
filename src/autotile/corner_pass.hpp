#pragma once

#include <cstdint>
#include <optional>

#include <tileloom/autotile/corner_fit.hpp>

#include "ground.hpp"
#include "missing_cases.hpp"

namespace tileloom::detail {

/// Draws one colour of a corner set over the cells that were roughly painted for it.
class CornerPass {
public:
    /// `set` describes missing cases, and `pass` must have a `match`. All must outlive the pass.
    CornerPass(const TerrainSheet& sheet, std::uint8_t terrain, const WangSet& set,
               const TerrainOptions& options, const AutotileOptions& pass);

    Result<AutotileReport> retile(TileLayer& layer);
    /// If `fills`, the background is drawn too, away from the terrain.
    AutotileReport draw_dual(const TileLayer& data, TileLayer& display, bool fills);

private:
    struct Site;

    bool has_plain_ground(const TileLayer& layer);
    Grid<Site> read_sites(const TileLayer& layer, Point origin, Rect steps);
    bool is_finished(const Grid<Site>& sites, Point at) const;
    std::vector<Tile> retiled(const TileLayer& layer, Rect area);
    Tile new_tile(const Site& site, const TerrainPattern& pattern, std::uint8_t own);
    std::uint8_t dual_color(const TileLayer& data, Point cell, Point offset);
    /// Nothing if the sheet lacks the pattern and `use_nearest` is off.
    std::optional<Tile> tile_for(const TerrainPattern& pattern, std::uint8_t own, Point cell);

    std::uint8_t terrain_;
    const WangSet& set_;
    const TerrainOptions& options_;
    const AutotileOptions& pass_;
    Ground ground_;
    CornerFit fit_;
    bool may_be_finished_ = false;  ///< The layer may hold the work of an earlier run.
    std::uint64_t changed_ = 0;
    MissingCases missing_;
};

}  // namespace tileloom::detail
