#include "scene/tile_painter.hpp"

#include <algorithm>
#include <tuple>

#include "boxes.hpp"
#include "visible_cells.hpp"

namespace tileloom::render {
namespace {

/// A run's place in the frame.
struct Turn {
    std::size_t actors_before = 0;
    std::pair<std::int64_t, std::int64_t> rank;  ///< Left at 0 where whole chunks may take turns.
    std::size_t chunk = 0;
    const ChunkMesh::Run* run = nullptr;

    auto key() const { return std::tuple(actors_before, rank, chunk, run->first); }
};

/// `chunks` are in painter order.
std::vector<Turn> turns_of(std::span<const ChunkMesh* const> chunks, std::span<const Sprite> actors,
                           Box view) {
    const bool by_rank = std::ranges::any_of(chunks, &ChunkMesh::overhangs_sideways);
    const bool by_rows = by_rank || !actors.empty();
    std::vector<Turn> turns;
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        for (const ChunkMesh::Run& run : by_rows ? chunks[index]->rows : chunks[index]->batches) {
            if (!overlap(run.bounds, view)) continue;
            const auto behind = std::ranges::lower_bound(actors, run.depth, {}, &Sprite::depth);
            Turn& turn = turns.emplace_back(
                Turn{static_cast<std::size_t>(behind - actors.begin()), {}, index, &run});
            if (by_rank) turn.rank = run.rank;
        }
    }
    if (by_rows) std::ranges::sort(turns, {}, &Turn::key);
    return turns;
}

}  // namespace

void TilePainter::draw(const TileLayer& layer, const SpriteMesh& actors, const CallWriter& writer) {
    ++frame_;
    if (std::exchange(revision_, layer.revision()) != layer.revision()) drop_outdated(layer);
    const std::vector<const ChunkMesh*> chunks = meshes_in_view(layer, writer);

    MeshList& list = writer.pass().list;
    const auto first_frame = static_cast<std::uint32_t>(list.frames.size());
    std::vector<const ImageSource*> images{nullptr};
    for (const Animations::Entry& animation : animations_.entries()) {
        const Tileset& tileset = *layer.tilesets()[animation.tile.tileset()];
        const TilePicture frame =
            tileset.picture(tileset.frame_at(animation.tile.id(), writer.pass().milliseconds));
        list.frames.push_back(frame.source);
        images.push_back(frame.image);
    }

    std::size_t actors_drawn = 0;
    for (const Turn& turn : turns_of(chunks, actors.sprites(), writer.view())) {
        actors.draw(std::exchange(actors_drawn, turn.actors_before), turn.actors_before, writer);
        MeshCall call = writer.call_for(chunks[turn.chunk]->mesh, chunks[turn.chunk]->anchor);
        call.first_frame = first_frame;
        const ChunkMesh::Run& run = *turn.run;
        writer.add(call, run.image_from != 0 ? images[run.image_from] : run.image, run.first,
                   run.count);
    }
    actors.draw(actors_drawn, actors.sprites().size(), writer);
    keep_within(writer.pass().options.cached_tiles);
}

const ChunkMesh* TilePainter::find(const Chunk& chunk) const {
    const auto found = chunks_.find({chunk.position.x, chunk.position.y});
    if (found == chunks_.end() || found->second.built.revision != chunk.revision) return nullptr;
    return &found->second.built;
}

void TilePainter::drop_outdated(const TileLayer& layer) {
    std::erase_if(chunks_, [&](const auto& entry) {
        const Chunk* chunk = layer.find_chunk({entry.first.first, entry.first.second});
        if (chunk != nullptr && chunk->revision == entry.second.built.revision) return false;
        tiles_kept_ -= entry.second.built.mesh->size();
        return true;
    });
}

/// Frees meshes down to three quarters of the limit, so that the sorting is seldom needed.
void TilePainter::keep_within(std::uint64_t most_tiles) {
    if (tiles_kept_ <= most_tiles) return;
    std::vector<std::pair<std::uint64_t, Key>> unseen;
    for (const auto& [key, entry] : chunks_) {
        if (entry.last_seen != frame_) unseen.emplace_back(entry.last_seen, key);
    }
    std::ranges::sort(unseen);
    for (const auto& [last_seen, key] : unseen) {
        if (tiles_kept_ <= most_tiles / 4 * 3) return;
        tiles_kept_ -= chunks_.extract(key).mapped().built.mesh->size();
    }
}

std::vector<const ChunkMesh*> TilePainter::meshes_in_view(const TileLayer& layer,
                                                          const CallWriter& writer) {
    SceneStats& stats = writer.pass().list.stats;
    const double milliseconds = writer.pass().milliseconds;
    std::vector<const Chunk*> near = visible_chunks(layer, writer.view());
    if (order_ == RenderOrder::right_up || order_ == RenderOrder::left_up)
        std::ranges::reverse(near);
    std::vector<const ChunkMesh*> meshes;
    for (const Chunk* chunk : near) {
        const Key key{chunk->position.x, chunk->position.y};
        auto found = chunks_.find(key);
        if (found != chunks_.end() &&
            !found->second.built.is_right_at(milliseconds, layer.tilesets())) {
            tiles_kept_ -= chunks_.extract(found).mapped().built.mesh->size();
            found = chunks_.end();
        }
        if (found == chunks_.end()) {
            if (!rounding_) rounding_.emplace(layer);
            found =
                chunks_
                    .emplace(key,
                             Entry{{layer, *chunk, order_, *rounding_, milliseconds, animations_}})
                    .first;
            tiles_kept_ += found->second.built.mesh->size();
            ++stats.chunks_built;
        }
        found->second.last_seen = frame_;
        if (!overlap(found->second.built.bounds, writer.view())) continue;
        meshes.push_back(&found->second.built);
        ++stats.visible_chunks;
    }
    return meshes;
}

}  // namespace tileloom::render
