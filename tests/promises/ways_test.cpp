#include "promises/player.hpp"

namespace tileloom::testing {
namespace {

using StepTexts = std::vector<std::string>;

const std::string pillars =
    R"(stamp: {drawing: ["##", "##"]}, legend: {"#": {untag: walkable}}, where: walkable, count: 14)";

std::string unless_whole(const Level& level) {
    return is_one_region(*level.walkable) ? "" : "it is split";
}

TEST(Join, OutlastsStepsThatReshapeItsTag) {
    const std::string pits =
        "place: pit, probability: 0.2, do: [{clear: walkable}, {clear: walkable, offset: [1, 0]}]";
    for (const std::string& step :
         StepTexts{"automaton: walkable, rule: B/S45678, rounds: 2",
                   "clear: walkable, where: chance(0.1)", "clear: walkable, where: noise(5) > 0.7",
                   pits, pillars})
        expect_mended(recipe_text(joined_caves() + StepTexts{step}), unless_whole);
    expect_mended(recipe_text(joined_caves() + StepTexts{"set: lake, where: noise(5) > 0.7",
                                                         "clear: walkable, where: lake"}),
                  unless_whole);
}

TEST(Join, PassesItsPromiseOnToWalkable) {
    expect_mended(
        recipe_text(joined_caves("floor") + StepTexts{"set: walkable, where: floor", pillars}),
        unless_whole);
}

TEST(Join, NamesTheStepThatAlwaysUndoesIt) {
    const StepTexts steps{"set: walkable, where: x != 4", "join: walkable",
                          "wfc: {wall: {edges: a, untag: walkable}}, where: x == 9"};
    expect_refused(recipe_text(steps), {"after \"wfc wall\", no way joins", "\"join walkable\""});
    expect_left_alone(recipe_text(steps + StepTexts{"join: walkable"}));
}

TEST(Join, MayBeCutOnPurpose) {
    const std::vector<StepTexts> cases{
        {"clear: walkable, where: x == 16"},
        {"place: spring, at: [16, 0]", "rivers: river, from: spring, down: -y, to: y == 21",
         "clear: walkable, where: river", "scatter: crate, where: walkable, density: 0.3",
         "block: crate, test: exact"},
        {"place: gate, where: walkable and neighbours(walkable) < 4, do: {clear: walkable}"},
        {R"(stamp: {drawing: ["###", "#.#", "###"]}, legend: {"#": {untag: walkable}}, )"
         "where: walkable, margin: 1"},
    };
    for (const StepTexts& steps : cases) expect_left_alone(recipe_text(joined_caves() + steps));
    expect_left_alone(recipe_text(joined_caves("floor") +
                                  StepTexts{"set: walkable, where: floor", "automaton: floor",
                                            "paint: moss, tile: grey, where: floor"}));
}

TEST(Roads, StayOneNetwork) {
    expect_mended(
        recipe_text({"scatter: town, spacing: 10", "roads: road, between: town",
                     R"(stamp: {drawing: ["##", "##"]}, legend: {"#": {untag: road}}, count: 9)",
                     "paint: roads, tile: grey, where: road"}),
        [](const Level& level) {
            rules::Mask road(level.area);
            std::ranges::transform(level.layers[0].cells(), road.cells().begin(),
                                   [](std::uint16_t tile) -> std::uint8_t { return tile != 0; });
            return is_one_region(road) ? "" : "the roads are apart";
        });
}

std::string maze_with(const std::string& keys) {
    return "wfc: {grey: {edges: a, tag: walkable, weight: 3}, red: {edges: a}, "
           "gold: {edges: a, tag: walkable}}, layer: ground, " +
           keys;
}

TEST(Wfc, StaysConnected) {
    expect_mended(recipe_text({maze_with("connected: walkable"), pillars}, "16"), unless_whole);
}

TEST(Wfc, KeepsItsPathOpen) {
    const std::string maze = maze_with("path: {through: [[0, 0], [11, 11]]}");
    expect_mended(
        recipe_text({maze, "scatter: crate, where: walkable, density: 0.5", "block: crate"}, "12"),
        [](const Level& level) {
            return flood(*level.walkable, {0, 0})[{11, 11}] >= 0 ? "" : "there is no path";
        });
    expect_refused(recipe_text({maze, "clear: walkable, where: x == 5"}, "12"),
                   {"no path joins (0, 0) and (11, 11)", "\"wfc grey\""});
}

TEST(Wfc, KeepsItsCountOfTiles) {
    const std::string maze = maze_with("count: {gold: 3}");
    const std::string text =
        recipe_text({maze, "paint: ground, tile: red, where: chance(0.2)"}, "10");
    const auto sprites = recipe_of(text).sprites();
    const auto gold = std::ranges::find(sprites, "gold", &Sprite::name) - sprites.begin() + 1;
    expect_mended(text, [&](const Level& level) {
        return std::ranges::count(level.layers[0].cells(), gold) == 3 ? "" : "gold is missing";
    });
    expect_left_alone(recipe_text({maze, "paint: ground, tile: red, where: walkable"}, "10"));
}

TEST(Wfc, KeepsItsCountOfMarkers) {
    expect_mended(
        recipe_text({"wfc: {open: {edges: a, tag: walkable, weight: 4}, wall: {edges: a}, "
                     "store: {edges: a, tag: walkable, marker: chest}}, count: {store: 2}",
                     "block: chest"},
                    "10"),
        [](const Level& level) { return level.entities.size() == 2 ? "" : "a chest is missing"; });
}

}  // namespace
}  // namespace tileloom::testing
