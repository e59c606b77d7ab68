#include "derived_layers.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::viewer {

std::uint64_t edits_to(const Map& map) {
    std::uint64_t sum = 0;
    for (const Layer& layer : map.layers())
        sum += layer.tiles() != nullptr ? layer.tiles()->revision() : 0;
    return sum;
}

DerivedLayers::DerivedLayers(Map& map, const Document& document)
    : map_(map), document_(document), blocked_(BlockedLayer::of(map)) {}

BlockedLayer* DerivedLayers::prepare_for(const Ink& ink) {
    const bool is_first = !std::exchange(is_prepared_, true);
    if (is_first) {
        collision_ = CollisionLayer::of(map_);
        renewed_at_ = edits_to(map_);
    }
    if (!blocked_) return nullptr;
    // An endless world may have come to show the ink since.
    if (is_first || (document_.source && !knows(ink))) blocked_->learn();
    constexpr std::int32_t most_samples = 8;
    while (document_.sample && samples_taken_ < most_samples && !knows(ink)) {
        auto map = document_.sample(++samples_taken_);
        if (const auto sample = map ? BlockedLayer::of(*map) : std::nullopt)
            blocked_->learn_from(*sample);
    }
    return &*blocked_;
}

bool DerivedLayers::knows(const Ink& ink) const {
    if (const Tile* tile = std::get_if<Tile>(&ink)) return tile->empty() || blocked_->knows(*tile);
    const Terrain terrain = std::get<Terrain>(ink);
    const TerrainSet& set =
        map_.tilesets()[terrain.set.tileset]->settings().terrain_sets[terrain.set.index];
    return std::ranges::all_of(set.tiles, [&](const TerrainTile& tile) {
        return std::ranges::count(tile.pattern, terrain.color) == 0 ||
               blocked_->knows(*Tile::pack(tile.id, terrain.set.tileset));
    });
}

bool DerivedLayers::shows_collision() const {
    return collision_ && collision_->layer().effective_style().visible;
}

Status DerivedLayers::renew_collision() {
    if (!collision_ || renewed_at_ == edits_to(map_)) return {};
    Status renewed = collision_->renew();
    if (renewed) renewed_at_ = edits_to(map_);
    return renewed;
}

}  // namespace tileloom::viewer
