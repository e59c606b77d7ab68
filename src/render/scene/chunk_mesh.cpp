#include "scene/chunk_mesh.hpp"

#include <algorithm>

#include <tileloom/map/unturned.hpp>

#include "boxes.hpp"
#include "scene/pass.hpp"
#include "sprites.hpp"
#include "visible_cells.hpp"

namespace tileloom::render {
namespace {

struct Placed {
    ChunkMesh::Run run;  ///< A run of this one tile.
    Instance instance;
    std::size_t texture = 0;  ///< Counted in the order in which the chunk has them.
};

bool share_an_image(const ChunkMesh::Run& a, const ChunkMesh::Run& b) {
    return a.image == b.image && a.image_from == b.image_from;
}

void extend(std::vector<ChunkMesh::Run>& runs, const ChunkMesh::Run& next, bool across_rows) {
    if (runs.empty() || !share_an_image(runs.back(), next) ||
        (!across_rows && runs.back().rank.first != next.rank.first)) {
        runs.push_back(next);
        return;
    }
    runs.back().count += next.count;
    runs.back().bounds = enclosing(runs.back().bounds, next.bounds);
}

/// A frame of another size is usually stretched over its tile's quad. It needs a quad of its own if
/// it keeps its aspect, or has an offset, which is scaled with it.
bool frames_move(const Tileset& tileset, std::uint32_t id) {
    const TilesetSettings& settings = tileset.settings();
    if (settings.sheet || (!settings.keep_aspect && settings.draw_offset == Point{})) return false;
    const TileData* data = tileset.data(id);
    return data != nullptr && std::ranges::any_of(data->animation, [&](const Frame& frame) {
               return tileset.contains(frame.id) &&
                      tileset.picture(frame.id).source.size() != tileset.picture(id).source.size();
           });
}

void number_textures(std::vector<Placed>& tiles) {
    std::map<std::pair<const ImageSource*, std::uint32_t>, std::size_t> numbers;
    for (Placed& tile : tiles)
        tile.texture = numbers.try_emplace({tile.run.image, tile.run.image_from}, numbers.size())
                           .first->second;
}

}  // namespace

std::uint32_t Animations::number_of(const TilesetList& tilesets, Tile tile) {
    const TileData* data = tilesets.data(tile);
    if (data == nullptr || data->animation.empty()) return 0;
    const Tile upright = unturned(tile);
    const auto [found, is_new] =
        numbers_.try_emplace(upright.word(), static_cast<std::uint32_t>(entries_.size() + 1));
    if (is_new) entries_.push_back({upright, !tilesets[tile.tileset()]->settings().sheet});
    return found->second;
}

ChunkMesh::ChunkMesh(const TileLayer& layer, const Chunk& chunk, RenderOrder order,
                     const CellRounding& rounding, double milliseconds, Animations& animations)
    : revision(chunk.revision),
      anchor(rounded_down(layer.projection().cell_box(chunk.area.origin()).origin())),
      overhangs_sideways(layer.projection().kind != GridKind::orthogonal) {
    const Projection& grid = layer.projection();
    bool overhangs_upright = false;
    std::vector<Placed> tiles;
    tiles.reserve(chunk.tile_count);
    for (std::int32_t index = 0; index < std::ssize(chunk.tiles); ++index) {
        const Tile tile = chunk.tiles[index];
        if (tile.empty()) continue;
        const Point cell =
            chunk.area.origin() + Point{index % chunk.area.width, index / chunk.area.width};
        const bool moves = frames_move(*layer.tilesets()[tile.tileset()], tile.id());
        const std::uint32_t frame =
            moves ? frame_id_of(layer.tilesets(), tile, milliseconds) : tile.id();
        if (moves) placed_frames.try_emplace(tile.word(), tile, frame);
        const Sprite sprite = tile_sprite(layer, cell, tile, frame, rounding);
        const Box box = sprite.bounds();
        if (!has_area(box)) continue;
        const Box home = grid.cell_box(cell);
        overhangs_sideways = overhangs_sideways || box.x < home.x || box.right() > home.right();
        overhangs_upright = overhangs_upright || box.y < home.y || box.bottom() > home.bottom();

        Placed& placed = tiles.emplace_back(Placed{
            {sprite.image, 0, 0, 1, rank_of(cell, grid, order), home.y + home.height / 2, box},
            instance_of(sprite.quad, anchor)});
        const std::uint32_t animation = moves ? 0 : animations.number_of(layer.tilesets(), tile);
        placed.instance.animation = animation;
        if (animation != 0 && animations.entries()[animation - 1].changes_image)
            placed.run.image_from = animation;
    }
    // Tiles that keep to their cells may be drawn in any order.
    if (!overhangs_sideways && !overhangs_upright) number_textures(tiles);
    const auto key = [](const Placed& tile) { return std::pair(tile.texture, tile.run.rank); };
    if (!std::ranges::is_sorted(tiles, {}, key)) std::ranges::sort(tiles, {}, key);

    Mesh instances;
    instances.reserve(tiles.size());
    for (Placed& tile : tiles) {
        tile.run.first = static_cast<std::uint32_t>(instances.size());
        instances.push_back(tile.instance);
        extend(rows, tile.run, false);
    }
    for (const Run& row : rows) extend(batches, row, true);
    if (!batches.empty()) bounds = batches.front().bounds;
    for (const Run& batch : batches) bounds = enclosing(bounds, batch.bounds);
    mesh = std::make_shared<const Mesh>(std::move(instances));
}

bool ChunkMesh::is_right_at(double milliseconds, const TilesetList& tilesets) const {
    return std::ranges::all_of(placed_frames, [&](const auto& entry) {
        const auto& [tile, frame] = entry.second;
        return frame_id_of(tilesets, tile, milliseconds) == frame;
    });
}

}  // namespace tileloom::render
