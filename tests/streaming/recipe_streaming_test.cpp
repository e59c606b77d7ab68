#include <thread>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/recipe/endless_world.hpp>
#include <tileloom/world/streamer.hpp>

#include "recipes/support.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

/// A game as docs/streaming.md shows it, with a thread for each request.
class Game {
public:
    Game(const Recipe& recipe, const fs::path& save)
        : world(checked(EndlessWorld::create(recipe, 1))),
          map(checked(world.blank_map())),
          file(checked(WorldFile::open(save, map, world.origin()))),
          streamer(checked(Streamer::create(
              map, world.source(),
              {.entity_layer = "entities",
               .load_radius = 0,
               .unload_radius = 0,
               .launch =
                   [this](std::function<void()> task) { workers_.emplace_back(std::move(task)); },
               .store = &file}))) {}

    void look_at(Rect cells) {
        const Box view = map.projection().bounds(cells);
        for (StreamReport report{.missing = 1}; report.missing > 0;) {
            report = checked(streamer.update(view));
            ASSERT_TRUE(report.failures.empty()) << to_string(report.failures.front());
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    TileLayer& tiles(const std::string& layer) { return *map.find_layer(layer)->tiles(); }

    bool has_entity(const std::string& id) const {
        return std::ranges::count(map.find_layer("entities")->objects()->objects, id,
                                  &MapObject::source_id) > 0;
    }

private:
    std::vector<std::jthread> workers_;

public:
    EndlessWorld world;
    Map map;
    WorldFile file;
    Streamer streamer;
};

TEST(RecipeStreaming, FillsTheMapAsOneWindowWould) {
    const Scratch folder;
    const Recipe recipe = example_recipe("endless");
    const Rect area{-32, -32, 96, 64};
    const Level level = checked(generate(recipe, 1, area));
    const Map whole = checked(to_map(recipe, level));
    Game game(recipe, folder / "save.db");
    game.look_at(grown(area, -4));

    std::vector<Tile> streamed(area.size().area());
    std::vector<Tile> expected(streamed.size());
    for (const Layer& layer : whole.layers()) {
        if (layer.tiles() == nullptr) continue;
        layer.tiles()->read(Rect::at({}, area.size()), expected);
        game.tiles(layer.name).read(area, streamed);
        EXPECT_TRUE(streamed == expected) << layer.name;
    }
    EXPECT_EQ(game.map.find_layer("entities")->objects()->objects.size(), level.entities.size());
    for (const LevelEntity& entity : level.entities) EXPECT_TRUE(game.has_entity(entity.id));
}

TEST(RecipeStreaming, ABrushDigsWhereNothingIsLoaded) {
    const Scratch folder;
    Game game(example_recipe("endless"), folder / "save.db");
    TileLayer& grass = game.tiles("grass");
    const TerrainSetId set = checked(find_terrain(grass.tilesets(), "grass")).set;
    ASSERT_TRUE(checked(TerrainBrush::create(grass, set)).paint({5, 5}, 0));
    game.look_at({4, 4, 8, 8});
    EXPECT_TRUE(grass.tile_at({5, 5}).empty());
    EXPECT_FALSE(grass.tile_at({6, 5}).empty());
}

TEST(RecipeStreaming, AHoleIsStillThereTheNextDayAndAfterTheRecipeChanges) {
    const Scratch folder;
    const Rect home{4, 4, 8, 8};
    const auto expect_changes_kept = [&](Game& game) {
        game.look_at(home);
        EXPECT_TRUE(game.tiles("grass").tile_at({5, 5}).empty());
        EXPECT_FALSE(game.tiles("grass").tile_at({6, 5}).empty());
        EXPECT_FALSE(game.has_entity("start-0-0"));
        EXPECT_TRUE(game.has_entity("village-0-0"));
    };
    const Recipe recipe = example_recipe("endless");
    {
        Game game(recipe, folder / "save.db");
        game.look_at(home);
        ASSERT_TRUE(game.has_entity("start-0-0"));
        ASSERT_FALSE(game.tiles("grass").tile_at({5, 5}).empty());
        ASSERT_TRUE(game.tiles("grass").set_tile({5, 5}, Tile{}));
        game.streamer.remove_entity("start-0-0");
        game.look_at({1'000'000'004, 4, 8, 8});
        ASSERT_EQ(game.streamer.state_of({0, 0}), ChunkState::absent);
        expect_changes_kept(game);
    }
    {
        Game game(recipe, folder / "save.db");
        EXPECT_TRUE(game.file.warnings().empty());
        expect_changes_kept(game);
    }
    Game game(example_recipe("endless", {.parameters = {{"rainfall", "0.9"}}}), folder / "save.db");
    EXPECT_NE(joined(game.file.warnings()).find("the recipe has changed"), std::string::npos);
    expect_changes_kept(game);
}

}  // namespace
}  // namespace tileloom::testing
