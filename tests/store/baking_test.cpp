#include <algorithm>
#include <stdexcept>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

void expect_meadow(const WorldFile& file, Rect area) {
    const ChunkContent baked = *file.source()(area, {});
    const ChunkContent expected = *meadow(area);
    EXPECT_EQ(baked.layers, expected.layers);
    EXPECT_TRUE(std::ranges::is_permutation(baked.entities, expected.entities, {},
                                            &MapObject::source_id, &MapObject::source_id));
}

TEST_F(WorldFiles, WindowsBakedInAnyShapeReadBackInAnyOther) {
    WorldFile file = open();
    for (const Rect window : {Rect{5, -50, 45, 70}, Rect{-50, 20, 100, 30}, Rect{-50, -50, 55, 70},
                              Rect{-3, -3, 40, 9}})
        ASSERT_TRUE(file.bake(window, *meadow(window)));
    EXPECT_EQ(*file.baked_area(), (Rect{-50, -50, 100, 100}));
    for (const Rect area : {Rect{-50, -50, 100, 100}, Rect{0, 0, 32, 32}, Rect{-33, 3, 41, 2}})
        expect_meadow(file, area);
    EXPECT_TRUE(file.source()({50, 0, 32, 32}, {})->layers.empty());

    for (const Rect far :
         {Rect{INT32_MAX - 39, INT32_MAX - 4, 40, 5}, Rect{INT32_MIN, INT32_MIN, 5, 40}}) {
        ASSERT_TRUE(file.bake(far, *meadow(far)));
        expect_meadow(file, far);
    }
}

TEST_F(WorldFiles, BakingAgainReplacesTheCellsButNoEdit) {
    WorldFile file = open();
    ASSERT_TRUE(file.bake({0, 0, 8, 8}, *meadow({0, 0, 8, 8})));
    ASSERT_TRUE(file.save({{{"ground", {1, 1}, tile(9)}}}));
    expect_meadow(file, {0, 0, 8, 8});
    ASSERT_TRUE(file.bake({0, 0, 4, 8}, {}));
    const ChunkContent cleared = *file.source()({0, 0, 4, 8}, {});
    EXPECT_EQ(cleared.layers.size() + cleared.entities.size(), 0U);
    expect_meadow(file, {4, 0, 4, 8});
    EXPECT_EQ(saved_cells().size(), 1U);
}

TEST_F(WorldFiles, AGameBakesBesideCellsThatNameNoTilesButNotWithAnotherSeed) {
    ASSERT_TRUE(open().bake({0, 0, 4, 4}, *meadow({0, 0, 4, 4})));
    origin.tile_names = {{"rock", tile(0)}};
    WorldFile file = open();
    ASSERT_TRUE(file.bake({4, 0, 4, 4}, *meadow({4, 0, 4, 4})));
    expect_meadow(file, {0, 0, 8, 4});
    ++origin.seed;
    EXPECT_FALSE(open().bake({8, 0, 4, 4}, *meadow({8, 0, 4, 4})));
}

TEST_F(WorldFiles, ABakedWorldOpensAloneFromAnotherFolderAndStreams) {
    map.find_layer("roofs")->style.visible = false;
    origin.tile_names = {{"rock", tile(0)}};
    ASSERT_TRUE(open().bake({-8, -8, 16, 16}, *meadow({-8, -8, 16, 16})));
    ASSERT_TRUE(open().save({{{"roofs", {1, 1}, tile(9)}}, {coin_at({0, 0})}}));
    const Scratch elsewhere;
    fs::copy_file(path, elsewhere / "copy.db");

    WorldFile file = *WorldFile::open(elsewhere / "copy.db");
    EXPECT_EQ(file.origin(), origin);
    EXPECT_TRUE(file.warnings().empty());
    Map world = *file.blank_map();
    EXPECT_FALSE(world.find_layer("roofs")->style.visible);
    const Tileset& tileset = *world.tilesets()[0];
    EXPECT_EQ(tileset.data(0)->collision.at(0).class_name, "rock");
    EXPECT_EQ(*tileset.settings().sheet->pixels, Image({32, 32}, white));

    Streamer streamer =
        *Streamer::create(world, file.source(), {.entity_layer = "entities", .store = &file});
    settle(streamer, {0, 0, 8, 8});
    EXPECT_EQ(world.find_layer("ground")->tiles()->tile_count(), 256U);
    EXPECT_EQ(world.find_layer("ground")->tiles()->tile_at({-8, 7}), ground_at({-8, 7}));
    EXPECT_EQ(world.find_layer("roofs")->tiles()->tile_at({1, 1}), tile(9));
    EXPECT_EQ(world.find_layer("entities")->objects()->objects.size(), 15U);
}

TEST_F(WorldFiles, AnEntityKeepsEveryFieldAndBelongsToTheCellItStandsOn) {
    const MapObject tree{
        .id = 4,
        .source_id = "tree",
        .name = "oak",
        .class_name = "plant",
        .shape = {ShapeKind::tile, {8, -16}, {24, 40}, 0, {0, 1}, {{0.1, -2}}},
        .visible = false,
        .opacity = 0.25,
        .tile = tile(3),
        .text = Text{.text = "hi", .size = -3, .wrap = true, .down = Text::Down::bottom},
        .properties = {{"null", {}},
                       {"bool", true},
                       {"int", INT64_MIN},
                       {"real", -0.1},
                       {"text", std::string("a\0b", 3), "Kind"},
                       {"colour", Color{1, 2, 3, 255}},
                       {"cell", Point{-1, 2}},
                       {"file", FileRef{"a.png"}},
                       {"object", ObjectRef{3, "x"}},
                       {"tile", TileRef{"sheet", {1, 2, 3, 4}}},
                       {"list", PropertyList{{"", Properties{{"deep", 1.5}}}}}}};
    ASSERT_TRUE(open().bake({-9, -9, 20, 20}, {.entities = {tree}}));
    const MapObject back = open().source()({2, 2, 1, 1}, {})->entities.at(0);
    const auto members = [](const MapObject& o) {
        return std::tie(o.id, o.source_id, o.name, o.class_name, o.shape, o.visible, o.opacity,
                        o.tile, o.text, o.properties);
    };
    EXPECT_TRUE(members(back) == members(tree));
}

TEST_F(WorldFiles, BakedTilesFollowAChangedRecipeWhichMayNotBakeBesideThem) {
    origin.tile_names = {{"door", tile(1)}, {"lava", tile(2)}};
    ASSERT_TRUE(open().bake({0, 0, 2, 1}, {{{"ground", {tile(1), tile(2)}}}}));
    origin = {.rules_hash = "second", .tile_names = {{"door", tile(7)}}};
    EXPECT_EQ(open().source()({0, 0, 2, 1}, {})->layers.at("ground"),
              (std::vector{tile(7), Tile{}}));
    EXPECT_TRUE(
        contains(to_string(open().bake({2, 0, 1, 1}, {}).error()), "the recipe has changed"));
}

TEST_F(WorldFiles, BadContentIsRefusedWhole) {
    WorldFile file = open();
    const std::string before = contents_of(path);
    const auto refusal = [&](const ChunkContent& content) {
        return file.bake({0, 0, 1, 1}, content).error().message;
    };
    EXPECT_TRUE(contains(refusal({{{"cellar", {tile(1)}}}}), "no tile layer \"cellar\""));
    EXPECT_TRUE(contains(refusal({{{"ground", {tile(1), tile(1)}}}}), "2 tiles for 1x1"));
    EXPECT_TRUE(contains(refusal({{{"ground", {tile(16)}}}}), "layer \"ground\""));
    EXPECT_TRUE(
        contains(refusal({{{"ground", {tile(1)}}}, {{.class_name = "bat"}}}), "no source_id"));
    EXPECT_TRUE(
        contains(refusal({.entities = {{.source_id = "a"}, {.source_id = "a"}}}), "two entities"));
    Properties nest;
    for (int depth = 0; depth < 65; ++depth) nest = Properties{{"in", nest}};
    EXPECT_TRUE(
        contains(refusal({.entities = {{.source_id = "a", .properties = nest}}}), "too deep"));
    EXPECT_EQ(contents_of(path), before);
}

TEST_F(WorldFiles, AFailedBakeUndoesItsTransactionEvenIfItIsIgnored) {
    WorldFile file = open();
    const Rect area{0, 0, 4, 4};
    ChunkContent faulty = *meadow(area);
    faulty.entities.emplace_back();
    EXPECT_FALSE(file.bake_together([&](const WorldFile::Baker& bake) {
        EXPECT_FALSE(bake(area, faulty));
        EXPECT_FALSE(bake(area, *meadow(area)));
        return Status();
    }));
    EXPECT_TRUE(file.source()(area, {})->layers.empty());
}

TEST_F(WorldFiles, AnExceptionUndoesTheBakeAndFreesTheFile) {
    WorldFile file = open();
    const Rect area{0, 0, 4, 4};
    const auto throwing = [&](const WorldFile::Baker& bake) -> Status {
        EXPECT_TRUE(bake(area, *meadow(area)));
        throw std::runtime_error("the game's own");
    };
    EXPECT_THROW(static_cast<void>(file.bake_together(throwing)), std::runtime_error);
    EXPECT_TRUE(file.baked_area()->empty());
    sql("BEGIN EXCLUSIVE; COMMIT");
    EXPECT_TRUE(file.save({{{"ground", {1, 2}, tile(3)}}}));
}

}  // namespace
}  // namespace tileloom::testing::endless
