#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tileloom/autotile/corner_fit.hpp>

namespace tileloom::detail {

/// What a terrain borders on: the tiles of its set that lie beneath its layer, or the background.
class Ground {
public:
    /// `sheet` must outlive it.
    Ground(const TerrainSheet& sheet, std::uint8_t terrain, const TerrainOptions& options);

    /// The colour of a cell with nothing of the set beneath it.
    std::uint8_t background() const { return background_; }
    /// No layer beneath holds a tile of the set.
    bool is_bare() const { return layers_.empty(); }

    /// As `TerrainSheet::pattern_of`, but remembered.
    const std::optional<TerrainPattern>& pattern_of(Tile tile);
    CornerCell at(Point cell);

private:
    const TerrainSheet& sheet_;
    std::vector<const TileLayer*> layers_;
    std::uint8_t background_;
    std::unordered_map<std::uint32_t, std::optional<TerrainPattern>> patterns_;
};

}  // namespace tileloom::detail
