#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include <tileloom/map/map.hpp>

namespace tileloom {

/// Keeps the layer "blocked" of a generated map true to tiles that are painted afterwards.
///
/// A recipe decides what is walkable from its tags, which a map does not keep. So what each tile
/// does is learned from the cells that show it: a tree blocks open ground, a bridge opens a river,
/// and a tuft leaves its cell as the tiles below make it.
class BlockedLayer {
public:
    using Cells = std::set<std::array<std::int32_t, 2>>;

    /// Nothing unless Tileloom gave the map such a layer. The tile layers that are visible now are
    /// those that count. The map must outlive it.
    static std::optional<BlockedLayer> of(Map& map);

    Layer& layer() const { return *layer_; }
    Tile mark() const { return mark_; }
    bool is_blocked(Point cell) const { return !layer_->tiles()->tile_at(cell).empty(); }

    /// Learns from the map as it is, or from `sample`, which is another map of the same recipe.
    void learn(const Cells& ignored = {});
    void learn_from(const BlockedLayer& sample, const Cells& ignored = {});
    /// Whether it has seen what the tile does, or other tiles of its terrain.
    bool knows(Tile tile) const;
    /// Whether the two are the same part of the same terrain, or the same tile.
    bool are_variants(Tile one, Tile other) const;
    /// Whether the cell's tiles say otherwise than this layer, on the whole or with little doubt.
    bool is_outdated(Point cell) const;
    bool is_surely_outdated(Point cell) const;

    /// A cell stays blocked if `learn` found that an entity blocks it.
    Status set(Point cell, bool blocks);
    /// Blocks or opens the cell, by its tiles alone.
    Status renew(Point cell);
    /// Runs `edit`, and renews those of `cells` that it changed. A cell that plainly differed from
    /// its tiles, as an unseen wall does, stays so unless the tiles come to say something else.
    Status follow(Rect cells, const std::function<Status()>& edit);

private:
    /// What one layer shows in a cell: a tile without its turns, a terrain, or 0 for nothing.
    using Surface = std::uint32_t;
    /// A cell's surfaces from the bottom up, to the highest that is not 0.
    using Stack = std::vector<Surface>;

    struct Source {
        const TileLayer* tiles = nullptr;
        Point shift;  ///< From a cell to the tile that covers its centre.
        /// Then four tiles meet there, and `shift` gives the upper left one.
        bool is_dual = false;
    };
    struct Count {
        std::uint64_t open = 0;
        std::uint64_t blocked = 0;
    };
    /// The cells where a surface was uppermost, by what the surfaces below it made of them.
    struct Evidence {
        Count over_open;
        Count over_blocked;
    };
    struct Verdict {
        bool is_blocked = false;
        bool is_sure = false;
    };

    BlockedLayer(const Map& map, Layer& layer, Tile mark);

    Surface surface_at(const Source& source, Point cell) const;
    Stack stack_at(Point cell) const;
    std::vector<Rect> areas_to_learn_from() const;
    void weigh_evidence();
    void find_blocking_entities();
    /// The surface itself, and then those that probably do the same.
    std::vector<Surface> kin_of(Surface surface) const;
    bool hides_what_is_below(Surface surface) const;
    Verdict judge(Surface surface, std::size_t source, Verdict below) const;
    Verdict judge(std::span<const Surface> stack) const;

    const Map* map_;
    Layer* layer_;
    Tile mark_;
    std::vector<Source> sources_;
    /// For each tile of a terrain set, that set as a surface without a colour, and its pattern.
    std::map<Surface, std::pair<Surface, TerrainPattern>> terrain_tiles_;
    std::map<Surface, Surface> first_of_class_;
    std::map<Stack, Count> stacks_;
    std::map<Surface, Evidence> by_surface_;
    /// Of the surfaces that let what is below show, as flowers do, and of those that hide it.
    std::vector<std::array<Evidence, 2>> by_source_;
    Cells under_entities_;
    mutable std::map<Surface, bool> hides_;
};

/// Runs `autotile`, which changes `tiles`, and then brings the layers "blocked" and "collision" up
/// to date if Tileloom gave the map any.
Status with_derived_layers(Map& map, const TileLayer& tiles,
                           const std::function<Status()>& autotile);

}  // namespace tileloom
