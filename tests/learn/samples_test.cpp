#include <algorithm>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/random.hpp>

#include "learn/support.hpp"

namespace tileloom::testing {
namespace {

TEST_F(Samples, MapsHoldOnlyThePairsOfTheSampleWithItsLayersFlipsAndCollision) {
    const Map source = pond();
    const Map map = generated(checked(learn::from_maps({{sample(source)}})), {50, 40});
    const auto pairs = pairs_of(stacks_of(map));
    EXPECT_EQ(pairs, pairs_of(stacks_of(source)));
    EXPECT_TRUE(map.tilesets()[0]->shows_same_art(*source.tilesets()[0]));
    EXPECT_EQ(map.tilesets()[0]->settings().terrain_sets.size(), 1U);
    const CollisionGeometry collision = checked(extract_collision(map));
    EXPECT_GT(collision.rects.size() + collision.shapes.size(), 0U);
}

TEST_F(Samples, MapsHaveAboutTheSamplesMix) {
    const Map source = pond();
    const Map map = generated(checked(learn::from_maps({{sample(source)}})), {100, 100});
    const auto share_of_grass = [](const Map& of) {
        const Grid<std::string> stacks = stacks_of(of);
        return static_cast<double>(std::ranges::count(stacks.cells(), "ground:cave:0 ")) /
               static_cast<double>(stacks.size().area());
    };
    ASSERT_GT(share_of_grass(source), 0.7);
    EXPECT_NEAR(share_of_grass(map), share_of_grass(source), 0.1);
}

TEST_F(Samples, AddUpAndNegativeOnesTakeAway) {
    const Map first = painted({{"ground", {"aaaa", "abba", "abba", "aaaa"}}});
    const Map second = painted({{"ground", {"aaa", "aca", "aaa"}}});
    const Map never = painted({{"ground", {"bb ", "   "}}});
    const Map map =
        generated(checked(learn::from_maps({{sample(first), sample(second), sample(never, true)}})),
                  {40, 40});
    std::set<std::string> wanted = pairs_of(stacks_of(first));
    wanted.merge(pairs_of(stacks_of(second)));
    ASSERT_EQ(wanted.erase("ground:cave:1 | ground:cave:1 "), 1U);
    EXPECT_EQ(pairs_of(stacks_of(map)), wanted);
}

TEST_F(Samples, WithPatternsMapsHoldOnlyTheirSquares) {
    const Map source = pond();
    for (const int side : {2, 3}) {
        const auto learned = learn::from_maps(
            {{sample(source)}}, {.periodic = true, .patterns = learn::PatternOptions{side}});
        const Grid<std::string> stacks = stacks_of(generated(checked(learned), {60, 45}));
        EXPECT_EQ(count_foreign_squares(stacks, count_squares(stacks_of(source), side, true), side),
                  0);
        EXPECT_GT(std::ranges::count(stacks.cells(), "ground:cave:4 "), 0);
    }
}

TEST_F(Samples, DeadEndsAreReportedWithTheirPlace) {
    const Map source = painted({{"ground", {"aaaa", "aaab", "aaaa"}}});
    const std::string warnings = joined(checked(learn::from_maps({{sample(source)}})).warnings);
    EXPECT_TRUE(contains(warnings, "first at (3, 1)"));
    EXPECT_TRUE(contains(warnings, "nothing fits to the right of it"));
}

TEST_F(Samples, NamesThatLookLikeYamlStayText) {
    for (const std::string name :
         {"a: b", "# no", "{x}, [y]", "\"q\" 'r'", "true", "вода", "a\nb"}) {
        const Map source = painted({{name, {"aa", "aa"}}});
        const Map map = generated(checked(learn::from_maps({{sample(source)}})), {3, 3});
        EXPECT_EQ(map.layers().front().name, name);
    }
}

TEST_F(Samples, TilesetsOnOneImageStayApartWhateverTheirClassesAreCalled) {
    Map source = painted({{"ground", {"ab", "ab"}}});
    TilesetSettings twin = source.tilesets()[0]->settings();
    twin.name = "wall";
    twin.notes = {};
    twin.tiles = {{5, {.class_name = "wall 1"}}};
    checked(source.add_tileset(checked(Tileset::create(twin))));
    ASSERT_TRUE(source.find_layer("ground")->tiles()->fill({1, 0, 1, 2}, *Tile::pack(1, 1)));
    const Map map = generated(checked(learn::from_maps({{sample(source)}})), {2, 2});
    EXPECT_TRUE(stacks_of(map) == stacks_of(source));
}

TEST_F(Samples, ThatSayNothingAreRefused) {
    const Map empty = painted({{"ground", {"  ", "  "}}});
    const Map source = pond();
    EXPECT_TRUE(
        contains(to_string(learn::from_maps({{sample(empty)}}).error()), "sample is empty"));
    EXPECT_TRUE(
        contains(to_string(learn::from_maps({{sample(source, true)}}).error()), "no sample"));
    EXPECT_TRUE(contains(
        to_string(learn::from_maps({{sample(source)}}, {.layers = {"thing"}}).error()), "things"));
}

TEST_F(Samples, APictureGivesPicturesOfItsOwnSquaresOnItsGround) {
    constexpr Color sky{90, 160, 250, 255};
    constexpr Color stem{0, 160, 0, 255};
    constexpr Color soil{120, 80, 40, 255};
    Image picture({9, 8}, sky);
    std::ranges::fill(picture.row(7), soil);
    for (int y = 3; y < 7; ++y) picture[{4, y}] = stem;
    const auto learned = learn::from_pictures({{{{"a.png", "a.png"}, picture}}}, {},
                                              {.patterns = learn::PatternOptions{.ground = true}});
    const Map map = generated(checked(learned), {40, 12});
    const Tileset& colors = *map.tilesets()[0];
    const auto color_at = [&](Point cell) {
        const TilePicture tile = colors.picture(map.layers().front().tiles()->tile_at(cell).id());
        return (*tile.image->pixels)[tile.source.origin()];
    };
    for (const Point cell : CellsIn(map.size())) {
        EXPECT_EQ(color_at(cell) == soil, cell.y == 11);
        if (color_at(cell) == stem) {
            EXPECT_NE(color_at(cell + Point{0, 1}), sky);
        }
    }
}

TEST_F(Samples, TooManyPairsAreRefused) {
    Image noise({900, 900});
    for (const Point cell : CellsIn(noise.size())) {
        const std::uint64_t draw = derive_seed(1, cell);
        noise[cell] = {static_cast<std::uint8_t>(draw), static_cast<std::uint8_t>(draw >> 8 & 7), 0,
                       255};
    }
    const auto learned = learn::from_pictures({{{{"a.png", "a.png"}, noise}}}, {});
    ASSERT_FALSE(learned);
    EXPECT_EQ(learned.error().where.file, "a.png");
    EXPECT_TRUE(contains(learned.error().message, "pairs of neighbours, and the limit is 1000000"));
}

TEST_F(Samples, EveryWayOfLearningHeedsARequestToStop) {
    std::stop_source source;
    source.request_stop();
    const Job job{.stop = source.get_token()};
    const Map map = pond();
    const Image picture({8, 8}, {1, 2, 3, 255});
    const learn::SampleOptions patterns{.patterns = learn::PatternOptions{}};
    for (const auto& learned :
         {learn::from_maps({{sample(map)}}, {}, job),
          learn::from_maps({{sample(map)}}, patterns, job),
          learn::from_pictures({{{{"a.png", "a.png"}, picture}}}, {}, patterns, job),
          learn::from_sheet({"a.png", "a.png"}, picture, {{{4, 4}}}, job)}) {
        ASSERT_FALSE(learned);
        EXPECT_EQ(learned.error().code, ErrorCode::cancelled);
    }
}

TEST_F(Samples, APhotographIsRefused) {
    Image photograph({300, 300});
    for (const Point cell : CellsIn(photograph.size()))
        photograph[cell] = {static_cast<std::uint8_t>(cell.x), static_cast<std::uint8_t>(cell.y), 0,
                            255};
    const auto learned = learn::from_pictures({{{{"a.png", "a.png"}, photograph}}}, {},
                                              {.patterns = learn::PatternOptions{}});
    ASSERT_FALSE(learned);
    EXPECT_EQ(learned.error().where.file, "a.png");
    EXPECT_TRUE(contains(learned.error().hint, "photograph"));
}

}  // namespace
}  // namespace tileloom::testing
