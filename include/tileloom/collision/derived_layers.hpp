#pragma once

#include <functional>
#include <map>

#include <tileloom/map/map.hpp>

namespace tileloom {

class BlockedLayer;
class CollisionLayer;

/// Keeps the layers "blocked" and "collision" of a generated map true to tiles that are painted
/// afterwards. What a tile blocks is learned from the cells that show it; see docs/outputs.md.
class DerivedLayers {
public:
    /// Gives other maps of the same recipe, numbered from 1.
    using Sampler = std::function<Result<Map>(std::int32_t number)>;

    /// The map must outlive this. Its tile layers that are visible now are those that count, so
    /// make it after `dress`, which replaces some.
    explicit DerivedLayers(Map& map, Sampler sample = {});
    ~DerivedLayers();

    /// Call it before painting tiles that the map may not show, to look for them in samples too.
    void learn(std::span<const Tile> tiles = {});
    /// Runs `paint`, and blocks or opens those of `cells` whose tiles it changed.
    Status edit(Rect cells, const std::function<Status()>& paint);
    /// Sets a cell that lies in a value layer. It is blocked or opened if its two values differ in
    /// that, going by most of their cells at the layer's first edit. A value that is new blocks,
    /// unless it is 0.
    Status set_value(Layer& layer, Point cell, std::int32_t value);
    /// After edits, it reads the whole map. So call it only when the layer is needed.
    Status renew_collision();

    /// Null if the map has no such layer.
    TileLayer* blocked() const;
    /// Likewise, and until the first `learn` or `edit`.
    const Layer* collision() const;

private:
    Map& map_;
    Sampler sample_;
    std::unique_ptr<BlockedLayer> blocked_;
    std::unique_ptr<CollisionLayer> collision_;
    /// By the id of a value layer and a value: how many more of its cells were blocked than open.
    std::map<std::uint32_t, std::map<std::int32_t, std::int64_t>> leads_;
    std::int32_t samples_taken_ = 0;
    std::optional<std::uint64_t> renewed_at_;  ///< A `revision_of` the map, once it is learned.
};

/// A number that rises whenever a tile of the map changes.
std::uint64_t revision_of(const Map& map);

}  // namespace tileloom
