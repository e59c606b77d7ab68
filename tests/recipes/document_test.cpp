#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

std::string findings_of_file(const std::string& whole_text) {
    const auto recipe = load_recipe("r.yaml", {}, reader_of({{"r.yaml", whole_text}}));
    return joined(recipe ? recipe->warnings() : recipe.error().findings);
}

TEST(RecipeFile, ReadsTheSameHoweverItWasSaved) {
    const std::string clean =
        "tileloom: 1\nsize: 4x1\nsteps:\n  # L\xc3\xa9 land\n  - set: walkable\n    where: x > 1\n";
    std::string windows = "\xef\xbb\xbf";
    for (const char character : clean) {
        windows += character == '\n' ? "\r\n" : std::string(1, character);
    }
    std::string old_mac = clean;
    std::ranges::replace(old_mac, '\n', '\r');
    const std::string as_json =
        R"({"tileloom": 1, "size": [4, 1], "steps": [{"set": "walkable", "where": "x > 1"}]})";
    for (const std::string& text :
         {clean, windows, old_mac, "---\n" + clean + "...\n", clean + "---\n", as_json}) {
        const Recipe recipe = checked(load_recipe("r.yaml", {}, reader_of({{"r.yaml", text}})));
        EXPECT_EQ(drawn(checked(generate(recipe, 1)).walkable.value()), "..##\n");
    }
}

TEST(RecipeFile, WordsThatYamlWouldConvertStayNames) {
    const auto using_name = [](const std::string& name) {
        return recipe_of("size: 2x1\ntilesets: {colors: {" + name +
                         ": '#102030'}}\nsteps:\n  - set: " + name +
                         "\n    where: x == 1\n  - paint: " + name + "\n    tile: " + name +
                         "\n    where: " + name + "\n");
    };
    for (const std::string name : {"no", "on", "1e3", "null", "0x10", "y", "oak-tree"}) {
        const Recipe recipe = using_name(name);
        EXPECT_EQ(recipe.layer_names(), std::vector{name});
        EXPECT_EQ(recipe.sprites().at(0).name, name);
        EXPECT_EQ(drawn(checked(generate(recipe, 1)).layers[0]), ".#\n") << name;
    }
}

TEST(RecipeFile, PropertiesAreNumbersOnlyWhenPlainlyWritten) {
    const Level level = level_of(
        "steps: {pick: it}\nentities:\n  it:\n    properties: {a: 3, b: -0.5, c: true, d: no, e: "
        "1e3, f: '7', g: 007, h: 1.2.3}\n");
    EXPECT_EQ(level.entities.at(0).properties, (rules::Attributes{{"a", std::int64_t{3}},
                                                                  {"b", -0.5},
                                                                  {"c", true},
                                                                  {"d", std::string("no")},
                                                                  {"e", std::string("1e3")},
                                                                  {"f", std::string("7")},
                                                                  {"g", std::string("007")},
                                                                  {"h", std::string("1.2.3")}}));
}

TEST(RecipeFile, ANameOfDigitsLeavesNumbersAlone) {
    EXPECT_EQ(
        level_of("size: 4x1\nsteps: [{set: 1, where: x == 2}, {pick: it, where: 1, count: 1}]")
            .entities.at(0)
            .id,
        "it-2-0");
}

TEST(RecipeFile, QuotesMayHoldQuotes) {
    const Level level =
        level_of(R"(steps: {pick: it, properties: {a: 'It''s', b: "a \"b\" \\", c: ''}})");
    EXPECT_EQ(level.entities.at(0).properties, (rules::Attributes{{"a", std::string("It's")},
                                                                  {"b", std::string(R"(a "b" \)")},
                                                                  {"c", std::string()}}));
}

TEST(RecipeFile, TheKeysOfAStepMayComeInAnyOrder) {
    EXPECT_TRUE(contains(findings_of("steps: {terrain: mud, where: true, autotile: ground}"),
                         "there is no terrain \"mud\""));
}

TEST(RecipeFile, AQuietUseQuietensItsSteps) {
    const Recipe recipe =
        recipe_of("groups: {g: {set: a}}\nsteps: [{use: g, quiet: true}, {use: g}, {use: g}]");
    EXPECT_TRUE(recipe.steps().at(0).quiet);
    EXPECT_FALSE(recipe.steps().at(1).quiet);
    EXPECT_EQ(recipe.steps().at(2).name, "set a #3");
}

TEST(RecipeFile, FormulasCannotAskForEndlessLayers) {
    std::string text = "fields:\n  f0: walk(true, true)\n";
    for (int level = 1; level <= 8; ++level)
        text += "  f" + std::to_string(level) + ": 2 * f" + std::to_string(level - 1) + " + f" +
                std::to_string(level - 1) + "\n";
    text += "steps:\n";
    for (int step = 0; step < 33; ++step) text += "  - {field: a, value: f8}\n";
    EXPECT_TRUE(contains(findings_of(text), "values for each cell"));
}

TEST(RecipeFile, AliasesAndMergeKeysAreExpanded) {
    const Level level = level_of(
        "size: 3x1\nsteps:\n  - &first {set: a, where: x > 0}\n  - {<<: *first, set: b}\n", {"b"});
    EXPECT_EQ(drawn(level.probes[0]), ".##\n");
}

TEST(RecipeFile, RunawayAliasesAreRefused) {
    std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        text += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
        for (int copy = 0; copy < 9; ++copy) text += "*a" + std::to_string(level - 1) + ", ";
        text += "]\n";
    }
    EXPECT_TRUE(
        contains(findings_of(text), "with its aliases expanded, the file passes the limit"));
    EXPECT_TRUE(contains(findings_of("steps: &self [*self]\n"),
                         "2:15: error: this alias stands inside the value that it names"));
    EXPECT_TRUE(contains(findings_of("steps: " + std::string(100'000, '[')), "error"));
}

TEST(RecipeFile, FaultsOfFormNameTheirPlaceAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"stepz: []", "2:1: error: a recipe has no key \"stepz\"\n  hint: did you mean \"steps\"?"},
        {"steps:\n  - sett: land",
         "3:5: error: there is no kind of step \"sett\"\n  hint: did you mean \"set\"?"},
        {"steps:\n  - set: land\n    wher: x > 1",
         "4:5: error: the step \"set\" has no key \"wher\"\n  hint: did you mean \"where\"?"},
        {"steps:\n  - set: land\n    where:\n  - set: sea",
         "4:5: error: \"where\" must be a condition, but is empty"},
        {"steps:\n  - {set: land, where: noise(3, 2) > 1}", "put the expression in quotes"},
        {"steps:\n  - set: [a, b]", "3:10: error: \"set\" must be a tag, but is a list"},
        {"steps:\n  - field: a", R"(3:5: error: the step "field" needs the key "value")"},
        {"steps:\n  - set: a\n    set: b", "4:5: error: the key \"set\" comes twice"},
        {"steps:\n  - land", "3:5: error: a step must be a table"},
        {"steps:\n\t- set: a", "3:1: error: YAML does not allow a tab"},
        {"size: 8\n---\nsize: 9", "4:1: error: a recipe is one YAML document"},
        {"properties:\n  title: \"Cave\nrequire: false\n", "3:10: error: this quote is not closed"},
        {"properties:\n  title: 'It''s\n", "3:10: error: this quote is not closed"},
        {R"(tilesets: "art\sheet.tsx")", "write a path with"},
        {"tilesets:\n  colors:\n    a: #ffffff", "starts a comment"},
        {"tilesets: {colors: {a: '#12345'}}", "2:25: error: a colour such as"},
        {"tile_size: 60000", "2:12: error: a cell has at most 4096 pixels a side"},
        {"steps:\n  - set: a\n  - where: x > 1",
         "4:5: error: there is no kind of step \"where\"\n  hint: if this belongs to the step "
         "above"},
        {"steps:\n  - set: oak-tree\n  - {set: b, where: not oak-tree}",
         "write 'oak-tree' in single quotes"},
        {"size: 0x4", "2:7: error: a whole number from 1 to 65536 is needed here, not \"0\""},
        {"size: 60000", "2:7: error: a level has 1 to"},
        {"retries: 2.5", "2:10: error: a whole number from 0 to 10000 is needed here"},
        {"retries: x", "differs from cell to cell"},
        {"collision: {as: outline}", "did you mean \"outlines\"?"},
        {"tilesets: missing.tsx", "2:11: error: \"missing.tsx\": not there"},
        {"steps:\n  - {set: a, where: b}\n  - set: b",
         "3:21: error: \"b\" is used before the step that makes it"},
        {"steps:\n  - set: a\n  - pick: a",
         "4:11: error: \"a\" cannot be a marker type, since it is a tag"},
        {"steps: {set: and}", "cannot be a name"},
        {"fields: {a: b + 1, b: 2 * c, c: a}", "depends on itself: a -> b -> c -> a"},
        {"fields: {unused: 1 / 0}", "2:20: error: division by zero"},
        {"parameters: {p: noise(3)}", "must be the same in every cell"},
        {"groups: {a: {use: b}, b: {use: a}}\nsteps: {use: a}", "the group \"a\" uses itself"},
        {"groups: {loot: []}\nsteps: {use: lot}", "did you mean \"loot\"?"},
        {"layers: [ground]\nsteps: {paint: gruond, tile: none}", "did you mean \"ground\"?"},
        {"steps: {set: a}\nrequire: a", "3:10: error: \"a\" differs from cell to cell"},
        {"steps: {set: a, if: false, where: typo}", "unknown name \"typo\""}};
    for (const auto& [text, message] : cases)
        EXPECT_TRUE(contains(findings_of(text), message)) << text;
}

TEST(RecipeFile, NeedsAVersionThatItKnows) {
    EXPECT_TRUE(
        contains(findings_of_file(""), "r.yaml: error: a recipe needs the key \"tileloom\""));
    EXPECT_TRUE(contains(findings_of_file("tileloom: 2\nnovelty: 1"),
                         "r.yaml:1:11: error: this Tileloom reads recipes of version 1"));
}

TEST(RecipeFile, ListsTheFaultsOfAllItsSteps) {
    const auto recipe =
        compile_recipe("steps:\n  - {set: a, where: one}\n  - {set: b, where: two}\n");
    ASSERT_FALSE(recipe);
    EXPECT_EQ(recipe.error().findings.size(), 2U);
}

TEST(RecipeFile, FormulasThatDoubleThemselvesAreRefused) {
    std::string text = "steps:\n  - set: f0\n  - {set: it, where: f60}\nfields:\n";
    for (int level = 1; level <= 60; ++level)
        text += "  f" + std::to_string(level) + ": f" + std::to_string(level - 1) + " or f" +
                std::to_string(level - 1) + "\n";
    EXPECT_TRUE(contains(findings_of(text), "hint: store a part with"));
}

TEST(RecipeFile, WarnsOfNamesThatLeadNowhere) {
    const std::string findings = findings_of(
        "fields: {spare: noise(3)}\nsteps:\n  - set: walkable\n  - set: walkabel\n  - pick: "
        "start\n  - pick: chest\nentities: {start: }\n");
    EXPECT_TRUE(contains(findings, "2:10: warning: \"spare\" is never used"));
    EXPECT_TRUE(contains(
        findings, "5:10: warning: \"walkabel\" is never used\n  hint: did you mean \"walkable\"?"));
    EXPECT_TRUE(contains(findings, "warning: nothing becomes of the markers \"chest\""));
    EXPECT_FALSE(contains(findings, "error"));
}

TEST(Includes, ComeFirstAndOnceAndFindTheirOwnNeighbours) {
    const MemoryFiles files{
        {"parts/land.yaml",
         "tileloom: 1\ninclude: base.yaml\nsteps: {set: land, where: x < shore}\n"},
        {"parts/base.yaml",
         "tileloom: 1\nsize: 5x1\nparameters: {shore: 1, other: 2}\nsteps: {set: base}\n"}};
    const Recipe recipe = recipe_of(
        "include: [parts\\land.yaml, parts/base.yaml]\nparameters: {shore: 3}\nsteps: {set: "
        "walkable, where: land}\n",
        {}, files);
    EXPECT_EQ(recipe.steps().size(), 3U);
    EXPECT_EQ(recipe.steps()[0].where.file, "parts/base.yaml");
    EXPECT_EQ(drawn(checked(generate(recipe, 1)).walkable.value()), "###..\n");
}

TEST(Includes, MayOfferMoreThanIsUsed) {
    const MemoryFiles files{{"loot.yaml",
                             "tileloom: 1\ngroups: {loot: {pick: chest}}\nfields: {rich: "
                             "'near(chest, 2)'}\nentities: {chest: {class: box}}\n"}};
    EXPECT_EQ(findings_of("include: loot.yaml\nsteps: {set: walkable}", files), "");
    EXPECT_EQ(checked(generate(recipe_of("include: loot.yaml\nsteps: {use: loot}", {}, files), 1))
                  .entities.at(0)
                  .class_name,
              "box");
}

TEST(Includes, CyclesAndEndlessChainsAreRefused) {
    EXPECT_TRUE(contains(
        findings_of("include: b.yaml", {{"b.yaml", "tileloom: 1\ninclude: ./recipe.yaml"}}),
        "b.yaml:2:10: error: the includes form a cycle: recipe.yaml -> b.yaml -> recipe.yaml"));
    // As through a link to its own folder.
    const auto endless = load_recipe("r.yaml", {}, [](const fs::path&, std::size_t) {
        return std::string("tileloom: 1\ninclude: a/r.yaml");
    });
    ASSERT_FALSE(endless);
    EXPECT_TRUE(contains(endless.error().message, "limit of 256 includes"));
}

TEST(Parameters, CanBeReplacedButNotInvented) {
    const std::string text =
        "size: [wide, 1]\nparameters: {wide: 4, half: wide / 2, dry: true}\nsteps: {set: walkable, "
        "where: x < half, if: dry}\n";
    const auto walkable = [&](std::map<std::string, std::string> parameters) {
        return drawn(checked(generate(recipe_of(text, {.parameters = std::move(parameters)}), 1))
                         .walkable.value());
    };
    EXPECT_EQ(walkable({}), "##..\n");
    EXPECT_EQ(walkable({{"wide", "6"}}), "###...\n");
    EXPECT_EQ(walkable({{"dry", "false"}}), "....\n");
    EXPECT_EQ(compile_recipe(text, {.parameters = {{"wid", "6"}}}).error().hint,
              "did you mean \"wide\"?");
    EXPECT_FALSE(compile_recipe(text, {.parameters = {{"wide", "nan"}}}));
}

}  // namespace
}  // namespace tileloom::testing
