#include "catalog.hpp"

#include <algorithm>
#include <map>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/map/unturned.hpp>

namespace tileloom::store {
namespace {

/// FNV-1a, a pixel at a time. World files store these hashes, so the function must never change.
std::uint64_t hash_of(const TilePicture& picture) {
    constexpr std::uint64_t fnv_prime = 0x100000001b3;
    const Image* image = picture.image->pixels.get();
    if (image == nullptr || intersection(picture.source, image->bounds()) != picture.source)
        return 0;
    std::uint64_t hash = derive_seed(0, Point{picture.source.width, picture.source.height});
    bool is_visible = false;
    for (const Point pixel : CellsIn(picture.source)) {
        // Editors leave any colour under a transparent pixel.
        const Color color = (*image)[pixel].a == 0 ? Color{} : (*image)[pixel];
        const std::uint32_t bits = std::uint32_t{color.r} << 24 | std::uint32_t{color.g} << 16 |
                                   std::uint32_t{color.b} << 8 | color.a;
        hash = (hash ^ bits) * fnv_prime;
        is_visible = is_visible || color.a != 0;
    }
    return is_visible ? hash : 0;
}

/// Colours go by name where they have one, since an editor renumbers them.
std::string spell_terrain(const TerrainSet& set, const TerrainPattern& pattern) {
    std::string text = set.name;
    for (const std::uint8_t color : pattern) {
        text += '\n';
        if (color == 0) continue;
        const std::string& name = set.colors[color - 1].name;
        text += name.empty() ? std::to_string(color) : name;
    }
    return text;
}

void add_marks(const Tileset& tileset, std::uint32_t index, std::vector<TileMarks>& all) {
    const TilesetSettings& settings = tileset.settings();
    std::map<std::uint32_t, TileMarks> by_id;
    for (const auto& [id, data] : settings.tiles) {
        by_id[id].name = data.properties.get<std::string>("name").value_or(data.class_name);
        by_id[id].class_name = data.class_name;
    }
    for (const TerrainSet& set : settings.terrain_sets) {
        for (const TerrainTile& tile : set.tiles)
            by_id[tile.id].terrains.push_back(spell_terrain(set, tile.pattern));
    }
    if (settings.sheet && settings.sheet->pixels && tileset.knows_its_count()) {
        for (std::uint32_t id = 0; id < tileset.tile_count(); ++id) by_id.try_emplace(id);
    }
    for (auto& [id, marks] : by_id) {
        if (id > Tile::max_id || !tileset.contains(id)) continue;
        marks.tile = *Tile::pack(id, index);
        marks.picture = hash_of(tileset.picture(id));
        if (marks.has_name_or_terrain() || marks.picture != 0) all.push_back(std::move(marks));
    }
}

}  // namespace

Catalog Catalog::of(const Map& map) {
    const TilesetList& tilesets = map.tilesets();
    Catalog catalog{map.projection().logical_cell_size()};
    for (std::uint32_t index = 0; index < tilesets.size(); ++index) {
        const auto& sheet = tilesets[index]->settings().sheet;
        const std::string path = sheet ? sheet->path : "";
        catalog.sheets.push_back(path.substr(path.find_last_of("/\\") + 1));
        add_marks(*tilesets[index], index, catalog.tiles);
    }
    return catalog;
}

const TileMarks* Catalog::find(Tile tile) const {
    tile = unturned(tile);
    const auto word_of = [](const TileMarks& marks) { return marks.tile.word(); };
    const auto found = std::ranges::lower_bound(tiles, tile.word(), {}, word_of);
    return found != tiles.end() && found->tile == tile ? &*found : nullptr;
}

}  // namespace tileloom::store
