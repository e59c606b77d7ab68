#include "promises/player.hpp"

namespace tileloom::testing {
namespace {

std::string in_caves(const std::vector<std::string>& steps, const std::string& tag = "walkable") {
    return recipe_text(joined_caves(tag) + steps);
}

std::string after_picks(const std::vector<std::string>& steps,
                        const std::string& tag = "walkable") {
    return in_caves(start_and_boss(tag) + steps, tag);
}

TEST(Picks, AreNotBuriedByWhatComesLater) {
    expect_mended(after_picks({"pick: gem, where: walkable, count: 9",
                               "scatter: crate, where: walkable, density: 0.3", "block: crate"}));
    expect_mended(after_picks(
        {"set: tree, where: floor and chance(0.06)", "set: walkable, where: floor and not tree"},
        "floor"));
    expect_mended(recipe_text(std::vector<std::string>{"set: walkable"} + start_and_boss() +
                              std::vector<std::string>{"clear: walkable, where: noise(4) > 0.6"}));
}

TEST(Picks, AreNotBuriedByAStepThatOnlyReadsTheSameTag) {
    expect_mended(after_picks({"set: walkable, where: floor", "set: lake, where: noise(4) > 0.6",
                               "clear: walkable, where: floor and lake"},
                              "floor"));
}

TEST(Picks, ThatWereReachableStaySo) {
    expect_mended(recipe_text({"set: walkable", "pick: start",
                               "pick: gem, where: 'reachable(start, walkable)', count: 6",
                               "clear: walkable, where: chance(0.35) and not any_marker"}),
                  [](const Level& level) {
                      const Grid<int> steps =
                          flood(*level.walkable, entities_of(level, "start").at(0).cell);
                      const auto is_near = [&](const auto& gem) { return steps[gem.cell] >= 0; };
                      return std::ranges::all_of(level.entities, is_near) ? "" : "a gem is cut off";
                  });
}

TEST(KeysAndDoors, AreNotBuriedWhicheverStepPlacesThem) {
    expect_mended(
        recipe_text({"set: walkable",
                     "stamp: {drawing: K.D}, legend: {K: {marker: key}, D: {marker: door}}",
                     "scatter: crate, density: 0.4", "block: crate"}),
        [](const Level& level) {
            const Point key = entities_of(level, "key").at(0).cell;
            const Point door = entities_of(level, "door").at(0).cell;
            const rules::Mask& open = *level.walkable;
            return open[key] != 0 && open[door] != 0 ? "" : "it is buried";
        });
}

TEST(KeysAndDoors, AreNotBuriedInAnEndlessWorld) {
    const std::string text =
        recipe_text({"set: walkable", "place: key, at: [4, 4]", "place: door, at: [6, 4]",
                     "place: tree, every: 2", "block: tree"},
                    "9");
    const Level level = checked(generate(recipe_of(text, {.endless = true}), 1));
    EXPECT_EQ(drawn(*level.walkable).substr(40, 9), ".#.#####.");
}

TEST(Picks, AreFollowedThroughAChangeOfType) {
    expect_mended(in_caves({"pick: start, where: walkable", "pick: lair, where: walkable",
                            "process: lair, into: boss",
                            "scatter: crate, where: walkable, density: 0.4", "block: crate"}) +
                  "entities: {start: {}, boss: {}}\n");
}

TEST(Picks, AreNotBuriedInARecipeWithoutWalkable) {
    const Recipe recipe = recipe_of(
        after_picks({"scatter: crate, where: floor", "block: crate, tag: floor"}, "floor"),
        {.probes = {"floor"}});
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_EQ(level.probes[0][entities_of(level, "boss").at(0).cell], 1);
    }
}

TEST(Picks, AreNotAllDroppedByTheirOwnBlock) {
    expect_mended(recipe_text({"set: walkable, where: y == 1",
                               "pick: boss, where: walkable, max: x", "block: boss"},
                              "9x3"),
                  [](const Level& level) {
                      const bool is_there = level.entities.size() == 1;
                      return is_there && (*level.walkable)[{8, 1}] == 0 ? "" : "no solid boss";
                  });
}

TEST(Picks, ThatStandAloneAreNotPartedByAccident) {
    const std::vector<std::string> ends{"set: walkable", "pick: start, min: x",
                                        "pick: boss, max: x"};
    const std::vector<std::string> river{
        "set: west, where: x < 9 + 4 * noise(9)",
        "clear: walkable, where: 'near(west, 2) and not west and x > 0'"};
    expect_refused(recipe_text(ends + river), {"after \"clear walkable\"", "cannot be reached from",
                                               "\"pick boss\" at recipe.yaml:7"});
    expect_left_alone(
        recipe_text(ends + river + std::vector<std::string>{"set: walkable, where: y == 3"}));
    expect_left_alone(
        recipe_text(ends + std::vector<std::string>{"set: chasm, where: x == 9",
                                                    "clear: walkable, where: chasm"}));
}

TEST(Picks, MayStandOffTheGroundOnPurpose) {
    const std::vector<std::vector<std::string>> cases{
        {"pick: boat, where: not walkable", "clear: walkable, where: x < 3"},
        {"pick: statue, where: 'inside(walkable, 2)', count: 3, apart: 4", "block: statue"},
        {"pick: plot, where: 'inside(walkable, 2)'", "place: house, where: plot", "block: house"},
        {"pick: torch, where: 'walkable and not at(walkable, 0, -1)'",
         "process: torch, offset: [0, -1]"},
        {"pick: well, where: walkable", "set: pond, where: 'near(well, 2)'",
         "clear: walkable, where: pond"},
        {"set: water, where: walkable and y > 12", "pick: raft, where: water",
         "clear: walkable, where: water"},
        {"set: land, where: y < 12", "pick: raft, where: not land",
         "clear: walkable, where: not land"},
        {"field: depth, value: y", "pick: raft, where: depth > 14",
         "clear: walkable, where: depth > 12"},
        {"pick: spring, where: walkable", "rivers: river, from: spring, down: y, to: border == 0",
         "clear: walkable, where: river"},
        {"pick: site, where: 'inside(walkable, 2)'",
         R"(stamp: {drawing: "#"}, at: site, legend: {"#": {untag: walkable}})"},
        {"pick: relic, where: walkable, binding: false", "clear: walkable"},
    };
    for (const std::vector<std::string>& steps : cases) expect_left_alone(in_caves(steps));
    expect_left_alone(in_caves({"set: peak, where: floor and y < 8", "pick: nest, where: peak",
                                "set: walkable, where: floor and not peak"},
                               "floor"));
    expect_left_alone(in_caves({"pick: scaffold, where: walkable", "clear: walkable"}) +
                      "entities: {}\n");
}

TEST(Starts, AreNotBuriedByGroundThatIsMadeAfterThem) {
    expect_mended(recipe_text({"pick: start", "set: wall, where: noise(4) > 0.5",
                               "set: walkable, where: not wall"}),
                  [](const Level& level) {
                      return (*level.walkable)[level.entities.at(0).cell] != 0 ? ""
                                                                               : "it is buried";
                  });
}

TEST(Starts, AreNotBuriedWhicheverStepPlacesThem) {
    const std::string text = recipe_text(
        {"set: walkable", "place: start, at: [4, 4]", "place: tree, every: 2", "block: tree"}, "9");
    for (const bool endless : {false, true}) {
        const Level level = checked(generate(recipe_of(text, {.endless = endless}), 1));
        EXPECT_EQ(((*level.walkable)[{4, 4}]), 1);
        EXPECT_EQ(((*level.walkable)[{2, 4}]), 0);
    }
    const Recipe endless = recipe_of(text, {.endless = true});
    for (const Rect window : {Rect{4, 4, 1, 1}, Rect{-20, 3, 25, 2}})
        EXPECT_EQ(((*checked(generate(endless, 1, window)).walkable)[{4, 4}]), 1);
}

}  // namespace
}  // namespace tileloom::testing
