#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <tileloom/wfc/solve.hpp>

#include "steps/wfc/stage.hpp"

namespace tileloom::recipe {

/// What one factor, pin or border says of each block. Blocks with equal codes share a weight table.
using BlockCodes = rules::Raster<std::uint16_t>;

/// Rounds factors so that blocks can share tables. A code is the top bits of a float, or 0.
struct FactorRounding {
    std::uint32_t dropped_bits;

    std::uint16_t code_of(float factor) const {
        if (!(factor > 0)) return 0;
        const auto bits = std::bit_cast<std::uint32_t>(std::clamp(factor, 0x1p-30F, 0x1p30F));
        return static_cast<std::uint16_t>((bits + offset()) >> dropped_bits);
    }

    double factor_of(std::uint16_t code) const {
        return std::bit_cast<float>((std::uint32_t{code} << dropped_bits) - one_to_two);
    }

private:
    /// The difference between the bits of 2 and of 1. Rounding keeps 2 exact however many bits are
    /// dropped, so this shift keeps 1 exact.
    static constexpr std::uint32_t one_to_two = 1U << 23;
    std::uint32_t offset() const { return one_to_two + (1U << (dropped_bits - 1)); }
};

/// The blocks that lie wholly in `area`, if block (0, 0) starts at `offset`.
Rect blocks_within(Rect area, std::int32_t scale, Point offset);

/// The blocks of a board that a `wfc` step fills, and what the board says of each.
class WfcBlocks {
public:
    // The bits of `code_edges`.
    static constexpr unsigned faces_outside(Side side) { return 1U << side; }
    static constexpr unsigned faces_border(Side side) { return 16U << side; }
    static constexpr std::uint16_t not_solved = 256;

    /// Block (0, 0) starts at the cell `origin`. `map` is the whole map's extent, in blocks.
    WfcBlocks(const SteeredWfc& settings, const rules::Board& board, Point origin, Rect map,
              const Job& job);

    const SteeredWfc& settings() const { return settings_; }
    const rules::Board& board() const { return board_; }
    bool is_solved(Point block) const;

    /// The bounding box of the blocks to solve, in blocks.
    Rect bounds() const { return blocks_; }
    /// `blocks` must lie in the map.
    void set_bounds(Rect blocks) { blocks_ = blocks; }
    /// The bounds in cells.
    Rect cells() const { return cells_of(blocks_); }
    Rect cells_of(Rect blocks) const;

    /// 1 for the blocks where `matcher` gives `wanted` in some cell.
    BlockCodes blocks_holding(const rules::Matcher& matcher, std::uint8_t wanted) const;
    BlockCodes code_factor(const rules::Filter& factor, FactorRounding rounding) const;
    /// For each block, the sides that face an unsolved block or the map's border, or `not_solved`.
    BlockCodes code_edges() const;

private:
    template <typename CodeOf>
    BlockCodes code_blocks(CodeOf code_of) const;
    void find_blocks_to_solve(const rules::Matcher& where);

    const SteeredWfc& settings_;
    const rules::Board& board_;
    const Job& job_;
    Point origin_;
    Rect map_;
    Rect blocks_;
    BlockCodes left_alone_;
};

/// The board's constraints on the blocks, with cells counted from the corner of `blocks.bounds()`.
Result<wfc::Constraints> constraints_on(const WfcBlocks& blocks);

/// Solves the blocks as one finite map. `budget_exhausted` means that another seed might succeed.
Result<SolvedBlocks> solve_blocks(const WfcBlocks& blocks, std::uint64_t seed, const Job& job);

/// Nothing unless the recipe is compiled for a sketch, and the step's tiles draw single cells.
std::optional<SteeredWfc::Sketch> sketch_for(const Step& step, const WfcTiles& tiles);

/// Pins the painted cells, so that the open cells fit them. A painted cell that breaks the
/// adjacency is left alone, but still limits the open cells beside it.
Status fit_to_sketch(const WfcBlocks& blocks, wfc::Constraints& constraints);

}  // namespace tileloom::recipe
