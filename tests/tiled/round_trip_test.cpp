#include <algorithm>

#include <pugixml.hpp>

#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

/// Every element with its attributes in order of name, its paths made absolute, and its text.
std::string outline_of(pugi::xml_node node, const fs::path& folder) {
    std::set<std::string> attributes;
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::string name = attribute.name();
        const bool is_path =
            name == "source" || name == "template" || name == "target" ||
            (name == "value" && node.attribute("type").value() == std::string("file"));
        attributes.insert(name + "=" +
                          (is_path ? (folder / attribute.value()).lexically_normal().string()
                                   : attribute.value()));
    }
    std::string text = node.value();
    if (node.parent().name() == std::string("data"))
        std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    text += node.name();
    for (const std::string& attribute : attributes) text += " " + attribute;
    for (const pugi::xml_node child : node.children()) text += "\n" + outline_of(child, folder);
    return text;
}

std::string outline_of(const fs::path& path) {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_file(path.c_str(), pugi::parse_default | pugi::parse_comments));
    return outline_of(document, path.parent_path());
}

TEST_F(TiledFiles, ARoundTripThroughJsonInOtherFoldersKeepsEverything) {
    fs::create_directories(folder / "a/b");
    for (const auto& [name, json] : {std::pair{"everything.tmx", "a/b/copy.tmj"},
                                     {"parts/squares.tsx", "a/b/copy.tsj"},
                                     {"parts/crate.tx", "a/b/copy.tj"}}) {
        const fs::path original = fixture_path("tiled") / name;
        const fs::path back = folder / original.filename();
        EXPECT_EQ(must_save(must_load(original), back), "");
        EXPECT_EQ(outline_of(back), outline_of(original));
        EXPECT_EQ(must_save(must_load(original), folder / json), "");
        EXPECT_EQ(must_save(must_load(folder / json), back), "");
        EXPECT_EQ(outline_of(back), outline_of(original));
    }
}

TEST_F(TiledFiles, UnknownJsonMembersSurviveXmlWithTheirTypes) {
    const Map map =
        from_text(R"({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "gravity": 9.5, "odd key": null, "a:b": "c", "@width": "w", "me@x": "y", "mod": {"list": [1, "<two>"]}, "layers": []})");
    must_save(map, folder / "copy.tmx");
    EXPECT_TRUE(contains(outline_of(folder / "copy.tmx"), "gravity=9.5"));
    must_save(must_load(folder / "copy.tmx"), folder / "copy.tmj");
    for (const char* member :
         {R"("gravity": 9.5)", R"("odd key": null)", R"("a:b": "c")", R"("@width": "w")",
          R"("me@x": "y")", R"("mod": {"list": [1, "<two>"]})"})
        EXPECT_TRUE(contains(contents_of(folder / "copy.tmj"), member));
}

TEST_F(TiledFiles, EveryCaseKeepsItsTilesInEveryEncoding) {
    int cases = 0;
    for (const auto& entry : fs::directory_iterator(fixture_path("cases"))) {
        if (entry.path().extension() != ".tmx") continue;
        const Map map = must_load(entry.path());
        for (int encoding = 0; encoding < 6; ++encoding) {
            const fs::path copy = folder / (encoding % 2 == cases % 2 ? "copy.TMX" : "copy.tmj");
            must_save(map, copy, {.encoding = static_cast<TileEncoding>(encoding)});
            EXPECT_EQ(tiles_in(must_load(copy)), tiles_in(map)) << entry.path() << encoding;
        }
        ++cases;
    }
    EXPECT_GE(cases, 22);
}

TEST_F(TiledFiles, AnEditToAnInstanceIsWrittenAndTheRestStaysInherited) {
    Map map = must_load(fixture_path("tiled/everything.tmx"));
    MapObject& crate = map.find_layer("objects")->objects()->objects.at(9);
    crate.class_name = "Stone";
    crate.properties.set({"burns", false});
    must_save(map, folder / "copy.tmx");
    EXPECT_TRUE(contains(outline_of(folder / "copy.tmx"),
                         "crate.tx type=Stone x=16 y=32\nproperties\nproperty name=burns type=bool "
                         "value=false\nobject"));
}

TEST_F(TiledFiles, EmbeddingLeavesNoReferenceToATilesetOrTemplate) {
    const Map map = must_load(fixture_path("tiled/everything.tmx"));
    must_save(map, folder / "copy.tmj", {.embed = true});
    EXPECT_FALSE(contains(contents_of(folder / "copy.tmj"), "squares.tsx"));
    EXPECT_FALSE(contains(contents_of(folder / "copy.tmj"), "crate.tx"));
    const Map copy = must_load(folder / "copy.tmj");
    EXPECT_EQ(find_object(copy, 10)->shape, find_object(map, 10)->shape);
    EXPECT_EQ(find_object(copy, 10)->properties, find_object(map, 10)->properties);
}

TEST_F(TiledFiles, SheetsOfUnknownSizeKeepTheirGids) {
    const Map map = from_text(R"(<map width="2" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
        <tileset firstgid="31" name="b" tilewidth="8" tileheight="8"><image source="b.png"/></tileset>)" +
                              layer_around(R"(encoding="csv")", "30,31,0,500") + "</map>");
    must_save(map, folder / "copy.tmx");
    EXPECT_TRUE(contains(outline_of(folder / "copy.tmx"), "30,31,0,500"));
    EXPECT_FALSE(contains(outline_of(folder / "copy.tmx"), "tilecount"));
}

TEST_F(TiledFiles, AWorldMovesWithItsPathsAndTurnsPatternsIntoEntries) {
    folder.write("p1_2.tmx", tmx_around(""));
    folder.write(
        "all.world",
        R"json({"onlyShowAdjacentMaps": true, "patterns": [{"regexp": "^p(\\d)_(\\d)"}]})json");
    fs::create_directory(folder / "out");
    const MapFile world = *load_map_file(folder / "all.world", {.images = false});
    ASSERT_TRUE(save_map_file(world, folder / "same.world", {.link_maps = true}));
    EXPECT_TRUE(contains(contents_of(folder / "same.world"), "regexp"));
    EXPECT_EQ(load_map_file(folder / "same.world", {.images = false})->maps.size(), 1U);

    ASSERT_TRUE(save_map_file(world, folder / "out/linked.world", {.link_maps = true}));
    const std::string linked = contents_of(folder / "out/linked.world");
    EXPECT_TRUE(contains(linked, R"("fileName": "../p1_2.tmx", "x": 1, "y": 2, "width": 16)"));
    EXPECT_TRUE(contains(linked, R"("onlyShowAdjacentMaps": true)"));
    EXPECT_FALSE(contains(linked, "regexp"));

    ASSERT_TRUE(save_map_file(world, folder / "out/copied.world"));
    EXPECT_EQ(must_load(folder / "out/copied.world").name, "copied.map1");
}

}  // namespace
}  // namespace tileloom::testing
