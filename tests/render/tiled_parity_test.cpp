#include <gtest/gtest.h>

#include <random>
#include <string>

#include "render/pictures.hpp"
#include "render/random_tmx.hpp"
#include "support/files.hpp"
#include "support/rounds.hpp"

namespace tileloom::testing {
namespace {

/// Makes maps of random tiles, and compares them with what the installed Tiled draws.
class TiledParity : public ::testing::Test {
protected:
    void SetUp() override {
        if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
        Image sheet({40, 40});
        for (Color& pixel : sheet.cells()) pixel = {byte(), byte(), byte(), byte()};
        OutputFiles files;
        ASSERT_TRUE(write_png(sheet, *files.open(folder_ / "sheet.png")));
        ASSERT_TRUE(files.commit());
    }

    /// One of the two tiles, with any of those flag bits.
    std::string gid(std::uint32_t flags = 0xe) {
        const std::uint32_t bits = byte();
        return std::to_string((bits & flags) << 28 | (1 + bits / 128));
    }

    std::string layer(const std::string& attributes = "", std::uint32_t flags = 0xe) {
        std::string cells = gid(flags);
        for (int i = 1; i < 20; ++i) cells += "," + gid(flags);
        return "<layer width='5' height='4' " + attributes + "><data encoding='csv'>" + cells +
               "</data></layer>";
    }

    std::string objects(int rotation) {
        std::string text = "<objectgroup>";
        for (int i = 0; i < 12; ++i) {
            text += "<object gid='" + gid(0xc) + "' x='" + std::to_string(byte() / 3.3) + "' y='" +
                    std::to_string(byte() / 3.3) + "' width='29' height='17' rotation='" +
                    std::to_string(rotation) + "'/>";
        }
        return text + "</objectgroup>";
    }

    void expect_same(const std::string& grid, const std::string& layers, double stray_share = 0) {
        SCOPED_TRACE(grid);
        expect_same_map("<map version='1.8' width='5' height='4' " + grid + ">" +
                            "<tileset firstgid='1' name='t' tilewidth='13' tileheight='20'>"
                            "<tileoffset x='-3' y='0'/>"
                            "<image source='sheet.png' width='40' height='40'/></tileset>" +
                            layers + "</map>",
                        stray_share);
    }

    void expect_same_map(const std::string& text, double stray_share = 0) {
        folder_.write("map.tmx", text);
        ASSERT_TRUE(draw_in_tiled(folder_ / "map.tmx", folder_ / "tiled.png"));
        expect_picture(folder_ / "map.tmx", folder_ / "tiled.png", {.stray_share = stray_share});
    }

    const std::string square = "orientation='orthogonal' tilewidth='16' tileheight='16'";

private:
    std::uint8_t byte() { return static_cast<std::uint8_t>(random_()); }

    Scratch folder_;
    std::mt19937 random_{5};
};

TEST_F(TiledParity, OverhangingTilesOnEveryGrid) {
    for (const std::string order : {"right-down", "right-up", "left-down", "left-up"})
        expect_same(square + " renderorder='" + order + "'", layer());
    for (const char* axis : {"staggeraxis='x'", "staggeraxis='y'"}) {
        for (const char* index : {" staggerindex='odd'", " staggerindex='even'"}) {
            const std::string grid = std::string("tilewidth='15' tileheight='11' ") + axis + index;
            expect_same(grid + " orientation='staggered'", layer());
            expect_same(grid + " orientation='hexagonal' hexsidelength='4'", layer("", 0xc));
        }
    }
    expect_same("orientation='isometric' tilewidth='16' tileheight='8'", layer());
    expect_same("orientation='isometric' tilewidth='16' tileheight='7'", layer());
}

TEST_F(TiledParity, FractionalOffsetsTintsAndStackedTranslucency) {
    expect_same(square,
                layer("offsetx='0.5' offsety='-1.5'") + layer("offsetx='-2.3' offsety='.75'"));
    expect_same(square, layer("tintcolor='#ff8040'") + layer("tintcolor='#80ff8040'"));
    expect_same(square, layer("opacity='0.3'") + layer("opacity='0.77'") + layer("opacity='0.02'"));
    expect_same(square,
                "<imagelayer repeatx='1' offsetx='-4.3' offsety='7'>"
                "<image source='sheet.png' width='40' height='40'/></imagelayer>");
}

TEST_F(TiledParity, RandomMapsOnEveryGrid) {
    RandomTmx random(1);
    for (const char* grid : {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}) {
        for (unsigned round = 0; round < rounds(16, 4); ++round) {
            const std::string map = random.map(grid);
            SCOPED_TRACE(map);
            expect_same_map(map);
        }
    }
}

TEST_F(TiledParity, EveryBlendModeWithOpacityAndTint) {
    for (const std::string mode :
         {"add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
          "hard-light", "soft-light", "difference", "exclusion"}) {
        SCOPED_TRACE(mode);
        // Dodge and burn divide, which enlarges a difference of rounding.
        const double stray_share = mode.starts_with("color") ? 0.002 : 0;
        std::string layers = layer();
        layers += layer("opacity='0.6' tintcolor='#c0ff8040' mode='" + mode + "'");
        expect_same(square, layers, stray_share);
    }
}

TEST_F(TiledParity, FramesOfAnotherSizeInEveryFit) {
    for (const std::string fit : {"", "fillmode='preserve-aspect-fit'", "tilerendersize='grid'"}) {
        SCOPED_TRACE(fit);
        expect_same(
            square,
            "<tileset firstgid='50' name='c' " + fit +
                "><tileoffset x='2' y='-3'/>"
                "<tile id='0' width='16' height='8'><image source='sheet.png'/>"
                "<animation><frame tileid='1' duration='9'/></animation></tile>"
                "<tile id='1' x='3' y='5' width='4' height='8'><image "
                "source='sheet.png'/></tile></tileset>"
                "<layer width='2' height='2'><data encoding='csv'>50,0,51,50</data></layer>");
    }
}

TEST_F(TiledParity, ScaledAndTurnedObjects) {
    for (const std::string& grid :
         {square, std::string("orientation='isometric' tilewidth='32' tileheight='16'")}) {
        for (const int rotation : {0, 90, 33}) expect_same(grid, objects(rotation), 0.01);
    }
}

}  // namespace
}  // namespace tileloom::testing
