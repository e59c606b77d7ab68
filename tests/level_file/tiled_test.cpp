#include <latch>

#include "level_file/shelf.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

constexpr std::string_view sheet_tileset =
    R"(name="Sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>)";

std::string tmx_with(const std::string& tileset) {
    return R"(<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" )" +
           tileset + R"(<layer name="ground"><data encoding="csv">2,1</data></layer></map>)";
}

std::string world_of(const std::vector<Rect>& places, const std::string& prefix = {}) {
    std::ostringstream text;
    text << R"({"maps": [)";
    for (std::size_t i = 0; i < places.size(); ++i) {
        text << (i == 0 ? "" : ",") << R"({"fileName": ")" << prefix << i << R"(", "x": )"
             << places[i].x << R"(, "y": )" << places[i].y << R"(, "width": )" << places[i].width
             << R"(, "height": )" << places[i].height << "}";
    }
    return text.str() + "]}";
}

struct TiledWorld : Shelf {
    TiledWorld() {
        files["game/sheet.png"] = blank_png({32, 16});
        files["game/sheet.tsx"] = "<tileset " + std::string(sheet_tileset);
        files["game/inn.tmx"] = tmx_with(R"(source="sheet.tsx"/>)");
        files["game/far/inn.tmx"] = tmx_with(R"(source="../sheet.tsx"/>)");
        files["game/own.tmx"] = tmx_with(std::string(sheet_tileset));
        files["game/w.world"] = R"({"maps": [
            {"fileName": "inn.tmx", "x": -32, "y": 8, "width": 32, "height": 16},
            {"fileName": ".\\far\\inn.tmx", "x": 0, "y": 0, "width": 32, "height": 16},
            {"fileName": "own.tmx", "x": 0, "y": 0},
            {"fileName": "../lost.tmx", "x": 900, "y": 0, "width": 1, "height": 1}]})";
    }
};

TEST_F(TiledWorld, ListsLevelsFromItsOwnFileAlone) {
    const auto provider = open("game/w.world");
    EXPECT_EQ(take_reads(), Paths{"game/w.world"});
    const auto levels = provider->layout().levels();
    ASSERT_EQ(levels.size(), 4U);
    EXPECT_EQ(provider->layout().name(), "w");
    EXPECT_EQ(levels[0].bounds, (Rect{-32, 8, 32, 16}));
    EXPECT_EQ(levels[0].neighbours, (Neighbours{{"far/inn.tmx", LevelSide::east}}));
    EXPECT_EQ(levels[1].name, "inn");
    EXPECT_TRUE(levels[1].external);
    EXPECT_TRUE(levels[2].bounds.empty());
    EXPECT_TRUE(levels[2].neighbours.empty());
    EXPECT_EQ(levels[3].id, "../lost.tmx");
}

TEST_F(TiledWorld, NeighboursAreTheMapsThatTouchOrOverlap) {
    files["w.world"] = world_of({{0, 0, 10, 10},
                                 {-4, -4, 4, 4},
                                 {9, -4, 4, 4},
                                 {10, -4, 4, 4},
                                 {-4, -50, 4, 99},
                                 {2, 2, 4, 4},
                                 {10, 9, 4, 4},
                                 {-4, 10, 4, 4},
                                 {0, 10, 4, 4},
                                 {10, 10, 4, 4},
                                 {11, 0, 4, 4},
                                 {0, -5, 4, 4},
                                 {INT32_MAX, INT32_MIN, INT32_MAX, 4}});
    using enum LevelSide;
    EXPECT_EQ(open("w.world")->layout().find("0")->neighbours, (Neighbours{{"1", north_west},
                                                                           {"2", north},
                                                                           {"3", north_east},
                                                                           {"4", west},
                                                                           {"5", overlap},
                                                                           {"6", east},
                                                                           {"7", south_west},
                                                                           {"8", south},
                                                                           {"9", south_east}}));
}

TEST_F(TiledWorld, PatternsPlaceMapsThatAreNotListed) {
    files["p/m0_0.tmx"] = files["p/m1_0.tmx"] = files["p/m1_-2.tmx"] = files["p/big3_3.tmx"] = "";
    files["p/w.world"] = R"json({"maps": [{"fileName": "m0_0.tmx", "x": 7, "y": 7}], "patterns": [
        {"regexp": "m(\\d+)_(-?\\d+)", "multiplierX": 64, "multiplierY": -32, "offsetX": 1},
        {"regexp": "big(\\d)_(\\d)", "mapWidth": 500, "mapHeight": 400}]})json";
    const auto provider = open("p/w.world");
    const WorldLayout& layout = provider->layout();
    ASSERT_EQ(layout.levels().size(), 4U);
    EXPECT_EQ(layout.find("m0_0.tmx")->bounds.origin(), (Point{7, 7}));
    EXPECT_EQ(layout.find("m1_-2.tmx")->bounds, (Rect{65, 64, 64, 32}));
    EXPECT_EQ(layout.find("big3_3.tmx")->bounds, (Rect{3, 3, 500, 400}));
}

TEST_F(TiledWorld, LevelsShareTilesetsAndImagesUntilTheLastIsUnloaded) {
    WorldRuntime world(open("game/w.world"));
    take_reads();
    const Map& inn = map_of(world, "inn.tmx");
    EXPECT_EQ(inn.place.position, (Point{-32, 8}));
    EXPECT_EQ(inn.find_layer("ground")->tiles()->tile_at({0, 0}).id(), 1U);
    EXPECT_EQ(map_of(world, "far/inn.tmx").tilesets()[0], inn.tilesets()[0]);
    EXPECT_EQ(pixels_of(map_of(world, "own.tmx")), pixels_of(inn));
    EXPECT_EQ(take_reads(), (Paths{"game/inn.tmx", "game/sheet.tsx", "game/sheet.png",
                                   "game/far/inn.tmx", "game/own.tmx"}));

    const std::weak_ptr<const Image> pixels = pixels_of(inn);
    world.unload("inn.tmx");
    world.unload("own.tmx");
    EXPECT_FALSE(pixels.expired());
    world.unload("far/inn.tmx");
    EXPECT_TRUE(pixels.expired());
}

TEST_F(TiledWorld, LevelsThatLoadAtOnceStillShare) {
    WorldRuntime world(open("game/w.world"));
    const Paths ids{"inn.tmx", "far/inn.tmx", "own.tmx"};
    std::latch all_at_the_image(3);
    before_read = [&](const std::string& path) {
        if (path.ends_with(".png")) all_at_the_image.arrive_and_wait();
    };
    Threads(3).run(3, [&](std::size_t i) { EXPECT_TRUE(world.load(ids[i])); });
    EXPECT_EQ(map_of(world, ids[0]).tilesets()[0], map_of(world, ids[1]).tilesets()[0]);
    EXPECT_EQ(pixels_of(map_of(world, ids[0])), pixels_of(map_of(world, ids[2])));
}

TEST_F(TiledWorld, ACancellationAtAnyFileReadsNoFurtherAndSpoilsNothing) {
    const Paths order{"game/inn.tmx", "game/sheet.tsx", "game/sheet.png"};
    WorldRuntime world(open("game/w.world", {.require_images = false}));
    for (const std::string& last : order) {
        std::stop_source source;
        before_read = [&](const std::string& path) {
            if (path == last) source.request_stop();
        };
        take_reads();
        EXPECT_EQ(world.load("inn.tmx", {.stop = source.get_token()}).error().code,
                  ErrorCode::cancelled);
        EXPECT_EQ(take_reads().back(), last);
    }
    before_read = nullptr;
    EXPECT_NE(pixels_of(map_of(world, "inn.tmx")), nullptr);
}

TEST_F(TiledWorld, AMissingFileFailsOnlyItsLevelAndOnlyUntilItIsThere) {
    WorldRuntime world(open("game/w.world"));
    EXPECT_EQ(error_in(world.load("../lost.tmx")), "game/w.world:5:26: error: lost.tmx: not there");
    const std::string png = std::exchange(files["game/sheet.png"], "broken");
    EXPECT_TRUE(contains(error_in(world.load("inn.tmx")), "game/sheet.png"));
    files["game/sheet.png"] = png;
    EXPECT_TRUE(world.load("inn.tmx"));
}

TEST_F(TiledWorld, ImagesCanBeLeftOut) {
    WorldRuntime world(open("game/w.world", {.images = false}));
    EXPECT_EQ(pixels_of(map_of(world, "inn.tmx")), nullptr);
}

TEST_F(TiledWorld, BadWorldsAreRefusedWithTheirPlace) {
    files["twice.world"] = "{\"maps\": [{\"fileName\": \"a\"},\n{\"fileName\": \"./a\"}]}";
    files["heap.world"] = world_of(std::vector<Rect>(200, {0, 0, 8, 8}), std::string(2000, 'm'));
    EXPECT_EQ(error_in(try_open("twice.world")), R"(twice.world:2:14: error: "a" is listed twice)");
    EXPECT_TRUE(contains(error_in(try_open("heap.world")), "heap.world:1:10: error: too many"));
    EXPECT_TRUE(contains(error_in(try_open("game/inn.tmx")), "neither a Tiled world nor"));
    EXPECT_EQ(try_open("absent.world").error().code, ErrorCode::io);
}

}  // namespace
}  // namespace tileloom::testing
