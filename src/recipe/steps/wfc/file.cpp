#include <set>

#include "steps/wfc/tiles.hpp"

namespace tileloom::recipe {
namespace {

/// Tiles with the same neighbours on a side share a face there.
wfc::RuleSetSettings settings_of_adjacency(const wfc::RuleSet& rules) {
    wfc::RuleSetSettings settings;
    std::array<std::map<WfcTileList, wfc::Face>, 4> faces;
    const auto count = static_cast<wfc::TileIndex>(rules.tile_count());
    for (wfc::TileIndex tile = 0; tile < count; ++tile) {
        std::array<wfc::Face, 4> own{};
        for (const Side side : all_sides)
            own[side] = faces[side].try_emplace(rules.neighbours(tile, side), tile).first->second;
        settings.tiles.push_back({rules.name(tile), rules.weight(tile), own});
    }
    for (const Side side : {Side::right, Side::down}) {
        for (const auto& [neighbours, face] : faces[side]) {
            // A face is numbered after the first tile that shows it.
            for (const wfc::TileIndex other : neighbours) {
                if ((*settings.tiles[other].faces)[opposite(side)] == other)
                    settings.fits.push_back({face, side, other});
            }
        }
    }
    return settings;
}

/// "corner 1" also answers to "corner", as do its other turns.
void name_file_tiles(const TileModel& model, WfcTiles& tiles) {
    const std::set<wfc::TileIndex> floor(model.floor.begin(), model.floor.end());
    const auto count = static_cast<wfc::TileIndex>(model.rules.tile_count());
    for (wfc::TileIndex tile = 0; tile < count; ++tile) {
        const std::string& name = model.rules.name(tile);
        std::set<std::string> names{name};
        for (std::size_t end = 0; end < name.size(); ++end) {
            if (name[end] == ' ') names.insert(name.substr(0, end));
        }
        if (tile < model.types.size()) names.insert(model.types[tile]);
        if (floor.contains(tile)) names.insert("floor");
        names.erase("");
        for (const std::string& alias : names) tiles.by_name[alias].push_back(tile);
    }
}

std::vector<rules::Labels> layers_for_model(const Step& step, const TileModel& model) {
    const std::vector<Value> named = step["layer"].items();
    if (named.size() > model.layers.size()) {
        step["layer"].fail("the rule file has only " + std::to_string(model.layers.size()) +
                           " of these " + std::to_string(named.size()) + " layers");
    }
    std::vector<rules::Labels> layers;
    layers.reserve(model.layers.size());
    for (std::size_t index = 0; index < model.layers.size(); ++index) {
        layers.push_back(index < named.size()
                             ? named[index].layer()
                             : step.scope.layer(model.layers[index].name, step.where));
    }
    return layers;
}

void draw_file_tiles(const Step& step, const TileModelWithArt& loaded, WfcTiles& tiles) {
    const auto& [model, tileset] = loaded;
    const auto sheet = step.scope.palette.add(tileset);
    if (!sheet) {
        step.scope.fail(step.where, sheet.error());
        return;
    }
    const std::vector<rules::Labels> layers = layers_for_model(step, model);
    for (std::size_t tile = 0; tile < tiles.stamps.size(); ++tile) {
        Ink ink;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const SpriteIndex index = model.layers[layer].sprite_of_tile[tile];
            if (index == no_sprite || !tileset->contains(model.sprites[index].sheet_id)) continue;
            const Sprite& sprite = model.sprites[index];
            const Tile picture = *Tile::pack(sprite.sheet_id, *sheet, sprite.orientation);
            ink.labels.push_back(
                {{}, layers[layer], {{step.scope.palette.label_of(picture, sprite.name), 1}}});
        }
        underlay(step, tiles.stamps[tile], ink, all_cells(tiles.stamps[tile].size));
    }
}

}  // namespace

WfcTiles load_wfc_tiles(const Step& step, std::int32_t scale) {
    std::optional<std::string> subset;
    if (step.has("subset")) subset = step["subset"].text();
    const auto loaded = step.scope.files.tile_model(step["wfc"].node(), subset);
    if (!loaded) {
        step.scope.fail(step["wfc"].node().where(), loaded.error());
        return {};
    }
    WfcTiles tiles{settings_of_adjacency(loaded->model.rules)};
    tiles.stamps.resize(tiles.settings.tiles.size(), {.size = {scale, scale}});
    tiles.exits.resize(tiles.stamps.size(), wfc::all_exits);
    name_file_tiles(loaded->model, tiles);
    draw_file_tiles(step, *loaded, tiles);
    return tiles;
}

}  // namespace tileloom::recipe
