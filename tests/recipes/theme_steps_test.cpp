#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

constexpr const char* forest_and_plain = R"(size: 12x40
steps:
  - {place: tree}
  - themes:
      forest:
        where: x < 5
        terrain: {moss: 0.75, dirt: 0.25}
        markers: {process: tree, into: oak}
        cells: {place: mushroom, where: "near(oak, 0) and moss > 0.7"}
      plain:
        where: x < 11
        terrain: grass
        markers: {process: tree, into: bush}
)";

std::vector<float> top_row_of(const rules::Raster<float>& values) {
    return {values.row(0).begin(), values.row(0).end()};
}

TEST(ThemesStep, GivesEachCellToTheFirstThemeAndFadesTerrainAcrossTheBorder) {
    const Level level = level_of(forest_and_plain, {"plain", "grass", "moss + dirt + grass"});
    EXPECT_EQ(top_row_of(level.probes[0]),
              (std::vector<float>{0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0}));
    EXPECT_EQ(top_row_of(level.probes[1]),
              (std::vector<float>{0, 0, 0, 0.125, 0.375, 0.625, 0.875, 1, 1, 1, 1, 0}));
    EXPECT_EQ(top_row_of(level.probes[2]),
              (std::vector<float>{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0}));
    EXPECT_EQ(level.counts.back(), 11U * 40);
}

TEST(ThemesStep, MixesMarkersOnlyWithinTheBlendAndThenRunsCellRules) {
    const Level level = level_of(forest_and_plain);
    const auto& oaks = entities_of(level, "oak");
    const auto& bushes = entities_of(level, "bush");
    const auto column = [](const LevelEntity& entity) { return entity.cell.x; };
    EXPECT_EQ(column(std::ranges::max(oaks, {}, column)), 6);
    EXPECT_EQ(column(std::ranges::min(bushes, {}, column)), 3);
    EXPECT_EQ(entities_of(level, "tree").size(), 40U);
    EXPECT_EQ(entities_of(level, "mushroom").size(), 3U * 40);
}

TEST(ThemesStep, LetsAreasOverlapWhenAsked) {
    const Level level =
        level_of(std::string(forest_and_plain) + "    overlap: true\n    blend: 0\n", {"grass"});
    EXPECT_EQ(top_row_of(level.probes[0]),
              (std::vector<float>{0.5, 0.5, 0.5, 0.5, 0.5, 1, 1, 1, 1, 1, 1, 0}));
}

TEST(TerrainStep, TagsTheLeadingTerrain) {
    const std::string step = "  - terrain: {mossy: moss, grassy: grass}\n";
    const Level sharp =
        level_of(forest_and_plain + step + "    roughness: 0\n", {"mossy + 2 * grassy"});
    EXPECT_EQ(top_row_of(sharp.probes[0]),
              (std::vector<float>{1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 0}));
    const Level rough = level_of(forest_and_plain + step, {"mossy + 2 * grassy"});
    EXPECT_FALSE(rough.probes[0] == sharp.probes[0]);
    EXPECT_EQ(drawn(rough.probes[0]), drawn(sharp.probes[0]));
}

TEST(ThemeSteps, ExplainTheirMistakes) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"themes: {}", "from 1 to 64 themes"},
        {"themes: {a: {terrain: {moss: 1 - grass}}, b: {terrain: grass}}",
         "the same weights decide"},
        {"themes: {moss: {terrain: moss}}", "cannot be a field"},
        {"terrain: {a: 1, b: a}", "the same weights decide"}};
    for (const auto& [step, message] : cases) {
        const std::string findings = findings_of("steps:\n  - " + step + "\n");
        EXPECT_NE(findings.find(message), std::string::npos) << step << '\n' << findings;
    }
}

}  // namespace
}  // namespace tileloom::testing
