#include "tiled_files.hpp"

namespace tileloom::testing::automapping {
namespace {

/// Draws `gid` on "Out" wherever "A" has gid 1.
std::string rule_drawing(std::uint32_t gid, const Options& options = {},
                         const std::string& more_layers = {}) {
    return map_xml({1, 1},
                   layer_xml("input_A", {{1}}) + layer_xml("output_Out", {{gid}}) + more_layers,
                   options);
}

std::string one_cell_map() {
    return map_xml({1, 1}, layer_xml("A", {{1}}));
}

std::string refusal_of(const fs::path& path) {
    const auto rules = load_dress_rules(path);
    return rules ? "it loads" : to_string(rules.error());
}

std::string refusal_of_map(const std::string& rule_map) {
    const Scratch scratch;
    scratch.write("walls.tmx", rule_map);
    return refusal_of(scratch / "walls.tmx");
}

TEST(AutomappingLists, HaveCommentsIncludesAndFiltersAsPeopleSaveThem) {
    const Scratch scratch;
    for (const std::uint32_t gid : {2, 3, 4, 5})
        scratch.write("sub/r" + std::to_string(gid) + ".tmx", rule_drawing(gid));
    scratch.write("rules.txt",
                  "\xEF\xBB\xBF[*]\r\n# one\r\n  // two\r\n\r\n.\\sub\\r2.tmx \t\r\n[Town*]\r\n"
                  "sub/more.TXT\r\n[*_[0-3]?.tmx]\r\nsub/r5.tmx");
    scratch.write("sub/more.TXT", "r3.tmx\n[cave.tmx]\nr4.tmx\n");
    scratch.write("town.tmx", one_cell_map());
    const DressRules rules = rules_at(scratch / "rules.txt");
    ASSERT_EQ(rules.rules().size(), 4u);
    EXPECT_EQ(rules.rules()[1].name, "r3.tmx at (0, 0)");
    EXPECT_TRUE(rules.rules()[1].where.file.ends_with("sub/r3.tmx"));

    const auto matches_for = [&](const std::string& name) {
        Map map = map_at(scratch / "town.tmx");
        return dress(map, rules, {.map_name = name})->matches;
    };
    using Counts = std::vector<std::uint64_t>;
    EXPECT_EQ(matches_for(""), (Counts{1, 1, 0, 0}));
    EXPECT_EQ(matches_for("cave.tmx"), (Counts{1, 0, 1, 0}));
    EXPECT_EQ(matches_for("a_b_2é.tmx"), (Counts{1, 0, 0, 1}));
    EXPECT_EQ(matches_for("a_47.tmx"), (Counts{1, 0, 0, 0}));
}

TEST(AutomappingFaults, InAListNameItsLine) {
    const Scratch scratch;
    scratch.write("rules.txt", "# walls\nwall.tmx\n");
    EXPECT_TRUE(contains(refusal_of(scratch / "rules.txt"), "rules.txt:2:1: error: \"wall.tmx\""));
    scratch.write("rules.txt", "a/b.txt\n");
    scratch.write("a/b.txt", "\n\n../rules.txt\n");
    EXPECT_TRUE(contains(refusal_of(scratch / "rules.txt"),
                         "b.txt:3:1: error: \"../rules.txt\" includes itself"));
    scratch.write("rules.txt", "# nothing yet\n");
    EXPECT_TRUE(contains(refusal_of(scratch / "rules.txt"), "lists no rule map"));
}

TEST(AutomappingFaults, InARuleMapNameItsLayerOrObject) {
    const auto with_options = [](const Options& options) {
        return rule_drawing(2, {},
                            objects_xml("rule_options", object_xml(7, {0, 0, 16, 16}, options)));
    };
    const std::string misspelt = refusal_of_map(rule_drawing(2, {{"MatchInOder", "true"}}));
    EXPECT_TRUE(contains(misspelt, "walls.tmx: error: the map has the unknown option"));
    EXPECT_TRUE(contains(misspelt, "did you mean \"MatchInOrder\"?"));
    EXPECT_TRUE(contains(refusal_of_map(rule_drawing(2, {{"Shuffle", "true"}})),
                         "the map has the unknown option \"Shuffle\""));
    EXPECT_TRUE(contains(refusal_of_map(with_options({{"Chance", "0.5"}})),
                         "object 7 of layer \"rule_options\" has the unknown option \"Chance\""));
    EXPECT_TRUE(contains(refusal_of_map(with_options({{"ModX", "two"}})), "must be a number"));
    EXPECT_TRUE(contains(refusal_of_map(with_options({{"ModX", "-2"}})), "must be from 0"));
    EXPECT_TRUE(contains(
        refusal_of_map(rule_drawing(2, {}, layer_xml("input_B", {{0}}, {{"AutoEmty", "true"}}))),
        "layer \"input_B\" has the unknown option"));
    EXPECT_TRUE(contains(refusal_of_map(rule_drawing(2, {}, layer_xml("sketch", {{0}}))),
                         "layer \"sketch\" has no underscore"));
    EXPECT_TRUE(contains(refusal_of_map(rule_drawing(2, {}, objects_xml("input_B", ""))),
                         "must be a tile layer"));
    EXPECT_TRUE(contains(refusal_of_map(map_xml({1, 1}, layer_xml("input_A", {{1}}))),
                         "no layer named output_NAME"));
}

TEST(AutomappingFaults, AnUnrelatedPropertyIsOnlyAWarning) {
    const Scratch scratch;
    scratch.write("r.tmx", rule_drawing(2, {{"author", "Ann"}}, layer_xml("// sketch", {{1}})));
    const DressRules rules = rules_at(scratch / "r.tmx");
    ASSERT_EQ(rules.warnings().size(), 1u);
    EXPECT_TRUE(contains(rules.warnings()[0].message, "\"author\""));
}

TEST(AutomappingTilesets, NeedArtOnlyForWhatIsDrawn) {
    const std::string lost =
        "<tileset firstgid='50' name='lost' tilewidth='16' tileheight='16' tilecount='2'>"
        "<image source='lost.svg'/><tile id='0'>" +
        properties_xml({{"MatchType", "NonEmpty"}}) + "</tile></tileset>";
    const auto drawing = [&](std::uint32_t gid, const std::string& tileset) {
        return map_xml({1, 1}, layer_xml("input_A", {{50}}) + layer_xml("output_B", {{gid}}), {},
                       sheet_xml("art", "crypt", 1) + tileset);
    };
    EXPECT_EQ(refusal_of_map(drawing(2, lost)), "it loads");
    EXPECT_TRUE(contains(refusal_of_map(drawing(51, lost)), "lost.svg"));
    EXPECT_TRUE(contains(refusal_of_map(drawing(2, "<tileset firstgid='50' source='gone.tsx'/>")),
                         "gone.tsx"));

    // Among other rules, it fails only a map that it would draw on.
    const Scratch scratch;
    scratch.write("good.tmx", rule_drawing(2));
    scratch.write("lost.tmx", drawing(51, lost));
    scratch.write("rules.txt", "good.tmx\nlost.tmx\n");
    scratch.write("map.tmx", one_cell_map());
    const auto rules = load_dress_rules(scratch / "rules.txt");
    ASSERT_TRUE(rules);
    EXPECT_EQ(rules->warnings().size(), 1u);
    Map map = map_at(scratch / "map.tmx");
    EXPECT_TRUE(contains(to_string(dress(map, *rules).error()), "lost.tmx: error: the image"));
    EXPECT_EQ(map.layers().size(), 1u);
    map.find_layer("A")->tiles()->clear({0, 0, 1, 1});
    EXPECT_TRUE(dress(map, *rules));
}

TEST(AutomappingTilesets, AreMatchedByFileAndAddedAsReferences) {
    const Scratch scratch;
    scratch.write("art.tsx", sheet_xml("art", "crypt", 1));
    scratch.write("more.tsx", sheet_xml("art", "dig", 1));
    scratch.write("rules/r.tmx",
                  map_xml({1, 1}, layer_xml("input_A", {{101}}) + layer_xml("output_B", {{2}}), {},
                          "<tileset firstgid='1' source='../more.tsx'/>"
                          "<tileset firstgid='101' source='../art.tsx'/>"));
    const DressRules rules = rules_at(scratch / "rules/r.tmx");
    scratch.write("map.tmx", map_xml({1, 1}, layer_xml("A", {{1}}), {},
                                     "<tileset firstgid='1' source='art.tsx'/>"));
    Map map = map_at(fs::relative(scratch / "map.tmx"));
    ASSERT_TRUE(dress(map, rules));
    EXPECT_EQ(map.find_layer("B")->tiles()->tile_at({}), Tile::pack(1, 1));
    ASSERT_TRUE(save_map(map, scratch / "out.tmx"));
    EXPECT_TRUE(contains(contents_of(scratch / "out.tmx"), "source=\"more.tsx\""));

    scratch.write("copy.tmx", one_cell_map());
    Map copy = map_at(scratch / "copy.tmx");
    const auto report = dress(copy, rules);
    EXPECT_EQ(copy.layers().size(), 1u);
    ASSERT_EQ(report->warnings.size(), 1u);
    EXPECT_TRUE(contains(report->warnings[0].hint, "art.tsx"));
}

TEST(AutomappingChance, HasTheStatedFrequenciesAndFollowsTheSeed) {
    const Scratch scratch;
    scratch.write("r.tmx",
                  map_xml({1, 1},
                          layer_xml("input_A", {{1}}) + layer_xml("output_Always", {{9}}) +
                              layer_xml("output1_B", {{2}}, {{"Probability", "3"}}) +
                              layer_xml("output2_C", {{3}}) + layer_xml("output3_C", {{0}}),
                          {{"Probability", "0.4"}}));
    const DressRules rules = rules_at(scratch / "r.tmx");
    const auto dressed = [&](std::uint64_t seed) {
        Map map = *rules.blank_map({100, 100});
        EXPECT_TRUE(map.find_layer("A")->tiles()->fill({0, 0, 100, 100}, *Tile::pack(0)));
        EXPECT_TRUE(dress(map, rules, {.seed = seed}));
        return std::array{map.find_layer("Always")->tiles()->tile_count(),
                          map.find_layer("B")->tiles()->tile_count(),
                          map.find_layer("C")->tiles()->tile_count()};
    };
    const auto counts = dressed(1);
    EXPECT_EQ(counts[0], counts[1] + counts[2]);
    EXPECT_NEAR(static_cast<double>(counts[1]), 3000, 180);
    EXPECT_NEAR(static_cast<double>(counts[2]), 1000, 120);
    EXPECT_EQ(dressed(1), counts);
    EXPECT_NE(dressed(2), counts);
}

TEST(AutomappingObjects, GetNewIdsAndReferToTheirOwnCopies) {
    const Scratch scratch;
    const std::string lever =
        "<object id='5' x='4' y='4'><properties><property name='opens' type='object' value='6'/>"
        "</properties></object>";
    scratch.write(
        "r.tmx",
        rule_drawing(2, {}, objects_xml("output_Things", lever + object_xml(6, {0, 0, 8, 8}))));
    scratch.write("map.tmx", map_xml({2, 1}, layer_xml("A", {{1, 1}}) +
                                                 objects_xml("Own", object_xml(20, {}))));
    Map map = map_at(scratch / "map.tmx");
    ASSERT_TRUE(dress(map, rules_at(scratch / "r.tmx")));
    const auto& things = map.find_layer("Things")->objects()->objects;
    ASSERT_EQ(things.size(), 4u);
    EXPECT_EQ(things[2].id, 23u);
    EXPECT_EQ(things[2].shape.position, (Vec2{20, 4}));
    EXPECT_EQ(things[2].properties.get<ObjectRef>("opens")->id, things[3].id);
}

TEST(AutomappingJobs, ChangeNothingWhenCancelled) {
    const Scratch scratch;
    scratch.write("r.tmx", rule_drawing(2));
    scratch.write("map.tmx", one_cell_map());
    Map map = map_at(scratch / "map.tmx");
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(dress(map, rules_at(scratch / "r.tmx"), {}, {.stop = stop.get_token()}).error().code,
              ErrorCode::cancelled);
    EXPECT_EQ(map.layers().size(), 1u);
}

}  // namespace
}  // namespace tileloom::testing::automapping
