#include "language/palette.hpp"

#include <algorithm>

#include <tileloom/core/numbers.hpp>

namespace tileloom::recipe {
namespace {

std::string own_name_of(const TileData& data) {
    return data.properties.get<std::string>("name").value_or(data.class_name);
}

bool are_named_alike(const TilesetSettings& a, const TilesetSettings& b) {
    const auto same_tile = [](const auto& one, const auto& other) {
        return one.first == other.first && own_name_of(one.second) == own_name_of(other.second);
    };
    return a.name == b.name && std::ranges::equal(a.tiles, b.tiles, same_tile) &&
           std::ranges::equal(a.terrain_sets, b.terrain_sets, {}, &TerrainSet::name,
                              &TerrainSet::name);
}

}  // namespace

Result<std::shared_ptr<const Tileset>> with_free_name(std::shared_ptr<const Tileset> tileset,
                                                      const TilesetList& others) {
    if (!others.index_of(tileset->name())) return tileset;
    TilesetSettings renamed = tileset->settings();
    for (int number = 2; others.index_of(renamed.name); ++number)
        renamed.name = tileset->name() + ' ' + std::to_string(number);
    return Tileset::create(std::move(renamed));
}

Result<std::uint32_t> Palette::add(std::shared_ptr<const Tileset> tileset) {
    for (std::uint32_t index = 0; index < tilesets_.size(); ++index) {
        if (tilesets_[index] == tileset || tilesets_[index]->shows_same_art(*tileset)) return index;
    }
    return append(std::move(tileset));
}

Result<std::uint32_t> Palette::add_listed(std::shared_ptr<const Tileset> tileset) {
    for (std::uint32_t index = 0; index < tilesets_.size(); ++index) {
        const TilesetSettings& known = tilesets_[index]->settings();
        if (tilesets_[index]->shows_same_art(*tileset) &&
            are_named_alike(known, tileset->settings()))
            return index;
    }
    return append(std::move(tileset));
}

Result<std::uint32_t> Palette::append(std::shared_ptr<const Tileset> tileset) {
    const auto added = with_free_name(std::move(tileset), tilesets_);
    Result<std::uint32_t> index = added ? tilesets_.add(*added) : added.error();
    if (!index) return index;
    for (const auto& [id, data] : (*added)->settings().tiles) {
        if (!(*added)->contains(id)) continue;
        for (const std::string& name : std::set{data.class_name, own_name_of(data)}) {
            if (name.empty()) continue;
            std::vector<Tile>& tiles = named_[name];
            if (tiles.empty() || tiles[0].tileset() == *index)
                tiles.push_back(*Tile::pack(id, *index));
        }
    }
    return index;
}

Result<std::uint32_t> Palette::add_values(const std::string& name,
                                          const std::map<std::int32_t, ValueLayer::Meaning>& legend,
                                          Size cell_size) {
    TilesetSettings settings{.name = name, .tile_size = cell_size};
    for (const auto& [value, meaning] : legend) settings.tiles[value].class_name = meaning.name;
    const auto tileset = Tileset::create(std::move(settings));
    Result<std::uint32_t> index = tileset ? append(*tileset) : tileset.error();
    if (index) ++value_tilesets_;
    return index;
}

std::uint16_t Palette::label_of(Tile tile, std::string name) {
    const std::uint16_t label = label_of_terrain(tile, std::move(name));
    laid_.insert(label);
    return label;
}

std::uint16_t Palette::label_of_terrain(Tile tile, std::string name) {
    if (tile.empty()) return 0;
    if (const auto known = labels_.find(tile.word()); known != labels_.end()) return known->second;
    if (sprites_.size() == UINT16_MAX) {
        overflowed_ = true;
        return 0;
    }
    const std::string id = ' ' + std::to_string(tile.id());
    std::string turns;
    if (name.empty()) {
        if (const TileData* data = tilesets_.data(tile)) name = own_name_of(*data);
        if (name.empty()) name = tilesets_[tile.tileset()]->name() + id;
        turns = spell_turns(tile.orientation());
    }
    if (names_in_use_.contains(name + turns)) name += id;
    name += turns;
    while (!names_in_use_.insert(name).second) name += '\'';
    sprites_.push_back({std::move(name), tile.id(), tile.orientation(), tile.tileset()});
    return labels_[tile.word()] = static_cast<std::uint16_t>(sprites_.size());
}

std::vector<Tile> Palette::find(std::string_view name) const {
    std::vector<Tile> tiles = find_unturned(name);
    for (std::int32_t pose = 1; tiles.empty() && pose < pose_count; ++pose) {
        const std::string turns = spell_turns(orientation_of(pose));
        if (!name.ends_with(turns)) continue;
        tiles = find_unturned(name.substr(0, name.size() - turns.size()));
        for (Tile& tile : tiles)
            tile = *Tile::pack(tile.id(), tile.tileset(), orientation_of(pose));
    }
    return tiles;
}

std::vector<Tile> Palette::find_unturned(std::string_view name) const {
    if (const auto known = named_.find(name); known != named_.end()) return known->second;
    if (tilesets_.empty()) return {};

    const std::size_t gap = name.find_last_of(" .");
    const auto tileset =
        gap == std::string_view::npos ? 0 : tilesets_.index_of(name.substr(0, gap));
    const auto id = parse_number<std::uint32_t>(name.substr(gap + 1));
    if (tileset && id && tilesets_[*tileset]->contains(*id)) return {*Tile::pack(*id, *tileset)};
    return {};
}

}  // namespace tileloom::recipe
