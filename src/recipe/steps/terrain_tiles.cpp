#include "steps/terrain_tiles.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/matchers.hpp>

namespace tileloom::recipe {
namespace {

/// A corner is terrain if any of the three neighbours that touch it is.
std::uint8_t touched_corners(std::uint8_t neighbours) {
    const auto corner = [&](int cells, int bit) { return (neighbours & cells) != 0 ? bit : 0; };
    return static_cast<std::uint8_t>(corner(2 | 4 | 16, 1) | corner(16 | 64 | 128, 2) |
                                     corner(8 | 32 | 64, 4) | corner(1 | 2 | 8, 8));
}

void gather_neighbours(const std::uint8_t* __restrict centre, std::ptrdiff_t stride,
                       std::ptrdiff_t width, std::uint8_t* __restrict out) {
    const std::uint8_t* above = centre - stride;
    const std::uint8_t* below = centre + stride;
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        out[x] = static_cast<std::uint8_t>(above[x - 1] + above[x] * 2 + above[x + 1] * 4 +
                                           centre[x - 1] * 8 + centre[x + 1] * 16 +
                                           below[x - 1] * 32 + below[x] * 64 + below[x + 1] * 128);
    }
}

}  // namespace

TerrainTiles::TerrainTiles(const WangSet& set, Palette& palette)
    : spreads_(set.kind() == WangKind::corner) {
    std::map<std::uint8_t, std::vector<WangTile>> by_mask;
    for (const WangTile& tile : set.settings().tiles) {
        if (tile.weight > 0) by_mask[tile.mask].push_back(tile);
    }
    const auto tile_of = [&](const WangTile& tile) {
        return *Tile::pack(tile.id, set.settings().tileset, tile.orientation);
    };
    for (std::size_t index = 0; index < variants_.size(); ++index) {
        const auto neighbours = static_cast<std::uint8_t>(index);
        const std::uint8_t mask =
            spreads_ ? touched_corners(neighbours) : mask_of(set.kind(), neighbours);
        auto tiles = by_mask.find(mask);
        if (tiles == by_mask.end()) {
            tiles = std::ranges::find_if(by_mask, [&](const auto& entry) {
                return std::ranges::count(entry.second, set.pick(mask, {}), tile_of) > 0;
            });
        }
        if (tiles == by_mask.end()) continue;
        double total = 0;
        for (const WangTile& tile : tiles->second) total += tile.weight;
        double sum = 0;
        for (const WangTile& tile : tiles->second) {
            sum += tile.weight;
            const std::uint16_t label = palette.label_of(
                tile_of(tile), set.settings().name + ' ' + std::to_string(tile.id));
            variants_[index].push_back(
                {label, static_cast<std::uint32_t>(sum / total * UINT32_MAX)});
        }
    }
}

/// `terrain` has a border of one cell that `drawn` lacks.
std::uint64_t TerrainTiles::draw_block(Rect block, std::span<const std::uint8_t> drawn,
                                       std::span<const std::uint8_t> terrain, std::uint64_t seed,
                                       rules::Raster<std::uint16_t>& layer) const {
    const std::ptrdiff_t stride = block.width + 2;
    std::vector<std::uint8_t> neighbours(block.width);
    std::uint64_t count = 0;
    for (std::int32_t y = 0; y < block.height; ++y) {
        const std::uint8_t* centre = &terrain[(y + 1) * stride + 1];
        const std::uint8_t* wanted = &drawn[std::ptrdiff_t{y} * block.width];
        gather_neighbours(centre, stride, block.width, neighbours.data());
        std::uint16_t* out = &layer[{block.x, block.y + y}];
        const std::uint64_t row_seed = derive_seed(seed, Point{0, block.y + y});
        for (std::int32_t x = 0; x < block.width; ++x) {
            if (wanted[x] == 0) continue;
            const std::vector<Variant>& variants =
                variants_[spreads_ && centre[x] != 0 ? 255 : neighbours[x]];
            if (variants.empty()) continue;
            const auto roll = static_cast<std::uint32_t>(
                Random(row_seed + static_cast<std::uint32_t>(block.x + x)).next());
            std::size_t choice = 0;
            for (const Variant& variant : variants) choice += roll > variant.last_roll ? 1 : 0;
            out[x] = variants[choice].label;
            ++count;
        }
    }
    return count;
}

rules::Stage TerrainTiles::draw(std::string name, rules::Labels layer, const rules::Matcher& where,
                                const rules::Matcher& joins) const {
    const rules::Matcher terrain = where || joins;
    const rules::Matcher drawn = spreads_ ? near_cells(where, 1.5) && (where || !joins) : where;
    const auto work = [=, tiles = std::make_shared<const TerrainTiles>(*this)](
                          rules::Board& board, std::uint64_t seed, const Job& job) {
        return rules::for_each_block(board.focus(), job, [&](Rect block) -> std::uint64_t {
            std::vector<std::uint8_t> drawn_cells(block.size().area());
            drawn.fill(board, block, drawn_cells);
            if (std::ranges::count(drawn_cells, 1) == 0) return 0;
            const Rect around{block.x - 1, block.y - 1, block.width + 2, block.height + 2};
            std::vector<std::uint8_t> terrain_cells(around.size().area());
            terrain.fill(board, around, terrain_cells);
            return tiles->draw_block(block, drawn_cells, terrain_cells, seed, board[layer]);
        });
    };
    return {std::move(name), terrain.access().further(1) | rules::Access{.writes = {layer}}, work};
}

}  // namespace tileloom::recipe
