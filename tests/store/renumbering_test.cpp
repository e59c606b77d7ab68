#include <tileloom/formats/images.hpp>
#include <tileloom/recipe/endless_world.hpp>

#include "fixture.hpp"
#include "recipes/support.hpp"

namespace tileloom::testing::endless {
namespace {

using Texts = std::vector<std::string>;

constexpr Orientation sideways = Orientation::quarter_turns(1);
const std::string first_colours = "grass: green, water: blue, wall: gray, gold: yellow";

Recipe colour_recipe(const std::string& tilesets, const std::string& east = "water") {
    return recipe_of("endless: true\ntilesets: " + tilesets +
                     "\nsteps:\n  - {paint: ground, tile: {grass: x < 8, " + east +
                     ": x >= 8}}\n  - {scatter: chest, spacing: 20}\n");
}

Recipe colours(const std::string& list, const std::string& east = "water") {
    return colour_recipe("{colors: {" + list + "}}", east);
}

/// A sheet with those drawings in that order. A drawing's number is the red of its pixels. 0 to 2
/// have the class "grass" and 3 has "wall", 4 and 5 are pieces of a terrain, and 8 has "lava".
/// The others have nothing but their pictures.
Recipe sheet_recipe(const std::vector<int>& drawings, const std::string& name = "sheet") {
    const auto count = static_cast<std::int32_t>(drawings.size());
    Image image({4 * count, 4});
    std::string tiles;
    std::string pieces;
    for (std::int32_t id = 0; id < count; ++id) {
        const int drawing = drawings[id];
        for (std::int32_t pixel = 0; pixel < 16; ++pixel)
            image[{4 * id + pixel % 4, pixel / 4}] = {static_cast<std::uint8_t>(drawing), 0, 0,
                                                      255};
        std::string type = drawing < 3 ? "grass" : "lava";
        if (drawing == 3) type = "wall";
        if (drawing <= 3 || drawing == 8)
            tiles += "<tile id='" + std::to_string(id) + "' type='" + type + "'/>";
        if (drawing == 4 || drawing == 5) {
            pieces += "<wangtile tileid='" + std::to_string(id) + "' wangid='" +
                      (drawing == 4 ? "0,1,0,1,0,1,0,1" : "0,1,0,0,0,0,0,1") + "'/>";
        }
    }
    MemoryFiles files;
    EXPECT_TRUE(write_png(image, [&](std::string_view bytes) {
        files[name + ".png"] += bytes;
        return Status();
    }));
    files["sheet.tsx"] = "<tileset name='" + name +
                         "' tilewidth='4' tileheight='4'><image source='" + name + ".png'/>" +
                         tiles +
                         "<wangsets><wangset name='shore' type='corner' tile='-1'>"
                         "<wangcolor name='sand' color='#ffff00' tile='-1' probability='1'/>" +
                         pieces + "</wangset></wangsets></tileset>";
    return recipe_of(
        "endless: true\ntilesets: [sheet.tsx]\nsteps: [{paint: ground, tile: grass}]\n", {}, files);
}

const std::vector<int> first_drawings{0, 1, 2, 3, 4, 5, 6, 7};

/// Each world has a row of edits, and below it the same tiles turned. The parameter says whether
/// it is a fixture that release 1.0 wrote in that way, or is written here.
class Renumbering : public WorldFiles, public ::testing::WithParamInterface<bool> {
protected:
    WorldFile open_with(const Recipe& recipe) {
        const EndlessWorld world = checked(EndlessWorld::create(recipe, 1));
        map = checked(world.blank_map());
        origin = world.origin();
        return open();
    }

    void start(const std::string& fixture, const Recipe& recipe, const std::vector<int>& ids) {
        count = static_cast<int>(ids.size());
        if (GetParam()) {
            fs::copy_file(TILELOOM_SOURCE_DIR "/tests/fixtures/worlds/" + fixture, path);
            return;
        }
        WorldEdits edits;
        for (int x = 0; x < count; ++x) {
            edits.cells.push_back({"ground", {x, 0}, tile(ids[x])});
            edits.cells.push_back({"ground", {x, 1}, *Tile::pack(ids[x], 0, sideways)});
        }
        ASSERT_TRUE(open_with(recipe).save(edits));
    }
    void start_colours() { start("colours-format-1.db", colours(first_colours), {2, 3, 1}); }
    void start_sheet() { start("sheet-format-1.db", sheet_recipe(first_drawings), first_drawings); }

    /// The row's tiles, which are empty where the edit is not shown.
    std::vector<Tile> row_with(const Recipe& recipe) {
        WorldFile file = open_with(recipe);
        lost.clear();
        for (const Diagnostic& warning : file.warnings()) {
            if (warning.message.starts_with("the tile")) lost.push_back(warning.message);
        }
        std::vector<Tile> row(count);
        std::vector<Tile> below(count);
        for (const CellEdit& edit : checked(file.load({0, 0, count, 2}, {})).cells)
            (edit.cell.y == 0 ? row : below)[edit.cell.x] = edit.tile;
        for (int x = 0; x < count; ++x) {
            EXPECT_EQ(below[x], row[x].empty()
                                    ? Tile{}
                                    : Tile::pack(row[x].id(), row[x].tileset(), sideways));
        }
        return row;
    }

    Texts classes_with(const Recipe& recipe) {
        Texts classes;
        for (const Tile one : row_with(recipe))
            classes.push_back(one.empty() ? "" : map.tilesets().data(one)->class_name);
        return classes;
    }

    /// By their pixels; -1 where the edit is not shown.
    std::vector<int> drawings_with(const Recipe& recipe) {
        std::vector<int> drawings;
        for (const Tile one : row_with(recipe)) {
            drawings.push_back(-1);
            if (one.empty()) continue;
            const TilePicture picture = map.tilesets()[one.tileset()]->picture(one.id());
            drawings.back() = (*picture.image->pixels)[picture.source.origin()].r;
        }
        return drawings;
    }

    void save_elsewhere(const Recipe& recipe) {
        ASSERT_TRUE(open_with(recipe).save({{{"ground", {50, 50}, tile(0)}}}));
    }

    int count = 0;
    Texts lost;
};

INSTANTIATE_TEST_SUITE_P(Formats, Renumbering, ::testing::Bool(),
                         [](const auto& which) { return which.param ? "First" : "Current"; });

TEST_P(Renumbering, AColourKeepsItsNameWhereverItGoes) {
    start_colours();
    const std::string before = contents_of(path);
    for (const Recipe& recipe :
         {colours(first_colours), colours("sand: orange, " + first_colours),
          colours(first_colours, "gold"),
          colours("gold: gray, wall: yellow, water: blue, grass: green"),
          colour_recipe("{name: paints, colors: {gold: red, wall: red, water: red, grass: red}}"),
          colour_recipe("[{colors: {gold: yellow, water: blue}}, "
                        "{colors: {wall: gray, grass: green}}]")}) {
        EXPECT_EQ(classes_with(recipe), (Texts{"wall", "gold", "water"}));
        EXPECT_EQ(lost, Texts());
    }
    EXPECT_TRUE(contents_of(path) == before);
}

TEST_P(Renumbering, AColourThatIsGoneIsNamedUntilItIsBack) {
    start_colours();
    for (const Recipe& recipe : {colours("grass: green, water: blue, gold: yellow"),
                                 colours("grass: green, water: blue, stone: gray, gold: yellow")}) {
        for (int day = 0; day < 2; ++day) {
            EXPECT_EQ(classes_with(recipe), (Texts{"", "gold", "water"}));
            EXPECT_EQ(lost, Texts{R"(the tile "wall" is gone)"});
            save_elsewhere(recipe);
        }
    }
    EXPECT_EQ(classes_with(colours("sand: orange, " + first_colours)),
              (Texts{"wall", "gold", "water"}));
    EXPECT_EQ(lost, Texts());
}

TEST_P(Renumbering, ClassesAndTerrainsAreFollowedThroughARearrangedSheet) {
    start_sheet();
    EXPECT_EQ(drawings_with(sheet_recipe({5, 3, 0, 4, 1, 2, 6, 7, 8})), first_drawings);
    EXPECT_EQ(lost, Texts());
}

TEST_P(Renumbering, NoTileBecomesTheOneThatTookItsPlace) {
    start_sheet();
    EXPECT_EQ(drawings_with(sheet_recipe({0, 1, 2, 8, 4, 9, 5, 7})),
              (std::vector{0, 1, 2, -1, 4, 5, -1, 7}));
    EXPECT_EQ(lost, (Texts{R"(the tile "sheet 6" is gone)", R"(the tile "wall" is gone)"}));
}

TEST_P(Renumbering, ADeletedVariantFallsBackOnAnotherOfItsClass) {
    start_sheet();
    EXPECT_EQ(drawings_with(sheet_recipe({0, 9, 2, 3, 4, 5, 6, 7})),
              (std::vector{0, 0, 2, 3, 4, 5, 6, 7}));
}

TEST_P(Renumbering, ATileThatIsPaintedOverKeepsItsEdits) {
    start_sheet();
    save_elsewhere(sheet_recipe(first_drawings));
    EXPECT_EQ(drawings_with(sheet_recipe({0, 1, 2, 3, 4, 5, 9, 7})),
              (std::vector{0, 1, 2, 3, 4, 5, 9, 7}));
}

TEST_P(Renumbering, AfterOneSaveEveryTileSurvivesAnyShuffleAndANewName) {
    start_sheet();
    save_elsewhere(sheet_recipe(first_drawings));
    std::vector<int> drawings{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    Random random(1);
    for (int round = 0; round < 20; ++round) {
        for (std::uint32_t left = 10; left > 1; --left)
            std::swap(drawings[left - 1], drawings[random.below(left)]);
        const Recipe recipe = sheet_recipe(drawings, round % 2 == 0 ? "sheet" : "atlas");
        EXPECT_EQ(drawings_with(recipe), first_drawings);
        EXPECT_EQ(lost, Texts());
        if (round % 4 == 0) save_elsewhere(recipe);
    }
}

TEST_P(Renumbering, ASaveRecordsThePicturesEvenIfTheTilesHaveChangedAlready) {
    start_sheet();
    save_elsewhere(sheet_recipe({0, 1, 2, 4, 3, 5, 6, 7, 8}));
    EXPECT_EQ(drawings_with(sheet_recipe({7, 6, 5, 4, 3, 2, 1, 0})), first_drawings);
}

using FrozenWorld = Renumbering;

/// The fixture is sheet-format-1.db, migrated. Its row 3 was saved with drawings 6 and 7 swapped.
TEST_F(FrozenWorld, OfTheSecondFormatOpensWhole) {
    const MapObject statue{.source_id = "statue",
                           .class_name = "art",
                           .shape = {ShapeKind::tile, {8, 12}, {4, 4}, 0, {0, 1}},
                           .tile = tile(7),
                           .properties = {{"worth", 2.5}}};
    fs::copy_file(TILELOOM_SOURCE_DIR "/tests/fixtures/worlds/sheet-format-2.db", path);
    count = 8;
    const Recipe reversed = sheet_recipe({7, 6, 5, 4, 3, 2, 1, 0});
    EXPECT_EQ(drawings_with(reversed), first_drawings);
    const MapObject chest{.source_id = "chest"};
    const WorldEdits edits = checked(open_with(reversed).load({0, 3, 4, 1}, {&chest, 1}));
    EXPECT_EQ(edits.cells, (Edits{{"ground", {0, 3}, tile(0)}, {"ground", {1, 3}, {}}}));
    EXPECT_EQ(edits.removed_entities, Texts{"chest"});
    const MapObject& back = edits.entities.at(0).entity;
    EXPECT_EQ(std::tie(back.source_id, back.class_name, back.shape, back.properties),
              std::tie(statue.source_id, statue.class_name, statue.shape, statue.properties));
    EXPECT_EQ(back.tile, tile(1));
}

/// A tile of one pixel, with that red.
using Dot = std::pair<std::uint8_t, TileData>;

Map map_of_dots(const std::vector<Dot>& dots) {
    Image image({static_cast<std::int32_t>(dots.size()), 1});
    TilesetSettings settings{.name = "dots", .tile_size = {1, 1}};
    for (std::int32_t id = 0; id < std::ssize(dots); ++id) {
        image[{id, 0}] = {dots[id].first, 0, 0, 255};
        settings.tiles[id] = dots[id].second;
    }
    settings.sheet = {.size = image.size(), .pixels = std::make_shared<const Image>(image)};
    Map map = *Map::create({.infinite = true});
    EXPECT_TRUE(map.add_tileset(*Tileset::create(settings)));
    EXPECT_TRUE(map.add_tile_layer({"ground"}));
    return map;
}

TEST_F(WorldFiles, VariantsOfAClassKeepTheirPicturesWhenTheyAreGivenNames) {
    const auto ore = [](const std::string& name) { return TileData{"ore", {{"name", name}}}; };
    map = map_of_dots({{0, {"ore"}}, {1, {"ore"}}});
    ASSERT_TRUE(open().save({{{"ground", {0, 0}, tile(0)}}}));
    map = map_of_dots({{1, ore("tin")}, {0, ore("gold")}});
    ASSERT_TRUE(open().save({{{"ground", {1, 0}, tile(0)}}}));
    map = map_of_dots({{1, ore("pewter")}, {0, ore("brass")}});
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(1)}, {"ground", {1, 0}, tile(0)}}));
}

TEST_F(WorldFiles, APlainTileDoesNotBecomeANamedOneThatLooksTheSame) {
    map = map_of_dots({{5, {}}});
    ASSERT_TRUE(open().save({{{"ground", {0, 0}, tile(0)}}}));
    map = map_of_dots({{5, {"trapdoor"}}, {5, {}}});
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(1)}}));
}

TEST_P(Renumbering, AnEntityFollowsItsTileAndWaitsForOneThatIsGone) {
    start_colours();
    const MapObject statue{
        .source_id = "statue", .shape = {ShapeKind::tile}, .tile = *Tile::pack(2, 0, sideways)};
    ASSERT_TRUE(open_with(colours(first_colours)).save({.entities = {{{1, 1}, statue}}}));

    WorldFile without = open_with(colours("grass: green, water: blue, gold: yellow"));
    EntityEdit edit = checked(without.load({0, 0, 4, 4}, {})).entities.at(0);
    EXPECT_TRUE(edit.entity.tile.empty());
    edit.cell = {100, 1};
    ASSERT_TRUE(without.save({.entities = {edit}}));

    WorldFile with = open_with(colours("sand: orange, " + first_colours));
    EXPECT_TRUE(checked(with.load({0, 0, 4, 4}, {})).entities.empty());
    EXPECT_EQ(checked(with.load({100, 0, 4, 4}, {})).entities.at(0).entity.tile,
              Tile::pack(3, 0, sideways));
}

TEST_F(WorldFiles, AGameWithNoRecipeAndNoNamesOfItsOwnFollowsItsTilesetsClasses) {
    const auto use = [&](const char* first, const char* second) {
        map = *Map::create({.infinite = true});
        ASSERT_TRUE(map.add_tileset(*Tileset::create({.name = "sheet",
                                                      .sheet = ImageSource{"sheet.png", {16, 8}},
                                                      .tile_size = {8, 8},
                                                      .tiles = {{0, {first}}, {1, {second}}}})));
        ASSERT_TRUE(map.add_tile_layer({"ground"}));
    };
    use("door", "lava");
    ASSERT_TRUE(open().save({{{"ground", {0, 0}, tile(0)}}}));
    use("lava", "door");
    ASSERT_TRUE(open().save({{{"ground", {1, 0}, tile(0)}}}));
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(1)}, {"ground", {1, 0}, tile(0)}}));
    use("door", "lava");
    EXPECT_EQ(saved_cells(), (Edits{{"ground", {0, 0}, tile(0)}, {"ground", {1, 0}, tile(1)}}));
}

}  // namespace
}  // namespace tileloom::testing::endless
