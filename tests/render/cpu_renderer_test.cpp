#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "render/scenes.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

MapObject tile_object(Tile tile, Box box, double rotation = 0) {
    return {.shape = {ShapeKind::tile, box.origin(), box.size(), rotation, {0, 1}}, .tile = tile};
}

ObjectLayer& objects_on(Map& map, std::vector<MapObject> objects) {
    ObjectLayer& layer = *(*map.add_object_layer({}))->objects();
    layer.objects = std::move(objects);
    return layer;
}

TEST(CpuRenderer, DrawsAllEightOrientationsOfAnOblongTileFromItsBottomLeft) {
    const std::array<const char*, 8> expected{"000 123 456", "000 321 654", "000 456 123",
                                              "000 654 321", "140 250 360", "410 520 630",
                                              "360 250 140", "630 520 410"};
    for (int bits = 0; bits < 8; ++bits) {
        Map map = endless_map();
        const Orientation orientation{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
        layer_with(map, {-1, 0}, turned(add_sheet(map, numbered({3, 2})), orientation));
        EXPECT_EQ(reds(map, {-2, -1, 3, 3}), expected[bits]);
    }
}

TEST(CpuRenderer, AHexagonTurnsByHalfACircleWithBothFlags) {
    Map map = endless_map({.kind = GridKind::hexagonal, .cell_size = {4, 2}});
    const Tile tile = add_sheet(map, numbered({4, 2}));
    layer_with(map, {0, 0}, turned(tile, {.transpose = true, .hex_turn = true}));
    EXPECT_EQ(reds(map, {0, 0, 4, 2}), "8765 4321");
}

TEST(CpuRenderer, HalfPixelsRoundUpOnBothSidesOfZero) {
    Map map = endless_map();
    Layer& layer = layer_with(map, {0, 0}, add_sheet(map, numbered({2, 2})));
    for (const auto& [offset, row] :
         {std::pair{0.49, "001200"}, {0.5, "000120"}, {-0.5, "001200"}, {-0.51, "012000"}}) {
        layer.style.offset.x = offset;
        EXPECT_EQ(reds(map, {-2, 0, 6, 1}), row);
    }
}

TEST(CpuRenderer, ATileKeepsItsSizeJustShortOfHalfAPixel) {
    Map map = endless_map();
    const Tile tile = add_sheet(map, numbered({2, 2}));
    Layer& layer = layer_with(map, {0, 0}, tile);
    ASSERT_TRUE(layer.tiles()->set_tile({1, 0}, tile));
    layer.style.offset = {1.4 - 0.9, 1.4 - 0.9};
    EXPECT_EQ(reds(map, {0, 0, 6, 4}), "000000 012120 034340 000000");

    // Wherever rounding tips over, one edge of the tile tips before the other.
    layer.tiles()->clear({1, 0, 1, 1});
    for (int bit = 1; bit < 55; ++bit) {
        layer.style.offset = {0.5 - std::ldexp(1, -bit) - 0x1p-53, 0};
        const std::string row = reds(map, {0, 0, 4, 1});
        EXPECT_TRUE(row == "1200" || row == "0120") << row << " at bit " << bit;
    }
}

TEST(CpuRenderer, TileObjectsAreScaledFlippedAndTurnedAboutTheirPivot) {
    Map map = endless_map();
    const Tile tile = add_sheet(map, numbered({2, 2}));
    MapObject& object = objects_on(map, {tile_object(tile, {0, 0, 4, 2})}).objects[0];
    EXPECT_EQ(reds(map, {0, 0, 4, 2}), "1122 3344");
    object.tile = turned(tile, {.flip_x = true});
    EXPECT_EQ(reds(map, {0, 0, 4, 2}), "2211 4433");
    object.shape.rotation = 90;
    EXPECT_EQ(reds(map, {0, 1, 2, 5}), "00 42 42 31 31");
}

TEST(CpuRenderer, ObjectsFollowTheirLayersOrderAndOnlyVisibleTilesShow) {
    Map map = endless_map();
    const Tile one = add_sheet(map, numbered({3, 1}), {.tile_size = {1, 1}});
    ObjectLayer& layer = objects_on(map, {tile_object(one, {0, 0, 1, 5}),
                                          tile_object(one.with_id(1), {0, 0, 1, 2}),
                                          tile_object(one.with_id(2), {0, 0, 1, 9}),
                                          tile_object(one.with_id(7), {0, 0, 1, 9}),
                                          {.shape = {.size = {9, 9}}}});
    layer.objects[2].visible = false;
    EXPECT_EQ(reds(map, {0, 0, 1, 1}), "1");
    layer.draw_order = ObjectLayer::DrawOrder::index;
    EXPECT_EQ(reds(map, {0, 0, 1, 1}), "2");
    layer.objects[0].opacity = 0.5;
    EXPECT_EQ(((*render_on_cpu(map, {0, 4, 1, 1}))[{0, 0}].a), 127);
}

TEST(CpuRenderer, AnImageLayerIsCroppedScaledAndRepeatedWithinItsLevel) {
    Map map = endless_map();
    Layer& layer = **map.add_image_layer({});
    EXPECT_EQ(reds(map, {0, 0, 1, 1}), "0");
    layer.image()->image = numbered({3, 2});
    layer.style.offset = {1, 0};
    EXPECT_EQ(reds(map, {0, 0, 5, 3}), "01230 04560 00000");
    layer.image()->repeat_x = true;
    EXPECT_EQ(reds(map, {-3, 1, 8, 2}), "64564564 00000000");
    layer.image()->crop = {1, 1, 2, 1};
    layer.image()->scale = {2, 1};
    layer.image()->repeat_y = true;
    EXPECT_EQ(reds(map, {-1, -1, 7, 2}), "6655665 6655665");
    map.frame = {0, 0, 4, 1};
    EXPECT_EQ(reds(map, {-1, -1, 7, 2}), "0000000 0655600");
}

TEST(CpuRenderer, APictureIsTheSameWholeOrPixelByPixel) {
    using enum GridKind;
    for (const GridKind kind : {orthogonal, isometric, staggered, hexagonal, oblique}) {
        SCOPED_TRACE(name_of(kind));
        Map map = endless_map({kind, {5, 3}, {}, kind == hexagonal, false, 2, {2, -1}});
        const Tile tall = add_sheet(map, numbered({4, 11}), {.draw_offset = {-7, 5}});
        const Tile fitted =
            add_sheet(map, numbered({2, 2}), {.draw_offset = {3, -4}, .fit_to_cell = true});
        Layer& layer = **map.add_tile_layer({}, {.chunk_size = {2, 3}});
        layer.style.offset = {0.5, -1.25};
        for (int i = 0; i < 16; ++i) {
            const Orientation turn{(i & 1) != 0, (i & 2) != 0, (i & 4) != 0, (i & 8) != 0};
            ASSERT_TRUE(layer.tiles()->set_tile({i % 4 * 2 - 4, i / 4 - 2},
                                                turned(i % 3 == 0 ? fitted : tall, turn)));
        }
        objects_on(map, {tile_object(tall, {1.3, 2, 9.7, 7}, 33)});

        const Rect view{-30, -22, 56, 44};
        const Image whole = *render_on_cpu(map, view);
        ASSERT_FALSE(whole == Image(view.size()));
        Image pieces(view.size());
        for (Point at; at.y < view.height; ++at.y) {
            for (at.x = 0; at.x < view.width; ++at.x)
                pieces[at] = render_on_cpu(map, Rect::at(view.origin() + at, {1, 1}))->cells()[0];
        }
        EXPECT_TRUE(pieces == whole);
    }
}

TEST(CpuRenderer, DrawsTheFarthestCells) {
    using Limits = std::numeric_limits<std::int32_t>;
    for (const std::int32_t far : {Limits::min(), Limits::max()}) {
        Map map = endless_map();
        layer_with(map, {far, far}, add_sheet(map, numbered({2, 2})));
        EXPECT_EQ(reds(render_on_cpu(build_draw_list(map, {2.0 * far, 2.0 * far, 3, 2}))),
                  "120 340");
    }
}

TEST(CpuRenderer, AbsurdNumbersSpoilNothingElse) {
    Map map = endless_map();
    const Tile tile = add_sheet(map, numbered({2, 2}));
    for (const double absurd : {std::nan(""), HUGE_VAL, 1e300, -1e300, 1e17, 1e-300, 0.0}) {
        objects_on(map,
                   {tile_object(tile, {absurd, 0, 2, 2}), tile_object(tile, {0, 0, absurd, 2}, 7),
                    tile_object(tile, {-absurd, -absurd, 2 * absurd, 2 * absurd}, 45),
                    tile_object(tile, {0, 0, 2, 2}, absurd)});
        layer_with(map, {0, 0}, tile).style.offset = {absurd, absurd};
        *(*map.add_image_layer({}))->image() = {numbered({2, 2}), true, true, {}, {absurd, 1}};
    }
    layer_with(map, {0, 0}, tile);
    EXPECT_EQ(reds(map, {0, 0, 2, 2}), "12 34");
}

TEST(CpuRenderer, AQuadIsCutToItsImage) {
    const ImageSource image = numbered({2, 1});
    const DrawList list{{0, 0, 4, 2}, {{{-1, 0, 4, 2}}}, {{{.image = &image}, {}, 0, 1}}};
    EXPECT_EQ(reds(render_on_cpu(list)), "0120 0000");
}

TEST(CpuRenderer, AnImageThatIsNotLoadedOrAHugeViewIsAnError) {
    Map map = endless_map();
    layer_with(map, {0, 0}, add_sheet(map, {.path = "grass.png", .size = {2, 2}}), {"ground"});
    EXPECT_EQ(reds(map, {0, 0, 2, 2}), R"(the image "grass.png" of layer "ground" is not loaded)");
    EXPECT_TRUE(contains(reds(map, {9, 9, 40'000, 40'000}), "passes the limit"));
}

}  // namespace
}  // namespace tileloom::testing
