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

/// A compiled `wfc` step: its adjacency, and how the board steers each block of cells.
struct SteeredWfc {
    struct Pin {
        WfcTileList tiles;
        rules::Matcher where;  ///< Pins a block if any of its cells matches.
    };

    struct Way {
        wfc::Constraints::Walk walk;  ///< Its stops come from `cells` and `at`.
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

    /// With `where` or a sketch, the set ends in an extra tile that stands for the blocks left
    /// alone. That tile has weight 0, and fits everything.
    wfc::RuleSet rules;
    std::vector<rules::Stamp> stamps;
    std::vector<WeightFactor> factors;    ///< Read in the middle of a block.
    std::int32_t scale = 1;               ///< The side of a block.
    Point offset;                         ///< The corner of block (0, 0), from 0 up to `scale`.
    std::optional<rules::Matcher> where;  ///< Must match all of a block's cells.
    std::vector<Pin> pins;                ///< Each overrules the factors and earlier pins.
    /// By `Side`: the tiles allowed where the next block that way is not solved.
    std::array<std::optional<WfcTileList>, 4> beside_outside;
    /// By `Side`: the tiles allowed at the edge of the board or patch.
    std::array<std::optional<WfcTileList>, 4> borders;
    WfcTileList only_at_bottom;
    bool ends_at_ground = false;  ///< The samples show nothing below their ground.
    std::vector<wfc::Constraints::Count> counts;
    std::vector<Way> ways;
    std::optional<Sketch> sketch;
    bool wrap = false;
    std::uint32_t effort = 1;

    /// The parts of the board that steering and printing one cell read and write.
    rules::Access access() const;
    /// Prints the solved tiles' stamps on the board. Returns how many blocks were filled.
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
/// Solves the board as a window on an endless map. The rule set must have a background.
rules::Stage solve_endlessly(std::string name, SteeredWfc settings);
/// Solves a patch at each marker. A patch is left out if it has no solution, lies partly off the
/// board, or touches a patch of higher hashed priority. That holds even if the other patch is left
/// out too, so that windows agree.
rules::Stage solve_patches(std::string name, SteeredWfc settings, WfcPatches patches);

// What a `wfc` step asks of its map as a whole: counts, paths and connected tiles.

std::vector<Key> wfc_goal_keys();

/// The tiles' stamps must already have their tags.
void read_wfc_goals(const Step& step, const WfcTiles& tiles, SteeredWfc& settings);

/// Notes the promises of `count`, `connected` and `path`, and tags the counted tiles for the audit.
void note_wfc_promises(const Step& step, SteeredWfc& settings);

}  // namespace tileloom::recipe
