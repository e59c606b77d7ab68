#include <nlohmann/json.hpp>

#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/tools/autotile.hpp>
#include <tileloom/tools/collision_json.hpp>
#include <tileloom/tools/merge.hpp>
#include <tileloom/tools/save_as.hpp>
#include <tileloom/tools/summary.hpp>

#include "tools/in_memory.hpp"

namespace tileloom::testing {
namespace {

class MapTools : public InMemory {
protected:
    /// A project of two worlds, each with one solid cell at its origin.
    void write_two_worlds() {
        const std::string levels =
            R"("levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances":
            [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "intGridCsv": [1]}]}])";
        files[root / "two.ldtk"] = R"({"defs": {}, "worlds": [{"identifier": "Sky", )" + levels +
                                   R"(}, {"identifier": "Mine", )" + levels + "}]}";
    }

    Image picture(const std::string& name) const { return taken(load_image(root / name, read)); }
};

TEST_F(MapTools, TheNameOfAnOutputChoosesItsFormat) {
    const MapInput cave = opened("cave.tmx");
    const Map& map = cave.maps[0];
    for (const char* name : {"a.PNG", "a.tmj", "a.ldtk"})
        ASSERT_TRUE(save_as(map, root / name, {{.open = open}})) << name;
    EXPECT_TRUE(picture("a.PNG") == taken(render_on_cpu(build_draw_list(map, canvas_of(map)))));
    EXPECT_EQ(opened("a.tmj").format, MapFormat::tmj);
    EXPECT_EQ(opened("a.ldtk").format, MapFormat::ldtk);
    EXPECT_FALSE(save_as(map, root / "a.jpg", {{.open = open}}));
}

TEST_F(MapTools, AFailedSaveLeavesTheDiskAsItWas) {
    const Scratch folder;
    folder.write("a.png", "old");
    const MapInput blind = taken(open_maps(example("dig/cave.tmx"), {{.images = false}}));
    EXPECT_FALSE(save_as(blind.maps[0], folder / "a.png"));
    EXPECT_EQ(contents_of(folder / "a.png"), "old");
    EXPECT_TRUE(save_as(opened("cave.tmx").maps[0], folder / "a.png"));
    EXPECT_TRUE(load_image(folder / "a.png"));
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_F(MapTools, ARenderersPiecesMakeThePictureThatTheCpuDraws) {
    const MapInput cave = opened("cave.tmx");
    PictureOptions options{.region = Box{-2000, 100, 2100, 40}};
    ASSERT_TRUE(write_picture(cave.maps, options, *open(root / "cpu.png")));
    int pieces = 0;
    options.renderer = [&](const MeshList& piece) {
        ++pieces;
        return render_on_cpu(to_draw_list(piece));
    };
    ASSERT_TRUE(write_picture(cave.maps, options, *open(root / "pieces.png")));
    EXPECT_EQ(pieces, 2);
    EXPECT_TRUE(picture("pieces.png") == picture("cpu.png"));
    options.renderer = [](const MeshList&) { return Image({1, 1}); };
    EXPECT_FALSE(write_picture(cave.maps, options, *open(root / "pieces.png")));
}

TEST_F(MapTools, EnlargingRepeatsPixelsWithinTheLimitOfAPicture) {
    Image image({2, 1}, white);
    image[{1, 0}] = {1, 2, 3, 255};
    ASSERT_TRUE(write_enlarged(image, 3, *open(root / "a.png")));
    const Image large = picture("a.png");
    ASSERT_EQ(large.size(), (Size{6, 3}));
    EXPECT_EQ((large[{2, 2}]), white);
    EXPECT_EQ((large[{3, 0}]), (image[{1, 0}]));
    for (const std::int32_t zoom : {0, -1, INT32_MAX})
        EXPECT_FALSE(write_enlarged(image, zoom, *open(root / "a.png")));
}

TEST_F(MapTools, WorldsLieApartOnlyWhileTheyAreWritten) {
    write_two_worlds();
    MapInput input = opened("two.ldtk");
    const Point position = input.maps[1].place.position;
    OutputBatch batch({root / "a.png", root / "a.ldtk"}, open);
    ASSERT_TRUE(save_as(input, batch));
    EXPECT_EQ(picture("a.png").size(), (Size{8, 64}));
    EXPECT_EQ(opened("a.ldtk").maps[1].place.position, position);

    EXPECT_EQ(taken(write_collision(input, {.outlines = true}, *open(root / "a.json"))).outlines,
              2U);
    EXPECT_EQ(nlohmann::json::parse(files[root / "a.json"])["rects"][1]["y"], 56);
    EXPECT_EQ(input.maps[1].place.position, position);
}

TEST_F(MapTools, AnOutputMayReplaceTheInputUnlessOnlyOneLevelWasLoaded) {
    write_two_worlds();
    const fs::path path = root / "two.ldtk";
    const auto rewrite = [&](const std::optional<std::string>& level) {
        OutputBatch batch({path}, open);
        MapInput input = taken(open_maps(path, {{.level = level, .read = batch.guard(read)}}));
        return save_as(input, batch);
    };
    EXPECT_TRUE(rewrite({}));
    EXPECT_EQ(rewrite("Mine/A").error().message, "one level would replace them all");
    EXPECT_EQ(opened("two.ldtk").maps.size(), 2U);
}

TEST_F(MapTools, ALevelIsFoundByItsName) {
    write_two_worlds();
    MapInput input = opened("two.ldtk");
    EXPECT_EQ(taken(find_level(input, "Mine/A")), &input.maps[1]);
    EXPECT_FALSE(find_level(input, "B"));
    EXPECT_FALSE(find_level(input, {}));
    EXPECT_EQ(nlohmann::json::parse(summary_as_json(input.maps))["levels"][1]["world"], "Mine");
}

TEST_F(MapTools, AutotilingMendsAHoleOnceAndNamesAnUnknownLayer) {
    MapInput cave = opened("cave.tmx");
    cave.maps[0].find_layer("rock")->tiles()->clear({0, 0, 3, 3});
    const AutotileLayerOptions options{{"rock"}, "cave"};
    EXPECT_GT(taken(autotile_layers(cave.maps, options)).at(0).changed, 0U);
    EXPECT_EQ(taken(autotile_layers(cave.maps, options)).at(0).changed, 0U);
    EXPECT_TRUE(contains(autotile_layers(cave.maps, {{"rokc"}, "cave"}).error().hint, "\"rock\""));
}

TEST_F(MapTools, ShardsAreListedAndMergedThroughTheCallersFunctions) {
    const auto shard = [](const std::string& x) {
        return R"({"version": 1, "x": )" + x + R"(, "y": 0, "width": 1, "height": 1, "seed": 7,
            "generator_version": 1, "rules_hash": "00", "tiles": ["a", "b"],
            "layers": [{"name": "ground", "rows": [[)" +
               x + R"(]]}], "entities": []})";
    };
    files[root / "parts/west.json"] = shard("0");
    files[root / "parts/deep/east.json"] = shard("1");
    const FolderLister list = [](const fs::path& folder) -> Result<std::vector<std::string>> {
        if (folder.filename() == "parts")
            return {{".hidden.json", "deep/", "notes.txt", "west.json"}};
        return std::vector<std::string>{"east.json"};
    };
    const auto shards = taken(list_shards(std::vector{root / "parts"}, list));
    ASSERT_EQ(shards.size(), 2U);
    OutputBatch batch({root / "all.csv"}, open);
    EXPECT_EQ(taken(merge_shards(shards, batch, {.read = read})).origin.seed, 7U);
    EXPECT_EQ(files[root / "all.csv"], "0,1\n");
}

}  // namespace
}  // namespace tileloom::testing
