#include "edge_field.hpp"

#include <algorithm>
#include <utility>

#include "edge.hpp"

namespace tileloom::collision {

Edges EdgeField::Boundary::rim_towards(Point way, Size chunk_size) const {
    const Rect square{0, 0, chunk_size.width + 1, chunk_size.height + 1};
    Edges touching;
    for (const Edge& edge : rim) {
        const Edge moved = edge.moved({-way.x * chunk_size.width, -way.y * chunk_size.height});
        if (square.contains(moved.from) || square.contains(moved.to)) touching.push_back(moved);
    }
    return touching;
}

ChunkSet EdgeField::occupied_chunks() const {
    ChunkSet chunks;
    for (const LayerReader& reader : readers_) grid_.add_chunks(reader, {}, chunks);
    return chunks;
}

ChunkSet EdgeField::refresh(const ChunkSet& chunks) {
    ChunkSet changed;
    ChunkSet overhung;
    for (const Point chunk : chunks) refresh_chunk(chunk, overhung, changed);
    // Their own cells are as they were, so these pass nothing further on.
    for (const Point chunk : std::exchange(overhung, {})) refresh_chunk(chunk, overhung, changed);
    return changed;
}

ChunkSet EdgeField::read_all() {
    ChunkSet all;
    for (LayerReader& reader : readers_) {
        ChunkSet own;
        grid_.add_chunks(reader, {}, own);
        for (const Point chunk : own) readers_by_chunk_[chunk].push_back(&reader);
        all.merge(own);
    }
    ChunkSet changed = refresh(all);
    readers_by_chunk_.clear();
    return changed;
}

const EdgeField::Boundary* EdgeField::find(Point chunk) const {
    const auto found = boundaries_.find(chunk);
    return found == boundaries_.end() ? nullptr : &found->second;
}

/// `overhung` has the chunks that have yet to take in a change to what overhangs them.
void EdgeField::refresh_chunk(Point chunk, ChunkSet& overhung, ChunkSet& changed) {
    if (context_->is_stopped()) return;
    Yield yield = read_chunk(chunk);
    Edges edges = std::move(yield.edges[chunk]);
    yield.edges.erase(chunk);
    hand_over(chunk, std::move(yield.edges), overhung);

    if (const auto givers = givers_.find(chunk); givers != givers_.end()) {
        for (const Point giver : givers->second) {
            const Edges& given = overhangs_[giver][chunk];
            edges.insert(edges.end(), given.begin(), given.end());
        }
        yield.may_overlap = true;
    }
    overhung.erase(chunk);
    if (yield.may_overlap) edges = unite(std::move(edges));
    store(chunk, edges, changed);
}

EdgeField::Yield EdgeField::read_chunk(Point chunk) {
    Yield yield;
    if (readers_by_chunk_.empty()) {
        for (LayerReader& reader : readers_) read_layer(reader, chunk, yield);
    } else {
        for (LayerReader* reader : readers_by_chunk_[chunk]) read_layer(*reader, chunk, yield);
    }
    // Clipping leaves edges on top of each other along the border.
    yield.may_overlap |= yield.edges.size() > 1;
    return yield;
}

void EdgeField::read_layer(LayerReader& reader, Point chunk, Yield& yield) {
    const LayerGrid& layer = reader.grid();
    const Reading reading = reader.read(grid_.cells_of(chunk, layer));
    if (!reading.runs.empty()) {
        yield.may_overlap |= !yield.edges.empty();
        share_out(silhouette_of(reading.runs, layer, chunk, grid_), {}, chunk, yield.edges);
    }
    for (const auto& [part, cell] : reading.loose) {
        share_out(silhouette(*part, reader), grid_.corner_in(chunk, layer, cell.x, cell.y), chunk,
                  yield.edges);
    }
    yield.may_overlap |= !reading.loose.empty();
}

const Edges& EdgeField::silhouette(const Part& part, const LayerReader& reader) {
    const auto [entry, is_new] = silhouettes_.try_emplace(&part);
    if (!is_new) return entry->second;
    if (Result<Edges> edges = silhouette_of(part, reader.layer(), grid_)) {
        entry->second = *std::move(edges);
    } else {
        context_->report(edges.error());
    }
    return entry->second;
}

/// Moves `edges` by `shift` from the corner of `chunk`, and clips them to each chunk they reach.
void EdgeField::share_out(const Edges& edges, Point shift, Point chunk,
                          EdgesByChunk& shares) const {
    if (edges.empty()) return;
    Point low{INT32_MAX, INT32_MAX};
    Point high{INT32_MIN, INT32_MIN};
    for (const auto& [from, to, surface] : edges) {
        // A level one-way edge lies in the chunk below it, as the top of a solid does.
        const std::int32_t depth = is_one_way(surface) && from.y == to.y ? 1 : 0;
        low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
        high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y + depth})};
    }
    const Size size = grid_.chunk_size();
    const auto chunk_at = [&](Point point) {
        return Point{floor_div(point.x, size.width), floor_div(point.y, size.height)};
    };
    const Point first = chunk_at(low + shift);
    const Point last = chunk_at(high + shift - Point{1, 1});
    for (Point way = first; way.y <= last.y; ++way.y) {
        for (way.x = first.x; way.x <= last.x; ++way.x) {
            const Point by = shift - Point{way.x * size.width, way.y * size.height};
            Edges& share = shares[chunk + way];
            for (const Edge& edge : edges) add_clipped(edge.moved(by), size, share);
        }
    }
}

/// Replaces what `chunk` gives to others.
void EdgeField::hand_over(Point chunk, EdgesByChunk shares, ChunkSet& overhung) {
    EdgesByChunk& given = overhangs_[chunk];
    for (const auto& [taker, edges] : given) {
        if (shares.contains(taker)) continue;
        overhung.insert(taker);
        givers_[taker].erase(chunk);
        if (givers_[taker].empty()) givers_.erase(taker);
    }
    for (const auto& [taker, edges] : shares) {
        const bool is_new = givers_[taker].insert(chunk).second;
        if (is_new || given[taker] != edges) overhung.insert(taker);
    }
    given = std::move(shares);
    if (given.empty()) overhangs_.erase(chunk);
}

void EdgeField::store(Point chunk, const Edges& edges, ChunkSet& changed) {
    const Size size = grid_.chunk_size();
    const Rect inside{1, 1, size.width - 1, size.height - 1};
    Boundary fresh;
    for (const Edge& edge : edges) {
        const bool is_inner = inside.contains(edge.from) && inside.contains(edge.to);
        (is_inner ? fresh.inner : fresh.rim).push_back(edge);
    }
    fresh.inner.shrink_to_fit();

    Boundary& stored = boundaries_[chunk];
    if (stored.inner != fresh.inner) changed.insert(chunk);
    if (stored.rim != fresh.rim) {
        for (const Point way : chunk_and_neighbours) {
            if (stored.rim_towards(way, size) != fresh.rim_towards(way, size))
                changed.insert(chunk + way);
        }
    }
    stored = std::move(fresh);
    if (edges.empty()) boundaries_.erase(chunk);
}

}  // namespace tileloom::collision
