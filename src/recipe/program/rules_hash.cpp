#include "program/rules_hash.hpp"

#include <algorithm>
#include <type_traits>

#include <tileloom/dress/engine.hpp>

namespace tileloom::recipe {
namespace {

void hash_node(RulesHash& hash, const DocumentNode& node) {
    hash.add_number(static_cast<std::uint64_t>(node.kind));
    hash.add_text(node.text);
    hash.add_number(node.items.size());
    for (const DocumentNode& key : node.keys) hash.add_text(key.text);
    for (const DocumentNode& item : node.items) hash_node(hash, item);
}

void hash_parameters(RulesHash& hash, const DocumentNode& table, const RecipeSettings& settings) {
    for (std::size_t index = 0; index < table.keys.size(); ++index) {
        const auto given = settings.parameters.find(table.keys[index].text);
        hash.add_text(table.keys[index].text);
        hash.add_text(given == settings.parameters.end() ? table.items[index].text : given->second);
    }
}

void hash_properties(RulesHash& hash, const Properties& properties) {
    for (const Property& property : properties) {
        hash.add_text(property.name);
        std::visit(
            [&]<typename T>(const T& value) {
                if constexpr (std::is_arithmetic_v<T>) hash.add_real(static_cast<double>(value));
                if constexpr (std::is_same_v<T, std::string>) hash.add_text(value);
            },
            property.value);
    }
}

void hash_object(RulesHash& hash, const MapObject& object) {
    hash.add_text(object.name);
    hash.add_text(object.class_name);
    hash.add_real(object.shape.position.x);
    hash.add_real(object.shape.position.y);
    for (const Vec2 corner : object.shape.points) {
        hash.add_real(corner.x);
        hash.add_real(corner.y);
    }
    for (const double part : {object.shape.size.x, object.shape.size.y, object.shape.rotation})
        hash.add_real(part);
    hash_properties(hash, object.properties);
}

void hash_terrains(RulesHash& hash, const TerrainSet& set) {
    hash.add_text(set.name);
    hash.add_number(static_cast<std::uint64_t>(set.kind));
    for (const TerrainColor& color : set.colors) {
        hash.add_text(color.name);
        hash.add_real(color.probability);
    }
    for (const TerrainTile& tile : set.tiles) {
        hash.add_number(tile.id);
        hash.add_list(tile.pattern);
    }
}

void hash_tileset(RulesHash& hash, const Tileset& tileset) {
    hash.add_text(tileset.name());
    for (const auto& [id, tile] : tileset.settings().tiles) {
        hash.add_number(id);
        hash.add_text(tile.class_name);
        hash.add_real(tile.probability);
        hash_properties(hash, tile.properties);
    }
    for (const TerrainSet& set : tileset.settings().terrain_sets) hash_terrains(hash, set);
}

void hash_tiles(RulesHash& hash, const TileLayer& tiles, Rect area) {
    tiles.for_each_tile(area, [&](Point cell, Tile tile) {
        hash.add_list(std::array{cell.x, cell.y});
        hash.add_list(std::array{tile.id(), tile.tileset()});
        hash.add(tile.orientation());
    });
}

void hash_rule_map(RulesHash& hash, const Map& map) {
    hash_properties(hash, map.properties);
    for (const auto& tileset : map.tilesets()) hash_tileset(hash, *tileset);
    for (const Layer& layer : map.layers()) {
        hash.add_text(layer.name);
        hash_properties(hash, layer.properties);
        if (layer.tiles()) hash_tiles(hash, *layer.tiles(), layer.tiles()->used_area());
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects) {
            hash_object(hash, object);
            hash.add_number(object.tile.word());
        }
    }
}

}  // namespace

Result<DressRules> HashedFiles::dress_rules(const DocumentNode& path,
                                            const std::optional<std::string>& level,
                                            const DressStyle& style) {
    Result<DressRules> loaded = files_.dress_rules(path, level, style);
    if (!loaded) return loaded;
    const detail::Repertoire repertoire = detail::DressEngine::of(*loaded).repertoire();
    hash_.add_number(repertoire.digest);
    for (const Map* map : repertoire.rule_maps) hash_rule_map(hash_, *map);
    return loaded;
}

Result<Map> HashedFiles::map(const DocumentNode& path, const std::optional<std::string>& level) {
    Result<Map> loaded = files_.map(path, level);
    if (!loaded) return loaded;
    for (const Layer& layer : loaded->layers()) {
        hash_.add_text(layer.name);
        if (layer.tiles()) hash_tiles(hash_, *layer.tiles(), Rect::at({}, loaded->size()));
        if (layer.values()) values_.add_list(layer.values()->values.cells());
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects) hash_object(hash_, object);
    }
    return loaded;
}

Result<TileModelWithArt> HashedFiles::tile_model(const DocumentNode& path,
                                                 const std::optional<std::string>& subset) {
    Result<TileModelWithArt> loaded = files_.tile_model(path, subset);
    if (!loaded) return loaded;
    hash_.add(loaded->model);
    rule_sets_.push_back(loaded->model.rules);
    return loaded;
}

std::string HashedFiles::hash_with(const DocumentNode& document, const RecipeSettings& settings,
                                   const Scope& scope, const RecipeProgram& program) const {
    RulesHash hash = hash_;
    for (const wfc::RuleSet& rules : rule_sets_) hash.add(rules);
    for (std::size_t index = 0; index < document.keys.size(); ++index) {
        const std::string& key = document.keys[index].text;
        if (key == "size" || key == "endless" || key == "include" || key == "generator") continue;
        hash.add_text(key);
        if (key == "parameters") {
            hash_parameters(hash, document.items[index], settings);
        } else {
            hash_node(hash, document.items[index]);
        }
    }
    for (const auto& tileset : program.palette.tilesets()) hash_tileset(hash, *tileset);
    for (const Sprite& sprite : program.palette.sprites()) hash.add(sprite);
    if (std::ranges::any_of(program.layer_looks,
                            [](const auto& entry) { return !entry.second.legend.empty(); }))
        hash.add_text(values_.text());
    for (const std::string& version : scope.custom_versions) hash.add_text(version);
    return hash.text();
}

}  // namespace tileloom::recipe
