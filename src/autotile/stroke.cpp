#include "stroke.hpp"

#include <algorithm>
#include <tuple>

#include <tileloom/core/cells_in.hpp>
#include "lattice.hpp"

namespace tileloom::detail {

Stroke::Stroke(TileLayer& layer, const TerrainSheet& sheet, Point centre, std::int32_t radius,
               std::uint64_t seed)
    : layer_(layer),
      sheet_(sheet),
      radius_(radius),
      seed_(seed),
      cells_({2 * radius + 1, 2 * radius + 1}) {
    for (const Point steps : CellsIn(grown({0, 0, 1, 1}, radius))) {
        const Point offset = lattice_offset(layer.projection(), centre, steps);
        const std::optional<Point> position = offset_within(layer, centre, offset);
        if (!position) continue;
        const Tile tile = layer.tile_at(*position);
        cells_[steps + Point{radius, radius}] = {position, tile.empty(), sheet.pattern_of(tile)};
    }
}

void Stroke::place(Point steps, const std::optional<TerrainPattern>& pattern) {
    const Cell& cell = (*this)[steps];
    if (steps != Point{} && pattern == cell.pattern) return;
    const auto found = pattern ? sheet_.cases().find(*pattern) : sheet_.cases().end();
    const Tile tile =
        found == sheet_.cases().end() ? Tile{} : found->second.variants.pick(*cell.position, seed_);
    const bool differs = tile != layer_.tile_at(*cell.position);
    // The centre is always written, so that a streamed layer saves it even if it is the same.
    if (!differs && steps != Point{}) return;
    // The sheet holds only tiles of this layer's tilesets.
    static_cast<void>(layer_.set_tile(*cell.position, tile));
    if (differs) ++changed_;
}

std::vector<TerrainPattern> Stroke::similar(
    const TerrainPattern& wanted, const std::function<bool(const TerrainPattern&)>& allowed) const {
    std::vector<std::tuple<std::int32_t, double, TerrainPattern>> ranked;
    for (const auto& [pattern, entry] : sheet_.cases()) {
        if (allowed(pattern))
            ranked.emplace_back(sheet_.distance(wanted, pattern), -entry.likelihood, pattern);
    }
    std::ranges::sort(ranked);
    std::vector<TerrainPattern> patterns;
    patterns.reserve(ranked.size());
    for (const auto& [distance, rarity, pattern] : ranked) patterns.push_back(pattern);
    return patterns;
}

void Stroke::note_missing(Point steps, const TerrainPattern& pattern,
                          const std::string& description) {
    missing_.add(pattern, *(*this)[steps].position, [&] { return description; });
}

}  // namespace tileloom::detail
