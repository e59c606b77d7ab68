// The files that are written beside an output, under names that the user did not choose.
#include <tileloom/formats/map_file.hpp>

#include "shell.hpp"

namespace tileloom::testing {
namespace {

using Names = std::set<std::string>;

class Companions : public Shell {
protected:
    void SetUp() override {
        folder.write("a.js", "{tiles: [{edges: ['a', 'a', 'a', 'a']}]}");
        folder.write("b.js",
                     "{tiles: [{edges: ['a', 'b', 'a', 'b'], symmetry: 'I'}, "
                     "{edges: ['b', 'b', 'b', 'b']}]}");
        folder.write("land.yaml", R"yaml(tileloom: 1
size: 8x6
layers: [ground, top]
tilesets: {colors: {sea: "#0000ff", land: "#00ff00"}}
steps:
  - {set: walkable, where: noise(3) > 0.5}
  - {paint: ground, tile: sea}
  - {paint: top, tile: land, where: walkable}
)yaml");
    }

    void run(const std::string& commands) const {
        const Ended ended = sh(commands);
        ASSERT_EQ(ended.status, 0) << commands << "\n" << ended.err;
    }

    std::string drawn(const std::string& map) const {
        const Scratch elsewhere;
        run("$T render " + map + " -o " + word(elsewhere / "a.png"));
        return contents_of(elsewhere / "a.png");
    }

    Names starting_with(const std::string& start) const {
        Names names = folder.names();
        std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
        return names;
    }

    /// A world of one level, from another seed each time.
    void write_world(int seed) const {
        run("$T generate land.yaml -o cave.tmx --seed " + std::to_string(seed) +
            " && $T convert cave.tmx w.world --embed");
    }
};

TEST_F(Companions, TwoMapsOfOneStemKeepTheirOwnSheets) {
    run("$T generate a.js --size 4 --seed 1 -o lv.tmx");
    const std::string first = drawn("lv.tmx");
    run("$T generate b.js --size 4 --seed 1 -o lv.tmj -o alone.tmj");
    EXPECT_EQ(drawn("lv.tmx"), first);
    EXPECT_EQ(drawn("lv.tmj"), drawn("alone.tmj"));
    EXPECT_NE(drawn("lv.tmj"), first);

    const std::string bytes = contents_of(folder / "lv.tmj");
    run("$T generate b.js --size 4 --seed 2 -o lv.tmj && $T generate b.js --size 4 --seed 1 -o "
        "lv.tmj");
    EXPECT_EQ(contents_of(folder / "lv.tmj"), bytes);
    EXPECT_EQ(starting_with("lv"), (Names{"lv.tiles-2.png", "lv.tiles.png", "lv.tmj", "lv.tmx"}));
}

TEST_F(Companions, ACopyOfAMapInAnyFolderKeepsItsArt) {
    run("mkdir made kept && $T generate a.js --size 4 --seed 1 -o made/lv.tmx && "
        "$T convert made/lv.tmx kept/good.tmj");
    const std::string first = drawn("kept/good.tmj");
    run("$T generate b.js --size 4 -o made/lv.tmx");
    EXPECT_EQ(drawn("kept/good.tmj"), first);
}

TEST_F(Companions, OutputsThatDifferOnlyInLetterCaseBothFindTheirArt) {
    run("$T generate land.yaml --seed 1 -o M.tmx -o m.tmj");
    EXPECT_EQ(drawn("m.tmj"), drawn("M.tmx"));
}

TEST_F(Companions, OneThatIsThereAlreadyIsNotTouched) {
    run("$T generate a.js --size 4 -o m.tmx && touch -d 2020-01-01 m.tiles.png");
    const auto written = fs::last_write_time(folder / "m.tiles.png");
    run("$T generate a.js --size 4 -o m.tmx");
    EXPECT_EQ(fs::last_write_time(folder / "m.tiles.png"), written);
}

TEST_F(Companions, AProjectKeepsALevelFileThatItsCopyLists) {
    const auto write_project = [&](const std::string& seed) {
        run("$T generate land.yaml -o whole.ldtk --seed " + seed +
            R"( && sed -i 's/"externalLevels": false/"externalLevels": true/' whole.ldtk && )"
            "$T convert whole.ldtk p.ldtk");
        return std::distance(fs::directory_iterator(folder / "p"), {});
    };
    write_project("1");
    EXPECT_EQ(write_project("2"), 1);
    run("cp p.ldtk copy.ldtk");
    const std::string copied = drawn("copy.ldtk");
    EXPECT_EQ(write_project("3"), 2);
    EXPECT_EQ(write_project("3"), 2);
    EXPECT_EQ(drawn("copy.ldtk"), copied);
    EXPECT_EQ(drawn("p.ldtk"), drawn("whole.ldtk"));
    EXPECT_NE(drawn("p.ldtk"), copied);
}

TEST_F(Companions, NoneReplacesAFileOfTheUsers) {
    const Names mine{"m.tiles.png", "m.image1.png", "m.image.png", "m.preview.png", "m.m.tmx"};
    for (const std::string& name : mine) folder.write(name, "mine");
    run("$T generate a.js --size 4 -o m.tmj && $T generate land.yaml --seed 1 -o m.tmx -o m.ldtk "
        "&& "
        "$T convert m.tmx m.world --embed && $T import " +
        word(example("dig/tiles.png")) + " --tile-size 16 --layout plain -o m.tsx");
    for (const std::string& name : mine) {
        EXPECT_EQ(contents_of(folder / name), "mine") << name;
        const fs::path path = name;
        EXPECT_TRUE(fs::exists(folder / (path.stem().string() + "-2" + path.extension().string())))
            << name;
    }
    EXPECT_EQ(drawn("m.ldtk"), drawn("m.tmx"));
    EXPECT_EQ(drawn("m.world"), drawn("m.tmx"));
}

TEST_F(Companions, TheLibraryIsAsCareful) {
    auto map = *Map::create({{1, 1}, {.cell_size = {2, 2}}});
    const auto pixels = std::make_shared<const Image>(Size{2, 2}, white);
    ASSERT_TRUE(map.add_tileset(*Tileset::create(
        {.sheet = ImageSource{.size = {2, 2}, .pixels = pixels}, .tile_size = {2, 2}})));
    folder.write("m.image1.png", "mine");
    ASSERT_TRUE(save_map(map, folder / "m.tmx"));
    EXPECT_EQ(contents_of(folder / "m.image1.png"), "mine");
    EXPECT_EQ(*load_map(folder / "m.tmx")->tilesets()[0]->settings().sheet->pixels, *pixels);
}

TEST_F(Companions, NewSeedsLeaveNoTrail) {
    const std::string command =
        "$T generate land.yaml -o m.tmx -o m.tmj -o m.ldtk -o m.csv --seed ";
    run(command + "1");
    const Names names = folder.names();
    const std::string table = contents_of(folder / "m.top.csv");
    run(command + "2 && " + command + "3");
    EXPECT_EQ(folder.names(), names);
    EXPECT_NE(contents_of(folder / "m.top.csv"), table);
}

TEST_F(Companions, AWorldReplacesItsOwnLevels) {
    write_world(1);
    const std::string first = drawn("w.world");
    write_world(2);
    EXPECT_EQ(starting_with("w."), (Names{"w.cave.tmx", "w.world"}));
    EXPECT_NE(drawn("w.world"), first);
}

TEST_F(Companions, AWorldKeepsALevelThatWasEditedOrThatAnotherWorldLists) {
    write_world(1);
    run(R"(sed -i 's/name="top"/name="roof"/' w.cave.tmx)");
    write_world(2);
    EXPECT_TRUE(contains(contents_of(folder / "w.cave.tmx"), "roof"));

    run("cp w.world copy.world");
    const std::string copied = drawn("copy.world");
    write_world(3);
    run("mv w.world moved.world");
    const std::string moved = drawn("moved.world");
    write_world(4);
    EXPECT_EQ(drawn("copy.world"), copied);
    EXPECT_EQ(drawn("moved.world"), moved);
    EXPECT_EQ(drawn("w.world"), drawn("cave.tmx"));
}

TEST_F(Companions, APreviewIsRenewedUnlessAMapUsesIt) {
    const auto import = [&](const std::string& art) {
        run("$T import " + word(example(art + "/tiles.png")) +
            " --tile-size 16 --layout plain -o s.tsx");
    };
    import("dig");
    const std::string first = contents_of(folder / "s.preview.png");
    import("coast");
    EXPECT_NE(contents_of(folder / "s.preview.png"), first);
    import("dig");
    EXPECT_EQ(starting_with("s."), (Names{"s.preview.png", "s.tsx"}));
    folder.write("uses.tmx",
                 R"(<map><imagelayer><image source="s.preview.png"/></imagelayer></map>)");
    import("coast");
    EXPECT_EQ(contents_of(folder / "s.preview.png"), first);
    fs::remove(folder / "uses.tmx");
    folder.write("uses.yml", "tilesets: [{image: s.preview.png}]");
    import("coast");
    EXPECT_EQ(contents_of(folder / "s.preview.png"), first);
}

TEST_F(Companions, ALayersTableReplacesOnlyATable) {
    run("$T generate land.yaml --seed 1 -o m.tmx");
    folder.write("m.top.csv", "name,price\nsword,10\n");
    for (const char* command : {"generate land.yaml -o m.csv", "convert m.tmx m.csv"}) {
        const Ended ended = tileloom(command);
        EXPECT_EQ(ended.status, 1);
        EXPECT_TRUE(contains(ended.err, "m.top.csv: error: a layer's table would replace a file"));
        EXPECT_EQ(contents_of(folder / "m.top.csv"), "name,price\nsword,10\n");
        EXPECT_FALSE(fs::exists(folder / "m.ground.csv"));
    }
}

TEST_F(Companions, ATiledMapNamedJsonOrXmlStaysOneWhenItIsRewritten) {
    const auto rewrite = [&](const std::string& map, MapFormat format) {
        run("$T generate b.js --size 6 --seed 1 -o m.tmx && $T convert m.tmx " + map +
            (format == MapFormat::tmj ? " --format tmj" : " --format tmx"));
        const std::string before = contents_of(folder / map);
        run("$T fill " + map + " --rules b.js --reroll 0,0,6x6 --seed 2 -o ./" + map);
        EXPECT_NE(contents_of(folder / map), before);
        EXPECT_EQ(load_map_file(folder / map)->format, format);

        run("$T convert " + word(example("dig/cave.tmx")) + " m.tmx && $T convert m.tmx " + map +
            (format == MapFormat::tmj ? " --format tmj" : " --format tmx"));
        const Map cave = *load_map(folder / map);
        const std::string set = cave.tilesets()[0]->settings().terrain_sets[0].name;
        run("$T autotile " + map + " --layer '" + cave.layers().front().name + "' --wangset '" +
            set + "' -o " + map);
        ASSERT_TRUE(save_map(*load_map(folder / map), folder / map));
        EXPECT_EQ(load_map_file(folder / map)->format, format);
    };
    rewrite("m.json", MapFormat::tmj);
    rewrite("m.xml", MapFormat::tmx);
}

}  // namespace
}  // namespace tileloom::testing
