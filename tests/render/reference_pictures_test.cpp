#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "render/pictures.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

const fs::path corpus_folder = fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus";
const fs::path cases_folder = fs::path(TILELOOM_SOURCE_DIR) / "tests/fixtures/cases";

TEST(ReferencePictures, EveryMapOfTheCorpusMatchesTiledsPicture) {
    SKIP_WITHOUT(corpus_folder);
    if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
    const Scratch folder;
    std::istringstream manifest(contents_of(corpus_folder / "manifest.tsv"));
    int compared = 0;
    for (std::string line; std::getline(manifest, line);) {
        std::string map;
        std::istringstream(line) >> map;
        if (!map.starts_with("tiled/")) continue;
        // The corpus has the pictures of an old Tiled, so today's draws them again.
        const fs::path expected = folder / "tiled.png";
        ASSERT_TRUE(draw_in_tiled(corpus_folder / map, expected, "--hide-object-layers")) << map;
        // A few pixels on the edges of its turned hexagons fall the other way.
        const bool turned = map.ends_with("test_hexagonal_tile_60x60x30.tmx");
        expect_picture(corpus_folder / map, expected,
                       {.objects = false, .stray_share = turned ? 1e-5 : 0});
        ++compared;
    }
    EXPECT_GE(compared, 70);
}

class CasePicture : public ::testing::TestWithParam<std::string> {};

TEST_P(CasePicture, MatchesTileds) {
    const fs::path map = cases_folder / GetParam();
    expect_picture(map, fs::path(map).replace_extension(".expected.png"));
}

INSTANTIATE_TEST_SUITE_P(Tiled, CasePicture,
                         ::testing::Values("backslash-paths.tmx", "class-versus-type.tmx",
                                           "collection-sparse-ids.tmx", "collision-seams.tmx",
                                           "colour-key.tmx", "crlf-bom.tmx",
                                           "group-offset-opacity.tmx", "hex-rotation-flags.tmx",
                                           "infinite-negative-chunks.tmx",
                                           "margin-spacing-leftover.tmx", "object-alignment.tmx",
                                           "object-gid-flips.tmx", "wang-legacy-ids.tmx",
                                           "zstd-layer.tmx"));
INSTANTIATE_TEST_SUITE_P(TodaysTiled, CasePicture,
                         ::testing::Values("add-with-opacity.tmx", "animation-in-properties.tmx",
                                           "canvas-image-layer.tmx", "hex-odd-side.tmx",
                                           "isometric-odd-cells.tmx"));
INSTANTIATE_TEST_SUITE_P(ImageFormats, CasePicture,
                         ::testing::Values("aseprite-blend-mode.tmx", "image-bmp-rle.tmx",
                                           "image-webp.tmx"));
INSTANTIATE_TEST_SUITE_P(Ldtk, CasePicture,
                         ::testing::Values("ldtk-null-tileset.ldtk", "ldtk-stacked-tiles.ldtk"));

}  // namespace
}  // namespace tileloom::testing
