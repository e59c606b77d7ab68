#include <utility>

#include <tileloom/core/geometry.hpp>
#include <tileloom/map/tile_layer.hpp>

namespace tileloom::detail {
namespace {

std::uint64_t key_of(Point position) {
    return std::uint64_t{static_cast<std::uint32_t>(position.y)} << 32 |
           static_cast<std::uint32_t>(position.x);
}

}  // namespace

const Chunk* ChunkStore::find(Point position) const {
    if (in_window(position)) return slots_[slot_index(position)].chunk;
    const auto found = indices_.find(key_of(position));
    return found == indices_.end() ? nullptr : &chunks_[found->second];
}

Chunk* ChunkStore::find(Point position) {
    return const_cast<Chunk*>(std::as_const(*this).find(position));
}

void ChunkStore::enter(Chunk& chunk) {
    if (!in_window(chunk.position)) return;
    const bool quick = chunk.area.size() == Size{quick_side, quick_side} &&
                       chunk.area.x == std::int64_t{chunk.position.x} * quick_side &&
                       chunk.area.y == std::int64_t{chunk.position.y} * quick_side;
    slots_[slot_index(chunk.position)] = {quick ? chunk.tiles.data() : nullptr, &chunk};
}

Chunk& ChunkStore::add(Point position, Rect area, std::vector<Tile> tiles) {
    const auto index = static_cast<std::uint32_t>(chunks_.size());
    const bool all_move = chunks_.size() == chunks_.capacity();
    chunks_.push_back({.area = area, .tiles = std::move(tiles), .position = position});
    indices_[key_of(position)] = index;
    for (Chunk& chunk : std::span(chunks_).subspan(all_move ? 0 : index)) enter(chunk);
    // Waiting for a share of new chunks keeps the cost of fitting constant for each.
    if (++added_since_fitting_ * 32 > index && !window_.contains(position)) fit_window();
    return chunks_.back();
}

void ChunkStore::remove(Point position) {
    const std::uint32_t index = indices_.extract(key_of(position)).mapped();
    if (in_window(position)) slots_[slot_index(position)] = {};
    if (index + 1 < chunks_.size()) {
        chunks_[index] = std::move(chunks_.back());
        indices_[key_of(chunks_[index].position)] = index;
        enter(chunks_[index]);
    }
    chunks_.pop_back();
}

/// With room to grow. Chunks that are scattered thinly are left to the hash table.
void ChunkStore::fit_window() {
    added_since_fitting_ = 0;
    Rect box;
    for (const Chunk& chunk : chunks_) box = enclosing(box, Rect::at(chunk.position, {1, 1}));
    const Vec2 margin = to_vec2(box.size()) * (1.0 / 16);
    box = enclosing_rect(Box::at(to_vec2(box.origin()) - margin, to_vec2(box.size()) + margin * 2));
    if (box.size().area() > 16 * std::ssize(chunks_)) return;

    window_ = box;
    slots_.assign(box.size().area(), {});
    for (Chunk& chunk : chunks_) enter(chunk);
}

}  // namespace tileloom::detail
