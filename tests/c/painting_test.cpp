// What edits through the C interface do to the layers "blocked" and "collision".
#include "handles.hpp"
#include "support/cliff.hpp"

namespace tileloom::testing {
namespace {

class CPainting : public ::testing::Test {
protected:
    void load(const std::string& extra, OwnedRules& rules, bool endless = false) const {
        folder.write("cliff.yaml", cliff_recipe(extra));
        const OwnedOptions options = tileloom_options_new();
        tileloom_options_set_endless(options, endless ? 1 : 0);
        ASSERT_DONE(tileloom_rules_load((folder / "cliff.yaml").c_str(), options, &rules.handle));
    }

    void make(const std::string& extra, OwnedMap& map) const {
        OwnedRules rules;
        OwnedLevel level;
        load(extra, rules);
        ASSERT_DONE(tileloom_generate(rules, 1, nullptr, nullptr, &level.handle));
        ASSERT_DONE(tileloom_level_to_map(level, &map.handle));
    }

    static std::vector<tileloom_tile> blocked_in(const tileloom_map* map) {
        const tileloom_rect area{0, 0, 24, 16};
        std::vector<tileloom_tile> tiles(384);
        EXPECT_EQ(outcome(tileloom_map_read_tiles(map, tileloom_map_find_layer(map, "blocked"),
                                                  &area, tiles.data(), tiles.size())),
                  "0 ");
        return tiles;
    }

    static std::vector<std::array<double, 4>> collision_in(const tileloom_map* map) {
        OwnedObjects objects;
        EXPECT_EQ(outcome(tileloom_map_objects(map, tileloom_map_find_layer(map, "collision"),
                                               &objects.handle)),
                  "0 ");
        std::vector<std::array<double, 4>> boxes;
        for (const tileloom_object& one : listed(objects))
            boxes.push_back({one.box.x, one.box.y, one.box.width, one.box.height});
        return boxes;
    }

    Scratch folder;
};

TEST_F(CPainting, AMapCollidesAsIfItHadBeenGeneratedSo) {
    OwnedMap map;
    OwnedMap right;
    make("", map);
    make(" and not (x == 5 and y == 5) or (y == 3 and (x == 20 or x == 15))", right);
    ASSERT_NE(collision_in(map), collision_in(right));

    const std::int32_t cliff = tileloom_map_find_layer(map, "cliff");
    ASSERT_DONE(tileloom_map_dig(map, cliff, 5, 5, "rock", nullptr));
    ASSERT_DONE(tileloom_map_paint(map, cliff, 20, 3, "rock", nullptr, nullptr));
    ASSERT_DONE(tileloom_map_paint_tile(map, cliff, 15, 3, tileloom_map_tile(map, cliff, 2, 2)));
    EXPECT_EQ(blocked_in(map), blocked_in(right));

    OwnedMap saved;
    ASSERT_DONE(tileloom_map_save(map, (folder / "a.tmx").c_str(), nullptr));
    ASSERT_DONE(tileloom_map_load((folder / "a.tmx").c_str(), nullptr, &saved.handle));
    EXPECT_EQ(collision_in(saved), collision_in(right));
    EXPECT_TRUE(contains(outcome(tileloom_map_paint_tile(map, cliff, INT32_MAX, 0, 0)), "1 "));
}

TEST_F(CPainting, AutotilingFollowsTilesThatWereWritten) {
    OwnedMap map;
    OwnedMap right;
    make("", map);
    make(" or (x >= 14 and x < 20 and y >= 3 and y < 10)", right);
    const std::int32_t cliff = tileloom_map_find_layer(map, "cliff");
    const tileloom_rect stroke{14, 3, 6, 7};
    const std::vector<tileloom_tile> tiles(42, tileloom_map_tile(map, cliff, 5, 5));
    ASSERT_DONE(tileloom_map_write_tiles(map, cliff, &stroke, tiles.data(), tiles.size()));
    EXPECT_NE(blocked_in(map), blocked_in(right));
    ASSERT_DONE(tileloom_map_autotile(map, cliff, "rock", nullptr, 0, nullptr));
    EXPECT_EQ(blocked_in(map), blocked_in(right));
    EXPECT_EQ(collision_in(map), collision_in(right));
}

TEST_F(CPainting, AWorldFollowsWhereNothingIsLoaded) {
    OwnedRules rules;
    OwnedWorld world;
    OwnedMap right;
    load("", rules, true);
    make(" and not (x == 10 and y == 5)", right);
    ASSERT_DONE(tileloom_world_open(rules, 1, nullptr, nullptr, &world.handle));
    tileloom_map* map = tileloom_world_map(world);
    ASSERT_DONE(
        tileloom_map_dig(map, tileloom_map_find_layer(map, "cliff"), 10, 5, "rock", nullptr));
    const tileloom_box view{0, 0, 400, 300};
    ASSERT_DONE(tileloom_world_update(world, &view, 1, nullptr));
    EXPECT_EQ(blocked_in(map), blocked_in(right));
}

}  // namespace
}  // namespace tileloom::testing
