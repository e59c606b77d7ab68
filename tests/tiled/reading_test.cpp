#include <tileloom/formats/images.hpp>

#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

TEST(TiledReading, TheMapAndItsLayers) {
    const Map map = must_load(fixture_path("tiled/everything.tmx"));
    EXPECT_EQ(map.class_name, "Dungeon");
    EXPECT_EQ(map.render_order, RenderOrder::left_up);
    EXPECT_EQ(map.background, (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(map.parallax_origin, (Vec2{4.5, -2}));

    const Layer& ground = *map.find_layer(4);
    EXPECT_EQ(ground.style,
              (LayerStyle{true, 0.25, {}, {255, 128, 0, 255}, {0.5, 1}, 1, BlendMode::multiply}));
    std::vector<Tile> tiles(6);
    ground.tiles()->read({0, 0, 3, 2}, tiles);
    EXPECT_EQ(tiles, (std::vector{*Tile::pack(0), *Tile::pack(1, 0, {.flip_x = true}), Tile{},
                                  *Tile::pack(7, 1), *Tile::pack(2, 0, {.transpose = true}),
                                  *Tile::pack(3, 0, {.hex_turn = true})}));
    const Layer& sky = *map.find_layer("sky");
    EXPECT_EQ(sky.group()->name, "things & such");
    EXPECT_EQ(sky.effective_style(), (LayerStyle{.visible = false, .offset = {1.5, -3}}));
    EXPECT_TRUE(sky.image()->repeat_x);
    EXPECT_EQ(sky.image()->image->color_key, (Color{255, 0, 255, 255}));
}

TEST(TiledReading, EveryTypeOfProperty) {
    const Properties inner{{"cursed", false}};
    EXPECT_EQ(must_load(fixture_path("tiled/everything.tmx")).properties,
              (Properties{{"title", "\"Ω\" <地下> & 'more'"},
                          {"lines", "one\n\ttwo "},
                          {"count", std::int64_t{-7}},
                          {"share", 0.1},
                          {"lit", true},
                          {"fog", Color{255, 0, 0, 128}},
                          {"unset"},
                          {"script", FileRef{fixture_path("tiled/scripts/start.lua")}},
                          {"boss", ObjectRef{3}},
                          {"mood", "grim", "Mood"},
                          {"wind", "1;2"},
                          {"loot", Properties{{"gold", std::int64_t{5}}, {"inner", inner}}, "Loot"},
                          {"waves", PropertyList{{"", std::int64_t{10}},
                                                 {"", PropertyList{{"", "bat"}}}}}}));
}

TEST(TiledReading, Tilesets) {
    const Map map = must_load(fixture_path("tiled/everything.tmx"), {});
    ASSERT_EQ(map.tilesets().size(), 2U);
    const TilesetSettings& sheet = map.tilesets()[0]->settings();
    EXPECT_EQ(sheet.sheet->pixels->size(), (Size{64, 48}));
    EXPECT_EQ(sheet.draw_offset, (Point{1, -2}));
    EXPECT_EQ(sheet.isometric_grid, (Size{16, 8}));
    EXPECT_EQ(sheet.allowed_turns, (AllowedTurns{true, false, true, true}));
    EXPECT_EQ(sheet.tiles.at(0).probability, 0.5);
    EXPECT_EQ(sheet.tiles.at(0).collision.at(0).class_name, "solid");
    EXPECT_EQ(map.tilesets()[0]->frame_at(0, 120), 5U);
    EXPECT_EQ(sheet.terrain_sets.at(0).kind, TerrainSet::Kind::edge);
    EXPECT_EQ(sheet.terrain_sets.at(0).colors.at(0).probability, 0.25);
    EXPECT_EQ(sheet.terrain_sets.at(0).tiles.at(0).pattern, (TerrainPattern{1, 0, 0, 0, 1}));

    const Tileset& pieces = *map.tilesets()[1];
    EXPECT_EQ(pieces.name(), "squares (2)");
    EXPECT_TRUE(pieces.settings().fit_to_cell && pieces.settings().keep_aspect);
    EXPECT_EQ(pieces.picture(7).source, (Rect{0, 8, 16, 20}));
}

TEST(TiledReading, ObjectsOfEveryKind) {
    const Map map = must_load(fixture_path("tiled/everything.tmx"));
    const auto shape = [&](std::uint32_t id) { return find_object(map, id)->shape; };
    EXPECT_EQ(shape(1), (Shape{ShapeKind::rectangle, {1, 2}, {30, 20}, 12.5}));
    EXPECT_EQ(shape(2).kind, ShapeKind::ellipse);
    EXPECT_EQ(shape(3), (Shape{ShapeKind::point, {5, 6}}));
    EXPECT_EQ(shape(4).outline(), (std::vector<Vec2>{{1, 1}, {5.5, 1}, {1, -2}}));
    EXPECT_EQ(shape(5).kind, ShapeKind::polyline);
    EXPECT_EQ(shape(6).kind, ShapeKind::capsule);
    EXPECT_EQ(find_object(map, 7)->text, (Text{" a < b\nand ü ",
                                               "Serif",
                                               9,
                                               {0x33, 0x66, 0x99, 255},
                                               true,
                                               true,
                                               true,
                                               true,
                                               false,
                                               true,
                                               Text::Across::justify,
                                               Text::Down::bottom}));
    EXPECT_EQ(find_object(map, 8)->tile, Tile::pack(0, 0, {.flip_y = true}));
    EXPECT_EQ(shape(9), (Shape{ShapeKind::tile, {15, 15}, {10, 10}, 0, {0.5, 0.5}}));
}

TEST(TiledReading, AnObjectInheritsFromItsTemplateAndThenItsTile) {
    const Map map = must_load(fixture_path("tiled/everything.tmx"));
    const MapObject& plain = *find_object(map, 10);
    EXPECT_EQ(plain.name, "crate");
    EXPECT_EQ(plain.class_name, "Wood");
    EXPECT_EQ(plain.tile, Tile::pack(0));
    EXPECT_EQ(plain.shape, (Shape{ShapeKind::tile, {16, 16}, {32, 16}, 90, {0, 1}}));
    EXPECT_EQ(plain.properties,
              (Properties{{"burns", true},
                          {"weight", std::int64_t{4}},
                          {"sound", FileRef{fixture_path("tiled/parts/crack.ogg")}}}));
    const MapObject& odd = *find_object(map, "odd");
    EXPECT_EQ(odd.shape.rotation, 0);
    EXPECT_EQ(odd.properties.get<std::int64_t>("weight"), 9);
}

TEST(TiledReading, ClassAndTypeAreOneThing) {
    const Map map = must_load(fixture_path("cases/class-versus-type.tmx"));
    std::string classes = map.class_name + map.find_layer("ground")->class_name;
    for (const MapObject* object : find_objects(map)) classes += object->class_name;
    EXPECT_EQ(classes, "RoomFloorDoorChestCrateBarrel");
}

TEST_F(TiledFiles, OldWangSetsAndTerrainsBecomeTerrainSets) {
    const Map legacy = must_load(fixture_path("cases/wang-legacy-ids.tmx"));
    const TerrainSet& shore = legacy.tilesets()[0]->settings().terrain_sets.at(0);
    EXPECT_EQ(shore.kind, TerrainSet::Kind::corner);
    EXPECT_EQ(shore.tiles.at(1).pattern, (TerrainPattern{0, 2, 0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(shore.tiles.at(4).pattern, (TerrainPattern{0, 1, 0, 1, 0, 2, 0, 1}));

    const Map both =
        from_text(R"(<tileset name="t" tilewidth="8" tileheight="8"><image source="t.png"/>
        <terraintypes><terrain name="sand" tile="0"/><terrain name="mud" tile="-1"/></terraintypes>
        <tile id="3" terrain="0,1,,1"/>
        <wangsets><wangset name="w"><wangedgecolor name="road"/><wangcornercolor name="grass"/>
        <wangtile tileid="1" wangid="0x00000011"/><wangtile tileid="1" wangid="0x11000000" hflip="true"/>
        </wangset></wangsets></tileset>)");
    const auto& sets = both.tilesets()[0]->settings().terrain_sets;
    ASSERT_EQ(sets.at(0).tiles.size(), 1U);
    EXPECT_EQ(sets.at(0).tiles[0].pattern, (TerrainPattern{1, 2}));
    EXPECT_EQ(sets.at(0).colors.at(1).name, "grass");
    EXPECT_EQ(sets.at(1).tiles.at(0).pattern, (TerrainPattern{0, 2, 0, 2, 0, 0, 0, 1}));
}

TEST_F(TiledFiles, JsonFromBeforeVersion12) {
    const Map map =
        from_text(R"({"version": 1, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"speed": 2, "name": "old"}, "propertytypes": {"speed": "float"},
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "t.png",
                      "tiles": {"2": {"type": "Rock"}}, "tileproperties": {"2": {"solid": true}}}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [3.0]}]})");
    EXPECT_EQ(map.properties, (Properties{{"speed", 2.0}, {"name", "old"}}));
    const TileData* rock = map.tilesets().data(map.layers().front().tiles()->tile_at({}));
    EXPECT_EQ(rock->class_name, "Rock");
    EXPECT_EQ(rock->properties.get<bool>("solid"), true);
}

TEST_F(TiledFiles, EveryEncodingGivesTheSameTiles) {
    // Packed by Python's base64, zlib and gzip, and the zstd program.
    const std::string expected =
        tiles_in(from_text(tmx_around(layer_around(R"(encoding="csv")", "1,0,\n2147483651,4"))));
    EXPECT_EQ(expected, "0,0=1 0,1=536870915 1,1=4 ");
    for (const auto& [attributes, data] : std::map<std::string, std::string>{
             {"", R"(<tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="4"/>)"},
             {R"(encoding="csv")", " 1, 0,\r\n 2147483651, 4,\r\n"},
             {R"(encoding="base64")", "AQAAAAAAAA\n ADAACABAAAAA=="},
             {R"(encoding="base64" compression="zlib")", "eJxjZIAAZgaGBhYgDQACyACJ"},
             {R"(encoding="base64" compression="gzip")",
              "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"},
             {R"(encoding="base64" compression="zstd")",
              "KLUv/QRYgQAAAQAAAAAAAAADAACABAAAAB6yNPM="}}) {
        EXPECT_EQ(tiles_in(from_text(tmx_around(layer_around(attributes, data)))), expected)
            << attributes;
    }
}

TEST_F(TiledFiles, AFileAsPeopleSaveItReadsTheSame) {
    const Map map = from_text(
        "\xef\xbb\xbf"
        R"(<map width="1" height="1" tilewidth="8" tileheight="8">)"
        "\r\n"
        R"(<imagelayer id="1" name="café" opacity="0,5"><image source="art\sub\..\sky.png"/></imagelayer>)"
        R"(<imagelayer id="1"><properties><property name="p">a)"
        "\r\n"
        R"(b</property></properties></imagelayer></map>)");
    const Layer& first = map.layers().front();
    EXPECT_EQ(first.name, "café");
    EXPECT_EQ(first.style.opacity, 0.5);
    EXPECT_EQ(first.image()->image->path, folder / "art/sky.png");
    EXPECT_EQ(map.layers().back().id(), 2U);
    EXPECT_EQ(map.layers().back().properties.get<std::string>("p"), "a\nb");
}

TEST_F(TiledFiles, NullsAndEmptyListsFromOtherWritersMeanNothing) {
    must_save(from_text(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "tilelayer", "data": [0], "chunks": [], "objects": null},
    {"type": "objectgroup", "objects": [{"id": 1, "polygon": null, "text": null, "gid": 0}]}]})"),
              folder / "copy.tmx");
    const Map map = must_load(folder / "copy.tmx");
    EXPECT_FALSE(map.settings().infinite);
    EXPECT_EQ(find_object(map, 1)->shape.kind, ShapeKind::rectangle);
}

TEST_F(TiledFiles, OddTilesetsThatTiledOpens) {
    const Map map = from_text(tmx_around(R"(
    <tileset firstgid="10" name="tiny" tilewidth="8" tileheight="8"><image source="a.png" width="4" height="4"/></tileset>
    <tileset firstgid="20" name="stale" tilewidth="8" tileheight="8" tilecount="9"><image source="\\server\b.png" width="8" height="8"/></tileset>
    <tileset firstgid="30" name="cut"><tile id="0" x="4" width="9"><image source="file:///c%20d.png" width="8" height="8"/></tile></tileset>
    <tileset firstgid="40" source=":/automap-tiles.tsx"/>)"));
    EXPECT_EQ(map.tilesets()[1]->tile_count(), 0U);
    EXPECT_EQ(map.tilesets()[2]->tile_count(), 9U);
    EXPECT_EQ(map.tilesets()[2]->settings().sheet->path, "//server/b.png");
    EXPECT_EQ(map.tilesets()[3]->picture(0).source, (Rect{4, 0, 4, 8}));
    EXPECT_EQ(map.tilesets()[3]->picture(0).image->path, "/c d.png");
    EXPECT_EQ(map.tilesets()[4]->tile_count(), 5U);
}

TEST_F(TiledFiles, AColourMayBeGivenByName) {
    const Map map = from_text(tmx_around(R"(<group tintcolor="Light Sea Green"><properties>
        <property name="first" type="color" value="aliceblue"/><property name="last" type="color" value="transparent"/>
        </properties></group>)",
                                         R"(backgroundcolor="red")"));
    EXPECT_EQ(map.background, (Color{255, 0, 0, 255}));
    const Layer& group = map.layers().front();
    EXPECT_EQ(group.style.tint, (Color{32, 178, 170, 255}));
    EXPECT_EQ(group.properties.get<Color>("first"), (Color{240, 248, 255, 255}));
    EXPECT_EQ(group.properties.get<Color>("last"), Color{});
    EXPECT_TRUE(
        contains(error_from(tmx_around("", R"(backgroundcolor="sea")")), "a colour such as"));
}

TEST_F(TiledFiles, AWorldListsItsMapsOrFindsThemByPattern) {
    for (const char* name : {"cave.tmx", "p1_2.tmx", "p-1_0.tmx"})
        folder.write(name, tmx_around(""));
    folder.write("all.world", R"json({"maps": [{"fileName": "cave.tmx", "x": 5, "y": -6}],
        "patterns": [{"regexp": "p(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 16, "multiplierY": 32, "offsetX": 1}]})json");
    const auto world = load_map_file(folder / "all.world", {.images = false});
    ASSERT_TRUE(world) << to_string(world.error());
    std::vector<Point> places;
    for (const Map& map : world->maps) places.push_back(map.place.position);
    EXPECT_EQ(places, (std::vector<Point>{{5, -6}, {-15, 0}, {17, 64}}));
    EXPECT_EQ(must_load(folder / "all.world", {false, "p1_2"}).place.position, (Point{17, 64}));
    EXPECT_TRUE(contains(load_map(folder / "all.world", {false, "cav"}).error().hint, "cave"));
}

TEST(TiledReading, CountsMatchTheManifestOfTheCorpus) {
    const fs::path root = corpus("..");
    SKIP_WITHOUT(root / "manifest.tsv");
    std::istringstream rows(contents_of(root / "manifest.tsv"));
    int checked = 0;
    for (std::string name, grid, picture, tiles, objects;
         rows >> name >> grid >> picture >> tiles >> objects;) {
        if (!name.starts_with("tiled/")) continue;
        const Map map = must_load(root / name);
        std::uint64_t count = 0;
        for (const Layer& layer : map.layers())
            count += layer.tiles() ? layer.tiles()->tile_count() : 0;
        EXPECT_EQ(name_of(map.projection().kind), grid) << name;
        EXPECT_EQ(std::to_string(count), tiles) << name;
        EXPECT_EQ(std::to_string(find_objects(map).size()), objects) << name;
        ++checked;
    }
    EXPECT_GT(checked, 70);
}

}  // namespace
}  // namespace tileloom::testing
