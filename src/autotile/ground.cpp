#include "ground.hpp"

#include <array>
#include <utility>

namespace tileloom::detail {

Ground::Ground(const TerrainSheet& sheet, std::uint8_t terrain, const TerrainOptions& options)
    : sheet_(sheet), background_(options.background.value_or(sheet.usual_background(terrain))) {
    // Edges that are drawn on nothing suit whatever is beneath them.
    if (background_ == 0) return;
    std::array<std::uint64_t, 256> counts{};
    for (const TileLayer* layer : options.beneath) {
        bool has_terrain = false;
        for (const Chunk* chunk : layer->chunks()) {
            std::optional<TerrainPattern> before;
            for (const Tile tile : chunk->tiles) {
                const auto& pattern = pattern_of(tile);
                const bool repeats = std::exchange(before, pattern) == pattern;
                if (!pattern) continue;
                has_terrain = true;
                const std::uint8_t color = sheet.main_color(*pattern);
                ++counts[color];
                if (repeats && *pattern == sheet.solid(color)) plain_.set(color);
            }
        }
        if (has_terrain) layers_.push_back(layer);
    }
    if (options.background) return;
    // A flower that is not in the set most likely stands on the commonest colour.
    for (std::size_t index = 1; index <= sheet.set().colors.size(); ++index) {
        const auto color = static_cast<std::uint8_t>(index);
        if (counts[color] > counts[background_] && sheet.has_transition(terrain, color))
            background_ = color;
    }
}

const std::optional<TerrainPattern>& Ground::pattern_of(Tile tile) {
    const auto [known, is_new] = patterns_.try_emplace(tile.word());
    if (is_new) known->second = sheet_.pattern_of(tile);
    return known->second;
}

CornerCell Ground::at(Point cell) {
    for (const TileLayer* layer : layers_) {
        if (const auto& pattern = pattern_of(layer->tile_at(cell)))
            return {.color = sheet_.main_color(*pattern), .shown = *pattern};
    }
    return {.color = background_, .shown = sheet_.solid(background_)};
}

}  // namespace tileloom::detail
