#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tileloom/autotile/corner_fit.hpp>

namespace tileloom::detail {

/// What a terrain borders on: the tiles of its set that lie beneath its layer, or the background.
class Ground {
public:
    /// `sheet` must outlive this object.
    Ground(const TerrainSheet& sheet, std::uint8_t terrain, const TerrainOptions& options);

    /// The colour of a cell with nothing of the set beneath it.
    std::uint8_t background() const { return background_; }
    /// Whether no layer beneath holds a tile of the set.
    bool is_bare() const { return layers_.empty(); }
    /// Whether a layer beneath uses `color` as plain ground. Two solid tiles side by side show
    /// this, since one alone could be the lone cell of another colour.
    bool has_plain(std::uint8_t color) const { return plain_[color]; }

    /// As `TerrainSheet::pattern_of`, but remembered.
    const std::optional<TerrainPattern>& pattern_of(Tile tile);
    CornerCell at(Point cell);

private:
    const TerrainSheet& sheet_;
    std::vector<const TileLayer*> layers_;
    std::uint8_t background_;
    std::bitset<256> plain_;
    std::unordered_map<std::uint32_t, std::optional<TerrainPattern>> patterns_;
};

}  // namespace tileloom::detail
