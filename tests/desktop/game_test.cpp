#include "game/game.hpp"

#include "desktop/desktop.hpp"
#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

class ExampleGame : public Desktop {
protected:
    void start() {
        played.reset();
        played = checked(game::Game::start(TILELOOM_SOURCE_DIR "/examples/endless/recipe.yaml",
                                           folder / "save"));
        walk({}, 1);
    }

    void start_at(Point cell) {
        start();
        const Vec2 place = to_vec2(cell) * 16 + Vec2{8, 8};
        const MapObject progress{.source_id = "progress",
                                 .properties = {{"x", place.x}, {"y", place.y}}};
        played.reset();
        ASSERT_TRUE(checked(WorldFile::open(folder / "save/world.db"))
                        .save({.entities = {{{}, progress}}}));
        start();
    }

    void walk(Point way, int frames) const {
        for (int frame = 0; frame < frames; ++frame)
            ASSERT_TRUE(played->step(way, 1.0 / 60, {320, 240}));
    }

    bool has(const char* layer, Point cell) const {
        return !played->map().find_layer(layer)->tiles()->tile_at(cell).empty();
    }

    std::unique_ptr<game::Game> played;
};

TEST_F(ExampleGame, ATreeStopsThePlayerUntilItIsFelledForGood) {
    start();
    Point tree{14, 0};
    const auto can_be_reached = [&] {
        return has("things", tree) && has("blocked", tree) && !has("blocked", tree - Point{1, 0});
    };
    while (tree.y < 30 && !can_be_reached()) ++tree.y;
    ASSERT_LT(tree.y, 30);
    start_at(tree - Point{1, 0});
    walk({1, 0}, 30);
    EXPECT_LT(played->progress().position.x, tree.x * 16);

    ASSERT_TRUE(played->dig());
    walk({1, 0}, 8);
    const Vec2 reached = played->progress().position;
    EXPECT_GT(reached.x, tree.x * 16);
    ASSERT_TRUE(played->save());
    start();
    EXPECT_FALSE(has("things", tree));
    EXPECT_NEAR(played->progress().position.x, reached.x, 0.01);
}

TEST_F(ExampleGame, AChestPaysOnceEvenIfTheGameEndsWithoutSaving) {
    const LevelEntity chest =
        entities_of(checked(generate(example_recipe("endless"), 1, Rect{0, -40, 64, 64})), "chest")
            .at(0);
    start_at(chest.cell);
    const long long coins = played->progress().coins;
    EXPECT_GE(coins, 20);
    start();
    EXPECT_EQ(played->progress().coins, coins);
}

TEST_F(ExampleGame, IsPlayedInAWindowAndSavesOnQuitting) {
    drive(word(TILELOOM_GAME) + " save", R"sh(
xdotool keydown Right sleep 3 keyup Right key Escape)sh");
    start();
    EXPECT_GT(played->progress().position.x, 9);
}

}  // namespace
}  // namespace tileloom::testing
