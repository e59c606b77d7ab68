#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <tileloom/core/job.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/world/chunk_source.hpp>

namespace tileloom {
namespace {

/// Calls `visit(index, cell)` in reading order. Returns false after a request to stop.
template <typename Visit>
bool for_each_cell(Rect area, const std::stop_token& stop, Visit visit) {
    std::size_t index = 0;
    for (Point offset; offset.y < area.height; ++offset.y) {
        if (stop.stop_requested()) return false;
        for (offset.x = 0; offset.x < area.width; ++offset.x)
            visit(index++, area.origin() + offset);
    }
    return true;
}

void add_unless_empty(ChunkContent& content, const std::string& layer, std::vector<Tile> tiles) {
    if (!std::ranges::all_of(tiles, &Tile::empty)) content.layers[layer] = std::move(tiles);
}

/// The strips above, below, left and right of `area`. One past the last coordinate is empty.
std::array<Rect, 4> ring_around(Rect area) {
    using Limits = std::numeric_limits<std::int32_t>;
    const std::int32_t before = area.x > Limits::min() ? 1 : 0;
    const std::int32_t after = area.right() <= Limits::max() ? 1 : 0;
    const Rect row{area.x - before, area.y, area.width + before + after, 1};
    std::array<Rect, 4> ring{};
    if (area.y > Limits::min()) ring[0] = {row.x, area.y - 1, row.width, 1};
    if (area.bottom() <= Limits::max()) ring[1] = {row.x, area.y + area.height, row.width, 1};
    if (before != 0) ring[2] = {area.x - 1, area.y, 1, area.height};
    if (after != 0) ring[3] = {area.x + area.width, area.y, 1, area.height};
    return ring;
}

/// Autotiles each area in a scratch map, with the ring of cells that its border depends on.
struct AutotiledSource {
    ChunkSource source;
    std::string name;
    std::optional<Rect> bounds;
    Projection projection;
    TilesetList tilesets;
    WangSet set;
    AutotileOptions options;

    Result<ChunkContent> operator()(Rect area, const std::stop_token& stop) const {
        auto content = source(area, stop);
        if (!content || !content->layers.contains(name)) return content;
        std::vector<Tile>& tiles = content->layers[name];
        if (tiles.empty()) return content;

        auto scratch = Map::create({.projection = projection, .infinite = true});
        if (!scratch) return scratch.error();
        for (const auto& tileset : tilesets) static_cast<void>(scratch->add_tileset(tileset));
        TileLayer& layer = *(*scratch->add_tile_layer({name}, {.bounds = bounds}))->tiles();
        if (const Status written = layer.write(area, tiles); !written) return written.error();
        if (const Status added = add_ring(layer, area, stop); !added) return added.error();
        if (const auto tiled = autotile_area(layer, area, set, options); !tiled)
            return tiled.error();
        layer.read(area, tiles);
        return content;
    }

    Status add_ring(TileLayer& layer, Rect area, const std::stop_token& stop) const {
        std::vector<Rect> strips;
        for (const Rect strip : ring_around(area)) {
            strips.push_back(strip);
            // On a staggered grid, a corner's neighbour is two rows or columns away.
            if (projection.is_staggered() && !strip.empty())
                std::ranges::copy(ring_around(strip), std::back_inserter(strips));
        }
        for (Rect strip : strips) {
            strip = intersection(strip, bounds.value_or(strip));
            if (strip.empty()) continue;
            auto content = source(strip, stop);
            if (!content) return content.error();
            const std::vector<Tile>& tiles = content->layers[name];
            if (tiles.empty()) continue;
            if (Status written = layer.write(strip, tiles); !written) return written;
        }
        return {};
    }
};

}  // namespace

ChunkSource sampled_source(std::string layer, std::function<Tile(Point cell)> tile_at) {
    return [layer = std::move(layer), tile_at = std::move(tile_at)](
               Rect area, const std::stop_token& stop) -> Result<ChunkContent> {
        std::vector<Tile> tiles(area.size().area());
        const auto fill = [&](std::size_t index, Point cell) { tiles[index] = tile_at(cell); };
        if (!for_each_cell(area, stop, fill)) return cancellation();
        ChunkContent content;
        add_unless_empty(content, layer, std::move(tiles));
        return content;
    };
}

ChunkSource sampled_source(std::function<double(Point cell)> sample,
                           std::map<std::string, TileChooser> layers) {
    return [sample = std::move(sample), layers = std::move(layers)](
               Rect area, const std::stop_token& stop) -> Result<ChunkContent> {
        std::vector<double> values(area.size().area());
        const auto measure = [&](std::size_t index, Point cell) { values[index] = sample(cell); };
        if (!for_each_cell(area, stop, measure)) return cancellation();
        ChunkContent content;
        for (const auto& layer : layers) {
            std::vector<Tile> tiles(values.size());
            const auto choose = [&](std::size_t index, Point cell) {
                tiles[index] = layer.second(values[index], cell);
            };
            if (!for_each_cell(area, stop, choose)) return cancellation();
            add_unless_empty(content, layer.first, std::move(tiles));
        }
        return content;
    };
}

ChunkSource autotiled_source(ChunkSource source, const Layer& layer, WangSet set,
                             AutotileOptions options) {
    const TileLayer* tiles = layer.tiles();
    if (!tiles) {
        return [name = layer.name](Rect, const std::stop_token&) -> Result<ChunkContent> {
            return Error(ErrorCode::invalid_input,
                         "layer " + in_quotes(name) + " has no tiles to autotile");
        };
    }
    return AutotiledSource{std::move(source),   layer.name,        tiles->bounds(),
                           tiles->projection(), tiles->tilesets(), std::move(set),
                           std::move(options)};
}

}  // namespace tileloom
