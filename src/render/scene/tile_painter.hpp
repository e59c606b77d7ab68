#pragma once

#include <map>
#include <optional>

#include "scene/chunk_mesh.hpp"
#include "scene/sprite_mesh.hpp"

namespace tileloom::render {

/// Keeps the meshes of one tile layer, and draws them in painter order with actors among them.
class TilePainter {
public:
    explicit TilePainter(RenderOrder order) : order_(order) {}

    RenderOrder order() const { return order_; }
    void draw(const TileLayer& layer, const SpriteMesh& actors, const CallWriter& writer);
    /// Null unless the chunk's mesh is up to date.
    const ChunkMesh* find(const Chunk& chunk) const;

private:
    struct Entry {
        ChunkMesh built;
        std::uint64_t last_seen = 0;
    };
    using Key = std::pair<std::int32_t, std::int32_t>;

    void drop_outdated(const TileLayer& layer);
    void keep_within(std::uint64_t most_tiles);
    std::vector<const ChunkMesh*> meshes_in_view(const TileLayer& layer, const CallWriter& writer);

    RenderOrder order_;
    std::map<Key, Entry> chunks_;
    /// Settled by the first mesh, so that tiles stay put while chunks are painted or streamed.
    std::optional<CellRounding> rounding_;
    Animations animations_;
    std::uint64_t tiles_kept_ = 0;
    std::uint64_t revision_ = 0;  ///< The layer's, when last drawn.
    std::uint64_t frame_ = 0;
};

}  // namespace tileloom::render
