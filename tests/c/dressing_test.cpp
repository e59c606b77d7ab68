// Dressing through the C interface.
#include "handles.hpp"
#include "support/row_maps.hpp"
#include "support/ruled_level.hpp"

namespace tileloom::testing {
namespace {

std::vector<std::uint8_t> pixels_of_grotto(const tileloom_map* map) {
    const tileloom_rect area{96, 128, 128, 96};
    std::vector<std::uint8_t> rgba(std::size_t{4} * 128 * 96);
    EXPECT_EQ(outcome(tileloom_map_draw(map, &area, 0, nullptr, rgba.data(), rgba.size())), "0 ");
    return rgba;
}

TEST(CDressing, AValueThatIsSetRedrawsItsSurroundingsAsAWholeDressingWould) {
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(example("grotto/world.ldtk").c_str(), nullptr, &map.handle));
    const auto before = pixels_of_grotto(map);
    tileloom_rect changed{};
    ASSERT_DONE(tileloom_map_set_cell(map, "Walls values", 9, 9, 1, nullptr));
    ASSERT_DONE(tileloom_map_set_cell(map, "Walls values", 11, 12, 0, &changed));
    EXPECT_GT(changed.width, 0);
    EXPECT_LT(changed.width, 12);
    EXPECT_EQ(tileloom_map_tile(map, tileloom_map_find_layer(map, "Walls values"), 9, 9), 1U);
    const auto edited = pixels_of_grotto(map);
    EXPECT_FALSE(edited == before);

    OwnedReport why;
    ASSERT_DONE(tileloom_map_explain_cell(map, 9, 9, &why.handle));
    EXPECT_TRUE(std::ranges::any_of(items(tileloom_report_steps, why), [](const auto& rule) {
        return std::string_view(rule.name).find("Edges") != std::string_view::npos;
    }));
    ASSERT_DONE(tileloom_map_dress(map, nullptr, nullptr, nullptr, nullptr));
    EXPECT_TRUE(pixels_of_grotto(map) == edited);

    const auto refusal = [&](const char* layer, std::int32_t x, std::uint32_t value) {
        return outcome(tileloom_map_set_cell(map, layer, x, 0, value, nullptr));
    };
    EXPECT_TRUE(contains(refusal("Walls values", -1, 0), "outside"));
    EXPECT_TRUE(contains(refusal("Walls values", 0, 2), "no value 2"));
    EXPECT_TRUE(contains(refusal("Wall", 0, 0), "no layer"));
}

TEST(CDressing, BlockedFollowsTheValuesOfAGeneratedMap) {
    const OwnedOptions options = tileloom_options_new();
    tileloom_options_set_size(options, 24, 16);
    OwnedMap map;
    ASSERT_DONE(
        tileloom_generate_map(example("grotto/recipe.yaml").c_str(), 7, options, &map.handle));
    const auto at = [&](const char* layer, std::int32_t x, std::int32_t y) {
        return tileloom_map_tile(map, tileloom_map_find_layer(map, layer), x, y);
    };
    const tileloom_tile far_art = at("Walls tiles", 23, 15);
    ASSERT_NE(far_art, 0U);
    for (const std::uint32_t rock : {0U, 1U}) {
        ASSERT_DONE(tileloom_map_set_cell(map, "Walls values", 0, 0, rock, nullptr));
        EXPECT_EQ(at("blocked", 0, 0) != 0, rock == 1);
        EXPECT_EQ(at("Walls tiles", 0, 0) != 0, rock == 1);
        EXPECT_EQ(at("Walls tiles", 23, 15), far_art);
    }
}

TEST(CDressing, TiledsRulesFollowEachKindOfEdit) {
    const Scratch folder;
    folder.write("map.tmx", row_map(3, {{"plan", "2,2,2"}}));
    folder.write("swap.tmx", swap_rule("5"));
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load((folder / "map.tmx").c_str(), nullptr, &map.handle));
    {
        Owned<tileloom_dress_rules, tileloom_dress_rules_free> rules;
        ASSERT_DONE(
            tileloom_dress_rules_load((folder / "swap.tmx").c_str(), nullptr, &rules.handle));
        OwnedReport report;
        ASSERT_DONE(tileloom_map_dress(map, rules, nullptr, nullptr, &report.handle));
        ASSERT_EQ(items(tileloom_report_steps, report).size(), 2U);
        EXPECT_EQ(items(tileloom_report_steps, report)[0].count, 0U);
    }
    const auto art = [&] {
        std::string ids;
        for (std::int32_t x = 0; x < 3; ++x) {
            const auto tile = tileloom_map_tile(map, tileloom_map_find_layer(map, "art"), x, 0);
            ids += tile == 0 ? "." : std::to_string(TILELOOM_TILE_ID(tile));
        }
        return ids;
    };
    const std::uint32_t revision = tileloom_map_revision(map);
    ASSERT_DONE(tileloom_map_set_tile(map, 0, 0, 0, TILELOOM_TILE(0, 0)));
    EXPECT_NE(tileloom_map_revision(map), revision);
    ASSERT_DONE(tileloom_map_set_cell(map, "plan", 2, 0, TILELOOM_TILE(8, 0), nullptr));
    EXPECT_EQ(art(), "4.8");
    const tileloom_rect area{0, 0, 2, 1};
    const std::array<tileloom_tile, 2> tiles{0, TILELOOM_TILE(0, 0)};
    ASSERT_DONE(tileloom_map_write_tiles(map, 0, &area, tiles.data(), tiles.size()));
    EXPECT_EQ(art(), ".48");
}

TEST(CDressing, ACellThatIsSetLosesNothingThatWasPaintedOnAnAutoLayer) {
    OwnedMap map;
    ASSERT_DONE(tileloom_map_load(example("grotto/world.ldtk").c_str(), nullptr, &map.handle));
    const std::uint32_t revision = tileloom_map_revision(map);
    EXPECT_TRUE(contains(outcome(tileloom_map_set_cell(map, "Walls values", -1, 0, 0, nullptr)),
                         "outside"));
    const tileloom_tile mine = TILELOOM_TILE(1, 0);
    ASSERT_DONE(tileloom_map_set_cell(map, "Walls tiles", 9, 9, mine, nullptr));
    EXPECT_TRUE(contains(outcome(tileloom_map_set_cell(map, "Walls values", 0, 0, 0, nullptr)),
                         "painted on"));
    EXPECT_EQ(tileloom_map_revision(map), revision);
    EXPECT_EQ(tileloom_map_tile(map, tileloom_map_find_layer(map, "Walls tiles"), 9, 9), mine);
}

TEST(CDressing, ThePlanesThatAutotilingBringsAreListed) {
    const Scratch folder;
    std::string project = ruled_project();
    project.insert(project.find(R"("type": "IntGrid")"),
                   R"("autoTilesKilledByOtherLayerUid": 12, )");
    folder.write("p.ldtk", project);
    for (const std::string name : {"tiles.png", "tiles.tsx"})
        folder.write(name, contents_of(example("caves/" + name)));
    folder.write("r.yaml",
                 "tileloom: 1\nsize: 4x4\ntilesets: [tiles.tsx]\nsteps:\n"
                 "- {autotile: Props, terrain: rock, where: true}\n"
                 "- {dress: p.ldtk, paint: {Walls: {rock: true}}}\n");
    OwnedMap map;
    ASSERT_DONE(tileloom_generate_map((folder / "r.yaml").c_str(), 1, nullptr, &map.handle));
    ASSERT_LT(tileloom_map_find_layer(map, "Walls tiles"), 0);
    const std::int32_t props = tileloom_map_find_layer(map, "Props");
    ASSERT_DONE(tileloom_map_set_tile(map, props, 0, 0, 0));
    ASSERT_DONE(tileloom_map_autotile(map, props, "rock", nullptr, 0, nullptr));
    EXPECT_NE(tileloom_map_tile(map, tileloom_map_find_layer(map, "Walls tiles"), 0, 0), 0U);
}

TEST(CDressing, TheFirstCellThatIsDugInSolidRockIsOpen) {
    const Scratch folder;
    folder.write("p.ldtk", ruled_project());
    folder.write("tiles.png", contents_of(example("caves/tiles.png")));
    folder.write("r.yaml",
                 "tileloom: 1\nsize: 4x4\nsteps:\n- {set: walkable, where: false, quiet: true}\n"
                 "- {dress: p.ldtk, paint: {Walls: {rock: true}}}\n");
    OwnedMap map;
    ASSERT_DONE(tileloom_generate_map((folder / "r.yaml").c_str(), 1, nullptr, &map.handle));
    ASSERT_DONE(tileloom_map_set_cell(map, "Walls values", 1, 1, 0, nullptr));
    const std::int32_t blocked = tileloom_map_find_layer(map, "blocked");
    EXPECT_EQ(tileloom_map_tile(map, blocked, 1, 1), 0U);
    EXPECT_NE(tileloom_map_tile(map, blocked, 2, 1), 0U);
}

}  // namespace
}  // namespace tileloom::testing
