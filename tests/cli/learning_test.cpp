#include <tileloom/formats/images.hpp>

#include "cli/shell.hpp"

namespace tileloom::testing {
namespace {

using Learning = Shell;

TEST_F(Learning, ARecipeInAnotherFolderFindsItsArt) {
    ASSERT_EQ(sh("mkdir rules out && cp -r " + word(example("dig")) + " 'my art'").status, 0);
    for (const std::string source : {"cave.tmx", "cave.tmx --patterns 2 --symmetry mirror",
                                     "cave.tsx", "tiles.png --tile-size 16"}) {
        const Ended learned = tileloom("learn 'my art'/" + source + " -o rules/a.yaml");
        ASSERT_EQ(learned.status, 0) << learned.err;
        EXPECT_TRUE(generates("rules/a.yaml --size 20 --seed 1 -o out/a.tmx")) << source;
        EXPECT_EQ(tileloom("render out/a.tmx -o out/a.png").status, 0) << source;
    }
}

TEST_F(Learning, ImportWritesTheTilesetItsSheetAndAPreview) {
    const Ended imported = tileloom("import " + word(example("dig/tiles.png")) +
                                    " --tile-size 16 --layout plain --extrude 1 -o a.tsx");
    ASSERT_EQ(imported.status, 0) << imported.err;
    EXPECT_EQ(folder.names().size(), 3U);
    EXPECT_TRUE(contains(contents_of(folder / "a.tsx"), R"(spacing="2" margin="1")"));
}

TEST_F(Learning, ARerollLeavesTheRestOfTheFile) {
    ASSERT_EQ(sh("cp " + word(example("dig")) +
                 "/* . && $T learn cave.tsx -o a.yaml && "
                 "$T convert cave.tmx before.tmx")
                  .status,
              0);
    const Ended filled =
        tileloom("fill cave.tmx --rules a.yaml --reroll 4,4,12x6 --seed 1 -o cave.tmx");
    ASSERT_EQ(filled.status, 0) << filled.err;
    const int lines = std::stoi(sh("diff before.tmx cave.tmx | grep -c '^>'").out);
    EXPECT_GT(lines, 0);
    EXPECT_LE(lines, 6);
}

TEST_F(Learning, APictureOfARerollShowsTheWholeMap) {
    const Ended ended = sh("cp " + word(example("dig")) +
                           "/* . && $T learn cave.tsx -o a.yaml && "
                           "$T fill cave.tmx --rules a.yaml --reroll 4,4,12x6 -o a.tmx -o a.png && "
                           "$T render a.tmx -o b.png && cmp a.png b.png");
    EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
}

TEST_F(Learning, CheckDrawsItsFindings) {
    folder.write("a.yaml", R"(tileloom: 1
tilesets: {colors: {grass: "#00ff00", road: "#804000"}}
steps:
  - wfc: {grass: {edges: g}, road: {edges: [g, east, g, g]}}
    layer: ground)");
    const Ended checked = tileloom("check a.yaml -o findings.png");
    EXPECT_TRUE(contains(checked.out + checked.err, R"(nothing fits to the right of tile "road")"));
    const auto picture = decode_image(contents_of(folder / "findings.png"));
    ASSERT_TRUE(picture);
    EXPECT_GT(std::ranges::count(picture->cells(), Color{0x80, 0x40, 0, 255}), 100);
}

TEST_F(Learning, MisplacedFlagsAreBadUsage) {
    for (const std::string arguments :
         {"learn a.png -o a.yaml", "learn a.tmx b.png -o a.yaml", "learn a.tmx --ground -o a.yaml",
          "learn a.tmx --tile-size 8 -o a.yaml", "learn a.tmx -o a.json", "import a.png -o a.tsx",
          "fill a.tmx -o b.tmx"})
        EXPECT_EQ(tileloom(arguments).status, 2) << arguments;
}

}  // namespace
}  // namespace tileloom::testing
