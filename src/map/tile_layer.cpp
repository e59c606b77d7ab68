#include <tileloom/map/tile_layer.hpp>

#include <algorithm>
#include <limits>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

constexpr std::int32_t last_coordinate = std::numeric_limits<std::int32_t>::max();

std::uint64_t key_of(Point chunk) {
    return std::uint64_t{static_cast<std::uint32_t>(chunk.y)} << 32 |
           static_cast<std::uint32_t>(chunk.x);
}

Rect row_from(Point first, std::size_t length) {
    return {first.x, first.y,
            static_cast<std::int32_t>(std::min<std::size_t>(length, last_coordinate)), 1};
}

}  // namespace

Point TileLayer::chunk_of(Point cell) const {
    return {floor_div(cell.x, chunk_size().width), floor_div(cell.y, chunk_size().height)};
}

Point TileLayer::place_in_chunk(Point cell) const {
    return {floor_mod(cell.x, chunk_size().width), floor_mod(cell.y, chunk_size().height)};
}

Rect TileLayer::clip(Rect area) const {
    if (size()) return intersection(area, {0, 0, size()->width, size()->height});
    const auto room_after = [](std::int32_t start, std::int32_t length) {
        return start > 0 ? std::min(length, last_coordinate - start + 1) : length;
    };
    return {area.x, area.y, room_after(area.x, area.width), room_after(area.y, area.height)};
}

/// Calls `visit` with each part of the clipped area that lies in one chunk.
template <typename Visit>
void TileLayer::for_each_piece(Rect area, Visit visit) const {
    area = clip(area);
    if (area.empty()) return;
    for (std::int32_t down = 0; down < area.height;) {
        Rect piece{area.x, area.y + down};
        piece.height =
            std::min(area.height - down, chunk_size().height - place_in_chunk(piece.origin()).y);
        for (std::int32_t across = 0; across < area.width; across += piece.width) {
            piece.x = area.x + across;
            piece.width = std::min(area.width - across,
                                   chunk_size().width - place_in_chunk(piece.origin()).x);
            visit(piece);
        }
        down += piece.height;
    }
}

template <typename TileAt>
void TileLayer::write(Rect area, TileAt tile_at) {
    bool layer_changed = false;
    for_each_piece(area, [&](Rect piece) {
        const Point position = chunk_of(piece.origin());
        const Point corner = place_in_chunk(piece.origin());
        const auto found = chunks_.find(key_of(position));
        Chunk* chunk = found == chunks_.end() ? nullptr : &found->second;
        bool changed = false;
        for (Point offset; offset.y < piece.height; ++offset.y) {
            for (offset.x = 0; offset.x < piece.width; ++offset.x) {
                const Tile tile = tile_at(piece.origin() + offset);
                if (tile == (chunk ? chunk->tiles[corner + offset] : Tile{})) continue;
                if (!chunk) chunk = &add_chunk(position);
                chunk->tiles[corner + offset] = tile;
                changed = true;
            }
        }
        if (changed) ++chunk->revision;
        layer_changed = layer_changed || changed;
    });
    if (layer_changed) ++revision_;
}

Chunk& TileLayer::add_chunk(Point position) {
    Size extent = chunk_size();
    if (size()) {
        extent = {std::min(extent.width, size()->width - position.x * extent.width),
                  std::min(extent.height, size()->height - position.y * extent.height)};
    }
    return chunks_[key_of(position)] = {position, Grid<Tile>(extent)};
}

Status TileLayer::check(std::span<const Tile> tiles) const {
    for (const Tile tile : tiles) {
        if (tile.empty()) continue;
        if (tile.tileset() >= tilesets_->size()) {
            return Error(ErrorCode::invalid_input,
                         "the map has no tileset " + std::to_string(tile.tileset()));
        }
        const Tileset& tileset = *(*tilesets_)[tile.tileset()];
        if (tile.id() >= tileset.tile_count()) {
            return Error(ErrorCode::invalid_input, "tileset " + in_quotes(tileset.settings().name) +
                                                       " has no tile " + std::to_string(tile.id()));
        }
    }
    return {};
}

Tile TileLayer::tile_at(Point cell) const {
    const Chunk* chunk = find_chunk(chunk_of(cell));
    const Point place = place_in_chunk(cell);
    return chunk && chunk->tiles.bounds().contains(place) ? chunk->tiles[place] : Tile{};
}

void TileLayer::read_row(Point first, std::span<Tile> tiles) const {
    std::ranges::fill(tiles, Tile{});
    for_each_piece(row_from(first, tiles.size()), [&](Rect piece) {
        const Chunk* chunk = find_chunk(chunk_of(piece.origin()));
        if (!chunk) return;
        std::copy_n(&chunk->tiles[place_in_chunk(piece.origin())], piece.width,
                    &tiles[piece.x - first.x]);
    });
}

Status TileLayer::set_tile(Point cell, Tile tile) {
    if (clip(row_from(cell, 1)).empty()) {
        return Error(ErrorCode::invalid_input, "cell " + to_string(cell) + " is outside the " +
                                                   to_string(*size()) + " layer");
    }
    return fill(row_from(cell, 1), tile);
}

Status TileLayer::write_row(Point first, std::span<const Tile> tiles) {
    if (Status known = check(tiles); !known) return known;
    write(row_from(first, tiles.size()), [&](Point cell) { return tiles[cell.x - first.x]; });
    return {};
}

Status TileLayer::fill(Rect area, Tile tile) {
    if (Status known = check({&tile, 1}); !known) return known;
    write(area, [tile](Point) { return tile; });
    return {};
}

void TileLayer::clear(Rect area) {
    write(area, [](Point) { return Tile{}; });
}

const Chunk* TileLayer::find_chunk(Point position) const {
    const auto found = chunks_.find(key_of(position));
    return found == chunks_.end() ? nullptr : &found->second;
}

std::vector<const Chunk*> TileLayer::chunks() const {
    std::vector<const Chunk*> sorted;
    sorted.reserve(chunks_.size());
    for (const auto& entry : chunks_) sorted.push_back(&entry.second);
    std::ranges::sort(sorted, {}, [](const Chunk* chunk) {
        return std::pair(chunk->position.y, chunk->position.x);
    });
    return sorted;
}

}  // namespace tileloom
