#include <tileloom/tileloom.hpp>

#include "formats/in_memory.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

template <typename T, typename E>
T must(Result<T, E> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

Rules rules_from(const std::string& name, const std::string& text, RulesSettings settings = {}) {
    settings.read = reader_of({{name, text}});
    return must(load_rules(name, settings));
}

Grid<SpriteIndex> sprites_of(const GeneratedLevel& level, std::size_t layer = 0) {
    Grid<SpriteIndex> sprites(level.area().size());
    for (int y = 0; y < level.area().height; ++y) level.read_row(layer, y, sprites.row(y));
    return sprites;
}

/// Only odd sides cannot wrap.
constexpr const char* chessboard = R"(export default {tiles: [
  {name: 'black', edges: ['AB', 'AB', 'AB', 'AB']},
  {name: 'white', edges: ['BA', 'BA', 'BA', 'BA']}]})";

class EveryKindOfRules : public ::testing::TestWithParam<const char*> {
protected:
    static Rules load_example(RulesSettings settings = {}) {
        settings.size = {40, 30};
        return must(load_rules(example(GetParam()), settings));
    }
};

INSTANTIATE_TEST_SUITE_P(, EveryKindOfRules,
                         ::testing::Values("dungeon/recipe.yaml", "crypt/rules.js",
                                           "pipes/pipes.xml"));

TEST_P(EveryKindOfRules, GivesRowsThatAgreeWithItsMap) {
    const GeneratedLevel level = must(load_example().generate(3));
    const Map map = must(level.to_map());
    ASSERT_EQ(level.area(), (Rect{0, 0, 40, 30}));
    int drawn = 0;
    for (std::size_t layer = 0; layer < level.rules().layer_names.size(); ++layer) {
        const TileLayer& tiles = *map.find_layer(level.rules().layer_names[layer])->tiles();
        const Grid<SpriteIndex> sprites = sprites_of(level, layer);
        for (int index = 0; index < 40 * 30; ++index) {
            const Point cell{index % 40, index / 40};
            ASSERT_EQ(sprites[cell] == no_sprite, tiles.tile_at(cell).empty());
            if (sprites[cell] == no_sprite) continue;
            ASSERT_EQ(level.rules().sprites[sprites[cell]].sheet_id, tiles.tile_at(cell).id());
            ++drawn;
        }
    }
    EXPECT_GE(drawn, 40 * 30 / 2);
}

TEST_P(EveryKindOfRules, SavesAMapThatLoadsWithItsArt) {
    const Scratch folder;
    const GeneratedLevel level = must(load_example().generate(3));
    must(save_level(level, folder / "level.tmx"));
    const Rect view{0, 0, 200, 200};
    EXPECT_TRUE(must(render_on_cpu(must(load_map(folder / "level.tmx")), view)) ==
                must(render_on_cpu(must(level.to_map()), view)));
    EXPECT_FALSE(save_level(level, folder / "level.doc"));
    EXPECT_FALSE(folder.names().contains("level.doc"));
}

TEST_P(EveryKindOfRules, ExplainsACellByTheTileThatItEndsWith) {
    const Rules rules = load_example();
    const Grid<SpriteIndex> sprites = sprites_of(must(rules.generate(3)));
    const auto cell = std::ranges::find_if(sprites.cells(), [](int sprite) { return sprite >= 0; });
    const auto index = static_cast<int>(cell - sprites.cells().begin());
    std::string changes;
    for (const auto& step : must(explain_cell(rules, 3, {index % 40, index / 40})).steps) {
        EXPECT_GT(step.where.line, 0U);
        for (const std::string& change : step.changes) changes += change + '\n';
    }
    EXPECT_TRUE(contains(changes, "becomes \"" + rules.info().sprites[*cell].name + '"'));
    EXPECT_TRUE(contains(explain_cell(rules, 3, {40, 0}).error().message, "outside the 40x30 map"));
}

TEST_P(EveryKindOfRules, SweepsAlikeOnAnyThreads) {
    const Rules rules = load_example();
    Threads threads(3);
    const SweepOptions options{.first_seed = 5, .runs = 3, .contact_sheet = true};
    const SweepReport alone = must(sweep(rules, options));
    EXPECT_TRUE(alone.failures.empty());
    EXPECT_TRUE(alone.contact_sheet.value() ==
                must(sweep(rules, options, {&threads})).contact_sheet);
    EXPECT_FALSE(alone.contact_sheet == must(sweep(rules, {6, 3, true})).contact_sheet);
}

TEST_P(EveryKindOfRules, NamesAnUnknownParameterAndItsFile) {
    const auto rules = load_rules(example(GetParam()), {.parameters = {{"efort", "2"}}});
    ASSERT_FALSE(rules);
    EXPECT_TRUE(contains(rules.error().message, "has no parameter \"efort\""));
    EXPECT_TRUE(contains(rules.error().where.file, GetParam()));
}

TEST(Rules, ARuleFileTakesItsOptionsAsParameters) {
    const auto crypt = [](std::map<std::string, std::string> parameters) {
        return load_rules(example("crypt/rules.js"),
                          {.size = {{48, 48}}, .parameters = std::move(parameters)});
    };
    const GeneratedLevel filled = must(must(crypt({})).generate(1));
    const GeneratedLevel kept = must(must(crypt({{"rooms", "keep"}})).generate(1));
    EXPECT_TRUE(filled.entities().empty());
    EXPECT_EQ(kept.entities().at(0).class_name, "room");
    EXPECT_GT(filled.counts().at(1), 0U);
    for (const auto& [name, value] : {std::pair{"rooms", "shut"},
                                      {"effort", "0"},
                                      {"effort", "2x"},
                                      {"tile_size", "16x"},
                                      {"order", "1"}})
        EXPECT_TRUE(contains(crypt({{name, value}}).error().message, name)) << value;
}

TEST(Rules, TheRoomsStepShowsExactlyTheCellsThatItChanged) {
    const RulesSettings settings{.size = {{48, 48}}};
    const Rules rules = must(load_rules(example("crypt/rules.js"), settings));
    const Rules untouched = must(load_rules(
        example("crypt/rules.js"), {.size = settings.size, .parameters = {{"rooms", "keep"}}}));
    const GeneratedLevel after = must(rules.generate(1));
    const GeneratedLevel before = must(untouched.generate(1));
    const Image picture = must(draw_step(rules, 1, "rooms")).image;
    const std::array layers{sprites_of(before, 0), sprites_of(after, 0), sprites_of(before, 1),
                            sprites_of(after, 1)};
    std::optional<Point> changed;
    for (int index = 0; index < 48 * 48; ++index) {
        const Point cell{index % 48, index / 48};
        const bool differs =
            layers[0][cell] != layers[1][cell] || layers[2][cell] != layers[3][cell];
        ASSERT_EQ(picture[cell].g > picture[cell].r, differs);
        if (differs) changed = cell;
    }
    EXPECT_EQ(must(explain_cell(rules, 1, changed.value())).steps.at(1).name, "rooms");
}

TEST(Rules, ARuleFilesTilesAndFloorCanBeDrawnByName) {
    const Rules board = rules_from("board.js", chessboard, {.size = {{4, 4}}});
    const Image black = must(draw_expression(board, 1, "black")).image;
    const Grid<SpriteIndex> sprites = sprites_of(must(board.generate(1)));
    for (std::size_t cell = 0; cell < 16; ++cell)
        EXPECT_EQ(black.cells()[cell].r, sprites.cells()[cell] == 0 ? 255 : 0);
    const Image tiles = must(draw_step(board, 1, "wfc")).image;
    EXPECT_TRUE(tiles.row(0)[0] == tiles.row(1)[1] && tiles.row(0)[0] != tiles.row(0)[1]);
    EXPECT_TRUE(contains(draw_expression(board, 1, "blak").error().hint, "\"black\""));
}

TEST(Rules, AreInspectedWithoutReadingAgain) {
    int reads = 0;
    const auto counted = [&](const std::filesystem::path& path, std::size_t limit) {
        ++reads;
        return read_file(path, limit);
    };
    const Rules rules = must(load_rules(example("dungeon/recipe.yaml"), {.read = counted}));
    const int while_loading = reads;
    EXPECT_TRUE(draw_expression(rules, 1, "walkable"));
    EXPECT_EQ(reads, while_loading);
}

TEST(Rules, ASweepListsEachSeedThatFails) {
    const SweepReport report =
        must(sweep(rules_from("board.js", chessboard, {.size = {{5, 5}}}), {7, 2}));
    ASSERT_EQ(report.failures.size(), 2U);
    EXPECT_EQ(report.failures.at(8).code, ErrorCode::unsatisfiable);
}

TEST(Rules, CheckingGivesPlaceCauseAndRemedyAsData) {
    const auto check = [](const std::string& name, const std::string& text) {
        return must(check_rules(name, {.read = reader_of({{name, text}})})).at(0);
    };
    const Diagnostic in_recipe = check("a.yaml", "tileloom: 1\nsize: 4\nsteps:\n  - sett: a\n");
    EXPECT_EQ(in_recipe.where.line, 4U);
    EXPECT_TRUE(contains(in_recipe.hint, "\"set\""));
    const Diagnostic in_rule_file =
        check("a.js", "export default {tiles: [\n{edges: ['A', 'AB', 'A', 'A']}]}");
    EXPECT_EQ(in_rule_file.where.line, 2U);
    EXPECT_TRUE(contains(in_rule_file.message, "nothing fits"));
    EXPECT_FALSE(in_rule_file.hint.empty());
    EXPECT_EQ(check_rules("missing.yaml").error().code, ErrorCode::io);
}

TEST(Rules, AnEndlessRuleFileStreamsWhatItsWindowsHold) {
    const Rules rules = must(load_rules(example("pipes/pipes.xml"), {.endless = true}));
    StreamedWorld world = must(rules.stream(9));
    Streamer streamer = must(Streamer::create(world.blank_map, world.source));
    must(streamer.update({-40, -40, 80, 80}));
    const Map window = must(must(rules.generate(9, {-2, -2, 4, 4})).to_map());
    for (int index = 0; index < 16; ++index) {
        const Point cell{index % 4, index / 4};
        EXPECT_EQ(world.blank_map.layers().front().tiles()->tile_at(cell - Point{2, 2}),
                  window.layers().front().tiles()->tile_at(cell));
    }
}

TEST(Rules, AGamesOwnStepIsRunAndExplained) {
    const CustomStep pave{.keys = {{"game.pave", KeyType::new_tag}, {"at", KeyType::condition}},
                          .make = [](const StepValues& step) {
                              return rules::set_tag(step.name(), step.get<rules::Tag>("game.pave"),
                                                    step.get<rules::Matcher>("at"));
                          }};
    const Rules paved = rules_from(
        "a.yaml", "tileloom: 1\nsize: 4\nsteps: {game.pave: road, at: y == 1}", {.steps = {pave}});
    EXPECT_EQ(must(paved.generate(1)).counts().at(0), 4U);
    EXPECT_EQ(must(explain_cell(paved, 1, {2, 1})).steps.at(0).changes.at(0), "adds tag \"road\"");
    EXPECT_EQ(must(draw_expression(paved, 1, "road")).image.row(1)[0].r, 255);
}

/// Land may not touch water, so a map that does not wrap soon has a seam.
constexpr const char* coast = R"(tileloom: 1
size: 9x7
steps:
  - wfc:
      water: {tag: wet, neighbours: {right: [water, sand], down: [water, sand]}}
      sand: {neighbours: {right: [water, sand, land], down: [water, sand, land]}, weight: 0.1}
      land: {tag: dry, neighbours: {right: [sand, land], down: [sand, land]}}
)";

int seams_in(const RulesSettings& settings) {
    const Rules rules = rules_from("coast.yaml", coast, settings);
    int seams = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const GeneratedLevel level = must(rules.generate(seed));
        const auto& height = level.probes().at(0);
        for (int y = 0; y < 7; ++y) seams += height[{0, y}] * height[{8, y}] < 0 ? 1 : 0;
        for (int x = 0; x < 9; ++x) seams += height[{x, 0}] * height[{x, 6}] < 0 ? 1 : 0;
    }
    return seams;
}

TEST(Wrapping, MakesTheOppositeEdgesOfARecipeFit) {
    const std::vector<std::string> height{"if(dry, 1, if(wet, -1, 0))"};
    EXPECT_GT(seams_in({.probes = height}), 0);
    EXPECT_EQ(seams_in({.wrap = true, .probes = height}), 0);
}

TEST(Wrapping, IsRefusedAtTheStepThatWouldLeaveASeam) {
    const auto refusal = [](const std::string& text, Size size = {9, 7}) {
        const RulesSettings settings{
            .size = size, .wrap = true, .read = reader_of({{"a.yaml", text}})};
        return to_string(load_rules("a.yaml", settings).error());
    };
    EXPECT_TRUE(
        contains(refusal("tileloom: 1\nsteps: {set: a}"), "no step of this recipe can wrap"));
    EXPECT_TRUE(
        contains(refusal(std::string(coast) + "    scale: 3\n"), "must fill the map exactly"));
    EXPECT_TRUE(contains(refusal(std::string(coast) + "    outside: water\n"), "has no outside"));
    const auto island = load_rules(example("island/recipe.yaml"), {.wrap = true});
    EXPECT_TRUE(contains(island.error().message, "draws tiles, and cannot wrap"));
    EXPECT_GT(island.error().where.line, 0U);
}

TEST(Wrapping, SaysThatAGroundIsInTheWay) {
    const Rules rules = rules_from("a.yaml", R"(tileloom: 1
size: 7x7
steps:
  - wfc: {o: {}, M: {}}
    patterns: {size: 2, ground: true, samples: ["ooo\nooo\nMMM"]}
)",
                                   {.wrap = true});
    const auto level = rules.generate(1);
    ASSERT_FALSE(level);
    EXPECT_TRUE(contains(level.error().hint, "periodic"));
}

}  // namespace
}  // namespace tileloom::testing
