#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/placement.hpp>

#include "promises/player.hpp"

namespace tileloom::testing {
namespace {

std::string refusal_of(const std::vector<std::string>& steps, const RecipeSettings& settings = {}) {
    const auto level = generate(recipe_of(recipe_text(steps, "8"), settings), 1);
    if (level) return "no refusal";
    EXPECT_EQ(level.error().code, ErrorCode::invalid_input);
    return to_string(level.error());
}

TEST(MarkerLimit, StopsEveryWayOfMultiplyingAtTheStepThatPassesIt) {
    const std::string copy = "process: m, consume: false, into: m";
    // 64 cells hold 65,536 markers, which is ten doublings.
    for (const std::string& step : {copy, std::string("process: m, do: {marker: m}"),
                                    copy + ", do: {block: walkable, offset: [0, 20]}",
                                    "themes: {all: {markers: [{" + copy + "}]}}"}) {
        const std::string said = refusal_of(
            std::vector<std::string>{"set: walkable", "scatter: m"} + std::vector(40, step));
        EXPECT_TRUE(said.starts_with("recipe.yaml:17:")) << said;
        EXPECT_NE(said.find("would pass the limit of 65536 markers in 8x8 cells"),
                  std::string::npos)
            << said;
    }
    const std::string crowd = "place: m, resolution: 16, every_rotation: true, do: {marker: m}";
    EXPECT_NE(refusal_of({crowd}).find("\"place m\" would pass"), std::string::npos);
    EXPECT_NE(refusal_of({crowd + ", count: 1000000"}).find("would pass"), std::string::npos);
    EXPECT_NE(refusal_of({crowd}, {.endless = true}).find("would pass"), std::string::npos);
    EXPECT_NE(refusal_of({"place: m, resolution: 16, every_rotation: true", "scatter: more"})
                  .find("\"scatter more\" would pass"),
              std::string::npos);
}

TEST(MarkerLimit, HoldsForEntitiesToo) {
    using namespace rules;
    Board board = checked(Board::create({}, {0, 0, 8, 8}, 1));
    const Action twice = sequence({place_entity({"a"}), place_entity({"b"})});
    const std::vector stages{place_by_rules(
        "crowd", {.rules = {{.action = twice, .rotations = Rotations::every}}, .resolution = 16})};
    const auto counts = run_stages(board, stages);
    ASSERT_FALSE(counts);
    EXPECT_EQ(counts.error().message,
              "\"crowd\" would pass the limit of 65536 entities in 8x8 cells");
}

TEST(MarkerLimit, GrowsWithTheLevel) {
    const auto most = [](std::int32_t side) {
        return checked(rules::Board::create({}, {0, 0, side, side}, 1)).max_markers();
    };
    EXPECT_EQ(most(32), 524'288U);
    EXPECT_EQ(most(4096), 69'206'016U);
}

}  // namespace
}  // namespace tileloom::testing
