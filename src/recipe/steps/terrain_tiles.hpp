#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/autotile/wang_set.hpp>
#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

#include "language/palette.hpp"

namespace tileloom::recipe {

/// A Wang set's tiles as labels, ready to be looked up by a cell's neighbours.
class TerrainTiles {
public:
    /// A mask with no tile borrows those of the most similar one.
    TerrainTiles(const WangSet& set, Palette& palette);

    /// Draws the cells of `where`. Those of `joins` count as neighbours too, but are not drawn.
    /// A corner set fills those cells whole, and puts its transitions on the cells around them.
    rules::Stage draw(std::string name, rules::Labels layer, const rules::Matcher& where,
                      const rules::Matcher& joins) const;

private:
    struct Variant {
        std::uint16_t label;
        std::uint32_t last_roll;  ///< The highest random number that chooses it.
    };

    std::uint64_t draw_block(Rect block, std::span<const std::uint8_t> drawn,
                             std::span<const std::uint8_t> terrain, std::uint64_t seed,
                             rules::Raster<std::uint16_t>& layer) const;

    bool spreads_;
    /// By the cell's neighbours in blob order. For a set that spreads, the last is the whole tile.
    std::array<std::vector<Variant>, 256> variants_;
};

}  // namespace tileloom::recipe
