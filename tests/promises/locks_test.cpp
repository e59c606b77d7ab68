#include <tileloom/recipe/inspect.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/pick.hpp>
#include <tileloom/rules/placement.hpp>

#include "promises/player.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

std::vector<std::string> locked_caves(const std::string& tag = "walkable",
                                      const std::string& more = "") {
    return joined_caves(tag) + start_and_boss(tag) +
           std::vector{"lock: door, from: start, to: boss, over: " + tag + more};
}

std::string after_lock(const std::vector<std::string>& steps) {
    return recipe_text(locked_caves() + steps);
}

const std::vector<std::string> tables{
    "scatter: table, where: 'walkable and not near(any_marker, 0)', density: 0.3",
    "block: table, footprint: 2x1, test: exact"};

TEST(Locks, AreNotBuriedByBlocking) {
    expect_mended(after_lock(tables));
    expect_mended(after_lock({"place: crate, where: boss or key", "block: crate, test: exact"}));
    expect_mended(after_lock({"place: bed, count: 40, do: {block: walkable, footprint: 3x2}"}));
    expect_mended(after_lock({"block: any_marker"}));
    expect_mended(after_lock({"block: door"}));
}

TEST(Locks, CostNoRetryWhereBlockingCanKeepClear) {
    const Recipe recipe = recipe_of(after_lock(tables));
    const Recipe unchecked = unchecked_recipe_of(after_lock(tables));
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_EQ(level.retries, checked(generate(unchecked, seed)).retries);
        EXPECT_GT(entities_of(level, "table").size(), 10U);
    }
}

TEST(Locks, AreJudgedOnWalkableWhateverTheyWereLaidOver) {
    expect_mended(
        recipe_text(locked_caves("floor") +
                    std::vector<std::string>{"pool: water, over: floor, depth: 1",
                                             "set: walkable, where: floor and not water"}));
    expect_mended(recipe_text(
        joined_caves("floor") +
        std::vector<std::string>{"set: walkable, where: floor",
                                 "scatter: crate, where: floor, density: 0.4", "block: crate"} +
        start_and_boss("floor") +
        std::vector<std::string>{"lock: door, from: start, to: boss, over: floor"}));
}

TEST(Locks, GetDryWaysThroughLakesThatComeLater) {
    const std::vector<std::string> lakes{"set: lake, where: noise(6) > 0.55",
                                         "automaton: lake, rounds: 1",
                                         "paint: water, tile: grey, where: lake"};
    const auto complaint = [](const Level& level) {
        for (std::size_t at = 0; at < level.walkable->cells().size(); ++at) {
            if (level.layers[0].cells()[at] != 0 && level.walkable->cells()[at] != 0)
                return std::string("water can be walked on");
        }
        return player_complaint(level);
    };
    expect_mended(after_lock(lakes + std::vector<std::string>{"clear: walkable, where: lake"}),
                  complaint);
    expect_mended(recipe_text(locked_caves("floor") + lakes +
                              std::vector<std::string>{"set: walkable, where: floor and not lake"}),
                  complaint);
    expect_mended(
        after_lock({"set: lake, where: wet > 0.55", "paint: water, tile: grey, where: lake",
                    "clear: walkable, where: lake"}) +
            "fields: {wet: noise(6)}\n",
        complaint);
    // Other steps read a named formula too, so none of its cells can be taken back.
    expect_mended(
        after_lock({"paint: water, tile: grey, where: puddle", "clear: walkable, where: puddle"}) +
            "fields: {puddle: chance(0.02)}\n",
        complaint);
}

TEST(Locks, AreNotDugRound) {
    expect_mended(after_lock({"scatter: post, where: border > 1, spacing: 14",
                              "roads: walkable, between: post, over: border > 0"}));
    expect_refused(after_lock({"set: walkable, where: border > 0"}),
                   {"recipe.yaml:10:", "after \"set walkable\", a way leads round lock 1",
                    "\"lock door\" at recipe.yaml:9", "dig before locking"});
}

TEST(Locks, NameTheStepThatTakesTheirKey) {
    expect_refused(after_lock({"process: key, into: none"}), {"\"process key\"", "is gone"});
    expect_refused(after_lock({"clear: walkable, where: key", "scatter: moss"}),
                   {"\"clear walkable\"", "the marker \"key\"", "binding: false"});
    expect_refused(
        after_lock({"clear: walkable, where: 'near(key, 1) and not (key or start or door)'"}),
        {"\"clear walkable\"", "cannot be reached"});
}

TEST(Locks, MayBeChangedOnPurpose) {
    expect_left_alone(after_lock({"clear: walkable, where: door"}));
    expect_left_alone(after_lock({"process: key, into: chest", "block: chest, test: exact"}));
    expect_left_alone(after_lock({"process: [door, key], into: none"}));
    expect_left_alone(after_lock({"process: key, consume: false, into: glow, offset: [0, -1]"}));
    expect_left_alone(recipe_text(locked_caves("walkable", ", binding: false") +
                                  std::vector<std::string>{"process: key, into: none"}));
    expect_left_alone(
        recipe_text(locked_caves("floor") +
                    std::vector<std::string>{"paint: ground, tile: grey, where: floor",
                                             "clear: floor, where: 'near(any_marker, 1)'",
                                             "scatter: coin, where: floor, spacing: 3"}));
}

TEST(Locks, KeepALevelThatRequireAlreadyPutRight) {
    const std::string line = "require: connected(start or boss or key, walkable)\n";
    const Recipe recipe = recipe_of(after_lock(tables) + line);
    std::vector<std::string> unbound = locked_caves() + tables;
    for (std::string& step : unbound) step += ", binding: false";
    const Recipe by_require_alone = recipe_of(recipe_text(unbound) + line);
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        EXPECT_TRUE(are_the_same(checked(generate(recipe, seed)),
                                 checked(generate(by_require_alone, seed))));
    }
}

TEST(Locks, AreInspectedInTheLevelThatIsGenerated) {
    const Recipe recipe =
        recipe_of(after_lock({"place: crate, where: key", "block: crate, test: exact"}));
    const Point key = entities_of(checked(generate(recipe, 1)), "key").at(0).cell;
    EXPECT_EQ(checked(explain_cell(recipe, 1, key, {})).shown.back().changes,
              std::vector<std::string>{"removes marker \"crate\""});
}

TEST(Locks, AreMendedAlikeOnAnyNumberOfThreads) {
    const Recipe recipe = recipe_of(recipe_text(
        locked_caves() + tables +
            std::vector<std::string>{"place: pit, probability: 0.1, do: {clear: walkable}"},
        "64x48"));
    Threads threads(3);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        EXPECT_TRUE(are_the_same(checked(generate(recipe, seed)),
                                 checked(generate(recipe, seed, {.executor = &threads}))));
    }
}

TEST(Roles, KeepBlockingStagesOffAPickedMarker) {
    using namespace rules;
    Layout layout;
    const Tag open = layout.tag("open");
    const Point middle{3, 3};
    const std::vector stages{
        set_tag("floor", open, everywhere()),
        pick_cells("start", {.marker = {.type = "start"}, .where = within({3, 3, 1, 1})}),
        add_markers("table", {{.type = "table", .transform = {center_of({2, 3})}}}),
        block_under_markers("tables", of_type("table"), {open, {{0, 0}, {1, 0}}}),
        place_by_rules("crates", {.rules = {{.action = keeping_connected({open})}}}),
    };
    Board board = checked(Board::create(layout, {0, 0, 7, 7}, 1));
    ASSERT_TRUE(run_stages(board, stages));
    EXPECT_EQ(board[open][middle], 1);
    EXPECT_EQ(board.markers.all().size(), 1U);
    EXPECT_GT(std::ranges::count(board[open].cells(), 0), 10);
}

TEST(Locks, AreNotSpoiltByChanceThatOnlyKeepsNearTheGoal) {
    expect_mended(
        recipe_text(locked_caves() +
                    std::vector<std::string>{"set: lava, where: 'noise(4) > 0.5 and near(boss, 2)'",
                                             "clear: walkable, where: lava"}));
}

TEST(Locks, HaveNoKeyWalledInByAStampAtIt) {
    expect_refused(
        recipe_text(locked_caves() +
                    std::vector<std::string>{
                        R"(stamp: {drawing: "#"}, at: key, legend: {"#": {untag: walkable}})"}),
        {"after \"stamp drawing\"", "cannot be walked on"});
}

}  // namespace
}  // namespace tileloom::testing
