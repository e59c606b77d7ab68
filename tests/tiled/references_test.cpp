#include <tileloom/formats/recipe_file.hpp>

#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

std::string lines_of(const std::vector<Diagnostic>& warnings) {
    std::string text;
    for (const Diagnostic& warning : warnings) text += to_string(warning) + '\n';
    return text;
}

std::string image_layer_of(const std::string& path) {
    return R"(<map width="1" height="1" tilewidth="8" tileheight="8"><imagelayer><image source=")" +
           path + R"("/></imagelayer></map>)";
}

class TiledReferences : public TiledFiles {
protected:
    void put_picture(const std::string& name) const {
        folder.write(name, contents_of(example("dig/tiles.png")));
    }

    /// Where it does, the file system itself finds the files.
    bool ignores_case() const {
        folder.write("probe", "");
        return fs::exists(folder / "PROBE");
    }
};

TEST_F(TiledReferences, EveryKindOfFileIsFoundInOtherLetterCase) {
    if (ignores_case()) GTEST_SKIP() << "the file system ignores letter case";
    put_picture("Art/Höhle/Ägypten.PNG");
    folder.write("art/other.png", "");
    folder.write(
        "Sets/Cave.tsx",
        R"(<tileset name="cave" tilewidth="8" tileheight="8"><image source="../art/HÖHLE/ägypten.png"/></tileset>)");
    folder.write(
        "Sets/Rock.tx",
        R"(<template><tileset firstgid="1" source="CAVE.tsx"/><object gid="2"/></template>)");
    folder.write(
        "Maps/One.tmx",
        R"(<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="..\sets\cave.tsx"/>
        <objectgroup><object id="1" template="../sets/rock.tx"/><object id="2" template="../sets/rock.tx"/></objectgroup></map>)");
    folder.write("all.world", R"({"maps": [{"fileName": "maps/one.tmx"}]})");
    const auto world = load_map_file(folder / "all.world");
    ASSERT_TRUE(world) << to_string(world.error());
    const Map& map = world->maps.at(0);
    ASSERT_EQ(map.tilesets().size(), 1U);
    EXPECT_EQ(map.tilesets()[0]->settings().sheet->path, folder / "Art/Höhle/Ägypten.PNG");
    EXPECT_EQ(find_object(map, 2)->tile, Tile::pack(1));
    EXPECT_EQ(world->warnings.size(), 5U);
    EXPECT_TRUE(contains(lines_of(world->warnings),
                         R"(all.world:1:24: warning: "maps/one.tmx" was found as "Maps/One.tmx")"));

    must_save(map, folder / "copy.tmx");
    EXPECT_EQ(
        lines_of(load_map_file(folder / "copy.tmx", {.images = false})->warnings).find("copy.tmx"),
        std::string::npos);

    folder.write("recipe.yaml",
                 "tileloom: 1\ntilesets: [sets/cave.tsx, {image: art/höhle/ägypten.png, tile_size: "
                 "8}]\nsteps: [{set: walkable}]\n");
    const auto recipe = load_recipe(folder / "recipe.yaml");
    ASSERT_TRUE(recipe) << to_string(recipe.error());
    for (const char* part :
         {R"("sets/cave.tsx" was found)", "Cave.tsx:1:", R"("art/höhle/ägypten.png" was found)"})
        EXPECT_TRUE(contains(lines_of(recipe->warnings()), part));
}

TEST_F(TiledReferences, TwoFilesThatDifferOnlyInCaseAreNamed) {
    if (ignores_case()) GTEST_SKIP() << "the file system ignores letter case";
    put_picture("Sky.png");
    put_picture("SKY.png");
    EXPECT_TRUE(contains(error_from(image_layer_of("sky.png"), {}),
                         R"("SKY.png" and "Sky.png" differ from it only in letter case)"));
    EXPECT_EQ(error_from(image_layer_of("Sky.png"), {}), "no error");
}

TEST_F(TiledReferences, APathOfAnotherMachineIsCalledSo) {
    put_picture("art/sky.png");
    for (const char* start : {"Q:/Users/me/quest", R"(Q:\quest)", "file:///Q:/quest",
                              "/home/no-such-user/quest", "/Users/no-such-user"}) {
        const std::string error =
            error_from(image_layer_of(std::string(start) + "/art/sky.png"), {});
        EXPECT_TRUE(contains(error, "its path is of another machine"));
        EXPECT_TRUE(contains(error, R"("art/sky.png" lies beside "map.tmx")"));
    }
    EXPECT_FALSE(contains(error_from(image_layer_of("gone/sea.png"), {}), "another machine"));

    const auto read = [](const fs::path& path, std::size_t) -> Result<std::string> {
        if (path == "map.tmx") return image_layer_of(R"(\\studio\art\sea.png)");
        return Error(ErrorCode::io, "not found");
    };
    const std::string error = to_string(load_map("map.tmx", {.read = read}).error());
    EXPECT_TRUE(contains(error, "its path is of another machine"));
    EXPECT_TRUE(contains(error, R"(put "sea.png" beside "map.tmx")"));
}

TEST_F(TiledReferences, MissingArtIsAnErrorOnlyWhereTheMapShowsIt) {
    put_picture("here.png");
    const auto map_of = [](const std::string& cells) {
        return R"(<map width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="drafts/gone.tsx"/>
<tileset firstgid="50" name="trial" tilewidth="8" tileheight="8"><image source="trial.png" width="16" height="16"/></tileset>
<tileset firstgid="60" name="props"><tile id="0"><image source="here.png"/></tile><tile id="1"><image source="lost.png"/></tile>
<tile id="2"><image source="here.png"/><animation><frame tileid="1" duration="9"/></animation></tile></tileset>)" +
               layer_around(R"(encoding="csv")", cells) + "</map>";
    };
    folder.write("map.tmx", map_of("60,0,0,60"));
    const auto file = load_map_file(folder / "map.tmx");
    ASSERT_TRUE(file) << to_string(file.error());
    EXPECT_EQ(file->warnings.size(), 3U);
    for (const char* name : {"gone.tsx", "trial.png", "lost.png"})
        EXPECT_TRUE(contains(lines_of(file->warnings), name));
    EXPECT_EQ(must_save(file->maps[0], folder / "copy.tmx"), "");
    for (const char* part : {R"(firstgid="1" source="drafts/gone.tsx")", R"(firstgid="50")",
                             R"("trial.png")", "60,0,"})
        EXPECT_TRUE(contains(contents_of(folder / "copy.tmx"), part));

    EXPECT_TRUE(contains(error_from(map_of("49,0,0,0"), {}),
                         "map.tmx:2:31: error: drafts/gone.tsx: cannot read"));
    EXPECT_TRUE(contains(error_from(map_of("53,0,0,0"), {}), "error: trial.png: cannot read"));
    EXPECT_TRUE(contains(error_from(map_of("61,0,0,0"), {}), "error: lost.png: cannot read"));
    EXPECT_TRUE(contains(error_from(map_of("62,0,0,0"), {}), "error: lost.png: cannot read"));
    EXPECT_TRUE(contains(
        error_from(R"(<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>)",
                   {}),
        "error: a.png: cannot read"));
}

TEST_F(TiledReferences, HiddenLayersNeedNoArt) {
    const auto map_of = [](const std::string& group) {
        return R"(<map width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="marks" tilewidth="8" tileheight="8"><image source="marks.png" width="16" height="16"/></tileset>
<group )" + group +
               R"(><imagelayer name="sketch"><image source="sketch.png" width="90" height="70"/></imagelayer>)" +
               layer_around(R"(encoding="csv")", "1,0,0,4") + "</group></map>";
    };
    folder.write("map.tmx", map_of(R"(visible="0")"));
    const auto file = load_map_file(folder / "map.tmx");
    ASSERT_TRUE(file) << to_string(file.error());
    EXPECT_EQ(file->warnings.size(), 2U);
    for (const char* part : {"marks.png", "sketch.png", R"(layer "sketch" is hidden)"})
        EXPECT_TRUE(contains(lines_of(file->warnings), part));
    EXPECT_TRUE(file->maps[0].find_layer("sketch")->image()->image->size.empty());

    EXPECT_EQ(must_save(file->maps[0], folder / "copy.tmx"), "");
    for (const char* part : {R"(source="sketch.png" width="90" height="70")", "1,0,", "0,4"})
        EXPECT_TRUE(contains(contents_of(folder / "copy.tmx"), part));

    EXPECT_TRUE(contains(error_from(map_of(""), {}), "error: marks.png: cannot read"));
    EXPECT_TRUE(contains(error_from(image_layer_of("sky.png"), {}), "error: sky.png: cannot read"));
}

TEST_F(TiledReferences, AWorldsPatternsArePerlCompatible) {
    for (const char* name : {"Höhle_3_-4.TMX", "old-Höhle_5_6.tmx", "._Höhle_7_8.tmx"})
        folder.write(name, tmx_around(""));
    const auto load = [&](const std::string& pattern) {
        folder.write("all.world", R"({"patterns": [{"regexp": ")" + pattern + R"("}]})");
        return load_map_file(folder / "all.world", {.images = false});
    };
    const auto world = load(R"((?i)(?<!-)HÖ\\p{L}++_(?<x>\\d+)_(?P<y>-?\\d+)\\Q.tmx\\E\\z)");
    ASSERT_TRUE(world) << to_string(world.error());
    ASSERT_EQ(world->maps.size(), 1U);
    EXPECT_EQ(world->maps[0].place.position, (Point{3, -4}));

    EXPECT_TRUE(contains(load("(a)(b").error().hint, "missing closing parenthesis"));
    EXPECT_TRUE(contains(load("(a)").error().hint, "1 capturing group"));
    folder.write(std::string(60, 'a') + "!", "");
    EXPECT_TRUE(contains(load("^(a+)+(a)$").error().message, "match limit"));
}

}  // namespace
}  // namespace tileloom::testing
