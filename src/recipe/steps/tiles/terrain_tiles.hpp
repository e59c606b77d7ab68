#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tileloom/autotile/autotile.hpp>

#include "steps/tiles/terrain_ground.hpp"

// The stages that give a terrain's cells their tiles.
namespace tileloom::recipe {

/// Tiles that fit equally well, as labels.
class TerrainVariants {
public:
    TerrainVariants() = default;
    /// Weights must be positive.
    TerrainVariants(std::span<const WangTile> tiles, std::uint32_t tileset, const std::string& name,
                    Palette& palette);

    /// The first variant's label, or 0 if there is none.
    std::uint16_t first() const { return variants_.empty() ? 0 : variants_[0].label; }
    /// A variant's label by weight, or 0 if there is none. `row_seed` comes from `seed_of_row`.
    std::uint16_t pick(std::uint64_t row_seed, std::int32_t x) const;
    static std::uint64_t seed_of_row(std::uint64_t seed, std::int32_t y);

private:
    struct Variant {
        std::uint16_t label;
        std::uint32_t last_roll;  ///< The highest random number that picks this variant.
    };

    std::vector<Variant> variants_;
};

/// The variants for `mask`. A mask with no tile borrows those of the most similar mask.
TerrainVariants variants_of_mask(const WangSet& set, std::uint8_t mask, Palette& palette);

/// Adds the stage for a blob or an edge set. `set` has the terrain's tiles on the step's
/// background, and `others` has its tiles on each further colour that it can border on.
void draw_blobs(const TerrainStep& drawing, const WangSet& set,
                const std::map<std::uint8_t, WangSet>& others);

/// Adds the stages for a corner set. `set` has the terrain's tiles on the step's background. `dual`
/// is the layer's look if it is drawn on the dual grid, or else null.
void draw_corners(const TerrainStep& drawing, const WangSet& set, LayerLook* dual);

}  // namespace tileloom::recipe
