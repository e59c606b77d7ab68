#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/wfc/solve.hpp>

#include "steps/wfc/tiles.hpp"

namespace tileloom::recipe {

struct SolvedBlocks {
    Point corner;  ///< The first cell of the first block.
    wfc::TileGrid tiles;
};

/// The solver's rules, and what the board may say about each block of cells.
struct SteeredWfc {
    struct Pin {
        WfcTileList tiles;
        rules::Matcher where;  ///< In any cell of a block.
    };

    struct Way {
        wfc::Constraints::Walk walk;  ///< Without its stops, which are these:
        std::vector<Point> cells;
        std::optional<rules::Matcher> at;
    };

    struct Sketch {
        rules::Tag painted;
        /// From the bottom up: each layer that the step draws, and what the sketch has there.
        std::vector<std::pair<rules::Labels, rules::Labels>> layers;
        std::vector<rules::Stamp> symbols;  ///< The tiles, or those that the patterns are made of.
        std::shared_ptr<const wfc::Patterns> patterns;
    };

    /// With `where` or a sketch, they end in one more tile, of weight 0, which fits all and stands
    /// for the blocks that are left alone.
    wfc::RuleSet rules;
    std::vector<rules::Stamp> stamps;
    std::vector<WeightFactor> factors;    ///< Asked in the middle of a block.
    std::int32_t scale = 1;               ///< The side of a block.
    Point offset;                         ///< The corner of block (0, 0), from 0 up to `scale`.
    std::optional<rules::Matcher> where;  ///< In every cell of a block.
    std::vector<Pin> pins;                ///< They overrule the factors, and earlier pins.
    /// By `Side`, the tiles allowed where the next block that way is not solved,
    std::array<std::optional<WfcTileList>, 4> beside_outside;
    /// and where it is off the board or the patch.
    std::array<std::optional<WfcTileList>, 4> borders;
    WfcTileList only_at_bottom;
    std::vector<wfc::Constraints::Count> counts;
    std::vector<Way> ways;
    std::optional<Sketch> sketch;
    bool wrap = false;
    std::uint32_t effort = 1;

    /// What steering and printing one cell touches.
    rules::Access access() const;
    /// Returns how many blocks it filled.
    std::uint64_t print(const SolvedBlocks& solved, rules::Board& board, std::uint64_t seed,
                        const Job& job) const;
};

/// A small map around each of some markers.
struct WfcPatches {
    rules::MarkerMatcher at;
    Size size;                 ///< In blocks.
    bool drop_unused = false;  ///< Removes the markers of `at` that got no patch.
};

// Each of these stages counts the blocks that it filled.

/// Solves the whole board as one map.
rules::Stage solve_steered(std::string name, SteeredWfc settings);
/// Solves the board as a window on an endless map. The rules must have a background.
rules::Stage solve_endlessly(std::string name, SteeredWfc settings);
/// A patch is left out if it has no solution, lies partly off the board, or touches one of higher
/// hashed priority, even if that was left out in turn, so that windows agree.
rules::Stage solve_patches(std::string name, SteeredWfc settings, WfcPatches patches);

}  // namespace tileloom::recipe
