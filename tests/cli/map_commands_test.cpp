#include <nlohmann/json.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/images.hpp>

#include "cli/shell.hpp"
#include "support/tiled_programs.hpp"

namespace tileloom::testing {
namespace {

class MapCommands : public Shell {
protected:
    void SetUp() override {
        fs::copy(fs::path(TILELOOM_SOURCE_DIR) / "tests/fixtures", folder.path(),
                 fs::copy_options::recursive);
    }

    ::testing::AssertionResult works(const std::string& arguments) const {
        const Ended ended = tileloom(arguments);
        if (ended.status == 0) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "exit " << ended.status << "\n" << ended.err;
    }

    nlohmann::json parsed(const std::string& name) const {
        return nlohmann::json::parse(contents_of(folder / name));
    }
    Image picture(const std::string& name) const {
        return *decode_image(contents_of(folder / name));
    }
};

TEST_F(MapCommands, InfoAndConvertNeedNoImagesButRenderDoes) {
    fs::remove_all(folder / "cases/art");
    const auto info =
        nlohmann::json::parse(tileloom("info cases/class-versus-type.tmx --json").out);
    EXPECT_EQ(info["orientation"], "orthogonal");
    EXPECT_EQ(info["tiles"], 4);
    EXPECT_EQ(info["objects"], 4);
    EXPECT_EQ(info["classes"]["Barrel"], 1);
    EXPECT_TRUE(
        contains(tileloom("info cases/class-versus-type.tmx").out, R"(layer "things": 4 objects)"));
    EXPECT_TRUE(works("convert cases/class-versus-type.tmx map.tmj"));

    folder.write("old.png", "old");
    const Ended ended = tileloom("render map.tmj -o old.png");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.err, "cases/art/squares.png: cannot read the file"));
    EXPECT_EQ(contents_of(folder / "old.png"), "old");
}

TEST_F(MapCommands, RenderDrawsRegionsAndHidesLayers) {
    const std::string render = "render cases/class-versus-type.tmx ";
    ASSERT_TRUE(works(render + "-o all.png"));
    EXPECT_EQ(picture("all.png"), picture("cases/class-versus-type.expected.png"));
    ASSERT_TRUE(works(render + "--region -1,0,3x2 --hide-layer things -o part.png"));
    const Image part = picture("part.png");
    EXPECT_EQ(part.size(), (Size{48, 32}));
    EXPECT_EQ((part[{21, 5}]), (picture("all.png")[{5, 5}]));
    EXPECT_EQ((part[{21, 21}].a), 0);
    EXPECT_TRUE(contains(tileloom(render + "--hide-layer thing -o part.png").err,
                         R"(did you mean "things")"));
    EXPECT_EQ(tileloom(render + "--region 1,2,3 -o part.png").status, 2);
    EXPECT_TRUE(
        contains(tileloom(render + "-o cases/art/squares.png").err, "would replace an input"));
}

TEST_F(MapCommands, TiledReadsAConvertedMapAsItReadsTheOriginal) {
    if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
    const std::string to_json = tiled_command() + "--export-map json --embed-tilesets ";
    for (const std::string name : {"cases/wang-legacy-ids", "cases/infinite-negative-chunks",
                                   "cases/colour-key", "cases/hex-rotation-flags"}) {
        ASSERT_TRUE(works("convert " + name + ".tmx tiled/a.tmj --encoding gzip"));
        ASSERT_TRUE(works("convert tiled/a.tmj tiled/parts/b.tmx --encoding csv"));
        ASSERT_TRUE(works("convert tiled/parts/b.tmx c.tmj"));
        for (const std::string& files :
             {name + ".tmx 1.json", std::string("tiled/parts/b.tmx 2.json"),
              std::string("c.tmj 3.json")})
            ASSERT_EQ(sh(to_json + files).status, 0);
        EXPECT_EQ(parsed("2.json"), parsed("1.json")) << name;
        EXPECT_EQ(parsed("3.json"), parsed("1.json")) << name;
    }
}

TEST_F(MapCommands, ConvertWritesThePlainGridAndSaysWhatItLeavesOut) {
    EXPECT_TRUE(contains(tileloom("convert cases/class-versus-type.tmx grid.json").err,
                         "Tiled's JSON is .tmj"));
    const auto grid = parsed("grid.json");
    EXPECT_EQ(grid["layers"][0]["rows"].dump(), "[[2,3,4,5],[-1,-1,-1,-1]]");
    EXPECT_EQ(grid["tiles"][2], "squares 2");
    EXPECT_EQ(grid["entities"][1].dump(),
              R"({"class":"Chest","id":"2","properties":{},"x":1.5,"y":1.5})");
    ASSERT_TRUE(works("convert cases/class-versus-type.tmx grid.csv"));
    EXPECT_EQ(contents_of(folder / "grid.csv"), "2,3,4,5\n-1,-1,-1,-1\n");
}

TEST_F(MapCommands, ConvertTakesFurtherOutputsOnlyWithAFlag) {
    EXPECT_TRUE(contains(tileloom("convert --help").out, "MAP OUT\n"));
    EXPECT_EQ(tileloom("convert cases/colour-key.tmx a.tmx b.tmx").status, 2);
    ASSERT_TRUE(works("convert cases/colour-key.tmx a.tmx -o b.tmx"));
    EXPECT_EQ(contents_of(folder / "a.tmx"), contents_of(folder / "b.tmx"));
}

TEST_F(MapCommands, AutotileMayReplaceItsInputAndKeepsItsFormat) {
    ASSERT_TRUE(works("convert cases/wang-legacy-ids.tmx map.json --format tmj"));
    ASSERT_TRUE(
        works("autotile map.json --layer ground --wangset shore --color water -o map.json"));
    EXPECT_EQ(parsed("map.json")["layers"][0]["data"], nlohmann::json(std::vector(20, 16)));
    const Ended ended = tileloom("autotile map.json --layer ground --wangset shores -o map.json");
    EXPECT_EQ(ended.status, 1);
    EXPECT_TRUE(contains(ended.err, "\"shore\""));
}

TEST_F(MapCommands, AutotileKeepsThinStrokesAndDrawsThemExactlyOnTheDualGrid) {
    const std::string autotile = "autotile strokes/rough.tmx --layer ground --wangset Terrain ";
    ASSERT_TRUE(works("import strokes/sheet.png --tile-size 16 -o strokes/sheet.tsx"));
    ASSERT_TRUE(works(autotile + "--dual -o dual.png -o dual.ldtk -o dual.tmj"));
    const Image expected = picture("strokes/expected.png");
    EXPECT_TRUE(picture("dual.png") == expected);
    // LDtk keeps the extra row and column too.
    EXPECT_EQ(nlohmann::json::parse(tileloom("info dual.ldtk --json").out)["tiles"],
              nlohmann::json::parse(tileloom("info dual.tmj --json").out)["tiles"]);

    ASSERT_TRUE(works(autotile + "-o plain.png"));
    const Image plain = picture("plain.png");
    const auto shows_water = [](const Image& image, Point cell) {
        return std::ranges::any_of(
            std::array<Point, 4>{{{2, 2}, {13, 2}, {2, 13}, {13, 13}}}, [&](Point pixel) {
                const Color color = image[Point{16 * cell.x, 16 * cell.y} + pixel];
                return color.b > color.r;
            });
    };
    int painted = 0;
    for (Point cell; cell.y < 7; ++cell.y) {
        for (cell.x = 0; cell.x < 10; ++cell.x) {
            if (!shows_water(expected, cell)) continue;
            ++painted;
            EXPECT_TRUE(shows_water(plain, cell)) << to_string(cell);
        }
    }
    EXPECT_EQ(painted, 30);
}

TEST_F(MapCommands, CollideGivesRectanglesAndOutlinesOfTheSameArea) {
    ASSERT_TRUE(works(
        "collide cases/collision-seams.tmx --layer solid --outlines -o solid.json -o copy.json"));
    const auto solid = parsed("solid.json");
    EXPECT_EQ(parsed("copy.json"), solid);
    double boxes = 0;
    for (const auto& rect : solid["rects"])
        boxes += rect["width"].get<double>() * rect["height"].get<double>();
    double loops = 0;
    for (const auto& outline : solid["outlines"]) {
        const auto points = outline.get<std::vector<std::array<double, 2>>>();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto& next = points[(i + 1) % points.size()];
            loops += (points[i][0] * next[1] - points[i][1] * next[0]) / 2;
        }
    }
    EXPECT_EQ(boxes, 5632);
    EXPECT_EQ(loops, 5632);
    EXPECT_EQ(solid["outlines"].size(), 3U);
}

TEST_F(MapCommands, CollideReadsNamedMarkersAndObjectsAndSuggestsThem) {
    folder.write("room.tmx", R"(<map width="3" height="3" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>
        <layer name="solid"><data encoding="csv">1,1,1,1,0,1,1,1,1</data></layer>
        <objectgroup name="Walls"><object id="4" name="gate" x="2" y="3" width="5" height="6"/></objectgroup></map>)");
    EXPECT_TRUE(contains(tileloom("collide room.tmx -o none.json").err,
                         R"(--layer "solid" --layer "Walls")"));
    ASSERT_TRUE(works("collide room.tmx --layer solid --outlines -o solid.json"));
    EXPECT_EQ(parsed("solid.json")["outlines"].dump(),
              "[[[0,0],[24,0],[24,24],[0,24]],[[8,8],[8,16],[16,16],[16,8]]]");
    ASSERT_TRUE(works("collide room.tmx --layer Walls -o walls.json"));
    const auto gate = parsed("walls.json")["shapes"].at(0);
    EXPECT_EQ(gate["name"], "gate");
    EXPECT_EQ(gate["object"], 4);
    EXPECT_EQ(gate["height"], 6);
}

TEST_F(MapCommands, LevelsThatTouchHaveOneOutline) {
    folder.write(
        "cases/two.world",
        R"({"maps": [{"fileName": "collision-seams.tmx", "x": 0, "y": 0}, {"fileName": "collision-seams.tmx", "x": 160, "y": 0}]})");
    ASSERT_TRUE(works("collide cases/two.world --layer solid --outlines -o two.json"));
    // Both floors, the second wall and the first roof are one piece.
    EXPECT_EQ(parsed("two.json")["outlines"].size(), 4U);
}

TEST_F(MapCommands, LdtkKeepsItsPictureAndCountsThroughTiledAndBack) {
    ASSERT_TRUE(works("convert cases/ldtk-stacked-tiles.ldtk a.tmj"));
    ASSERT_TRUE(works("convert a.tmj b.ldtk"));
    for (const std::string name : {"a.tmj", "b.ldtk"}) {
        ASSERT_TRUE(works("render " + name + " -o map.png"));
        EXPECT_EQ(picture("map.png"), picture("cases/ldtk-stacked-tiles.expected.png"));
        EXPECT_EQ(nlohmann::json::parse(tileloom("info --json " + name).out)["tiles"], 16);
    }
}

TEST_F(MapCommands, CollideGivesAPolygonsPointsInMapPixels) {
    folder.write("slope.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/><tile id="0">
        <objectgroup><object type="a&quot;b" x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile></tileset>
        <layer offsety="100"><data encoding="csv">0,2147483649</data></layer></map>)");
    ASSERT_TRUE(works("collide slope.tmx -o slope.json"));
    const auto shape = parsed("slope.json")["shapes"].at(0);
    EXPECT_EQ(shape["points"].dump(), "[[8,108],[8,100],[16,108]]");
    EXPECT_EQ(shape["type"], "a\"b");
    EXPECT_FALSE(parsed("slope.json").contains("outlines"));
}

TEST_F(MapCommands, AMissingImageDoesNotStopOtherTilesFromBeingTurnedForLdtk) {
    folder.write("two.tmx", R"(<map width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="here" tilewidth="16" tileheight="16"><image source="cases/art/squares.png"/></tileset>
        <tileset firstgid="900" name="gone" tilewidth="16" tileheight="16"><image source="gone.png" width="16" height="16"/></tileset>
        <layer><data encoding="csv">536870913</data></layer></map>)");
    ASSERT_TRUE(works("convert two.tmx two.ldtk"));
    EXPECT_EQ(picture("two.tiles16.png").size(), (Size{16, 16}));
}

TEST_F(MapCommands, TheWorldsOfAProjectLieApart) {
    const std::string levels =
        R"("levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances":
        [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "intGridCsv": [1]}]}])";
    folder.write("two.ldtk", R"({"defs": {}, "worlds": [{"identifier": "Sky", )" + levels +
                                 R"(}, {"identifier": "Mine", )" + levels + "}]}");
    EXPECT_TRUE(contains(tileloom("info two.ldtk").out, R"("Mine/A")"));
    ASSERT_TRUE(works("collide two.ldtk --outlines -o two.json"));
    EXPECT_EQ(parsed("two.json")["outlines"].dump(),
              "[[[0,0],[8,0],[8,8],[0,8]],[[0,56],[8,56],[8,64],[0,64]]]");
    ASSERT_TRUE(works("render two.ldtk -o two.png"));
    EXPECT_EQ(picture("two.png").size(), (Size{8, 64}));
}

TEST_F(MapCommands, ACollectionTileWithNoImageCountsCollidesAndDrawsNothing) {
    folder.write("bare.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="3">
        <objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>
        <layer><data encoding="csv">0,4</data></layer>
        <objectgroup><object gid="4" y="8" width="8" height="8"/></objectgroup></map>)");
    ASSERT_TRUE(works("collide bare.tmx -o bare.json"));
    EXPECT_EQ(parsed("bare.json")["rects"].dump(),
              R"([{"height":8,"type":"","width":8,"x":8,"y":0}])");
    for (const std::string name : {"bare.tmj", "bare.ldtk"}) {
        ASSERT_TRUE(works("convert bare.tmx " + name));
        EXPECT_EQ(nlohmann::json::parse(tileloom("info --json " + name).out)["tiles"], 1);
        ASSERT_TRUE(works("render " + name + " -o bare.png"));
        EXPECT_EQ(picture("bare.png"), Image({16, 8}));
    }
    EXPECT_FALSE(parsed("bare.tmj")["tilesets"][0]["tiles"][0].contains("image"));
}

TEST_F(MapCommands, RenderDrawsARegionWhosePixelsPass32Bits) {
    folder.write("far.tmx",
                 R"(<map infinite="1" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="cases/art/squares.png"/></tileset>
        <layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">3</chunk>
        <chunk x="1000000000" y="0" width="1" height="1">3</chunk></data></layer></map>)");
    ASSERT_TRUE(works("render far.tmx --region 0,0,1x1 -o near.png"));
    ASSERT_TRUE(works("render far.tmx --region 1000000000,0,1x1 -o far.png"));
    EXPECT_EQ(picture("far.png"), picture("near.png"));
    EXPECT_EQ((picture("far.png")[{5, 5}].a), 255);
}

TEST_F(MapCommands, EachBackEndDrawsTheSamePictureOrSaysThatItIsMissing) {
    // Wider and higher than a GPU draws at once.
    const std::string render = "ASAN_OPTIONS=detect_leaks=0 $T render " +
                               word(TILELOOM_SOURCE_DIR "/examples/dig/cave.tmx") +
                               " --pixels -1900,-1900,2300x2100 --stats --backend ";
    ASSERT_EQ(sh(render + "cpu -o cpu.png").status, 0);
    for (const auto& [backend, adapter] : {std::pair{"gl", "OpenGL ES"}, {"webgpu", "WebGPU"}}) {
        const Ended ended =
            sh(render + backend + " -o gpu.png && cmp cpu.png gpu.png && rm gpu.png");
        if (ended.err.find("this build has no") != std::string::npos) {
            EXPECT_FALSE(fs::exists(folder / "gpu.png"));
            continue;
        }
        ASSERT_EQ(ended.status, 0) << ended.out << ended.err;
        const auto stats = nlohmann::json::parse(ended.out);
        EXPECT_TRUE(stats["adapter"].get<std::string>().starts_with(adapter));
        EXPECT_GT(stats["instances"], 20 * stats["draw_calls"].get<int>());
    }
}

}  // namespace
}  // namespace tileloom::testing
