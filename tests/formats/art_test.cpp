#include <tileloom/formats/generate_map.hpp>
#include <tileloom/formats/images.hpp>

#include "formats/in_memory.hpp"

namespace tileloom::testing {
namespace {

constexpr Color red{255, 0, 0, 255};
constexpr Color glass{1, 2, 3, 4};
const std::string two_tiles =
    "<set><tiles><tile name='a' symmetry='I'/>\n<tile name='b'/></tiles></set>";

std::string png_of(const Image& image) {
    std::string bytes;
    EXPECT_TRUE(write_png(image, [&](std::string_view more) -> Status {
        bytes += more;
        return {};
    }));
    return bytes;
}

Color pixel_of(const Art& art, std::uint32_t id, Point pixel) {
    return (
        *art.tileset->settings().sheet->pixels)[art.tileset->picture(id).source.origin() + pixel];
}

std::string art_error(const std::string& rules, const MemoryFiles& files,
                      const ArtOptions& options = {}) {
    const auto art = load(rules, {}, files)->load_art(options);
    return art ? "no error" : to_string(art.error());
}

TEST(Images, APngOfManyStripsReadsBackExactlyAndNotWhenCutShort) {
    Image image({1500, 1500}, red);
    for (int i = 0; i < 1500; ++i) image[{i, i}] = glass;
    EXPECT_EQ(*decode_image(png_of(image)), image);

    const std::string small = png_of(Image({3, 3}, red));
    // The last data chunk only ends the stream. Before its name lie its length and a checksum.
    const std::size_t pixels_end = small.rfind("IDAT") - 8;
    for (std::size_t length = 0; length < pixels_end; ++length)
        EXPECT_FALSE(decode_image(small.substr(0, length)));
}

TEST(Images, OtherFormatsAreReadAndHugeClaimsRefused) {
    using namespace std::string_literals;
    const std::string tga = "\0\0\2\0\0\0\0\0\0\0\0\0"s;
    EXPECT_EQ(*decode_image(tga + "\1\0\1\0\x18\0\0\0\xff"s), Image({1, 1}, red));
    EXPECT_TRUE(
        contains(decode_image(tga + "\xff\xff\xff\xff\x18\0"s).error().message, "the limit is"));
}

TEST(Art, LooseImagesBecomeAnAtlasFromEitherFolder) {
    for (const std::string folder : {"set/", ""}) {
        const MemoryFiles files{{folder + "a.png", png_of(Image({3, 3}, red))},
                                {folder + "b.png", png_of(Image({3, 3}, glass))}};
        const Art art = *load(two_tiles, {}, files)->load_art();
        EXPECT_EQ(art.origin, Art::Origin::atlas);
        EXPECT_EQ(pixel_of(art, 0, {2, 2}), red);
        EXPECT_EQ(pixel_of(art, 1, {0, 0}), glass);
    }
}

TEST(Art, FaultsPointAtTheTileOrTheFile) {
    const std::string square = png_of(Image({4, 4}, red));
    EXPECT_TRUE(contains(art_error(two_tiles, {{"set/a.png", square}}),
                         "set.txt:2:1: error: \"set/b.png\""));
    EXPECT_TRUE(contains(
        art_error(two_tiles, {{"set/a.png", square}, {"set/b.png", png_of(Image({2, 2}))}}),
        "\"b.png\" is 2x2, but \"a.png\" is 4x4"));
    const MemoryFiles sheet{{"sheet.png", square}, {"text.png", "hello"}};
    EXPECT_TRUE(contains(art_error(two_tiles, sheet, {"sheet.png", Size{4, 4}}),
                         "holds only 1 tiles of 4x4"));
    EXPECT_TRUE(contains(art_error(two_tiles, sheet, {"sheet.png", Size{2, 4}}), "are not square"));
    EXPECT_TRUE(contains(art_error(two_tiles, sheet, {"sheet.png"}), "--tile-size"));
    EXPECT_TRUE(contains(art_error(two_tiles, sheet, {"text.png", Size{2, 2}}),
                         "text.png: error: cannot read the image"));
}

TEST(Art, ADefinitionNamesItsSheetWithEitherSlash) {
    const auto file =
        load(R"({ tileset: { image: 'art\\sheet.png', tileSize: 2, margin: 1, spacing: 3 },
                                tiles: [{ edges: ['', '', '', ''], type: 'wall' }] })",
             {}, {{"art/sheet.png", png_of(Image({9, 4}, red))}});
    const Art art = *file->load_art();
    EXPECT_EQ(art.origin, Art::Origin::sheet);
    EXPECT_EQ(art.tileset->picture(1).source, (Rect{6, 1, 2, 2}));
    EXPECT_EQ(art.tileset->settings().tiles.at(0).class_name, "wall");
}

TEST(Art, PlaceholdersMatchAlongEdgesThatFitAndFillPastTheEndIsClear) {
    const Art art =
        *load(R"({ options: { collapseType: 'layers' }, layers: [{}, { fillTile: 3 }], tiles: [
        { edges: ['A', 'AB', 'B', 'BA'] }, { edges: ['A', 'AB', 'B', 'BA'] }] })")
             ->load_art();
    EXPECT_EQ(art.origin, Art::Origin::placeholder);
    for (int y = 0; y < 16; ++y) EXPECT_EQ(pixel_of(art, 0, {15, y}), pixel_of(art, 1, {0, y}));
    EXPECT_NE(pixel_of(art, 0, {15, 2}), pixel_of(art, 0, {15, 13}));
    EXPECT_NE(pixel_of(art, 0, {6, 7}), pixel_of(art, 1, {6, 7}))
        << "the numbers tell like tiles apart";
    EXPECT_EQ(pixel_of(art, 3, {8, 8}).a, 0);
}

TEST(Art, OneCallTurnsRulesIntoAMap) {
    const auto map = generate_map(example("crypt/rules.js"), {.size = Size{20, 10}});
    ASSERT_TRUE(map);
    EXPECT_EQ(map->layers().size(), 2U);
    EXPECT_FALSE(map->layers().front().tiles()->tile_at({19, 9}).empty());
    EXPECT_TRUE(map->tilesets()[0]->settings().sheet->pixels);
}

}  // namespace
}  // namespace tileloom::testing
