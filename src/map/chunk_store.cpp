#include <algorithm>
#include <bit>
#include <utility>

#include <tileloom/map/chunk.hpp>

namespace tileloom::detail {
namespace {

std::uint64_t key_of(Point position) {
    return std::uint64_t{static_cast<std::uint32_t>(position.y)} << 32 |
           static_cast<std::uint32_t>(position.x);
}

/// The fewest bits that can count that many things.
std::int32_t bits_for(std::int64_t count) {
    return std::countr_zero(std::bit_ceil(static_cast<std::uint64_t>(count)));
}

}  // namespace

ChunkStore::ChunkStore(Size chunk_size)
    : shift_{bits_for(chunk_size.width), bits_for(chunk_size.height)} {}

const Chunk* ChunkStore::find(Point position) const {
    const Chunk* likely = slots_[slot_of(position)];
    if (likely != nullptr && likely->position == position) return likely;
    const auto found = chunks_.find(key_of(position));
    return found == chunks_.end() ? nullptr : &found->second;
}

Chunk* ChunkStore::find(Point position) {
    return const_cast<Chunk*>(std::as_const(*this).find(position));
}

Chunk& ChunkStore::add(Point position, Rect area) {
    Chunk& chunk = chunks_[key_of(position)];
    chunk.position = position;
    chunk.area = area;
    chunk.tiles.resize(static_cast<std::size_t>(area.size().area()));
    const Chunk* displaced = std::exchange(slots_[slot_of(position)], &chunk);
    // Waiting for a share of new chunks keeps the cost of resizing constant for each.
    ++added_since_resize_;
    if (displaced != nullptr && added_since_resize_ * 16 > chunks_.size()) resize_slots();
    return chunk;
}

void ChunkStore::remove(Point position) {
    Chunk*& slot = slots_[slot_of(position)];
    if (slot != nullptr && slot->position == position) slot = nullptr;
    chunks_.erase(key_of(position));
}

/// Fits the grid to the box around the chunks, unless they are scattered thinly over it.
void ChunkStore::resize_slots() {
    Rect box;
    for (const auto& [key, chunk] : chunks_) box = enclosing(box, Rect::at(chunk.position, {1, 1}));
    Point bits{bits_for(box.width), bits_for(box.height)};
    const std::int32_t most_bits = bits_for(static_cast<std::int64_t>(chunks_.size())) + 2;
    while (bits.x + bits.y > most_bits) --(bits.x > bits.y ? bits.x : bits.y);

    column_bits_ = bits.x;
    mask_ = {(1 << bits.x) - 1, (1 << bits.y) - 1};
    slots_.assign(std::size_t{1} << (bits.x + bits.y), nullptr);
    for (auto& [key, chunk] : chunks_) slots_[slot_of(chunk.position)] = &chunk;
    added_since_resize_ = 0;
}

}  // namespace tileloom::detail
