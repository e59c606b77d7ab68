#include "map/layers.hpp"

namespace tileloom::testing {
namespace {

TEST_F(Layers, NamesMayRepeatAndLookupTakesTheFirst) {
    const TileLayer& first = add({});
    ASSERT_TRUE(map.add_object_layer({"layer"}));
    EXPECT_EQ(map.find_layer("layer")->tiles(), &first);
    EXPECT_EQ(map.find_layer("other"), nullptr);
    EXPECT_EQ(map.layers().back().id(), 2U);
    EXPECT_EQ(map.revision(), 3U);
    EXPECT_FALSE(map.add_tile_layer({"bad"}, {.chunk_size = {0, 4}}));
}

TEST_F(Layers, TilesetsHaveDistinctNamesAndALimit) {
    EXPECT_FALSE(map.add_tileset(four_tiles("sheet")));
    for (std::uint32_t i = 1; i < 256; ++i)
        EXPECT_EQ(*map.add_tileset(four_tiles(std::to_string(i))), i);
    EXPECT_FALSE(map.add_tileset(four_tiles("one too many")));
}

std::string names_in(const Map& map) {
    std::string names;
    for (const Layer& layer : map.layers()) names += layer.name;
    return names;
}

TEST_F(Layers, GroupsKeepTheirMembersTogether) {
    const Layer* outer = *map.add_group({"A"});
    const Layer* inner = *map.add_group({"B", outer});
    const Layer* top = *map.add_image_layer({"z"});
    ASSERT_TRUE(map.add_object_layer({"d", outer}));
    ASSERT_TRUE(map.add_tile_layer({"c", inner}));
    EXPECT_EQ(names_in(map), "ABcdz");
    EXPECT_FALSE(map.add_group({"in an image", top}));

    ASSERT_TRUE(map.set_layer_order(std::array{4U, 2U}, outer));
    EXPECT_EQ(names_in(map), "AdBcz");
    ASSERT_TRUE(map.set_layer_order(std::array{3U, 1U}));
    EXPECT_EQ(names_in(map), "zAdBc");
    EXPECT_FALSE(map.set_layer_order(std::array{3U, 3U}));
    EXPECT_FALSE(map.set_layer_order(std::array{3U}));

    EXPECT_TRUE(map.remove_layer(inner->id()));
    EXPECT_EQ(names_in(map), "zAd");
    EXPECT_FALSE(map.remove_layer(5));
    EXPECT_EQ((*map.add_group({"new"}))->id(), 6U);
    EXPECT_FALSE(map.add_group({.id = 6}));
}

TEST_F(Layers, GroupsPassTheirStyleOn) {
    Layer& group = **map.add_group({"group"});
    Layer& member = **map.add_tile_layer({"member", &group});
    group.style = {.visible = false,
                   .opacity = 0.5,
                   .offset = {1, 2},
                   .tint = {255, 0, 51, 255},
                   .parallax = {0.5, 1}};
    member.style = {
        .opacity = 0.5, .offset = {10, 20}, .tint = {7, 255, 100, 255}, .parallax = {0.5, 2}};
    EXPECT_EQ(member.effective_style(),
              (LayerStyle{false, 0.25, {11, 22}, {7, 0, 20, 255}, {0.25, 2}}));
}

TEST(Properties, KeepTheirOrderAndAreReadByType) {
    Properties properties{{"b", std::int64_t{1}}, {"a", "text"}, {"b", std::int64_t{2}}};
    EXPECT_EQ(properties.size(), 2U);
    EXPECT_EQ(properties.begin()->name, "b");
    EXPECT_EQ(properties.get<double>("b"), 2.0);
    EXPECT_EQ(properties.get<std::string>("a"), "text");
    EXPECT_FALSE(properties.get<bool>("a"));
    EXPECT_EQ(properties, (Properties{{"a", "text"}, {"b", std::int64_t{2}}}));
    EXPECT_TRUE(properties.erase("a"));
    EXPECT_FALSE(properties.find("a"));
}

TEST_F(Layers, TheMapsRevisionCountsOnlyChangesToItsLists) {
    TileLayer& tiles = add({});
    ASSERT_TRUE(map.add_image_layer({}));
    const std::uint64_t built = map.revision();
    ASSERT_TRUE(tiles.set_tile({}, grass));
    ASSERT_TRUE(map.set_layer_order(std::array{1U, 2U}));
    EXPECT_FALSE(map.remove_layer(3));
    EXPECT_FALSE(map.add_image_layer({.id = 1}));
    EXPECT_EQ(map.revision(), built);
    ASSERT_TRUE(map.set_layer_order(std::array{2U, 1U}));
    EXPECT_TRUE(map.remove_layer(1));
    EXPECT_EQ(map.revision(), built + 2);
}

TEST_F(Layers, WritingBackWhatWasReadUndoesAnEdit) {
    TileLayer& layer = add({});
    ASSERT_TRUE(layer.set_tile({31, 0}, turned_rock));
    const Rect area{30, -1, 3, 3};
    std::vector<Tile> before(9);
    layer.read(area, before);
    ASSERT_TRUE(layer.fill(area, grass));
    ASSERT_TRUE(layer.write(area, before));
    EXPECT_EQ(layer.tile_at({31, 0}), turned_rock);
    EXPECT_EQ(layer.tile_count(), 1U);
    EXPECT_EQ(layer.chunks().size(), 1U);
}

TEST_F(Layers, ATileLayerTakesTheMapsBoundsAndGridAndAnIdOfItsOwn) {
    const TileLayer& layer = *(*map.add_tile_layer({.id = 7}))->tiles();
    EXPECT_EQ(layer.bounds(), (Rect{0, 0, 40, 40}));
    EXPECT_EQ(layer.chunk_size(), (Size{32, 32}));
    EXPECT_EQ(layer.projection(), map.projection());
    EXPECT_FALSE(map.add_tile_layer({.id = 7}));
    EXPECT_FALSE(map.add_tile_layer({}, {.bounds = Rect{0, 0, 4, 0}}));
    EXPECT_FALSE(map.set_layer_order(std::array{8U}));

    EXPECT_FALSE(Map::create({.size = {4, 0}}));
    Map endless = *Map::create({.infinite = true});
    EXPECT_FALSE((*endless.add_tile_layer({}))->tiles()->bounds());
}

}  // namespace
}  // namespace tileloom::testing
