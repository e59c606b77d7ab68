#include <tileloom/recipe/sketch.hpp>

#include "learn/support.hpp"

namespace tileloom::testing {
namespace {

class Sketches : public Samples {
protected:
    Result<SketchReport> fill(Map& map, const SketchOptions& options,
                              const learn::SampleOptions& learning = {}) {
        const auto learned = checked(learn::from_maps({{sample(source)}}, learning));
        return fill_sketch(map, loaded(learned, settings_for_sketch(map, options)), options);
    }

    bool has_only_known_pairs(const Map& map) const {
        return std::ranges::includes(pairs_of(stacks_of(source)), pairs_of(stacks_of(map)));
    }

    const Map source = pond();
};

TEST_F(Sketches, AreCompletedRoundWhatIsPainted) {
    Rows rows(14, std::string(16, ' '));
    rows[5] = "     eee        ";
    rows[12] = "a              a";
    for (const bool patterns : {false, true}) {
        Map map = painted({{"ground", rows}});
        const Grid<std::string> before = stacks_of(map);
        learn::SampleOptions learning{.periodic = true};
        if (patterns) learning.patterns = {.side = 2};
        EXPECT_EQ(checked(fill(map, {3}, learning)).cells, 14U * 16 - 5);
        const Grid<std::string> after = stacks_of(map);
        for (const Point cell : CellsIn(map.size())) {
            EXPECT_NE(after[cell], "");
            if (!before[cell].empty()) {
                EXPECT_EQ(after[cell], before[cell]);
            }
        }
        EXPECT_TRUE(has_only_known_pairs(map));
        EXPECT_EQ(map.tilesets().size(), 1U);
    }
}

TEST_F(Sketches, AnEmptiedAutoLayerGivesWayToItsNamesake) {
    for (const char* name : {"ground", "ground_2"}) {
        Map map = painted({{"ground", Rows(6, "        ")}, {name, Rows(6, "aaaaaa  ")}});
        map.source_id = "an iid";
        EXPECT_EQ(checked(fill(map, {1})).cells, 12U);
        EXPECT_TRUE(map.layers().front().tiles()->used_area().empty());
        EXPECT_EQ(map.layers().back().tiles()->used_area(), (Rect{0, 0, 8, 6}));
    }
}

TEST_F(Sketches, ARerollChangesOnlyItsRectangleAndNothingLocked) {
    Map map = generated(checked(learn::from_maps({{sample(source)}})), {30, 30});
    const Rect area{4, 6, 20, 18};
    const Rect locked{10, 10, 5, 4};
    MapObject lock;
    lock.shape = {.position = to_vec2(locked.origin()) * to_vec2(map.projection().cell_size),
                  .size = to_vec2(locked.size()) * to_vec2(map.projection().cell_size)};
    checked(map.add_object_layer({"keep"}))->objects()->objects = {lock};
    const Grid<std::string> before = stacks_of(map);

    EXPECT_EQ(checked(fill(map, {9, area, {"keep"}})).cells, 20U * 18 - 20);
    const Grid<std::string> after = stacks_of(map);
    int changed = 0;
    for (const Point cell : CellsIn(map.size())) {
        if (after[cell] == before[cell]) continue;
        ++changed;
        EXPECT_TRUE(area.contains(cell) && !locked.contains(cell));
    }
    EXPECT_GT(changed, 20);
    EXPECT_TRUE(has_only_known_pairs(map));
}

TEST_F(Sketches, ThatCannotBeCompletedStayAsTheyWere) {
    Map map = painted({{"ground", {"aaa", "a a", "aea"}}});
    const Grid<std::string> before = stacks_of(map);
    const auto filled = fill(map, {});
    ASSERT_FALSE(filled);
    EXPECT_TRUE(contains(to_string(filled.error()), "(1, 1)"));
    EXPECT_TRUE(stacks_of(map) == before);
}

TEST_F(Sketches, GetMissingLayersInTheirPlace) {
    Map map = painted({{"things", Rows(9, std::string(9, ' '))}});
    checked(fill(map, {}));
    EXPECT_EQ(map.layers().front().name, "ground");
}

TEST_F(Sketches, LayersThatShareANameAreEachFilled) {
    Map map = painted({{"tiles", {"aa", "aa"}}, {"tiles", {"bb", "bb"}}});
    const auto learned = checked(learn::from_maps({{sample(map)}}));
    const SketchOptions options{.reroll = Rect{0, 0, 1, 2}};
    checked(fill_sketch(map, loaded(learned, settings_for_sketch(map, options)), options));
    EXPECT_EQ(map.layers().size(), 2U);
    EXPECT_EQ(map.layers().back().tiles()->tile_count(), 4U);
}

TEST_F(Sketches, LocksLieWhereTheirLayerShowsThem) {
    Map map = painted({{"ground", {"   ", "   "}}, {"keep", {"a  ", "   "}}});
    map.find_layer("keep")->style.offset = {32, 16};
    checked(fill(map, {.locks = {"keep"}}));
    EXPECT_TRUE(map.find_layer("ground")->tiles()->tile_at({2, 1}).empty());
    EXPECT_EQ(map.find_layer("ground")->tiles()->tile_count(), 5U);
}

TEST_F(Sketches, PaintedTilesCountEvenIfTheyDoNotFit) {
    const Map dot = painted({{"ground", {"aaa", "aba", "aaa"}}});
    learn::Learned learned = checked(learn::from_maps({{sample(dot)}}));
    learned.recipe += "    count: {t1: 3}\n";
    Map map = painted({{"ground", {"bb    ", "      ", "      "}}});
    checked(fill_sketch(map, loaded(learned, settings_for_sketch(map))));
    const Grid<std::string> stacks = stacks_of(map);
    EXPECT_EQ(std::ranges::count(stacks.cells(), "ground:cave:1 "), 3);
}

TEST_F(Sketches, KeepTilesThatTheRulesDoNotKnow) {
    Map map = painted({{"ground", {"    ", " z  ", "    "}}});
    EXPECT_TRUE(contains(joined(checked(fill(map, {})).warnings), "do not know a tile at (1, 1)"));
    EXPECT_EQ((stacks_of(map)[{1, 1}]), "ground:cave:25 ");
}

}  // namespace
}  // namespace tileloom::testing
