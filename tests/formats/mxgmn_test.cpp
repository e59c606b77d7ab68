#include <array>

#include "formats/in_memory.hpp"

namespace tileloom::testing {
namespace {

const std::string pipes = R"(<?xml version="1.0"?>
<set>
  <tiles>
    <tile name="bend" symmetry="L" weight="0.5"/>
    <tile name="plain ground"/>
  </tiles>
  <neighbors>
    <neighbor left="bend" right="bend 1"/>
    <neighbor left="bend 0" right="bend 2"/>
    <neighbor left="bend 1" right="bend"/>
    <neighbor left="bend 1" right="bend 3"/>
    <neighbor left="bend 1" right="plain ground"/>
    <neighbor left="plain ground 0" right="plain ground"/>
  </neighbors>
  <subsets><subset name="Bare"><tile name="plain ground"/></subset></subsets>
</set>)";

TEST(Mxgmn, AFewPairsYieldAllTheirTurnsAndMirrors) {
    const TileModel model = model_of(pipes);
    ASSERT_EQ(model.rules.tile_count(), 5U);
    EXPECT_EQ(model.sprites[3].name, "bend 3");
    EXPECT_EQ(model.rules.weight(3), 0.5);
    EXPECT_EQ(model.rules.weight(4), 1);
    EXPECT_FALSE(model.wrap);

    // Bend 0 opens up and right, and each next one is turned anticlockwise.
    const std::array<std::array<int, 4>, 5> open{
        {{1, 1, 0, 0}, {1, 0, 0, 1}, {0, 0, 1, 1}, {0, 1, 1, 0}, {}}};
    for (wfc::TileIndex a = 0; a < 5; ++a) {
        for (const Side side : all_sides) {
            for (wfc::TileIndex b = 0; b < 5; ++b) {
                EXPECT_EQ(model.rules.fits(a, side, b), open[a][side] == open[b][opposite(side)]);
            }
            EXPECT_EQ(open[a][model.sprites[a].orientation.apply(side)], open[a < 4 ? 0 : 4][side]);
        }
    }
}

TEST(Mxgmn, ATileWithNoSymmetryHasEightOrientationsThatFitAsTheirArtDoes) {
    const TileModel model = model_of(
        "<set><tiles><tile name='f' symmetry='F'/></tiles><neighbors><neighbor left='f' right='f "
        "5'/></neighbors></set>");
    ASSERT_EQ(model.rules.tile_count(), 8U);
    for (wfc::TileIndex tile = 0; tile < 8; ++tile) {
        const Orientation both = model.sprites[tile].orientation;
        const auto neighbours = model.rules.neighbours(tile, both.apply(Side::right));
        ASSERT_EQ(neighbours.size(), 1U);
        EXPECT_EQ(model.sprites[neighbours[0]].orientation,
                  model.sprites[5].orientation.then(both));
    }
}

TEST(Mxgmn, UniqueTilesHaveArtOfTheirOwnForEachOrientation) {
    const TileModel model = model_of("<set unique='True'" + pipes.substr(pipes.find("<set>") + 4));
    EXPECT_EQ(model.sprites[3].sheet_id, 3U);
    EXPECT_EQ(model.sprites[3].orientation, Orientation{});
    EXPECT_EQ(model.sprites[4].sheet_id, 4U);
}

TEST(Mxgmn, ASubsetKeepsItsTilesAndTheirPlacesInTheSheet) {
    const TileModel model = model_of(pipes, {.subset = "Bare"});
    ASSERT_EQ(model.sprites.size(), 1U);
    EXPECT_EQ(model.sprites[0].sheet_id, 1U);
    EXPECT_TRUE(contains(error_of(pipes, {.subset = "bare"}), "did you mean \"Bare\"?"));
}

TEST(Mxgmn, ErrorsGiveLineColumnAndCause) {
    const auto with_tile = [](const std::string& tile, const std::string& neighbor = "") {
        return "\xef\xbb\xbf<set><tiles><tile name='é'/>\r\n " + tile + "</tiles><neighbors>\r\n" +
               neighbor + "</neighbors></set>";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {with_tile("<tile/>"), "2:2: error: the tile has no name"},
        {with_tile("<tile name='é'/>"), "2:2: error: there are two tiles named \"é\""},
        {with_tile("<tile name='b' symmetry='Q'/>"), "2:2: error: symmetry cannot be \"Q\""},
        {with_tile("<tile name='b' weight='0,5'/>"), "2:2: error: weight cannot be \"0,5\""},
        {with_tile("<tile name='b' weight='inf'/>"), "2:2: error: weight cannot be \"inf\""},
        {with_tile("", "<neighbor left='é' right='b 1'/>"), "3:1: error: there is no tile \"b\""},
        {with_tile("", "<neighbor left='é 8' right='é'/>"),
         "3:1: error: tile \"é\" has no orientation \"8\""},
        {with_tile("", "<neighbor left='é'/>"), "3:1: error: the neighbor has no right tile"},
        {with_tile("<tile name=b/>"), "2:13: error: the XML is malformed"},
        {"<map/>", "1:1: error: expected a tile set"},
        {"<set/>", "1:1: error: the set has no tiles"},
    };
    for (const auto& [text, expected] : cases)
        EXPECT_TRUE(contains(error_of(text), "set.txt:" + expected));
    for (std::size_t length = 0; length < pipes.size(); ++length)
        EXPECT_FALSE(load(pipes.substr(0, length)));
}

TEST(Mxgmn, MisspelledElementsAndAttributesWarn) {
    const auto file =
        load("<set size='8'><tiles><tile name='a' symetry='L'/></tiles><neighbours/></set>");
    ASSERT_EQ(file->warnings().size(), 2U);
    EXPECT_EQ(file->warnings()[0].hint, "did you mean \"symmetry\"?");
    EXPECT_EQ(file->warnings()[1].hint, "did you mean \"neighbors\"?");
}

}  // namespace
}  // namespace tileloom::testing
