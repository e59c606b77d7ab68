#include "ldtk/editor.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

class LdtkWriting : public ::testing::Test {
protected:
    ImageSource image(const std::string& path, Size size, std::uint8_t blue = 0) {
        const auto pixels = std::make_shared<Image>(numbered_pixels(size, blue));
        disk.files[path] = png_of(*pixels);
        return {.path = path, .size = size, .pixels = pixels};
    }

    TilesetSettings sheet(const std::string& name, Size tile, std::uint8_t blue = 0) {
        return {.name = name,
                .sheet = image(name + ".png", {tile.width * 3, tile.height * 2}, blue),
                .tile_size = tile};
    }

    static Map map_with(const MapSettings& settings, const std::vector<TilesetSettings>& tilesets) {
        Map map = *Map::create(settings);
        for (const TilesetSettings& tileset : tilesets)
            EXPECT_TRUE(map.add_tileset(*Tileset::create(tileset)));
        return map;
    }

    /// Goes through every tileset, its first three ids, and the first `turns` orientations.
    static Layer& fill(Map& map, Rect cells, std::uint32_t turns,
                       const std::string& name = "ground") {
        Layer& layer = **map.add_tile_layer({name});
        const auto tilesets = static_cast<std::uint32_t>(map.tilesets().size());
        for (std::uint32_t i = 0; i < cells.size().area(); ++i) {
            const std::uint32_t turn = i / tilesets % turns;
            const Tile tile = *Tile::pack(i % 3, i % tilesets,
                                          {(turn & 1) != 0, (turn & 2) != 0, (turn & 4) != 0});
            const auto index = static_cast<int>(i);
            EXPECT_TRUE(layer.tiles()->set_tile(
                cells.origin() + Point{index % cells.width, index / cells.width}, tile));
        }
        return layer;
    }

    /// In the editor and when read back. Returns the losses.
    std::string expect_same_picture(const Map& map) {
        const std::string losses = disk.save(map, "out/p.ldtk");
        written = disk.json("out/p.ldtk");
        expect_sound_project(written);
        const MapFile file = disk.load("out/p.ldtk");
        const Map& copy = file.maps.at(0);
        const Image wanted = picture_of(map, Rect::at(copy.place.position, copy.frame->size()));
        EXPECT_TRUE(look_alike(editor_picture(disk, "out/p.ldtk"), wanted));
        EXPECT_TRUE(look_alike(picture_of(copy, *copy.frame), wanted));
        EXPECT_EQ(tiles_in(copy), tiles_in(map));
        return losses;
    }

    static constexpr MapSettings small{{5, 4}, {.cell_size = {8, 8}}};
    static constexpr Rect all{0, 0, 5, 4};
    Disk disk;
    Json written;
};

TEST_F(LdtkWriting, FlippedTilesUseTheirOwnSheetAndLoseNothing) {
    TilesetSettings spaced{.name = "t", .sheet = image("t.png", {30, 20}), .tile_size = {8, 8}};
    spaced.margin = 2;
    spaced.spacing = 1;
    Map map = map_with(small, {spaced});
    fill(map, all, 4).style.offset = {3, -2};
    EXPECT_EQ(expect_same_picture(map), "");
    EXPECT_EQ(written["defs"]["tilesets"][0]["relPath"], "../t.png");
    EXPECT_EQ(disk.files.size(), 2U);
}

TEST_F(LdtkWriting, TurnedTilesGetANewSheet) {
    Map map = map_with(small, {sheet("t", {8, 8})});
    fill(map, all, 8);
    EXPECT_TRUE(contains(expect_same_picture(map), "new sheet"));
    EXPECT_EQ(written["defs"]["layers"].size(), 1U);
    EXPECT_TRUE(disk.files.contains("out/p.tiles8.png"));
}

TEST_F(LdtkWriting, SeveralTilesetsSplitALayer) {
    Map map = map_with(small, {sheet("a", {8, 8}), sheet("b", {8, 8}, 200)});
    fill(map, all, 4);
    EXPECT_TRUE(contains(expect_same_picture(map), "split"));
    EXPECT_EQ(written["defs"]["layers"].size(), 2U);
}

TEST_F(LdtkWriting, OverlappingTilesOfAnyShapeKeepThePicture) {
    TilesetSettings keyed = sheet("keyed", {16, 16}, 100);
    keyed.draw_offset = {-3, 2};
    keyed.sheet->color_key = Color{1, 1, 100, 255};
    Image holed = *keyed.sheet->pixels;
    holed[{1, 1}] = {};
    keyed.sheet->pixels = std::make_shared<Image>(holed);
    TilesetSettings collection{.name = "things"};
    for (std::uint8_t id = 0; id < 3; ++id)
        collection.tiles[id].image = image("thing" + std::to_string(id), {5 + id * 4, 11}, 50);
    Map map = map_with(small, {sheet("tall", {8, 13}), keyed, collection, sheet("t", {8, 8}, 9)});
    fill(map, all, 8);
    expect_same_picture(map);
}

TEST_F(LdtkWriting, OtherGridsKeepThePicture) {
    for (const Projection& grid :
         {Projection{.cell_size = {12, 8}},
          Projection{.kind = GridKind::isometric, .cell_size = {16, 8}, .origin = {32, 0}},
          Projection{.kind = GridKind::staggered, .cell_size = {16, 8}, .stagger_columns = true},
          Projection{.kind = GridKind::hexagonal, .cell_size = {14, 12}, .hex_side = 6}}) {
        for (const std::uint32_t turns : {1U, 4U}) {
            SCOPED_TRACE(name_of(grid.kind));
            Map map = map_with({{5, 4}, grid}, {sheet("t", {16, 16})});
            fill(map, all, turns);
            EXPECT_TRUE(contains(expect_same_picture(map), "upright squares"));
        }
    }
}

TEST_F(LdtkWriting, AnInfiniteMapBecomesALevelAroundItsTiles) {
    Map map = map_with({.projection = small.projection, .infinite = true}, {sheet("t", {8, 8})});
    fill(map, {-40, -3, 5, 4}, 1);
    EXPECT_TRUE(contains(expect_same_picture(map), "infinite"));
    const Json& level = written["levels"][0];
    EXPECT_EQ(Json({level["worldX"], level["worldY"], level["pxWid"]}), Json({-320, -24, 40}));

    ASSERT_TRUE(map.find_layer(1)->tiles()->set_tile({INT32_MAX - 1, 0}, *Tile::pack(0)));
    EXPECT_TRUE(contains(disk.save(map, "out/p.ldtk"), "a level cannot be"));
}

TEST_F(LdtkWriting, ALayerOfAnInfiniteMapKeepsItsTilesUnderAnyOffset) {
    for (const Vec2 offset : {Vec2{20, 3}, Vec2{-20, -3}, Vec2{-1, 100}}) {
        Map map =
            map_with({.projection = small.projection, .infinite = true}, {sheet("t", {8, 8})});
        fill(map, {-2, 1, 5, 4}, 1).style.offset = offset;
        EXPECT_FALSE(contains(expect_same_picture(map), "left out"));
    }
}

TEST_F(LdtkWriting, WithoutPixelsEveryTileIsStillWritten) {
    TilesetSettings square = sheet("square", {8, 8});
    TilesetSettings tall = sheet("tall", {8, 13});
    square.sheet->pixels = tall.sheet->pixels = nullptr;
    Map map = map_with(small, {square, tall});
    fill(map, all, 8);
    const std::string losses = disk.save(map, "p.ldtk");
    EXPECT_TRUE(contains(losses, "lose their turns"));
    EXPECT_TRUE(contains(losses, "with no image (tileset \"tall\")"));
    expect_sound_project(disk.json("p.ldtk"));
    EXPECT_EQ(tiles_in(disk.load("p.ldtk", {.images = false}).maps[0]), 20U);
}

TEST_F(LdtkWriting, AwkwardNamesAndEveryTypeSurvive) {
    const std::string name = "a \"b\" <c> & \\n\n地図";
    TilesetSettings tiles = sheet("t", {8, 8});
    tiles.name = name;
    Map map = map_with(small, {tiles});
    map.name = map.place.world = name;
    fill(map, all, 1, name);
    map.properties = {{name, name},
                      {"int", std::int64_t{7}},
                      {"float", 2.0},
                      {"bool", false},
                      {"color", Color{1, 2, 3, 255}},
                      {"cell", Point{1, 2}},
                      {"file", FileRef{"music/a.ogg"}},
                      {"tile", TileRef{name, {8, 0, 8, 8}}},
                      {"none"},
                      {"kind", name, "Kind"},
                      {"list", PropertyList{{"", 1.5}, {}}},
                      {"door", ObjectRef{1}}};
    const MapObject door{.id = 1,
                         .name = name,
                         .class_name = name,
                         .shape = {ShapeKind::ellipse, {3, 4}, {10, 6}, 0, {0.5, 1}},
                         .properties = map.properties};
    (*map.add_object_layer({"things"}))->objects()->objects = {door};
    EXPECT_EQ(disk.save(map, "out/p.ldtk"), "");
    expect_sound_project(disk.json("out/p.ldtk"));

    const MapFile file = disk.load("out/p.ldtk");
    const Map& copy = file.maps.at(0);
    const MapObject& object = copy.find_layer("things")->objects()->objects.at(0);
    for (const std::string& read : {copy.name, copy.place.world, copy.layers().front().name,
                                    copy.tilesets()[0]->name(), object.name, object.class_name})
        EXPECT_EQ(read, name);
    EXPECT_EQ(copy.properties, map.properties);
    EXPECT_EQ(object.properties, map.properties);
    EXPECT_EQ(object.shape, door.shape);
}

TEST_F(LdtkWriting, MapsWithDifferentLayersShareOneProjectThatIsAlwaysTheSame) {
    MapFile file;
    for (const std::string names : {"ac", "abc", "ca"}) {
        Map& map = file.maps.emplace_back(map_with(small, {sheet("t", {8, 8})}));
        map.place.position = {40 * static_cast<int>(file.maps.size()), 0};
        for (const char name : names) fill(map, {name - 'a', 0, 2, 2}, 1, {name});
    }
    Layer& walls = **file.maps[1].add_value_layer({"walls"});
    walls.values()->values = Grid<std::int32_t>({5, 4}, 3);
    disk.save(file, "p.ldtk");
    disk.save(file, "q.ldtk");
    EXPECT_EQ(disk.files["p.ldtk"], disk.files["q.ldtk"]);
    written = disk.json("p.ldtk");
    expect_sound_project(written);
    EXPECT_EQ(written["defs"]["tilesets"].size(), 1U);
    EXPECT_EQ(written["defs"]["layers"].size(), 5U);
    EXPECT_EQ(written["levels"][0]["__neighbours"],
              Json::array({{{"levelIid", written["levels"][1]["iid"]}, {"dir", "e"}}}));
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_TRUE(look_alike(editor_picture(disk, "p.ldtk", i),
                               picture_of(file.maps[i], {0, 0, 40, 32})));
    EXPECT_EQ(disk.load("p.ldtk").maps[1].find_layer("walls")->values()->values,
              walls.values()->values);
}

TEST_F(LdtkWriting, WhatCannotBeCarriedIsSaid) {
    TilesetSettings tiles = sheet("t", {8, 8});
    tiles.tiles[0].animation = {{0, 10}, {1, 10}};
    tiles.tiles[1].collision.emplace_back();
    tiles.terrain_sets.emplace_back();
    Map map = map_with(small, {tiles});
    const Layer* group = *map.add_group({"group"});
    Layer& layer = **map.add_object_layer({"things", group});
    layer.style.tint = {255, 0, 0, 255};
    layer.properties = {{"z", true}};
    const auto notes = std::make_shared<FormatNotes>();
    notes->contents = {"the attribute \"foo\""};
    layer.objects()->objects = {
        {.shape = {.kind = ShapeKind::polygon, .points = {{0, 0}, {4.5, 0}, {0, 4}}},
         .properties = {{"a", true}, {"b", Properties{{"c", 1.0}}}, {"d", ObjectRef{9}}},
         .notes = notes},
        {.visible = false, .properties = {{"a", 2.0}}}};
    (*map.add_image_layer({"sky"}))->image()->image = image("sky.png", {8, 8});
    const std::string losses = disk.save(map, "p.ldtk");
    for (const char* lost :
         {"animated", "collision", "terrain", "groups", "tint", "or properties", "polygon",
          "rounded", "JSON text", "becomes null", "\"foo\"", "hidden", "image layers"})
        EXPECT_TRUE(contains(losses, lost));
    expect_sound_project(disk.json("p.ldtk"));
}

TEST_F(LdtkWriting, LevelsAtOtherDepthsAreNeighboursOnlyIfTheyOverlap) {
    const auto direction_to = [&](Point position, std::int32_t depth) -> std::string {
        MapFile file;
        file.maps.push_back(map_with(small, {}));
        Map& other = file.maps.emplace_back(map_with(small, {}));
        other.place.position = position;
        other.place.depth = depth;
        disk.save(file, "p.ldtk");
        const Json neighbours = disk.json("p.ldtk")["levels"][0]["__neighbours"];
        return neighbours.empty() ? "" : neighbours[0]["dir"].get<std::string>();
    };
    EXPECT_EQ(direction_to({39, 0}, 0), "o");
    EXPECT_EQ(direction_to({39, 0}, 1), ">");
    EXPECT_EQ(direction_to({39, 0}, -1), "<");
    EXPECT_EQ(direction_to({39, 0}, 2), "");
    EXPECT_EQ(direction_to({40, 0}, 1), "");
    EXPECT_EQ(direction_to({40, 32}, -1), "");
    EXPECT_EQ(direction_to({40, 32}, 0), "se");
}

}  // namespace
}  // namespace tileloom::testing
