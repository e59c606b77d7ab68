#include <algorithm>

#include <tileloom/core/text.hpp>

#include "tiled/write/parts.hpp"

namespace tileloom::formats::tiled {
namespace {

std::uint32_t ids_in_use(const Map& map, const Tileset& tileset) {
    std::uint32_t count = 0;
    const auto see = [&](Tile tile) {
        if (!tile.empty() && map.tilesets().accepts(tile) &&
            map.tilesets()[tile.tileset()].get() == &tileset)
            count = std::max(count, tile.id() + 1);
    };
    for (const Layer& layer : map.layers()) {
        if (const ObjectLayer* objects = layer.objects()) {
            for (const MapObject& object : objects->objects) see(object.tile);
        } else if (const TileLayer* tiles = layer.tiles()) {
            for (const Chunk* chunk : tiles->chunks()) std::ranges::for_each(chunk->tiles, see);
        }
    }
    return count;
}

/// A sheet of unknown size accepts any id, and only needs gids for those in use.
std::uint32_t gids_needed(std::span<const Map> maps, const Tileset& tileset) {
    std::uint32_t count = 1;
    if (tileset.knows_its_count()) return std::max(count, tileset.id_limit());
    for (const Map& map : maps) count = std::max(count, ids_in_use(map, tileset));
    return count;
}

MapNotes::TilesetUse use_of(const Map& map, const std::shared_ptr<const Tileset>& tileset) {
    if (const auto* notes = notes_as<MapNotes>(map.notes)) {
        const auto use =
            std::ranges::find(notes->tilesets, tileset, &MapNotes::TilesetUse::tileset);
        if (use != notes->tilesets.end()) return *use;
    }
    return {tileset};
}

json::Object write_use(const MapNotes::TilesetUse& use, Writing& writing) {
    const auto* notes = notes_as<TilesetNotes>(use.tileset->settings().notes);
    if (writing.saving.options.embed && notes != nullptr && notes->failure)
        writing.saving.lose("a tileset whose file is missing was embedded without tiles",
                            in_quotes(use.path));
    if (use.path.empty() || writing.saving.options.embed)
        return write_tileset(*use.tileset, use.first_gid, writing);
    Entry entry(writing, use.reference, {});
    entry.set("firstgid", use.first_gid);
    entry.set("source", writing.saving.reference_to(use.path));
    return entry.finish();
}

}  // namespace

json::Array write_tileset_list(std::span<const Map> maps, std::span<Numbering> numberings,
                               Writing& writing) {
    json::Array entries;
    std::map<const Tileset*, std::uint32_t> first_gids;
    std::uint32_t next_gid = 1;
    for (std::size_t m = 0; m < maps.size(); ++m) {
        for (std::size_t t = 0; t < maps[m].tilesets().size() && writing.status; ++t) {
            MapNotes::TilesetUse use = use_of(maps[m], maps[m].tilesets()[t]);
            use.first_gid = std::max(next_gid, maps.size() == 1 ? use.first_gid : 0);
            const auto [known, is_new] = first_gids.try_emplace(use.tileset.get(), use.first_gid);
            numberings[m].first_gids[t] = known->second;
            if (!is_new) continue;
            entries.emplace_back(write_use(use, writing));
            next_gid = use.first_gid + gids_needed(maps, *use.tileset);
            if (next_gid - 1 > gid_bits)
                writing.status =
                    Error(ErrorCode::invalid_input, "the tilesets need more gids than Tiled has");
        }
    }
    return entries;
}

}  // namespace tileloom::formats::tiled
