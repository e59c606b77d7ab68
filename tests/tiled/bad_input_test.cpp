#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

std::string with_data(const std::string& attributes, const std::string& data) {
    return tmx_around(layer_around(attributes, data));
}

TEST_F(TiledFiles, BadCellsNameTheirPlace) {
    const std::string csv = R"(encoding="csv")";
    const std::string zlib = R"(encoding="base64" compression="zlib")";
    EXPECT_TRUE(contains(
        error_from(with_data(csv, "\r\n1,2,\r\n3,5")),
        R"(map.tmx:5:3: error: cell (1, 1) of layer "ground" has gid 5, which is in no tileset)"));
    EXPECT_TRUE(contains(error_from(with_data(csv, "\r\n1,2,\r\n3,-4")),
                         R"(map.tmx:5:3: error: "-4" is not)"));
    EXPECT_TRUE(contains(
        error_from(with_data(csv, "1,2,3")),
        R"(map.tmx:3:43: error: the data of layer "ground" should have 4 cells for 2x2, but has 3)"));
    EXPECT_TRUE(contains(error_from(with_data(csv, "1,2,3,4,1")), "but has 5"));
    EXPECT_TRUE(contains(error_from(with_data(csv, "")), "but has 0"));
    EXPECT_TRUE(contains(error_from(with_data(R"(encoding="base64")", "AQAAAAAA")), "but has 1"));
    EXPECT_TRUE(contains(error_from(with_data(R"(encoding="base64")", "AQ*A")), "is not base64"));
    EXPECT_TRUE(contains(error_from(with_data(zlib, "eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")),
                         "but has more"));
    EXPECT_TRUE(
        contains(error_from(with_data(zlib, "eJxjZIAAZgaGBhYgDQACyA==")), "damaged or cut short"));
    EXPECT_TRUE(contains(error_from(with_data(R"(encoding="base64" compression="zstd")",
                                              "KLUv/QRYgQAAAQAAAAAAAAADAACABAAAAB6y")),
                         "damaged or cut short"));
    EXPECT_TRUE(contains(error_from(with_data(R"(encoding="base64" compression="lzma")", "")),
                         R"("compression" cannot be "lzma")"));
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<objectgroup><object gid="9"/></objectgroup>)")),
                         "map.tmx:3:27: error: this object has gid 9"));
}

TEST_F(TiledFiles, ASizeThatLiesIsRefusedBeforeItCostsAnything) {
    EXPECT_TRUE(contains(
        error_from(tmx_around(
            R"(<layer width="1000000000" height="1000000000"><data encoding="csv">1</data></layer>)")),
        "limit"));
    EXPECT_TRUE(contains(
        error_from(tmx_around(
            R"(<layer width="16000" height="16000"><data encoding="base64" compression="zlib">eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB</data></layer>)")),
        "but has 1000"));
    EXPECT_TRUE(contains(
        error_from(tmx_around(
            R"(<layer><data encoding="csv"><chunk x="2147483647" y="0" width="2" height="1">1,1</chunk></data></layer>)",
            R"(infinite="1")")),
        R"("width" must be from 0 to 1)"));
    EXPECT_TRUE(
        contains(error_from(tmx_around(R"(<layer width="20000" height="20000"/>)")), "limit"));
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<group offsetx="1e308"/>)")), "within 1e30"));
    std::string deep;
    for (int i = 0; i < 10000; ++i) deep += i < 5000 ? "<group>" : "</group>";
    EXPECT_TRUE(contains(error_from(tmx_around(deep)), "too deep"));
    EXPECT_TRUE(contains(
        error_from("{\"a\":" + std::string(5000, '[') + std::string(5000, ']') + "}"), "deep"));
}

TEST_F(TiledFiles, MissingFilesAreNamedWhereTheyAreUsed) {
    EXPECT_TRUE(contains(error_from(with_data(R"(encoding="csv")", "1,0,0,0"), {}),
                         "map.tmx:2:80: error: sheet.png: cannot read the file"));
    EXPECT_TRUE(contains(
        error_from(tmx_around(
            R"(<tileset firstgid="9" source="gone.tsx"/><objectgroup><object gid="9"/></objectgroup>)")),
        "map.tmx:3:31: error: gone.tsx: cannot read the file"));
    folder.write("bad.tsx", "<tileset\n tilewidth=\"wide\"/>");
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<tileset firstgid="9" source="bad.tsx"/>)")),
                         R"(bad.tsx:2:13: error: "tilewidth" must be a whole number, not "wide")"));
}

TEST_F(TiledFiles, CyclesAreRefused) {
    folder.write("a.tsx", R"(<tileset source="b.tsx"/>)");
    folder.write("b.tsx", R"(<tileset source="./a.tsx"/>)");
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<tileset firstgid="9" source="a.tsx"/>)")),
                         "b.tsx:1:18: error: a.tsx: this tileset refers back to itself"));
    folder.write(
        "c.tsx",
        R"(<tileset><tile id="0"><objectgroup><object template="c.tx"/></objectgroup></tile></tileset>)");
    folder.write("c.tx", R"(<template><tileset source="c.tsx"/><object gid="1"/></template>)");
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<tileset firstgid="9" source="c.tsx"/>)")),
                         "c.tsx: this tileset refers back"));
    folder.write("a.tx", R"(<template><object template="a.tx"/></template>)");
    EXPECT_TRUE(
        contains(error_from(tmx_around(R"(<objectgroup><object template="a.tx"/></objectgroup>)")),
                 "a.tx:1:29: error: a.tx: this template refers back to itself"));
    EXPECT_TRUE(contains(error_from(tmx_around(R"(<tileset firstgid="9" source="map.tmx"/>)")),
                         "is not a Tiled tileset"));
}

TEST_F(TiledFiles, BadJsonNamesItsPlace) {
    const auto with_layer = [](const std::string& data) {
        return R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer",)"
               "\n\"data\": " +
               data + "}]}";
    };
    EXPECT_TRUE(contains(error_from(with_layer("[0, 7]")), "map.tmx:2:13: error: cell (1, 0)"));
    EXPECT_TRUE(contains(error_from(with_layer("[0, -1]")),
                         "map.tmx:2:13: error: this is not a tile's gid"));
    EXPECT_TRUE(
        contains(error_from(with_layer("[0, 1x]")), "map.tmx:2:13: error: this is not valid JSON"));
    EXPECT_TRUE(
        contains(error_from(with_layer("[0 0]")), "map.tmx:2:12: error: this is not valid JSON"));
    EXPECT_TRUE(contains(error_from(with_layer("\"open")),
                         "map.tmx:2:9: error: this text has no closing quote"));
    EXPECT_TRUE(contains(error_from(with_layer("[0, 0]") + " {}"), "not valid JSON"));
    EXPECT_TRUE(contains(error_from(R"({"tiles": []})"), "not a file of Tiled or LDtk"));
}

TEST_F(TiledFiles, AFileCutShortAnywhereIsAnError) {
    const fs::path original = fixture_path("cases/class-versus-type.tmx");
    must_save(must_load(original), folder / "whole.tmj");
    for (const std::string& text : {contents_of(original), contents_of(folder / "whole.tmj")}) {
        for (std::size_t length = 0; length + 1 < text.size(); ++length) {
            const auto read = [&](const fs::path&, std::size_t) -> Result<std::string> {
                return text.substr(0, length);
            };
            const auto map = load_map("cut", {.images = false, .read = read});
            ASSERT_FALSE(map) << length;
            ASSERT_GT(map.error().where.line, 0U) << length;
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
