#include <algorithm>

#include <tileloom/core/random.hpp>
#include <tileloom/recipe/inspect.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/pick.hpp>
#include <tileloom/rules/placement.hpp>

#include "recipes/window_support.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// A stage with no `Access`, which counts the cells for which `visit` returns true.
template <typename Visit>
rules::Stage cell_by_cell(const Visit& visit) {
    return {.work = [visit](rules::Board& board, std::uint64_t seed, const Job&) {
        std::uint64_t count = 0;
        const Rect area = board.focus();
        for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
            for (cell.x = area.x; cell.x < area.right(); ++cell.x)
                count += visit(board, cell, derive_seed(seed, cell)) ? 1 : 0;
        }
        return count;
    }};
}

/// Tags the cells two to the right of those where `of` holds.
CustomStep shadow_step() {
    return {.keys = {{"game.shadow", KeyType::new_tag}, {"of", KeyType::condition}},
            .make =
                [](const StepValues& step) {
                    return cell_by_cell([tag = step.get<rules::Tag>("game.shadow"),
                                         of = step.get<rules::Matcher>("of")](
                                            rules::Board& board, Point cell, std::uint64_t) {
                        board[tag][cell] = of.at(board, cell - Point{2, 0}) ? 1 : 0;
                        return board[tag][cell] != 0;
                    });
                },
            .reach = 2};
}

/// Takes a tag from a share of the cells.
CustomStep crumble_step() {
    return {.keys = {{"game.crumble", KeyType::tag}, {"share", KeyType::number, "0.2", 0, 1}},
            .make = [](const StepValues& step) {
                return cell_by_cell([tag = step.get<rules::Tag>("game.crumble"),
                                     share = step.get<double>("share")](
                                        rules::Board& board, Point cell, std::uint64_t seed) {
                    return Random(seed).share() < share && std::exchange(board[tag][cell], 0) != 0;
                });
            }};
}

RecipeSettings with_steps(std::vector<std::string> probes = {}) {
    return {.probes = std::move(probes), .steps = {shadow_step(), crumble_step()}};
}

std::string refusal_of(const std::string& text, std::vector<CustomStep> steps) {
    const auto recipe = compile_recipe(text, {.steps = std::move(steps)});
    return recipe ? "it loads" : joined(recipe.error().findings);
}

void expect_says(const std::string& said, const std::vector<std::string>& words) {
    for (const std::string& word : words) EXPECT_NE(said.find(word), std::string::npos) << said;
}

TEST(CustomStep, RunsAmongTheBuiltInOnesAndIsExplained) {
    const Recipe recipe = recipe_of(
        "size: 6x1\ninclude: more.yaml\nsteps:\n  - {use: shade, quiet: true}\n"
        "  - {game.shadow: never, of: wall, if: false}\n  - {set: lit, where: not dark}\n",
        with_steps({"dark", "lit", "never"}),
        {{"more.yaml",
          "tileloom: 1\nsteps: [{set: wall, where: x == 1}]\n"
          "groups: {shade: [{game.shadow: dark, of: wall, id: dusk}]}\n"}});
    const Level level = checked(generate(recipe, 1));
    EXPECT_EQ(drawn(level.probes[0]), "...#..\n");
    EXPECT_EQ(drawn(level.probes[1]), "###.##\n");
    EXPECT_EQ(drawn(level.probes[2]), "......\n");
    ASSERT_EQ(recipe.steps().size(), 3U);
    EXPECT_EQ(recipe.steps()[1].name, "dusk");
    EXPECT_EQ(recipe.steps()[1].where.line, 3U);
    EXPECT_TRUE(recipe.steps()[1].quiet);
    EXPECT_EQ(level.counts[1], 1U);

    const auto causes = checked(explain_cell(recipe, 1, {3, 0})).shown;
    ASSERT_EQ(causes.size(), 1U);
    EXPECT_EQ(causes[0].step, 1U);
    EXPECT_EQ(causes[0].changes, std::vector<std::string>{"adds tag \"dark\""});
    const Image picture = checked(picture_of_step(recipe, 1, 1)).shown;
    EXPECT_NE((picture[{3, 0}]), (picture[{4, 0}]));
}

TEST(CustomStep, GetsEachTypeOfKey) {
    const CustomStep mark{
        .keys = {{"game.mark", KeyType::marker},
                 {"beside", KeyType::markers},
                 {"gap", KeyType::whole, "2"},
                 {"loud", KeyType::flag, "true"},
                 {"note", KeyType::text},
                 {"depth", KeyType::field, "depth"},
                 {"value", KeyType::filter},
                 {"on", KeyType::layer},
                 {"tile", KeyType::tiles}},
        .make = [](const StepValues& step) {
            const rules::Marker made{.type = step.get<std::string>("game.mark"),
                                     .properties = {{"loud", step.get<bool>("loud")},
                                                    {"note", step.get<std::string>("note")}}};
            return cell_by_cell(
                [made, beside = under_marker(step.get<rules::MarkerMatcher>("beside")),
                 gap = step.get<int>("gap"), depth = step.get<rules::Field>("depth"),
                 value = step.get<rules::Filter>("value"), on = step.get<rules::Labels>("on"),
                 tiles = step.get<std::vector<rules::WeightedLabel>>("tile")](
                    rules::Board& board, Point cell, std::uint64_t) {
                    if (!beside.at(board, cell - Point{gap, 0})) return false;
                    board[depth][cell] = value.at(board, cell);
                    board[on][cell] = tiles.front().label;
                    rules::Marker marker = made;
                    marker.transform.position = rules::center_of(cell);
                    board.markers.add(marker);
                    return true;
                });
        }};
    const std::string text =
        "size: 5x1\ntilesets: {colors: {grey: grey, red: red}}\nsteps:\n"
        "  - {place: well, at: [1, 0]}\n"
        "  - {game.mark: sign, beside: well, note: dry, value: -x, on: ground, tile: red}\n";
    const Recipe recipe = recipe_of(text, {.probes = {"depth"}, .steps = {mark}});
    const Level level = checked(generate(recipe, 1));
    const auto signs = entities_of(level, "sign");
    ASSERT_EQ(signs.size(), 1U);
    EXPECT_EQ(signs[0].cell, (Point{3, 0}));
    EXPECT_EQ(signs[0].properties, (rules::Attributes{{"loud", true}, {"note", "dry"}}));
    EXPECT_EQ((level.probes[0][{3, 0}]), -3);
    EXPECT_EQ(recipe.sprites().at(level.layers[0][{3, 0}] - 1U).name, "red");
    // The field may hold any number.
    expect_says(refusal_of(text + "  - {field: root, value: sqrt(depth)}\n", {mark}),
                {"can be negative"});
}

TEST(CustomStep, FaultsInTheRecipeHaveAPlaceACauseAndARemedy) {
    const auto said = [](const std::string& step) {
        return refusal_of("steps:\n  - set: wall\n  - {" + step + "}\n", with_steps().steps);
    };
    expect_says(said("game.shadoe: dark"), {"recipe.yaml:4:6", "did you mean \"game.shadow\""});
    expect_says(said("other.thing: dark"), {"a game's own step"});
    expect_says(said("game.crumble: wall, shar: 1"), {"4:26", "did you mean \"share\""});
    expect_says(said("game.crumble: wal"), {"unknown name \"wal\"", "did you mean \"wall\""});
    expect_says(said("game.crumble: wall, share: 2"), {"4:33", "a number from 0 to 1"});
    expect_says(said("game.shadow: dark"), {"needs the key \"of\"", "give it a condition"});
    expect_says(said("game.shadow: dark, of: x"), {"a condition is needed"});
}

TEST(CustomStep, FaultsOfTheGameAreErrorsToo) {
    const auto said = [](const auto& change) {
        CustomStep step = shadow_step();
        change(step);
        return refusal_of("steps: [{game.shadow: dark, of: x > 1}]\n", {step, crumble_step()});
    };
    const auto named = [&](const char* name) {
        return said([&](CustomStep& step) { step.keys[0].name = name; });
    };
    const auto making = [&](const decltype(CustomStep::make)& make) {
        return said([&](CustomStep& step) { step.make = make; });
    };
    expect_says(named("join"), {"has the name of a built-in step", "\"game.join\""});
    expect_says(named("shadow"), {"may come to have", "\"game.shadow\""});
    expect_says(named("game.crumble"), {"listed twice"});
    expect_says(said([](CustomStep& step) { step.keys.clear(); }), {"first key"});
    expect_says(said([](CustomStep& step) { step.keys.push_back({"id"}); }), {"\"id\" already"});
    expect_says(said([](CustomStep& step) { step.reach = -1; }), {"negative reach"});
    expect_says(said([](CustomStep& step) { step.keys[1].type = KeyType::text; }),
                {"the key \"of\"", "as another type"});
    expect_says(making([](const StepValues&) {
                    return rules::process_markers("", {{.action = rules::place_entity({})}});
                }),
                {"makes entities"});
    expect_says(making(nullptr), {"makes no stage"});
    expect_says(making([](const StepValues&) { return rules::Stage{}; }), {"no work"});
    expect_says(
        making([](const StepValues& step) { return set_tag("", step.get<rules::Tag>("off"), {}); }),
        {"\"off\"", "not listed"});
    expect_says(making([](const StepValues&) { return Error(ErrorCode::invalid_input, "no sun"); }),
                {"recipe.yaml:2:9: error: no sun"});
}

TEST(CustomStep, MayNotDoToMarkersWhatItsKeysDoNotForesee) {
    const auto said = [](KeyType type, void (*work)(rules::Board&)) {
        const CustomStep step{.keys = {{"game.own", type}},
                              .make =
                                  [work](const StepValues&) {
                                      return cell_by_cell([work](rules::Board& board, auto...) {
                                          work(board);
                                          return true;
                                      });
                                  },
                              .reach = 0};
        const auto level = generate(
            recipe_of("size: 2\nendless: true\nsteps: [{game.own: a}]", {.steps = {step}}), 1);
        return level ? "it runs" : to_string(level.error());
    };
    const auto add = [](rules::Board& board) { board.markers.add({}); };
    EXPECT_EQ(said(KeyType::marker, add), "it runs");
    expect_says(said(KeyType::new_tag, add), {"recipe.yaml:4:9", "has no key for them"});
    expect_says(said(KeyType::marker, [](auto& board) { board.markers.add({.radius = 3}); }),
                {"Access::marker_radius"});
    expect_says(said(KeyType::marker, [](auto& board) { board.entities.emplace_back(); }),
                {"makes entities"});
}

TEST(CustomStep, FollowsTheSeedAndNotThreadsOrOtherSteps) {
    const std::string steps =
        "  - set: rock\n  - game.crumble: rock\n  - {game.shadow: dark, of: not rock}\n";
    const auto made = [&](const std::string& before, std::uint64_t seed, const Job& job) {
        const Recipe recipe =
            recipe_of("size: 24\nsteps:\n" + before + steps, with_steps({"dark"}));
        return drawn(checked(generate(recipe, seed, job)).probes[0]);
    };
    Threads threads(4);
    const std::string first = made("", 1, {});
    EXPECT_NE(made("", 2, {}), first);
    EXPECT_EQ(made("", 1, {.executor = &threads}), first);
    EXPECT_EQ(made("  - set: sand\n  - game.crumble: sand\n", 1, {.executor = &threads}), first);
}

TEST(CustomStep, WindowsAgreeIfItStatesItsReach) {
    CustomStep composed = shadow_step();
    composed.make = [](const StepValues& step) {
        const auto of = step.get<rules::Matcher>("of");
        return set_tag(step.name(), step.get<rules::Tag>("game.shadow"),
                       rules::Matcher::from([of](const rules::Board& board, rules::Place place) {
                           return of.at(board, place.moved({-2, 0}));
                       }));
    };
    for (const CustomStep& step : {shadow_step(), composed}) {
        const Recipe recipe = recipe_of(
            "endless: true\nsteps:\n  - {set: wall, where: chance(0.2)}\n"
            "  - {game.shadow: walkable, of: 'at(wall, -3, 1)'}\n",
            {.steps = {step}});
        EXPECT_EQ(recipe.reach(), 5);
        const Level whole = checked(generate(recipe, 1, {-20, -20, 40, 40}));
        EXPECT_GT(std::ranges::count(whole.walkable->cells(), 1), 100);
        for (const Rect window : {Rect{0, 0, 9, 9}, Rect{-7, 3, 1, 12}})
            expect_part_of(checked(generate(recipe, 1, window)), whole);
    }
    expect_says(refusal_of("endless: true\nsteps:\n  - set: rock\n  - game.crumble: rock\n",
                           {crumble_step()}),
                {"recipe.yaml:5:5", "\"game.crumble rock\" needs a finite map"});
}

TEST(CustomStep, TheRulesHashCoversOnlyStepsThatRun) {
    const auto hash_of = [](const std::string& step, std::vector<CustomStep> steps) {
        return recipe_of("endless: true\nsteps: [{" + step + "}]\n", {.steps = std::move(steps)})
            .rules_hash();
    };
    const std::string own = "game.shadow: dark, of: x > 1";
    CustomStep newer = shadow_step();
    ++newer.version;
    CustomStep with_default = shadow_step();
    with_default.keys[1].fallback = "true";
    EXPECT_EQ(hash_of("set: dark", {newer}), hash_of("set: dark", {}));
    EXPECT_EQ(hash_of(own, {crumble_step(), shadow_step()}), hash_of(own, {shadow_step()}));
    EXPECT_NE(hash_of(own, {newer}), hash_of(own, {shadow_step()}));
    EXPECT_NE(hash_of(own, {with_default}), hash_of(own, {shadow_step()}));
}

const std::string cave_with_a_start =
    "size: 24x16\nretries: 2\nsteps:\n  - {automaton: walkable, fill: 0.6, where: border > 0}\n"
    "  - {join: walkable, where: border > 0}\n  - {pick: start, where: walkable}\n";

bool is_all_within_reach(const Level& level) {
    const Grid<int> steps = flood(*level.walkable, entities_of(level, "start").at(0).cell);
    const auto reached = std::ranges::count_if(steps.cells(), [](int n) { return n >= 0; });
    return reached > 0 && reached == std::ranges::count(level.walkable->cells(), 1);
}

TEST(CustomStep, OneThatWritesOneTagIsMendedToKeepPromises) {
    const std::string text = cave_with_a_start + "  - {game.crumble: walkable, share: 0.4}\n";
    const Recipe recipe = recipe_of(text, with_steps());
    const Recipe unchecked =
        recipe_of(text, {.skip_requirements = true, .steps = {crumble_step()}});
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_FALSE(is_all_within_reach(checked(generate(unchecked, seed)))) << seed;
        EXPECT_TRUE(is_all_within_reach(level)) << seed;
        EXPECT_GT(level.counts.back(), 0U);
    }
}

TEST(CustomStep, AnyOtherIsNamedIfItBreaksAPromise) {
    CustomStep step = crumble_step();
    step.keys.push_back({"spares", KeyType::markers});
    for (const char* share : {"0.4", "1"}) {
        const auto level = generate(
            recipe_of(cave_with_a_start +
                          "  - {game.crumble: walkable, spares: start, share: " + share + "}\n",
                      {.steps = {step}}),
            1);
        ASSERT_FALSE(level);
        EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
        expect_says(to_string(level.error()),
                    {"recipe.yaml:8:5", "after \"game.crumble walkable\"", "breaks the promise"});
    }
}

TEST(CustomStep, WhatItPicksIsKeptByLaterSteps) {
    const CustomStep step{
        .keys = {{"game.hide", KeyType::marker}}, .make = [](const StepValues& values) {
            return rules::pick_cells(values.name(),
                                     {.marker = {.type = values.get<std::string>("game.hide")}});
        }};
    const Recipe recipe = recipe_of(
        "size: 8\nretries: 0\nsteps:\n  - set: walkable\n  - game.hide: gem\n"
        "  - {clear: walkable, where: chance(0.9)}\n",
        {.steps = {step}});
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_EQ((*level.walkable)[level.entities.at(0).cell], 1) << seed;
    }
}

}  // namespace
}  // namespace tileloom::testing
