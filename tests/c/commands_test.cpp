// The C interface does what the program's commands do.
#include "cli/shell.hpp"
#include "handles.hpp"

namespace tileloom::testing {
namespace {

class CCommands : public Shell {
protected:
    std::string at(const std::string& name) const { return (folder / name).string(); }

    /// Returns what the program printed.
    std::string run(const std::string& arguments) const {
        const Ended ended = tileloom(arguments);
        EXPECT_EQ(ended.status, 0) << ended.err;
        return ended.out;
    }

    /// Runs `save`, and then the program, which must write the same files in their place.
    void expect_same_files(const std::function<tileloom_error*()>& save,
                           const std::string& arguments) {
        const std::set<std::string> before = folder.names();
        const auto take_new_files = [&] {
            std::map<std::string, std::string> files;
            for (const std::string& name : folder.names()) {
                if (before.contains(name)) continue;
                files[name] = contents_of(folder / name);
                fs::remove(folder / name);
            }
            return files;
        };
        SCOPED_TRACE(arguments);
        ASSERT_DONE(save());
        const auto ours = take_new_files();
        run(arguments);
        EXPECT_FALSE(ours.empty());
        EXPECT_TRUE(ours == take_new_files());
    }

    void expect_same_png(const tileloom_report* report, const std::string& arguments) {
        run(arguments + " -o picture.png");
        const auto png = items(tileloom_report_png, report);
        EXPECT_TRUE(std::string(png.begin(), png.end()) == contents_of(folder / "picture.png"))
            << arguments;
    }

    /// A Tiled world of two copies of one map.
    void write_world() const {
        run("convert " + word(example("dig/cave.tmx")) + " a.tmx");
        fs::copy(folder / "a.tmx", folder / "b.tmx");
        folder.write("two.world",
                     R"({"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
                                      {"fileName": "b.tmx", "x": 2000, "y": 0}]})");
    }

    const OwnedOptions options = tileloom_options_new();
};

/// For a recipe and for a rule file.
class CAnyRules : public CCommands, public ::testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        tileloom_options_set_size(options, 40, 30);
        ASSERT_DONE(tileloom_rules_load(path.c_str(), options, &rules.handle));
    }

    const fs::path path = example(GetParam());
    const std::string flags = " " + word(path) + " --size 40x30 --seed 7";
    OwnedRules rules;
};

INSTANTIATE_TEST_SUITE_P(, CAnyRules, ::testing::Values("dungeon/recipe.yaml", "crypt/rules.js"));

TEST_P(CAnyRules, CountsWhatEachStepMatched) {
    OwnedLevel level;
    OwnedReport report;
    ASSERT_DONE(tileloom_inspect(rules, 7, nullptr, &level.handle));
    ASSERT_DONE(tileloom_level_report(level, &report.handle));
    const std::string printed = run("inspect" + flags);
    const tileloom_rules_info& info = *tileloom_rules_describe(rules);
    const auto steps = items(tileloom_report_steps, report);
    ASSERT_EQ(std::ssize(steps), info.step_count);
    EXPECT_STREQ(steps.back().name, info.steps[info.step_count - 1].name);
    for (const tileloom_step& step : steps)
        EXPECT_TRUE(contains(printed, ' ' + std::to_string(step.count) + "  \"" + step.name + '"'));
    EXPECT_EQ(info.width, 40);
    EXPECT_EQ(std::ranges::count(std::span(info.parameters, info.parameter_count),
                                 std::string_view("rooms"), &tileloom_parameter::name),
              1);
}

TEST_P(CAnyRules, ExplainsACell) {
    OwnedReport report;
    ASSERT_DONE(tileloom_explain_cell(rules, 7, 20, 10, nullptr, &report.handle));
    std::string told;
    for (const tileloom_step& step : items(tileloom_report_steps, report)) {
        told += step.file + (':' + std::to_string(step.line)) + ": \"" + step.name + "\"\n";
        std::istringstream changes(step.changes);
        for (std::string line; std::getline(changes, line);) told += "  " + line + '\n';
    }
    EXPECT_EQ(told, run("inspect" + flags + " --why 20,10"));
    OwnedReport none;
    EXPECT_TRUE(contains(outcome(tileloom_explain_cell(rules, 7, 40, 0, nullptr, &none.handle)),
                         "outside the 40x30 map"));
}

TEST_P(CAnyRules, DrawsAStepAnExpressionAndAContactSheet) {
    OwnedReport step;
    OwnedReport field;
    OwnedReport swept;
    tileloom_options_set_zoom(options, 3);
    ASSERT_DONE(tileloom_draw_step(rules, 7, "2", options, &step.handle));
    expect_same_png(step, "inspect" + flags + " --step 2 --zoom 3");
    const std::string name = tileloom_rules_describe(rules)->field_names[0];
    ASSERT_DONE(tileloom_draw_expression(rules, 7, name.c_str(), nullptr, &field.handle));
    expect_same_png(field, "inspect" + flags + " --show " + name);
    EXPECT_TRUE(contains(tileloom_report_text(field), "Black is 0"));
    ASSERT_DONE(tileloom_sweep(rules, 7, 2, 1, nullptr, &swept.handle));
    expect_same_png(swept, "sweep" + flags + " --runs 2");
}

TEST_F(CCommands, FillsAMapByARuleFileAndByARecipe) {
    run("generate " + word(example("coast/rules.js")) + " --size 20 --seed 7 -o map.tmx");
    run("learn map.tmx --patterns 2 -o learned.yaml");
    tileloom_options_set_progress(options, [](void*, const char*, double) { return 1; }, nullptr);
    for (const fs::path& rules : {example("coast/rules.js"), folder / "learned.yaml"}) {
        OwnedMap map;
        ASSERT_DONE(tileloom_map_load(at("map.tmx").c_str(), nullptr, &map.handle));
        const tileloom_rect part{4, 4, 12, 8};
        std::uint64_t filled = 0;
        ASSERT_DONE(tileloom_map_fill(map, rules.c_str(), 3, &part, nullptr, &filled));
        EXPECT_EQ(filled, 96U);
        // It would change the cells again, were it not cancelled.
        EXPECT_TRUE(outcome(tileloom_map_fill(map, rules.c_str(), 4, &part, options, nullptr))
                        .starts_with("5 "));
        expect_same_files(
            [&] { return tileloom_map_save(map, at("b.tmx").c_str(), nullptr); },
            "fill map.tmx --rules " + word(rules) + " --reroll 4,4,12x8 --seed 3 -o b.tmx");
    }
}

TEST_F(CCommands, CheckGivesFindingsForRulesThatDoNotLoad) {
    folder.write("a.yaml", "tileloom: 1\nsteps:\n  - {set: wall, where: bordr > 0}\n");
    folder.write("a.json", R"({"tiles": [{"edges": ["A", "A", "A", "A"]},
                                         {"edges": ["A", "ABC", "A", "ABC"]}]})");
    for (const auto& [name, line] : {std::pair{"a.yaml", 3}, {"a.json", 2}}) {
        OwnedReport report;
        ASSERT_DONE(tileloom_check(at(name).c_str(), nullptr, &report.handle));
        const auto findings = items(tileloom_report_findings, report);
        ASSERT_FALSE(findings.empty());
        EXPECT_EQ(findings[0].line, line);
        EXPECT_EQ(findings[0].is_error, 1);
        EXPECT_STRNE(findings[0].hint, "");
        const Ended ended = tileloom(std::string("check ") + name);
        std::istringstream parts(findings[0].message + ('\n' + std::string(findings[0].hint)));
        for (std::string part; std::getline(parts, part);)
            EXPECT_TRUE(contains(ended.out + ended.err, part));
    }
    OwnedRules rules;
    OwnedReport report;
    EXPECT_TRUE(
        outcome(tileloom_check(at("b.yaml").c_str(), nullptr, &report.handle)).starts_with("2 "));
    ASSERT_DONE(tileloom_rules_load(at("a.json").c_str(), nullptr, &rules.handle));
    ASSERT_DONE(tileloom_draw_tile_faults(rules, &report.handle));
    tileloom("check a.json -o faults.png");
    const auto png = items(tileloom_report_png, report);
    EXPECT_TRUE(std::string(png.begin(), png.end()) == contents_of(folder / "faults.png"));
}

TEST_F(CCommands, ASweepNamesTheSeedsThatFailAndRulesOutliveTheirReader) {
    auto files = std::make_unique<MemoryFiles>(MemoryFiles{{"a.yaml", R"(tileloom: 1
size: 1
retries: 0
tilesets: {colors: {rock: "#303040"}}
steps: [{set: rock, where: chance(0.5)}, {paint: ground, tile: rock}]
require: ["count(rock) > 0"]
)"}});
    tileloom_options_set_reader(options, read_from_memory, files.get());
    OwnedRules rules;
    ASSERT_DONE(tileloom_rules_load("a.yaml", options, &rules.handle));
    files->clear();

    std::vector<std::uint64_t> failing;
    for (std::uint64_t seed = 10; seed < 30; ++seed) {
        OwnedLevel level;
        if (outcome(tileloom_generate(rules, seed, nullptr, nullptr, &level.handle)) != "0 ")
            failing.push_back(seed);
    }
    ASSERT_FALSE(failing.empty());
    OwnedReport report;
    ASSERT_DONE(tileloom_sweep(rules, 10, 20, 0, nullptr, &report.handle));
    const tileloom_sweep_info& info = *tileloom_report_sweep(report);
    EXPECT_TRUE(std::ranges::equal(std::span(info.failures, info.failure_count), failing, {},
                                   &tileloom_failure::seed));
    EXPECT_EQ(info.failures[0].code, TILELOOM_ERROR_BUDGET_EXHAUSTED);
    EXPECT_EQ(info.failures[0].finding.line, 6);
    EXPECT_TRUE(items(tileloom_report_png, report).empty());

    OwnedLevel level;
    OwnedReport warnings;
    OwnedReport drawn;
    ASSERT_DONE(tileloom_inspect(rules, failing[0], nullptr, &level.handle));
    ASSERT_DONE(tileloom_level_report(level, &warnings.handle));
    EXPECT_EQ(items(tileloom_report_findings, warnings)[0].line, 6);
    ASSERT_DONE(tileloom_draw_expression(rules, failing[0], "rock", nullptr, &drawn.handle));
}

TEST_F(CCommands, LearnsFromEachKindOfSource) {
    const auto learns = [&](const char* source, const std::string& flags, auto choose) {
        const OwnedOptions chosen = tileloom_options_new();
        choose(chosen);
        fs::copy(example("dig"), folder.path(),
                 fs::copy_options::skip_existing | fs::copy_options::recursive);
        const std::string path = at(source);
        const char* sources = path.c_str();
        OwnedReport report;
        expect_same_files(
            [&] {
                return tileloom_learn(&sources, 1, at("a.yaml").c_str(), chosen, &report.handle);
            },
            "learn " + word(path) + " -o a.yaml " + flags);
        EXPECT_TRUE(contains(tileloom_report_text(report), "tile"));
    };
    learns("cave.tmx", "--layer rock --patterns 2 --symmetry mirror", [](tileloom_options* chosen) {
        tileloom_options_add_layer(chosen, "rock");
        tileloom_options_set_patterns(chosen, 2);
        tileloom_options_set_symmetry(chosen, "mirror");
    });
    learns("cave.tmx", "--wangset cave --size 9", [](tileloom_options* chosen) {
        tileloom_options_set_terrain_set(chosen, "cave");
        tileloom_options_set_size(chosen, 9, 9);
    });
    learns("tiles.png", "--tile-size 16 --tolerance 40", [](tileloom_options* chosen) {
        tileloom_options_set_tile_size(chosen, 16, 16);
        tileloom_options_set_tolerance(chosen, 40);
    });
    learns("tiles.png", "--tile-size 16 --patterns 2 --periodic", [](tileloom_options* chosen) {
        tileloom_options_set_tile_size(chosen, 16, 16);
        tileloom_options_set_patterns(chosen, 2);
        tileloom_options_set_periodic(chosen, 1);
    });
}

TEST(CFormats, OnlyMapsOfTiledTakeAnEncoding) {
    for (const char* name : {"a.tmx", "a.TMJ", "a.world"})
        EXPECT_EQ(tileloom_takes_encoding(name), 1) << name;
    for (const char* name : {"a.json", "a.ldtk", "a.tsx", "a.png", ""})
        EXPECT_EQ(tileloom_takes_encoding(name), 0) << name;
    EXPECT_EQ(tileloom_takes_encoding(nullptr), 0);
}

TEST_F(CCommands, OptionsThatMeanNothingForTheInputAreRefused) {
    const std::string path = example("dig/cave.tmx").string();
    const char* source = path.c_str();
    OwnedReport report;
    OwnedMap map;
    OwnedProject project;
    tileloom_options_set_tolerance(options, 4);
    tileloom_options_set_encoding(options, "zlib");
    EXPECT_TRUE(
        contains(outcome(tileloom_learn(&source, 1, at("a.yaml").c_str(), options, &report.handle)),
                 "a tolerance is only for a sheet"));
    EXPECT_TRUE(contains(outcome(tileloom_learn(&source, 1, source, nullptr, &report.handle)),
                         "ends in .yaml"));
    EXPECT_TRUE(contains(outcome(tileloom_import("a.png", "a.tsx", nullptr, &report.handle)),
                         "needs a tile size"));
    const tileloom_rect cells{0, 0, 4, 4};
    EXPECT_TRUE(contains(outcome(tileloom_project_load(source, &cells, nullptr, &project.handle)),
                         "only for a world file"));
    ASSERT_DONE(tileloom_map_load(source, options, &map.handle));
    EXPECT_TRUE(contains(outcome(tileloom_map_save(map, at("a.png").c_str(), options)),
                         "only for Tiled's maps"));
    tileloom_options_set_cells(options, &cells);
    EXPECT_TRUE(contains(outcome(tileloom_map_save(map, at("a.tmx").c_str(), options)),
                         "only for a picture"));
    EXPECT_TRUE(folder.names().empty());
}

TEST_F(CCommands, ImportsASheet) {
    fs::copy(example("dig/tiles.png"), folder / "rock.png");
    tileloom_options_set_tile_size(options, 16, 16);
    tileloom_options_set_layout(options, "plain");
    tileloom_options_set_extrude(options, 1);
    OwnedReport report;
    expect_same_files(
        [&] {
            return tileloom_import(at("rock.png").c_str(), at("a.tsx").c_str(), options,
                                   &report.handle);
        },
        "import rock.png --tile-size 16 --layout plain --extrude 1 -o a.tsx");
    EXPECT_TRUE(contains(tileloom_report_text(report), "56 tiles"));
}

TEST_F(CCommands, AProjectIsConvertedDrawnAndCollidedWhole) {
    write_world();
    OwnedProject project;
    OwnedReport summary;
    ASSERT_DONE(tileloom_project_load(at("two.world").c_str(), nullptr, nullptr, &project.handle));
    ASSERT_DONE(tileloom_project_summary(project, &summary.handle));
    EXPECT_EQ(tileloom_report_text(summary), run("info " + word(folder / "two.world") + " --json"));
    expect_same_files([&] { return tileloom_project_save(project, at("c.ldtk").c_str(), nullptr); },
                      "convert two.world c.ldtk");
    tileloom_options_add_layer(options, "rock");
    expect_same_files(
        [&] {
            return tileloom_project_save_collision(project, at("c.json").c_str(), nullptr, 1,
                                                   options);
        },
        "collide two.world --layer rock --outlines -o c.json");
    const tileloom_rect pixels{1990, 10, 90, 60};
    tileloom_options_set_pixels(options, &pixels);
    tileloom_options_add_hidden_layer(options, "rock");
    expect_same_files([&] { return tileloom_project_save(project, at("c.png").c_str(), options); },
                      "render two.world --pixels 1990,10,90x60 --hide-layer rock -o c.png");
}

TEST_F(CCommands, ALevelGoesIntoAProject) {
    write_world();
    run("convert two.world two.ldtk");
    const fs::path recipe = example("caves/recipe.yaml");
    OwnedRules rules;
    OwnedLevel level;
    ASSERT_DONE(tileloom_rules_load(recipe.string().c_str(), nullptr, &rules.handle));
    ASSERT_DONE(tileloom_generate(rules, 1, nullptr, nullptr, &level.handle));
    tileloom_options_set_into(options, at("two.ldtk").c_str());
    tileloom_options_set_level(options, "Deep");
    expect_same_files(
        [&] { return tileloom_level_save(level, at("c.ldtk").c_str(), options); },
        "generate " + word(recipe) + " --seed 1 --into two.ldtk --level Deep -o c.ldtk");
    EXPECT_TRUE(contains(outcome(tileloom_level_save(level, at("c.png").c_str(), options)),
                         "only into an LDtk project"));
}

TEST_F(CCommands, OneLevelNeverReplacesItsProject) {
    write_world();
    run("convert two.world two.ldtk");
    const std::string path = at("two.ldtk");
    OwnedMap first;
    ASSERT_DONE(tileloom_map_load(path.c_str(), nullptr, &first.handle));
    EXPECT_TRUE(contains(outcome(tileloom_map_save(first, path.c_str(), nullptr)),
                         "one level would replace them all"));

    OwnedProject project;
    ASSERT_DONE(tileloom_project_load(path.c_str(), nullptr, nullptr, &project.handle));
    const auto maps = items(tileloom_project_maps, project);
    ASSERT_EQ(maps.size(), 2U);
    const std::int32_t rock = tileloom_map_find_layer(maps[1], "rock");
    ASSERT_NE(tileloom_map_tile(maps[1], rock, 0, 0), 0U);
    ASSERT_DONE(tileloom_map_set_tile(maps[1], rock, 0, 0, 0));
    tileloom_map_free(maps[1]);
    ASSERT_DONE(tileloom_project_save(project, path.c_str(), nullptr));

    OwnedProject saved;
    ASSERT_DONE(tileloom_project_load(path.c_str(), nullptr, nullptr, &saved.handle));
    const auto again = items(tileloom_project_maps, saved);
    EXPECT_STREQ(tileloom_map_name(again[1]), tileloom_map_name(maps[1]));
    EXPECT_NE(tileloom_map_tile(again[0], rock, 0, 0), 0U);
    EXPECT_EQ(tileloom_map_tile(again[1], rock, 0, 0), 0U);
}

TEST_F(CCommands, AMapSavedInPlaceKeepsItsFormat) {
    run("convert " + word(example("dig/cave.tmx")) + " a.json --format tmj");
    const std::string before = contents_of(folder / "a.json");
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(at("a.json").c_str(), nullptr, &map.handle));
    ASSERT_DONE(tileloom_map_save(map, at("a.json").c_str(), nullptr));
    EXPECT_TRUE(contents_of(folder / "a.json") == before);
    EXPECT_TRUE(contains(
        outcome(tileloom_map_save_collision(map, at("a.json").c_str(), nullptr, 0, nullptr)),
        "would replace its map"));
    expect_same_files(
        [&] { return tileloom_map_save_collision(map, at("b.json").c_str(), nullptr, 0, nullptr); },
        "collide a.json -o b.json");
}

TEST_F(CCommands, MergesShardsAndOpensTheirWorldFile) {
    fs::create_directory(folder / "parts");
    const std::string rules = "generate " + word(example("coast/rules.js")) + " --seed 7";
    run(rules + " --region -8,0,8x8 -o parts/west.tmj");
    run(rules + " --region 0,0,8x8 -o parts/east.tmj");
    const std::string parts = at("parts");
    const char* part = parts.c_str();
    tileloom_rect area{};
    expect_same_files(
        [&] { return tileloom_merge(&part, 1, at("a.tmx").c_str(), nullptr, nullptr, &area); },
        "merge parts -o a.tmx");
    EXPECT_EQ(area.x, -8);
    EXPECT_EQ(area.width, 16);
    ++area.height;
    EXPECT_TRUE(outcome(tileloom_merge(&part, 1, at("a.tmx").c_str(), &area, nullptr, nullptr))
                    .starts_with("1 "));

    OwnedProject world;
    ASSERT_DONE(tileloom_merge(&part, 1, at("a.db").c_str(), nullptr, nullptr, nullptr));
    ASSERT_DONE(tileloom_project_load(at("a.db").c_str(), nullptr, nullptr, &world.handle));
    expect_same_files([&] { return tileloom_project_save(world, at("a.png").c_str(), nullptr); },
                      "render a.db -o a.png");

    MemoryFiles files;
    tileloom_options_set_writer(options, write_to_memory, &files);
    ASSERT_DONE(tileloom_merge(&part, 1, at("b.db").c_str(), nullptr, options, nullptr));
    EXPECT_FALSE(fs::exists(folder / "b.db"));
    files[example("coast/tiles.png").string()] = contents_of(example("coast/tiles.png"));
    const OwnedOptions reading = tileloom_options_new();
    tileloom_options_set_reader(reading, read_from_memory, &files);
    OwnedProject copy;
    ASSERT_DONE(tileloom_project_load(at("b.db").c_str(), nullptr, reading, &copy.handle));
    expect_same_files([&] { return tileloom_project_save(copy, at("a.png").c_str(), nullptr); },
                      "render a.db -o a.png");
}

TEST_F(CCommands, GivesTheSchema) {
    OwnedReport schema;
    OwnedReport reference;
    ASSERT_DONE(tileloom_recipe_schema(&schema.handle));
    ASSERT_DONE(tileloom_recipe_reference(&reference.handle));
    EXPECT_TRUE(tileloom_report_text(schema) == run("schema"));
    EXPECT_TRUE(tileloom_report_text(reference) == run("schema --reference"));
}

}  // namespace
}  // namespace tileloom::testing
