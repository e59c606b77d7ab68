#include <algorithm>
#include <set>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

/// A Tiled map of 3x2 cells with two tiles in its top row, and those objects.
std::string hut_with(const std::string& objects) {
    return R"(<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source=")" TILELOOM_SOURCE_DIR R"(/examples/dungeon/tiles.tsx"/>
 <layer id="1" name="things" width="3" height="2"><data encoding="csv">4,0,6,0,0,0</data></layer>)" +
           objects + "</map>";
}

Recipe recipe_with_hut(const std::string& text, const std::string& objects,
                       std::vector<std::string> probes = {}) {
    const FileReader in_memory =
        reader_of({{"recipe.yaml", "tileloom: 1\n" + text}, {"hut.tmx", hut_with(objects)}});
    return checked(load_recipe(
        "recipe.yaml", {.probes = std::move(probes)}, [&](const fs::path& path, std::size_t limit) {
            return path.is_absolute() ? read_file(path, limit) : in_memory(path, limit);
        }));
}

TEST(StampStep, ADrawingSetsAndClearsTagsAndLeavesMarkers) {
    const Level level = level_of(R"(size: 6x4
steps:
  - {set: floor}
  - stamp:
      drawing: |
        █.█
        █$
    where: within(2, 1, 3, 2)
    legend:
      █: {untag: floor}
      $: {marker: loot, properties: {gold: 5}}
    footprint: vault
    drawn: [inked]
)",
                                 {"floor", "vault", "inked"});
    EXPECT_EQ(drawn(level.probes[0]), "######\n##.#.#\n##.###\n######\n");
    EXPECT_EQ(drawn(level.probes[1]), "......\n..###.\n..###.\n......\n");
    EXPECT_EQ(drawn(level.probes[2]), "......\n..#.#.\n..##..\n......\n");
    ASSERT_EQ(level.entities.size(), 1);
    EXPECT_EQ(level.entities[0].id, "loot-3-2");
    EXPECT_EQ(level.entities[0].properties, (rules::Attributes{{"gold", std::int64_t{5}}}));
}

TEST(StampStep, ATiledMapBringsTilesTagsAndObjects) {
    const Recipe recipe = recipe_with_hut(R"(size: 5x3
steps:
  - {set: grass}
  - {stamp: {drawing: o}, legend: {o: {marker: site}}, where: x == 2 and y == 2}
  - {stamp: hut.tmx, at: site}
entities: {guard: {}}
)",
                                          R"(<objectgroup id="2" name="tags">
  <object id="1" type="built" x="0" y="0" width="16" height="16"/>
  <object id="2" type="not grass" x="20" y="12"><point/></object>
 </objectgroup>
 <objectgroup id="3" name="people"><object id="3" type="guard" x="16" y="8" width="8" height="8">
  <properties><property name="armed" type="bool" value="true"/></properties>
 </object></objectgroup>)",
                                          {"built", "grass"});
    const Level level = checked(generate(recipe, 1));
    EXPECT_EQ(recipe.layer_names(), std::vector<std::string>{"things"});
    EXPECT_EQ(drawn(level.layers[0]), ".....\n.#.#.\n.....\n");
    EXPECT_EQ((recipe.sprites()[level.layers[0][{3, 1}] - 1].sheet_id), 5);
    EXPECT_EQ(drawn(level.probes[0]), ".....\n.##..\n.##..\n");
    EXPECT_EQ(drawn(level.probes[1]), "#####\n#####\n###.#\n");
    ASSERT_EQ(level.entities.size(), 1);
    EXPECT_EQ(level.entities[0].transform.position, (Vec2{3.5, 2.5}));
    EXPECT_EQ(level.entities[0].properties, (rules::Attributes{{"armed", true}}));
}

TEST(StampStep, TilesTurnWithTheirStampUnlessUpright) {
    for (const bool upright : {false, true}) {
        const Recipe recipe = recipe_with_hut(
            std::string("size: 2x3\ntile_size: 16\nsteps:\n"
                        "  - {stamp: hut.tmx, turn: true, mirror: true, upright: ") +
                (upright ? "true}" : "false}"),
            "");
        std::set<std::size_t> corners;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const Level level = checked(generate(recipe, seed));
            const auto labels = level.layers[0].cells();
            const auto first = std::ranges::find_if(labels, [&](std::uint16_t label) {
                return label != 0 && recipe.sprites()[label - 1].sheet_id == 3;
            });
            ASSERT_NE(first, labels.end());
            const Point cell = level.layers[0].cell_at(first - labels.begin());
            corners.insert(first - labels.begin());
            const Orientation expected{cell.x == 1, cell.y == 2, true};
            EXPECT_EQ(recipe.sprites()[*first - 1].orientation, upright ? Orientation{} : expected);
        }
        EXPECT_EQ(corners, (std::set<std::size_t>{0, 1, 4, 5}));
    }
}

TEST(StampStep, FaultsAreNamed) {
    const auto says = [](const std::string& step, const std::string& words) {
        const std::string findings = findings_of("steps:\n  - " + step, {{"empty.tmx", R"(
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <objectgroup name="tags"><object id="7" x="1" y="1"/></objectgroup>
</map>)"}});
        EXPECT_TRUE(contains(findings, words)) << findings;
    };
    std::string repeated_breaks;
    for (int row = 0; row < 1000; ++row) repeated_breaks += "\\n";
    says("stamp: {drawing: [aa, ab]}\n    legend: {a: wall}", R"("b" in row 2)");
    says("stamp: {drawing: a}\n    legend: {ab: wall}", "single letters");
    says("stamp: {weight: 2}", "either");
    says("stamp: {drawing: \"" + std::string(1000, '.') + repeated_breaks +
             "\"}\n    footprint: [a, b, c, d, e, f, g, h, i]",
         "too much memory");
    says("stamp: []", "nothing to stamp");
    says("stamp: lost.tmx", "recipe.yaml:3:12");
    says("stamp: empty.tmx", R"(object 7 of "empty.tmx" has no class)");
    says("stamp: {drawing: a, level: b}\n    legend: {a: wall}", "a drawing has no levels");
}

}  // namespace
}  // namespace tileloom::testing
