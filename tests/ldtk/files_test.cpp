#include <tileloom/formats/images.hpp>

#include "ldtk/editor.hpp"
#include "support/files.hpp"

// The files that go beside a project.
namespace tileloom::testing {
namespace {

using FileNames = std::set<std::string>;

std::string image_fixture(const std::string& name) {
    return TILELOOM_SOURCE_DIR "/tests/fixtures/ldtk/" + name;
}

/// The image is its background and its tileset.
Map map_showing(const ImageSource& image) {
    Map map = *Map::create({{2, 2}, {.cell_size = {8, 8}}});
    EXPECT_TRUE(
        map.add_tileset(*Tileset::create({.name = "t", .sheet = image, .tile_size = {8, 8}})));
    (*map.add_image_layer({"sky"}))->image()->image = image;
    EXPECT_TRUE((*map.add_tile_layer({"ground"}))->tiles()->set_tile({}, *Tile::pack(3)));
    return map;
}

/// Saves the image with and without its pixels. Each time the project must refer to a plain PNG.
void expect_a_plain_copy(const std::string& name) {
    SCOPED_TRACE(name);
    const auto pixels = std::make_shared<Image>(*decode_image(contents_of(image_fixture(name))));
    for (const auto& held : {pixels, std::shared_ptr<Image>()}) {
        Disk disk;
        const Map map =
            map_showing({.path = image_fixture(name), .size = {16, 16}, .pixels = held});
        EXPECT_TRUE(contains(disk.save(map, "p.ldtk"), "is copied"));
        const Json project = disk.json("p.ldtk");
        const std::string copy = project["defs"]["tilesets"][0]["relPath"];
        EXPECT_EQ(project["levels"][0]["bgRelPath"], copy);
        EXPECT_EQ(project["levels"][0]["layerInstances"][0]["gridTiles"][0]["t"], 3);
        const std::string& bytes = disk.files.at(copy);
        EXPECT_EQ(std::tuple(bytes.substr(1, 3), bytes.at(24), bytes.at(28)),
                  std::tuple("PNG", 8, 0));
        EXPECT_TRUE(look_alike(disk.image(copy), *pixels));
    }
}

TEST(LdtkImages, OneThatTheEditorCannotDecodeIsCopied) {
    for (const char* name :
         {"interlaced.png", "deep.png", "grey.png", "bitmap.png", "progressive.jpg", "sheet.tga"})
        expect_a_plain_copy(name);
}

TEST(LdtkImages, OneThatTheEditorDecodesIsLinked) {
    for (const char* name : {"palette.png", "baseline.jpg"}) {
        Disk disk;
        EXPECT_EQ(disk.save(map_showing({image_fixture(name), {16, 16}}), "p.ldtk"), "");
        EXPECT_EQ(disk.files.size(), 1U) << name;
    }
}

class LdtkLevelFiles : public ::testing::Test {
protected:
    void SetUp() override {
        Project project;
        project.add_layer("Tiles", "Ground");
        project.add_tile({0, 0}, 1);
        Json& levels = project.root["levels"];
        levels.push_back(levels[0]);
        levels[1].update({{"uid", 4}, {"iid", "level-b"}, {"identifier", "B"}, {"worldX", 64}});
        for (Json& level : levels) {
            const std::string file = "p/" + level["identifier"].get<std::string>() + ".ldtkl";
            folder.write(file, level.dump());
            level.update({{"layerInstances", nullptr}, {"externalRelPath", file}});
        }
        project.root["externalLevels"] = true;
        folder.write("p.ldtk", project.root.dump());
        folder.write("art/sheet.png", project.disk.files["game/art/sheet.png"]);
    }

    MapFile load(const std::string& name = "p.ldtk", const LoadOptions& options = {}) const {
        return Disk().load(to_utf8(folder / name), options);
    }

    FileNames names_in(const std::string& name) const {
        const auto names = *list_entries(folder / name);
        return {names.begin(), names.end()};
    }

    Scratch folder;
};

TEST_F(LdtkLevelFiles, AProjectSavedInPlaceKeepsThem) {
    MapFile file = load();
    ASSERT_TRUE(file.maps[1].find_layer("Ground")->tiles()->set_tile({1, 1}, *Tile::pack(2)));
    file.maps[0].name = "Attic";
    file.maps.push_back(*Map::create({.size = {2, 2}}));
    file.maps.back().name = "C";
    const auto losses = save_map_file(file, folder / "p.ldtk");
    ASSERT_TRUE(losses) << to_string(losses.error());
    EXPECT_TRUE(losses->empty());

    EXPECT_EQ(names_in("p"), (FileNames{"A.ldtkl", "B.ldtkl", "C.ldtkl"}));
    const Json project = Json::parse(contents_of(folder / "p.ldtk"));
    EXPECT_EQ(project["externalLevels"], true);
    EXPECT_EQ(project["levels"][1]["layerInstances"], nullptr);
    EXPECT_EQ(tiles_in(load("p/B.ldtkl").maps.at(0)), 2U);
    EXPECT_EQ(load().maps.at(0).name, "Attic");
}

TEST_F(LdtkLevelFiles, ACopyGetsItsOwnFolder) {
    const std::string before = contents_of(folder / "p/A.ldtkl");
    ASSERT_TRUE(save_map_file(load(), folder / "q.ldtk"));
    EXPECT_EQ(names_in("q"), (FileNames{"A.ldtkl", "B.ldtkl"}));
    EXPECT_EQ(tiles_in(load("q.ldtk").maps.at(1)), 1U);
    EXPECT_EQ(contents_of(folder / "p/A.ldtkl"), before);
}

TEST_F(LdtkLevelFiles, AFileThatTheProjectDoesNotListIsNotReplaced) {
    folder.write("q/A.ldtkl", "mine");
    ASSERT_TRUE(save_map_file(load(), folder / "q.ldtk"));
    EXPECT_EQ(contents_of(folder / "q/A.ldtkl"), "mine");
    EXPECT_EQ(load("q.ldtk").maps.at(0).name, "A");
}

TEST_F(LdtkLevelFiles, OnlyAWholeProjectCanLoseLevelsInPlace) {
    const auto of_part = save_map_file(load("p.ldtk", {.level = "B"}), folder / "p.ldtk");
    ASSERT_FALSE(of_part);
    EXPECT_TRUE(contains(of_part.error().message, "other levels"));
    EXPECT_FALSE(save_map(load().maps.at(0), folder / "p.ldtk"));

    MapFile file = load();
    ASSERT_EQ(file.maps.size(), 2U);
    file.maps.pop_back();
    const auto losses = save_map_file(file, folder / "p.ldtk");
    ASSERT_TRUE(losses);
    EXPECT_TRUE(contains(losses->at(0).message, "p/B.ldtkl"));
    EXPECT_EQ(load().maps.size(), 1U);
}

}  // namespace
}  // namespace tileloom::testing
