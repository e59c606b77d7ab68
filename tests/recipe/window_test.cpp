#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

#include <tileloom/recipe/generate.hpp>
#include <tileloom/wfc/endless.hpp>

#include "support/files.hpp"
#include "support/test_rules.hpp"

namespace tileloom::testing {
namespace {

TileModel hills(const TestRules& rules = slopes(3)) {
    return {.rules = rules.build(),
            .sprites = {{"low", 0}, {"middle", 1}, {"high", 2}},
            .layers = {{"ground", {0, 1, 2}}},
            .wrap = true};
}

TEST(Region, IsTheEndlessSolversWindowAndNeverWraps) {
    const TileModel model = hills();
    const Rect region{-7, 1'000'000'000, 40, 20};
    const auto tiling =
        generate(model, {.seed = 3, .rooms = wfc::RoomHandling::keep, .region = region});
    ASSERT_TRUE(tiling) << to_string(tiling.error());
    EXPECT_EQ(tiling->tiles,
              wfc::EndlessSolver::create(model.rules, {.seed = 3})->solve(region)->tiles);
    EXPECT_EQ(tiling->origin, region.origin());
    EXPECT_FALSE(tiling->wrap);
    EXPECT_FALSE(tiling->rooms);
}

TEST(Region, ADefinedStartTileAndConstraintsStandAtTheirPlacesInTheWorld) {
    TestRules rules = slopes(3);
    rules.weights[2] = 0;
    TileModel model = hills(rules);
    model.start = {StartCell::Place::defined, {5, 1}, 2};
    GenerateOptions options{.constraints = {.pins = {{{-8, -9}, 2}}},
                            .region = Rect{-10, -10, 40, 40}};
    const Cells tiles = generate(model, options)->tiles;
    EXPECT_EQ(std::ranges::count(tiles.cells(), 2), 2);
    EXPECT_EQ((tiles[{15, 11}]), 2);
    EXPECT_EQ((tiles[{2, 1}]), 2);

    options.constraints.pins = {{{6, 1}, 0}};
    const auto clash = generate(model, options);
    EXPECT_EQ(clash.error().code, ErrorCode::budget_exhausted);
    EXPECT_EQ(clash.error().cell->y, 1);
    options.region = Rect{500, 500, 8, 8};
    EXPECT_TRUE(generate(model, options));
}

using Change = std::function<void(TileModel&, GenerateOptions&)>;

Result<Tiling, wfc::SolveError> window_after(const Change& change) {
    TileModel model = hills();
    GenerateOptions options{.region = Rect{0, 0, 4, 4}};
    change(model, options);
    return generate(model, options);
}

TEST(Region, WhatNeedsAFiniteMapIsRefusedByNameWithARemedy) {
    const std::vector<std::pair<std::string, Change>> refusals{
        {"size", [](auto&, auto& options) { options.size = default_size; }},
        {"wrapping", [](auto&, auto& options) { options.wrap = true; }},
        {"room opening", [](auto&, auto& options) { options.rooms = wfc::RoomHandling::open; }},
        {"room filling", [](auto& model, auto&) { model.rooms = wfc::RoomHandling::fill; }},
        {"\"middle\"", [](auto& model, auto&) { model.start = {StartCell::Place::middle}; }},
        {"\"bottomRight\"",
         [](auto& model, auto&) { model.start = {StartCell::Place::bottom_right}; }},
        {"\"random\"", [](auto& model, auto&) { model.start.tile = wfc::TileIndex{1}; }},
        {"borders", [](auto&, auto& options) { options.constraints.borders[0] = {1}; }},
        {"weight map",
         [](auto&, auto& options) {
             options.constraints.weight_map = {Grid<std::uint32_t>({4, 4})};
         }},
    };
    for (const auto& [name, change] : refusals) {
        const auto tiling = window_after(change);
        ASSERT_FALSE(tiling) << name;
        EXPECT_EQ(tiling.error().code, ErrorCode::invalid_input);
        EXPECT_TRUE(contains(tiling.error().message, name));
        EXPECT_NE(tiling.error().hint, "");
    }
}

TEST(Region, TheHashFollowsAllThatChangesTheWorldButTheSeed) {
    TestRules heavier = slopes(3);
    heavier.weights[1] = 2;
    const std::vector<Change> changes{
        [](auto&, auto&) {},
        [&](auto& model, auto&) { model.rules = heavier.build(); },
        [](auto& model, auto&) { model.rules = anything_goes(3).build(); },
        [](auto& model, auto&) { model.sprites[0].name = "sea"; },
        [](auto& model, auto&) { model.sprites[0].sheet_id = 9; },
        [](auto& model, auto&) { model.sprites[0].orientation.flip_x = true; },
        [](auto& model, auto&) { model.layers[0].sprite_of_tile[0] = no_sprite; },
        [](auto& model, auto&) { model.floor = {1}; },
        [](auto& model, auto&) { model.start = {StartCell::Place::defined, {900, 0}, 1}; },
        [](auto&, auto& options) { options.order = wfc::Order::scanline; },
        [](auto&, auto& options) { options.effort = 2; },
        [](auto&, auto& options) { options.constraints.allowed = {{{0, 0, 1, 1}, {1}}}; },
        [](auto&, auto& options) { options.constraints.weights = {{{0, 0, 1, 1}, {1, 2, 3}}}; },
    };
    std::set<std::string> hashes;
    for (const Change& change : changes) hashes.insert(window_after(change)->rules_hash);
    EXPECT_EQ(hashes.size(), changes.size());
    // Stored windows are matched by this, so it must be the same on every platform.
    EXPECT_EQ(generate(hills(), {.seed = 8, .region = Rect{-90, 5, 1, 2}})->rules_hash,
              "4bf119e4dddf289d");
    EXPECT_EQ(window_after(changes[0])->rules_hash, "4bf119e4dddf289d");
}

}  // namespace
}  // namespace tileloom::testing
