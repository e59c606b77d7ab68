#include <tileloom/collision/tracker.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "layer_watch.hpp"
#include "paths.hpp"
#include "ray.hpp"

namespace tileloom {
namespace collision {
namespace {

CollisionChain chain_of(const Path& path, const ChunkGrid& grid, const Context& context) {
    CollisionChain chain{.points = turning_points(path.corners, path.closed, 0, grid),
                         .class_name = context.class_of(path.surface),
                         .one_way = is_one_way(path.surface),
                         .closed = path.closed};
    if (path.closed) return chain;
    // A ghost is a cell away, however long the next edge is, so edits further on do not move it.
    const double reach = grid.cell_size().width / static_cast<double>(grid.steps_per_pixel());
    const auto stride = [&](Point way) {
        return to_vec2(way) * (reach / std::max(std::abs(way.x), std::abs(way.y)));
    };
    chain.before = chain.points.front() - stride(path.arrival);
    chain.after = chain.points.back() + stride(path.onward);
    return chain;
}

std::vector<CollisionChain> chains_in(const EdgeField& field, Point chunk, const Context& context) {
    const std::vector<Path> paths = paths_in(field, chunk);
    std::vector<const Path*> order;
    order.reserve(paths.size());
    for (const Path& path : paths) order.push_back(&path);
    std::ranges::sort(order, {}, [&](const Path* path) {
        return std::tuple<const std::string&, bool, const Path*>(context.class_of(path->surface),
                                                                 is_one_way(path->surface), path);
    });
    std::vector<CollisionChain> chains;
    chains.reserve(paths.size());
    for (const Path* path : order) chains.push_back(chain_of(*path, field.grid(), context));
    return chains;
}

}  // namespace
}  // namespace collision

class CollisionTracker::State {
public:
    explicit State(CollisionOptions options)
        : context_(std::move(options), collision::Product::outlines) {}

    Result<std::vector<Point>> update(const Map& map) {
        Result<ChunkSet> stale = stale_chunks(map);
        if (!stale) return stale.error();
        ChunkSet changed = field_->refresh(*stale);
        while (std::ranges::any_of(field_->readers(), &LayerReader::is_mistaken)) {
            stale = stale_chunks(map);
            if (!stale) return stale.error();
            changed = field_->refresh(*stale);
        }
        changed.insert(stale->begin(), stale->end());
        for (const Point position : changed) rebuild(position, stale->contains(position));

        if (const Status shapes = context_.take_status(); !shapes) return shapes.error();
        const ChunkSet reported = std::exchange(unreported_, {});
        return std::vector(reported.begin(), reported.end());
    }

private:
    friend class CollisionTracker;

    using Range = collision::Ray::Range;
    using ChunkSet = collision::ChunkSet;
    using LayerReader = collision::LayerReader;

    struct TileChunk {
        const TileLayer* layer = nullptr;
        Point position;

        bool is_gone() const { return layer->find_chunk(position) == nullptr; }
    };

    struct Entry {
        CollisionChunk chunk;
        std::vector<TileChunk> sources;  ///< What it was read from.
    };

    Result<ChunkSet> stale_chunks(const Map& map) {
        // Or an edit that moves the box around the chunks would touch every chunk along its side.
        auto readers = open_layers(map, context_, collision::Gaps::skipped);
        if (!readers) return readers.error();
        ChunkSet stale;
        if (field_ && map.revision() == map_revision_ &&
            std::ranges::equal(watches_, *readers, &collision::LayerWatch::still_fits)) {
            add_edited(stale);
        } else {
            const auto grid =
                collision::ChunkGrid::create(*readers, context_.options().steps_per_pixel);
            if (!grid) return grid.error();
            watches_ = std::vector<collision::LayerWatch>(readers->begin(), readers->end());
            field_.emplace(*std::move(readers), *grid, context_);
            map_revision_ = map.revision();
            stale = field_->occupied_chunks();
            for (const auto& [position, entry] : entries_) stale.insert(position);
        }
        invalid_.clear();
        revisions_.clear();
        for (const LayerReader& reader : field_->readers())
            revisions_.push_back(reader.layer().tiles() ? reader.layer().tiles()->revision() : 0);
        return stale;
    }

    void add_edited(ChunkSet& stale) {
        bool lost_track = false;
        auto revision = revisions_.begin();
        auto watch = watches_.begin();
        for (const LayerReader& reader : field_->readers()) {
            const std::uint64_t seen = *revision++;
            for (const Rect cells : invalid_) add_area(reader, cells, stale);
            for (const Rect cells : (watch++)->take_edited_values()) add_area(reader, cells, stale);
            const TileLayer* tiles = reader.layer().tiles();
            if (!tiles) continue;
            if (const auto edits = tiles->changes_since(seen)) {
                for (const Rect cells : *edits) add_area(reader, reader.affected_by(cells), stale);
                continue;
            }
            lost_track = true;
            for (const Chunk* chunk : tiles->chunks()) {
                if (chunk->revision > seen) add_area(reader, chunk->area, stale);
            }
        }
        if (!lost_track) return;
        // A chunk that was emptied has no revision left to show it.
        for (const auto& [position, entry] : entries_) {
            if (std::ranges::any_of(entry.sources, &TileChunk::is_gone)) stale.insert(position);
        }
    }

    /// Adds the chunks that hold, or held, something there. The area may be vast and nearly empty.
    void add_area(const LayerReader& reader, Rect cells, ChunkSet& stale) const {
        field_->grid().add_chunks(reader, cells, stale);
        const std::pair<Point, Point> ends = field_->grid().chunks_of(cells, reader.grid());
        for_each_entry(
            {ends.first.y, ends.second.y},
            [&](std::int32_t) { return Range(ends.first.x, ends.second.x); },
            [&](const CollisionChunk& chunk) { stale.insert(chunk.position); });
    }

    /// Visits the chunks that exist in those rows, and in `columns_in(row)`. Gaps cost nothing.
    template <typename Columns, typename Visit>
    void for_each_entry(Range rows, Columns columns_in, Visit visit) const {
        auto entry = entries_.lower_bound({columns_in(rows.first).first, rows.first});
        while (entry != entries_.end() && entry->first.y <= rows.second) {
            const std::int32_t row = entry->first.y;
            const auto [left, right] = columns_in(row);
            for (entry = entries_.lower_bound({left, row});
                 entry != entries_.end() && entry->first.y == row && entry->first.x <= right;
                 ++entry)
                visit(entry->second.chunk);
            entry = entries_.upper_bound({INT32_MAX, row});
        }
    }

    void rebuild(Point position, bool own_cells_changed) {
        Entry& entry = entries_[position];
        CollisionChunk& chunk = entry.chunk;
        chunk.position = position;
        const auto replace = [&](auto& stored, auto fresh) {
            if (stored == fresh) return;
            stored = std::move(fresh);
            unreported_.insert(position);
        };
        replace(chunk.chains, collision::chains_in(*field_, position, context_));
        if (own_cells_changed) replace(chunk.geometry, read_geometry(position, entry.sources));
        if (chunk.chains.empty() && chunk.geometry == CollisionGeometry{}) entries_.erase(position);
    }

    CollisionGeometry read_geometry(Point position, std::vector<TileChunk>& sources) {
        CollisionGeometry geometry;
        sources.clear();
        for (LayerReader& reader : field_->readers()) {
            const Rect cells = field_->grid().cells_of(position, reader.grid());
            add_geometry(reader, cells, context_, geometry);
            const TileLayer* tiles = reader.layer().tiles();
            if (!tiles) continue;
            for (const Chunk* chunk : tiles->chunks_touching(cells))
                sources.push_back({tiles, chunk->position});
        }
        return geometry;
    }

    collision::Context context_;
    std::optional<collision::EdgeField> field_;
    std::vector<collision::LayerWatch> watches_;
    std::uint64_t map_revision_ = 0;
    std::vector<std::uint64_t> revisions_;  ///< Of each reader's layer, at the last update.
    std::vector<Rect> invalid_;
    std::map<Point, Entry, ReadingOrder> entries_;
    ChunkSet unreported_;
};

CollisionTracker::CollisionTracker(CollisionOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
CollisionTracker::CollisionTracker(CollisionTracker&& other) noexcept = default;
CollisionTracker& CollisionTracker::operator=(CollisionTracker&& other) noexcept = default;
CollisionTracker::~CollisionTracker() = default;

Result<std::vector<Point>> CollisionTracker::update(const Map& map) {
    return state_->update(map);
}

void CollisionTracker::invalidate(Rect cells) {
    if (!cells.empty()) state_->invalid_.push_back(cells);
}

const CollisionChunk* CollisionTracker::find_chunk(Point position) const {
    const auto found = state_->entries_.find(position);
    return found == state_->entries_.end() ? nullptr : &found->second.chunk;
}

std::vector<const CollisionChunk*> CollisionTracker::chunks() const {
    std::vector<const CollisionChunk*> found;
    found.reserve(state_->entries_.size());
    for (const auto& [position, entry] : state_->entries_) found.push_back(&entry.chunk);
    return found;
}

std::optional<RayHit> CollisionTracker::cast_ray(Vec2 from, Vec2 to,
                                                 const ChainFilter& filter) const {
    if (!state_->field_) return {};
    collision::Ray ray(from, to, state_->field_->grid());
    state_->for_each_entry(
        ray.rows(), [&](std::int32_t row) { return ray.columns_in(row); },
        [&](const CollisionChunk& chunk) { ray.test(chunk, filter); });
    return ray.hit();
}

}  // namespace tileloom
