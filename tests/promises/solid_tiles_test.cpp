#include "promises/player.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

std::string tile_with_box(int id, const std::string& name, const std::string& box) {
    return "<tile id='" + std::to_string(id) + "' type='" + name +
           "'><objectgroup><object id='1' " + box + "/></objectgroup></tile>";
}

Recipe recipe_with_art(const std::vector<std::string>& steps, const RecipeSettings& settings = {}) {
    const std::string whole = "x='0' y='0' width='16' height='16'";
    const std::string tileset =
        "<tileset name='art' tilewidth='16' tileheight='16'>"
        "<image source='art.png'/><tile id='0' type='dirt'/>" +
        tile_with_box(1, "rock", "type='stone' " + whole) +
        tile_with_box(2, "crate", "type='stone' x='2' y='2' width='12' height='12'") +
        tile_with_box(3, "ladder", "type='ladder' " + whole) +
        tile_with_box(4, "plank", "type='one_way' " + whole) +
        tile_with_box(5, "kerb", "x='0' y='8' width='16' height='8'") + "</tileset>";
    std::string text = "size: 32x22\ntilesets: art.tsx\ncollision: {from: tiles}\nsteps:\n";
    for (const std::string& step : steps) text.append("  - {").append(step).append("}\n");
    return recipe_of(text, settings,
                     {{"art.tsx", tileset}, {"art.png", contents_of(example("dig/tiles.png"))}});
}

std::vector<std::string> painted_caves(const std::string& tag) {
    return joined_caves(tag) + start_and_boss(tag) +
           std::vector<std::string>{"lock: door, from: start, to: boss, over: " + tag,
                                    "paint: ground, tile: dirt",
                                    "paint: ground, tile: rock, where: not " + tag};
}

/// Plays on the cells that show neither rock nor a crate.
std::string complaint_about_tiles(const Recipe& recipe, Level level) {
    level.walkable = rules::Mask(level.area);
    std::ranges::fill(level.walkable->cells(), 1);
    for (const auto& layer : level.layers) {
        for (std::size_t at = 0; at < layer.cells().size(); ++at) {
            if (layer.cells()[at] == 0) continue;
            const std::uint32_t id = recipe.sprites()[layer.cells()[at] - 1].sheet_id;
            if (id == 1 || id == 2) level.walkable->cells()[at] = 0;
        }
    }
    return Player(level).complaint();
}

TEST(SolidTiles, NeitherBuryNorCutOffWhatWasPromised) {
    for (const std::string tag : {"floor", "walkable"}) {
        const std::vector<std::vector<std::string>> hazards{
            {"paint: props, tile: crate, where: " + tag + " and chance(0.15)"},
            {"scatter: pile, spacing: 3, where: " + tag, "paint: ground, tile: rock, where: pile"},
            {"place: pile, probability: 0.1, do: {paint: props, tile: crate}"},
            {"stamp: {drawing: '##'}, count: 3, legend: {'#': {tiles: {props: crate}}}, where: " +
             tag}};
        for (const std::vector<std::string>& hazard : hazards) {
            SCOPED_TRACE(hazard.back());
            const Recipe recipe = recipe_with_art(painted_caves(tag) + hazard);
            const Recipe unchecked =
                recipe_with_art(painted_caves(tag) + hazard, {.skip_requirements = true});
            int spoilt = 0;
            for (std::uint64_t seed = 0; seed < 8; ++seed) {
                EXPECT_EQ(complaint_about_tiles(recipe, checked(generate(recipe, seed))), "")
                    << "seed " << seed;
                spoilt += complaint_about_tiles(recipe, checked(generate(unchecked, seed))).empty()
                              ? 0
                              : 1;
            }
            EXPECT_GT(spoilt, 0);
        }
    }
}

TEST(SolidTiles, AreNotThoseThatCanBePassedOrThatShowTheMarker) {
    for (const char* step :
         {"paint: props, tile: [ladder, plank, kerb], where: floor",
          "paint: props, tile: crate, where: door or boss", "pick: torch, where: not floor"}) {
        const auto steps = painted_caves("floor") + std::vector<std::string>{step};
        const Recipe recipe = recipe_with_art(steps);
        const Recipe unchecked = recipe_with_art(steps, {.skip_requirements = true});
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            EXPECT_TRUE(
                are_the_same(checked(generate(recipe, seed)), checked(generate(unchecked, seed))))
                << step;
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
