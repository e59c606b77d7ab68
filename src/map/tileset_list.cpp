#include <tileloom/map/tileset.hpp>

#include <tileloom/core/text.hpp>

namespace tileloom {

std::optional<std::uint32_t> TilesetList::index_of(std::string_view name) const {
    for (std::uint32_t index = 0; index < size(); ++index) {
        if (tilesets_[index]->name() == name) return index;
    }
    return {};
}

Result<std::uint32_t> TilesetList::add(std::shared_ptr<const Tileset> tileset) {
    if (!tileset) return Error(ErrorCode::invalid_input, "the tileset is null");
    if (index_of(tileset->name())) {
        return Error(ErrorCode::invalid_input,
                     "the map already has a tileset " + in_quotes(tileset->name()));
    }
    if (size() == Tile::max_tilesets) {
        return Error(ErrorCode::invalid_input,
                     "a map takes at most " + std::to_string(Tile::max_tilesets) + " tilesets");
    }
    std::uint32_t gapless = tileset->settings().sheet ? tileset->tile_count() : 0;
    while (tileset->contains(gapless)) ++gapless;
    gapless_ids_[size()] = gapless;
    tilesets_.push_back(std::move(tileset));
    return static_cast<std::uint32_t>(size() - 1);
}

bool TilesetList::has_past_a_gap(Tile tile) const {
    return tile.tileset() < size() && tilesets_[tile.tileset()]->contains(tile.id());
}

Status TilesetList::check(Tile tile) const {
    if (accepts(tile)) return {};
    if (tile.tileset() >= size()) {
        return Error(ErrorCode::invalid_input,
                     "the map has no tileset " + std::to_string(tile.tileset()));
    }
    return Error(ErrorCode::invalid_input, "tileset " +
                                               in_quotes(tilesets_[tile.tileset()]->name()) +
                                               " has no tile " + std::to_string(tile.id()));
}

const TileData* TilesetList::data(Tile tile) const {
    return tile.empty() || !accepts(tile) ? nullptr : tilesets_[tile.tileset()]->data(tile.id());
}

}  // namespace tileloom
