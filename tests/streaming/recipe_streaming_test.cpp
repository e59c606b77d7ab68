#include <thread>

#include <tileloom/autotile/autotile.hpp>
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

TEST(RecipeStreaming, ATerrainSeesTheGroundBeneathItWhereThatIsNotLoaded) {
    const Scratch folder;
    Game game(example_recipe("endless"), folder / "world.db");
    TileLayer& grass = game.tiles("grass");
    const Terrain terrain = checked(find_terrain(grass.tilesets(), "grass"));
    const Point far{500, 500};
    ASSERT_TRUE(grass.set_tile(far, checked(make_wang_set(grass, terrain)).pick(0, far, 0)));
    ASSERT_TRUE(game.tiles("sea").tile_at(far).empty());

    ASSERT_TRUE(apply_terrain(grass, terrain, {.beneath = {&game.tiles("sea")}}));
    EXPECT_FALSE(game.tiles("sea").tile_at(far).empty());
}

TEST(RecipeStreaming, TerrainIsEditedAlikeWhetherItsChunksAreLoadedOrNot) {
    const Scratch folder;
    const Recipe recipe = example_recipe("endless");
    const Rect area{-8, 2, 16, 12};
    const auto grass_in = [&](Game& game) {
        game.look_at(area);
        std::vector<Tile> tiles(area.size().area());
        game.tiles("grass").read(area, tiles);
        return tiles;
    };
    const auto grass_after_edits = [&](const char* save, std::optional<Rect> loaded) {
        {
            Game game(recipe, folder / save);
            if (loaded) game.look_at(*loaded);
            TileLayer& grass = game.tiles("grass");
            const Terrain terrain = checked(find_terrain(grass.tilesets(), "grass"));
            EXPECT_TRUE(grass.set_tile({0, 11}, {}));
            EXPECT_TRUE(refresh_cell(grass, {0, 11}, checked(make_wang_set(grass, terrain))));
            checked(game.streamer.update(
                game.map.projection().bounds(loaded.value_or(Rect{200, 0, 1, 1}))));
            TerrainBrush brush = checked(TerrainBrush::create(grass, terrain.set));
            for (int x = -2; x < 2; ++x) EXPECT_TRUE(brush.paint({x, 5}, 0));
            EXPECT_TRUE(brush.paint({0, 5}, terrain.color));
        }
        Game game(recipe, folder / save);
        return grass_in(game);
    };
    const std::vector<Tile> expected = grass_after_edits("all.db", area);
    Game untouched(recipe, folder / "untouched.db");
    EXPECT_NE(grass_in(untouched), expected);
    EXPECT_EQ(grass_after_edits("half.db", Rect{8, 8, 1, 1}), expected);
    EXPECT_EQ(grass_after_edits("none.db", {}), expected);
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
