#include "tiled/maps.hpp"

namespace tileloom::testing {
namespace {

TEST_F(TiledFiles, EveryFormatIsWrittenByItsExtensionAndRecognisedByItsContent) {
    const Map map = from_text(
        tmx_around(layer_around(R"(encoding="csv")", "1,2,3,4") +
                   R"(<objectgroup name="things"><object id="1" x="1" y="2"/></objectgroup>)"));
    ASSERT_FALSE(map_formats().empty());
    for (const MapFormatInfo& format : map_formats()) {
        SCOPED_TRACE(format.extension);
        const fs::path path = folder / ("saved" + std::string(format.extension));
        EXPECT_EQ(map_format_of(path), format.format);
        must_save(map, path);
        fs::rename(path, folder / "misnamed.dat");
        const auto file = load_map_file(folder / "misnamed.dat", {.images = false});
        ASSERT_EQ(file.has_value(), !format.editor.empty());
        EXPECT_TRUE(!file || file->format == format.format);
    }
}

TEST_F(TiledFiles, AMapIsToldFromRulesByContentWhereTheNameDoesNotTell) {
    folder.write("map.xml", tmx_around(""));
    ASSERT_TRUE(save_map(from_text(tmx_around("")), folder / "map.json", {MapFormat::tmj}));
    folder.write("rules.json", R"({"tiles": [{"type": "tilewidth", "edges": [1, 1, 1, 1]}]})");
    folder.write("rules.xml",
                 R"(<set><!-- tilewidth="8" --><tiles><tile name="a"/></tiles></set>)");
    folder.write("rules.yaml", "tileloom: 1\n");
    for (const char* name : {"map.xml", "map.json", "missing.tmx"})
        EXPECT_TRUE(is_map_file(folder / name)) << name;
    for (const char* name : {"rules.json", "rules.xml", "rules.yaml", "missing.json"})
        EXPECT_FALSE(is_map_file(folder / name)) << name;
}

TEST(MapFormats, AreListedByWhatTheyHold) {
    EXPECT_EQ(map_extensions({MapContents::tileset, MapContents::project}),
              (std::vector<std::string>{".ldtk", ".tsx", ".tsj"}));
    EXPECT_EQ(map_extensions().size(), map_formats().size());
}

TEST_F(TiledFiles, AnUnknownExtensionIsAnsweredWithEveryKnownOne) {
    const auto saved = save_map(from_text(tmx_around("")), folder / "map.docx");
    ASSERT_FALSE(saved);
    for (const std::string& extension : map_extensions())
        EXPECT_NE(saved.error().hint.find(extension), std::string::npos) << extension;
}

}  // namespace
}  // namespace tileloom::testing
