#include <tileloom/collision/derived_layers.hpp>

#include <algorithm>
#include <utility>

#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>
#include <tileloom/core/cells_in.hpp>

namespace tileloom {

DerivedLayers::DerivedLayers(Map& map, Sampler sample) : map_(map), sample_(std::move(sample)) {
    if (auto found = BlockedLayer::of(map)) blocked_ = std::make_unique<BlockedLayer>(*found);
}

DerivedLayers::~DerivedLayers() = default;

void DerivedLayers::learn(std::span<const Tile> tiles) {
    const bool is_first = !renewed_at_;
    if (is_first) {
        renewed_at_ = revision_of(map_);
        if (auto found = CollisionLayer::of(map_))
            collision_ = std::make_unique<CollisionLayer>(*std::move(found));
    }
    if (!blocked_) return;
    const auto knows_all = [&] {
        return std::ranges::all_of(
            tiles, [&](Tile tile) { return tile.empty() || blocked_->knows(tile); });
    };
    // Chunks that show the tiles may have been streamed in since.
    if (is_first || (map_.settings().infinite && !knows_all())) blocked_->learn();
    constexpr std::int32_t most_samples = 8;
    while (sample_ && samples_taken_ < most_samples && !knows_all()) {
        auto map = sample_(++samples_taken_);
        if (const auto sample = map ? BlockedLayer::of(*map) : std::nullopt)
            blocked_->learn_from(*sample);
    }
}

Status DerivedLayers::edit(Rect cells, const std::function<Status()>& paint) {
    learn();
    return blocked_ ? blocked_->follow(cells, paint) : paint();
}

Status DerivedLayers::set_value(Layer& layer, Point cell, std::int32_t value) {
    Grid<std::int32_t>& values = layer.values()->values;
    if (!blocked_ || blocked()->projection().logical_cell_size() != layer.values()->cell_size) {
        values[cell] = value;
        return {};
    }
    learn();
    std::map<std::int32_t, std::int64_t>& leads = leads_[layer.id()];
    for (const Point each : CellsIn(leads.empty() ? values.bounds() : Rect{}))
        leads[values[each]] += blocked_->is_blocked(each) ? 1 : -1;
    const auto blocks = [&](std::int32_t one) {
        return leads[one] == 0 ? one != 0 : leads[one] > 0;
    };
    // Between two values that do the same, what another layer blocks stays blocked.
    const bool blocked_before = blocks(std::exchange(values[cell], value));
    return blocks(value) == blocked_before ? Status() : blocked_->set(cell, !blocked_before);
}

Status DerivedLayers::renew_collision() {
    if (!collision_ || renewed_at_ == revision_of(map_)) return {};
    Status renewed = collision_->renew();
    if (renewed) renewed_at_ = revision_of(map_);
    return renewed;
}

TileLayer* DerivedLayers::blocked() const {
    return blocked_ ? blocked_->layer().tiles() : nullptr;
}

const Layer* DerivedLayers::collision() const {
    return collision_ ? &collision_->layer() : nullptr;
}

std::uint64_t revision_of(const Map& map) {
    std::uint64_t sum = 0;
    for (const Layer& layer : map.layers())
        sum += layer.tiles() != nullptr ? layer.tiles()->revision() : 0;
    return sum;
}

}  // namespace tileloom
