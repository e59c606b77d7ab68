#include <cmath>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

/// In cell (2, 1) of a map of 5x4.
float value_of(const std::string& expression, const std::string& recipe = "") {
    return level_of("size: 5x4\n" + recipe, {expression}).probes[0][{2, 1}];
}

std::string fault_in(const std::string& expression) {
    return findings_of(
        "fields: {height: noise(9)}\nsteps:\n  - set: land\n  - set: it\n    where: " + expression +
        "\n");
}

TEST(Expression, OperatorsBindAsInMathematics) {
    const std::vector<std::pair<std::string, float>> cases{
        {"1 + 2 * 3", 7},           {"(1 + 2) * 3", 9}, {"8 - 3 - 2", 3},
        {"12 / 3 / 2", 2},          {"2 ^ 3 ^ 2", 512}, {"-2 ^ 2", -4},
        {"2 ^ -1", 0.5F},           {"-7 % 3", 2},      {"1e3 + .5", 1000.5F},
        {"1 < 2 and 2 <= 2", 1},    {"not 1 == 2", 1},  {"true or true and false", 1},
        {"not false and false", 0}, {"3 != 3", 0},      {"8 * (2 > 1)", 8}};
    for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(text), expected) << text;
}

TEST(Expression, FunctionsGiveTheSameForConstantsAndForCells) {
    const std::vector<std::pair<std::string, float>> cases{{"min(@, 5, 1.5)", 1.5F},
                                                           {"max(-@, -9)", -2},
                                                           {"abs(1 - @ * 2)", 3},
                                                           {"floor(-@ / 4)", -1},
                                                           {"ceil(@ / 4)", 1},
                                                           {"round(@ / 4)", 1},
                                                           {"sqrt(@ * 8)", 4},
                                                           {"sin(15 * @)", 0.5F},
                                                           {"cos(30 * @)", 0.5F},
                                                           {"clamp(@, 3, 4)", 3},
                                                           {"saturate(@)", 1},
                                                           {"lerp(10, 20, @ / 8)", 12.5F},
                                                           {"inverse_lerp(1, 5, @)", 0.25F},
                                                           {"smoothstep(0, 8, @)", 0.15625F},
                                                           {"curve(@, 0, 10, 1, 0, 5, 8)", 2},
                                                           {"if(@ > 1, 5, 6)", 5},
                                                           {"if(@ > 2, true, false)", 0},
                                                           {"@ ^ 3", 8}};
    for (const auto& [text, expected] : cases) {
        for (const char operand : {'2', 'x'}) {
            std::string spelt = text;
            std::ranges::replace(spelt, '@', operand);
            EXPECT_NEAR(value_of(spelt), expected, 1e-5) << spelt;
        }
    }
}

TEST(Expression, KnowsWhereTheCellIs) {
    EXPECT_EQ(value_of("x + 10 * y + 100 * map_width + 1000 * map_height"), 4512);
    EXPECT_EQ(value_of("border"), 1);
    EXPECT_NEAR(value_of("radial"), 0.25, 1e-6);
    EXPECT_EQ(value_of("at(x + 10 * y, -1, 2)"), 31);
    EXPECT_EQ(value_of("slope(3 * x + 4 * y)"), 5);
    EXPECT_EQ(value_of("dilate(x, 2)"), 4);
}

TEST(Expression, LooksAtTheCellsAround) {
    const std::string recipe =
        "size: 7x3\nsteps:\n  - {set: box, where: 'within(1, 0, 3, 3) or x == 6'}\n";
    const Level level =
        level_of(recipe, {"near(box, 1) and not box", "inside(box, 1)", "neighbours(box) == 6",
                          "reachable(x == 1, box)", "walk(x + y == 1, box)"});
    EXPECT_EQ(drawn(level.probes[0]), "#...##.\n#...##.\n#...##.\n");
    EXPECT_EQ(drawn(level.probes[1]), "..#....\n..#....\n..#....\n");
    EXPECT_EQ(drawn(level.probes[2]), ".......\n.......\n.......\n");
    EXPECT_EQ(drawn(level.probes[3]), ".###...\n.###...\n.###...\n");
    EXPECT_EQ((level.probes[4][{3, 2}]), 4);
    EXPECT_EQ((level.probes[4][{6, 2}]), -1);
    EXPECT_EQ(value_of("neighbours(x > 1)"), 5);
}

TEST(Expression, EachRandomCallHasItsOwnStream) {
    const Level level = level_of("size: 64\n", {"random() - random()", "chance(0.25)"});
    EXPECT_LT(std::ranges::count(level.probes[0].cells(), 0), 4);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(level.probes[1].cells(), 1)), 1024, 100);
}

TEST(Expression, AFormulaThatReadsATagFollowsIt) {
    const Level level = level_of(R"(size: 4x1
fields: {open: not rock, twice: 2 * open}
steps:
  - {set: rock, where: x == 0}
  - {field: before, value: twice}
  - {set: rock, where: x == 1}
)",
                                 {"before", "twice"});
    EXPECT_EQ(drawn(level.probes[0]), ".###\n");
    EXPECT_EQ(drawn(level.probes[1]), "..##\n");
}

TEST(Expression, ARecipesOwnNameHidesABuiltInOne) {
    EXPECT_EQ(value_of("border + floor(1.5) + floor", "parameters: {border: 40, floor: 300}\n"),
              341);
}

TEST(Expression, FaultsNameTheirColumnAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"heigth > 1", "6:12: error: unknown name \"heigth\"\n  hint: did you mean \"height\"?"},
        {"nois(3) > 1", "6:12: error: unknown function \"nois\"\n  hint: did you mean \"noise\"?"},
        {"land and height", "6:21: error: \"height\" is a number, but a condition is needed here"},
        {"\"land and height\"", "6:22: error: \"height\" is a number"},
        {"land\n      and  lnad", "7:12: error: unknown name \"lnad\""},
        {">\n      land and\n      lnad", "8:7: error: unknown name \"lnad\""},
        {"noise(height) > 1",
         R"(6:18: error: in "noise", "height" must be the same in every cell)"},
        {"noise(4, 1.5) > 1", "must be a whole number"},
        {"noise() > 1", "hint: write noise(scale, octaves?, gain?)"},
        {"nearby(land, 2) > 1", "must be a marker type"},
        {"height > 1 / 0", "6:23: error: division by zero: \"0\" is 0"},
        {"1 / (height - 0.5) > 2", "6:14: error: division by zero: \"height - 0.5\" can be 0"},
        {"x % y > 2", "division by zero"},
        {"sqrt(-1) > 0", "6:12: error: not a number"},
        {"(height - 1) ^ 0.5 > 0", "not a number"},
        {"height > .nan", "6:21: error: \".nan\" is not a number"},
        {"1e30 * 1e30 > 0", "is infinite or not a number"},
        {"height > 1e99", "out of range"},
        {"0 < height < 1", "6:23: error: comparisons cannot be chained"},
        {"land && land", "hint: write \"and\""},
        {"x = 1", "hint: write \"==\" to compare"},
        {"land AND land", "hint: write it in small letters"},
        {"x\xc2\xa0> 1", "6:13: error: expected an operator"},
        {"x \xe2\x89\xa4 1", "hint: write \"<=\""},
        {"sqrt((random() - 0.5) * (random() - 0.5)) > 0", "can be negative"},
        {"x > " + std::string(30'000, '0'), "longer than the limit"},
        {"!land", "6:12: error: YAML takes \"!\""},
        {"(land or", "the expression ends"},
        {"near(land, 2", "6:16: error: this bracket is not closed"},
        {"count(land) > 1", "only under \"require\""},
        {"yes", "hint: write true or false"},
        {std::string(500, '(') + "land" + std::string(500, ')'), "nested deeper than the limit"}};
    for (const auto& [text, message] : cases)
        EXPECT_TRUE(contains(fault_in(text), message)) << text;
}

TEST(Expression, DivisionsThatCannotFailAreAccepted) {
    for (const char* safe : {"1 / (1 + x)", "1 / max(height, 0.01)", "if(x > 0, 1 / x, 0)",
                             "sqrt((x - 3) ^ 2 + (y - 2) * (y - 2))", "x % 2"})
        EXPECT_FALSE(contains(fault_in(std::string(safe) + " > height"), "error")) << safe;
}

TEST(Expression, AFaultThatOnlyACellShowsIsNotHiddenByWhatSurroundsIt) {
    for (const std::string text :
         {"if(x > 0, 1 / (x - 3), 0)", "if(x > 0, saturate(1 / (x - 3)), 0)",
          "x > 0 and 1 / (x - 3) > 2", "if(x > 0, sin(sqrt(2 - x)), 0)", "sin(x * 1.5e38)"}) {
        const auto level = generate(recipe_of("steps:\n  - field: it\n    value: " + text), 1);
        ASSERT_FALSE(level) << text;
        EXPECT_EQ(level.error().where.line, 4U);
        EXPECT_TRUE(contains(to_string(level.error()),
                             "is infinite or not a number\n  first in cell (3, 0)"));
    }
}

TEST(Expression, StaysANumberWhenItLooksPastTheEdge) {
    for (const char* text :
         {"blur(sqrt(x), 2)", "slope(1 / (1 + y))", "at(border ^ 0.5, -3, 0)",
          "blur(5 % (x + 1), 1)", "blur(1 / (x - 9), 2)", "sqrt(1 - blur(x < 99, 7))"}) {
        const Level level = level_of("size: 9\n", {text});
        EXPECT_TRUE(std::ranges::all_of(level.probes[0].cells(), [](float value) {
            return std::isfinite(value);
        })) << text;
    }
}

TEST(Expression, KnowsWhatAFieldStepStored) {
    const std::string steps =
        "steps:\n  - {field: up, value: x + 1}\n  - {field: part, value: 1, where: x > 2}\n"
        "  - {field: off, value: 1, if: false}\n  - {distance: far, from: x == 0}\n  - {field: "
        "share, value: x < 3}\n";
    EXPECT_EQ(value_of("6 / up + sqrt(1 - share) + 6 / (far + 1)", steps), 4);
    for (const char* text : {"1 / part", "1 / off", "1 / far", "sqrt(1 - far)"})
        EXPECT_FALSE(compile_recipe(steps, {.probes = {text}})) << text;
}

TEST(Expression, AParameterNeedNotSuitWhatItSwitchesOff) {
    const std::string off = "parameters: {n: 0}\n";
    EXPECT_EQ(
        value_of("if(n > 0, 10 / n, 7) + (n == 0 or x / n > 1) + (n > 0 and noise(n) > 0)", off),
        8);
    EXPECT_EQ(findings_of(off + "steps: {pool: a, over: x / n > 1, depth: n, if: n > 0}"), "");
    for (const char* steps :
         {"{field: a, value: 'if(n == 0, 10 / n, 7)'}", "{pool: a, over: true, depth: n}",
          "{pool: a, over: true, depth: 0, if: n > 0}", "{field: a, value: 1 / x, if: n > 0}",
          "[{field: a, value: f, if: n > 0}, {field: b, value: f}]\nfields: {f: 1 / n}"})
        EXPECT_FALSE(compile_recipe(off + "steps: " + steps)) << steps;
}

}  // namespace
}  // namespace tileloom::testing
