#include "language/dressing.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

namespace tileloom::recipe {
namespace {

Status copy_link(const Dressing& dressing, const Dressing::Link& link,
                 const rules::Raster<std::uint16_t>& labels, Rect cells, Map& map) {
    const auto found = std::ranges::find_if(map.layers(), [&](const Layer& layer) {
        return layer.name == link.name &&
               (link.has_values ? layer.values() != nullptr : layer.tiles() != nullptr);
    });
    const Result<Layer*> layer =
        found == map.layers().end() ? map.add_tile_layer({link.name}) : map.find_layer(found->id());
    if (!layer) return layer.error();
    std::vector<Tile> tiles(cells.width);
    for (std::int32_t y = 0; y < cells.height; ++y) {
        const std::span row(&labels[{cells.x, cells.y + y}], tiles.size());
        if (link.has_values) {
            std::ranges::transform(row, (*layer)->values()->values.row(y).begin(),
                                   [&](std::uint16_t label) { return link.values[label]; });
            continue;
        }
        std::ranges::transform(row, tiles.begin(),
                               [&](std::uint16_t label) { return dressing.tiles[label]; });
        if (Status written = (*layer)->tiles()->write({0, y, cells.width, 1}, tiles); !written)
            return written;
    }
    return {};
}

/// Adds it, under a free name, unless one shows the same art.
Result<std::uint32_t> place_tileset(TilesetList& tilesets, std::shared_ptr<const Tileset> tileset) {
    for (std::uint32_t index = 0; index < tilesets.size(); ++index) {
        if (tilesets[index] == tileset || tilesets[index]->shows_same_art(*tileset)) return index;
    }
    const auto renamed = with_free_name(std::move(tileset), tilesets);
    return renamed ? tilesets.add(*renamed) : renamed.error();
}

}  // namespace

Result<Map> Dressing::undressed(const rules::Board& board, Rect cells) const {
    auto map = Map::create({cells.size(), {blank->projection().kind, cell_size}});
    if (!map) return map;
    map->notes = blank->notes;
    for (const auto& tileset : tilesets) {
        if (const auto added = map->add_tileset(tileset); !added) return added.error();
    }
    for (const Part& part : parts) {
        if (const auto added = add_part(*map, part); !added) return added.error();
    }
    for (const Link& link : links) {
        if (const Status copied = copy_link(*this, link, board[link.labels], cells, *map); !copied)
            return copied.error();
    }
    return map;
}

DressOptions Dressing::options(std::uint64_t board_seed, Point origin) const {
    return {.seed = derive_seed(board_seed, step_name), .origin = origin, .map_name = map_name};
}

std::uint16_t Dressing::label_of(Tile tile) const {
    const auto found = labels.find(tile.word());
    return found == labels.end() ? 0 : found->second;
}

Result<Layer*> add_part(Map& map, const Dressing::Part& part) {
    const Layer& model = *part.whole;
    const Size cell = map.projection().cell_size;
    const auto add_whole = [&] {
        if (model.is_group()) return map.add_group({model.name});
        if (model.values()) return map.add_value_layer({model.name});
        if (model.objects()) return map.add_object_layer({model.name});
        const Size own = model.tiles()->projection().cell_size;
        return map.add_tile_layer({model.name},
                                  {.bounds = Rect::at({}, map.size()),
                                   .cell_size = own == cell ? std::nullopt : std::optional(own)});
    };
    Result<Layer*> layer = add_whole();
    if (!layer) return layer;
    (*layer)->style = model.style;
    (*layer)->notes = model.notes;
    if (!part.values) return nullptr;
    if (part.values != &model) layer = map.add_value_layer({part.values->name, *layer});
    if (!layer) return layer;
    const ValueLayer& grid = *part.values->values();
    const Vec2 cells = to_vec2(map.size()) * to_vec2(cell) / to_vec2(grid.cell_size);
    *(*layer)->values() = {
        grid.cell_size, Grid<std::int32_t>(enclosing_rect(Box::at({}, cells)).size()), grid.legend};
    return layer;
}

Status number_tiles(Dressing& dressing, const Palette& palette) {
    TilesetList known;
    for (const auto& tileset : dressing.blank->tilesets()) static_cast<void>(known.add(tileset));
    std::vector<std::uint32_t> places;
    for (const auto& tileset : palette.tilesets()) {
        const auto place = place_tileset(known, tileset);
        if (!place) return place.error();
        places.push_back(*place);
    }
    dressing.tilesets.assign(known.begin(), known.end());
    dressing.tiles = {Tile{}};
    for (const Sprite& sprite : palette.sprites()) {
        const auto label = static_cast<std::uint16_t>(dressing.tiles.size());
        const std::uint32_t place = places[sprite.tileset];
        dressing.tiles.push_back(*Tile::pack(sprite.sheet_id, place, sprite.orientation));
        // The rules may have several tilesets that show the same art.
        for (std::uint32_t twin = place; twin < known.size(); ++twin) {
            if (twin == place || known[twin]->shows_same_art(*known[place]))
                dressing.labels.try_emplace(
                    Tile::pack(sprite.sheet_id, twin, sprite.orientation)->word(), label);
        }
    }
    return {};
}

}  // namespace tileloom::recipe
