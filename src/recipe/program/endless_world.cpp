#include <tileloom/recipe/endless_world.hpp>

#include <algorithm>

#include "program/map_frame.hpp"

namespace tileloom {
namespace {

template <typename Value>
void add_layer(ChunkContent& content, const std::string& name, const rules::Raster<Value>& values,
               std::span<const Tile> tile_of) {
    std::vector<Tile> tiles(values.cells().size());
    std::ranges::transform(values.cells(), tiles.begin(),
                           [&](Value value) { return tile_of[value]; });
    if (std::ranges::any_of(tiles, [](Tile tile) { return !tile.empty(); }))
        content.layers[name] = std::move(tiles);
}

ChunkContent content_of(const Level& level, const RecipeProgram& program,
                        const recipe::MapFrame& frame) {
    ChunkContent content;
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
        add_layer(content, program.layer_names[layer], level.layers[layer], frame.tiles);
    if (level.walkable) add_layer(content, frame.blocked->name, *level.walkable, frame.blocking);
    content.entities.reserve(level.entities.size());
    for (const LevelEntity& entity : level.entities)
        content.entities.emplace_back(frame.object_of(entity, {})).source_id = entity.id;
    return content;
}

/// By class and by the property "name", as a recipe finds them. The first tile keeps a name.
void add_tileset_names(const TilesetList& tilesets, std::map<std::string, Tile>& names) {
    for (std::uint32_t index = 0; index < tilesets.size(); ++index) {
        for (const auto& [id, data] : tilesets[index]->settings().tiles) {
            if (!tilesets[index]->contains(id)) continue;
            const std::string own = data.properties.get<std::string>("name").value_or("");
            for (const std::string& name : {own, data.class_name}) {
                if (!name.empty()) names.try_emplace(name, *Tile::pack(id, index));
            }
        }
    }
}

}  // namespace

struct EndlessWorld::State {
    Recipe recipe;
    std::uint64_t seed = 0;
    rules::WindowMaker windows;
    recipe::MapFrame frame;

    const RecipeProgram& program() const { return RecipeProgram::of(recipe); }
};

Result<EndlessWorld> EndlessWorld::create(Recipe recipe, std::uint64_t seed,
                                          std::size_t cache_bytes) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    auto windows = recipe::windows_of(program, seed, cache_bytes);
    if (!windows) return windows.error();
    auto frame = recipe::MapFrame::create(program, seed, std::nullopt);
    if (!frame) return frame.error();
    return EndlessWorld(std::make_shared<const State>(
        State{std::move(recipe), seed, *std::move(windows), *std::move(frame)}));
}

const Recipe& EndlessWorld::recipe() const {
    return state_->recipe;
}

WorldOrigin EndlessWorld::origin() const {
    WorldOrigin origin{state_->seed, state_->recipe.rules_hash()};
    const std::vector<Sprite>& sprites = state_->recipe.sprites();
    for (std::size_t index = 0; index < sprites.size(); ++index)
        origin.tile_names.emplace(sprites[index].name, state_->frame.tiles[index + 1]);
    add_tileset_names(state_->frame.map.tilesets(), origin.tile_names);
    return origin;
}

Result<Level> EndlessWorld::generate(Rect region, const Job& job) const {
    return recipe::level_in(state_->program(), state_->windows, state_->seed, region, job);
}

Result<Map> EndlessWorld::blank_map() const {
    auto frame = recipe::MapFrame::create(state_->program(), state_->seed, std::nullopt);
    if (!frame) return frame.error();
    if (frame->entities == nullptr) {
        const auto added = frame->map.add_object_layer({frame->free_name("entities")});
        if (!added) return added.error();
    }
    return std::move(frame->map);
}

ChunkSource EndlessWorld::source() const {
    return [world = *this](Rect area, const std::stop_token& stop) -> Result<ChunkContent> {
        const auto level = world.generate(area, {.stop = stop});
        if (!level) return level.error();
        return content_of(*level, world.state_->program(), world.state_->frame);
    };
}

}  // namespace tileloom
