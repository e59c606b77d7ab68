#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/autotile/wang_tables.hpp>
#include <tileloom/core/grid.hpp>

namespace tileloom::detail {

/// A terrain set, arranged by pattern. Places that its kind ignores are 0 in every pattern.
class TerrainSheet {
public:
    /// The tiles that may be placed for one pattern, turned ones included.
    struct Case {
        std::vector<WangTile> tiles;
        Variants variants;
        double likelihood = 1;  ///< The product of its colours' probabilities.
    };

    /// Fails if the set or the background does not exist.
    static Result<TerrainSheet> create(const TileLayer& layer, TerrainSetId id,
                                       std::optional<std::uint8_t> background);

    const TerrainSet& set() const { return tileset_->settings().terrain_sets[id_.index]; }
    WangKind kind() const { return kind_; }
    const std::map<TerrainPattern, Case>& cases() const { return cases_; }
    /// The pattern of every tile, by id, even if it is never placed.
    const std::map<std::uint32_t, TerrainPattern>& patterns() const { return patterns_; }

    /// The tile's pattern, turned with the tile. Nothing if the tile is not in the set.
    std::optional<TerrainPattern> pattern_of(Tile tile) const;
    TerrainPattern solid(std::uint8_t color) const;
    bool shows(const TerrainPattern& pattern, std::uint8_t color) const;
    /// The colour at most of the pattern's places. The lowest colour wins a tie.
    std::uint8_t main_color(const TerrainPattern& pattern) const;
    /// Whether some tile shows both colours, which must be the set's or 0.
    bool has_transition(std::uint8_t a, std::uint8_t b) const { return distances_[{a, b}] == 1; }
    /// How many transitions lie between the two patterns' colours, summed over the places.
    std::int32_t distance(const TerrainPattern& a, const TerrainPattern& b) const;

    /// The colour, or 0, to which `color` has most transitions. By default, all colours are
    /// counted.
    std::uint8_t usual_background(std::optional<std::uint8_t> color = {}) const;
    /// Whether every colour can fill one whole side of a tile, as those of blobs and roads cannot.
    bool colors_spread() const;

    /// Fails unless a tile that may be placed shows that colour.
    Status check_color(std::uint8_t color) const;
    /// Fails unless this is a corner set.
    Status check_dual() const;
    std::string color_name(std::uint8_t color) const;
    std::string describe(const TerrainPattern& pattern) const;

private:
    TerrainSheet(const TileLayer& layer, TerrainSetId id);
    void add_cases(std::uint32_t id, const TerrainPattern& pattern);
    void finish(const TerrainPattern& pattern, Case& entry);
    void measure_distances();
    Error no_such_color(std::uint8_t color) const;

    std::shared_ptr<const Tileset> tileset_;
    TerrainSetId id_;
    WangKind kind_;
    bool diamond_;
    std::map<std::uint32_t, TerrainPattern> patterns_;
    std::map<TerrainPattern, Case> cases_;
    std::bitset<256> shown_;
    Grid<std::int32_t> distances_;  ///< The fewest transitions between two colours.
};

/// The tiles of `terrain` that border on `color`. A blob or an edge set draws a lone cell with a
/// tile of nothing but that colour. If `is_plain_ground`, that tile would hide the cell, and is
/// left out.
Result<WangSet> wang_set_on(const TileLayer& layer, const TerrainSheet& sheet, Terrain terrain,
                            TerrainOptions options, std::uint8_t color, bool is_plain_ground);

}  // namespace tileloom::detail
