#include <map>

#include "fixtures.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

constexpr Rect plot{-6, -6, 13, 13};
constexpr TerrainSet::Kind corners = TerrainSet::Kind::corner;

struct Painting {
    explicit Painting(const TerrainSet& terrain, const BrushOptions& options = {})
        : set(terrain),
          scene({plot, {4, 4}}, {.terrain_sets = {terrain}}),
          brush(*TerrainBrush::create(*scene.layer, {}, options)) {}

    AutotileReport paint(Point cell, std::uint32_t color) {
        return *brush.paint(cell, static_cast<std::uint8_t>(color));
    }
    void flood(std::uint32_t color) {
        for (const Point cell : cells_of(plot)) paint(cell, color);
    }
    TerrainPattern at(Point cell) const { return shown_at(*scene.layer, set, cell); }
    int seams() const { return count_seams(*scene.layer, set, plot); }

    TerrainSet set;
    Scene scene;
    TerrainBrush brush;
};

TEST(Brush, ACornerColourFillsTheCellAndSpreadsToItsNeighbours) {
    Painting painting(terrain_set(corners, {"Sea", "Sand"}, {{1, 2}}));
    painting.flood(2);
    put(*painting.scene.layer, {1, 1}, tile(7, 1));
    const AutotileReport report = painting.paint({0, 0}, 1);
    EXPECT_EQ(report.changed, 8U);
    EXPECT_TRUE(report.missing.empty());
    EXPECT_EQ(painting.at({0, 0}), (TerrainPattern{0, 1, 0, 1, 0, 1, 0, 1}));
    EXPECT_EQ(painting.at({1, 0}), (TerrainPattern{0, 2, 0, 2, 0, 1, 0, 1}));
    EXPECT_EQ(painting.at({-1, -1}), (TerrainPattern{0, 2, 0, 1, 0, 2, 0, 2}));
    EXPECT_EQ(painting.scene.layer->tile_at({1, 1}), tile(7, 1));
    EXPECT_EQ(painting.paint({0, 0}, 1).changed, 0U);
}

TEST(Brush, TerrainOnNothingGrowsIntoEmptyCellsAndIsDugAway) {
    Painting painting(terrain_set(corners, {"Moss"}, {{1, 0}}));
    painting.paint({0, 0}, 1);
    EXPECT_EQ(painting.scene.layer->used_area(), (Rect{-1, -1, 3, 3}));
    EXPECT_EQ(painting.seams(), 0);
    painting.paint({0, 0}, 0);
    EXPECT_EQ(painting.scene.layer->tile_count(), 0U);
}

TEST(Brush, ColoursWithNoTransitionArePartedByOneThatHas) {
    Painting painting(terrain_set(corners, {"Sand", "Sea", "Lava"}, {{2, 1}, {3, 1}}));
    painting.flood(2);
    const AutotileReport report = painting.paint({0, 0}, 3);
    EXPECT_EQ(report.changed, 25U);
    ASSERT_EQ(report.missing.size(), 8U);
    EXPECT_EQ(report.missing[0].description,
              "\"Sea\" at the top right, bottom right and bottom left; \"Lava\" at the top left");
    EXPECT_EQ(painting.at({1, 0}), (TerrainPattern{0, 1, 0, 1, 0, 3, 0, 3}));

    Random random(3);
    for (int dab = 0; dab < 200; ++dab) {
        const Point cell = random_cell(random, plot);
        const int color = 1 + static_cast<int>(random.below(3));
        painting.paint(cell, color);
        ASSERT_EQ(painting.at(cell), colored(corners, {}, 0, color));
        ASSERT_EQ(painting.seams(), 0);
    }
}

TEST(Brush, TheLikelierColourPartsThem) {
    for (const std::uint8_t likely : std::array<std::uint8_t, 2>{3, 4}) {
        TerrainSet set =
            terrain_set(corners, {"Sea", "Lava", "Sand", "Rock"}, {{1, 3}, {2, 3}, {1, 4}, {2, 4}});
        set.colors[likely - 1].probability = 2;
        Painting painting(set);
        painting.flood(1);
        painting.paint({0, 0}, 2);
        EXPECT_EQ(painting.at({1, 0}), (TerrainPattern{0, likely, 0, likely, 0, 2, 0, 2}));
    }
}

TEST(Brush, ColoursThatNothingLinksMeetAtASeam) {
    Painting painting(terrain_set(corners, {"Sea", "Lava"}, {{1, 1}, {2, 2}}));
    painting.flood(1);
    const AutotileReport report = painting.paint({0, 0}, 2);
    EXPECT_EQ(report.changed, 1U);
    EXPECT_EQ(report.missing.size(), 8U);
    EXPECT_EQ(painting.seams(), 4);
}

TEST(Brush, RoadsAndBlobsJoinTheCellsOfTheirColourInAnyOrder) {
    for (const auto kind : {TerrainSet::Kind::edge, TerrainSet::Kind::mixed}) {
        for (const auto& [front, back] : {std::pair(1, 0), std::pair(1, 2)}) {
            const bool same = back == 0;
            Painting painting(terrain_set(kind, {"Wall", "Floor"}, {{front, back}}),
                              {.outside_is_same = same});
            std::map<std::pair<int, int>, int> colors;
            Random random(4);
            for (int dab = 0; dab < 600; ++dab) {
                const Point cell = random_cell(random, plot);
                const int color = std::array{0, back, front, front}[random.below(4)];
                painting.paint(cell, color);
                colors[{cell.x, cell.y}] = color;
            }
            const int wall = front;
            const auto is = [&](Point p) {
                return plot.contains(p) ? colors[{p.x, p.y}] == wall : same;
            };
            for (const Point cell : cells_of(plot)) {
                const TerrainPattern reach = is(cell) ? reach_of(cell, is) : TerrainPattern{};
                const TerrainPattern shown = painting.at(cell);
                if (colors[{cell.x, cell.y}] == 0) {
                    EXPECT_TRUE(painting.scene.layer->tile_at(cell).empty());
                } else if (is(cell) && reach == TerrainPattern{}) {
                    EXPECT_EQ(std::ranges::count(shown, front), 1) << "a lone cell is a dead end";
                } else {
                    EXPECT_EQ(shown, colored(kind, reach, front, back));
                }
            }
        }
    }
}

TEST(Brush, RefusesUnknownColoursAndCellsOutsideTheLayer) {
    Painting painting(terrain_set(corners, {"Moss"}, {{1, 0}}));
    EXPECT_TRUE(contains(painting.brush.paint({0, 0}, 2).error().message, "no colour 2"));
    EXPECT_TRUE(contains(painting.brush.paint({7, 0}, 1).error().message, "outside"));
    EXPECT_EQ(painting.scene.layer->tile_count(), 0U);

    TileLayer& endless = *painting.scene.add_layer({});
    TerrainBrush brush = *TerrainBrush::create(endless, {});
    EXPECT_EQ(brush.paint({INT32_MAX, INT32_MIN}, 1)->changed, 4U);
}

}  // namespace
}  // namespace tileloom::testing
