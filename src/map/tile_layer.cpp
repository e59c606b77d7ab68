#include <tileloom/map/tile_layer.hpp>

#include <algorithm>
#include <bit>
#include <limits>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/layer_watcher.hpp>

namespace tileloom {
namespace {

constexpr std::int64_t first_coordinate = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t past_coordinates = -first_coordinate;

/// The part of a run of cells that has coordinates, as its start and length.
std::pair<std::int32_t, std::int32_t> within_coordinates(std::int64_t start, std::int64_t length) {
    const std::int64_t first = std::clamp(start, first_coordinate, past_coordinates - 1);
    const std::int64_t end = std::min(start + length, past_coordinates);
    return {static_cast<std::int32_t>(first),
            static_cast<std::int32_t>(std::max<std::int64_t>(end - first, 0))};
}

std::size_t index_in(Rect area, Point cell) {
    return static_cast<std::size_t>(std::int64_t{cell.y - area.y} * area.width + (cell.x - area.x));
}

bool all_empty(const Tile* row, std::int32_t length) {
    std::uint32_t bits = 0;
    for (std::int32_t x = 0; x < length; ++x) bits |= row[x].word();
    return bits == 0;
}

/// Returns whether any tile differed, and keeps `tile_count` true. The loop only reads, so it
/// vectorises.
bool copy_counting(const Tile* from, Tile* to, std::int32_t length, std::uint32_t& tile_count) {
    std::uint32_t difference = 0;
    std::uint32_t count = tile_count;
    for (std::int32_t x = 0; x < length; ++x) {
        difference |= from[x].word() ^ to[x].word();
        count += (to[x].empty() ? 1 : 0) - (from[x].empty() ? 1 : 0);
    }
    if (difference != 0) std::copy_n(from, length, to);
    tile_count = count;
    return difference != 0;
}

/// Returns how many tiles changed. It has no branch, so it vectorises.
std::uint32_t replace_run(const Tile* from, Tile* __restrict to, std::int32_t length,
                          std::uint32_t kept_bits) {
    std::uint32_t changed = 0;
    for (std::int32_t x = 0; x < length; ++x) {
        const std::uint32_t old = to[x].word();
        const std::uint32_t word = from[x].word() | (old & (from[x].empty() ? ~0U : kept_bits));
        changed += word != old ? 1 : 0;
        to[x] = std::bit_cast<Tile>(word);
    }
    return changed;
}

/// Rows that follow each other both in `area` and in the chunk can be handled as one.
Rect as_runs(Rect piece, Rect area, Rect chunk) {
    if (piece.width != area.width || piece.width != chunk.width) return piece;
    return {piece.x, piece.y, piece.width * piece.height, 1};
}

/// Whether one sheet has every tile: the usual case, in a loop that vectorises.
bool from_one_sheet(std::span<const Tile> tiles, const TilesetList& known) {
    const auto first = std::ranges::find_if(tiles, [](Tile tile) { return !tile.empty(); });
    if (first == tiles.end()) return true;
    if (!known.accepts(*first) || !known[first->tileset()]->settings().sheet) return false;
    const std::uint32_t lowest = Tile::pack(0, first->tileset())->word();
    const std::uint32_t count = known[first->tileset()]->tile_count();
    constexpr std::uint32_t unturned = Tile::pack(Tile::max_id, Tile::max_tilesets - 1)->word();
    std::uint32_t strangers = 0;
    for (const Tile& tile : tiles) {
        const std::uint32_t past = (tile.word() & unturned) - lowest >= count ? ~0U : 0U;
        strangers |= tile.word() & past;
    }
    return strangers == 0;
}

template <typename Visit>
void visit_tiles(const Chunk& chunk, Rect area, Visit visit) {
    const Rect piece = intersection(chunk.area, area);
    for (Point offset; offset.y < piece.height; ++offset.y) {
        const Tile* row = &chunk.tiles[chunk.index_of({piece.x, piece.y + offset.y})];
        for (offset.x = 0; offset.x < piece.width; ++offset.x) {
            if (!row[offset.x].empty()) visit(piece.origin() + offset, row[offset.x]);
        }
    }
}

}  // namespace

TileLayer::TileLayer(const TileLayerSettings& settings, const Projection& projection,
                     std::shared_ptr<const TilesetList> tilesets)
    : tilesets_(std::move(tilesets)),
      changes_(remembered_changes),
      bounds_(settings.bounds),
      chunk_size_(settings.chunk_size),
      projection_(projection) {}

Point TileLayer::chunk_of(Point cell) const {
    return {floor_div(cell.x, chunk_size_.width), floor_div(cell.y, chunk_size_.height)};
}

Point TileLayer::place_in_chunk(Point cell) const {
    return wrapped(cell, chunk_size_);
}

Rect TileLayer::chunk_area(Point position) const {
    const auto [x, width] =
        within_coordinates(std::int64_t{position.x} * chunk_size_.width, chunk_size_.width);
    const auto [y, height] =
        within_coordinates(std::int64_t{position.y} * chunk_size_.height, chunk_size_.height);
    return clip({x, y, width, height});
}

Rect TileLayer::clip(Rect area) const {
    area.width = within_coordinates(area.x, area.width).second;
    area.height = within_coordinates(area.y, area.height).second;
    return intersection(area, bounds_.value_or(area));
}

Status TileLayer::announce_write(Rect area) const {
    if (watcher_ == nullptr) return {};
    area = clip(area);
    return area.empty() ? Status() : watcher_->before_write(*this, area);
}

Status TileLayer::fetch(Rect area) {
    area = clip(area);
    return watcher_ == nullptr || area.empty() ? Status() : watcher_->fetch(*this, area);
}

/// Calls `visit` with each part of the clipped area that lies in one chunk.
template <typename Visit>
void TileLayer::for_each_piece(Rect area, Visit visit) const {
    area = clip(area);
    for (std::int32_t down = 0; down < area.height;) {
        Rect piece{area.x, area.y + down};
        piece.height =
            std::min(area.height - down, chunk_size_.height - place_in_chunk(piece.origin()).y);
        for (std::int32_t across = 0; across < area.width; across += piece.width) {
            piece.x = area.x + across;
            piece.width =
                std::min(area.width - across, chunk_size_.width - place_in_chunk(piece.origin()).x);
            visit(piece);
        }
        down += piece.height;
    }
}

Tile TileLayer::look_up(std::int32_t x, std::int32_t y) const {
    const Point cell{x, y};
    const Chunk* chunk = find_chunk(chunk_of(cell));
    return chunk != nullptr && chunk->area.contains(cell) ? chunk->tiles[chunk->index_of(cell)]
                                                          : Tile{};
}

void TileLayer::read(Rect area, std::span<Tile> tiles) const {
    if (clip(area) != area) std::ranges::fill(tiles, Tile{});
    for_each_piece(area, [&](Rect piece) {
        const Chunk* chunk = find_chunk(chunk_of(piece.origin()));
        Tile* to = &tiles[index_in(area, piece.origin())];
        const std::ptrdiff_t pitch = area.width;
        if (!chunk) {
            for (std::int32_t y = 0; y < piece.height; ++y)
                std::fill_n(to + y * pitch, piece.width, Tile{});
            return;
        }
        const Tile* from = &chunk->tiles[chunk->index_of(piece.origin())];
        const std::int32_t chunk_width = chunk->area.width;
        const Rect runs = as_runs(piece, area, chunk->area);
        // A neighbour's border column is common, and a call to copy one tile costs far more than
        // the tile.
        for (std::int32_t y = 0; y < runs.height; ++y) {
            if (runs.width == 1) {
                to[y * pitch] = from[y * chunk_width];
            } else {
                std::copy_n(from + y * chunk_width, runs.width, to + y * pitch);
            }
        }
    });
}

void TileLayer::for_each_tile(Rect area, const std::function<void(Point, Tile)>& visit) const {
    for (const Chunk* chunk : chunks_touching(area)) visit_tiles(*chunk, area, std::cref(visit));
}

std::uint64_t TileLayer::tile_count() const {
    std::uint64_t count = 0;
    for (const Chunk& chunk : store_.all()) count += chunk.tile_count;
    return count;
}

Rect TileLayer::used_area() const {
    Rect used;
    for (const Chunk& chunk : store_.all()) {
        if (intersection(used, chunk.area) == chunk.area) continue;
        visit_tiles(chunk, chunk.area, [&](Point cell, Tile) {
            if (!used.contains(cell)) used = enclosing(used, Rect::at(cell, {1, 1}));
        });
    }
    return used;
}

/// `row_at(cell)` points to the new tiles from that cell rightwards. Returns whether any differed.
template <typename RowAt>
bool TileLayer::write_piece(Rect piece, RowAt row_at) {
    const Point position = chunk_of(piece.origin());
    Chunk* chunk = store_.find(position);
    const Rect whole = chunk_area(position);
    // As streaming writes them: a new chunk in one run needs no clearing and no comparing.
    if (chunk == nullptr && piece.height == 1 && piece.width == whole.size().area()) {
        const std::span<const Tile> tiles(row_at(piece.origin()), piece.width);
        std::uint32_t count = 0;
        for (const Tile& tile : tiles) count += tile.empty() ? 0 : 1;
        if (count == 0) return false;
        chunk = &store_.add(position, whole, {tiles.begin(), tiles.end()});
        chunk->tile_count = count;
        chunk->revision = revision_ + 1;
        return true;
    }
    bool changed = false;
    for (std::int32_t down = 0; down < piece.height; ++down) {
        const Point first{piece.x, piece.y + down};
        const Tile* row = row_at(first);
        if (chunk == nullptr && all_empty(row, piece.width)) continue;
        if (chunk == nullptr)
            chunk = &store_.add(position, whole, std::vector<Tile>(whole.size().area()));
        Tile* stored = &chunk->tiles[chunk->index_of(first)];
        changed |= copy_counting(row, stored, piece.width, chunk->tile_count);
    }
    if (!changed) return false;
    chunk->revision = revision_ + 1;
    if (chunk->tile_count == 0) store_.remove(position);
    return true;
}

Status TileLayer::set_tile_slowly(std::int32_t x, std::int32_t y, Tile tile) {
    const Point cell{x, y};
    if (bounds_ && !bounds_->contains(cell)) {
        return Error(ErrorCode::invalid_input, "cell " + to_string(cell) + " is outside the " +
                                                   to_string(bounds_->size()) + " layer");
    }
    return write(Rect::at(cell, {1, 1}), {&tile, 1});
}

Status TileLayer::write(Rect area, std::span<const Tile> tiles) {
    if (tiles.size() != static_cast<std::size_t>(area.size().area())) {
        return Error(ErrorCode::invalid_input,
                     std::to_string(tiles.size()) + " tiles do not fill " + to_string(area.size()));
    }
    const TilesetList& known = *tilesets_;
    if (!from_one_sheet(tiles, known)) {
        for (const Tile tile : tiles) {
            if (!known.accepts(tile)) return known.check(tile);
        }
    }
    if (Status allowed = announce_write(area); !allowed) return allowed;
    Rect changed;
    for_each_piece(area, [&](Rect piece) {
        const Rect rows = as_runs(piece, area, chunk_area(chunk_of(piece.origin())));
        if (write_piece(rows, [&](Point cell) { return &tiles[index_in(area, cell)]; }))
            changed = enclosing(changed, piece);
    });
    if (!changed.empty()) record_change(changed);
    return {};
}

std::uint64_t TileLayer::replace(Rect area, std::span<const Tile> tiles, std::uint32_t kept_bits) {
    std::uint64_t count = 0;
    Rect changed;
    for_each_piece(area, [&](Rect piece) {
        Chunk* chunk = store_.find(chunk_of(piece.origin()));
        if (chunk == nullptr) return;
        const std::uint64_t before = count;
        const Rect runs = as_runs(piece, area, chunk->area);
        for (std::int32_t down = 0; down < runs.height; ++down) {
            const Point first{runs.x, runs.y + down};
            count += replace_run(&tiles[index_in(area, first)],
                                 &chunk->tiles[chunk->index_of(first)], runs.width, kept_bits);
        }
        if (count == before) return;
        chunk->revision = revision_ + 1;
        changed = enclosing(changed, piece);
    });
    if (count > 0) record_change(changed);
    return count;
}

Status TileLayer::fill(Rect area, Tile tile) {
    if (Status known = tilesets_->check(tile); !known) return known;
    if (Status allowed = announce_write(area); !allowed) return allowed;
    const std::vector<Tile> row(std::clamp(area.width, 0, chunk_size_.width), tile);
    Rect changed;
    const auto fill_piece = [&](Rect piece) {
        if (write_piece(piece, [&](Point) { return row.data(); }))
            changed = enclosing(changed, piece);
    };
    if (tile.empty()) {
        // Only chunks that exist can change, however large the area.
        const std::vector<const Chunk*> touched = chunks_touching(area);
        std::vector<Rect> pieces(touched.size());
        std::ranges::transform(touched, pieces.begin(),
                               [&](const Chunk* chunk) { return intersection(chunk->area, area); });
        for (const Rect piece : pieces) {
            const Point position = chunk_of(piece.origin());
            if (piece != chunk_area(position)) {
                fill_piece(piece);
                continue;
            }
            store_.remove(position);
            changed = enclosing(changed, piece);
        }
    } else {
        for_each_piece(area, fill_piece);
    }
    if (!changed.empty()) record_change(changed);
    return {};
}

void TileLayer::clear(Rect area) {
    if (fill(area, Tile{})) return;
    // The watcher refused so large an area, so only the chunks that exist are emptied.
    std::vector<Rect> pieces;
    for (const Chunk* chunk : chunks_touching(area))
        pieces.push_back(intersection(chunk->area, area));
    for (const Rect piece : pieces) static_cast<void>(fill(piece, Tile{}));
}

std::vector<const Chunk*> TileLayer::chunks() const {
    std::vector<const Chunk*> found;
    found.reserve(store_.all().size());
    for (const Chunk& chunk : store_.all()) found.push_back(&chunk);
    std::ranges::sort(found, ReadingOrder(), &Chunk::position);
    return found;
}

std::vector<const Chunk*> TileLayer::chunks_touching(Rect area) const {
    area = clip(area);
    std::vector<const Chunk*> found;
    const auto places = static_cast<std::uint64_t>(area.width / chunk_size_.width) *
                        static_cast<std::uint64_t>(area.height / chunk_size_.height);
    const auto longest = static_cast<std::uint64_t>(
        std::max(area.width / chunk_size_.width, area.height / chunk_size_.height));
    if (std::max(places, longest) <= store_.all().size()) {
        for_each_piece(area, [&](Rect piece) {
            if (const Chunk* chunk = find_chunk(chunk_of(piece.origin()))) found.push_back(chunk);
        });
        return found;
    }
    for (const Chunk& chunk : store_.all()) {
        if (!intersection(chunk.area, area).empty()) found.push_back(&chunk);
    }
    std::ranges::sort(found, ReadingOrder(), &Chunk::position);
    return found;
}

std::optional<std::vector<Rect>> TileLayer::changes_since(std::uint64_t revision) const {
    if (revision > revision_ || revision_ - revision > remembered_changes) return {};
    std::vector<Rect> changes(revision_ - revision);
    for (Rect& change : changes) change = changes_[++revision % remembered_changes];
    return changes;
}

}  // namespace tileloom
