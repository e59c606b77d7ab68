#include "formats/in_memory.hpp"

namespace tileloom::testing {
namespace {

std::string findings_of(const std::string& text) {
    return joined(load(text)->check());
}

TEST(Check, AnEdgeThatNothingFitsGetsPlaceCauseAndRemedy) {
    const std::string findings = findings_of(R"({ tiles: [
  { name: 'floor', edges: ['A', 'A', 'A', 'A'] },
  { name: 'door', edges: ['A', 'ABC', 'A', 'A'] },
  { name: 'hall', edges: ['A', 'A', 'A', 'ABC'] }] })");
    EXPECT_TRUE(
        contains(findings,
                 "set.txt:3:3: error: nothing fits to the right of tile \"door\"\n"
                 "  its right edge \"ABC\" needs a left edge \"CBA\" (edges read clockwise)\n"
                 "  hint: tile \"hall\" has left edge \"ABC\"; is it reversed?\n"));
}

TEST(Check, ATileThatNeedsAWeightlessOneCanNeverAppear) {
    const std::string findings = findings_of(R"({ tiles: [
  { name: 'floor', edges: ['A', 'A', 'A', 'A'] },
  { name: 'west', edges: ['A', 'B', 'A', 'A'] },
  { name: 'east', edges: ['A', 'A', 'A', 'B'], weight: 0 }] })");
    EXPECT_TRUE(contains(findings, "set.txt:3:3: error: tile \"west\" can never appear"));
    EXPECT_TRUE(
        contains(findings, "to the right of it has weight 0 or cannot appear either: \"east\""));
}

TEST(Check, OneSidedExceptionsAndUnknownTypesAreWarnings) {
    const auto findings = load(R"({ tiles: [
  { edges: ['A', 'A', 'A', 'A'], type: 'floor', exceptions: { up: ['wall'], left: ['wall'] } },
  { edges: ['A', 'A', 'A', 'A'], type: 'wall', exceptions: { down: ['floor', 'flor'] } }] })")
                              ->check();
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_TRUE(contains(
        to_string(findings[0]),
        R"(2:84: warning: one-sided exception: tile "floor 0" bans "wall 1" to the left of it)"));
    EXPECT_TRUE(contains(to_string(findings[1]),
                         R"(3:78: warning: tile "wall 1" bans the unknown type "flor")"));
    EXPECT_EQ(findings[1].hint, "did you mean \"floor\"?");
}

TEST(Check, AnXmlTileWithoutNeighboursIsFound) {
    EXPECT_TRUE(contains(findings_of("<set><tiles>\n<tile name='a'/></tiles></set>"),
                         "set.txt:2:1: error: nothing fits above tile \"a 0\""));
}

TEST(Check, TheProjectsExamplesAreClean) {
    for (const char* name : {"coast/rules.js", "crypt/rules.js", "pipes/pipes.xml"}) {
        const auto file = RulesFile::load(example(name));
        EXPECT_EQ(joined(file->warnings()) + joined(file->check()), "");
    }
}

}  // namespace
}  // namespace tileloom::testing
