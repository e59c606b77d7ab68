#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/learn/import.hpp>

namespace tileloom::learn {

/// A bit for each place of a `TerrainPattern` where the terrain lies: 1 is the top, 2 the top
/// right, and so on clockwise.
using Case = std::int32_t;
inline constexpr Case no_case = -1;

/// The quarter of a tile towards one corner, and where the terrain carries on from it.
struct Quarter {
    bool right;
    bool bottom;
    bool sideways;
    bool upright;
    bool diagonally;
};

/// One order in which sheets of a layout come.
struct Arrangement {
    SheetLayout layout;
    std::string name;
    TerrainSet::Kind kind;
    Size block;        ///< In tiles, for one terrain.
    Grid<Case> cases;  ///< Of the block, or of the tiles that are put together from it.
    /// Set if tiles are put together from quarters. Gives the block's tile that a quarter comes
    /// from, which lies outside the block if the layout lacks it.
    Point (*source_of)(Quarter) = nullptr;
};

/// The orders that a sheet of so many tiles could be in. Without a layout, it must be one block.
std::vector<Arrangement> arrangements_for(Size tiles, std::optional<SheetLayout> layout);

/// Every case of that kind, laid out so that neighbours fit.
Grid<Case> showcase_of(TerrainSet::Kind kind);

/// For each terrain set, every case and an island. A tileset without one is shown as it is.
Result<Map> make_preview(const std::shared_ptr<const Tileset>& tileset);

/// The sizes of block that the layout comes in, for messages.
std::string describe_blocks(SheetLayout layout);

}  // namespace tileloom::learn
