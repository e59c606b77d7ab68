#include "scene/overview.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "boxes.hpp"

namespace tileloom::render {
namespace {

constexpr std::int32_t page_texels = 256;
constexpr std::int32_t widest_page = 1 << 30;
/// About 32 MB.
constexpr std::size_t most_pages = 128;

/// From a page's texels to the layer's pixels. Shifted rows and columns count as straight.
Affine page_to_layer(const Projection& grid, Rect cells) {
    const Vec2 start = grid.cell_to_pixel(cells.origin());
    const double half_step = 0.5 * cells.width / page_texels;
    return {(grid.cell_to_pixel(cells.origin() + Point{2, 0}) - start) * half_step,
            (grid.cell_to_pixel(cells.origin() + Point{0, 2}) - start) * half_step, start};
}

Color straight(const std::array<float, 4>& sum, float count) {
    if (!(sum[3] > 0)) return {};
    const auto byte = [](float value) {
        return static_cast<std::uint8_t>(std::min(std::lround(value), 255L));
    };
    const float scale = 255 / sum[3];
    return {byte(sum[0] * scale), byte(sum[1] * scale), byte(sum[2] * scale), byte(sum[3] / count)};
}

}  // namespace

void Overview::draw(const TileLayer& layer, const CallWriter& writer) {
    ++frame_;
    drop_outdated(layer);
    const Projection& grid = layer.projection();
    const double cell_pixels =
        std::min(grid.cell_size.width, grid.cell_size.height) * writer.to_target().x_axis.x;
    std::int32_t side = page_texels;
    while (side < widest_page && cell_pixels * side < page_texels) side *= 2;

    Rect seen = grid.cells_touching(writer.view());
    if (layer.bounds()) seen = intersection(seen, *layer.bounds());
    if (seen.empty()) return;
    const auto page_of = [&](std::int64_t cell) {
        return floor_div(static_cast<std::int32_t>(std::min<std::int64_t>(cell, INT32_MAX)), side);
    };
    for (std::int32_t y = page_of(seen.y); y <= page_of(seen.bottom() - 1); ++y) {
        for (std::int32_t x = page_of(seen.x); x <= page_of(seen.right() - 1); ++x) {
            const Rect cells{x * side, y * side, side, side};
            if (!overlap(grid.bounds(cells), writer.view())) continue;
            const auto [place, is_new] = pages_.try_emplace({side, y, x});
            Page& page = place->second;
            if (is_new) page = paint(layer, cells);
            page.last_seen = frame_;
            if (!page.mesh) continue;
            writer.pass().list.stats.pages_painted += is_new ? 1 : 0;
            writer.add(writer.call_for(page.mesh, page.anchor), &page.image, 0, 1);
        }
    }
    if (pages_.size() > most_pages)
        std::erase_if(pages_, [&](const auto& page) { return page.second.last_seen != frame_; });
}

void Overview::drop_outdated(const TileLayer& layer) {
    const auto changes = layer.changes_since(std::exchange(revision_, layer.revision()));
    if (!changes) pages_.clear();
    for (const Rect changed : changes.value_or(std::vector<Rect>())) {
        std::erase_if(pages_, [&](const auto& page) {
            return !intersection(page.second.cells, changed).empty();
        });
    }
}

Overview::Page Overview::paint(const TileLayer& layer, Rect cells) {
    const std::vector<const Chunk*> chunks = layer.chunks_touching(cells);
    if (chunks.empty()) return {cells};
    const int shift = std::countr_zero(static_cast<std::uint32_t>(cells.width / page_texels));
    Grid<Mean> sums({page_texels, page_texels});
    // In front of the hash table. The empty tile starts out right, as transparent.
    std::vector<std::pair<Tile, Mean>> recent(1024);
    for (const Chunk* chunk : chunks) {
        const Rect piece = intersection(chunk->area, cells);
        const Point corner = piece.origin() - cells.origin();
        for (std::int32_t y = 0; y < piece.height; ++y) {
            const Tile* row = &chunk->tiles[chunk->index_of({piece.x, piece.y + y})];
            const std::span<Mean> texels = sums.row((corner.y + y) >> shift);
            for (std::int32_t x = 0; x < piece.width; ++x) {
                auto& [tile, mean] = recent[row[x].word() % 1024];
                if (tile != row[x]) mean = row[x].empty() ? Mean() : mean_of(layer, row[x]);
                tile = row[x];
                Mean& sum = texels[(corner.x + x) >> shift];
                sum = {sum[0] + mean[0], sum[1] + mean[1], sum[2] + mean[2], sum[3] + mean[3]};
            }
        }
    }
    Image image(sums.size());
    const float count = std::ldexp(1.0F, 2 * shift);
    std::ranges::transform(sums.cells(), image.cells().begin(),
                           [&](const Mean& sum) { return straight(sum, count); });

    const Quad quad{image.bounds(), page_to_layer(layer.projection(), cells)};
    const Vec2 anchor = rounded_down(quad.transform.origin);
    return {cells,
            {.size = sums.size(), .pixels = std::make_shared<const Image>(std::move(image))},
            std::make_shared<const Mesh>(1, instance_of(quad, anchor)),
            anchor};
}

const Overview::Mean& Overview::mean_of(const TileLayer& layer, Tile tile) {
    const auto [found, is_new] = means_.try_emplace(tile.word());
    Mean& mean = found->second;
    if (!is_new) return mean;
    const TilePicture picture = layer.tilesets()[tile.tileset()]->picture(tile.id());
    if (!picture.image->pixels) return mean;
    const Image& image = *picture.image->pixels;
    const Rect source = intersection(picture.source, image.bounds());
    std::array<double, 4> sum{};
    for (std::int32_t y = source.y; y < source.bottom(); ++y) {
        for (const Color color : image.row(y).subspan(source.x, source.width)) {
            const double alpha = color.a / 255.0;
            sum = {sum[0] + color.r * alpha, sum[1] + color.g * alpha, sum[2] + color.b * alpha,
                   sum[3] + color.a};
        }
    }
    // A diamond or a hexagon fills its cell with only part of its picture.
    const double share = layer.projection().kind == GridKind::orthogonal ? 1 : 0.5;
    const double count =
        std::max({static_cast<double>(source.size().area()) * share, sum[3] / 255, 1.0});
    std::ranges::transform(sum, mean.begin(),
                           [&](double total) { return static_cast<float>(total / count); });
    return mean;
}

}  // namespace tileloom::render
