#include <gtest/gtest.h>

#include <cmath>

#include <tileloom/rules/actions.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/themes.hpp>

#include "rules/actions/support.hpp"

namespace tileloom::rules::trying {
namespace {

Theme theme_of(const std::string& name, Tag area, Field layer, const Filter& weight = 1.0) {
    return {name,
            area,
            {{{layer, TerrainTexture{name + ".png"}}, weight}},
            {{.markers = of_type("tree"), .action = sequence({set_type(name), replace_marker()})}},
            {{{{}, place_marker({name + " seed"}), 1, Rotations::none}}}};
}

std::vector<Theme> oak_and_pine(const Filter& oak_weight = 1.0) {
    return {theme_of("oak", first_tag, first_field, oak_weight),
            theme_of("pine", second_tag, second_field)};
}

Board board_with_areas(Rect area, Rect first, Rect second) {
    Board board = blank_board(area);
    run_all(board,
            {set_tag("1", first_tag, within(first)), set_tag("2", second_tag, within(second))});
    return board;
}

double influence_by_search(const Mask& mask, Point cell, Blend blend) {
    double nearest = 1000;
    for (std::int32_t dy = -5; dy <= 5; ++dy) {
        for (std::int32_t dx = -14; dx <= 14; ++dx) {
            const Point other = cell + Point{dx, dy};
            if (mask.area().contains(other) && mask[other] != mask[cell])
                nearest = std::min(nearest, std::hypot(dx, dy) - 0.5);
        }
    }
    return std::clamp(blend.spill + (mask[cell] != 0 ? nearest : -nearest), 0.0, blend.depth);
}

static_assert(std::is_constructible_v<AreaIndex, Board&, std::vector<Tag>, Blend>);
static_assert(!std::is_constructible_v<AreaIndex, Board, std::vector<Tag>, Blend>,
              "it would dangle");

TEST(Areas, InfluenceIsTheCappedDistanceToTheEdge) {
    Board board = blank_board({-70, 5, 140, 6});
    run_all(board, {set_tag("ground", ground, position_x() < 0 || random(1) < 0.02),
                    clear_tag("holes", ground, position_x() > -1 && position_x() < 2),
                    set_tag("first", first_tag, noise({25}) > 0.5)});
    const std::vector<Tag> masks{ground, first_tag, second_tag};
    for (const Blend blend :
         {Blend{}, Blend::across(1), Blend::across(5), Blend{6.5, 6.5}, Blend{10}, Blend{13, 1}}) {
        const AreaIndex index(board, masks, blend);
        for (std::size_t area = 0; area < masks.size(); ++area) {
            Raster<float> filled(board.area());
            index.fill(area, board.area(), filled.cells());
            for (const Point cell : cells_of(board.area())) {
                ASSERT_NEAR(filled[cell], influence_by_search(board[masks[area]], cell, blend),
                            1e-5);
                ASSERT_EQ(filled[cell], index.influence(area, cell));
            }
        }
    }
}

TEST(Areas, AreFoundAndDrawnByPosition) {
    const Board board = board_with_areas({0, 0, 300, 70}, {0, 0, 100, 70}, {90, 10, 20, 5});
    const AreaIndex index(board, {first_tag, second_tag}, {});
    using Found = std::vector<std::size_t>;
    EXPECT_EQ(index.areas_at({5, 69}), Found{0});
    EXPECT_EQ(index.areas_at({99, 10}), (Found{0, 1}));
    EXPECT_EQ(index.areas_at({100, 10}), Found{1});
    EXPECT_EQ(index.areas_at({110, 10}), Found{});
    EXPECT_EQ(index.areas_at({-1, 10}), Found{});
    EXPECT_EQ(index.draw({105, 10}, 1), 1U);
    EXPECT_EQ(index.draw({110, 10}, 1), std::nullopt);
}

TEST(Themes, BlendOverlappingTerrainInProportionToDistanceAndWeight) {
    Board board = board_with_areas({0, 0, 40, 2}, {0, 0, 20, 2}, {12, 0, 18, 2});
    std::ranges::fill(board[first_field].cells(), 7);
    run_all(board, theme_stages("t", oak_and_pine(3)));
    for (std::int32_t x = 0; x < 40; ++x) {
        const double oak = 3 * std::clamp(19.5 - x, 0.0, 8.0);
        const double pine = std::clamp(std::min(x - 11.5, 29.5 - x), 0.0, 8.0);
        EXPECT_NEAR(board[first_field].row(1)[x], x < 30 ? oak / (oak + pine) : 0, 1e-6) << x;
        EXPECT_NEAR(board[second_field].row(1)[x], x < 30 ? pine / (oak + pine) : 0, 1e-6) << x;
    }
}

TEST(Themes, FadeAreasThatMeetButGiveNothingToCellsInNone) {
    Board board = board_with_areas({0, 0, 80, 1}, {0, 0, 64, 1}, {64, 0, 10, 1});
    run_all(board, theme_stages("t", oak_and_pine(), Blend::across(4)));
    EXPECT_TRUE(std::ranges::equal(
        board[second_field].row(0).subspan(61, 14),
        std::array<float, 14>{0, 0.125, 0.375, 0.625, 0.875, 1, 1, 1, 1, 1, 1, 1, 1, 0}));
}

TEST(Themes, KeepSharesFiniteWhateverTheWeights) {
    for (const double weight : {-1.0, std::nan(""), HUGE_VAL}) {
        Board board = board_with_areas({0, 0, 2, 1}, {0, 0, 2, 1}, {1, 0, 1, 1});
        run_all(board, theme_stages("t", oak_and_pine(weight)));
        EXPECT_EQ(board[first_field].row(0)[0], weight > 0 ? 1 : 0);
        EXPECT_FLOAT_EQ(board[first_field].row(0)[1] + board[second_field].row(0)[1], 1);
    }
}

TEST(Themes, ReportAWeightsFaultOnlyWhereItCounts) {
    const auto stages = theme_stages(
        "t", oak_and_pine(checked(1 / (5 - position_x()), {ErrorCode::invalid_input, "zero"})),
        Blend::across(4));
    for (const std::int32_t width : {5, 6}) {
        Board board = board_with_areas({0, 0, 9, 1}, {0, 0, width, 1}, {});
        EXPECT_EQ(run_stages(board, stages).has_value(), width == 5);
    }
}

TEST(Themes, GiveAMarkerOneThemeByDistanceAndACellAllOfThem) {
    Board board = board_with_areas({0, 0, 8, 1000}, {0, 0, 5, 1000}, {3, 0, 4, 1000});
    for (const Point cell : cells_of({3, 0, 1, 1000}))
        board.markers.add({"tree", {center_of(cell)}});
    board.markers.add({"tree", {{7.5, 0.5}}});
    run_all(board, theme_stages("t", oak_and_pine()));
    // Column 3 lies 1.5 cells inside the first area and 0.5 inside the second.
    EXPECT_NEAR(count_type(board, "oak"), 750, 50);
    EXPECT_EQ(count_type(board, "oak") + count_type(board, "pine"), 1000);
    EXPECT_EQ(count_type(board, "tree"), 1);
    EXPECT_EQ(count_type(board, "oak seed"), 5000);
    EXPECT_EQ(count_type(board, "pine seed"), 4000);
}

TEST(Themes, ListEachTerrainLayerOnce) {
    std::vector<Theme> themes = oak_and_pine();
    themes[1].terrain[0].layer.surface = TerrainMaterial{"needles"};
    themes[1].terrain.push_back(themes[0].terrain[0]);
    const std::vector<TerrainLayer> layers = terrain_layers(themes);
    ASSERT_EQ(layers.size(), 2U);
    EXPECT_EQ(std::get<TerrainTexture>(layers[0].surface).path, "oak.png");
    EXPECT_EQ(std::get<TerrainMaterial>(layers[1].surface).name, "needles");
}

TEST(Themes, GiveTheSameInAnyWindow) {
    std::vector<Stage> stages{set_tag("1", first_tag, noise({20}) > 0.45),
                              set_tag("2", second_tag, noise({20}) < 0.5),
                              place_by_rules("trees", {{{{}, place_marker({"tree"}), 0.05}}})};
    std::vector<Theme> themes = oak_and_pine(noise({9}));
    for (Theme& theme : themes) theme.cells.rules[0].probability = 0.02;
    for (const Stage& stage : theme_stages("t", themes, Blend::across(7))) stages.push_back(stage);
    stages.push_back(tag_leading("lead", {{ground, first_field}, {first_tag, second_field}}, {1}));
    expect_window_correct(stages);
}

TEST(Themes, RefuseBadSettings) {
    EXPECT_TRUE(is_refused(theme_stages("t", oak_and_pine(), {std::nan("")})));
    EXPECT_TRUE(is_refused(theme_stages("t", oak_and_pine(), {4, 5})));
    EXPECT_TRUE(is_refused(theme_stages("t", oak_and_pine(second_field))));
    const Theme oak = theme_of("oak", first_tag, first_field);
    EXPECT_TRUE(is_refused(theme_stages("t", {oak, oak})));
    EXPECT_TRUE(is_refused(theme_stages("t", {oak, theme_of("pine", second_tag, first_field)})));
    EXPECT_TRUE(is_refused({tag_leading("t", {{ground, 1}, {ground, 2}})}));
    EXPECT_TRUE(is_refused({tag_leading("t", {{ground, 1}}, {2})}));
}

TEST(LeadingTags, GiveEachCellOneTagAndWanderOnlyWhereWeightsMix) {
    const Filter east = saturate((position_x() - 9.5) / 10);
    const Filter any = indicator(position_x() < 28);
    for (const Border border : {Border{}, Border{1, 1}, Border{1, 6}}) {
        Board board = blank_board({0, 0, 30, 60});
        EXPECT_EQ(
            run_all(board,
                    {tag_leading("t", {{first_tag, 1 - east}, {second_tag, east * any}}, border)}),
            28U * 60);
        int strays = 0;
        for (const Point cell : cells_of({0, 0, 28, 60})) {
            ASSERT_EQ(board[first_tag][cell] + board[second_tag][cell], 1);
            if ((board[first_tag][cell] != 0) == (cell.x < 15)) continue;
            ++strays;
            EXPECT_TRUE(cell.x >= 10 && cell.x < 20);
        }
        EXPECT_EQ(strays > 0, border.roughness > 0);
    }
}

TEST(Themes, NormaliseTheRulesOfOneThemeAndAddUpThoseOfOneLayer) {
    Board board = board_with_areas({0, 0, 3, 1}, {0, 0, 3, 1}, {});
    Theme theme = theme_of("grass", first_tag, first_field, 2);
    theme.terrain.push_back({theme.terrain[0].layer, 4});
    theme.terrain.push_back({{second_field, TerrainMaterial{"rock"}}, position_x() * 6});
    run_all(board, theme_stages("t", {theme}));
    for (std::int32_t x = 0; x < 3; ++x) {
        EXPECT_NEAR(board[first_field].row(0)[x], 1.0 / (1 + x), 1e-6);
        EXPECT_NEAR(board[second_field].row(0)[x], x / (1.0 + x), 1e-6);
    }
}

TEST(Themes, TurnAForestAsDenseAsItsFilterIntoEntitiesWithNoTerrain) {
    const Filter forest = saturate((position_x() - 1) / 4);
    const Theme woods{.name = "woods",
                      .area = first_tag,
                      .markers = {{.markers = of_type("tree"), .action = place_entity({"oak"})}}};
    std::vector<Stage> stages = theme_stages("t", {woods});
    ASSERT_EQ(stages.size(), 1U);
    const PlacementRule trees{positive(forest), place_marker({.type = "tree", .radius = 1.5}),
                              forest, Rotations::none};
    stages.insert(stages.begin(), place_by_rules("trees", {{trees}}));

    const Rect area{0, 0, 6, 400};
    Board board = board_with_areas(area, area, {});
    run_all(board, stages);
    EXPECT_EQ(board.entities.size(), board.markers.all().size());
    std::array<int, 6> columns{};
    for (const Entity& oak : board.entities) ++columns.at(oak.cell.x);
    EXPECT_EQ(columns[0] + columns[1], 0);
    for (int x = 2; x < 6; ++x) EXPECT_NEAR(columns.at(x), 100 * (x - 1), 35);
}

}  // namespace
}  // namespace tileloom::rules::trying
