#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

Map built_map(const std::string& name) {
    Map map = *Map::create({{2, 2}, {.cell_size = {16, 16}}});
    map.name = name;
    const auto pixels = std::make_shared<Image>(Size{16, 16}, white);
    EXPECT_TRUE(
        map.add_tileset(*Tileset::create({.name = name,
                                          .sheet = ImageSource{.size = {16, 16}, .pixels = pixels},
                                          .tile_size = {16, 16}})));
    EXPECT_TRUE((*map.add_tile_layer({"ground"}))->tiles()->set_tile({1, 1}, *Tile::pack(0)));
    return map;
}

TEST_F(TiledFiles, AnImageWithNoFileIsSavedBesideTheMap) {
    EXPECT_EQ(must_save(built_map("a"), folder / "map.tmx"), "");
    EXPECT_EQ(folder.names(), (std::set<std::string>{"map.tmx", "map.image1.png"}));
    const Map map = must_load(folder / "map.tmx", {});
    EXPECT_EQ(*map.tilesets()[0]->settings().sheet->pixels, Image({16, 16}, white));
}

TEST_F(TiledFiles, LayersWithOtherCellsShareTheFinestGrid) {
    Map map = built_map("a");
    TileLayer& fine =
        *(*map.add_tile_layer({"fine"}, {.bounds = Rect{0, 0, 4, 4}, .cell_size = Size{8, 8}}))
             ->tiles();
    ASSERT_TRUE(fine.set_tile({3, 0}, *Tile::pack(0)));
    must_save(map, folder / "map.tmj");
    const Map copy = must_load(folder / "map.tmj");
    EXPECT_EQ(copy.projection().cell_size, (Size{8, 8}));
    EXPECT_EQ(tiles_in(copy), "2,3=1 3,0=1 ");
}

TEST_F(TiledFiles, AnObjectKeepsItsPlaceWhateverItsAnchor) {
    Map map = built_map("a");
    const Shape shape{.position = {10, 20}, .size = {8, 4}, .rotation = 90, .anchor = {0.5, 0.5}};
    Shape tile = shape;
    tile.kind = ShapeKind::tile;
    (*map.add_object_layer({}))->objects()->objects = {
        {.id = 1, .source_id = "iid", .shape = shape},
        {.id = 2, .shape = tile, .tile = *Tile::pack(0)}};
    must_save(map, folder / "map.tmx");
    const Map copy = must_load(folder / "map.tmx");
    EXPECT_EQ(find_object(copy, 1)->shape.outline(), shape.outline());
    EXPECT_EQ(find_object(copy, 2)->shape.outline(), shape.outline());
    EXPECT_EQ(find_object(copy, 1)->source_id, "iid");
}

TEST_F(TiledFiles, WhatTiledCannotShowIsReported) {
    Map map = built_map("a");
    map.find_layer("ground")->name = "bell\a";
    ValueLayer& walls = *(*map.add_value_layer({"walls"}))->values();
    walls.values = Grid<std::int32_t>({3, 2}, 7);
    const std::string losses = must_save(map, folder / "map.tmx");
    for (const char* part : {"control characters", R"((layer "walls"))"})
        EXPECT_TRUE(contains(losses, part));
}

TEST_F(TiledFiles, ACroppedAndScaledImageLayerShowsTheSamePixels) {
    constexpr Color red{255, 0, 0, 255};
    Image picture({3, 2}, white);
    picture[{2, 1}] = red;
    Map map = built_map("a");
    *(*map.add_image_layer({"sky"}))->image() = {
        .image = ImageSource{.size = {3, 2}, .pixels = std::make_shared<Image>(picture)},
        .crop = Box{1, 1, 2, 1},
        .scale = {2, 3}};
    must_save(map, folder / "map.tmx");
    Image expected({4, 3}, white);
    for (std::int32_t y = 0; y < 3; ++y) expected[{2, y}] = expected[{3, y}] = red;
    const Map copy = must_load(folder / "map.tmx", {});
    EXPECT_EQ(*copy.find_layer("sky")->image()->image->pixels, expected);
}

TEST_F(TiledFiles, SeveralMapsBecomeGroupsOrAWorld) {
    MapFile file;
    for (const char* name : {"../up", "../UP"}) {
        Map& map = file.maps.emplace_back(built_map(name));
        map.place.position = {file.maps.size() == 1 ? -32 : 64, 0};
        (*map.add_object_layer({}))->objects()->objects = {
            {.id = 1, .properties = {{"self", ObjectRef{1}}}}};
    }
    ASSERT_TRUE(save_map_file(file, folder / "all.tmx"));
    const Map joined = must_load(folder / "all.tmx");
    EXPECT_EQ(joined.find_layer("../UP")->style.offset, (Vec2{96, 0}));
    EXPECT_EQ(tiles_in(joined), "1,1=1 1,1=1048577 ");
    EXPECT_EQ(find_object(joined, 2)->properties.get<ObjectRef>("self")->id, 2U);

    ASSERT_TRUE(save_map_file(file, folder / "all.world"));
    EXPECT_TRUE(folder.names().contains("all..._up.tmx") &&
                folder.names().contains("all..._UP-2.tmx"));
    EXPECT_EQ(load_map_file(folder / "all.world")->maps.at(1).place.position, (Point{64, 0}));
}

TEST_F(TiledFiles, AFailedSaveLeavesNoFile) {
    Map map = built_map("a");
    (*map.add_object_layer({}))->objects()->objects = {{.tile = *Tile::pack(5)}};
    EXPECT_FALSE(save_map(map, folder / "map.tmx"));
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(TiledFiles, JsonNeverClaimsAVersionWhoseSyntaxWasAnother) {
    for (const auto& [read, written] : {std::pair<std::string, std::string>{"1.0", "1.8"},
                                        {"1.1", "1.8"},
                                        {"1.2", "1.2"},
                                        {"1.10", "1.10"}}) {
        const Map map = from_text(tmx_around("", "version='" + read + "'"));
        must_save(map, folder / "copy.tmj");
        EXPECT_TRUE(contains(contents_of(folder / "copy.tmj"), R"("version": ")" + written + '"'));
        must_save(map, folder / "copy.tmx");
        EXPECT_TRUE(contains(contents_of(folder / "copy.tmx"), R"(<map version=")" + read + '"'));
    }
    folder.write("old.tsj",
                 R"({"type": "tileset", "version": 1, "tilewidth": 8, "tileheight": 8})");
    must_save(must_load(folder / "old.tsj"), folder / "copy.tsj");
    EXPECT_TRUE(contains(contents_of(folder / "copy.tsj"), R"("version": "1.8")"));
}

TEST_F(TiledFiles, AnEmptyCollectionStillListsItsTiles) {
    must_save(from_text(tmx_around(R"(<tileset firstgid="9" name="none"/>)")), folder / "copy.tmj");
    EXPECT_TRUE(contains(contents_of(folder / "copy.tmj"), R"("tiles": [])"));
}

TEST_F(TiledFiles, AConvertedLayerThatStartsOutsideTheMapGetsAnOffset) {
    Map map = built_map("a");
    Layer& sky = **map.add_tile_layer({"sky"}, {.bounds = Rect{-1, -2, 3, 4}});
    sky.style.offset = {3, 0};
    ASSERT_TRUE(sky.tiles()->set_tile({-1, -2}, *Tile::pack(0)));
    must_save(map, folder / "built.tmj");
    EXPECT_EQ(tiles_in(must_load(folder / "built.tmj")), tiles_in(map));

    map.notes = std::make_shared<FormatNotes>();
    must_save(map, folder / "converted.tmj");
    const Map copy = must_load(folder / "converted.tmj");
    EXPECT_EQ(copy.find_layer("sky")->style.offset, (Vec2{-13, -32}));
    EXPECT_EQ(tiles_in(copy), "1,1=1 0,0=1 ");
}

}  // namespace
}  // namespace tileloom::testing
