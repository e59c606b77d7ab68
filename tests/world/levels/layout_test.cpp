#include "world/levels/stage.hpp"

namespace tileloom::testing::stage {
namespace {

Lines ids_of(const std::vector<const LevelInfo*>& levels) {
    Lines ids;
    ids.reserve(levels.size());
    for (const LevelInfo* level : levels) ids.push_back(level->id);
    return ids;
}

WorldLayout village() {
    return *WorldLayout::create(
        {{.id = "z", .name = "Inn", .bounds = {10, 0, 10, 10}},
         {.id = "y",
          .name = "Road",
          .bounds = {0, 0, 10, 10},
          .neighbours = {{"x", LevelSide::north}, {"gone"}, {"z", LevelSide::east}}},
         {.id = "x", .name = "Inn", .bounds = {-5, -20, 10, 20}},
         {.id = "w", .name = "Unmeasured", .bounds = {900, 900, 0, 0}}},
        "Village");
}

TEST(WorldLayout, FindsLevelsByIdAndTheFirstOfAName) {
    const WorldLayout layout = village();
    EXPECT_EQ(layout.name(), "Village");
    EXPECT_EQ(layout.find("x"), &layout.levels()[2]);
    EXPECT_EQ(layout.find("x")->index, 2U);
    EXPECT_EQ(layout.find_by_name("Inn")->id, "z");
    EXPECT_EQ(layout.find("Inn"), nullptr);
    EXPECT_EQ(layout.find_by_name("x"), nullptr);
}

TEST(WorldLayout, RefusesIdsThatRepeatOrAreEmpty) {
    const auto twice = WorldLayout::create({{"a", "Attic"}, {"b", "Barn"}, {"a", "Annex"}});
    ASSERT_FALSE(twice);
    EXPECT_EQ(twice.error().message, R"(the levels "Attic" and "Annex" both have the id "a")");
    EXPECT_FALSE(WorldLayout::create({{"", "Attic"}}));
}

TEST(WorldLayout, NeighbourLookupSkipsAbsentLevels) {
    const WorldLayout layout = village();
    EXPECT_EQ(ids_of(layout.neighbours_of("y")), (Lines{"x", "z"}));
    EXPECT_EQ(layout.find("y")->neighbours.size(), 3U);
    EXPECT_TRUE(layout.neighbours_of("gone").empty());
}

TEST(WorldLayout, AreaQueriesKeepDocumentOrderAndIgnoreTouchingEdges) {
    const WorldLayout layout = village();
    EXPECT_EQ(ids_of(layout.levels_in({4, -1, 7, 2})), (Lines{"z", "y", "x"}));
    EXPECT_EQ(ids_of(layout.levels_in({0, 0, 10, 10})), Lines{"y"});
    EXPECT_TRUE(layout.levels_in({5, 5, 0, 0}).empty());
}

TEST(WorldLayout, BoundsAreTheUnion) {
    EXPECT_EQ(village().bounds(), (Rect{-5, -20, 25, 30}));
    EXPECT_EQ(WorldLayout::create({})->bounds(), Rect());
}

TEST(WorldLayout, ExtremeCoordinatesDoNotOverflow) {
    const auto layout =
        WorldLayout::create({{.id = "low", .bounds = {INT32_MIN, INT32_MIN, 8, 8}},
                             {.id = "high", .bounds = {INT32_MAX, INT32_MAX, INT32_MAX, 8}}});
    EXPECT_EQ(layout->bounds(), (Rect{INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}));
    EXPECT_EQ(ids_of(layout->levels_in({9, 9, INT32_MAX, INT32_MAX})), Lines{"high"});
}

}  // namespace
}  // namespace tileloom::testing::stage
