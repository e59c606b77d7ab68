#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tileloom/autotile/corner_fit.hpp>

namespace tileloom::detail {

/// What a terrain borders on: the tiles of its set that lie beneath its layer, or the background.
class Ground {
public:
    /// `sheet` must outlive this object.
    Ground(const TerrainSheet& sheet, std::uint8_t terrain, const TerrainOptions& options)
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

    /// The colour of a cell with nothing of the set beneath it.
    std::uint8_t background() const { return background_; }
    /// Whether no layer beneath holds a tile of the set.
    bool is_bare() const { return layers_.empty(); }
    /// Whether a layer beneath uses `color` as plain ground. Two solid tiles side by side show
    /// this, since one alone could be the lone cell of another colour.
    bool has_plain(std::uint8_t color) const { return plain_[color]; }

    /// As `TerrainSheet::pattern_of`, but remembered.
    const std::optional<TerrainPattern>& pattern_of(Tile tile) {
        const auto [known, is_new] = patterns_.try_emplace(tile.word());
        if (is_new) known->second = sheet_.pattern_of(tile);
        return known->second;
    }

    CornerCell at(Point cell) {
        for (const TileLayer* layer : layers_) {
            if (const auto& pattern = pattern_of(layer->tile_at(cell)))
                return {.color = sheet_.main_color(*pattern), .shown = *pattern};
        }
        return {.color = background_, .shown = sheet_.solid(background_)};
    }

private:
    const TerrainSheet& sheet_;
    std::vector<const TileLayer*> layers_;
    std::uint8_t background_;
    std::bitset<256> plain_;
    std::unordered_map<std::uint32_t, std::optional<TerrainPattern>> patterns_;
};

}  // namespace tileloom::detail
