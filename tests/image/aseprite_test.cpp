#include <gtest/gtest.h>
#include <zlib.h>

#include <vector>

#include <tileloom/formats/images.hpp>

#include "support/files.hpp"

namespace tileloom::testing {
namespace {

using namespace std::string_literals;

std::string le(std::int64_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(i < 8 ? value >> 8 * i : 0);
    return text;
}

std::string zipped(const std::string& bytes) {
    std::string out(bytes.size() + 64, '\0');
    uLongf size = out.size();
    compress(reinterpret_cast<Bytef*>(out.data()), &size,
             reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return out.substr(0, size);
}

std::string ase_chunk(int type, const std::string& data) {
    return le(std::ssize(data) + 6, 4) + le(type, 2) + data;
}

struct AseLayer {
    int flags = 1;
    int kind = 0;
    int level = 0;
    int opacity = 255;
    int blend = 0;
};

std::string ase_layer(AseLayer layer = {}) {
    return ase_chunk(0x2004, le(layer.flags, 2) + le(layer.kind, 2) + le(layer.level, 2) +
                                 le(0, 4) + le(layer.blend, 2) + le(layer.opacity, 4) + le(1, 2) +
                                 "L" + le(0, 4));
}

struct AseCel {
    int layer = 0;
    Rect place{0, 0, 1, 1};
    int kind = 2;
    int z_shift = 0;
};

std::string ase_cel(AseCel cel, const std::string& data) {
    return ase_chunk(0x2005, le(cel.layer, 2) + le(cel.place.x, 2) + le(cel.place.y, 2) + "\xff" +
                                 le(cel.kind, 2) + le(cel.z_shift, 2) + le(0, 5) +
                                 le(cel.place.width, 2) + le(cel.place.height, 2) +
                                 (cel.kind == 2 ? zipped(data) : data));
}

std::string ase_file(Size size, int depth, const std::vector<std::string>& chunks, int flags = 1) {
    std::string body;
    for (const std::string& chunk : chunks) body += chunk;
    const std::string frame =
        le(std::ssize(body) + 16, 4) + le(0xf1fa, 2) + le(std::ssize(chunks), 2) + le(0, 8) + body;
    return le(std::ssize(frame) + 128, 4) + le(0xa5e0, 2) + le(1, 2) + le(size.width, 2) +
           le(size.height, 2) + le(depth, 2) + le(flags, 114) + frame;
}

std::vector<Color> pixels_of(const std::string& file) {
    const auto image = decode_image(file);
    if (image) return {image->cells().begin(), image->cells().end()};
    ADD_FAILURE() << image.error().message;
    return {};
}

const std::string red_pixel = "\xff\0\0\xff"s;
const std::string blue_pixel = "\0\0\xff\xff"s;

std::string layered_file() {
    return ase_file({3, 1}, 32,
                    {ase_layer(), ase_layer({.opacity = 51}), ase_layer({.flags = 0, .kind = 1}),
                     ase_layer({.level = 1}), ase_layer({.flags = 65}),
                     ase_cel({1, {1, 0, 2, 1}}, blue_pixel + blue_pixel),
                     ase_cel({0, {-1, 0, 3, 1}, 0}, blue_pixel + red_pixel + red_pixel),
                     ase_cel({3}, blue_pixel), ase_cel({4}, blue_pixel)});
}

TEST(Aseprite, FlattensVisibleLayersAndSkipsHiddenGroupsAndReferences) {
    EXPECT_EQ(pixels_of(layered_file()),
              (std::vector<Color>{{255, 0, 0, 255}, {204, 0, 51, 255}, {0, 0, 255, 51}}));
    EXPECT_EQ(*measure_image(layered_file()), (Size{3, 1}));
}

TEST(Aseprite, EachBlendModeFollowsItsFormulaAndIsNormalOverNothing) {
    // 0.2, 0.8 and 0.4 under 0.6, 0.4 and 1, worked out from the definitions, in the file's order.
    const std::vector<Color> expected{
        {153, 102, 255}, {31, 82, 102},   {173, 224, 255}, {61, 194, 204}, {51, 102, 102},
        {153, 204, 255}, {128, 255, 255}, {0, 128, 102},   {92, 163, 255}, {64, 196, 161},
        {102, 102, 153}, {143, 143, 153}, {164, 118, 255}, {51, 204, 102}, {164, 118, 255},
        {38, 191, 89},   {204, 255, 255}, {0, 102, 0},     {85, 255, 102}};
    const std::string above = "\x99\x66\xff\xff";
    for (int mode = 0; mode < std::ssize(expected); ++mode) {
        SCOPED_TRACE(mode);
        const auto pixels = pixels_of(
            ase_file({2, 1}, 32,
                     {ase_layer(), ase_layer({.blend = mode}), ase_cel({}, "\x33\xcc\x66\xff"),
                      ase_cel({1, {0, 0, 2, 1}}, above + above)}));
        ASSERT_EQ(pixels.size(), 2U);
        EXPECT_NEAR(pixels[0].r, expected[mode].r, 1);
        EXPECT_NEAR(pixels[0].g, expected[mode].g, 1);
        EXPECT_NEAR(pixels[0].b, expected[mode].b, 1);
        EXPECT_EQ(pixels[1], (Color{153, 102, 255, 255}));
    }
    EXPECT_TRUE(
        contains(decode_image(ase_file({1, 1}, 32, {ase_layer({.blend = 19})})).error().message,
                 "blend mode 19"));
}

TEST(Aseprite, AGroupIsFlattenedByItselfIfTheHeaderSaysSo) {
    constexpr int addition = 16;
    // Red, under a group in which blue lies over green.
    const auto flattened = [&](AseLayer group, int inner_blend, int flags) {
        group.kind = 1;
        return pixels_of(
                   ase_file({1, 1}, 32,
                            {ase_layer(), ase_layer(group), ase_layer({.level = 1}),
                             ase_layer({.level = 1, .blend = inner_blend}), ase_cel({}, red_pixel),
                             ase_cel({2}, "\0\xff\0\x33"s), ase_cel({3}, blue_pixel)},
                            flags))
            .at(0);
    };
    EXPECT_EQ(flattened({.opacity = 51}, 0, 3), (Color{204, 0, 51, 255}));
    EXPECT_EQ(flattened({.blend = addition}, 0, 3), (Color{255, 0, 255, 255}));
    EXPECT_EQ(flattened({}, addition, 3).r, 0);
    EXPECT_EQ(flattened({.opacity = 51}, addition, 1), (Color{204, 51, 255, 255}));
}

TEST(Aseprite, GroupsMayNestAsDeepAsTheFormatAllows) {
    std::vector<std::string> chunks;
    chunks.reserve(60'002);
    for (int level = 0; level < 60'000; ++level)
        chunks.push_back(ase_layer({.kind = 1, .level = level, .blend = 1}));
    chunks.push_back(ase_layer({.level = 60'000}));
    chunks.push_back(ase_cel({60'000}, red_pixel));
    EXPECT_EQ(pixels_of(ase_file({1, 1}, 32, chunks, 3)), (std::vector<Color>{{255, 0, 0, 255}}));
}

TEST(Aseprite, ACelCanBeLiftedOverTheNextLayer) {
    const std::string file = ase_file(
        {1, 1}, 32,
        {ase_layer(), ase_layer(), ase_cel({.z_shift = 1}, red_pixel), ase_cel({1}, blue_pixel)});
    EXPECT_EQ(pixels_of(file), (std::vector<Color>{{255, 0, 0, 255}}));
}

TEST(Aseprite, ReadsGreyAndBothKindsOfPalette) {
    EXPECT_EQ(pixels_of(ase_file({1, 1}, 16, {ase_layer(), ase_cel({}, "\x09\x80")})),
              (std::vector<Color>{{9, 9, 9, 128}}));

    const std::string cel = ase_cel({0, {0, 0, 2, 1}}, "\0\1"s);
    const std::string palette = ase_chunk(0x2019, le(2, 8) + le(1, 12) + le(1, 2) + red_pixel +
                                                      le(2, 2) + "ab" + le(0, 2) + blue_pixel);
    EXPECT_EQ(pixels_of(ase_file({2, 1}, 8, {palette, ase_layer(), cel})),
              (std::vector<Color>{{}, {0, 0, 255, 255}}));
    // A background layer has no transparent index.
    const std::string old_palette = ase_chunk(4, le(1, 2) + "\0\2\1\2\3\4\5\6"s);
    EXPECT_EQ(pixels_of(ase_file({2, 1}, 8, {old_palette, ase_layer({.flags = 9}), cel})),
              (std::vector<Color>{{1, 2, 3, 255}, {4, 5, 6, 255}}));
}

TEST(Aseprite, DrawsATileMapWithItsFlips) {
    const std::string sheet = zipped(le(0, 8) + red_pixel + blue_pixel);
    const std::string tileset =
        ase_chunk(0x2023, le(0, 4) + le(2, 4) + le(2, 4) + le(2, 2) + le(1, 2) + le(0, 18) +
                              le(std::ssize(sheet), 4) + sheet);
    const std::string cells = le(32, 2) + le(0xff, 4) + le(0x100, 4) + le(0x200, 4) +
                              le(0x400, 14) + zipped(le(1, 4) + le(0x101, 4));
    const Color red{255, 0, 0, 255};
    const Color blue{0, 0, 255, 255};
    EXPECT_EQ(
        pixels_of(ase_file(
            {4, 1}, 32, {tileset, ase_layer({.kind = 2}), ase_cel({0, {0, 0, 2, 1}, 3}, cells)})),
        (std::vector{red, blue, blue, red}));
}

TEST(Aseprite, ARealSheetIsOpaqueJustWhereLdtkFoundItSo) {
    const fs::path folder = fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus/ldtk";
    SKIP_WITHOUT(folder);
    const auto sheet =
        decode_image(contents_of(folder / "atlas/NuclearBlaze_by_deepnight.aseprite"));
    ASSERT_TRUE(sheet);
    ASSERT_EQ(sheet->size(), (Size{576, 544}));
    std::string opaque(36 * 34, '1');
    for (Point at; at.y < 544; ++at.y) {
        for (at.x = 0; at.x < 576; ++at.x) {
            if ((*sheet)[at].a != 255) opaque[at.y / 16 * 36 + at.x / 16] = '0';
        }
    }
    const std::string project = contents_of(folder / "WorldMap_Free_layout.ldtk");
    EXPECT_NE(project.find(R"("opaqueTiles": ")" + opaque + '"'), std::string::npos);
}

TEST(Aseprite, AFileCutAtAnyLengthIsAnErrorEvenIfItsHeaderAgrees) {
    const std::string file = layered_file();
    for (std::int64_t length = 4; length < std::ssize(file); ++length) {
        EXPECT_FALSE(decode_image(file.substr(0, length))) << length;
        EXPECT_FALSE(decode_image(le(length, 4) + file.substr(4, length - 4))) << length;
    }
}

TEST(Aseprite, FalseSizesAreErrors) {
    const auto complaint = [](Size size, AseCel cel, const std::string& pixels) {
        return decode_image(ase_file(size, 32, {ase_layer(), ase_cel(cel, pixels)}))
            .error()
            .message;
    };
    EXPECT_TRUE(contains(complaint({65'535, 65'535}, {}, red_pixel), "the limit is"));
    EXPECT_TRUE(contains(complaint({1, 1}, {0, {0, 0, 9000, 9000}}, red_pixel), "claims more"));
    EXPECT_TRUE(contains(complaint({1, 1}, {0, {0, 0, 2, 1}, 0}, red_pixel), "claims more"));
    EXPECT_TRUE(contains(complaint({1, 1}, {}, red_pixel + red_pixel), "damaged"));
    EXPECT_TRUE(contains(complaint({1, 1}, {.layer = 1}, red_pixel), "damaged"));
}

}  // namespace
}  // namespace tileloom::testing
