#include <algorithm>
#include <set>

#include "support.hpp"
#include "support/rounds.hpp"
#include "support/threads.hpp"

namespace tileloom::testing {
namespace {

/// A level of the island, judged by its tiles and not by the recipe's tags.
class Island {
public:
    Island(const Recipe& recipe, std::uint64_t seed)
        : level(checked(generate(recipe, seed))), recipe_(recipe) {}

    /// The class or terrain of the tile there; empty if there is none.
    std::string_view shown(std::string_view layer, Point cell) const {
        const auto& names = recipe_.layer_names();
        const std::uint16_t label =
            level.layers.at(std::ranges::find(names, layer) - names.begin())[cell];
        if (label == 0) return {};
        const std::string_view name = recipe_.sprites()[label - 1].name;
        return name.substr(0, name.find(' '));
    }

    bool looks_passable(Point cell) const {
        const std::string_view thing = shown("things", cell);
        if (thing.starts_with("bridge")) return true;
        const bool low = thing.empty() || thing == "tuft" || thing == "flowers" ||
                         thing == "reeds" || thing == "shell";
        return low && !shown("sand", cell).empty() && shown("water", cell).empty() &&
               shown("cliffs", cell).empty();
    }

    /// Returns the names of the tiles in the layers that differ from place to place.
    std::set<std::string_view> expect_playable() const {
        const auto starts = entities_of(level, "start");
        EXPECT_EQ(starts.size(), 1U);
        EXPECT_GE(entities_of(level, "village").size(), 1U);
        const Grid<int> steps = flood(level.walkable.value(), starts.at(0).cell);
        for (const LevelEntity& entity : level.entities) {
            const std::string& kind = entity.class_name;
            if (kind == "start" || kind == "village" || kind == "chest") {
                EXPECT_GE(steps[entity.cell], 0) << entity.id;
            }
            EXPECT_EQ((*level.walkable)[entity.cell], kind == "boat" ? 0 : 1) << entity.id;
        }

        std::set<std::string_view> seen;
        int wrong = 0;
        for (Point cell; cell.y < level.area.height; ++cell.y) {
            for (cell.x = 0; cell.x < level.area.width; ++cell.x) {
                const bool at_edge =
                    cell.x % (level.area.width - 1) == 0 || cell.y % (level.area.height - 1) == 0;
                const bool walkable = (*level.walkable)[cell] != 0;
                if (walkable != looks_passable(cell) || (walkable && at_edge)) {
                    if (++wrong == 1) ADD_FAILURE() << "wrong at " << cell.x << ", " << cell.y;
                }
                for (const char* layer : {"cover", "water", "roads", "things"})
                    seen.insert(shown(layer, cell));
            }
        }
        return seen;
    }

    Level level;

private:
    const Recipe& recipe_;
};

TEST(Island, EverySeedIsPlayableAndHasAllItsScenery) {
    const Recipe recipe = example_recipe("island");
    EXPECT_TRUE(recipe.warnings().empty());
    std::uint32_t retries = 0;
    std::uint32_t with_bridges = 0;
    constexpr std::uint32_t seeds = rounds(200, 8);
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Island island(recipe, seed);
        const std::set<std::string_view> seen = island.expect_playable();
        for (const char* name : {"meadow", "woodland", "river", "road", "oak", "pine"})
            EXPECT_TRUE(seen.contains(name)) << name;
        with_bridges += seen.contains("bridge_across") || seen.contains("bridge_down") ? 1 : 0;
        retries += island.level.retries;
    }
    EXPECT_LE(retries, 10U);
    EXPECT_GT(with_bridges, seeds * 3 / 4);
}

TEST(Island, IsPlayableAtOtherSizes) {
    for (const Size size :
         {Size{32, 32}, Size{48, 48}, Size{64, 64}, Size{48, 130}, Size{200, 56}}) {
        const Recipe recipe = example_recipe("island", {.size = size});
        for (std::uint64_t seed = 0; seed < rounds(6, 2); ++seed) {
            SCOPED_TRACE(std::to_string(size.width) + " wide, seed " + std::to_string(seed));
            const Island island(recipe, seed);
            EXPECT_EQ(island.level.area.size(), size);
            island.expect_playable();
        }
    }
}

TEST(Island, ALargeOneHasMoreVillagesAndIsTheSameOnAnyThreads) {
    const Recipe recipe = example_recipe("island", {.size = Size{320, 320}});
    const Island island(recipe, 1);
    island.expect_playable();
    EXPECT_EQ(island.level.retries, 0U);
    EXPECT_GT(entities_of(island.level, "village").size(), 30U);

    Threads threads(3);
    const Level twin = checked(generate(recipe, 1, {.executor = &threads}));
    EXPECT_TRUE(twin.layers == island.level.layers);
    EXPECT_EQ(twin.counts, island.level.counts);
}

TEST(Island, IsPlayableAtTheEndsOfItsParameters) {
    for (const char* name : {"mountains", "rainfall"}) {
        for (const char* value : {"0", "1"}) {
            SCOPED_TRACE(std::string(name) + "=" + value);
            const Recipe recipe = example_recipe("island", {.parameters = {{name, value}}});
            for (std::uint64_t seed = 0; seed < 2; ++seed) Island(recipe, seed).expect_playable();
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
