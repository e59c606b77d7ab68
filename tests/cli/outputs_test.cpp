#include <algorithm>

#include <nlohmann/json.hpp>

#include <tileloom/formats/images.hpp>

#include "cli/shell.hpp"
#include "support/checks.hpp"
#include "support/tiled_programs.hpp"

namespace tileloom::testing {
namespace {

using nlohmann::json;

/// Opaque pixels must be equal. Others may differ by one, because Tiled divides them by their
/// alpha with the processor's approximate reciprocal.
int count_differences(const Image& a, const Image& b) {
    if (a.size() != b.size()) return -1;
    int count = 0;
    for (std::size_t i = 0; i < a.cells().size(); ++i) {
        const Color p = a.cells()[i];
        const Color q = b.cells()[i];
        const int most = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
        if (p.a != q.a || most > (p.a == 255 ? 0 : 1)) ++count;
    }
    return count;
}

class Outputs : public Shell {
protected:
    json json_of(const std::string& name) const { return json::parse(contents_of(folder / name)); }
    Image image_of(const std::string& name) const {
        return *decode_image(contents_of(folder / name));
    }

    void expect_tiled_draws_the_same(const std::string& arguments) const {
        SCOPED_TRACE(arguments);
        if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
        ASSERT_EQ(sh("mkdir -p one two/deeper").status, 0);
        ASSERT_TRUE(generates(
            arguments + " --seed 3 --size 21x14 -o map.png -o one/map.tmx -o two/deeper/map.tmj"));
        for (const std::string map : {"one/map.tmx", "two/deeper/map.tmj"}) {
            const Ended drawn = sh(tmxrasterizer_command() + map + " tiled.png");
            ASSERT_EQ(drawn.status, 0) << drawn.err;
            EXPECT_EQ(count_differences(image_of("tiled.png"), image_of("map.png")), 0) << map;
        }
    }
};

Cells cells_of(const json& rows) {
    Cells cells({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    for (int y = 0; y < cells.size().height; ++y)
        std::ranges::copy(rows[y].get<std::vector<std::uint16_t>>(), cells.row(y).begin());
    return cells;
}

TEST_F(Outputs, TiledDrawsTheExamplesAsThePngShowsThem) {
    for (const char* name : {"coast/rules.js", "crypt/rules.js", "pipes/pipes.xml"}) {
        expect_tiled_draws_the_same(word(example(name)));
    }
    expect_tiled_draws_the_same(word(example("crypt/rules.js")) + " --rooms keep --floor floor");
}

TEST_F(Outputs, TiledDrawsEveryOrientationAndTranslucentLayersTheSame) {
    Image sheet({32, 16});
    std::mt19937 random(1);
    for (Color& pixel : sheet.cells())
        pixel = std::bit_cast<Color>(static_cast<std::uint32_t>(random()));
    for (Color& pixel : sheet.cells().first(sheet.cells().size() / 4)) pixel.a = 255;
    OutputFiles files;
    ASSERT_TRUE(write_png(sheet, *files.open(folder / "sheet.png")));
    ASSERT_TRUE(files.commit());
    folder.write(
        "rules.js",
        R"({ options: { collapseType: 'layers' }, layers: [{ fillTile: 0 }, { fillTile: 9 }], tiles: [
        { edges: ['a', 'a', 'a', 'a'], symmetry: 'all' }, { edges: ['a', 'a', 'a', 'a'], symmetry: 'all', layer: 1 }] })");
    expect_tiled_draws_the_same("rules.js");
    expect_tiled_draws_the_same("rules.js --tileset sheet.png --tile-size 16");
}

TEST_F(Outputs, TiledDrawsTheCorpusTheSame) {
    SKIP_WITHOUT(corpus(""));
    for (const char* name : {"Knots.xml", "Circuit.xml", "Castle.xml", "Summer.xml", "Rooms.xml"}) {
        expect_tiled_draws_the_same(word(corpus(name)));
    }
}

TEST_F(Outputs, TiledDrawsBlazinsExamplesWithTheirSheetsTheSame) {
    SKIP_WITHOUT(blazin_package(""));
    for (const std::string name : {"simple", "angled"}) {
        expect_tiled_draws_the_same(word(blazin_package("examples/" + name + "Definition.js")) +
                                    " --tile-size 24 --tileset " +
                                    word(blazin_package("images/" + name + "tiles.png")));
    }
}

TEST_F(Outputs, TheGridObeysTheSocketsAsWrittenAndMatchesTheCsv) {
    const json tiles = json::parse(R"([
        {"edges": ["é", "é", "é", "é"]}, {"edges": ["水", "水", "水", "水"]},
        {"edges": ["é", "é水", "水", "水é"]}, {"edges": ["水", "水é", "é", "é水"]}])");
    folder.write("rules.json", json{{"tiles", tiles}}.dump());
    ASSERT_TRUE(generates("rules.json --size 9x30 --seed 7 -o map.json -o MAP.CSV"));
    const json map = json_of("map.json");
    EXPECT_EQ(map["version"], 1);
    EXPECT_EQ(map["seed"], 7);
    EXPECT_EQ(map["generator_version"], 1);
    EXPECT_EQ(map["width"], 9);
    EXPECT_EQ(map["height"], 30);
    EXPECT_EQ(map["tiles"].size(), 4U);
    EXPECT_FALSE(map.contains("walkable"));

    const Cells cells = cells_of(map["layers"][0]["rows"]);
    EXPECT_GT(std::ranges::count(cells.cells(), 2), 0);
    EXPECT_EQ(count_forbidden_pairs(
                  cells, true, std::equal_to{},
                  [&](int a, int b) { return tiles[a]["edges"][2] == tiles[b]["edges"][0]; }),
              0);
    std::string csv;
    for (const json& row : map["layers"][0]["rows"])
        csv += row.dump().substr(1, row.dump().size() - 2) + "\n";
    EXPECT_EQ(contents_of(folder / "MAP.CSV"), csv);
}

TEST_F(Outputs, KeptRoomsAreListedAndEachLayerGetsItsCsv) {
    ASSERT_TRUE(generates(word(example("crypt/rules.js")) +
                          " --size 150 --seed 1 --rooms keep -o a.json -o a.tmj -o a.csv"));
    EXPECT_EQ(folder.names(),
              (std::set<std::string>{"a.json", "a.tmj", "a.layer0.csv", "a.layer1.csv"}));
    const json map = json_of("a.json");
    const Cells walkable = cells_of(map["walkable"]);
    const auto rooms = flood_rooms(walkable, true, [](int cell) { return cell == 1; });
    ASSERT_GT(rooms.size(), 1U);
    ASSERT_EQ(map["entities"].size(), rooms.size() - 1);
    for (const json& room : map["entities"]) {
        EXPECT_EQ(room["class"], "room");
        EXPECT_EQ((walkable[{room["x"].get<int>(), room["y"].get<int>()}]), 1);
    }
    EXPECT_EQ(json_of("a.tmj")["layers"][2]["objects"].size(), rooms.size() - 1);
}

TEST_F(Outputs, TheTmjIsWhatPhaserLoadsAndThePngRecordsTheSeed) {
    ASSERT_TRUE(
        generates(word(example("pipes/pipes.xml")) + " --seed 12345 -o map.tmj -o map.png"));
    const json map = json_of("map.tmj");
    EXPECT_EQ(map["layers"][0]["data"].size(), 32U * 32);
    EXPECT_FALSE(map["tilesets"][0].contains("source"));
    EXPECT_EQ(map["tilesets"][0]["image"], "map.tiles.png");
    EXPECT_EQ(map["tilesets"][0]["imagewidth"], image_of("map.tiles.png").size().width);
    EXPECT_TRUE(
        contains(map["properties"].dump(), R"({"name":"seed","type":"string","value":"12345"})"));
    EXPECT_TRUE(
        contains(contents_of(folder / "map.png"), std::string("tEXtseed") + '\0' + "12345"));
}

TEST_F(Outputs, NamesStayTextInEveryFormat) {
    const std::string name = "<a href=\"x\"> & 'é' \\ {0}\n草";
    folder.write(
        "a&b.json",
        json{{"tiles", {{{"edges", {"a", "a", "a", "a"}}, {"name", name}, {"type", name}}}}}
            .dump());
    ASSERT_TRUE(generates("'a&b.json' -o map.json -o map.tmj -o '<m&p>.tmx'"));
    EXPECT_EQ(json_of("map.json")["tiles"][0], name);
    EXPECT_EQ(json_of("map.tmj")["tilesets"][0]["tiles"][0]["type"], name);
    EXPECT_TRUE(contains(contents_of(folder / "<m&p>.tmx"),
                         R"(type="&lt;a href=&quot;x&quot;&gt; &amp; 'é' \ {0}&#10;草")"));
}

}  // namespace
}  // namespace tileloom::testing
