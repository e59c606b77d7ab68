#include "steps/tiles/terrain_tiles.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include <tileloom/autotile/neighbours.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/rules/matchers.hpp>

namespace tileloom::recipe {
namespace {

/// The variants for each combination of `Neighbour` bits.
using BlobTable = std::array<TerrainVariants, 256>;

BlobTable blob_table(const WangSet& set, Palette& palette) {
    BlobTable table;
    for (std::size_t neighbours = 0; neighbours < table.size(); ++neighbours) {
        table[neighbours] = variants_of_mask(
            set, mask_of(set.kind(), static_cast<std::uint8_t>(neighbours)), palette);
    }
    return table;
}

struct BlobTiles {
    rules::Labels layer;
    rules::Matcher where;
    rules::Matcher terrain;
    BlobTable usual;
    std::map<std::uint8_t, BlobTable> on_color;
    std::optional<rules::Labels> records;  ///< Only if there is a choice of backgrounds.

    /// The table for the colour beside the cell. Sides count before corners.
    const BlobTable& table_at(const rules::Board& board, Point cell) const {
        constexpr std::array<Point, 8> around{
            {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
        for (const Point offset : around) {
            const std::uint16_t record = board[*records].clamped(cell + offset);
            if ((record & (TerrainRecord::in_step | TerrainRecord::joined)) != 0) continue;
            const auto found = on_color.find(TerrainRecord::color_of(record));
            return found == on_color.end() ? usual : found->second;
        }
        return usual;
    }

    std::uint64_t draw(rules::Board& board, Rect block, std::uint64_t seed) const {
        std::vector<std::uint8_t> drawn(block.size().area());
        where.fill(board, block, drawn);
        if (std::memchr(drawn.data(), 1, drawn.size()) == nullptr) return 0;
        const Rect around = grown(block, 1);
        std::vector<std::uint8_t> cells(around.size().area());
        terrain.fill(board, around, cells);
        for (std::uint8_t& cell : cells) cell = cell != 0 ? UINT8_MAX : 0;

        std::vector<std::uint8_t> neighbours(block.width);
        std::uint64_t count = 0;
        for (std::int32_t y = 0; y < block.height; ++y) {
            const std::uint8_t* wanted = &drawn[std::ptrdiff_t{y} * block.width];
            detail::gather_neighbours(&cells[std::ptrdiff_t{y + 1} * around.width + 1],
                                      around.width, block.width, neighbours.data());
            std::uint16_t* out = &board[layer][{block.x, block.y + y}];
            const std::uint64_t row_seed = TerrainVariants::seed_of_row(seed, block.y + y);
            for (std::int32_t x = 0; x < block.width; ++x) {
                if (wanted[x] == 0) continue;
                const BlobTable& table =
                    records ? table_at(board, block.origin() + Point{x, y}) : usual;
                const std::uint16_t label = table[neighbours[x]].pick(row_seed, block.x + x);
                if (label == 0) continue;
                out[x] = label;
                ++count;
            }
        }
        return count;
    }
};

}  // namespace

TerrainVariants::TerrainVariants(std::span<const WangTile> tiles, std::uint32_t tileset,
                                 const std::string& name, Palette& palette) {
    double total = 0;
    for (const WangTile& tile : tiles) total += tile.weight;
    double sum = 0;
    for (const WangTile& tile : tiles) {
        sum += tile.weight;
        const std::uint16_t label = palette.label_of_terrain(
            *Tile::pack(tile.id, tileset, tile.orientation), name + ' ' + std::to_string(tile.id));
        variants_.push_back({label, static_cast<std::uint32_t>(sum / total * UINT32_MAX)});
    }
}

std::uint64_t TerrainVariants::seed_of_row(std::uint64_t seed, std::int32_t y) {
    return derive_seed(seed, Point{0, y});
}

std::uint16_t TerrainVariants::pick(std::uint64_t row_seed, std::int32_t x) const {
    if (variants_.empty()) return 0;
    const auto roll =
        static_cast<std::uint32_t>(Random(row_seed + static_cast<std::uint32_t>(x)).next());
    std::size_t choice = 0;
    for (const Variant& variant : variants_) choice += roll > variant.last_roll ? 1 : 0;
    return variants_[choice].label;
}

TerrainVariants variants_of_mask(const WangSet& set, std::uint8_t mask, Palette& palette) {
    const WangSetSettings& settings = set.settings();
    if (!set.has(mask)) {
        const Tile borrowed = set.pick(mask, {});
        const auto lender = std::ranges::find_if(settings.tiles, [&](const WangTile& tile) {
            return Tile::pack(tile.id, settings.tileset, tile.orientation) == borrowed;
        });
        if (lender == settings.tiles.end()) return {};
        mask = lender->mask;
    }
    std::vector<WangTile> tiles = settings.tiles;
    std::erase_if(tiles, [&](const WangTile& tile) { return tile.mask != mask; });
    return {tiles, settings.tileset, settings.name, palette};
}

void draw_blobs(const TerrainStep& drawing, const WangSet& set,
                const std::map<std::uint8_t, WangSet>& others) {
    Palette& palette = drawing.step.scope.palette;
    const auto tiles = std::make_shared<BlobTiles>(BlobTiles{
        drawing.layer, drawing.where, drawing.where || drawing.joins, blob_table(set, palette)});
    rules::Access reads = tiles->terrain.access();
    if (!others.empty()) {
        tiles->records = add_ground_stage(drawing).records;
        reads |= {.reads = {*tiles->records}};
    }
    for (const auto& [color, other] : others) tiles->on_color[color] = blob_table(other, palette);
    const auto work = [tiles](rules::Board& board, std::uint64_t seed, const Job& job) {
        return rules::for_each_block(board.focus(), job,
                                     [&](Rect block) { return tiles->draw(board, block, seed); });
    };
    drawing.step.add(
        {drawing.step.name, reads.further(1) | rules::Access{.writes = {drawing.layer}}, work});
}

}  // namespace tileloom::recipe
