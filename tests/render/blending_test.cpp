#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "render/scenes.hpp"

namespace tileloom::testing {
namespace {

using Channels = std::array<int, 4>;

Channels painted(Color below, Color above, const LayerStyle& style = {}) {
    Map map = endless_map();
    layer_with(map, {0, 0}, add_sheet(map, source_of(Image({2, 2}, below))));
    layer_with(map, {0, 0}, add_sheet(map, source_of(Image({2, 2}, above)))).style = style;
    const Color pixel = render_on_cpu(map, {0, 0, 1, 1})->cells()[0];
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

TEST(Blending, IsSourceOver) {
    EXPECT_EQ(painted({0, 0, 255, 255}, {255, 0, 0, 51}), (Channels{51, 0, 204, 255}));
    EXPECT_EQ(painted({0, 0, 255, 128}, {255, 0, 0, 128}), (Channels{170, 0, 85, 192}));
    EXPECT_EQ(painted({1, 2, 3, 255}, {255, 0, 0, 0}), (Channels{1, 2, 3, 255}));
}

TEST(Blending, OpacityRoundsAsInTiled) {
    EXPECT_EQ(painted({}, {9, 90, 200, 255}, {.opacity = 0.5}), (Channels{9, 90, 200, 127}));
    EXPECT_EQ(painted({}, white, {.opacity = 0.25})[3], 63);
}

TEST(Blending, TintMultipliesEveryChannel) {
    EXPECT_EQ(painted({}, {200, 100, 50, 255}, {.tint = {255, 51, 0, 255}}),
              (Channels{200, 20, 0, 255}));
    EXPECT_EQ(painted({}, white, {.tint = {255, 255, 255, 51}}), (Channels{255, 255, 255, 51}));
}

TEST(Blending, AdditionStopsAtWhiteBeforeTheOpacityApplies) {
    EXPECT_EQ(
        painted({200, 20, 0, 255}, {200, 100, 0, 255}, {.opacity = 0.2, .blend = BlendMode::add}),
        (Channels{211, 40, 0, 255}));
}

TEST(Blending, EachModeFollowsItsFormulaAndIsNormalOverNothing) {
    // 0.2, 0.8 and 0.4 under 0.6, 0.4 and 1, worked out from the W3C's definitions.
    const std::vector<std::pair<BlendMode, Channels>> modes{
        {BlendMode::add, {204, 255, 255, 255}},
        {BlendMode::multiply, {31, 82, 102, 255}},
        {BlendMode::screen, {173, 224, 255, 255}},
        {BlendMode::overlay, {61, 194, 204, 255}},
        {BlendMode::darken, {51, 102, 102, 255}},
        {BlendMode::lighten, {153, 204, 255, 255}},
        {BlendMode::color_dodge, {128, 255, 255, 255}},
        {BlendMode::color_burn, {0, 128, 102, 255}},
        {BlendMode::hard_light, {92, 163, 255, 255}},
        {BlendMode::soft_light, {64, 196, 161, 255}},
        {BlendMode::difference, {102, 102, 153, 255}},
        {BlendMode::exclusion, {143, 143, 153, 255}}};
    for (const auto& [mode, expected] : modes) {
        SCOPED_TRACE(static_cast<int>(mode));
        const Color above{153, 102, 255, 255};
        const Channels found = painted({51, 204, 102, 255}, above, {.blend = mode});
        for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(found[i], expected[i], 1);
        EXPECT_EQ(painted({}, above, {.blend = mode}), (Channels{153, 102, 255, 255}));
    }
}

}  // namespace
}  // namespace tileloom::testing
